use ash::vk;
use lampgrid_scene::Wrap;

use super::{Device, Result, failure};

pub(super) struct Sampler {
    pub raw: vk::Sampler,
    device: Device,
}

impl Sampler {
    pub fn new(device: &Device, filter: lampgrid_scene::Sampler, anisotropy: u32) -> Result<Self> {
        let [along_u, along_v] = filter.wrap.map(|wrap| match wrap {
            Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
            Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
            _ => vk::SamplerAddressMode::REPEAT,
        });
        let between_texels = if filter.smooth { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(between_texels)
            .min_filter(between_texels)
            .mipmap_mode(vk::SamplerMipmapMode::LINEAR)
            .address_mode_u(along_u)
            .address_mode_v(along_v)
            .anisotropy_enable(anisotropy > 1 && device.features().anisotropy)
            .max_anisotropy((anisotropy as f32).min(device.0.limits.max_sampler_anisotropy))
            .max_lod(if filter.mipmaps { vk::LOD_CLAMP_NONE } else { 0.0 });
        // SAFETY: `info` is complete, and asks only for what the device has.
        let raw = unsafe { device.raw().create_sampler(&info, None) }.map_err(failure)?;
        Ok(Self { raw, device: device.clone() })
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        // SAFETY: a frame that uses the sampler holds it until the device has finished.
        unsafe { self.device.raw().destroy_sampler(self.raw, None) };
    }
}
