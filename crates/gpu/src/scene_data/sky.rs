//! The sky's image and tables, which are sent once for each image.

use std::sync::Arc;

use glam::Vec3;
use lampgrid_scene::{Lobe, Scene, SkyImage};

use crate::encoder::{Buffer, Format, Result, Texture, TextureDesc, TextureRows, TextureUsage};
use crate::gpu::Gpu;
use crate::interface::{LOBE_TABLE_SIDE, SKY_LEVELS};
use crate::mirror::Mirror;

const _: () = assert!(SKY_LEVELS as usize == SkyImage::LEVELS && LOBE_TABLE_SIDE == Lobe::TABLE_SIDE);

/// The background is staged in pieces of so many rows.
const ROWS_A_WRITE: usize = 256;

/// As `shaders/lib/sky_light.wgsl` reads it.
#[derive(Clone)]
pub(crate) struct DeviceSky {
    pub texels: Buffer<[f32; 4]>,
    pub background: Texture,
    /// Of each level: its first texel, its columns and its rows.
    pub levels: [[u32; 4]; SkyImage::LEVELS],
    pub first_lobe: u32,
    first_set: u32,
}

impl DeviceSky {
    /// The first texel of a direction in the set of `count`.
    pub fn texel_of_direction(&self, count: u32, index: u32) -> u32 {
        let before: u32 = SkyImage::DIRECTION_COUNTS.iter().filter(|&&smaller| smaller < count).sum();
        self.first_set + 2 * (before + index)
    }
}

#[derive(Default)]
pub(super) struct SkyData {
    texels: Mirror<[f32; 4]>,
    sent: Option<(Arc<SkyImage>, DeviceSky)>,
}

fn padded(texel: &Vec3) -> [f32; 4] {
    texel.extend(0.0).to_array()
}

impl SkyData {
    pub fn upload(&mut self, gpu: &mut Gpu, scene: &Scene) -> Result<Option<DeviceSky>> {
        let Some(sky) = scene.sky() else {
            *self = Self::default();
            return Ok(None);
        };
        if !self.sent.as_ref().is_some_and(|(image, _)| Arc::ptr_eq(image, &sky.image)) {
            self.sent = Some((sky.image.clone(), self.send(gpu, &sky.image)?));
        }
        Ok(self.sent.as_ref().map(|(_, on_device)| on_device.clone()))
    }

    fn send(&mut self, gpu: &mut Gpu, image: &SkyImage) -> Result<DeviceSky> {
        let mut texels = Vec::new();
        let levels = std::array::from_fn(|level| {
            let first = texels.len() as u32;
            let [columns, rows] = image.levels()[level].size();
            texels.extend(image.levels()[level].texels().iter().map(padded));
            [first, columns, rows, 0]
        });
        let first_lobe = texels.len() as u32;
        texels.extend(Lobe::table().iter().map(|entry| entry.to_array()));
        let first_set = texels.len() as u32;
        let directions = SkyImage::DIRECTION_COUNTS.iter().flat_map(|&count| image.directions(count));
        texels.extend(directions.flat_map(|direction| [&direction.towards, &direction.weight].map(padded)));
        let buffer = self.texels.resize(gpu, "the sky's tables", texels.len() as u64)?.buffer;
        gpu.write(&buffer, &texels)?;
        Ok(DeviceSky {
            texels: buffer,
            background: send_background(gpu, image)?,
            levels,
            first_lobe,
            first_set,
        })
    }
}

fn send_background(gpu: &mut Gpu, image: &SkyImage) -> Result<Texture> {
    let size = image.background().size();
    let desc = TextureDesc::single(Format::Rgba32Float, size, TextureUsage::Uploaded);
    let texture = gpu.lasting_texture("the sky's background", desc)?;
    let pieces = image.background().texels().chunks(ROWS_A_WRITE * size[0] as usize);
    for (piece, first) in pieces.zip((0..).step_by(ROWS_A_WRITE)) {
        let rows = TextureRows { level: 0, layer: 0, first, count: piece.len() as u32 / size[0] };
        let texels: Vec<[f32; 4]> = piece.iter().map(padded).collect();
        gpu.encoder.write_texture(&texture, rows, bytemuck::cast_slice(&texels))?;
    }
    Ok(texture)
}
