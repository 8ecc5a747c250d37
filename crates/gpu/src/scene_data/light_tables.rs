//! The fixed tables of soft shadows and of area lights' highlights, each sent when it is first needed.

use glam::Vec2;
use lampgrid_frame::Highlight;
use lampgrid_trace::DiscSamples;

use crate::encoder::{Format, Result, Texture, TextureDesc, TextureRows, TextureUsage};
use crate::gpu::Gpu;
use crate::interface::Disc;

const SAMPLES: usize = DiscSamples::COUNT as usize;

#[derive(Default)]
pub(super) struct LightTables {
    disc: Option<Disc>,
    highlights: Option<Texture>,
}

impl LightTables {
    pub fn disc(&mut self, gpu: &mut Gpu) -> Result<Disc> {
        if let Some(made) = &self.disc {
            return Ok(made.clone());
        }
        let patterns = [DiscSamples::get(), DiscSamples::square()];
        let side = DiscSamples::TABLE_SIDE;
        let words = patterns.map(DiscSamples::half_plane_table).concat();
        let half_planes =
            table(gpu, "the half-planes", Format::Rg32Uint, [side, 2 * side], bytemuck::cast_slice(&words))?;
        let points: [Vec2; 2 * SAMPLES] = std::array::from_fn(|index| patterns[index / SAMPLES].point(index));
        let disc_points = gpu.upload("the disc's samples", &[bytemuck::cast(points)])?;
        Ok(self.disc.insert(Disc { disc_points, half_planes }).clone())
    }

    pub fn highlights(&mut self, gpu: &mut Gpu) -> Result<Texture> {
        if let Some(made) = &self.highlights {
            return Ok(made.clone());
        }
        let side = Highlight::TABLE_SIDE;
        let bytes = bytemuck::cast_slice(Highlight::table());
        let made = table(gpu, "the table of highlights", Format::Rgba32Float, [2 * side, side], bytes)?;
        Ok(self.highlights.insert(made).clone())
    }
}

fn table(gpu: &mut Gpu, name: &'static str, format: Format, size: [u32; 2], bytes: &[u8]) -> Result<Texture> {
    let texture = gpu.lasting_texture(name, TextureDesc::single(format, size, TextureUsage::Uploaded))?;
    gpu.encoder.write_texture(
        &texture,
        TextureRows { level: 0, layer: 0, first: 0, count: size[1] },
        bytes,
    )?;
    Ok(texture)
}
