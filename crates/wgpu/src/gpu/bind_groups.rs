//! Keeps bind groups for the frames after, which mostly bind the same.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use lampgrid_frame::RenderError;
use lampgrid_gpu::encoder::{Handle, Resource};
use rustc_hash::FxHashMap;

use super::{Result, raw};

/// What goes unused for this many recordings is let go.
const IDLE_RECORDINGS: u64 = 8;

/// A resource's address, and a buffer's offset and size.
type Identity = (usize, u64, u64);

struct Kept {
    group: wgpu::BindGroup,
    /// So that no other resource gets one of their addresses.
    _resources: Vec<Handle>,
    last_used: u64,
}

#[derive(Default)]
pub(super) struct BindGroups {
    kept: FxHashMap<(&'static str, Vec<Identity>), Kept>,
    recording: u64,
}

fn identity(resource: &Resource) -> Identity {
    let address = Arc::as_ptr(resource.handle()).addr();
    if let Resource::Buffer(slice) = resource {
        (address, slice.offset, slice.bytes)
    } else {
        (address, 0, 0)
    }
}

fn entry<'a>((resource, binding): (&Resource<'a>, u32)) -> Result<wgpu::BindGroupEntry<'a>> {
    let resource = match *resource {
        Resource::Buffer(slice) => wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: raw(&slice.handle)?,
            offset: slice.offset,
            size: wgpu::BufferSize::new(slice.bytes),
        }),
        Resource::Texture(handle) => wgpu::BindingResource::TextureView(raw(handle)?),
        Resource::Sampler(handle) => wgpu::BindingResource::Sampler(raw(handle)?),
        Resource::AccelerationStructure(_) => {
            return Err(RenderError::Unsupported("wgpu has no ray queries"));
        }
    };
    Ok(wgpu::BindGroupEntry { binding, resource })
}

impl BindGroups {
    pub fn next_recording(&mut self) {
        self.recording += 1;
        self.kept.retain(|_, kept| self.recording - kept.last_used <= IDLE_RECORDINGS);
    }

    pub fn get(
        &mut self,
        device: &wgpu::Device,
        program: &'static str,
        layout: &wgpu::BindGroupLayout,
        resources: &[Resource],
    ) -> Result<wgpu::BindGroup> {
        let kept = match self.kept.entry((program, resources.iter().map(identity).collect())) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(place) => {
                let entries = &resources.iter().zip(0..).map(entry).collect::<Result<Vec<_>>>()?;
                let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
                    label: Some(program),
                    layout,
                    entries,
                });
                let handles = resources.iter().map(|resource| resource.handle().clone());
                place.insert(Kept { group, _resources: handles.collect(), last_used: 0 })
            }
        };
        kept.last_used = self.recording;
        Ok(kept.group.clone())
    }
}
