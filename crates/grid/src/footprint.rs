//! Lengths here are in cells, along the grid's axes.

use glam::{DVec2, DVec3, IVec3};

use crate::volume::Cone;
use crate::{Cell, CellBox, Grid, Tile, Volume};

/// Stands in for an infinite radius, so that 0 × radius is a number.
const ENDLESS: f64 = 1e30;
/// Adding 2²³ to a small whole `f32` leaves it in the low bits.
const INTEGER_IN_MANTISSA: f32 = 8_388_608.0;
const EXPONENT_BIAS: f32 = 127.0;

/// The cells that a [`Volume`] covers. None is ever missed, and a few beside it may be included.
///
/// A **cube** is covered when all of these hold, each with [`PAD`](Self::PAD) to spare:
///
/// 1. It meets the volume's box along the grid's axes. Along a direction at the angle φ to its
///    axis, a cone of half-angle θ reaches `radius · max(0, cos(max(0, φ − θ)))`.
/// 2. It meets the sphere.
/// 3. For a cone, `across · cos θ − along · sin θ ≤ √3 / 2`, where the cube's centre lies `along`
///    the axis from the apex and `across` from the axis.
///
/// A **column** is covered when it meets that box, a disc around the volume's projection and, for a
/// leaning cone, four half-planes that touch the projection.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    bounds: CellBox,
    /// Of the sphere or the disc. For a disc, z lies within layer 0.
    center: DVec3,
    radius_squared: f64,
    cut: Cut,
}

#[derive(Clone, Copy, Debug)]
enum Cut {
    None,
    Cone(Cone),
    Edges([Edge; 4]),
}

/// A half-plane, as the limit that it sets on a row whose middle is `y` from the disc's centre:
/// `(offset − y · normal_y) / normal_x`.
#[derive(Clone, Copy, Debug)]
struct Edge {
    offset: f64,
    normal_y: f64,
    over_normal_x: f64,
}

/// In each of `N` rows, the cells from `start` up to `end`.
struct Rows<const N: usize> {
    start: [i32; N],
    end: [i32; N],
}

impl Footprint {
    /// Volumes are widened by this fraction of a cell, so that rounding loses nothing.
    pub const PAD: f64 = 1e-3;

    #[inline]
    pub(crate) fn new(grid: &Grid, volume: &Volume) -> Self {
        let scale = grid.cell_size().recip();
        let apex = grid.plane().local_from_world(volume.apex) * scale;
        if !(apex.is_finite() && volume.radius >= 0.0) {
            return Self { bounds: CellBox::EMPTY, center: DVec3::ZERO, radius_squared: 0.0, cut: Cut::None };
        }
        let radius = (volume.radius * scale).min(ENDLESS);
        let cone = volume.cone.map(|cone| Cone { axis: grid.plane().along_axes(cone.axis), ..cone });
        let [below, above] = cone.map_or([DVec3::ONE; 2], |cone| {
            [(-cone.axis).map(|along| cone.support(along)), cone.axis.map(|along| cone.support(along))]
        });
        let mut bounds = CellBox {
            min: Cell::around(apex - below * radius - Self::PAD),
            max: Cell::around(apex + above * radius + Self::PAD),
        };
        let (center, radius, cut) = if grid.is_layered() {
            (apex, radius, cone.map_or(Cut::None, Cut::Cone))
        } else {
            bounds.min.layer = 0;
            bounds.max.layer = 0;
            let (shift, radius, cut) = cone.map_or((DVec2::ZERO, radius, Cut::None), |c| project(&c, radius));
            ((apex.truncate() + shift).extend(0.5), radius, cut)
        };
        let radius_squared = (radius + Self::PAD) * (radius + Self::PAD);
        Self { bounds: bounds.intersection(grid.extent()), center, radius_squared, cut }
    }

    /// A box that holds every covered cell. For an endless volume it is as wide as the grid.
    #[inline]
    pub fn bounds(&self) -> CellBox {
        self.bounds
    }

    /// Whether it covers `cell`.
    #[inline]
    pub fn covers(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && {
            let Rows { start: [start], end: [end] } = self.rows(cell.j, cell.layer);
            (start..end).contains(&cell.i) && self.cone_meets(cell)
        }
    }

    /// The covered cells, row by row. Check [`bounds`](Self::bounds) first if there may be too many.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let first_column = CellBox { max: Cell { i: self.bounds.min.i, ..self.bounds.max }, ..self.bounds };
        let rows = if self.bounds.is_empty() { CellBox::EMPTY } else { first_column };
        rows.cells()
            .flat_map(move |row| {
                let Rows { start: [start], end: [end] } = self.rows(row.j, row.layer);
                (start..end).map(move |i| Cell { i, ..row })
            })
            .filter(move |&cell| self.cone_meets(cell))
    }

    /// Those of a tile's cells in the mask `among` that it covers.
    #[inline]
    pub fn in_tile(&self, tile: Tile, among: u64) -> u64 {
        if self.bounds.intersection(tile.bounds()).is_empty() {
            return 0;
        }
        let Cell { j, layer, .. } = tile.corner;
        self.mask(&self.rows(j, layer), tile, among & self.rows_in_bounds(j))
    }

    /// Calls `visit` with each tile that has covered cells, and their mask. This is the fastest way
    /// to list them.
    #[inline]
    pub fn for_each_tile(&self, mut visit: impl FnMut(Tile, u64)) {
        if self.bounds.is_empty() {
            return;
        }
        let CellBox { min, max } = self.bounds;
        for layer in min.layer..max.layer + 1 {
            for j in (min.j >> 3..(max.j >> 3) + 1).map(|band| band << 3) {
                let rows = self.rows(j, layer);
                let among = self.rows_in_bounds(j);
                for i in (min.i >> 3..(max.i >> 3) + 1).map(|column| column << 3) {
                    let tile = Tile { corner: Cell::new(i, j, layer) };
                    let mask = self.mask(&rows, tile, among);
                    if mask != 0 {
                        visit(tile, mask);
                    }
                }
            }
        }
    }

    /// Where the sphere or disc, the edges and the box's sides cross the `N` rows from `j`. Every
    /// query goes through this, so that all agree to the last bit. It is written to vectorise.
    #[inline]
    fn rows<const N: usize>(&self, j: i32, layer: i32) -> Rows<N> {
        let gap = |middle: f64| greater(middle.abs() - 0.5, 0.0);
        let height = gap(f64::from(layer) + 0.5 - self.center.z);
        let section = self.radius_squared - height * height;
        let first = f64::from(j) + 0.5;
        let mut y = [0.0; N];
        let mut left = [0.0; N];
        let mut right = [0.0; N];
        for row in 0..N {
            y[row] = first + row as f64 - self.center.y;
            let squared = section - gap(y[row]) * gap(y[row]);
            right[row] = if squared >= 0.0 { squared.sqrt() + 0.5 } else { -1.0 };
            left[row] = -right[row];
        }
        if let Cut::Edges(edges) = &self.cut {
            for edge in edges {
                for row in 0..N {
                    let limit = (edge.offset - y[row] * edge.normal_y) * edge.over_normal_x;
                    if edge.over_normal_x > 0.0 {
                        right[row] = lesser(limit, right[row]);
                    } else {
                        left[row] = greater(limit, left[row]);
                    }
                }
            }
        }
        // A cell is in when its middle lies between the limits, so rounding them gives the range.
        let least = f64::from(self.bounds.min.i);
        let most = f64::from(self.bounds.max.i) + 1.0;
        let index = |x: f64| round(lesser(greater(x + self.center.x, least), most));
        let mut rows = Rows { start: [0; N], end: [0; N] };
        for row in 0..N {
            rows.start[row] = index(left[row]);
            rows.end[row] = index(right[row]);
        }
        rows
    }

    /// The mask of those of the eight rows from `j` that lie in the box; at least one must.
    #[inline]
    fn rows_in_bounds(&self, j: i32) -> u64 {
        let before = self.bounds.min.j.saturating_sub(j).max(0);
        let after = (j + 7).saturating_sub(self.bounds.max.j).max(0);
        u64::MAX << (8 * before) & u64::MAX >> (8 * after)
    }

    #[inline]
    fn mask(&self, rows: &Rows<8>, tile: Tile, among: u64) -> u64 {
        // 2ⁿ is made in a float's exponent, since plain x86-64 cannot shift lanes by different amounts.
        let power = |i: i32| {
            let n = ((i - tile.corner.i) as f32).clamp(0.0, 8.0) + INTEGER_IN_MANTISSA + EXPONENT_BIAS;
            f32::from_bits(n.to_bits() << 23)
        };
        let mut bytes = [0; 8];
        for (row, byte) in bytes.iter_mut().enumerate() {
            let bits = power(rows.end[row]) - power(rows.start[row]);
            *byte = (if bits > 0.0 { bits } else { 0.0 } + INTEGER_IN_MANTISSA).to_bits() as u8;
        }
        let mask = u64::from_le_bytes(bytes) & among;
        if !matches!(self.cut, Cut::Cone(_)) {
            return mask;
        }
        Tile::bits(mask).fold(0, |kept, bit| kept | u64::from(self.cone_meets(tile.cell(bit))) << bit)
    }

    #[inline]
    fn cone_meets(&self, cell: Cell) -> bool {
        const HALF_DIAGONAL: f64 = 0.866_025_403_784_438_6;
        let Cut::Cone(cone) = &self.cut else { return true };
        cone.meets_sphere(IVec3::from(cell).as_dvec3() + 0.5 - self.center, HALF_DIAGONAL + Self::PAD)
    }
}

/// Bounds a cone's projection by a disc, given as its offset from the apex and its radius, and edges.
#[inline]
fn project(cone: &Cone, radius: f64) -> (DVec2, f64, Cut) {
    let lean = cone.axis.truncate();
    let slant = lean.length();
    // The sphere through the rim holds the cap, and its disc may hold the apex too. It is the tighter
    // of the two, but an endless cone's lies too far off to be exact near the apex.
    let (shift, disc) = if cone.cos > 0.0 && slant * cone.cos <= cone.sin && radius < 1e9 {
        (lean * (radius * cone.cos), radius * cone.sin)
    } else {
        (DVec2::ZERO, radius * cone.support(slant))
    };
    if slant * radius < 0.01 {
        return (shift, disc, Cut::None);
    }
    let forward = lean / slant;
    let side = forward.perp();
    // The normals of the two tangents from the apex; both point backwards once the apex is inside.
    let back = (cone.sin / slant).min(1.0);
    let out = (1.0 - back * back).sqrt();
    let edges = [side, -side, out * side - back * forward, -out * side - back * forward].map(|normal| {
        let half_cell = 0.5 * normal.abs().element_sum();
        Edge {
            offset: radius * cone.support(normal.dot(lean)) - normal.dot(shift) + half_cell + Footprint::PAD,
            normal_y: normal.y,
            over_normal_x: normal.x.abs().max(1e-30).recip().copysign(normal.x),
        }
    });
    (shift, disc, Cut::Edges(edges))
}

/// Unlike `f64::max` this is one instruction. It gives `b` if `a` is NaN.
#[inline]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// Adding 1.5 × 2⁵² leaves the nearest integer in the low bits.
#[inline]
fn round(x: f64) -> i32 {
    (x + 6_755_399_441_055_744.0).to_bits() as i32
}
