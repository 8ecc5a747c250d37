//! The library as an engine uses it: over its own device, encoder and G-buffer.

use glam::{DVec3, Mat4, Vec3};
use lampgrid_frame::{Bits, RenderError, Settings, Show};
use lampgrid_reach::{MaskImage, Slot};
use lampgrid_scene::{Fog, Light};
use lampgrid_wgpu::{BufferRange, Caster, GBuffer, Indices, Lighting, Occlusion, Outputs};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

const SIDE: u32 = 16;

struct Engine {
    device: wgpu::Device,
    queue: wgpu::Queue,
    lighting: Lighting,
}

impl Engine {
    /// It has two lights of 100 cd, 2 m before the wall, and the second casts no shadow.
    fn new() -> Self {
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        let mut lighting = Lighting::new(&device, &queue).unwrap();
        let light = Light::point(-3.0 * DVec3::Z, 100.0).with_range(100.0);
        lighting.set_lights(&[light, light.with_shadow(false)]).unwrap();
        Self { device, queue, lighting }
    }

    fn target(&self, format: TextureFormat, side: u32, usage: TextureUsages) -> wgpu::TextureView {
        let desc = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        };
        self.device.create_texture(&desc).create_view(&Default::default())
    }

    /// A wall 5 m away, of which the camera sees 2 m each way.
    fn wall(&self) -> GBuffer {
        let formats = [TextureFormat::Depth32Float, TextureFormat::Rgba16Float];
        let [depth, normals] =
            formats.map(|format| self.target(format, SIDE, TextureUsages::TEXTURE_BINDING));
        let store = wgpu::StoreOp::Store;
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLUE), store };
        let color =
            wgpu::RenderPassColorAttachment { view: &normals, depth_slice: None, resolve_target: None, ops };
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.5), store });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        });
        self.queue.submit([encoder.finish()]);
        GBuffer::new(&depth, &normals, Mat4::from_scale(Vec3::new(1.0, 1.0, -0.1)))
    }

    /// It hides the wall's upper half.
    fn awning(&self, usage: BufferUsages) -> [Caster; 1] {
        let corners: [f32; 9] = [-9.0, 0.0, -4.0, 9.0, 0.0, -4.0, 0.0, 9.0, -4.0];
        let buffer = self.device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&corners),
            usage,
        });
        [Caster::new(BufferRange::whole(&buffer), 12, Indices::None, 1)]
    }

    fn record(
        &mut self,
        gbuffer: &GBuffer,
        occlusion: Occlusion,
        bits: Bits,
    ) -> Result<(wgpu::CommandEncoder, Outputs), RenderError> {
        let mut settings = Settings::default();
        settings.show = Show::Irradiance;
        settings.mask_bits = Some(bits);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let outputs = self.lighting.record(&mut encoder, gbuffer, occlusion, &settings)?;
        Ok((encoder, outputs))
    }

    fn light(&mut self, occlusion: Occlusion, bits: Bits) -> Outputs {
        let (encoder, outputs) = self.record(&self.wall(), occlusion, bits).unwrap();
        self.queue.submit([encoder.finish()]);
        outputs
    }

    fn read<T: bytemuck::Pod>(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Vec<T> {
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &buffer);
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..))
    }

    fn read_range<T: bytemuck::Pod>(&self, range: &BufferRange) -> Vec<T> {
        let size = range.bytes.end - range.bytes.start;
        self.read(size, |encoder, to| {
            encoder.copy_buffer_to_buffer(&range.buffer, range.bytes.start, to, 0, size)
        })
    }

    /// The lux just above the wall's middle and just below, to the nearest 5, since points are lifted off it.
    fn lux(&self, outputs: &Outputs) -> [f32; 2] {
        let texture = outputs.radiance.texture();
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(16 * SIDE), ..Default::default() };
        let pixels: Vec<[f32; 4]> = self.read((16 * SIDE * SIDE).into(), |encoder, buffer| {
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                texture.size(),
            );
        });
        [7, 8].map(|row| (pixels[row * SIDE as usize + 8][0] / 5.0).round() * 5.0)
    }
}

#[test]
fn its_casters_shade_its_surfaces_and_the_words_are_those_of_lampgrid_reach() {
    let mut engine = Engine::new();
    let awning = engine.awning(BufferUsages::STORAGE);
    for (occlusion, bits) in [(Occlusion::Casters(&awning), Bits::One), (Occlusion::Unchanged, Bits::Four)] {
        let outputs = engine.light(occlusion, bits);
        assert_eq!(engine.lux(&outputs), [25.0, 50.0]);
        assert!(engine.lighting.report().unwrap().unwrap().complete);
        let masks = outputs.masks.unwrap();
        let found = MaskImage::from_raw(
            SIDE,
            SIDE,
            bits,
            engine.read_range(&masks.tiles),
            engine.read_range(&masks.words),
        )
        .unwrap();
        let mut expected =
            MaskImage::from_slot_counts(SIDE, SIDE, bits, &[2; (SIDE * SIDE) as usize]).unwrap();
        for (x, y) in (0..SIDE * SIDE).map(|pixel| (pixel % SIDE, pixel / SIDE)) {
            expected.set(x, y, Slot(0), f32::from(y >= SIDE / 2)).unwrap();
            expected.set(x, y, Slot(1), 1.0).unwrap();
            assert!(found.pixel(x, y).eq(expected.pixel(x, y)), "at {x}, {y}");
        }
    }
}

#[test]
fn it_may_write_the_masks_itself() {
    let mut engine = Engine::new();
    let contents = bytemuck::cast_slice(&[1_u32; (SIDE * SIDE) as usize]);
    let first_slots = engine.device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents,
        usage: BufferUsages::COPY_SRC,
    });
    let write = |encoder: &mut wgpu::CommandEncoder, masks: &lampgrid_wgpu::Masks| {
        encoder.copy_buffer_to_buffer(
            &first_slots,
            0,
            &masks.words.buffer,
            masks.words.bytes.start,
            first_slots.size(),
        );
    };
    let outputs = engine.light(Occlusion::Written(&write), Bits::One);
    assert_eq!(engine.lux(&outputs), [25.0, 25.0]);
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn its_fog_ends_at_its_surfaces() {
    const DENSITY: f32 = 0.01;
    let mut engine = Engine::new();
    engine.lighting.set_lights(&[Light::directional(Vec3::NEG_Z, 1e5)]).unwrap();
    engine.lighting.set_fog(Some(Fog::even(DENSITY))).unwrap();
    let awning = engine.awning(BufferUsages::STORAGE);
    let mut settings = Settings::default();
    settings.show = Show::Fog;
    let mut encoder = engine.device.create_command_encoder(&Default::default());
    let wall = engine.wall();
    let outputs =
        engine.lighting.record(&mut encoder, &wall, Occlusion::Casters(&awning), &settings).unwrap();
    engine.queue.submit([encoder.finish()]);
    // Each row takes a quarter of its fog from the other, and the awning shades the upper one's last metre.
    let [shaded, clear] =
        [4.0, 5.0].map(|lit: f32| 1e5 / (4.0 * std::f32::consts::PI) * (1.0 - (-DENSITY * lit).exp()));
    for (found, share) in engine.lux(&outputs).into_iter().zip([0.25, 0.75]) {
        assert!((found - (shaded + share * (clear - shaded))).abs() < 6.0, "{found}");
    }
}

#[test]
fn a_frame_that_is_never_submitted_does_no_harm() {
    let mut engine = Engine::new();
    drop(engine.record(&engine.wall(), Occlusion::Unchanged, Bits::One).unwrap());
    let outputs = engine.light(Occlusion::Unchanged, Bits::One);
    assert_eq!(engine.lux(&outputs), [50.0, 50.0]);
}

#[test]
fn what_wgpu_would_panic_at_is_refused_by_name() {
    let mut engine = Engine::new();
    let bound = TextureUsages::TEXTURE_BINDING;
    for (format, side, usage, cause) in [
        (TextureFormat::Rgba8Uint, SIDE, bound, "floats"),
        (TextureFormat::Rgba16Float, 8, bound, "one size"),
        (TextureFormat::Rgba16Float, SIDE, TextureUsages::empty(), "TEXTURE_BINDING"),
    ] {
        let mut gbuffer = engine.wall();
        gbuffer.normals = engine.target(format, side, usage);
        assert!(
            engine.record(&gbuffer, Occlusion::Unchanged, Bits::One).unwrap_err().to_string().contains(cause)
        );
    }
    let awning = engine.awning(BufferUsages::VERTEX);
    let refused = engine.record(&engine.wall(), Occlusion::Casters(&awning), Bits::One);
    assert!(refused.unwrap_err().to_string().contains("storage"));
}
