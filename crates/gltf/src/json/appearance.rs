//! Materials, lights and cameras. The rig keeps copies of these for animation pointers to write into.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Index;
use super::extras::Extras;

fn one() -> f32 {
    1.0
}

fn white() -> [f32; 3] {
    [1.0; 3]
}

fn endless() -> f32 {
    f32::INFINITY
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Material {
    pub pbr_metallic_roughness: Pbr,
    pub normal_texture: Option<Box<TextureInfo>>,
    pub occlusion_texture: Option<Box<TextureInfo>>,
    pub emissive_texture: Option<Box<TextureInfo>>,
    pub emissive_factor: [f32; 3],
    pub alpha_mode: AlphaMode,
    pub alpha_cutoff: f32,
    pub double_sided: bool,
    pub extensions: MaterialExtensions,
    pub extras: Extras,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            pbr_metallic_roughness: Pbr::default(),
            normal_texture: None,
            occlusion_texture: None,
            emissive_texture: None,
            emissive_factor: [0.0; 3],
            alpha_mode: AlphaMode::Opaque,
            alpha_cutoff: 0.5,
            double_sided: false,
            extensions: MaterialExtensions::default(),
            extras: Extras::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum AlphaMode {
    Opaque,
    Mask,
    Blend,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Pbr {
    pub base_color_factor: [f32; 4],
    pub base_color_texture: Option<Box<TextureInfo>>,
    pub metallic_factor: f32,
    pub roughness_factor: f32,
    pub metallic_roughness_texture: Option<Box<TextureInfo>>,
}

impl Default for Pbr {
    fn default() -> Self {
        Self {
            base_color_factor: [1.0; 4],
            base_color_texture: None,
            metallic_factor: 1.0,
            roughness_factor: 1.0,
            metallic_roughness_texture: None,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct MaterialExtensions {
    #[serde(rename = "KHR_materials_emissive_strength")]
    pub emissive: Option<EmissiveStrength>,
    #[serde(rename = "KHR_materials_unlit")]
    pub unlit: Option<IgnoredAny>,
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    pub glossy: Option<Box<Glossy>>,
    #[serde(rename = "KHR_materials_specular")]
    pub specular: Option<Box<Specular>>,
    #[serde(rename = "KHR_materials_ior")]
    pub ior: Option<Ior>,
    #[serde(rename = "KHR_materials_clearcoat")]
    pub clearcoat: Option<Box<Clearcoat>>,
    #[serde(rename = "KHR_materials_sheen")]
    pub sheen: Option<Box<Sheen>>,
    #[serde(rename = "KHR_materials_transmission")]
    pub transmission: Option<Transmission>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Transmission {
    pub transmission_factor: f32,
    pub transmission_texture: Option<IgnoredAny>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Specular {
    #[serde(default = "one")]
    pub specular_factor: f32,
    #[serde(default = "white")]
    pub specular_color_factor: [f32; 3],
    pub specular_texture: Option<TextureInfo>,
    pub specular_color_texture: Option<TextureInfo>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Clearcoat {
    pub clearcoat_factor: f32,
    pub clearcoat_texture: Option<TextureInfo>,
    pub clearcoat_roughness_factor: f32,
    pub clearcoat_roughness_texture: Option<TextureInfo>,
    pub clearcoat_normal_texture: Option<TextureInfo>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Sheen {
    pub sheen_color_factor: [f32; 3],
    pub sheen_color_texture: Option<TextureInfo>,
    pub sheen_roughness_factor: f32,
    pub sheen_roughness_texture: Option<TextureInfo>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub struct Ior {
    pub ior: f32,
}

impl Default for Ior {
    fn default() -> Self {
        Self { ior: 1.5 }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct EmissiveStrength {
    #[serde(default = "one", rename = "emissiveStrength")]
    pub strength: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Glossy {
    pub diffuse_factor: Option<[f32; 4]>,
    pub diffuse_texture: Option<Box<TextureInfo>>,
    #[serde(default = "one")]
    pub glossiness_factor: f32,
    #[serde(default = "white")]
    pub specular_factor: [f32; 3],
    pub specular_glossiness_texture: Option<Box<TextureInfo>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TextureInfo {
    pub index: Index,
    #[serde(default)]
    tex_coord: Index,
    #[serde(default = "one")]
    pub scale: f32,
    #[serde(default = "one")]
    pub strength: f32,
    #[serde(default)]
    pub extensions: TextureInfoExtensions,
}

impl TextureInfo {
    pub fn uv_set(&self) -> usize {
        self.extensions.transform.tex_coord.unwrap_or(self.tex_coord).get()
    }

    /// Whether the two lay their images on a surface alike.
    pub fn is_mapped_like(&self, other: &Self) -> bool {
        self.uv_set() == other.uv_set() && self.extensions.transform == other.extensions.transform
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct TextureInfoExtensions {
    #[serde(default, rename = "KHR_texture_transform")]
    pub transform: UvTransform,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct UvTransform {
    pub offset: [f32; 2],
    pub rotation: f32,
    pub scale: [f32; 2],
    tex_coord: Option<Index>,
}

impl Default for UvTransform {
    fn default() -> Self {
        Self { offset: [0.0; 2], rotation: 0.0, scale: [1.0; 2], tex_coord: None }
    }
}

#[derive(Deserialize)]
pub struct Texture {
    pub sampler: Option<Index>,
    source: Option<Index>,
    #[serde(default)]
    extensions: TextureExtensions,
}

impl Texture {
    /// The image in the first format that this build can decode.
    pub fn image(&self) -> Option<Index> {
        let offered = |image: &Option<OtherImage>, on: bool| image.as_ref().filter(|_| on)?.source;
        let webp = offered(&self.extensions.webp, cfg!(feature = "webp"));
        webp.or(offered(&self.extensions.basisu, cfg!(feature = "ktx2"))).or(self.source)
    }
}

#[derive(Default, Deserialize)]
struct TextureExtensions {
    #[serde(rename = "EXT_texture_webp")]
    webp: Option<OtherImage>,
    #[serde(rename = "KHR_texture_basisu")]
    basisu: Option<OtherImage>,
}

#[derive(Deserialize)]
struct OtherImage {
    source: Option<Index>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Sampler {
    pub mag_filter: Index,
    pub min_filter: Index,
    pub wrap_s: Index,
    pub wrap_t: Index,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Light {
    #[serde(default)]
    pub name: super::Name,
    #[serde(rename = "type")]
    pub kind: LightKind,
    #[serde(default = "white")]
    pub color: [f32; 3],
    #[serde(default = "one")]
    pub intensity: f32,
    #[serde(default = "endless")]
    pub range: f32,
    #[serde(default)]
    pub spot: Spot,
    #[serde(default)]
    pub extras: Extras,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LightKind {
    #[serde(skip)]
    Area(super::Area),
    /// With the degrees by which the luminaire is tilted, if they are given.
    #[serde(skip)]
    Ies {
        file: Index,
        tilt: Option<f32>,
    },
    Point,
    Spot,
    Directional,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spot {
    pub inner_cone_angle: f32,
    pub outer_cone_angle: f32,
}

impl Default for Spot {
    fn default() -> Self {
        Self { inner_cone_angle: 0.0, outer_cone_angle: std::f32::consts::FRAC_PI_4 }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Camera {
    #[serde(default)]
    pub name: super::Name,
    #[serde(rename = "type")]
    pub kind: CameraKind,
    pub perspective: Option<Lens>,
    pub orthographic: Option<Lens>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CameraKind {
    Perspective,
    Orthographic,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Lens {
    #[serde(default)]
    pub yfov: f32,
    #[serde(default, rename = "aspectRatio")]
    pub aspect_ratio: Option<f32>,
    #[serde(default)]
    pub xmag: f32,
    #[serde(default)]
    pub ymag: f32,
    pub znear: f32,
    #[serde(default = "endless")]
    pub zfar: f32,
}
