//! How much of a light a point sees.

use glam::Vec3;
use lampgrid_frame::PackedLight;
use lampgrid_trace::Ray;

use crate::lighting::Lighting;
use crate::tracer;

/// A shadow ray stops short by this fraction of its coordinates, since a light may lie on a surface.
const SLACK: f32 = 4e-6;
/// The length of a ray to a directional light.
const FAR: f32 = 1e30;

/// The ray to a light's centre.
pub(crate) fn ray(origin: Vec3, light: &PackedLight) -> Ray {
    let incident = light.incident(origin);
    let distance = incident.distance.min(FAR);
    let slack = SLACK * (origin.abs().max_element() + distance);
    Ray::new(origin, incident.towards, (distance - slack).max(0.0))
}

/// A light with a radius is a disc that faces the point. It is sampled on one sunflower spiral for
/// every pixel, so that there is no noise.
pub(crate) fn visibility(lighting: &Lighting, origin: Vec3, light: &PackedLight) -> f32 {
    if !lighting.is_shadowed(light) {
        return 1.0;
    }
    let straight = ray(origin, light);
    if light.radius == 0.0 {
        return f32::from(tracer::is_clear(lighting, straight, light.caster_layers()));
    }
    let slope = if light.is_directional() {
        light.radius.min(1.5).tan()
    } else {
        light.radius / light.position.distance(origin)
    };
    let axis = straight.direction;
    let rays = lighting.settings.soft_rays;
    let u = (axis.cross(Vec3::new(0.31, 0.17, 0.93)) + Vec3::X * 1e-9).normalize();
    let seen = (0..rays).filter(|&i| {
        let (sin, cos) = (std::f32::consts::TAU * (i as f32 * 0.381_966).fract()).sin_cos();
        let aside = (u * cos + axis.cross(u) * sin) * (slope * ((i as f32 + 0.5) / rays as f32).sqrt());
        tracer::is_clear(lighting, Ray { direction: axis + aside, ..straight }, light.caster_layers())
    });
    seen.count() as f32 / rays as f32
}
