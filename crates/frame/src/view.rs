use glam::{DVec3, Vec2, Vec3};
use lampgrid_scene::{Camera, Lens};
use lampgrid_trace::Ray;

use crate::RenderError;
use crate::error::require;

/// A rectangle of pixels, counted from the image's top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub y: u32,
    /// Its columns.
    pub width: u32,
    /// Its rows.
    pub height: u32,
}

impl Region {
    /// The number of its pixels.
    pub fn pixels(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The pixels that are in both, if any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.x.saturating_add(self.width).min(other.x.saturating_add(other.width));
        let bottom = self.y.saturating_add(self.height).min(other.y.saturating_add(other.height));
        (x < right && y < bottom).then(|| Self { x, y, width: right - x, height: bottom - y })
    }
}

/// A camera, the size of its image, and the region of that image to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    camera: Camera,
    whole: Region,
    region: Region,
}

impl View {
    /// The greatest width and height of an image.
    pub const MAX_SIDE: u32 = 65_536;
    /// The most pixels of an image.
    pub const MAX_PIXELS: usize = 1 << 29;
    /// The most pixels that a backend draws at once: 16 bytes each fill the least buffer that Vulkan promises.
    pub const CHUNK_PIXELS: usize = 1 << 23;

    /// The whole of an image. The camera's vertical field of view is kept.
    pub fn new(camera: Camera, width: u32, height: u32) -> Result<Self, RenderError> {
        camera.validate().map_err(RenderError::Camera)?;
        let whole = Region { x: 0, y: 0, width, height };
        let sides = (1..=Self::MAX_SIDE).contains(&width) && (1..=Self::MAX_SIDE).contains(&height);
        require(sides, "an image's sides must be from 1 to 65,536 pixels")?;
        require(whole.pixels() <= Self::MAX_PIXELS, "an image may have at most 536,870,912 pixels")?;
        Ok(Self { camera, whole, region: whole })
    }

    /// A view of one pixel from `position`, for which a [`Planner`](crate::Planner) chooses an origin
    /// near [receivers](crate::Receiver) there.
    pub fn at(position: DVec3) -> Result<Self, RenderError> {
        let mut camera = Camera::looking_at(DVec3::ZERO, DVec3::NEG_Z, Vec3::Y, 1.0);
        camera.position = position;
        Self::new(camera, 1, 1)
    }

    /// One region of the same image. Its pixels come out exactly as they do in the whole.
    pub fn with_region(self, region: Region) -> Result<Self, RenderError> {
        require(self.whole.intersection(region) == Some(region), "the region must lie inside the image")?;
        Ok(Self { region, ..self })
    }

    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The whole image.
    pub fn whole(&self) -> Region {
        self.whole
    }

    /// What is drawn of it.
    pub fn region(&self) -> Region {
        self.region
    }

    /// The region, cut where the image's chunks meet. An image of up to 4096 × 2048, or 3840 × 2160,
    /// is one chunk.
    pub fn chunks(&self) -> impl Iterator<Item = Self> {
        self.chunk_regions()
            .filter_map(|chunk| Some(Self { region: chunk.intersection(self.region)?, ..*self }))
    }

    /// The chunk that holds the region. Chunks depend on the image's size alone, so a rasteriser
    /// that always projects to the chunk rounds alike for every region.
    pub fn chunk(&self) -> Result<Region, RenderError> {
        let holder = self.chunk_regions().find(|chunk| chunk.intersection(self.region) == Some(self.region));
        holder.ok_or(RenderError::Invalid("the view is too large to draw at once; draw each of its chunks"))
    }

    fn chunk_regions(&self) -> impl Iterator<Item = Region> {
        // Vulkan promises images and viewports of 4096; every device in use has twice that.
        let width = self.whole.width.min(8192);
        let height = (Self::CHUNK_PIXELS as u32 / width).min(8192);
        let columns = move |y: u32| {
            (0..self.whole.width).step_by(width as usize).map(move |x| Region { x, y, width, height })
        };
        (0..self.whole.height)
            .step_by(height as usize)
            .flat_map(columns)
            .filter_map(|it| it.intersection(self.whole))
    }

    /// The camera's right, up and forward in the world.
    pub fn axes(&self) -> [Vec3; 3] {
        let rotation = self.camera.rotation.normalize();
        [Vec3::X, Vec3::Y, Vec3::NEG_Z].map(|axis| rotation * axis)
    }

    /// Whether the camera's rays are parallel.
    pub fn is_orthographic(&self) -> bool {
        matches!(self.camera.lens, Lens::Orthographic { .. })
    }

    /// A pixel's side at a depth of 1, or everywhere for an orthographic camera.
    pub fn pixel_size(&self) -> f32 {
        let half_height = match self.camera.lens {
            Lens::Orthographic { half_height } => half_height,
            Lens::Perspective { fov_y } => (0.5 * fov_y).tan(),
            _ => 1.0,
        };
        2.0 * half_height / self.whole.height as f32
    }

    /// The centre of the region's first pixel, in pixels from the centre of the image.
    pub fn first_center(&self) -> Vec2 {
        let size = Vec2::new(self.whole.width as f32, self.whole.height as f32);
        Vec2::new(self.region.x as f32, self.region.y as f32) + 0.5 - 0.5 * size
    }

    /// A function from a pixel of the region to its ray, which starts on the near plane, is measured
    /// in depth and is relative to `origin`. `offset` moves every ray, in pixels.
    pub fn rays(&self, origin: DVec3, offset: Vec2) -> impl Fn(Vec2) -> Ray + Sync + use<> {
        let [right, up, forward] = self.axes();
        let eye = (self.camera.position - origin).as_vec3();
        let first = self.first_center();
        let size = self.pixel_size();
        let parallel = self.is_orthographic();
        let Camera { near, far, .. } = self.camera;
        move |pixel| {
            let screen = (pixel + first + offset) * size;
            let across = right * screen.x - up * screen.y;
            let (start, direction) = if parallel { (eye + across, forward) } else { (eye, forward + across) };
            Ray::new(start + direction * near, direction, far - near)
        }
    }
}
