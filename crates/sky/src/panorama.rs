//! Equirectangular images.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use rayon::prelude::*;

/// Luminance in every direction. +y is at the top, and u = 0.5 + atan2(z, x) ÷ 2π.
#[derive(Clone, Debug, PartialEq)]
pub struct Panorama {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) texels: Vec<Vec3>,
}

/// The direction at a place in the unit square.
pub(crate) fn direction_at(place: Vec2) -> Vec3 {
    let (level, y) = (PI * place.y).sin_cos();
    let (z, x) = (TAU * (place.x - 0.5)).sin_cos();
    Vec3::new(level * x, y, level * z)
}

/// The share of the sphere that lies above the height `v` of the unit square.
fn share_above(v: f64) -> f64 {
    (0.5 * std::f64::consts::PI * v).sin().powi(2)
}

/// The old texels that make up a new one along an axis, each with its share by `measure`.
fn overlaps(index: usize, new: usize, old: usize, measure: fn(f64) -> f64) -> Vec<(usize, f32)> {
    let edge = |index: usize, count: usize| measure(index as f64 / count as f64);
    let start = edge(index, new);
    let end = edge(index + 1, new);
    let share = |part: usize| (edge(part + 1, old).min(end) - edge(part, old).max(start)) / (end - start);
    (index * old / new..((index + 1) * old).div_ceil(new)).map(|part| (part, share(part) as f32)).collect()
}

impl Panorama {
    /// `texel` is given each column and row.
    pub(crate) fn from_fn(width: usize, height: usize, texel: impl Fn(usize, usize) -> Vec3 + Sync) -> Self {
        let texels = (0..width * height).into_par_iter().map(|index| texel(index % width, index / width));
        Self { width, height, texels: texels.collect() }
    }

    /// Its columns and rows.
    pub fn size(&self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    /// In rows from the top.
    pub fn texels(&self) -> &[Vec3] {
        &self.texels
    }

    /// Interpolates between the four texels around a direction.
    pub fn sample(&self, direction: Vec3) -> Vec3 {
        let u = 0.5 + direction.z.atan2(direction.x) / TAU;
        let v = direction.x.hypot(direction.z).atan2(direction.y) / PI;
        // A turn further on, so that it is never negative.
        let x = (u + 1.0) * self.width as f32 - 0.5;
        let y = (v * self.height as f32 - 0.5).max(0.0);
        let in_row = |row: usize| {
            let texel = |column: usize| self.texel(column % self.width, row.min(self.height - 1));
            texel(x as usize).lerp(texel(x as usize + 1), x.fract())
        };
        in_row(y as usize).lerp(in_row(y as usize + 1), y.fract())
    }

    pub(crate) fn texel(&self, column: usize, row: usize) -> Vec3 {
        self.texels[row * self.width + column]
    }

    /// To a texel's centre.
    pub(crate) fn direction(&self, column: usize, row: usize) -> Vec3 {
        let center = Vec2::new(column as f32, row as f32) + 0.5;
        direction_at(center / Vec2::new(self.width as f32, self.height as f32))
    }

    /// Of one texel of a row.
    pub(crate) fn solid_angle(&self, row: usize) -> f32 {
        let above = |row: usize| share_above(row as f64 / self.height as f64);
        2.0 * TAU * (above(row + 1) - above(row)) as f32 / self.width as f32
    }

    /// The integral over the sphere.
    pub(crate) fn total(&self) -> Vec3 {
        let rows = self.texels.chunks(self.width).enumerate();
        rows.map(|(row, texels)| texels.iter().sum::<Vec3>() * self.solid_angle(row)).sum()
    }

    /// The same light in other texels.
    pub(crate) fn resized(&self, width: usize, height: usize) -> Self {
        let columns: Vec<_> = (0..width).map(|column| overlaps(column, width, self.width, |u| u)).collect();
        let rows: Vec<_> = (0..height).map(|row| overlaps(row, height, self.height, share_above)).collect();
        Self::from_fn(width, height, |column, row| {
            let in_row = |old_row: usize| -> Vec3 {
                columns[column].iter().map(|&(old, share)| self.texel(old, old_row) * share).sum()
            };
            rows[row].iter().map(|&(old, share)| in_row(old) * share).sum()
        })
    }
}
