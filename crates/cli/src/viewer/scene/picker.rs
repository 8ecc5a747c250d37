//! Finds what is under the pointer, and drags it.

use lampgrid::glam::{DVec3, Vec2, Vec3};
use lampgrid::{Handle, Instance, Light, Scene, View};
use lampgrid_trace::{Hit, SceneBvh};

/// Lights are marked, and can be picked, up to this many from the camera.
const MAX_MARKERS: usize = 400;

#[derive(Clone, Copy)]
pub enum Picked {
    Light(Handle<Light>),
    Instance(Handle<Instance>),
}

/// How a drag moves what is held.
#[derive(Clone, Copy)]
pub enum Drag {
    Horizontal,
    Vertical,
}

#[derive(Default)]
pub struct Picker {
    bvh: SceneBvh,
    /// With the point by which it is held.
    held: Option<(Picked, DVec3)>,
}

/// The pixel that shows a point, if any does.
pub fn pixel_of(view: &View, point: DVec3) -> Option<Vec2> {
    let [right, up, forward] = view.axes();
    let half = 0.5 * Vec2::new(view.whole().width as f32, view.whole().height as f32);
    let offset = (point - view.camera().position).as_vec3();
    let scale = view.pixel_size() * if view.is_orthographic() { 1.0 } else { forward.dot(offset) };
    let at = Vec2::new(right.dot(offset), -up.dot(offset)) / scale;
    (scale > 0.0 && at.abs().cmplt(half).all()).then_some(at + half)
}

/// The light whose marker is nearest, within `tolerance` pixels.
pub fn light_at(scene: &Scene, view: &View, pixel: Vec2, tolerance: f32) -> Option<Handle<Light>> {
    let near =
        light_markers(scene, view).into_iter().filter(|(_, marker)| marker.distance(pixel) < tolerance);
    near.min_by(|a, b| a.1.distance(pixel).total_cmp(&b.1.distance(pixel))).map(|(handle, _)| handle)
}

/// The nearest lights in view, each with its pixel.
pub fn light_markers(scene: &Scene, view: &View) -> Vec<(Handle<Light>, Vec2)> {
    let placed = scene.lights().iter().filter(|(_, light)| !light.kind.is_directional());
    let seen = placed.filter_map(|(handle, light)| {
        Some((light.position.distance(view.camera().position), handle, pixel_of(view, light.position)?))
    });
    let mut seen: Vec<_> = seen.collect();
    if seen.len() > MAX_MARKERS {
        seen.select_nth_unstable_by(MAX_MARKERS, |a, b| a.0.total_cmp(&b.0));
    }
    seen.into_iter().take(MAX_MARKERS).map(|(_, handle, pixel)| (handle, pixel)).collect()
}

impl Picker {
    /// The surface at a pixel, and where it is.
    pub fn surface_at(&mut self, scene: &Scene, view: &View, pixel: Vec2) -> Option<(Hit, DVec3)> {
        self.bvh.sync(scene, view.camera().position);
        self.bvh.forget_edits();
        let ray = view.rays(view.camera().position, Vec2::splat(-0.5))(pixel);
        let material = |hit: &Hit| scene.materials().at(self.bvh.triangles()[hit.triangle as usize].material);
        let hit =
            self.bvh.closest(ray, |hit| hit.front || material(hit).is_some_and(|it| it.double_sided))?;
        Some((hit, view.camera().position + (ray.origin + ray.direction * hit.distance).as_dvec3()))
    }

    /// Picks the light whose marker is within `tolerance` pixels, or else the object.
    pub fn pick(&mut self, scene: &Scene, view: &View, pixel: Vec2, tolerance: f32) {
        self.held = match light_at(scene, view, pixel, tolerance) {
            Some(handle) => scene.lights().get(handle).map(|light| (Picked::Light(handle), light.position)),
            None => self.surface_at(scene, view, pixel).and_then(|(hit, at)| {
                Some((Picked::Instance(scene.instances().handle_at(hit.instance)?), at))
            }),
        };
    }

    /// What is held, and the step that brings it under a pixel.
    pub fn drag(&mut self, view: &View, pixel: Vec2, drag: Drag) -> Option<(Picked, DVec3)> {
        let (picked, grip) = self.held.as_mut()?;
        let ray = view.rays(*grip, Vec2::splat(-0.5))(pixel);
        let [.., forward] = view.axes();
        let (normal, free_axes) = match drag {
            Drag::Horizontal => (Vec3::Y, Vec3::X + Vec3::Z),
            Drag::Vertical => (forward.with_y(0.0).normalize_or(Vec3::Z), Vec3::Y),
        };
        // Towards the horizon, the least motion would throw it out of sight.
        let approach = normal.dot(ray.direction);
        let distance = -normal.dot(ray.origin) / approach;
        if approach.abs() < 0.02 || distance < 0.0 {
            return None;
        }
        let step = ((ray.origin + ray.direction * distance) * free_axes).as_dvec3();
        *grip += step;
        Some((*picked, step))
    }
}
