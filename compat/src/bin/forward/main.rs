//! A `wgpu` forward renderer that takes only the grid and the clusters from lampgrid.

use anyhow::{Context, Result};
use glam::{DVec3, Vec3, dvec3};
use lampgrid_cluster::{Capacity, Clusters, Light, Span};
use lampgrid_grid::{Grid, Plane};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

const SIDE: u32 = 256;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// The lamps, the cells' spans and their lists, as the shader reads them.
fn cluster(lights: &[Light]) -> Result<[Vec<u8>; 3]> {
    let grid = Grid::covering(Plane::XZ, [DVec3::splat(0.5), DVec3::splat(63.5)], 2.0)?;
    let clusters = Clusters::assign(&grid, lights, Capacity::at_most(16)?)?;
    let spans: Vec<Span> =
        grid.bounds().context("the grid is endless")?.cells().map(|cell| clusters.span(cell)).collect();
    let lamp = |light: &Light| {
        [light.position.as_vec3().extend(light.reach(0.0)), (light.color * light.intensity).extend(0.0)]
    };
    let (lamps, ids): (Vec<_>, Vec<u32>) =
        (lights.iter().map(lamp).collect(), clusters.ids().iter().map(|id| id.0).collect());
    Ok([
        bytemuck::pod_collect_to_vec(&lamps),
        bytemuck::pod_collect_to_vec(&spans),
        bytemuck::pod_collect_to_vec(&ids),
    ])
}

fn main() -> Result<()> {
    let light = |i: u32| {
        let position = dvec3(4.0 * f64::from(i % 16) + 2.0, 1.0, 4.0 * f64::from(i / 16) + 2.0);
        Light::point(position, 2.0).with_range(3.0).with_color(Vec3::AXES[i as usize % 3])
    };
    let tables = cluster(&(0..256).map(light).collect::<Vec<_>>())?;

    let instance = wgpu::Instance::default();
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let module = device.create_shader_module(wgpu::include_wgsl!("forward.wgsl"));
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let buffer = |contents: &[u8], usage| {
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    };
    let buffers = tables.map(|table| buffer(&table, wgpu::BufferUsages::STORAGE));
    let entries = [0, 1, 2]
        .map(|i| wgpu::BindGroupEntry { binding: i as u32, resource: buffers[i].as_entire_binding() });
    let layout = pipeline.get_bind_group_layout(0);
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &layout,
        entries: &entries,
    });
    let size = wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 };
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });

    let (mut encoder, view) =
        (device.create_command_encoder(&Default::default()), target.create_view(&Default::default()));
    let color = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..4, 0..1);
    drop(pass);
    let pixels = buffer(
        &vec![0; (4 * SIDE * SIDE) as usize],
        wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
    );
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIDE), ..Default::default() };
    encoder.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &pixels, layout },
        size,
    );
    queue.submit([encoder.finish()]);
    pixels.map_async(wgpu::MapMode::Read, .., |_| ());
    device.poll(wgpu::PollType::wait_indefinitely())?;
    examples::save("forward.png", [SIDE; 2], &pixels.get_mapped_range(..)?)
}
