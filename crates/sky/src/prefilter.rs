//! Blurs a sky by GGX lobes that are seen head on (Karis 2013). Each texel sums a quadtree of the image,
//! finely where the lobe is steep, so there is no noise however bright a spot is.
//!
//! The tree is the same in each of some sectors about the vertical, so one walk serves a texel in each.

use std::f32::consts::PI;

use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use crate::Panorama;

/// Each is one of the coarsest cells wide.
const SECTORS: usize = 32;
/// A cell is taken whole if it is smaller than this share of the lobe's width, or of its distance from the peak.
const FINENESS: f32 = 0.5;

/// The image at one size.
struct Tier {
    image: Panorama,
    centers: Vec<Vec3>,
    /// By row.
    solid_angles: Vec<f32>,
}

impl Tier {
    fn new(image: Panorama) -> Self {
        let centers =
            Panorama::from_fn(image.width, image.height, |column, row| image.direction(column, row));
        let solid_angles = (0..image.height).map(|row| image.solid_angle(row)).collect();
        Self { image, centers: centers.texels, solid_angles }
    }
}

/// An image at every size.
pub(crate) struct Quadtree {
    /// The coarsest first.
    tiers: Vec<Tier>,
}

/// The sums of one lobe, and of its like in each further sector.
struct Walk {
    peak: Vec3,
    alpha_squared: f32,
    weight: f32,
    luminances: [Vec3A; SECTORS],
}

impl Quadtree {
    /// The image's width is a power of two of at least [`SECTORS`], and twice its height.
    pub fn new(image: &Panorama) -> Self {
        let halved = |image: &Panorama| {
            (image.width > SECTORS).then(|| image.resized(image.width / 2, image.height / 2))
        };
        let mut tiers: Vec<Tier> =
            std::iter::successors(Some(image.clone()), halved).map(Tier::new).collect();
        tiers.reverse();
        Self { tiers }
    }

    /// `alpha` is the square of the roughness. With 1, the lobe is the cosine.
    pub fn blurred(&self, alpha: f32, width: usize) -> Panorama {
        let shape = Panorama { width, height: width / 2, texels: Vec::new() };
        let sector_width = width / SECTORS;
        let walk_from = |index: usize| {
            let peak = shape.direction(index % sector_width, index / sector_width);
            let luminances = [Vec3A::ZERO; SECTORS];
            let mut walk = Walk { peak, alpha_squared: alpha * alpha, weight: 0.0, luminances };
            for cell in 0..self.tiers[0].centers.len() {
                self.add(&mut walk, 0, cell % SECTORS, cell / SECTORS);
            }
            walk
        };
        let walks: Vec<Walk> = (0..sector_width * shape.height).into_par_iter().map(walk_from).collect();
        Panorama::from_fn(shape.width, shape.height, |column, row| {
            let walk = &walks[row * sector_width + column % sector_width];
            Vec3::from(walk.luminances[column / sector_width] / walk.weight)
        })
    }

    fn add(&self, walk: &mut Walk, depth: usize, column: usize, row: usize) {
        let Tier { image, centers, solid_angles } = &self.tiers[depth];
        let side = PI / image.height as f32;
        let cosine = centers[row * image.width + column].dot(walk.peak);
        let sin_half_squared = 0.5 - 0.5 * cosine;
        let spread = walk.alpha_squared + (1.0 - walk.alpha_squared) * sin_half_squared;
        // A reflection turns twice as far as its normal.
        if (0.5 * side / FINENESS).powi(2) > spread && depth + 1 < self.tiers.len() {
            for child in 0..4 {
                self.add(walk, depth + 1, 2 * column + child % 2, 2 * row + child / 2);
            }
        } else if cosine > 0.0 {
            // Over the lobe's peak, so that no sum overflows.
            let weight = solid_angles[row] * cosine * (walk.alpha_squared / spread).powi(2);
            let texels = &image.texels[row * image.width..][..image.width];
            walk.weight += weight;
            for (sector, sum) in walk.luminances.iter_mut().enumerate() {
                *sum += Vec3A::from(texels[(column + (sector << depth)) & (image.width - 1)]) * weight;
            }
        }
    }
}
