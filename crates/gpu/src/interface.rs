//! The shaders' constants, structs and bindings as Rust sees them, and what they must agree with.
#![allow(dead_code)]

use bytemuck::{Pod, Zeroable};
use lampgrid_frame::PackedLight;
use lampgrid_trace::{DiscSamples, GpuInstance};

use crate::encoder::{
    AccelerationStructure, BindingKind, Bindings, Buffer, Format, Program, Resource, SampleKind, Sampler,
    Stages, Texture, TextureShape,
};

include!("../generated/interface.rs");

/// The bytes of a texel of a [`TexelArray`](crate::mirror::TexelArray).
pub const TEXEL_BYTES: usize = size_of::<[u32; 4]>();

const _: () = {
    assert!(PRESENT == GpuInstance::PRESENT && MIRRORED == GpuInstance::MIRRORED);
    assert!(DIRECTIONAL == PackedLight::DIRECTIONAL && CASTS_SHADOW == PackedLight::CASTS_SHADOW);
    assert!(SHAPE == PackedLight::SHAPE && HIGHLIGHT_STEPS == lampgrid_frame::Highlight::TABLE_SIDE);
    assert!(DISC_SAMPLES == DiscSamples::COUNT && HALF_PLANES_A_SIDE == DiscSamples::TABLE_SIDE);
    assert!(PAGE_SIDE == lampgrid_pages::Page::SIDE);
    assert!(TIE_KEY_WORDS as usize == lampgrid_cluster::TIE_KEY_WORDS);
    assert!(VERTEX_TEXELS as usize * TEXEL_BYTES == size_of::<Vertex>());
    assert!(MATERIAL_TEXELS as usize * TEXEL_BYTES == size_of::<Material>());
    assert!(lampgrid_scene::LightKind::COUNT == 7, "shaders/lib/light.wgsl must learn the new kind of light");
};
