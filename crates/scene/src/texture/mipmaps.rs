//! The mip chain: its layout, and the box filter that fills it.

use std::ops::Range;

use glam::Vec4;

pub fn level_count([width, height]: [u32; 2]) -> u32 {
    width.max(height).ilog2() + 1
}

pub fn level_size(size: [u32; 2], level: u32) -> [u32; 2] {
    size.map(|side| side.unbounded_shr(level).max(1))
}

/// How many texels the levels finer than `level` hold.
pub fn level_start(size: [u32; 2], level: u32) -> usize {
    let finer = (0..level.min(level_count(size))).map(|level| level_size(size, level));
    finer.map(|[width, height]| width as usize * height as usize).sum()
}

/// Appends the coarser levels to the finest. Texels are averaged as `decode` gives them.
pub fn append<T: Copy>(
    texels: &mut Vec<T>,
    size: [u32; 2],
    decode: impl Fn(T) -> Vec4,
    encode: impl Fn(Vec4) -> T,
) {
    texels.reserve_exact(level_start(size, level_count(size)) - texels.len());
    for source in 0..level_count(size) - 1 {
        let start = level_start(size, source);
        let [width, height] = level_size(size, source).map(|side| side as usize);
        for rows in footprints(height) {
            for columns in footprints(width) {
                let mut sum = Vec4::ZERO;
                for row in rows.clone() {
                    for &texel in &texels[start + row * width..][columns.clone()] {
                        sum += decode(texel);
                    }
                }
                let weight = 1.0 / (columns.len() * rows.len()) as f32;
                texels.push(encode(sum * weight));
            }
        }
    }
}

/// The texels along one side that each texel of the next level covers. Where the side is odd, the
/// last takes in the one that is left over.
fn footprints(side: usize) -> impl Iterator<Item = Range<usize>> {
    let count = (side / 2).max(1);
    (0..count).map(move |i| 2 * i..if i + 1 == count { side } else { 2 * i + 2 })
}
