//! Bevy's G-buffer, unpacked for lampgrid and cut to the camera's viewport.

use bevy::pbr::MeshViewBindGroup;
use bevy::prelude::*;
use bevy::render::camera::TemporalJitter;
use bevy::render::render_resource::{
    Extent3d, LoadOp, Operations, RenderPassColorAttachment, RenderPassDepthStencilAttachment,
    RenderPassDescriptor, RenderPipeline, StoreOp, TextureDescriptor, TextureDimension, TextureFormat,
    TextureUsages, TextureView,
};
use bevy::render::renderer::{RenderContext, RenderDevice};
use bevy::render::view::ExtractedView;
use lampgrid_wgpu::GBuffer;

use super::passes::cover;
use crate::to_lampgrid::{mat4, vec3};

pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(super) const NORMALS: TextureFormat = TextureFormat::Rgba16Float;
pub(super) const ALBEDO: TextureFormat = TextureFormat::Rgba8UnormSrgb;

pub(super) struct Surfaces {
    pub size: UVec2,
    depth: TextureView,
    normals: TextureView,
    albedo: TextureView,
}

impl Surfaces {
    pub fn new(device: &RenderDevice, size: UVec2) -> Self {
        let [depth, normals, albedo] = [DEPTH, NORMALS, ALBEDO].map(|format| {
            let texture = device.create_texture(&TextureDescriptor {
                label: Some("lampgrid surfaces"),
                size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            texture.create_view(&default())
        });
        Self { size, depth, normals, albedo }
    }

    pub fn draw(&self, context: &mut RenderContext, pipeline: &RenderPipeline, of_view: &MeshViewBindGroup) {
        let colors = [&self.normals, &self.albedo].map(|view| {
            Some(RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: default() })
        });
        let depth_ops = Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Store });
        let depth = RenderPassDepthStencilAttachment { view: &self.depth, depth_ops, stencil_ops: None };
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("lampgrid surfaces"),
            color_attachments: &colors,
            depth_stencil_attachment: Some(depth),
            ..default()
        });
        cover(&mut pass, pipeline, of_view);
    }

    pub fn gbuffer(&self, view: &ExtractedView, jitter: Option<&TemporalJitter>) -> GBuffer {
        let mut clip_from_view = view.clip_from_view;
        if let Some(jitter) = jitter {
            jitter.jitter_projection(&mut clip_from_view, self.size.as_vec2());
        }
        // lampgrid's cameras have no scale, so any goes into the projection.
        let (_, rotation, position) = view.world_from_view.to_scale_rotation_translation();
        let rotation = rotation.normalize();
        let view_from_turned =
            Mat3::from(view.world_from_view.affine().matrix3).inverse() * Mat3::from_quat(rotation);
        let mut clip_from_turned = clip_from_view * Mat4::from_mat3(view_from_turned);
        if clip_from_view.w_axis.w == 0.0 {
            clip_from_turned /= clip_from_turned.z_axis.w.abs();
        }

        let mut gbuffer = GBuffer::new(&self.depth, &self.normals, mat4(clip_from_turned));
        gbuffer.albedo = Some((*self.albedo).clone());
        gbuffer.position = vec3(position).as_dvec3();
        gbuffer.rotation = glam::Quat::from_array(rotation.to_array());
        gbuffer
    }
}
