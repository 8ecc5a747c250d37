//! Buffers, their views, accessors and images.

use serde::Deserialize;

use super::{Index, Name, Size};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Buffer {
    pub uri: Option<String>,
    pub byte_length: Size,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub buffer: Index,
    #[serde(default)]
    pub byte_offset: Size,
    pub byte_length: Size,
    pub byte_stride: Option<Index>,
    #[cfg(feature = "meshopt")]
    #[serde(default)]
    pub extensions: ViewExtensions,
}

#[cfg(feature = "meshopt")]
#[derive(Default, Deserialize)]
pub struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<Box<Meshopt>>,
}

#[cfg(feature = "meshopt")]
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meshopt {
    pub buffer: Index,
    #[serde(default)]
    pub byte_offset: Size,
    pub byte_length: Size,
    pub byte_stride: Index,
    pub count: Index,
    pub mode: String,
    pub filter: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<Index>,
    #[serde(default)]
    pub byte_offset: Size,
    pub component_type: Component,
    #[serde(default)]
    pub normalized: bool,
    pub count: Size,
    #[serde(rename = "type")]
    pub shape: Shape,
    /// JavaScript writes an infinity as `null`.
    #[serde(default)]
    pub min: Box<[Option<f32>]>,
    #[serde(default)]
    pub max: Box<[Option<f32>]>,
    pub sparse: Option<Box<Sparse>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Index")]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl TryFrom<Index> for Component {
    type Error = String;

    fn try_from(code: Index) -> Result<Self, String> {
        Ok(match code.0 {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(format!("{code} is not a component type")),
        })
    }
}

impl Component {
    pub fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}

impl Accessor {
    /// What a stored number stands for.
    #[inline]
    pub fn dequantize(&self, stored: f32) -> f32 {
        let full = match self.component_type {
            Component::I8 if self.normalized => 127.0,
            Component::U8 if self.normalized => 255.0,
            Component::I16 if self.normalized => 32_767.0,
            Component::U16 if self.normalized => 65_535.0,
            _ => return stored,
        };
        (stored / full).max(-1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Shape {
    Scalar,
    Vec2,
    Vec3,
    Vec4,
    Mat2,
    Mat3,
    Mat4,
}

impl Shape {
    pub fn width(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Vec4 | Self::Mat2 => 4,
            Self::Mat3 => 9,
            Self::Mat4 => 16,
        }
    }
}

#[derive(Deserialize)]
pub struct Sparse {
    pub count: Size,
    pub indices: SparseList,
    pub values: SparseList,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseList {
    pub buffer_view: Index,
    #[serde(default)]
    pub byte_offset: Size,
    pub component_type: Option<Component>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Image {
    #[serde(default)]
    pub name: Name,
    pub uri: Option<String>,
    pub buffer_view: Option<Index>,
}
