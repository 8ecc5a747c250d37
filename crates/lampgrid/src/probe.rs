//! A few rays through a scene, from which its default camera and light are chosen.

use glam::{DVec3, Vec2, Vec3};
use lampgrid_trace::{Hit, Ray, SceneBvh};

use crate::{Bounds, Camera, Light, Material, Scene, View};

pub(crate) struct Probe<'a> {
    pub scene: &'a Scene,
    pub bounds: Bounds,
    bvh: SceneBvh,
}

/// A point of a surface that a ray has met.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub position: DVec3,
    /// Of unit length, and turned to the ray.
    pub normal: Vec3,
    pub distance: f32,
    /// Whether it is the front of its triangle.
    pub front: bool,
    /// The instance and the triangle.
    pub face: (u32, u32),
}

impl<'a> Probe<'a> {
    const COLUMNS: u32 = 32;
    const ROWS: u32 = 18;
    pub const ASPECT: f32 = Self::COLUMNS as f32 / Self::ROWS as f32;
    pub const RAYS: usize = (Self::COLUMNS * Self::ROWS) as usize;

    pub fn new(scene: &'a Scene) -> Self {
        let (bounds, mut bvh) = (scene.bounds(), SceneBvh::default());
        bvh.sync(scene, if bounds.is_empty() { DVec3::ZERO } else { bounds.center() });
        Self { scene, bounds, bvh }
    }

    /// What a camera's rays meet, out of [`RAYS`](Self::RAYS).
    pub fn look(&self, camera: &Camera) -> Vec<Sighting> {
        let Ok(view) = View::new(*camera, Self::COLUMNS, Self::ROWS) else { return Vec::new() };
        let ray_through = view.rays(self.bvh.origin(), Vec2::ZERO);
        let pixels = (0..Self::RAYS as u32).map(|i| glam::uvec2(i % Self::COLUMNS, i / Self::COLUMNS));
        pixels.filter_map(|pixel| self.meet(ray_through(pixel.as_vec2()))).collect()
    }

    /// What an eye at `from` sees along the unit vector `direction`.
    pub fn sight(&self, from: DVec3, direction: Vec3) -> Option<Sighting> {
        self.meet(Ray::new((from - self.bvh.origin()).as_vec3(), direction, f32::INFINITY))
    }

    /// The lux, in its brightest channel, that `light` brings to a surface.
    pub fn lux(&self, light: &Light, surface: &Sighting) -> f32 {
        let incident = light.incident(surface.position);
        let lux = incident.lux.max_element() * surface.normal.dot(incident.towards).max(0.0);
        let lift = 1e-5 * self.bounds.size().length() as f32;
        let start = (surface.position - self.bvh.origin()).as_vec3() + lift * surface.normal;
        let ray = Ray::new(start, incident.towards, incident.distance - lift);
        let casts = |hit: &Hit| self.material(hit).is_some_and(|it| it.casts_shadow && !it.is_translucent());
        if lux > 0.0 && light.casts_shadow && self.bvh.any(ray, light.caster_layers, casts) {
            0.0
        } else {
            lux
        }
    }

    fn meet(&self, ray: Ray) -> Option<Sighting> {
        let shows = |hit: &Hit| hit.front || self.material(hit).is_some_and(|material| material.double_sided);
        let hit = self.bvh.closest(ray, shows)?;
        let triangle = &self.bvh.triangles()[hit.triangle as usize];
        let normal = self.bvh.instances()[hit.instance as usize]
            .normal_to_world((triangle.b - triangle.a).cross(triangle.c - triangle.a))
            .normalize_or_zero();
        Some(Sighting {
            position: self.bvh.origin() + (ray.origin + hit.distance * ray.direction).as_dvec3(),
            normal: -normal.dot(ray.direction).signum() * normal,
            distance: hit.distance,
            front: hit.front,
            face: (hit.instance, hit.triangle),
        })
    }

    fn material(&self, hit: &Hit) -> Option<&Material> {
        self.scene.materials().at(self.bvh.triangles()[hit.triangle as usize].material)
    }
}
