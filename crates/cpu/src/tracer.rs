//! Rays that know materials.

use glam::{Vec2, Vec3};
use lampgrid_scene::Layers;
use lampgrid_trace::{Hit, Ray};

use crate::face::{CutOut, Face, barycentric};
use crate::lighting::Lighting;
use crate::occluders::Occluder;

/// Hits on one instance whose distances differ by less than this fraction are on one surface: the ray
/// has met both triangles at a shared edge.
pub(crate) const SAME_SURFACE: f32 = 4e-6;
/// A shadow ray remembers this many of the translucent surfaces that it has passed.
const REMEMBERED_HITS: usize = 8;

pub(crate) fn face<'a>(lighting: &Lighting<'a>, triangle: u32) -> Option<Face<'a>> {
    Face::new(lighting.scene, &lighting.bvh.triangles()[triangle as usize])
}

/// Cameras and shadows both cut by the finest level, so that they agree.
fn is_cut_out(face: &Face, weights: Vec2) -> bool {
    CutOut::of(face).is_some_and(|cut_out| cut_out.has_hole_at(weights))
}

fn camera_sees(face: &Face, hit: &Hit) -> bool {
    (hit.front || face.material.double_sided) && !is_cut_out(face, hit.weights)
}

/// Whether no material lets any light through.
pub(crate) fn everything_blocks(lighting: &Lighting) -> bool {
    let plan = lighting.plan;
    !(plan.masked || plan.blended || plan.shadowless)
}

/// The fraction of each colour that a face lets through, where its second and third corners have `weights`.
pub(crate) fn passed_by(lighting: &Lighting, face: &Face, weights: Vec2) -> Vec3 {
    let material = face.material;
    if !material.casts_shadow {
        Vec3::ONE
    } else if !material.is_translucent() {
        Vec3::splat(is_cut_out(face, weights).into())
    } else if lighting.plan.translucent_shadows {
        material.transmittance(face.finest_color(barycentric(weights)))
    } else {
        Vec3::ONE
    }
}

fn passed_at(lighting: &Lighting, hit: &Hit) -> Vec3 {
    if everything_blocks(lighting) {
        return Vec3::ZERO;
    }
    face(lighting, hit.triangle).map_or(Vec3::ONE, |face| passed_by(lighting, &face, hit.weights))
}

/// The nearest surface that a camera sees and that is not translucent.
pub(crate) fn nearest_solid(lighting: &Lighting, ray: Ray) -> Option<Hit> {
    let all_solid = !(lighting.plan.masked || lighting.plan.blended);
    lighting.bvh.closest(ray, |hit| {
        let is_seen = |face: Face| !face.material.is_translucent() && camera_sees(&face, hit);
        all_solid && hit.front || face(lighting, hit.triangle).is_some_and(is_seen)
    })
}

/// The nearest translucent surface that a camera sees beyond the distance `after`.
pub(crate) fn nearest_translucent(lighting: &Lighting, ray: Ray, after: f32) -> Option<Hit> {
    lighting.bvh.closest(ray, |hit| {
        let is_seen = |face: Face| face.material.is_translucent() && camera_sees(&face, hit);
        hit.distance > after && face(lighting, hit.triangle).is_some_and(is_seen)
    })
}

/// The nearest surface on one of `layers` that stops all light.
pub(crate) fn nearest_occluder(lighting: &Lighting, ray: Ray, layers: Layers) -> Option<Hit> {
    lighting
        .bvh
        .closest(ray, |hit| is_on(lighting, hit.instance, layers) && passed_at(lighting, hit) == Vec3::ZERO)
}

/// The same, or else the nearest that dims the light.
pub(crate) fn nearest_filter(lighting: &Lighting, ray: Ray, layers: Layers) -> Option<Hit> {
    let dims = |hit: &Hit| is_on(lighting, hit.instance, layers) && passed_at(lighting, hit) != Vec3::ONE;
    nearest_occluder(lighting, ray, layers).or_else(|| lighting.bvh.closest(ray, dims))
}

/// Whether nothing on `layers` stops all light along the ray.
pub(crate) fn is_clear(lighting: &Lighting, ray: Ray, layers: Layers) -> bool {
    !lighting.bvh.any(ray, layers, |hit| passed_at(lighting, hit) == Vec3::ZERO)
}

/// The fraction of each colour that gets along the ray, past everything on `layers`.
pub(crate) fn transmittance(lighting: &Lighting, ray: Ray, layers: Layers) -> Vec3 {
    cached_transmittance(lighting, ray, layers, &mut None)
}

/// The same, but it tries the `cached` occluder first, and leaves there whatever stops the ray.
pub(crate) fn cached_transmittance(
    lighting: &Lighting,
    ray: Ray,
    layers: Layers,
    cached: &mut Option<Occluder>,
) -> Vec3 {
    let guess = cached.filter(|occluder| is_on(lighting, occluder.instance, layers));
    let hit = guess.and_then(|occluder| lighting.bvh.clear_hit(ray, occluder.instance, occluder.triangle));
    if hit.is_some_and(|hit| passed_at(lighting, &hit) == Vec3::ZERO) {
        return Vec3::ZERO;
    }
    *cached = None;
    let mut product = Vec3::ONE;
    let mut recent: [Option<(u32, f32)>; REMEMBERED_HITS] = [None; REMEMBERED_HITS];
    let stopped = lighting.bvh.any(ray, layers, |hit| {
        let passed = passed_at(lighting, hit);
        if passed == Vec3::ZERO {
            *cached = Some(Occluder { instance: hit.instance, triangle: hit.triangle });
            return true;
        }
        let is_repeat = |&(instance, distance): &(u32, f32)| {
            instance == hit.instance && (distance - hit.distance).abs() <= SAME_SURFACE * hit.distance
        };
        if passed != Vec3::ONE && !recent.iter().flatten().any(is_repeat) {
            product *= passed;
            recent.rotate_right(1);
            recent[0] = Some((hit.instance, hit.distance));
        }
        false
    });
    if stopped { Vec3::ZERO } else { product }
}

pub(crate) fn is_on(lighting: &Lighting, instance: u32, layers: Layers) -> bool {
    lighting.bvh.instances()[instance as usize].layers().meets(layers)
}
