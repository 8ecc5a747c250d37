//! What the shading pass binds beside Bevy's view. The twin of `bindings.wgsl`.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::pbr::{ExtractedDirectionalLight, GlobalClusterableObjectMeta, MAX_DIRECTIONAL_LIGHTS};
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{
    storage_buffer_read_only_sized, texture_2d, uniform_buffer_sized,
};
use bevy::render::render_resource::{
    BindGroup, BindGroupEntries, BindGroupLayout, BindGroupLayoutDescriptor, BindGroupLayoutEntries,
    BindingResource, Buffer, BufferDescriptor, BufferUsages, ShaderStages, TextureSampleType,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bytemuck::{Pod, Zeroable};
use lampgrid_wgpu::{Masks, wgpu};

use crate::Lampgrid;
use crate::mirror::{Mirror, Rectangle, Source};
use crate::to_lampgrid::rgb;

/// A light's source has its kind in the low bits, and its index above them. 0 is a light that Bevy has culled.
const KIND_BITS: u32 = 3;
const POINT: u32 = 1;
const SPOT: u32 = 2;
const SUN: u32 = 3;
const RECTANGLE: u32 = 4;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Params {
    fog_color: [f32; 3],
    fog_density: f32,
    fog_range: f32,
    fog_base_height: f32,
    fog_inverse_falloff: f32,
    mask_bits: u32,
    is_tinted: u32,
    has_radiance: u32,
    rectangle_count: u32,
    padding: u32,
}

impl Params {
    fn new(options: &Lampgrid, masks: &Masks, sources: &Sources) -> Self {
        let clear = Self {
            mask_bits: masks.bits.count(),
            is_tinted: masks.tinted.into(),
            has_radiance: (options.bounce || options.fog.is_some()).into(),
            rectangle_count: sources.rectangles.len() as u32,
            ..default()
        };
        options.fog.map_or(clear, |fog| Self {
            fog_color: rgb(fog.color).to_array(),
            fog_density: fog.density,
            fog_range: fog.range,
            fog_base_height: fog.base_height,
            fog_inverse_falloff: fog.falloff_height.map_or(0.0, f32::recip),
            ..clear
        })
    }
}

pub(super) fn layout() -> BindGroupLayoutDescriptor {
    let has_offset = false;
    let storage = storage_buffer_read_only_sized(has_offset, None);
    let radiance = texture_2d(TextureSampleType::Float { filterable: false });
    let entries = (
        uniform_buffer_sized(has_offset, None),
        radiance,
        storage,
        storage,
        storage,
        storage,
        storage,
        storage,
    );
    BindGroupLayoutDescriptor::new(
        "lampgrid",
        &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries),
    )
}

/// Bevy's lights, as it has laid them out for its own shaders in this frame.
#[derive(SystemParam)]
pub(super) struct BevyLights<'w, 's> {
    clustered: Res<'w, GlobalClusterableObjectMeta>,
    suns: Query<'w, 's, (Entity, &'static ExtractedDirectionalLight, &'static RenderLayers)>,
}

/// Where each of the scene's lights is found, by its id.
pub(super) struct Sources {
    codes: Vec<u32>,
    rectangles: Vec<Rectangle>,
}

impl BevyLights<'_, '_> {
    /// In the order of Bevy's `prepare_lights`, which it does not keep.
    fn suns_of(&self, layers: &RenderLayers) -> Vec<Entity> {
        let mut suns: Vec<_> = self.suns.iter().filter(|(_, _, own)| own.intersects(layers)).collect();
        suns.sort_by_key(|&(entity, sun, _)| (sun.volumetric, sun.shadow_maps_enabled, entity));
        suns.into_iter().take(MAX_DIRECTIONAL_LIGHTS).map(|(entity, ..)| entity).collect()
    }

    pub fn sources(&self, mirror: &Mirror, layers: &RenderLayers) -> Sources {
        let suns = self.suns_of(layers);
        let clustered = |entity: Entity| self.clustered.entity_to_index.get(&entity).copied();
        let mut codes = vec![0; mirror.scene.lights().index_end() as usize];
        let mut rectangles = Vec::new();
        for (id, source) in mirror.lights.sources(layers) {
            let (kind, index) = match source {
                Source::Point(entity) => (POINT, clustered(entity)),
                Source::Spot(entity) => (SPOT, clustered(entity)),
                Source::Sun(entity) => (SUN, suns.iter().position(|&sun| sun == entity)),
                Source::Rectangle(rectangle) => {
                    rectangles.push(rectangle);
                    (RECTANGLE, Some(rectangles.len() - 1))
                }
            };
            codes[id] = index.map_or(0, |index| (index as u32) << KIND_BITS | kind);
        }
        Sources { codes, rectangles }
    }
}

/// A buffer that grows to what is written.
#[derive(Default)]
struct Upload(Option<Buffer>);

impl Upload {
    /// Enough for one item of any binding.
    const LEAST_BYTES: u64 = 256;

    fn write<T: Pod>(
        &mut self,
        (device, queue): (&RenderDevice, &RenderQueue),
        items: &[T],
    ) -> BindingResource<'_> {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let size = (bytes.len() as u64).next_power_of_two().max(Self::LEAST_BYTES);
        self.0.take_if(|buffer| buffer.size() < size);
        let buffer = self.0.get_or_insert_with(|| {
            let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_DST;
            device.create_buffer(&BufferDescriptor {
                label: Some("lampgrid"),
                size,
                usage,
                mapped_at_creation: false,
            })
        });
        queue.write_buffer(buffer, 0, bytes);
        buffer.as_entire_binding()
    }
}

#[derive(Default)]
pub(super) struct Buffers {
    params: Upload,
    codes: Upload,
    rectangles: Upload,
}

impl Buffers {
    pub fn bind(
        &mut self,
        gpu: (&RenderDevice, &RenderQueue),
        layout: &BindGroupLayout,
        options: &Lampgrid,
        (radiance, masks): (&wgpu::TextureView, &Masks),
        sources: &Sources,
    ) -> BindGroup {
        let entries = BindGroupEntries::sequential((
            self.params.write(gpu, &[Params::new(options, masks, sources)]),
            BindingResource::TextureView(radiance),
            masks.lists.binding(),
            masks.pixel_lists.binding(),
            masks.tiles.binding(),
            masks.words.binding(),
            self.codes.write(gpu, &sources.codes),
            self.rectangles.write(gpu, &sources.rectangles),
        ));
        gpu.0.create_bind_group("lampgrid", layout, &entries)
    }
}
