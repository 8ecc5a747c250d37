//! The directions along which a sky's shadows are tested: a Fibonacci lattice, warped to be dense where
//! the sky is bright.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::Panorama;
use crate::panorama::direction_at;

/// Every direction counts as brighter by this share of the mean, since some surfaces face only the dark.
const FLOOR: f32 = 0.25;
const GOLDEN_TURN: f64 = 0.381_966_011_250_105;
/// Keeps the lattice off the axes, along which walls so often run.
const FIRST_TURN: f64 = 0.137;

/// One of a set of directions that together stand for a sky without its suns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkyDirection {
    /// A unit vector, before the sky's rotation.
    pub towards: Vec3,
    /// In proportion to the light that it stands for. It is from 0 to 1.
    pub weight: Vec3,
}

fn running_sums(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let add = |sum: &mut f64, value: f64| {
        *sum += value;
        Some(*sum)
    };
    values.scan(0.0, add).collect()
}

/// The item in which this share of the whole is reached, and how far into it.
fn quantile(sums: &[f64], share: f64) -> (usize, f32) {
    let wanted = share * sums[sums.len() - 1];
    let index = sums.partition_point(|&sum| sum <= wanted).min(sums.len() - 1);
    let before = index.checked_sub(1).map_or(0.0, |before| sums[before]);
    (index, ((wanted - before) / (sums[index] - before)) as f32)
}

/// A set for each of `counts`.
pub(crate) fn sets(image: &Panorama, counts: &[u32]) -> Vec<Vec<SkyDirection>> {
    let floor = (FLOOR * image.total().element_sum() / (2.0 * TAU)).max(f32::MIN_POSITIVE);
    let importance = |texel: &Vec3| texel.element_sum() + floor;
    let sums_of = |texels: &[Vec3]| running_sums(texels.iter().map(|texel| importance(texel).into()));
    let in_rows: Vec<Vec<f64>> = image.texels.chunks(image.width).map(sums_of).collect();
    let of_row = |row: usize| in_rows[row][image.width - 1] * f64::from(image.solid_angle(row));
    let of_rows = running_sums((0..image.height).map(of_row));
    let direction = |index: u32, count: u32| {
        let (row, down) = quantile(&of_rows, (f64::from(index) + 0.5) / f64::from(count));
        let (column, across) = quantile(&in_rows[row], (FIRST_TURN + f64::from(index) * GOLDEN_TURN).fract());
        let [top, bottom] = [row, row + 1].map(|edge| (PI * edge as f32 / image.height as f32).cos());
        let v = (top + (bottom - top) * down).clamp(-1.0, 1.0).acos() / PI;
        let texel = image.texel(column, row);
        SkyDirection {
            towards: direction_at(Vec2::new((column as f32 + across) / image.width as f32, v)),
            weight: texel / importance(&texel),
        }
    };
    counts.iter().map(|&count| (0..count).map(|index| direction(index, count)).collect()).collect()
}
