//! A picture as square levels, each half as wide as the one before.

use glam::{Vec2, Vec3};

use crate::{Profile, ProfileError};

#[derive(Clone, PartialEq)]
pub(crate) struct Picture {
    /// Of the finest level; a power of two.
    pub side: usize,
    /// Rows from the top, finest level first.
    pub texels: Vec<Vec3>,
}

/// Gives each row `side` texels, by the area that they cover, and makes the rows columns.
fn resized_and_turned(texels: &[Vec3], width: usize, side: usize) -> Vec<Vec3> {
    let step = width as f64 / side as f64;
    let mean = |row: &[Vec3], column: usize| -> Vec3 {
        let [start, end] = [column, column + 1].map(|edge| edge as f64 * step);
        let covered = |source: usize| (end.min((source + 1) as f64) - start.max(source as f64)) / step;
        (start as usize..(end.ceil() as usize).min(width))
            .map(|source| row[source] * covered(source) as f32)
            .sum()
    };
    (0..side).flat_map(|column| texels.chunks(width).map(move |row| mean(row, column))).collect()
}

fn resized(texels: &[Vec3], width: usize, side: usize) -> Vec<Vec3> {
    resized_and_turned(&resized_and_turned(texels, width, side), texels.len() / width, side)
}

impl Picture {
    pub fn new(width: usize, height: usize, colors: &[Vec3]) -> Result<Self, ProfileError> {
        if colors.is_empty() || width.checked_mul(height) != Some(colors.len()) {
            return Err(ProfileError::PictureSize);
        }
        if !colors.iter().all(|color| color.cmpge(Vec3::ZERO).all() && color.cmple(Vec3::ONE).all()) {
            return Err(ProfileError::PictureColor);
        }
        let side = width.max(height).min(Profile::PICTURE_SIDE).next_power_of_two();
        let mut texels = resized(colors, width, side);
        for level in 0..side.ilog2() {
            let finer = side >> level;
            texels.extend(resized(&texels[texels.len() - finer * finer..], finer, finer / 2));
        }
        Ok(Self { side, texels })
    }

    fn in_level(&self, level: u32, place: Vec2) -> Vec3 {
        let side = (self.side >> level).max(1);
        let texels = &self.texels[(self.side * self.side - side * side) / 3 * 4..];
        let at = (place * side as f32 - 0.5).max(Vec2::ZERO).min(Vec2::splat((side - 1) as f32));
        let next = |first: f32| (first as usize + 1).min(side - 1);
        let in_row = |row: usize| {
            texels[row * side + at.x as usize].lerp(texels[row * side + next(at.x)], at.x.fract())
        };
        in_row(at.y as usize).lerp(in_row(next(at.y)), at.y.fract())
    }

    /// `point` is from −1 to 1 each way, with y up. `blur` is a share of the picture's side.
    pub fn color_at(&self, point: Vec2, blur: f32) -> Vec3 {
        let place = 0.5 + Vec2::new(0.5, -0.5) * point;
        let level = (blur.min(1.0) * self.side as f32).max(1.0).log2();
        self.in_level(level as u32, place).lerp(self.in_level(level as u32 + 1, place), level.fract())
    }
}
