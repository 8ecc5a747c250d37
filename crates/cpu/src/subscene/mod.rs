//! One part of a scene that is too large to hold at once. Parts exchange nothing but images.

mod buffers;
mod masks;

use glam::{DVec3, Vec2};
use lampgrid_composite::Layer;
use lampgrid_frame::{Assign, Bits, PackedLight, Plan, Planner, Region, RenderError, Settings, Show, View};
use lampgrid_scene::Scene;

pub use self::masks::Sheet;
use crate::stage::{Shade, Stage, pack_lights};

type Outside<'a> = &'a (dyn Fn(&Shade) -> f32 + Sync);

const BANDS: u32 = 12;

/// Some of a scene's objects under all of its lights, seen at one sample a pixel.
///
/// Every part must have the same view and settings, with the whole's [`Settings::scene_bounds`]. Shadows
/// cross between parts by [masks](Self::mask), which are exact, or by [buffers](Self::shadow_buffers).
pub struct Subscene<'a> {
    scene: &'a Scene,
    view: View,
    settings: Settings,
    planner: Planner,
    plan: Plan,
    lights: Vec<PackedLight>,
}

impl<'a> Subscene<'a> {
    /// Makes `scene` ready for rays.
    pub fn new(scene: &'a Scene, view: &View, settings: &Settings) -> Result<Self, RenderError> {
        let mut settings = settings.with_source_chosen(false);
        if view.chunk().ok() != Some(view.whole()) || view.region() != view.whole() {
            return Err(RenderError::Invalid(
                "a subscene's image has at most 8,388,608 pixels, and 8,192 a side",
            ));
        }
        let plain = settings.assign == Assign::Grid && settings.capacity.limit().is_none();
        if !plain || settings.shadows.uses_maps() || !matches!(settings.show, Show::Shaded | Show::Irradiance)
        {
            return Err(RenderError::Unsupported(
                "subscenes show light alone, through the grid and rays, with no capacity",
            ));
        }
        settings.samples = 1;
        let mut planner = Planner::default();
        let plan = planner.plan(scene, view, &settings)?;
        Ok(Self { scene, view: *view, lights: pack_lights(scene, &plan), settings, planner, plan })
    }

    /// What the positions of a [`Shade`] are measured from.
    pub fn origin(&self) -> DVec3 {
        self.plan.origin
    }

    fn size(&self) -> [u32; 2] {
        [self.view.whole().width, self.view.whole().height]
    }

    fn on_stage<T>(&self, view: &View, outside: Option<Outside>, work: impl FnOnce(&Stage) -> T) -> T {
        let (Self { scene, settings, lights, .. }, bvh) = (self, self.planner.bvh());
        let mut plan = self.plan.clone();
        if outside.is_some() {
            plan.mask_bits = Bits::Eight;
        }
        let camera_ray = &view.rays(plan.origin, Vec2::ZERO);
        work(&Stage { scene, view, settings, plan: &plan, bvh, lights, camera_ray, outside })
    }

    /// The part's colour, alpha and depth. It shadows itself by rays, and `outside` gives the share of
    /// each light that all else lets through.
    pub fn layer(&self, outside: impl Fn(&Shade) -> f32 + Sync) -> Result<Layer, RenderError> {
        self.layer_before(&[], &outside)
    }

    /// Solid surfaces behind `nearest` are left out. It goes band by band, since lighting takes several
    /// times the memory of its result.
    fn layer_before(&self, nearest: &[f32], outside: Outside) -> Result<Layer, RenderError> {
        let (mut layer, whole) = (Layer::whole(self.size()), self.view.whole());
        let rows = whole.height.div_ceil(BANDS);
        for y in (0..whole.height).step_by(rows as usize) {
            let band = self.view.with_region(Region { y, height: rows.min(whole.height - y), ..whole })?;
            let first = (y * whole.width) as usize;
            let outside = |shade: &Shade| outside(&Shade { pixel: first + shade.pixel, ..*shade });
            let nearest = nearest.get(first..).unwrap_or_default();
            self.on_stage(&band, Some(&outside), |stage| stage.extend(&mut layer, nearest))?;
        }
        Ok(layer)
    }
}

impl Stage<'_> {
    /// Appends this view's rows to `layer`.
    fn extend(&self, layer: &mut Layer, nearest: &[f32]) -> Result<(), RenderError> {
        let (mut surfaces, near) = (self.surfaces(), self.view.camera().near);
        for (surface, &depth) in surfaces.iter_mut().zip(nearest) {
            surface.take_if(|surface| surface.distance + near > depth);
        }
        let clusters =
            self.assign(surfaces.iter().map(|it| it.map(|it| it.position)), self.settings.capacity)?;
        let mut samples = self.shade(&surfaces, &clusters, &self.reach(&surfaces, &clusters, None)?);
        let mut depths: Vec<f32> =
            surfaces.iter().map(|it| it.map_or(Layer::FAR, |it| it.distance + near)).collect();
        if self.settings.show == Show::Shaded && self.plan.blended {
            let ends: Vec<f32> = (0..surfaces.len())
                .map(|pixel| nearest.get(pixel).unwrap_or(&depths[pixel]) - near)
                .collect();
            self.blend(&ends, &mut samples)?;
            for (pixel, depth) in depths.iter_mut().enumerate() {
                *depth = self.layers(pixel, ends[pixel]).next().map_or(*depth, |(_, it)| it.distance + near);
            }
        }
        layer.depth.extend(depths);
        layer.color.extend(samples.iter().map(|sample| sample.radiance.to_array()));
        layer
            .unlit
            .extend(samples.iter().filter(|_| self.plan.unlit).map(|it| it.unlit.extend(0.0).to_array()));
        Ok(())
    }
}
