//! Rays that know materials.

use lampgrid_scene::{AlphaMode, Layers};
use lampgrid_trace::{Hit, Ray};

use crate::face::{Face, barycentric};
use crate::lighting::Lighting;

pub(crate) fn face<'a>(lighting: &Lighting<'a>, triangle: u32) -> Option<Face<'a>> {
    Face::new(lighting.scene, &lighting.bvh.triangles()[triangle as usize])
}

fn is_blended(face: &Face) -> bool {
    face.material.alpha_mode == AlphaMode::Blend
}

fn is_cut_out(face: &Face, hit: &Hit) -> bool {
    let AlphaMode::Mask { cutoff } = face.material.alpha_mode else { return false };
    face.finest_color(barycentric(hit.weights)).w < cutoff
}

fn camera_sees(face: &Face, hit: &Hit) -> bool {
    (hit.front || face.material.double_sided) && !is_cut_out(face, hit)
}

fn blocks_light(lighting: &Lighting, hit: &Hit) -> bool {
    let plan = lighting.plan;
    let all_block = !(plan.masked || plan.blended || plan.shadowless);
    let blocks = |face: Face| face.material.casts_shadow && !is_blended(&face) && !is_cut_out(&face, hit);
    all_block || face(lighting, hit.triangle).is_some_and(blocks)
}

/// The nearest surface that a camera sees and that is not blended.
pub(crate) fn nearest_solid(lighting: &Lighting, ray: Ray) -> Option<Hit> {
    let all_solid = !(lighting.plan.masked || lighting.plan.blended);
    lighting.bvh.closest(ray, |hit| {
        let is_seen = |face: Face| !is_blended(&face) && camera_sees(&face, hit);
        all_solid && hit.front || face(lighting, hit.triangle).is_some_and(is_seen)
    })
}

/// The nearest blended surface that a camera sees beyond the distance `after`.
pub(crate) fn nearest_blended(lighting: &Lighting, ray: Ray, after: f32) -> Option<Hit> {
    lighting.bvh.closest(ray, |hit| {
        let is_seen = |face: Face| is_blended(&face) && camera_sees(&face, hit);
        hit.distance > after && face(lighting, hit.triangle).is_some_and(is_seen)
    })
}

/// The nearest surface on one of `layers` that blocks light.
pub(crate) fn nearest_occluder(lighting: &Lighting, ray: Ray, layers: Layers) -> Option<Hit> {
    lighting.bvh.closest(ray, |hit| {
        let instance = &lighting.bvh.instances()[hit.instance as usize];
        Layers(instance.flags as u8).meets(layers) && blocks_light(lighting, hit)
    })
}

/// Whether nothing on `layers` blocks light along the ray.
pub(crate) fn is_clear(lighting: &Lighting, ray: Ray, layers: Layers) -> bool {
    !lighting.bvh.any(ray, layers, |hit| blocks_light(lighting, hit))
}
