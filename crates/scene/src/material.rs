use glam::{Vec3, Vec4};

use crate::error::{finite, in_range};
use crate::{SceneError, TextureUse};

/// What the base colour's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// The surface, and its shadow, exist only where alpha is at least `cutoff`.
    Mask {
        /// The least alpha that is kept.
        cutoff: f32,
    },
    /// The surface is laid over what is behind it. It receives shadows, and lets 1 − alpha of the light through.
    Blend,
}

/// glTF's metallic-roughness material. Each texture multiplies its factor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Linear RGB, and alpha.
    pub base_color: Vec4,
    /// From 0, a dielectric, to 1.
    pub metallic: f32,
    /// Perceptual roughness, from 0 to 1.
    pub roughness: f32,
    /// Scales a dielectric's highlights, from 0 to 1, as `KHR_materials_specular`'s factor does.
    pub specular: f32,
    /// Tints a dielectric's highlights where it is seen head on, as linear RGB. It may exceed 1.
    pub specular_color: Vec3,
    /// A dielectric's index of refraction, which sets how much it reflects head on.
    pub ior: f32,
    /// From 0 to 1, the strength of a clear varnish over all else, as in `KHR_materials_clearcoat`.
    pub clearcoat: f32,
    /// The varnish's perceptual roughness, from 0 to 1.
    pub clearcoat_roughness: f32,
    /// The linear RGB of a cloth's glow at its rim, as in `KHR_materials_sheen`. Black is none.
    pub sheen_color: Vec3,
    /// From 0 to 1, how far in from the rim the sheen reaches.
    pub sheen_roughness: f32,
    /// From 0 to 1, how much of the light that a dielectric would scatter passes through it instead, as
    /// `KHR_materials_transmission`'s factor says. The base colour tints it, and roughness spreads it.
    pub transmission: f32,
    /// Emitted luminance in cd/m², as linear RGB.
    pub emission: Vec3,
    /// What alpha means.
    pub alpha_mode: AlphaMode,
    /// Whether cameras see the back too. Light is always blocked by both sides.
    pub double_sided: bool,
    /// Shows the base colour as it is, whatever the lights and the exposure.
    pub unlit: bool,
    /// Whether it blocks lights. A flame or a bulb around a light should not.
    pub casts_shadow: bool,
    /// sRGB colour, and linear alpha.
    pub base_color_texture: Option<TextureUse>,
    /// Roughness in green, and metalness in blue.
    pub metallic_roughness_texture: Option<TextureUse>,
    /// Normals in tangent space.
    pub normal_texture: Option<TextureUse>,
    /// Scales the normal texture's x and y.
    pub normal_scale: f32,
    /// In red, the share of ambient light that arrives.
    pub occlusion_texture: Option<TextureUse>,
    /// From 0, which ignores the occlusion texture, to 1.
    pub occlusion_strength: f32,
    /// sRGB colour.
    pub emission_texture: Option<TextureUse>,
    /// In alpha.
    pub specular_texture: Option<TextureUse>,
    /// sRGB colour.
    pub specular_color_texture: Option<TextureUse>,
    /// In red.
    pub clearcoat_texture: Option<TextureUse>,
    /// In green.
    pub clearcoat_roughness_texture: Option<TextureUse>,
    /// The varnish's normals in tangent space. Without it the varnish follows the vertices' normals.
    pub clearcoat_normal_texture: Option<TextureUse>,
    /// Scales that texture's x and y.
    pub clearcoat_normal_scale: f32,
    /// sRGB colour.
    pub sheen_color_texture: Option<TextureUse>,
    /// In alpha.
    pub sheen_roughness_texture: Option<TextureUse>,
}

/// glTF's default: a rough, white metal.
impl Default for Material {
    fn default() -> Self {
        Self {
            base_color: Vec4::ONE,
            metallic: 1.0,
            roughness: 1.0,
            specular: 1.0,
            specular_color: Vec3::ONE,
            ior: 1.5,
            clearcoat: 0.0,
            clearcoat_roughness: 0.0,
            sheen_color: Vec3::ZERO,
            sheen_roughness: 0.0,
            transmission: 0.0,
            emission: Vec3::ZERO,
            alpha_mode: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
            casts_shadow: true,
            base_color_texture: None,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emission_texture: None,
            specular_texture: None,
            specular_color_texture: None,
            clearcoat_texture: None,
            clearcoat_roughness_texture: None,
            clearcoat_normal_texture: None,
            clearcoat_normal_scale: 1.0,
            sheen_color_texture: None,
            sheen_roughness_texture: None,
        }
    }
}

impl Material {
    /// A Lambertian surface of this linear RGB colour.
    pub fn diffuse(color: Vec3) -> Self {
        Self { base_color: color.extend(1.0), metallic: 0.0, specular: 0.0, ..Self::default() }
    }

    /// Thin, smooth, double-sided glass of this linear RGB tint.
    pub fn glass(tint: Vec3) -> Self {
        let base_color = tint.extend(1.0);
        Self {
            base_color,
            metallic: 0.0,
            roughness: 0.0,
            transmission: 1.0,
            double_sided: true,
            ..Self::default()
        }
    }

    /// Whether it is blended or transmissive, and so is drawn over what lies behind it.
    pub fn is_translucent(&self) -> bool {
        self.alpha_mode == AlphaMode::Blend || self.transmission > 0.0
    }

    /// How much of the surface is there, where the base colour has this alpha.
    pub fn coverage(&self, alpha: f32) -> f32 {
        match self.alpha_mode {
            AlphaMode::Opaque => 1.0,
            AlphaMode::Mask { cutoff } => f32::from(alpha >= cutoff),
            AlphaMode::Blend => alpha.clamp(0.0, 1.0),
        }
    }

    /// The fraction of each colour of a light that passes, where the base colour, with its texture and
    /// vertex colours, is `color`.
    pub fn transmittance(&self, color: Vec4) -> Vec3 {
        let transmitted = self.transmission.clamp(0.0, 1.0) * (1.0 - self.metallic.clamp(0.0, 1.0));
        let tint = transmitted * color.truncate().clamp(Vec3::ZERO, Vec3::ONE);
        Vec3::ONE.lerp(tint, self.coverage(color.w))
    }

    /// The base colour, metallic-roughness, normal, occlusion and emission textures, in that order.
    pub fn textures(&self) -> [Option<&TextureUse>; 5] {
        [
            &self.base_color_texture,
            &self.metallic_roughness_texture,
            &self.normal_texture,
            &self.occlusion_texture,
            &self.emission_texture,
        ]
        .map(Option::as_ref)
    }

    /// The specular, specular colour, clearcoat, clearcoat roughness, clearcoat normal, sheen colour and
    /// sheen roughness textures, in that order.
    pub fn finish_textures(&self) -> [Option<&TextureUse>; 7] {
        [
            &self.specular_texture,
            &self.specular_color_texture,
            &self.clearcoat_texture,
            &self.clearcoat_roughness_texture,
            &self.clearcoat_normal_texture,
            &self.sheen_color_texture,
            &self.sheen_roughness_texture,
        ]
        .map(Option::as_ref)
    }

    /// Every texture that it has.
    pub fn used_textures(&self) -> impl Iterator<Item = &TextureUse> {
        self.textures().into_iter().chain(self.finish_textures()).flatten()
    }

    /// What its dielectric reflects head on, before the specular weight and texture. It may exceed 1.
    pub fn reflectance(&self) -> Vec3 {
        let ior = self.ior.max(0.0);
        ((ior - 1.0) / (ior + 1.0)).powi(2) * self.specular_color.max(Vec3::ZERO)
    }

    pub(crate) fn validate(&self) -> Result<(), SceneError> {
        let cutoff = if let AlphaMode::Mask { cutoff } = self.alpha_mode { cutoff } else { 0.0 };
        let scalars = [
            self.metallic,
            self.roughness,
            self.specular,
            self.ior,
            self.clearcoat,
            self.clearcoat_roughness,
            self.clearcoat_normal_scale,
            self.sheen_roughness,
            self.transmission,
            self.normal_scale,
            self.occlusion_strength,
            cutoff,
        ];
        let colors = self.base_color.is_finite()
            && [self.emission, self.specular_color, self.sheen_color].iter().all(|color| color.is_finite());
        finite(colors && scalars.iter().all(|factor| factor.is_finite()), "factors")?;
        for texture in self.used_textures() {
            finite(texture.transform.is_finite(), "texture transform")?;
            in_range(texture.uv_set < 2, "its textures may use only UV sets 0 and 1")?;
        }
        Ok(())
    }
}
