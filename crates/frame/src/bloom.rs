//! Bloom, as a lens gives it: a share of all light is spread wide, and none is added. `shaders/bloom.wgsl` is the twin.
//!
//! The image is halved again and again with a tent filter. On the way back up, each level is blended with the
//! enlarged result of those below it.

use glam::{IVec2, UVec2, Vec4};

use crate::tone_curves::BRIGHTEST;

/// Halving stops at this many pixels along the longer side.
const COARSEST_SIDE: u32 = 16;
/// The glow is the mean of so many of the coarsest levels, so that its width is a share of the image's.
const GLOWING_LEVELS: usize = 6;
const HALVING_TENT: [f32; 4] = [0.125, 0.375, 0.375, 0.125];
/// Of the nearest coarse pixel, and of the next.
const ENLARGING_WEIGHTS: [f32; 2] = [0.75, 0.25];

/// One level of the pyramid from which a backend makes bloom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BloomLevel {
    /// Its columns and rows.
    pub size: [u32; 2],
    /// What it takes of the coarser levels.
    pub share: f32,
}

impl BloomLevel {
    /// From an image's own size down. It is empty if there is no [bloom](crate::Settings::bloom).
    pub fn pyramid(size: [u32; 2], bloom: f32) -> Vec<Self> {
        let halved = |size: &[u32; 2]| {
            (size[0].max(size[1]) > COARSEST_SIDE).then(|| size.map(|side| side.div_ceil(2)))
        };
        let first = Some(size).filter(|size| bloom > 0.0 && !size.contains(&0));
        let sizes: Vec<[u32; 2]> = std::iter::successors(first, halved).collect();
        let level = |(index, &size): (usize, &[u32; 2])| {
            let coarser = sizes.len() - 1 - index;
            let of_glow = if coarser < GLOWING_LEVELS { coarser as f32 / (coarser + 1) as f32 } else { 1.0 };
            Self { size, share: if index == 0 { bloom } else { of_glow } }
        };
        sizes.iter().enumerate().map(level).collect()
    }

    fn texel(&self, texels: &[[f32; 4]], at: IVec2) -> Vec4 {
        let inside = at.clamp(IVec2::ZERO, UVec2::from(self.size).as_ivec2() - 1);
        texels[inside.y as usize * self.size[0] as usize + inside.x as usize].into()
    }

    fn filled(&self, texel: impl Fn(IVec2) -> Vec4) -> Vec<[f32; 4]> {
        grid(self.size).map(|at| texel(at).into()).collect()
    }
}

fn grid([width, height]: [u32; 2]) -> impl Iterator<Item = IVec2> {
    (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| IVec2::new(x, y)))
}

/// A filter's taps, each with its weight.
fn taps(weights: &[f32]) -> impl Iterator<Item = (IVec2, f32)> {
    grid([weights.len() as u32; 2]).map(|tap| (tap, weights[tap.x as usize] * weights[tap.y as usize]))
}

/// `fine` has the size of the first of the `levels`.
pub(crate) fn bloomed(fine: &[[f32; 4]], levels: &[BloomLevel]) -> Vec<[f32; 4]> {
    let [level, next, ..] = levels else { return fine.to_vec() };
    let finite = |at: IVec2| level.texel(fine, at).max(Vec4::ZERO).min(Vec4::splat(BRIGHTEST));
    let halved =
        next.filled(|at| taps(&HALVING_TENT).map(|(tap, weight)| weight * finite(2 * at + tap - 1)).sum());
    let coarse = bloomed(&halved, &levels[1..]);
    level.filled(|at| {
        let outwards = 2 * (at % 2) - 1;
        let terms = taps(&ENLARGING_WEIGHTS)
            .map(|(tap, weight)| weight * next.texel(&coarse, at / 2 + tap * outwards));
        let own = level.texel(fine, at);
        own.lerp(terms.sum(), level.share).with_w(own.w)
    })
}
