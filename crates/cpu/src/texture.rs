use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec4};
use lampgrid_scene::{Sampler, Scene, TextureUse, Wrap, linear_from_srgb};

/// A footprint longer than it is wide is covered by up to this many samples.
const MOST_TAPS: f32 = 4.0;

static DECODED: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| linear_from_srgb(code as f32 / 255.0)));

/// Both UV sets at a point, and their change over one pixel each way.
pub(crate) struct Uvs {
    pub at: [Vec2; 2],
    pub along: [[Vec2; 2]; 2],
}

struct Level<'a> {
    texels: &'a [[u8; 4]],
    size: UVec2,
    srgb: bool,
}

fn wrapped(texel: f32, size: f32, wrap: Wrap) -> usize {
    let mut inside = texel;
    if wrap != Wrap::Clamp {
        let period = if wrap == Wrap::Mirror { 2.0 * size } else { size };
        inside -= period * ((texel + 0.5) / period).floor();
        inside = inside.min(2.0 * size - 1.0 - inside);
    }
    inside.clamp(0.0, size - 1.0) as usize
}

impl Level<'_> {
    fn bilinear(&self, uv: Vec2, sampler: Sampler) -> Vec4 {
        let extent = self.size.as_vec2();
        let at = uv * extent - 0.5;
        let corner = at.floor();
        let share = if sampler.smooth { at - corner } else { (at - corner).round() };
        let [columns, rows] = [0, 1].map(|axis| {
            [0.0, 1.0].map(|step| wrapped(corner[axis] + step, extent[axis], sampler.wrap[axis]))
        });
        let [top, bottom] = rows.map(|row| {
            let [left, right] =
                columns.map(|column| self.decoded(self.texels[row * self.size.x as usize + column]));
            left.lerp(right, share.x)
        });
        top.lerp(bottom, share.y)
    }

    fn decoded(&self, code: [u8; 4]) -> Vec4 {
        let plain = Vec4::from_array(code.map(f32::from)) / 255.0;
        let [r, g, b, _] = code.map(usize::from);
        if self.srgb { Vec4::new(DECODED[r], DECODED[g], DECODED[b], plain.w) } else { plain }
    }
}

fn finest<'a>(scene: &'a Scene, used: &TextureUse) -> Level<'a> {
    match scene.textures().get(used.texture) {
        Some(texture) => {
            Level { texels: texture.texels(), size: texture.size().into(), srgb: texture.is_srgb() }
        }
        None => Level { texels: &[[u8::MAX; 4]], size: UVec2::ONE, srgb: false },
    }
}

pub(crate) fn uv_vector(used: &TextureUse, sets: [Vec2; 2]) -> Vec2 {
    used.transform.matrix2 * sets[usize::from(used.uv_set)]
}

/// The finest level's alpha. Cameras and shadows both cut by it, so that they agree.
pub(crate) fn sample_alpha(scene: &Scene, used: &TextureUse, sets: [Vec2; 2]) -> f32 {
    let level = Level { srgb: false, ..finest(scene, used) };
    level.bilinear(uv_vector(used, sets) + used.transform.translation, used.sampler).w
}

pub(crate) fn sample_texture(scene: &Scene, used: &TextureUse, uvs: &Uvs) -> Vec4 {
    let mut level = finest(scene, used);
    let along = uvs.along.map(|sets| uv_vector(used, sets));
    let [span_x, span_y] = along.map(|step| (step * level.size.as_vec2()).length());
    let long = span_x.max(span_y).min(1e9);
    let (mut taps, mut wanted) = (1.0, 0.0);
    if used.sampler.mipmaps && long > 1.0 {
        taps = (long / span_x.min(span_y).max(1.0)).round().clamp(1.0, MOST_TAPS);
        wanted = (long / taps).log2().clamp(0.0, level.size.max_element().ilog2() as f32);
    }
    let stride = if span_x > span_y { along[0] } else { along[1] } / taps;
    let start = uv_vector(used, uvs.at) + used.transform.translation - 0.5 * (taps - 1.0) * stride;
    let mut sum = Vec4::ZERO;
    for here in 0..=wanted.ceil() as u32 {
        let weight = 1.0 - (here as f32 - wanted).abs();
        if weight > 0.0 {
            let samples =
                (0..taps as u32).map(|tap| level.bilinear(start + tap as f32 * stride, used.sampler));
            sum += weight * samples.sum::<Vec4>();
        }
        level.texels = &level.texels[level.size.element_product() as usize..];
        level.size = (level.size / 2).max(UVec2::ONE);
    }
    sum / taps
}
