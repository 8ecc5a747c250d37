//! Draws one part under shadows that come from outside it.

use glam::{DVec3, Vec2, Vec3};
use lampgrid_composite::Layer;
use lampgrid_frame::{
    Assign, Bits, Emitters, PackedLight, Plan, Planner, Region, RenderError, Settings, Show, View,
};
use lampgrid_scene::Scene;
use rayon::prelude::*;

use super::channels::Form;
use crate::external::{External, ExternalShadows, Shade};
use crate::gbuffer::Surface;
use crate::lighting::{Lighting, pack_lights};
use crate::reach::Sources;
use crate::viewport::Viewport;
use crate::{blend, clusters, gbuffer, reach, shade};

/// A layer is drawn in this many bands of rows, since lighting takes several times the memory of its result.
const BANDS: u32 = 12;

/// Some of a scene's objects under all of its lights, seen at one [sample](Self::select_sample) of each pixel.
///
/// Every part must have the same view and settings, with the whole's [`Settings::scene_bounds`]. Shadows
/// cross between parts by [masks](Self::mask), which are exact, or by [buffers](Self::shadow_buffers).
pub struct Subscene<'a> {
    pub(super) scene: &'a Scene,
    pub(super) view: View,
    /// Of the sample, from the pixel's centre.
    offset: Vec2,
    pub(super) settings: Settings,
    planner: Planner,
    pub(super) plan: Plan,
    pub(super) lights: Vec<PackedLight>,
}

impl<'a> Subscene<'a> {
    /// Makes `scene` ready for rays.
    pub fn new(scene: &'a Scene, view: &View, settings: &Settings) -> Result<Self, RenderError> {
        let maps_are_faster = false;
        let mut settings = settings.with_source_chosen(maps_are_faster);
        if settings.emitters == Emitters::On {
            return Err(RenderError::Unsupported(
                "subscenes cannot light with emitters, as no part knows another's",
            ));
        }
        settings.emitters = Emitters::Off;
        if view.chunk().ok() != Some(view.whole()) || view.region() != view.whole() {
            return Err(RenderError::Invalid(
                "a subscene's image has at most 8,388,608 pixels, and 8,192 a side",
            ));
        }
        let plain_grid = settings.assign == Assign::Grid && settings.capacity.limit().is_none();
        let shows_light = matches!(settings.show, Show::Shaded | Show::Irradiance);
        if !plain_grid || settings.shadows.uses_maps() || !shows_light {
            return Err(RenderError::Unsupported(
                "subscenes show light alone, through the grid and rays, with no capacity",
            ));
        }
        if settings.live_bounce.is_some() || settings.reflections {
            return Err(RenderError::Unsupported(
                "bounce light and reflections cannot cross between subscenes",
            ));
        }
        if scene.sky().is_some() {
            return Err(RenderError::Unsupported(
                "subscenes cannot have a sky; split the picture into tiles",
            ));
        }
        let mut planner = Planner::default();
        let plan = planner.plan(scene, view, &settings)?;
        if plan.fog.is_some() {
            return Err(RenderError::Unsupported("subscenes cannot have fog; split the picture into tiles"));
        }
        Ok(Self {
            scene,
            view: *view,
            offset: Vec2::ZERO,
            lights: pack_lights(scene, &plan),
            settings,
            planner,
            plan,
        })
    }

    /// From now on, looks through this one of the [`Settings::sample_offsets`]. At first it looks through the
    /// centre of each pixel.
    pub fn select_sample(&mut self, sample: usize) -> Result<(), RenderError> {
        let offset = self.settings.sample_offsets().get(sample).copied();
        self.offset = offset.ok_or(RenderError::Invalid("a pixel has no such sample"))?;
        Ok(())
    }

    /// What the positions of a [`Shade`] are measured from.
    pub fn origin(&self) -> DVec3 {
        self.plan.origin
    }

    /// The part's colour, alpha and depth. It shadows itself by rays, and `outside` gives the
    /// visibility of each light past all else.
    pub fn layer(&self, outside: impl Fn(&Shade) -> f32 + Sync) -> Result<Layer, RenderError> {
        self.layer_before(&[], &|query| External::Limit(outside(query)), Form::Grey)
    }

    pub(super) fn size(&self) -> [u32; 2] {
        [self.view.whole().width, self.view.whole().height]
    }

    pub(super) fn lighting(&self) -> Lighting<'_> {
        let Self { scene, settings, plan, lights, .. } = self;
        Lighting { scene, settings, plan, bvh: self.planner.bvh(), lights }
    }

    pub(super) fn viewport(&self, view: &View) -> Viewport {
        Viewport::new(view, self.plan.origin, self.offset)
    }

    pub(super) fn draws_blended(&self) -> bool {
        self.plan.blended && self.settings.show == Show::Shaded
    }

    fn has_glass(&self) -> bool {
        self.scene.materials().iter().any(|(_, material)| material.transmission > 0.0)
    }

    /// Solid surfaces behind `nearest_depths` are left out. `form` is that of the external shadows.
    pub(super) fn layer_before(
        &self,
        nearest_depths: &[f32],
        external: ExternalShadows,
        form: Form,
    ) -> Result<Layer, RenderError> {
        let mut layer = Layer::whole(self.size());
        let whole = self.view.whole();
        let rows = whole.height.div_ceil(BANDS);
        for y in (0..whole.height).step_by(rows as usize) {
            let band = self.view.with_region(Region { y, height: rows.min(whole.height - y), ..whole })?;
            let first = (y * whole.width) as usize;
            let in_band = |query: &Shade| external(&Shade { pixel: first + query.pixel, ..*query });
            let nearest_depths = nearest_depths.get(first..).unwrap_or_default();
            self.append_rows(&mut layer, &self.viewport(&band), nearest_depths, &in_band, form)?;
        }
        Ok(layer)
    }

    fn append_rows(
        &self,
        layer: &mut Layer,
        viewport: &Viewport,
        nearest_depths: &[f32],
        external: ExternalShadows,
        form: Form,
    ) -> Result<(), RenderError> {
        // External shadows may be soft or tinted even where the part's own are not.
        let mut plan = self.plan.clone();
        plan.mask_bits = Bits::Eight;
        plan.tinted_shadows |= form == Form::Tinted;
        let lighting = &Lighting { plan: &plan, ..self.lighting() };
        let depth_of = |surface: Surface| viewport.depth(surface.distance);

        let mut gbuffer = gbuffer::draw(lighting, viewport);
        for (surface, &nearest) in gbuffer.iter_mut().zip(nearest_depths) {
            surface.take_if(|surface| depth_of(*surface) > nearest);
        }
        let positions = gbuffer.iter().map(|surface| surface.map(|surface| surface.point.position));
        let clusters = clusters::assign(lighting, positions, self.settings.capacity)?;
        let sources = Sources { external: Some(external), ..Sources::default() };
        let mut samples = Vec::with_capacity(gbuffer.len());
        for band in reach::bands(lighting, &clusters) {
            let mask = reach::run(lighting, &gbuffer, &clusters, band, sources)?;
            samples.par_extend(shade::run(lighting, viewport, &gbuffer, &mask));
        }

        let mut depths: Vec<f32> =
            gbuffer.iter().map(|surface| surface.map_or(Layer::FAR, depth_of)).collect();
        if self.draws_blended() {
            let near = self.view.camera().near;
            let distance = |pixel: usize| nearest_depths.get(pixel).unwrap_or(&depths[pixel]) - near;
            let solid_distances: Vec<f32> = (0..depths.len()).map(distance).collect();
            blend::run(lighting, viewport, &solid_distances, Some(external), None, &mut samples)?;
            let has_glass = self.has_glass();
            for (pixel, depth) in depths.iter_mut().enumerate() {
                let mut veils = blend::layers(lighting, viewport, pixel, solid_distances[pixel]).peekable();
                *depth = veils.peek().map_or(*depth, |&nearest| depth_of(nearest));
                if has_glass {
                    let to_eye = viewport.towards_eye(pixel);
                    let passed = veils.map(|it| Vec3::ONE.lerp(it.brdf.see_through(to_eye), it.coverage));
                    layer.passed.push(passed.product::<Vec3>().extend(0.0).to_array());
                }
            }
        }
        layer.depth.extend(depths);
        layer.color.extend(samples.iter().map(|sample| sample.radiance.to_array()));
        if plan.unlit {
            layer.unlit.extend(samples.iter().map(|sample| sample.unlit.extend(0.0).to_array()));
        }
        Ok(())
    }
}
