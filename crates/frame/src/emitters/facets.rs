//! A mesh's emissive surface as triangles of one colour each.

use glam::{Mat3, Vec2, Vec3};
use lampgrid_scene::{Mesh, Scene};

use super::glow::{Glow, Mapped};

/// A textured mesh is cut into about this many facets, unless it has more triangles or fewer texels.
const TEXTURED_FACETS: f32 = 2048.0;
/// A facet's colour is the mean of so many samples along each side.
const SAMPLES_A_SIDE: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Facet {
    /// Counter-clockwise as seen from the front.
    pub corners: [Vec3; 3],
    /// Kept, since the slivers that cuts leave would not give it again.
    pub normal: Vec3,
    pub luminance: Vec3,
    pub is_double_sided: bool,
}

impl Facet {
    pub fn area(&self) -> f32 {
        let [a, b, c] = self.corners;
        0.5 * (b - a).cross(c - a).length()
    }

    /// In proportion to the light that it gives from one side.
    pub fn power(&self) -> f32 {
        self.area() * self.luminance.element_sum()
    }

    /// The least and the greatest coordinate of its corners along `axis`.
    pub fn span(&self, axis: Vec3) -> [f32; 2] {
        let along = Vec3::from_array(self.corners.map(|corner| corner.dot(axis)));
        [along.min_element(), along.max_element()]
    }

    /// Adds its part where `axis · point` is below `limit` to the first list, and the rest to the second.
    pub fn cut_into(&self, axis: Vec3, limit: f32, sides: &mut [Vec<Self>; 2]) {
        let heights = self.corners.map(|corner| corner.dot(axis) - limit);
        let side_of = |corner: usize| usize::from(heights[corner % 3] >= 0.0);
        let is_alone = |corner: &usize| {
            side_of(*corner) != side_of(corner + 1) && side_of(*corner) != side_of(corner + 2)
        };
        let Some(lone) = (0..3).find(is_alone) else { return sides[side_of(0)].push(*self) };
        let [a, b, c] = [0, 1, 2].map(|step| self.corners[(lone + step) % 3]);
        let crossing = |step: usize| heights[lone] / (heights[lone] - heights[(lone + step) % 3]);
        let on_ab = a.lerp(b, crossing(1));
        let on_ac = a.lerp(c, crossing(2));
        let parts = [(lone, [a, on_ab, on_ac]), (lone + 1, [on_ab, b, c]), (lone + 1, [on_ab, c, on_ac])];
        for (corner, corners) in parts {
            let part = Self { corners, ..*self };
            sides[side_of(corner)].extend((part.area() > 1e-5 * self.area()).then_some(part));
        }
    }
}

/// The corners, as weights of a triangle's second and third, of the `side`² like triangles that it is made of.
fn tiles(side: u32) -> impl Iterator<Item = [Vec2; 3]> {
    let at = move |x: u32, y: u32| Vec2::new(x as f32, y as f32) / side as f32;
    (0..side).flat_map(move |y| {
        let upright = (0..side - y).map(move |x| [at(x, y), at(x + 1, y), at(x, y + 1)]);
        upright.chain((1..side - y).map(move |x| [at(x, y), at(x, y + 1), at(x - 1, y + 1)]))
    })
}

fn mixed<T: Copy + std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(
    [a, b, c]: [T; 3],
    weights: Vec2,
) -> T {
    a * (1.0 - weights.x - weights.y) + b * weights.x + c * weights.y
}

/// Those that give light, once the mesh is stretched. `glows` is by material index.
pub(super) fn facets_of(scene: &Scene, mesh: &Mesh, glows: &[Option<Glow>], stretch: Mat3) -> Vec<Facet> {
    let glowing = || {
        mesh.faces()
            .filter_map(|(vertices, material)| Some((vertices, glows[material.index() as usize].as_ref()?)))
    };
    let corners_of =
        |vertices: [u32; 3]| vertices.map(|vertex| stretch * mesh.pose.positions[vertex as usize]);
    let across = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a);
    let whole: f32 = glowing().map(|(vertices, _)| across(corners_of(vertices)).length()).sum();

    let mut facets = Vec::new();
    for ([a, b, c], glow) in glowing() {
        // A mirroring transform keeps each triangle's front.
        let vertices = if stretch.determinant() < 0.0 { [a, c, b] } else { [a, b, c] };
        let corners = corners_of(vertices);
        let (normal, size) = across(corners).normalize_and_length();
        let uvs = |set: u8| {
            vertices
                .map(|vertex| mesh.uvs[usize::from(set)].get(vertex as usize).copied().unwrap_or_default())
        };
        let alphas = vertices.map(|vertex| mesh.colors.get(vertex as usize).map_or(1.0, |color| color.w));
        let [color, alpha] = [glow.texture, glow.alpha_texture].map(|used| Mapped::new(scene, used, uvs));
        let texels = color.iter().chain(&alpha).map(Mapped::texels).fold(0.0, f32::max);
        let side = ((TEXTURED_FACETS * size / whole).min(4.0 * texels).sqrt() as u32).max(1);
        let samples_a_side = if texels > 1.0 { SAMPLES_A_SIDE } else { 1 };
        let samples = (side * samples_a_side).pow(2) as f32;

        let luminance_at = |weights: Vec2| {
            let texel = color.as_ref().map_or(Vec3::ONE, |it| it.sample(weights, samples).truncate());
            // Coarser levels would move a cut-out's edge.
            let alpha = alpha.as_ref().map_or(1.0, |it| it.sample(weights, f32::INFINITY).w);
            glow.luminance(texel, alpha * mixed(alphas, weights))
        };
        for tile in tiles(side) {
            let sum: Vec3 =
                tiles(samples_a_side).map(|[a, b, c]| luminance_at(mixed(tile, (a + b + c) / 3.0))).sum();
            let facet = Facet {
                corners: tile.map(|weights| mixed(corners, weights)),
                normal,
                luminance: sum / samples_a_side.pow(2) as f32,
                is_double_sided: glow.is_double_sided,
            };
            facets.extend(facet.power().is_normal().then_some(facet));
        }
    }
    facets
}
