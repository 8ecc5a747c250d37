//! What smooth surfaces show of the scene: one ray each, whose hits are lit as any receivers are.
//! The twin of `shaders/lib/mirrors.wgsl` and `shaders/reflections.wgsl`.

use glam::{Vec2, Vec3};
use lampgrid_frame::{RenderError, Settings};
use lampgrid_scene::axes_across;
use lampgrid_trace::Ray;
use rayon::prelude::*;

use crate::brdf::{Brdf, schlick};
use crate::gbuffer::{self, Surface};
use crate::lighting::Lighting;
use crate::point::{AsPoint, Point};
use crate::reach::Sources;
use crate::shade::{self, Sample};
use crate::viewport::{Sights, Viewport};
use crate::{receivers, sky, tracer};

/// A ray that would dip under the triangle is raised to this cosine.
const LEAST_RISE: f32 = 0.02;
const ENDLESS: f32 = 1e30;

pub(crate) struct Mirror {
    normal: Vec3,
    /// What it shows of the luminance along its ray.
    weight: Vec3,
    /// How much of the base's highlight that stands for, and of the coat's.
    pub shares: Vec2,
}

impl Mirror {
    /// That of the coat or of the base, whichever is the smoother.
    pub fn of(brdf: &Brdf, to_eye: Vec3) -> Self {
        let [smooth, rough] = Settings::MIRROR_ROUGHNESS;
        let smoothness = |roughness: f32| ((rough - roughness) / (rough - smooth)).clamp(0.0, 1.0);
        if brdf.coat.strength > 0.0 && brdf.coat.roughness < brdf.roughness {
            let share = smoothness(brdf.coat.roughness);
            let weight = Vec3::splat(brdf.coat.share(to_eye) * share);
            return Self { normal: brdf.coat.normal, weight, shares: Vec2::Y * share };
        }
        let grazing = schlick(brdf.shading_normal.dot(to_eye).abs());
        let tint = brdf.fresnel(grazing).lerp(brdf.color.lerp(Vec3::ONE, grazing), brdf.metallic);
        let share = smoothness(brdf.roughness);
        Self { normal: brdf.shading_normal, weight: tint * share, shares: Vec2::X * share }
    }
}

/// One ray, over whose width textures are filtered.
struct MirrorRay {
    ray: Ray,
    width: f32,
}

impl Sights for MirrorRay {
    const SHOWS_MIRRORS: bool = false;

    fn ray_beside(&self, _: usize, step: Vec2) -> Ray {
        let [x, y] = axes_across(self.ray.direction);
        Ray { origin: self.ray.origin + (x * step.x + y * step.y) * self.width, ..self.ray }
    }
}

struct Mirrored {
    /// Among the surfaces that reflect.
    index: usize,
    weight: Vec3,
    to_eye: Vec3,
    met: Option<Surface>,
}

impl AsPoint for Mirrored {
    fn point(&self) -> Option<&Point> {
        self.met.as_ref().filter(|met| !met.is_unlit).map(|met| &met.point)
    }
}

fn trace(
    lighting: &Lighting,
    viewport: &Viewport,
    index: usize,
    pixel: usize,
    surface: &Surface,
) -> Option<Mirrored> {
    let to_eye = viewport.towards_eye(pixel);
    let Mirror { normal, weight, .. } = Mirror::of(&surface.brdf, to_eye);
    if surface.is_unlit || weight == Vec3::ZERO {
        return None;
    }
    let mirrored = (-to_eye).reflect(normal);
    let rise = surface.point.normal.dot(mirrored);
    let direction = (mirrored + surface.point.normal * (LEAST_RISE - rise).max(0.0)).normalize();
    let ray = Ray::new(surface.point.ray_origin(direction), direction, ENDLESS);
    let met = tracer::nearest_solid(lighting, ray).and_then(|hit| {
        let depth = if viewport.view.is_orthographic() {
            1.0
        } else {
            viewport.depth(surface.distance) + hit.distance
        };
        gbuffer::surface_at(lighting, &MirrorRay { ray, width: viewport.view.pixel_size() * depth }, 0, &hit)
    });
    Some(Mirrored { index, weight, to_eye: -direction, met })
}

/// What some surfaces add to their samples, each with its index.
#[derive(Default)]
pub(crate) struct Reflections(Vec<(usize, Sample)>);

impl Reflections {
    /// `surface` gives each of `count` surfaces, with its pixel.
    pub fn new<'a>(
        lighting: &Lighting,
        viewport: &Viewport,
        count: usize,
        surface: impl Fn(usize) -> Option<(usize, &'a Surface)> + Sync,
    ) -> Result<Self, RenderError> {
        if !lighting.plan.reflects {
            return Ok(Self::default());
        }
        let traced =
            |index: usize| surface(index).and_then(|(pixel, it)| trace(lighting, viewport, index, pixel, it));
        let all: Vec<Mirrored> = (0..count).into_par_iter().filter_map(traced).collect();
        if all.is_empty() {
            return Ok(Self::default());
        }
        let shown = receivers::light(lighting, &all, Sources::default(), |receiver, mask| {
            let Mirrored { index, weight, to_eye, ref met } = all[receiver];
            // The sky's own pass shows the sky.
            let (luminance, unlit) = met.as_ref().map_or((lighting.scene.ambient(), Vec3::ZERO), |met| {
                let sample = shade::shaded(lighting, met, to_eye, mask, receiver);
                (sample.radiance.truncate() + sky::on_fragment(lighting, met, to_eye), sample.unlit)
            });
            (index, Sample { radiance: (weight * luminance).extend(0.0), unlit: weight * unlit })
        });
        shown.map(Self)
    }

    pub fn add_to(&self, samples: &mut [Sample]) {
        for &(index, shown) in &self.0 {
            samples[index].radiance += shown.radiance;
            samples[index].unlit += shown.unlit;
        }
    }
}
