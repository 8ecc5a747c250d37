//! How much of a light a point sees, in each colour.
//!
//! A light with a radius is a disc that faces the point, and only its part above the point's horizon
//! counts. A part that pokes through a wall is dark. It has the same samples at every pixel, so that there is no noise.

use glam::{Vec2, Vec3};
use lampgrid_frame::PackedLight;
use lampgrid_scene::{Incident, Layers};
use lampgrid_trace::{Cone, ConeHit, DiscSamples, Ray};

use crate::area_shadow;
use crate::face::{CutOut, Face};
use crate::lighting::Lighting;
use crate::occluders::Occluder;
use crate::point::Point;
use crate::tracer;

/// A shadow ray stops short by this fraction of its coordinates, since a light may lie on a surface.
pub(crate) const SLACK: f32 = 4e-6;
/// The length of a ray to a directional light.
const FAR: f32 = 1e30;

/// The ray to a light's centre.
pub(crate) fn ray(origin: Vec3, incident: &Incident) -> Ray {
    let distance = incident.distance.min(FAR);
    let slack = SLACK * (origin.abs().max_element() + distance);
    Ray::new(origin, incident.towards, (distance - slack).max(0.0))
}

/// The `cached` occluder is tried first, and replaced if it does not hide the light.
pub(crate) fn visibility(
    lighting: &Lighting,
    point: &Point,
    light: &PackedLight,
    cached: &mut Option<Occluder>,
) -> Vec3 {
    if !lighting.is_shadowed(light) {
        return Vec3::ONE;
    }
    if light.is_area() {
        return area_shadow::visibility(lighting, point, light, cached);
    }
    if light.radius == 0.0 {
        return by_one_ray(lighting, point, light, cached);
    }
    let towards = light.incident(point.position).towards;
    let origin = point.ray_origin(towards);
    let axis = ray(origin, &light.incident(origin));
    let cone = Cone::new(axis, light.slope_from(axis.origin));
    let zenith = point.zenith(towards);
    if lighting.settings.traces_cones() {
        by_cone(lighting, &cone, zenith, light.caster_layers(), cached)
    } else {
        by_rays(lighting, &cone, zenith, light)
    }
}

/// As if the light had no size.
#[inline]
pub(crate) fn by_one_ray(
    lighting: &Lighting,
    point: &Point,
    light: &PackedLight,
    cached: &mut Option<Occluder>,
) -> Vec3 {
    let origin = point.ray_origin(lighting.incident(light, point.position).towards);
    let ray = ray(origin, &lighting.incident(light, origin));
    tracer::cached_transmittance(lighting, ray, light.caster_layers(), cached)
}

fn by_rays(lighting: &Lighting, cone: &Cone, normal: Vec3, light: &PackedLight) -> Vec3 {
    let layers = light.caster_layers();
    let count = lighting.settings.soft_rays;
    let rays = (0..count).map(|index| cone.ray(DiscSamples::spiral(index, count)));
    let mut sum = Vec3::ZERO;
    let mut risen = 0_u32;
    for ray in rays.filter(|ray| normal.dot(ray.direction) >= 0.0) {
        let passed = tracer::transmittance(lighting, ray, layers);
        if passed != Vec3::ZERO && !is_cut_off(lighting, cone, ray, light) {
            sum += passed;
        }
        risen += 1;
    }
    sum / risen.max(1) as f32
}

/// Whether the point of a light's disc that `ray` leads to pokes through a wall.
fn is_cut_off(lighting: &Lighting, cone: &Cone, ray: Ray, light: &PackedLight) -> bool {
    let axis = cone.ray(Vec2::ZERO);
    let center = axis.origin + axis.direction * axis.length;
    let from_center = Ray::new(center, ray.direction - axis.direction, axis.length);
    !light.is_directional()
        && lighting.bvh.any(from_center, light.caster_layers(), |hit| is_opaque(lighting, hit.triangle))
}

fn by_cone(
    lighting: &Lighting,
    cone: &Cone,
    normal: Vec3,
    layers: Layers,
    cached: &mut Option<Occluder>,
) -> Vec3 {
    let risen = cone.above_horizon(normal);
    let (open, tints) = open_samples(lighting, cone, risen, layers, cached);
    tints.sum(open) / risen.count_ones().max(1) as f32
}

/// Those of the `risen` samples that nothing stops, and what is left of each.
#[inline]
pub(crate) fn open_samples(
    lighting: &Lighting,
    cone: &Cone,
    risen: u64,
    layers: Layers,
    cached: &mut Option<Occluder>,
) -> (u64, Tints) {
    let guess = cached.filter(|occluder| {
        tracer::is_on(lighting, occluder.instance, layers) && is_opaque(lighting, occluder.triangle)
    });
    let hidden = guess.map_or(0, |it| lighting.bvh.samples_hidden_by(cone, risen, it.instance, it.triangle));
    *cached = guess.filter(|_| hidden != 0);
    let mut most_stopped = hidden.count_ones();
    let mut tints = Tints::default();
    let open = lighting.bvh.trace_cone(cone, layers, risen & !hidden, |hit| {
        let stopped = stopped_samples(lighting, hit, &mut tints);
        if stopped.count_ones() > most_stopped {
            most_stopped = stopped.count_ones();
            *cached = Some(Occluder { instance: hit.instance, triangle: hit.triangle });
        }
        stopped
    });
    (open, tints)
}

/// Whether a triangle stops all light at every point.
fn is_opaque(lighting: &Lighting, triangle: u32) -> bool {
    let stops = |face: Face| {
        face.passes_light_evenly() && tracer::passed_by(lighting, &face, Vec2::ZERO) == Vec3::ZERO
    };
    tracer::everything_blocks(lighting) || tracer::face(lighting, triangle).is_some_and(stops)
}

/// What translucent surfaces have left of each sample. Most cones meet none, and never fill it in.
#[derive(Default)]
pub(crate) struct Tints(Option<[Vec3; DiscSamples::COUNT as usize]>);

impl Tints {
    /// Takes in a surface that hides `samples`, and returns those that it stops altogether.
    fn filter(&mut self, samples: u64, transmittance: Vec3) -> u64 {
        if transmittance == Vec3::ZERO {
            return samples;
        }
        if transmittance != Vec3::ONE {
            let tints = self.0.get_or_insert([Vec3::ONE; DiscSamples::COUNT as usize]);
            DiscSamples::indices(samples).for_each(|sample| tints[sample] *= transmittance);
        }
        0
    }

    pub fn is_clear(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn of(&self, sample: usize) -> Vec3 {
        self.0.as_ref().map_or(Vec3::ONE, |tints| tints[sample])
    }

    fn sum(&self, open: u64) -> Vec3 {
        match &self.0 {
            Some(tints) => DiscSamples::indices(open).map(|sample| tints[sample]).sum(),
            None => Vec3::splat(open.count_ones() as f32),
        }
    }
}

fn stopped_samples(lighting: &Lighting, hit: &ConeHit, tints: &mut Tints) -> u64 {
    if tracer::everything_blocks(lighting) {
        return hit.samples | hit.cut_off;
    }
    let Some(face) = tracer::face(lighting, hit.triangle) else { return 0 };
    if face.passes_light_evenly() {
        let passed = tracer::passed_by(lighting, &face, Vec2::ZERO);
        return tints.filter(hit.samples, passed) | if passed == Vec3::ZERO { hit.cut_off } else { 0 };
    }
    let only_cuts = face.material.casts_shadow && !face.material.is_translucent();
    if let Some(cut_out) = CutOut::of(&face).filter(|_| only_cuts) {
        let bit = |sample: usize| u64::from(!cut_out.has_hole_at(hit.hit(sample).weights)) << sample;
        return DiscSamples::indices(hit.samples).fold(0, |stopped, sample| stopped | bit(sample));
    }
    DiscSamples::indices(hit.samples).fold(0, |stopped, sample| {
        stopped | tints.filter(1 << sample, tracer::passed_by(lighting, &face, hit.hit(sample).weights))
    })
}
