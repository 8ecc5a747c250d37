//! Frames that need more room than they have, and devices with little of it.

use fastrand::Rng;
use lampgrid::glam::{DVec3, Vec3, Vec4, dvec3};
use lampgrid::*;
use lampgrid_wgpu::wgpu;

use crate::random;
use crate::support::*;

type Change = fn(&mut Settings);

/// Every pixel has 100 lights, and three sheets of glass lie over the floor.
fn crowded() -> (Scene, View) {
    let random = &mut Rng::with_seed(3);
    let mut scene = base(DVec3::ZERO).scene;
    for index in 0..100 {
        let at = dvec3(6.0 * random.f64() - 3.0, 2.0 + random.f64(), 6.0 * random.f64() - 3.0);
        scene.add_light(Light::point(at, 1.0).with_range(20.0).with_shadow(index % 25 == 0)).unwrap();
    }
    let mut glass = Material::diffuse(Vec3::ONE);
    glass.base_color = Vec4::new(0.2, 0.5, 0.9, 0.3);
    glass.alpha_mode = AlphaMode::Blend;
    let glass = scene.add_material(glass).unwrap();
    for height in [0.2, 0.4, 0.6] {
        place(&mut scene, sheet(2.0, height, glass), DVec3::ZERO);
    }
    (scene, floor_view(DVec3::ZERO, 3.0, 100))
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn a_frame_in_bands_is_the_frame_in_one() {
    let (scene, view) = crowded();
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        eye.settings.show = Show::Shaded;
        // 1.1 MB of masks, and 1.2 MB of fragments.
        eye.settings.mask_bits = Some(Bits::Eight);
        let whole = eye.see(&scene, &view);
        eye.settings.band_memory_mib = 1;
        assert_eq!(beyond_a_percent(&eye.afresh(&scene, &view), &whole), 0.0);
    }
}

#[test]
fn only_the_last_band_keeps_its_masks() {
    let (scene, view) = crowded();
    let mut settings = Settings::default();
    settings.mask_bits = Some(Bits::Eight);
    settings.band_memory_mib = 1;
    let mut backend = lampgrid_vulkan::Headless::new().unwrap();
    backend.draw(&scene, &view, &settings).unwrap();
    assert!(backend.lights_at(0, 0).is_err());
    assert_eq!(backend.lights_at(0, 99).unwrap().len(), 101);
}

fn device_with_default_limits() -> (wgpu::Device, wgpu::Queue) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    assert_eq!(device.limits(), wgpu::Limits::default());
    assert!(device.features().is_empty());
    (device, queue)
}

#[test]
fn a_frame_that_runs_short_of_room_says_so_and_a_later_one_has_enough() {
    let (scene, view) = crowded();
    let (device, queue) = device_with_default_limits();
    let mut stages = lampgrid_wgpu::Stages::new(&device, &queue).unwrap();
    let mut settings = Settings::default();
    settings.mask_bits = Some(Bits::Eight);
    let frames = std::iter::repeat_with(|| {
        let mut encoder = device.create_command_encoder(&Default::default());
        stages.record(&mut encoder, &scene, &view, &settings).unwrap();
        assert!(stages.report().unwrap().is_none());
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        stages.report().unwrap().unwrap().complete
    });
    let complete: Vec<bool> = frames.take(6).collect();
    assert!(!complete[0] && complete[4] && complete[5], "{complete:?}");
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn the_traced_frame_runs_within_the_default_limits_of_webgpu() {
    let (device, queue) = device_with_default_limits();
    let mut least = Renderer::with_backend(lampgrid_wgpu::Headless::on(&device, &queue).unwrap());
    let mut cpu = Eye::new(BackendChoice::Cpu, Shadows::Rays);
    let random = &mut Rng::with_seed(7);
    let mut scene = random::scene(random);
    let view = random::view(random, 96, 56);
    scene.add_light(Light::point(dvec3(0.0, 4.0, 0.0), 30.0).with_range(9.0).with_radius(0.2)).unwrap();
    for (alpha_mode, height) in [(AlphaMode::Blend, 2.0), (AlphaMode::Mask { cutoff: 0.5 }, 2.5)] {
        let texels = vec![[200, 50, 50, 255], [200, 50, 50, 0]];
        let mut material = Material::diffuse(Vec3::ONE);
        material.alpha_mode = alpha_mode;
        material.base_color_texture =
            Some(TextureUse::new(scene.add_texture(Texture::new(2, 1, texels, true).unwrap())));
        let material = scene.add_material(material).unwrap();
        place(&mut scene, sheet(1.5, height, material), DVec3::ZERO);
    }
    let changes: [Change; 5] = [
        |_| {},
        |it| it.samples = 2,
        |it| it.order = Some(Order::CellMajor),
        |it| it.capacity = Capacity::at_most(2).unwrap(),
        |it| it.show = Show::Mask,
    ];
    for change in changes {
        cpu.settings = Settings::default();
        cpu.settings.soft_rays = 8;
        change(&mut cpu.settings);
        let image = least.render(&scene, &view, &cpu.settings).unwrap();
        assert!(wrong(&image, &cpu.see(&scene, &view)) < 0.3, "{:?}", cpu.settings);
    }
    assert_eq!(least.backend(), BackendChoice::Other);

    let refusals: [(Change, &str); 3] = [
        (|it| it.surfaces = Surfaces::Raster, "INDIRECT_FIRST_INSTANCE"),
        (|it| it.shadows = Shadows::Maps, "max_storage_buffers_per_shader_stage"),
        (|it| it.assign = Assign::Proxies, "FLOAT32_BLENDABLE"),
    ];
    for (change, missing) in refusals {
        let mut settings = Settings::default();
        settings.translucent_shadows = false;
        change(&mut settings);
        assert!(least.draw(&scene, &view, &settings).unwrap_err().to_string().contains(missing));
    }
}
