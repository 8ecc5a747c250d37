//! A device, what it can do, and the resources that are made on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lampgrid_frame::RenderError;
use lampgrid_gpu::encoder::{Capabilities, Handle, Program, Technique, TextureDesc};
use lampgrid_scene::{BlockFormat, Wrap};
use wgpu::Features;

use super::Result;
use super::formats::{texture_format, texture_usages, view_dimension};

/// The optional features that lampgrid uses where a device has them: for the times of passes, compressed
/// textures, rasterised surfaces and proxies. Shadow maps need ten storage buffers in a shader.
pub const USEFUL_FEATURES: Features = Features::TIMESTAMP_QUERY
    .union(Features::TEXTURE_COMPRESSION_BC)
    .union(Features::TEXTURE_COMPRESSION_ASTC)
    .union(Features::TEXTURE_COMPRESSION_ETC2)
    .union(Features::INDIRECT_FIRST_INSTANCE)
    .union(Features::MULTI_DRAW_INDIRECT_COUNT)
    .union(Features::FLOAT32_BLENDABLE);

/// wgpu does not say how much memory there is.
const DISCRETE_TEXTURE_BYTES: u64 = 4 << 30;

/// What every [`Handle`] of this backend holds.
struct Resource<T> {
    raw: T,
    /// Its bytes, and the total that they count in, unless it is an engine's.
    counted: Option<(u64, Arc<AtomicU64>)>,
}

impl<T> Drop for Resource<T> {
    fn drop(&mut self) {
        if let Some((bytes, total)) = &self.counted {
            total.fetch_sub(*bytes, Ordering::Relaxed);
        }
    }
}

/// A handle for something that takes none of lampgrid's memory.
pub(crate) fn of_engine<T: Send + Sync + 'static>(raw: T) -> Handle {
    Arc::new(Resource { raw, counted: None })
}

/// The buffer, texture view or sampler behind a handle.
pub(crate) fn raw<T: 'static>(handle: &Handle) -> Result<&T> {
    let resource = handle.downcast_ref::<Resource<T>>();
    Ok(&resource.ok_or(RenderError::Invalid("a resource belongs to another backend"))?.raw)
}

pub(crate) struct Device {
    pub raw: wgpu::Device,
    pub queue: wgpu::Queue,
    pub capabilities: Capabilities,
    pub features: Features,
    pub limits: wgpu::Limits,
    bytes: Arc<AtomicU64>,
}

pub(crate) fn name_of(info: &wgpu::AdapterInfo) -> String {
    format!("{} (wgpu on {})", info.name, info.backend)
}

/// Fails unless `limits` are at least WebGPU's defaults, in all that the passes use.
pub(crate) fn require_defaults(limits: &wgpu::Limits) -> Result<()> {
    let defaults = wgpu::Limits::default();
    macro_rules! require {
        ($($limit:ident),*) => {$(
            if limits.$limit < defaults.$limit {
                let needs = format!("a `{}` of {}", stringify!($limit), defaults.$limit);
                return Err(RenderError::Lacks { user: "lampgrid", needs });
            }
        )*};
    }
    require!(
        max_storage_buffers_per_shader_stage,
        max_storage_textures_per_shader_stage,
        max_sampled_textures_per_shader_stage,
        max_samplers_per_shader_stage,
        max_compute_workgroup_storage_size,
        max_compute_invocations_per_workgroup,
        max_compute_workgroups_per_dimension
    );
    Ok(())
}

impl Device {
    pub fn new(raw: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let info = raw.adapter_info();
        let features = raw.features();
        let limits = raw.limits();
        require_defaults(&limits)?;
        let block_formats = [
            (BlockFormat::Bc7, Features::TEXTURE_COMPRESSION_BC),
            (BlockFormat::Astc4x4, Features::TEXTURE_COMPRESSION_ASTC),
            (BlockFormat::Etc2Rgba8, Features::TEXTURE_COMPRESSION_ETC2),
        ];
        let mut capabilities = Capabilities::least(name_of(&info));
        capabilities.is_software = info.device_type == wgpu::DeviceType::Cpu;
        capabilities.binding_bytes =
            limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) & !255;
        capabilities.texture_side = limits.max_texture_dimension_2d;
        capabilities.texture_layers = limits.max_texture_array_layers;
        capabilities.block_format = block_formats
            .into_iter()
            .find(|&(_, feature)| features.contains(feature))
            .map(|(format, _)| format);
        if info.device_type == wgpu::DeviceType::DiscreteGpu {
            capabilities.texture_bytes = DISCRETE_TEXTURE_BYTES;
        }
        Ok(Self {
            raw: raw.clone(),
            queue: queue.clone(),
            capabilities,
            features,
            limits,
            bytes: Arc::default(),
        })
    }

    pub fn require(&self, technique: Technique) -> Result<()> {
        let feature = |user, feature: Features, name: &str| match self.features.contains(feature) {
            true => Ok(()),
            false => Err(RenderError::Lacks { user, needs: format!("the feature `{name}`") }),
        };
        match technique {
            Technique::Raster => {
                feature("rasterised surfaces", Features::INDIRECT_FIRST_INSTANCE, "INDIRECT_FIRST_INSTANCE")
            }
            Technique::Proxies => feature("proxies", Features::FLOAT32_BLENDABLE, "FLOAT32_BLENDABLE"),
            Technique::ShadowMaps => {
                let most = Program::most_storage_buffers();
                if self.limits.max_storage_buffers_per_shader_stage >= most {
                    return Ok(());
                }
                let needs = format!("a `max_storage_buffers_per_shader_stage` of {most}");
                Err(RenderError::Lacks { user: "shadow maps", needs })
            }
        }
    }

    /// Of every buffer and texture that lampgrid holds on it.
    pub fn memory_bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }

    fn counted<T: Send + Sync + 'static>(&self, raw: T, bytes: u64) -> Handle {
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
        Arc::new(Resource { raw, counted: Some((bytes, self.bytes.clone())) })
    }

    pub fn create_buffer(&self, label: &'static str, size: u64, usage: wgpu::BufferUsages) -> Handle {
        let desc = wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        self.counted(self.raw.create_buffer(&desc), size)
    }

    pub fn create_texture(&self, label: &'static str, desc: &TextureDesc) -> Handle {
        let texture = self.raw.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                width: desc.size[0],
                height: desc.size[1],
                depth_or_array_layers: desc.layers,
            },
            mip_level_count: desc.levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: texture_format(desc.format),
            usage: texture_usages(desc.usage),
            view_formats: &[],
        });
        let view =
            wgpu::TextureViewDescriptor { dimension: Some(view_dimension(desc.shape)), ..Default::default() };
        self.counted(texture.create_view(&view), desc.bytes())
    }

    pub fn create_sampler(&self, filter: lampgrid_scene::Sampler, anisotropy: u32) -> Handle {
        let [address_mode_u, address_mode_v] = filter.wrap.map(|wrap| match wrap {
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            _ => wgpu::AddressMode::Repeat,
        });
        let between_texels = if filter.smooth { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
        let all_levels = wgpu::SamplerDescriptor::default();
        of_engine(self.raw.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u,
            address_mode_v,
            mag_filter: between_texels,
            min_filter: between_texels,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            lod_max_clamp: if filter.mipmaps { all_levels.lod_max_clamp } else { 0.0 },
            anisotropy_clamp: anisotropy as u16,
            ..all_levels
        }))
    }
}
