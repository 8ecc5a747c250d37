//! The camera's rays.

use glam::{DVec3, Vec2, Vec3};
use lampgrid_frame::View;
use lampgrid_trace::Ray;

/// The rays along which surfaces are seen.
pub(crate) trait Sights {
    /// Whether the smooth ones among those surfaces reflect the scene in turn.
    const SHOWS_MIRRORS: bool;

    /// The ray that lies `step` columns and rows from a pixel's own.
    fn ray_beside(&self, pixel: usize, step: Vec2) -> Ray;
}

impl Sights for Viewport {
    const SHOWS_MIRRORS: bool = true;

    fn ray_beside(&self, pixel: usize, step: Vec2) -> Ray {
        let width = self.view.region().width as usize;
        (self.rays)(Vec2::new((pixel % width) as f32, (pixel / width) as f32) + step)
    }
}

/// One sample of each pixel of a view's region. Pixels are numbered row by row.
pub(crate) struct Viewport {
    pub view: View,
    /// The camera's position, from the frame's origin.
    pub eye: Vec3,
    /// From each pixel's centre to its sample.
    pub offset: Vec2,
    rays: Box<dyn Fn(Vec2) -> Ray + Sync>,
}

impl Viewport {
    /// `offset` moves the sample from the pixel's centre.
    pub fn new(view: &View, origin: DVec3, offset: Vec2) -> Self {
        let eye = (view.camera().position - origin).as_vec3();
        Self { view: *view, eye, offset, rays: Box::new(view.rays(origin, offset)) }
    }

    pub fn pixel_count(&self) -> usize {
        self.view.region().pixels()
    }

    pub fn ray(&self, pixel: usize) -> Ray {
        self.ray_beside(pixel, Vec2::ZERO)
    }

    /// The unit vector to the camera from what a pixel shows.
    pub fn towards_eye(&self, pixel: usize) -> Vec3 {
        -self.ray(pixel).direction.normalize()
    }

    /// The depth of a point that lies `distance` along a ray, which starts on the near plane.
    pub fn depth(&self, distance: f32) -> f32 {
        distance + self.view.camera().near
    }
}
