//! Trilinear and anisotropic filtering, by the equations of the Vulkan specification.

use std::sync::LazyLock;

use glam::{IVec2, U8Vec4, UVec2, Vec2, Vec4};
use lampgrid_scene::{Sampler, Scene, Texture, TextureUse, Wrap, linear_from_srgb};

/// Footprints are clamped to this many texels, which keeps their ratio finite.
const LONGEST_FOOTPRINT: f32 = 1e9;

static DECODED: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| linear_from_srgb(code as f32 / 255.0)));

/// Both UV sets at a point, and their change over one pixel each way.
pub(crate) struct Footprint {
    pub uvs: [Vec2; 2],
    pub derivatives: [[Vec2; 2]; 2],
}

/// A texture's levels, finest first.
#[derive(Clone, Copy)]
enum Texels<'a> {
    Linear(&'a [[u8; 4]]),
    /// With the linear value of each code.
    Srgb(&'a [[u8; 4]], &'a [f32; 256]),
    Hdr(&'a Texture),
}

/// One mip level.
struct Level<'a> {
    texels: Texels<'a>,
    first_texel: usize,
    size: UVec2,
}

impl<'a> Level<'a> {
    fn finest(texture: &'a Texture) -> Self {
        let texels = if texture.hdr_texels().is_some() {
            Texels::Hdr(texture)
        } else if texture.is_srgb() {
            Texels::Srgb(texture.texels(), &DECODED)
        } else {
            Texels::Linear(texture.texels())
        };
        Self { texels, first_texel: 0, size: texture.size().into() }
    }

    fn coarser(self) -> Self {
        let first_texel = self.first_texel + self.size.element_product() as usize;
        Self { first_texel, size: (self.size / 2).max(UVec2::ONE), ..self }
    }

    #[inline]
    fn texel(&self, column: u32, row: u32) -> Vec4 {
        let index = self.first_texel + (row * self.size.x + column) as usize;
        match self.texels {
            Texels::Linear(codes) => U8Vec4::from_array(codes[index]).as_vec4() / 255.0,
            Texels::Srgb(codes, table) => {
                let [r, g, b, a] = codes[index];
                let decoded = |code: u8| table[usize::from(code)];
                Vec4::new(decoded(r), decoded(g), decoded(b), f32::from(a) / 255.0)
            }
            Texels::Hdr(texture) => hdr_texel(texture, index),
        }
    }

    /// Bilinear if the sampler is smooth, and otherwise the nearest texel.
    fn sample(&self, uv: Vec2, sampler: Sampler) -> Vec4 {
        self.filtered(uv, sampler, |column, row| self.texel(column, row), Vec4::lerp)
    }

    #[inline]
    fn filtered<T>(
        &self,
        uv: Vec2,
        sampler: Sampler,
        texel: impl Fn(u32, u32) -> T,
        lerp: impl Fn(T, T, f32) -> T,
    ) -> T {
        let in_texels = uv * self.size.as_vec2();
        let [wrap_u, wrap_v] = sampler.wrap;
        if !sampler.smooth {
            let [column, _] = wrapped_pair(floor(in_texels.x), self.size.x, wrap_u);
            let [row, _] = wrapped_pair(floor(in_texels.y), self.size.y, wrap_v);
            return texel(column, row);
        }
        let from_centers = in_texels - 0.5;
        let first = IVec2::new(floor(from_centers.x), floor(from_centers.y));
        let fraction = (from_centers - first.as_vec2()).max(Vec2::ZERO).min(Vec2::ONE);
        let [left, right] = wrapped_pair(first.x, self.size.x, wrap_u);
        let [top, bottom] = wrapped_pair(first.y, self.size.y, wrap_v);
        let along = |row: u32| lerp(texel(left, row), texel(right, row), fraction.x);
        lerp(along(top), along(bottom), fraction.y)
    }
}

/// The alpha of a texture's finest level, made ready for many samples.
pub(crate) struct AlphaTexture<'a> {
    level: Level<'a>,
    sampler: Sampler,
}

impl<'a> AlphaTexture<'a> {
    pub fn new(scene: &'a Scene, used: &TextureUse) -> Option<Self> {
        Some(Self { level: Level::finest(scene.textures().get(used.texture)?), sampler: used.sampler })
    }

    /// `uv` has been [transformed](uv_point).
    #[inline]
    pub fn at(&self, uv: Vec2) -> f32 {
        let Self { ref level, sampler } = *self;
        let (Texels::Linear(codes) | Texels::Srgb(codes, _)) = level.texels else {
            return level.sample(uv, sampler).w;
        };
        let code = |column: u32, row: u32| f32::from(codes[(row * level.size.x + column) as usize][3]);
        level.filtered(uv, sampler, code, |from, to, share| from + (to - from) * share) / 255.0
    }
}

fn hdr_texel(texture: &Texture, index: usize) -> Vec4 {
    texture.hdr_texels().map_or(Vec4::ONE, |halves| halves[index].map(f32::from).into())
}

/// It saturates. `f32::floor` is a library call on plain x86-64.
#[inline]
fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(value < whole as f32))
}

/// Where a texel and the next one lie in a row or column of `size`.
#[inline]
fn wrapped_pair(texel: i32, size: u32, wrap: Wrap) -> [u32; 2] {
    if wrap == Wrap::Clamp {
        let clamped = |texel: i32| (texel.max(0) as u32).min(size - 1);
        return [clamped(texel), clamped(texel.saturating_add(1))];
    }
    let period = if wrap == Wrap::Mirror { 2 * size } else { size };
    let first = if period.is_power_of_two() {
        texel as u32 & (period - 1)
    } else {
        texel.rem_euclid(period as i32) as u32
    };
    let next = if first + 1 == period { 0 } else { first + 1 };
    let mirrored = |texel: u32| texel.min(2 * size - 1 - texel);
    [mirrored(first), mirrored(next)]
}

/// A step in the UV set that `used` reads, after its transform.
pub(crate) fn uv_vector(used: &TextureUse, sets: [Vec2; 2]) -> Vec2 {
    used.transform.matrix2 * sets[usize::from(used.uv_set)]
}

pub(crate) fn uv_point(used: &TextureUse, sets: [Vec2; 2]) -> Vec2 {
    uv_vector(used, sets) + used.transform.translation
}

/// The finest level at a point.
pub(crate) fn sample_finest(scene: &Scene, used: &TextureUse, uvs: [Vec2; 2]) -> Vec4 {
    let Some(texture) = scene.textures().get(used.texture) else { return Vec4::ONE };
    Level::finest(texture).sample(uv_point(used, uvs), used.sampler)
}

/// The texture over a pixel's footprint.
pub(crate) fn sample(scene: &Scene, used: &TextureUse, footprint: &Footprint, anisotropy: u32) -> Vec4 {
    let Some(texture) = scene.textures().get(used.texture) else { return Vec4::ONE };
    let derivatives = footprint.derivatives.map(|sets| uv_vector(used, sets));
    filter(texture, used.sampler, uv_point(used, footprint.uvs), derivatives, anisotropy)
}

/// With ρ the lengths of the derivatives in texels:
///
/// ```text
/// ratio  η = min(ρmax / ρmin, anisotropy)
/// level  λ = log2(ρmax / η)
/// taps   N = ⌈η⌉, at i / (N + 1) − ½ of the longer derivative, for i from 1 to N
/// ```
fn filter(texture: &Texture, sampler: Sampler, uv: Vec2, derivatives: [Vec2; 2], anisotropy: u32) -> Vec4 {
    let finest = Level::finest(texture);
    if !sampler.mipmaps {
        return finest.sample(uv, sampler);
    }
    let in_texels = |step: Vec2| (step * finest.size.as_vec2()).length().min(LONGEST_FOOTPRINT);
    let [length_x, length_y] = derivatives.map(in_texels);
    let longer = length_x.max(length_y);
    if longer == 0.0 {
        return finest.sample(uv, sampler);
    }
    let greatest_ratio = if sampler.smooth { anisotropy as f32 } else { 1.0 };
    let ratio = (longer / length_x.min(length_y)).min(greatest_ratio);
    let lod = (longer / ratio).log2().clamp(0.0, (texture.level_count() - 1) as f32);
    let major_axis = if length_x > length_y { derivatives[0] } else { derivatives[1] };
    let major_axis = if major_axis.is_finite() { major_axis } else { Vec2::ZERO };
    let taps = ratio.ceil();
    let mean_of_taps = |level: &Level| {
        let offsets = (1..=taps as u32).map(|tap| tap as f32 / (taps + 1.0) - 0.5);
        offsets.map(|offset| level.sample(uv + offset * major_axis, sampler)).sum::<Vec4>() / taps
    };
    let level = (0..lod as u32).fold(finest, |level, _| level.coarser());
    let finer = mean_of_taps(&level);
    if lod.fract() == 0.0 { finer } else { finer.lerp(mean_of_taps(&level.coarser()), lod.fract()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 16 × 16 texels whose red is 1000 in column 8, and 0 elsewhere.
    fn stripe() -> Texture {
        let texels = (0..256).map(|index| [if index % 16 == 8 { 1000.0 } else { 0.0 }, 0.0, 0.0, 1.0]);
        Texture::hdr(16, 16, texels.collect()).unwrap()
    }

    /// The red at the stripe's centre, for a footprint of `width` × `height` texels.
    fn red(sampler: Sampler, width: f32, height: f32, anisotropy: u32) -> f32 {
        let derivatives = [Vec2::X * width / 16.0, Vec2::Y * height / 16.0];
        filter(&stripe(), sampler, Vec2::splat(8.5 / 16.0), derivatives, anisotropy).x
    }

    #[track_caller]
    fn assert_near(found: f32, expected: f32) {
        assert!((found - expected).abs() < 0.05, "{found} is not {expected}");
    }

    /// At the stripe's centre, level 1 gives ¾ of its texel of 500, and level 2 ⅝ of its 250.
    const LEVELS: [f32; 3] = [1000.0, 375.0, 156.25];

    #[test]
    fn a_square_footprint_blends_the_two_levels_around_its_size() {
        let smooth = Sampler::default();
        assert_near(red(smooth, 0.0, 0.0, 8), LEVELS[0]);
        assert_near(red(smooth, 0.5, 0.5, 8), LEVELS[0]);
        assert_near(red(smooth, 2.0, 2.0, 8), LEVELS[1]);
        let size = 1.25_f32.exp2();
        assert_near(red(smooth, size, size, 8), 0.75 * LEVELS[1] + 0.25 * LEVELS[2]);
        assert_near(red(smooth, 1e30, 1e30, 8), 1000.0 / 16.0);
    }

    #[test]
    fn a_long_footprint_stays_sharp_across_itself_up_to_the_anisotropy() {
        let smooth = Sampler::default();
        assert_near(red(smooth, 1.0, 4.0, 4), LEVELS[0]);
        assert_near(red(smooth, 1.0, 4.0, 2), LEVELS[1]);
        assert_near(red(smooth, 1.0, 4.0, 1), LEVELS[2]);
        // Taps lie at ±0.4 and ±1.2 texels, and the inner two get 0.6 of the stripe each.
        assert_near(red(smooth, 4.0, 1.0, 4), 2.0 * 600.0 / 4.0);
    }

    #[test]
    fn texels_beyond_the_edge_repeat_mirror_or_clamp() {
        let row =
            |size: u32, wrap: Wrap| [-4, -2, 0, 2, 4].map(|texel| wrapped_pair(texel, size, wrap)).concat();
        assert_eq!(row(3, Wrap::Repeat), [2, 0, 1, 2, 0, 1, 2, 0, 1, 2]);
        assert_eq!(row(3, Wrap::Mirror), [2, 2, 1, 0, 0, 1, 2, 2, 1, 0]);
        assert_eq!(row(2, Wrap::Mirror), [0, 1, 1, 0, 0, 1, 1, 0, 0, 1]);
        assert_eq!(row(3, Wrap::Clamp), [0, 0, 0, 0, 0, 1, 2, 2, 2, 2]);
    }

    #[test]
    fn only_a_smooth_sampler_with_mipmaps_is_anisotropic() {
        let mut sampler = Sampler::default();
        sampler.smooth = false;
        assert_near(red(sampler, 1.0, 4.0, 16), 250.0);
        sampler.smooth = true;
        sampler.mipmaps = false;
        assert_near(red(sampler, 4.0, 1.0, 16), LEVELS[0]);
    }
}
