//! The parts of a glTF document that are used, parsed straight from its text. Names follow the
//! specification. Nodes come by the million, so whatever is rare in them is boxed.

mod appearance;
mod area;
pub mod extras;
mod ies;
mod list;
pub mod sky;
mod storage;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

pub use self::appearance::*;
pub use self::area::{Area, AreaShape};
use self::area::{AreaLight, AreaLights};
use self::extras::Extras;
use self::ies::{HeldIesFile, IesFile, IesFiles};
use self::list::Item;
pub use self::list::{Index, List, Size, TOO_MANY};
use self::sky::{ImageLight, ImageLights, SceneExtensions};
pub use self::storage::*;
use crate::error::{Result, invalid};

macro_rules! items {
    ($limit:expr => $($type:ty: $name:literal),*) => {
        $(impl Item for $type {
            const NAME: &'static str = $name;
            const LIMIT: usize = $limit;
        })*
    };
}

items!(1 << 24 => Node: "node", Light: "light", AreaLight: "area light", Mesh: "mesh", Primitive: "primitive", Accessor: "accessor",
    View: "buffer view", Channel: "channel", Curve: "sampler");
items!(1 << 20 => Scene: "scene", Camera: "camera", Skin: "skin", Animation: "animation", Buffer: "buffer",
    Material: "material", Texture: "texture", Sampler: "sampler", Image: "image", Variant: "variant");

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Document {
    pub asset: Asset,
    pub scene: Option<Index>,
    #[serde(default)]
    pub extensions_used: Vec<String>,
    #[serde(default)]
    pub extensions_required: Vec<String>,
    #[serde(default)]
    pub scenes: List<Scene>,
    #[serde(default)]
    pub nodes: List<Node>,
    #[serde(default)]
    pub meshes: List<Mesh>,
    #[serde(default)]
    pub skins: List<Skin>,
    #[serde(default)]
    pub cameras: List<Camera>,
    #[serde(default)]
    pub animations: List<Animation>,
    #[serde(default)]
    pub materials: List<Material>,
    #[serde(default)]
    pub textures: List<Texture>,
    #[serde(default)]
    pub samplers: List<Sampler>,
    #[serde(default)]
    pub images: List<Image>,
    #[serde(default)]
    pub accessors: List<Accessor>,
    #[serde(default)]
    pub buffer_views: List<View>,
    #[serde(default)]
    pub buffers: List<Buffer>,
    #[serde(default)]
    extensions: DocumentExtensions,
}

impl Document {
    /// Puts the area lights after the punctual ones, and those with IES profiles last.
    pub fn with_lights_joined(mut self) -> Self {
        let DocumentExtensions { punctual, area, punctual_count, area_count, .. } = &mut self.extensions;
        *punctual_count = punctual.lights.len() as u32;
        *area_count = area.lights.len() as u32;
        punctual.lights.append(std::mem::take(&mut area.lights));
        for node in self.nodes.iter_mut() {
            if let Some(held) = &mut node.extensions.ies {
                held.place = punctual.lights.len() as u32;
                punctual.lights.push(held.as_light(&node.extras));
            }
        }
        self
    }

    /// Where a light of `KHR_lights_punctual` is among all [`lights`](Self::lights).
    pub fn punctual_light(&self, index: Index) -> Result<Index> {
        let count = self.extensions.punctual_count;
        let absent = || invalid(format_args!("there is no light {index}; the file has {count}"));
        (index.0 < count).then_some(index).ok_or_else(absent)
    }

    /// The same for one of `EXT_lights_area`.
    pub fn area_light(&self, index: Index) -> Result<Index> {
        let first = self.extensions.punctual_count;
        let count = self.extensions.area_count;
        let absent = || invalid(format_args!("there is no area light {index}; the file has {count}"));
        (index.0 < count).then(|| Index(first + index.0)).ok_or_else(absent)
    }

    /// The lights that a node holds, by their places among all.
    pub fn lights_of(&self, node: &Node) -> impl Iterator<Item = Result<Index>> {
        let punctual = node.extensions.punctual.as_ref().map(|held| self.punctual_light(held.light));
        let area = node.extensions.area.as_ref().map(|held| self.area_light(held.light));
        [punctual, area, node.extensions.ies.as_ref().map(|held| Ok(Index(held.place)))].into_iter().flatten()
    }

    pub fn lights(&self) -> &List<Light> {
        &self.extensions.punctual.lights
    }

    pub fn ies_files(&self) -> &List<IesFile> {
        &self.extensions.ies.lights
    }

    pub fn image_lights(&self) -> &List<ImageLight> {
        &self.extensions.image_based.lights
    }

    pub fn variant_names(&self) -> Vec<String> {
        let variants = self.extensions.variants.variants.iter();
        variants.map(|variant| variant.name.get().unwrap_or_default().to_owned()).collect()
    }
}

/// An item's name. Anything but a string counts as none.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "serde_json::Value")]
pub struct Name(Option<Arc<str>>);

impl From<serde_json::Value> for Name {
    fn from(value: serde_json::Value) -> Self {
        Self(value.as_str().filter(|text| !text.is_empty()).map(Arc::from))
    }
}

impl Name {
    pub fn get(&self) -> Option<&str> {
        self.0.as_deref()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Asset {
    pub version: String,
    pub min_version: Option<String>,
    #[serde(default)]
    pub generator: Name,
    #[serde(default)]
    pub extras: Extras,
}

#[derive(Default, Deserialize)]
struct DocumentExtensions {
    #[serde(default, rename = "KHR_lights_punctual")]
    punctual: Lights,
    #[serde(default, rename = "EXT_lights_area")]
    area: AreaLights,
    #[serde(default, rename = "EXT_lights_image_based")]
    image_based: ImageLights,
    #[serde(skip)]
    punctual_count: u32,
    #[serde(skip)]
    area_count: u32,
    #[serde(default, rename = "EXT_lights_ies")]
    ies: IesFiles,
    #[serde(default, rename = "KHR_materials_variants")]
    variants: Variants,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Variants {
    variants: List<Variant>,
}

#[derive(Deserialize)]
struct Variant {
    #[serde(default)]
    name: Name,
}

#[derive(Default, Deserialize)]
struct Lights {
    #[serde(default)]
    lights: List<Light>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<Index>,
    pub extensions: SceneExtensions,
    pub extras: Extras,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Name,
    pub children: Box<[Index]>,
    pub translation: [f64; 3],
    pub rotation: Option<[f32; 4]>,
    pub scale: Option<[f32; 3]>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub mesh: Option<Index>,
    pub skin: Option<Index>,
    pub camera: Option<Index>,
    pub weights: Option<Box<[f32]>>,
    pub extensions: NodeExtensions,
    pub extras: Extras,
}

impl Node {
    pub fn is_shown(&self) -> bool {
        self.extensions.visibility.as_ref().and_then(|visibility| visibility.visible).unwrap_or(true)
    }
}

#[derive(Default, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    pub punctual: Option<NodeLight>,
    #[serde(rename = "EXT_lights_area")]
    pub area: Option<NodeLight>,
    #[serde(rename = "EXT_lights_ies")]
    pub ies: Option<Box<HeldIesFile>>,
    #[serde(rename = "KHR_node_visibility")]
    visibility: Option<Visibility>,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Box<Instancing>>,
}

#[derive(Deserialize)]
pub struct NodeLight {
    pub light: Index,
}

#[derive(Deserialize)]
struct Visibility {
    visible: Option<bool>,
}

pub type Attributes = BTreeMap<String, Index>;

#[derive(Deserialize)]
pub struct Instancing {
    #[serde(default)]
    pub attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mesh {
    pub primitives: List<Primitive>,
    pub weights: Vec<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<Index>,
    material: Option<Index>,
    pub mode: Option<Index>,
    pub targets: Vec<Attributes>,
    pub extensions: PrimitiveExtensions,
}

impl Primitive {
    /// Its material in this variant of the file.
    pub fn material_in(&self, variant: Option<Index>) -> Option<Index> {
        let mut mappings = self.extensions.variants.iter().flat_map(|variants| &variants.mappings);
        let mapping =
            variant.and_then(|variant| mappings.find(|mapping| mapping.variants.contains(&variant)));
        mapping.map(|mapping| mapping.material).or(self.material)
    }
}

#[derive(Deserialize)]
struct Mappings {
    #[serde(default)]
    mappings: Vec<Mapping>,
}

#[derive(Deserialize)]
struct Mapping {
    material: Index,
    variants: Vec<Index>,
}

#[derive(Default, Deserialize)]
pub struct PrimitiveExtensions {
    #[serde(rename = "KHR_materials_variants")]
    variants: Option<Box<Mappings>>,
    #[cfg(feature = "draco")]
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Draco>,
}

#[cfg(feature = "draco")]
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draco {
    pub buffer_view: Index,
    pub attributes: Attributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<Index>,
    pub inverse_bind_matrices: Option<Index>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Animation {
    pub name: Name,
    pub channels: List<Channel>,
    pub samplers: List<Curve>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: Index,
    pub target: Target,
}

#[derive(Deserialize)]
pub struct Target {
    pub node: Option<Index>,
    pub path: String,
    #[serde(default)]
    pub extensions: TargetExtensions,
}

#[derive(Default, Deserialize)]
pub struct TargetExtensions {
    #[serde(rename = "KHR_animation_pointer")]
    pub pointer: Option<Pointer>,
}

#[derive(Deserialize)]
pub struct Pointer {
    pub pointer: String,
}

/// An animation's sampler.
#[derive(Deserialize)]
pub struct Curve {
    pub input: Index,
    pub output: Index,
    #[serde(default)]
    pub interpolation: Interpolation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Interpolation {
    #[default]
    Linear,
    Step,
    CubicSpline,
}
