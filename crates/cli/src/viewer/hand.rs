//! Finds what is under the pointer, and drags it.

use anyhow::Result;
use lampgrid::glam::{DVec3, Vec2, Vec3};
use lampgrid::{Handle, Instance, Light, LightKind, Scene, View};
use lampgrid_trace::{Geometry, Hit};

/// Lights are marked, and can be taken, up to this many from the camera.
const MOST_MARKS: usize = 400;

#[derive(Clone, Copy)]
enum Thing {
    Light(Handle<Light>),
    Instance(Handle<Instance>),
}

#[derive(Default)]
pub struct Hand {
    geometry: Geometry,
    /// With the point by which it is held.
    held: Option<(Thing, DVec3)>,
}

/// The nearest lights in view, each with its pixel.
pub fn marks(scene: &Scene, view: &View) -> Vec<(Handle<Light>, Vec2)> {
    let ([right, up, forward], size) =
        (view.axes(), Vec2::new(view.whole().width as f32, view.whole().height as f32));
    let placed = scene.lights().iter().filter(|(_, light)| light.kind != LightKind::Directional);
    let seen = placed.filter_map(|(handle, light)| {
        let offset = (light.position - view.camera().position).as_vec3();
        let scale = view.pixel_size() * if view.is_orthographic() { 1.0 } else { forward.dot(offset) };
        let at = Vec2::new(right.dot(offset), -up.dot(offset)) / scale;
        (scale > 0.0 && at.abs().cmplt(0.5 * size).all()).then(|| (offset.length(), handle, at + 0.5 * size))
    });
    let mut seen: Vec<_> = seen.collect();
    seen.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    seen.into_iter().take(MOST_MARKS).map(|(_, handle, pixel)| (handle, pixel)).collect()
}

impl Hand {
    /// The surface at a pixel, and where it is.
    pub fn touch(&mut self, scene: &Scene, view: &View, pixel: Vec2) -> Option<(Hit, DVec3)> {
        self.geometry.sync(scene, view.camera().position);
        self.geometry.forget_edits();
        let ray = view.rays(view.camera().position, Vec2::splat(-0.5))(pixel);
        let material =
            |hit: &Hit| scene.materials().at(self.geometry.triangles()[hit.triangle as usize].material);
        let hit =
            self.geometry.closest(ray, |hit| hit.front || material(hit).is_some_and(|it| it.double_sided))?;
        Some((hit, view.camera().position + (ray.origin + ray.direction * hit.distance).as_dvec3()))
    }

    /// Takes the light whose mark is within `slack` pixels, or else the object.
    pub fn take(&mut self, scene: &Scene, view: &View, pixel: Vec2, slack: f32) {
        let near = marks(scene, view).into_iter().filter(|(_, mark)| mark.distance(pixel) < slack);
        self.held = match near.min_by(|a, b| a.1.distance(pixel).total_cmp(&b.1.distance(pixel))) {
            Some((handle, _)) => {
                scene.lights().get(handle).map(|light| (Thing::Light(handle), light.position))
            }
            None => self.touch(scene, view, pixel).and_then(|(hit, at)| {
                Some((Thing::Instance(scene.instances().handle_at(hit.instance)?), at))
            }),
        };
    }

    /// Moves what is held to lie under a pixel: over the ground, or `upright`.
    pub fn drag(&mut self, scene: &mut Scene, view: &View, pixel: Vec2, upright: bool) -> Result<()> {
        let Some((thing, grip)) = &mut self.held else { return Ok(()) };
        let ray = view.rays(*grip, Vec2::splat(-0.5))(pixel);
        let normal = if upright { view.axes()[2].with_y(0.0).normalize_or(Vec3::Z) } else { Vec3::Y };
        // Towards the horizon, the least motion would throw it out of sight.
        let (approach, distance) =
            (normal.dot(ray.direction), -normal.dot(ray.origin) / normal.dot(ray.direction));
        if approach.abs() < 0.02 || distance < 0.0 {
            return Ok(());
        }
        let step = ((ray.origin + ray.direction * distance) * if upright { Vec3::Y } else { 1.0 - Vec3::Y })
            .as_dvec3();
        *grip += step;
        match *thing {
            Thing::Light(handle) => scene.move_light(handle, *grip)?,
            Thing::Instance(handle) => {
                let Some(mut transform) = scene.instances().get(handle).map(|it| it.transform) else {
                    return Ok(());
                };
                transform.translation += step;
                scene.move_instance(handle, transform)?;
            }
        }
        Ok(())
    }
}
