//! wgpu's names for what the passes ask for.

use lampgrid_gpu::encoder::{BindingKind, Format, SampleKind, TextureShape, TextureUsage};
use lampgrid_scene::BlockFormat;
use wgpu::{
    AstcBlock, AstcChannel, BindingType, BufferBindingType, StorageTextureAccess, TextureFormat,
    TextureSampleType, TextureUsages,
};

pub(super) fn texture_format(format: Format) -> TextureFormat {
    match format {
        Format::R8Unorm => TextureFormat::R8Unorm,
        Format::R32Uint => TextureFormat::R32Uint,
        Format::R32Float => TextureFormat::R32Float,
        Format::Rg32Uint => TextureFormat::Rg32Uint,
        Format::Rgba8Unorm => TextureFormat::Rgba8Unorm,
        Format::Rgba8UnormSrgb => TextureFormat::Rgba8UnormSrgb,
        Format::Rgba16Float => TextureFormat::Rgba16Float,
        Format::Rgba32Uint => TextureFormat::Rgba32Uint,
        Format::Rgba32Float => TextureFormat::Rgba32Float,
        Format::Depth32Float => TextureFormat::Depth32Float,
        Format::Blocks(BlockFormat::Astc4x4) => {
            TextureFormat::Astc { block: AstcBlock::B4x4, channel: AstcChannel::Unorm }
        }
        Format::Blocks(BlockFormat::Etc2Rgba8) => TextureFormat::Etc2Rgba8Unorm,
        // The device's capabilities name no other.
        Format::Blocks(_) => TextureFormat::Bc7RgbaUnorm,
        Format::SrgbBlocks(blocks) => texture_format(Format::Blocks(blocks)).add_srgb_suffix(),
    }
}

pub(super) fn texture_usages(usage: TextureUsage) -> TextureUsages {
    let writer = match usage {
        TextureUsage::Uploaded => TextureUsages::COPY_DST,
        TextureUsage::Storage => TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC,
        TextureUsage::Target => TextureUsages::RENDER_ATTACHMENT,
    };
    writer | TextureUsages::TEXTURE_BINDING
}

pub(super) fn view_dimension(shape: TextureShape) -> wgpu::TextureViewDimension {
    match shape {
        TextureShape::Single => wgpu::TextureViewDimension::D2,
        TextureShape::Array => wgpu::TextureViewDimension::D2Array,
    }
}

pub(super) fn binding_type(kind: BindingKind) -> BindingType {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let storage_texture = |access, shape, format| BindingType::StorageTexture {
        access,
        format: texture_format(format),
        view_dimension: view_dimension(shape),
    };
    match kind {
        BindingKind::UniformBuffer => buffer(BufferBindingType::Uniform),
        BindingKind::ReadBuffer => buffer(BufferBindingType::Storage { read_only: true }),
        BindingKind::WriteBuffer => buffer(BufferBindingType::Storage { read_only: false }),
        BindingKind::ReadTexture(shape, kind) => BindingType::Texture {
            sample_type: match kind {
                SampleKind::Depth => TextureSampleType::Depth,
                SampleKind::Uint => TextureSampleType::Uint,
                SampleKind::Float => TextureSampleType::Float { filterable: false },
                SampleKind::FilteredFloat => TextureSampleType::Float { filterable: true },
            },
            view_dimension: view_dimension(shape),
            multisampled: false,
        },
        BindingKind::WriteTexture(shape, format) => {
            storage_texture(StorageTextureAccess::WriteOnly, shape, format)
        }
        BindingKind::ReadWriteTexture(shape, format) => {
            storage_texture(StorageTextureAccess::ReadWrite, shape, format)
        }
        BindingKind::Sampler => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        BindingKind::AccelerationStructure => BindingType::AccelerationStructure { vertex_return: false },
    }
}
