//! The highlight of an area light, by linearly transformed cosines (Heitz, Dupuy, Hill and Neubelt 2016).
//! The twin of `shaders/lib/highlight.wgsl`.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec4};
use lampgrid_scene::{Outline, axes_across};

const SIDE: usize = Highlight::TABLE_SIDE as usize;
/// That of the sharpest highlight.
const LEAST_ROUGHNESS: f32 = 0.044_721_36;

static TABLE: LazyLock<Vec<[f32; 4]>> = LazyLock::new(|| {
    let (numbers, _) = include_bytes!("highlight.bin").as_chunks();
    numbers.as_chunks().0.iter().map(|texel: &[[u8; 4]; 4]| texel.map(f32::from_le_bytes)).collect()
});

/// GGX's lobe for one roughness and one view.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Highlight {
    /// The share of even light that it reflects if its Fresnel factor is 1.
    pub albedo: f32,
    /// The part of that which Schlick's term has, and so is white whatever the reflectance head on.
    pub grazing: f32,
    /// The rows of the map that makes a cosine lobe about z of it.
    rows: [Vec3; 3],
}

impl Highlight {
    /// The [table](Self::table) has this many steps of roughness and of view.
    pub const TABLE_SIDE: u32 = 32;

    /// What `cargo xtask highlights` has fitted. Rows run over √(1 − the view's cosine), and pairs of texels over
    /// the roughness. The first has the map's xx, xz, zx and zz, and the second the albedo and its grazing part.
    pub fn table() -> &'static [[f32; 4]] {
        &TABLE
    }

    /// The lobe about the unit `normal`, as it is seen from `to_eye`.
    pub fn new(normal: Vec3, to_eye: Vec3, roughness: f32) -> Self {
        let cosine = normal.dot(to_eye).abs().min(1.0);
        let at = Vec2::new(roughness.clamp(LEAST_ROUGHNESS, 1.0), (1.0 - cosine).sqrt()) * (SIDE - 1) as f32;
        let [column, row] = at.to_array().map(|step| (step as usize).min(SIDE - 2));
        let look_up = |texel: usize| {
            let entry =
                |column: usize, row: usize| Vec4::from_array(TABLE[2 * (row * SIDE + column) + texel]);
            let in_row = |row: usize| entry(column, row).lerp(entry(column + 1, row), at.x - column as f32);
            in_row(row).lerp(in_row(row + 1), at.y - row as f32)
        };
        let map = look_up(0);
        let sums = look_up(1);
        // Twice, since little is left of a view along the normal but rounding.
        let square =
            |vector: Vec3| vector.reject_from_normalized(normal).normalize_or(axes_across(normal)[0]);
        let tangent = square(square(to_eye));
        let rows =
            [tangent * map.x + normal * map.y, normal.cross(tangent), tangent * map.z + normal * map.w];
        Self { albedo: sums.x, grazing: sums.y, rows }
    }

    /// The share of the lobe that an outline covers.
    #[inline]
    pub fn covered_by(&self, outline: &Outline) -> f32 {
        let mapped = outline.mapped(|vector| Vec3::from_array(self.rows.map(|row| row.dot(vector))));
        mapped.light_vector(Vec3::Z).z.max(0.0) / PI
    }
}
