//! The camera for a scene that has none. As in glTF, y is up and the front faces +z.
//!
//! A model is seen whole, from the front. That fails for a level: its ground may dwarf it, and its
//! walls may hide all that is lit. So the frame holds the box where the triangles are, and views from
//! the other sides and from inside a room are taken if they show much more.

use std::collections::HashSet;
use std::f32::consts::TAU;

use glam::{DVec3, Quat, Vec3};

use crate::probe::{Probe, Sighting};
use crate::{Bounds, Camera, Light, Scene};

/// The most triangles that are read to find where the detail is.
const SAMPLES: u64 = 8192;
/// This share of them, at each end of each axis, may be left out of the frame.
const OUTLIERS: f64 = 0.04;
/// How many times better than the front another view must be.
const FRONT_BONUS: f32 = 1.8;
/// A view that reaches this share of the way across the scene is not cramped.
const ROOMY: f32 = 0.2;
/// A hollow that is lower than this, in metres, is no room.
const HEADROOM: f32 = 1.8;
/// The least upward part of the normal of a level floor.
const LEVEL: f32 = 0.999;
const INDOOR_PLACES: usize = 24;
const INDOOR_FOV_Y: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Framing {
    Outside { bounds: Bounds, forward: Vec3 },
    Inside(Camera),
}

impl Framing {
    pub fn of(probe: &Probe) -> Self {
        let points = triangle_centers(probe.scene);
        let bounds = detail(&points, probe.bounds);
        let size = bounds.size();
        // What lies flat, as a town does, is seen from higher up than what stands.
        let pitch = if size.y < 0.3 * size.x.min(size.z) { 0.6 } else { 0.25 };
        let outside = |quarter: u8| Self::Outside {
            bounds,
            forward: heading(0.35 + f32::from(quarter) * TAU / 4.0, pitch),
        };
        let interest = |framing: &Self| interest(probe, &framing.camera(Probe::ASPECT));
        let front = (FRONT_BONUS * interest(&outside(0)), outside(0));
        let others = (1..4).map(outside).chain(indoor_views(probe, &points).map(Self::Inside));
        let scored = others.map(|framing| (interest(&framing), framing));
        scored.fold(front, |best, next| if next.0 > best.0 { next } else { best }).1
    }

    pub fn camera(&self, aspect: f32) -> Camera {
        match *self {
            Self::Outside { bounds, forward } => Camera::framing(bounds, forward, Vec3::Y, aspect),
            Self::Inside(camera) => camera,
        }
    }
}

/// Forwards, turned left by `yaw` and down by `pitch`.
fn heading(yaw: f32, pitch: f32) -> Vec3 {
    Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch) * Vec3::NEG_Z
}

/// The centres of evenly many triangles of each visible instance.
fn triangle_centers(scene: &Scene) -> Vec<DVec3> {
    let step = scene.triangle_count().div_ceil(SAMPLES).max(1) as usize;
    let (mut centers, mut next) = (Vec::new(), 0);
    for (_, instance) in scene.instances().iter().filter(|(_, instance)| instance.visible) {
        let Some(mesh) = scene.meshes().get(instance.mesh) else { continue };
        while let Some(corners) = mesh.triangles.get(next) {
            let sum: Vec3 = corners.iter().map(|&corner| mesh.pose.positions[corner as usize] / 3.0).sum();
            centers.push(instance.transform.point(sum));
            next += step;
        }
        next -= mesh.triangles.len();
    }
    centers
}

/// The box of nearly all of `points`, if that is a small part of `whole`.
fn detail(points: &[DVec3], whole: Bounds) -> Bounds {
    let (mut core, skipped) = (whole, (OUTLIERS * points.len() as f64) as usize);
    if skipped == 0 {
        return whole;
    }
    for axis in 0..3 {
        let mut values: Vec<f64> = points.iter().map(|point| point[axis]).collect();
        values.sort_unstable_by(f64::total_cmp);
        (core.min[axis], core.max[axis]) = (values[skipped], values[values.len() - 1 - skipped]);
    }
    let margin = 0.1 * core.size();
    let share = core.size().length() / whole.size().length();
    if share > 0.0 && share < 0.25 {
        Bounds { min: core.min - margin, max: core.max + margin }
    } else {
        whole
    }
}

/// Cameras at standing height in rooms, near the lights or, without any, near the detail.
fn indoor_views<'a>(probe: &'a Probe, points: &[DVec3]) -> impl Iterator<Item = Camera> + use<'a> {
    let lights = probe.scene.lights().iter().map(|(_, light)| light);
    let mut seeds: Vec<DVec3> =
        lights.filter(|light| !light.kind.is_directional()).map(|light| light.position).collect();
    let has_lamps = !seeds.is_empty();
    seeds.extend(points.iter().step_by(points.len().div_ceil(INDOOR_PLACES).max(1)));
    seeds.truncate(INDOOR_PLACES);
    let compass = |count: u8| (0..count).map(move |i| TAU * (f32::from(i) + 0.3) / f32::from(count));
    let eyes = seeds.into_iter().filter_map(move |seed| {
        // A seed lies on or by a surface: step halfway along the longest way that ends at a wall.
        let across = compass(8).filter_map(|yaw| probe.sight(seed, heading(yaw, 0.0)));
        let middle = seed.midpoint(across.max_by(|a, b| a.distance.total_cmp(&b.distance))?.position);
        // A room may lack a ceiling, and have an open door.
        let floor = probe.sight(middle, Vec3::NEG_Y)?;
        let height =
            floor.distance + probe.sight(middle, Vec3::Y).map_or(0.4 * floor.distance, |it| it.distance);
        let eye = floor.position + f64::from(0.5 * height) * DVec3::Y;
        let walls: Vec<Sighting> = compass(8).filter_map(|yaw| probe.sight(eye, heading(yaw, 0.0))).collect();
        // Without lamps to tell, the inside of a model differs from a room by showing the backs of triangles.
        let is_built_as_room = floor.front && floor.normal.y > LEVEL && walls.iter().all(|wall| wall.front);
        (walls.len() >= 7 && height >= HEADROOM && (has_lamps || is_built_as_room)).then_some((eye, height))
    });
    eyes.flat_map(move |(eye, height)| {
        let ahead = move |yaw| eye + (height * heading(yaw, 0.1)).as_dvec3();
        compass(6).map(move |yaw| Camera::looking_at(eye, ahead(yaw), Vec3::Y, INDOOR_FOV_Y))
    })
}

/// How much a view shows: high where it meets many lit triangles. How much of the image they fill counts
/// for less, or the inside of any hollow model would win. So does a cramped view, as from inside a cushion.
fn interest(probe: &Probe, camera: &Camera) -> f32 {
    let mut surfaces = probe.look(camera);
    surfaces.retain(|surface| is_lit(probe, surface));
    let faces: HashSet<(u32, u32)> = surfaces.iter().map(|surface| surface.face).collect();
    let depth = surfaces.iter().map(|surface| surface.distance).sum::<f32>() / surfaces.len().max(1) as f32;
    let roomy = (depth / (ROOMY * probe.bounds.size().length() as f32)).min(1.0);
    (faces.len() as f32).sqrt() * (surfaces.len() as f32 / Probe::RAYS as f32).powf(0.25) * roomy
}

fn is_lit(probe: &Probe, surface: &Sighting) -> bool {
    let lights = probe.scene.lights();
    lights.is_empty() || lights.iter().any(|(_, light): (_, &Light)| probe.lux(light, surface) > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Instance, Material, Mesh, Transform};

    fn framed(half: Vec3, lamp: Option<Light>) -> Camera {
        let (mut scene, mut material) = (Scene::new(), Material::default());
        material.double_sided = true;
        let material = scene.add_material(material).unwrap();
        let mesh = scene.add_mesh(Mesh::cuboid(-half, half, material)).unwrap();
        scene.add_instance(Instance::new(mesh, Transform::IDENTITY)).unwrap();
        lamp.map(|lamp| scene.add_light(lamp).unwrap());
        Framing::of(&Probe::new(&scene)).camera(Probe::ASPECT)
    }

    #[test]
    fn a_model_is_seen_from_its_front_and_a_lit_room_from_inside() {
        for half in [Vec3::ONE, Vec3::new(1.0, 1.0, 1e-3), Vec3::new(3.0, 0.3, 1e-3)] {
            let eye = framed(half, None).position;
            assert!(eye.z > 2.0 * eye.x.abs() && eye.z > 1.0, "{half}: {eye}");
        }
        let eye = framed(Vec3::ONE, Some(Light::point(DVec3::splat(0.5), 1.0))).position;
        assert!(eye.abs().max_element() < 1.0, "{eye}");
    }

    #[test]
    fn a_hollow_model_of_any_size_is_seen_from_outside() {
        let small_lamp = (0.2, Some(Light::point(DVec3::splat(0.05), 1.0)));
        for (radius, lamp) in [(0.01, None), (0.5, None), (300.0, None), small_lamp] {
            let mut material = Material::default();
            material.double_sided = true;
            let mut scene = Scene::new();
            let material = scene.add_material(material).unwrap();
            let cube = scene.add_mesh(Mesh::cuboid(Vec3::NEG_ONE, Vec3::ONE, material)).unwrap();
            for step in 0..40 {
                let turn = Quat::from_scaled_axis(step as f32 * Vec3::new(0.3, 1.1, 0.7));
                let transform = Transform::new(DVec3::ZERO, turn, Vec3::splat(radius));
                scene.add_instance(Instance::new(cube, transform)).unwrap();
            }
            lamp.map(|lamp| scene.add_light(lamp).unwrap());
            assert!(matches!(Framing::of(&Probe::new(&scene)), Framing::Outside { .. }), "{radius}");
        }
    }
}
