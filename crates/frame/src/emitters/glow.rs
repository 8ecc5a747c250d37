//! What a material emits at each point.

use glam::{Vec2, Vec3, Vec4};
use lampgrid_scene::{AlphaMode, Material, Scene, Texture, TextureUse, Wrap, linear_from_srgb};

/// All of a material that its light depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Glow {
    luminance: Vec3,
    pub texture: Option<TextureUse>,
    alpha_mode: AlphaMode,
    alpha: f32,
    pub alpha_texture: Option<TextureUse>,
    pub is_double_sided: bool,
}

impl Glow {
    /// `None` if it gives no light. An unlit material shows its base colour in place of any.
    pub fn of(material: &Material) -> Option<Self> {
        let has_holes = material.alpha_mode != AlphaMode::Opaque;
        (material.emission.max_element() > 0.0 && !material.unlit).then(|| Self {
            luminance: material.emission,
            texture: material.emission_texture,
            alpha_mode: material.alpha_mode,
            alpha: if has_holes { material.base_color.w } else { 1.0 },
            alpha_texture: material.base_color_texture.filter(|_| has_holes),
            is_double_sided: material.double_sided,
        })
    }

    /// The luminance where its texture and its base colour have these values.
    pub fn luminance(&self, texel: Vec3, alpha: f32) -> Vec3 {
        let present = match self.alpha_mode {
            AlphaMode::Opaque => 1.0,
            AlphaMode::Mask { cutoff } => f32::from(self.alpha * alpha >= cutoff),
            _ => self.alpha * alpha,
        };
        self.luminance * texel * present
    }
}

/// A texture as one triangle wears it.
pub(super) struct Mapped<'a> {
    texture: &'a Texture,
    wrap: [Wrap; 2],
    corners: [Vec2; 3],
}

impl<'a> Mapped<'a> {
    /// `uvs` gives the triangle's corners in a set.
    pub fn new(scene: &'a Scene, used: Option<TextureUse>, uvs: impl Fn(u8) -> [Vec2; 3]) -> Option<Self> {
        let used = used?;
        let corners = uvs(used.uv_set).map(|uv| used.transform.transform_point2(uv));
        Some(Self { texture: scene.textures().get(used.texture)?, wrap: used.sampler.wrap, corners })
    }

    /// How many texels the triangle covers.
    pub fn texels(&self) -> f32 {
        let [a, b, c] = self.corners;
        let [width, height] = self.texture.size();
        0.5 * (b - a).perp_dot(c - a).abs() * width as f32 * height as f32
    }

    /// The nearest texel to where the second and third corners have these weights, in the level that suits so many
    /// `samples` of the triangle.
    pub fn sample(&self, weights: Vec2, samples: f32) -> Vec4 {
        let [a, b, c] = self.corners;
        let uv = a + (b - a) * weights.x + (c - a) * weights.y;
        let level = ((0.5 * (self.texels() / samples).log2()) as u32).min(self.texture.level_count() - 1);
        let size = self.texture.level_size(level);
        let [x, y] = [0, 1].map(|axis| {
            let inside = match self.wrap[axis] {
                Wrap::Clamp => uv[axis],
                Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
                _ => uv[axis].rem_euclid(1.0),
            };
            ((inside * size[axis] as f32) as u32).min(size[axis] - 1)
        });
        let index = self.texture.level_range(level).start + (y * size[0] + x) as usize;
        if let Some(halves) = self.texture.hdr_texels() {
            return Vec4::from_array(halves[index].map(f32::from)).max(Vec4::ZERO);
        }
        let stored = Vec4::from_array(self.texture.texels()[index].map(f32::from)) / 255.0;
        if self.texture.is_srgb() { stored.truncate().map(linear_from_srgb).extend(stored.w) } else { stored }
    }
}
