//! Edges where two layers cross, from the depths at each pixel's corners (Duff 1985).

use glam::Vec4;

use crate::error::{Result, require};
use crate::layer::over;
use crate::{Layer, memory};

/// The share of a pixel in which layer f is in front of layer b, from f's depth less b's at its four
/// corners, taken in order around it.
pub fn coverage(differences: [f32; 4]) -> f32 {
    let at = |corner: usize| differences[corner % 4];
    let in_front = |corner: usize| at(corner) < 0.0;
    let crossing = |from: usize, to: usize| at(from) / (at(from) - at(to));
    let corner_area = |corner: usize| 0.5 * crossing(corner, corner + 1) * crossing(corner, corner + 3);
    let first = |test: &dyn Fn(usize) -> bool| (0..4).find(|&corner| test(corner));
    match (0..4).filter(|&corner| in_front(corner)).count() {
        0 => 0.0,
        1 => first(&in_front).map_or(0.0, corner_area),
        2 => match first(&|corner| in_front(corner) && in_front(corner + 1)) {
            Some(corner) => 0.5 * (crossing(corner, corner + 3) + crossing(corner + 1, corner + 2)),
            None => {
                let corner = usize::from(in_front(1));
                let u = 0.5 * (crossing(corner, corner + 1) + crossing(corner + 3, corner + 2));
                let v = 0.5 * (crossing(corner, corner + 3) + crossing(corner + 1, corner + 2));
                u * v + (1.0 - u) * (1.0 - v)
            }
        },
        3 => 1.0 - first(&|corner| !in_front(corner)).map_or(0.0, corner_area),
        _ => 1.0,
    }
}

impl Layer {
    /// Merges two layers of the same window, and smooths the edges where their surfaces cross.
    pub fn merge_smoothly(&self, other: &Self) -> Result<Self> {
        self.validate().and(other.validate())?;
        let full = |layer: &Self| layer.color.len() == layer.pixels() && layer.depth.len() == layer.pixels();
        let alike = (self.size, self.window, self.samples) == (other.size, other.window, other.samples)
            && full(self)
            && full(other);
        require(alike, "smooth merging needs layers with colour and depth in the same window")?;
        let mut merged = Self {
            window: self.window,
            samples: self.samples,
            exposure_ev: self.exposure_ev,
            ..Self::empty(self.size)
        };
        let has_unlit = self.unlit.len() + other.unlit.len() > 0;
        memory::grow(&mut merged.color, self.pixels(), [0.0; 4])?;
        memory::grow(&mut merged.unlit, if has_unlit { self.pixels() } else { 0 }, [0.0; 4])?;
        memory::grow(&mut merged.depth, self.pixels(), Self::FAR)?;
        for pixel in 0..self.pixels() {
            let coverage = match self.corner_depths(pixel).zip(other.corner_depths(pixel)) {
                Some((own, others)) => coverage((own - others).into()),
                None => f32::from(self.depth[pixel] <= other.depth[pixel]),
            };
            let mix = |own: &[[f32; 4]], others: &[[f32; 4]]| {
                let [f, b] = [own, others].map(|colors| colors.get(pixel).copied().unwrap_or_default());
                let [front, back] = [over(f, self.color[pixel][3], b), over(b, other.color[pixel][3], f)];
                (coverage * Vec4::from(front) + (1.0 - coverage) * Vec4::from(back)).to_array()
            };
            merged.color[pixel] = mix(&self.color, &other.color);
            if has_unlit {
                merged.unlit[pixel] = mix(&self.unlit, &other.unlit);
            }
            merged.depth[pixel] = self.depth[pixel].min(other.depth[pixel]);
        }
        Ok(merged)
    }

    /// Each corner's depth is the mean of the four pixels around it. There is none at a silhouette,
    /// where the depths around a pixel do not lie on one surface.
    fn corner_depths(&self, pixel: usize) -> Option<Vec4> {
        let [_, _, width, height] = self.window.map(|side| side as usize);
        let x = pixel % width;
        let y = pixel / width;
        (x > 0 && y > 0 && x + 1 < width && y + 1 < height).then_some(())?;
        let around: [f32; 9] = std::array::from_fn(|i| self.depth[(y + i / 3 - 1) * width + x + i % 3 - 1]);
        let is_straight = |i: usize| {
            let bend = around[i] + around[8 - i] - 2.0 * around[4];
            let slope = around[i] - around[8 - i];
            around[i].max(around[8 - i]) < Self::FAR
                && bend.abs() <= 0.5 * slope.abs() + 1e-3 * around[4].abs()
        };
        let corner = |i: usize| 0.25 * (around[i] + around[i + 1] + around[i + 3] + around[i + 4]);
        (0..4).all(is_straight).then(|| Vec4::from([0, 1, 4, 3].map(corner)))
    }
}
