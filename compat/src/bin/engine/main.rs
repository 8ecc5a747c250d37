//! An `ash` program with its own device, geometry and G-buffer, which lampgrid lights in four ways.
//!
//! All four frames are in flight at once. Each looks down on a floor, a lamp 3 m up and a 1 m plate
//! halfway, and prints the lux on the open floor, in the plate's shadow, and a little further along.
#![allow(unsafe_code)]

mod context;
mod passes;

use std::sync::atomic::Ordering;

use anyhow::{Context as _, Result, ensure};
use glam::{DVec3, Mat4, Quat, Vec3, Vec4, vec3};
use lampgrid_frame::{Image, Region, Settings, Show};
use lampgrid_scene::{Instance, Light, Material, Mesh, Scene, Transform};
use lampgrid_vulkan::ash::vk;
use lampgrid_vulkan::{Caster, Device, GBuffer, GLSL, Indices, Lighting, Masks, Occlusion, Stages, WGSL};

use crate::context::{Context, OBJECTIONS};
use crate::passes::{Geometry, dispatch};

const SIDE: u32 = 128;
const WAYS: [&str; 4] = ["its own casters", "its own shading", "its own masks", "casters from a scene"];

/// Position and normal, for a level square of 8 × 8 quads.
fn square(half: f32, y: f32) -> impl Iterator<Item = [Vec3; 2]> {
    let corners = |quad: u8| {
        [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]]
            .map(|[x, z]| [quad % 8 + x, quad / 8 + z].map(f32::from))
    };
    (0..64)
        .flat_map(corners)
        .map(move |[x, z]| [vec3(half * (x / 4.0 - 1.0), y, half * (z / 4.0 - 1.0)), Vec3::Y])
}

fn scene_of(vertices: &[[Vec3; 2]], lamp: Light) -> Result<Scene> {
    let mut scene = Scene::new();
    let triangles = (0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let mesh = Mesh::new(
        vertices.iter().map(|vertex| vertex[0]).collect(),
        triangles,
        scene.add_material(Material::default())?,
    );
    let mesh = scene.add_mesh(mesh)?;
    scene.add_instance(Instance::new(mesh, Transform::IDENTITY))?;
    scene.add_light(lamp)?;
    Ok(scene)
}

fn main() -> Result<()> {
    let (context, desc) = Context::new()?;
    let corners: Vec<[Vec3; 2]> = square(4.0, 0.0).chain(square(0.5, 1.5)).collect();
    let (vertices, mut memory) = context.buffer(size_of_val(&corners[..]))?;
    memory.mapped_slice_mut().context("unmapped")?[..vertices.range as usize]
        .copy_from_slice(bytemuck::cast_slice(&corners));
    let geometry = Geometry::new(&context)?;
    let shade =
        context.shader(&naga::front::wgsl::parse_str(&[WGSL, include_str!("shade.wgsl")].concat())?)?;
    let stripes = ["#version 450\n", GLSL, include_str!("stripes.glsl")].concat();
    let stripes = context.shader(
        &naga::front::glsl::Frontend::default().parse(&naga::ShaderStage::Compute.into(), &stripes)?,
    )?;

    // SAFETY: the handles are valid, and are never destroyed.
    let device = unsafe { Device::adopt(desc) }?;
    let (mut lighting, mut stages) = (Lighting::new(&device, 3)?, Stages::new(&device, 1)?);
    let lamp = Light::point(3.0 * DVec3::Y, 100.0).with_range(100.0);
    lighting.set_lights(&[lamp])?;
    let (scene, casters) =
        (scene_of(&corners, lamp)?, [Caster::new(vertices, 24, Indices::None, corners.len() as u32 / 3)]);
    let mut settings = Settings::default();
    settings.show = Show::Irradiance;

    let mut results = Vec::new();
    for slot in 0..WAYS.len() {
        // Reversed, infinite, and jittered anew each frame. The floor just fills the view.
        let jitter = 0.1 * slot as f32 / SIDE as f32;
        let clip_from_view = Mat4::from_cols(
            4.0 * Vec4::X,
            -4.0 * Vec4::Y,
            Vec4::new(jitter, -jitter, 0.0, -1.0),
            0.1 * Vec4::Z,
        );
        let mut gbuffer = GBuffer::new(geometry.images[1].1, geometry.images[0].1, [SIDE; 2], clip_from_view);
        (gbuffer.position, gbuffer.rotation) =
            (16.0 * DVec3::Y, Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2));
        let view_from_world =
            Mat4::from_rotation_translation(gbuffer.rotation, gbuffer.position.as_vec3()).inverse();
        let (result, memory) = context.buffer((16 * SIDE * SIDE) as usize)?;
        results.push(memory);
        // SAFETY: `submit` gives a command buffer that is recording, and submits it once. No slot is used
        // twice, and the device is idle before anything is dropped.
        context.submit(|commands| unsafe {
            geometry.draw(&context, commands, vertices, clip_from_view * view_from_world);
            let bindings =
                |it: &Masks| [it.lights, it.lists, it.pixel_lists, it.tiles, it.words, it.points, result];
            let write = |commands, masks: &Masks| {
                _ = dispatch(&context, commands, stripes, &bindings(masks), masks.bits.count())
                    .inspect_err(|error| eprintln!("{error}"));
            };
            let outputs = match slot {
                0 => lighting.record(commands, slot, &gbuffer, Occlusion::Casters(&casters), &settings),
                1 => lighting.record(commands, slot, &gbuffer, Occlusion::Unchanged, &settings),
                2 => lighting.record(commands, slot, &gbuffer, Occlusion::Written(&write), &settings),
                _ => stages.record_over(commands, 0, &scene, &gbuffer, &settings),
            }?;
            if let Some(masks) = outputs.masks.filter(|_| slot == 1) {
                return dispatch(&context, commands, shade, &bindings(&masks), masks.bits.count());
            }
            context.device.cmd_copy_buffer(
                commands,
                outputs.radiance.buffer,
                result.buffer,
                &[vk::BufferCopy::default().size(result.range)],
            );
            Ok(())
        })?;
    }
    // SAFETY: this thread is the queue's only user, and the frames have then finished.
    let complete = unsafe {
        context.device.device_wait_idle()?;
        [lighting.report(0)?, lighting.report(1)?, lighting.report(2)?, stages.report(0)?]
            .map(|it| it.is_some_and(|it| it.complete))
    };
    ensure!(
        complete == [true; 4] && OBJECTIONS.load(Ordering::Relaxed) == 0,
        "a frame was short of room, or invalid"
    );

    let mut pixels: Vec<[f32; 4]> = Vec::new();
    for (way, memory) in WAYS.into_iter().zip(&results) {
        let lux: &[[f32; 4]] =
            bytemuck::cast_slice(&memory.mapped_slice().context("unmapped")?[..(16 * SIDE * SIDE) as usize]);
        let at = |x: f32| lux[(SIDE * SIDE / 2) as usize + (16.0 * (x + 4.0)) as usize][0];
        println!("{way}: {:.0} {:.0} {:.0}", at(2.0), at(0.8), at(1.2));
        pixels.extend(lux);
    }
    let picture = Image::new(Region { x: 0, y: 0, width: SIDE, height: 4 * SIDE }, pixels, Vec::new())?
        .to_picture(None);
    examples::save("engine.png", [SIDE, 4 * SIDE], picture.pixels.as_flattened())
}
