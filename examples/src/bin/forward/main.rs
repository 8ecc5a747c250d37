//! A `wgpu` forward renderer with 256 shadowed lamps. It hands lampgrid its prepass and its vertices,
//! and its own fragment shader reads the lists and the masks.

mod device;

use anyhow::{Context, Result};
use glam::{DVec3, Mat4, Quat, Vec3, dvec3, vec3};
use lampgrid_frame::Settings;
use lampgrid_scene::Light;
use lampgrid_wgpu::wgpu::{self, BufferUsages, TextureFormat};
use lampgrid_wgpu::{BufferRange, Caster, GBuffer, Indices, Lighting, Occlusion};

use crate::device::{DEPTH, Gpu, SIDE, Vertex};

const LAMPS_A_ROW: u32 = 16;
const LAMP_SPACING: f64 = 4.0;
const FLOOR_SIDE: f32 = LAMPS_A_ROW as f32 * LAMP_SPACING as f32;

fn lamp(index: u32) -> Light {
    let along = |step: u32| LAMP_SPACING * (f64::from(step) + 0.5);
    let position = dvec3(along(index % LAMPS_A_ROW), 1.0, along(index / LAMPS_A_ROW));
    Light::point(position, 2.0).with_range(2.5).with_color(Vec3::AXES[index as usize % 3])
}

fn square(center: Vec3, half_side: f32) -> [Vertex; 6] {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [1.0, -1.0]];
    corners.map(|[x, z]| [center + half_side * vec3(x, 0.0, z), Vec3::Y])
}

fn main() -> Result<()> {
    let lamps: Vec<_> = (0..LAMPS_A_ROW * LAMPS_A_ROW).map(lamp).collect();
    let middle = 0.5 * FLOOR_SIDE * vec3(1.0, 0.0, 1.0);
    let tables = lamps.iter().flat_map(|lamp| square(lamp.position.as_vec3() + vec3(0.5, -0.5, 0.0), 0.2));
    let triangles: Vec<Vertex> = square(middle, 0.5 * FLOOR_SIDE).into_iter().chain(tables).collect();

    let gpu = Gpu::open()?;
    let source = [lampgrid_wgpu::WGSL, include_str!("forward.wgsl")].concat();
    let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let [depth, normals, color] =
        [DEPTH, TextureFormat::Rgba16Float, TextureFormat::Rgba8UnormSrgb].map(|format| gpu.target(format));
    let prepass = gpu.pipeline(&module, "prepass", &normals);
    let shading = gpu.pipeline(&module, "shade", &color);
    let vertices = gpu.buffer(&triangles, BufferUsages::VERTEX | BufferUsages::STORAGE);

    let eye = middle + 10.0 * Vec3::Y;
    let downwards = Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    let clip_from_view = Mat4::from_scale(vec3(2.0 / FLOOR_SIDE, 2.0 / FLOOR_SIDE, -1.0 / 20.0));
    let clip_from_world = clip_from_view * Mat4::from_rotation_translation(downwards, eye).inverse();
    let camera = gpu.buffer(&[clip_from_world], BufferUsages::UNIFORM);
    let camera = [camera.as_entire_binding()];

    let mut lighting = Lighting::new(&gpu.device, &gpu.queue)?;
    lighting.set_lights(&lamps)?;
    let mut gbuffer = GBuffer::new(&depth, &normals, clip_from_view);
    gbuffer.position = DVec3::from(eye);
    gbuffer.rotation = downwards;
    let stride = size_of::<Vertex>() as u32;
    let casters =
        [Caster::new(BufferRange::whole(&vertices), stride, Indices::None, triangles.len() as u32 / 3)];

    // A game would go on to its next frame. The first few may lack room, and say so.
    while !lighting.report()?.is_some_and(|report| report.complete) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        gpu.draw(&mut encoder, &prepass, &[&camera], &vertices, [&normals, &depth]);
        let outputs =
            lighting.record(&mut encoder, &gbuffer, Occlusion::Casters(&casters), &Settings::default())?;
        let masks = outputs.masks.context("only proxies have no masks")?;
        let [x, y, z] = masks.origin.as_vec3().to_array().map(f32::to_bits);
        let lit = gpu.buffer(&[x, y, z, SIDE, masks.bits.count(), 0, 0, 0], BufferUsages::UNIFORM);
        let buffers = [&masks.lights, &masks.lists, &masks.pixel_lists, &masks.tiles, &masks.words];
        let lit: Vec<_> =
            [lit.as_entire_binding()].into_iter().chain(buffers.map(BufferRange::binding)).collect();
        gpu.draw(&mut encoder, &shading, &[&camera, &lit], &vertices, [&color, &depth]);
        gpu.queue.submit([encoder.finish()]);
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    }
    examples::save("forward.png", [SIDE; 2], &gpu.read(&color)?)
}
