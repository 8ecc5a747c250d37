//! The image, and the piece of it that one plant is drawn into.

use glam::{DVec3, IVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use lampgrid_scene::{Camera, Lens};

use crate::ForestError;
use crate::growth::Particle;

/// Colour and depth, in rows from the top, that plants are laid over.
#[derive(Clone, Debug)]
pub struct Canvas {
    camera: Camera,
    size: IVec2,
    color: Vec<[f32; 4]>,
    depth: Vec<f32>,
}

/// From the forest's coordinates to pixels.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    pub eye: Vec3,
    view_from_world: Quat,
    /// Pixels for each unit, at a depth of 1 or everywhere.
    scale: f32,
    parallel: bool,
    near: f32,
    size: IVec2,
}

/// A rectangle of the canvas.
pub(crate) struct Sprite {
    projection: Projection,
    corner: IVec2,
    size: IVec2,
    /// Colour and depth.
    pixels: Vec<(Vec3, f32)>,
}

fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>, ForestError> {
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|_| ForestError::Memory)?;
    values.resize(count, value);
    Ok(values)
}

impl Canvas {
    /// The most pixels.
    pub const MAX_PIXELS: u64 = 1 << 26;

    /// An empty canvas.
    pub fn new(camera: Camera, width: u32, height: u32) -> Result<Self, ForestError> {
        let pixels = u64::from(width) * u64::from(height);
        if !(1..=Self::MAX_PIXELS).contains(&pixels) {
            return Err(ForestError::Invalid("a canvas has from 1 to 67,108,864 pixels"));
        }
        Self::over(camera, width, filled([0.0; 4], pixels as usize)?, filled(f32::INFINITY, pixels as usize)?)
    }

    /// A canvas that shows something already: premultiplied colour and alpha, and the depth along the camera's axis.
    pub fn over(
        camera: Camera,
        width: u32,
        color: Vec<[f32; 4]>,
        depth: Vec<f32>,
    ) -> Result<Self, ForestError> {
        camera.validate().map_err(|_| ForestError::Invalid("the camera cannot be used"))?;
        let fits = (1..=Self::MAX_PIXELS).contains(&(color.len() as u64)) && color.len() == depth.len();
        if !fits || !color.len().is_multiple_of(width as usize) {
            return Err(ForestError::Invalid("a canvas needs whole rows of colour and depth"));
        }
        Ok(Self {
            camera,
            size: IVec2::new(width as i32, (color.len() / width as usize) as i32),
            color,
            depth,
        })
    }

    /// Luminance premultiplied by alpha, and alpha.
    pub fn color(&self) -> &[[f32; 4]] {
        &self.color
    }

    /// The depth of each pixel along the camera's axis.
    pub fn depth(&self) -> &[f32] {
        &self.depth
    }

    pub(crate) fn projection(&self, origin: DVec3) -> Projection {
        let (half_height, parallel) = match self.camera.lens {
            Lens::Orthographic { half_height } => (half_height, true),
            Lens::Perspective { fov_y } => ((0.5 * fov_y).tan(), false),
            _ => (1.0, false),
        };
        Projection {
            eye: (self.camera.position - origin).as_vec3(),
            view_from_world: self.camera.rotation.inverse(),
            scale: 0.5 * self.size.y as f32 / half_height,
            parallel,
            near: self.camera.near,
            size: self.size,
        }
    }

    pub(crate) fn lay(&mut self, sprite: &Sprite) {
        for (row, y) in sprite.pixels.chunks(sprite.size.x as usize).zip(sprite.corner.y..) {
            for (&(color, depth), pixel) in row.iter().zip((y * self.size.x + sprite.corner.x) as usize..) {
                if depth < self.depth[pixel] {
                    self.color[pixel] = color.extend(1.0).into();
                    self.depth[pixel] = depth;
                }
            }
        }
    }
}

impl Projection {
    /// The pixel and the depth, and the pixels that a unit takes there.
    fn project(&self, position: Vec3) -> (Vec3, f32) {
        let view = self.view_from_world * (position - self.eye);
        let scale = if self.parallel { self.scale } else { self.scale / -view.z };
        ((0.5 * self.size.as_vec2() + Vec2::new(view.x, -view.y) * scale).extend(-view.z), scale)
    }

    /// The pixels that a unit takes at a position, or would if that were in front.
    pub fn scale_at(&self, position: Vec3) -> f32 {
        if self.parallel { self.scale } else { self.scale / position.distance(self.eye) }
    }

    /// The pixels that a box may cover, if any.
    pub fn window(&self, [min, max]: [Vec3; 2]) -> Option<[IVec2; 2]> {
        let corners = (0..8).map(|i| Vec3::select(glam::bvec3(i & 1 == 0, i & 2 == 0, i & 4 == 0), min, max));
        let corners = corners.map(|corner| self.project(corner).0);
        corners.clone().any(|corner| corner.z > self.near).then_some(())?;
        if corners.clone().any(|corner| corner.z <= self.near) {
            return Some([IVec2::ZERO, self.size]);
        }
        let (low, high) =
            corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), it| (low.min(it.xy()), high.max(it.xy())));
        let [low, high] =
            [low.floor(), high.ceil()].map(|corner| corner.as_ivec2().clamp(IVec2::ZERO, self.size));
        low.cmplt(high).all().then_some([low, high])
    }
}

impl Sprite {
    pub fn new(projection: Projection, [corner, end]: [IVec2; 2]) -> Self {
        let size = end - corner;
        Self {
            projection,
            corner,
            size,
            pixels: vec![(Vec3::ZERO, f32::INFINITY); size.element_product() as usize],
        }
    }

    /// Draws a particle with its ambient and direct light. Given the way `towards` the light, it is
    /// shaded as a cylinder. One that is thinner than a pixel shows by `chance`, a number from 0 to 1.
    pub fn streak(
        &mut self,
        particle: &Particle,
        [ambient, direct]: [Vec3; 2],
        towards: Option<Vec3>,
        chance: f32,
    ) {
        let [(from, scale), (to, _)] = [particle.from, particle.to].map(|end| self.projection.project(end));
        let path = to.xy() - from.xy();
        let radius = particle.radius * scale;
        let drawn = radius.max(0.5);
        let area = |radius: f32| radius * (2.0 * path.length() + std::f32::consts::PI * radius);
        if from.z.min(to.z) <= self.projection.near || chance * area(drawn) > area(radius) {
            return;
        }
        let low = (from.xy().min(to.xy()) - drawn).round().as_ivec2().max(self.corner);
        let high = (from.xy().max(to.xy()) + drawn).round().as_ivec2().min(self.corner + self.size);
        let light =
            towards.map(|towards| self.projection.view_from_world * towards * Vec3::new(1.0, -1.0, 1.0));
        for at in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| IVec2::new(x, y))) {
            let offset = at.as_vec2() + 0.5 - from.xy();
            let along = (offset.dot(path) / path.length_squared().max(1e-9)).clamp(0.0, 1.0);
            let aside = (offset - path * along) / drawn;
            let depth = from.z + (to.z - from.z) * along;
            let pixel =
                &mut self.pixels[((at.y - self.corner.y) * self.size.x + at.x - self.corner.x) as usize];
            if aside.length_squared() <= 1.0 && depth < pixel.1 {
                let normal = || aside.extend((1.0 - aside.length_squared()).sqrt());
                *pixel = (ambient + direct * light.map_or(1.0, |light| light.dot(normal()).max(0.0)), depth);
            }
        }
    }
}
