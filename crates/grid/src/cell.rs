use bytemuck::{Pod, Zeroable};
use glam::{DVec3, IVec3};

/// One cell of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Cell {
    /// Counts along the plane's `u`.
    pub i: i32,
    /// Counts along the plane's `v`.
    pub j: i32,
    /// Counts along the plane's normal. It is always 0 in a flat grid.
    pub layer: i32,
}

impl Cell {
    /// A grid ends this many cells from its origin. Nothing covers a cell beyond.
    pub const LIMIT: i32 = 1_000_000_000;

    /// The cell with these indices.
    #[inline]
    pub const fn new(i: i32, j: i32, layer: i32) -> Self {
        Self { i, j, layer }
    }

    /// The cell around a point that is measured in cells, or the first one past the limit.
    #[inline]
    pub(crate) fn around(point: DVec3) -> Self {
        // `f64::floor` is a library call on plain x86-64.
        let floor = |x: f64| {
            let whole = x as i64;
            let floor = whole.saturating_sub(i64::from(x < whole as f64));
            floor.clamp(i64::from(-Self::LIMIT - 1), i64::from(Self::LIMIT + 1)) as i32
        };
        Self::new(floor(point.x), floor(point.y), floor(point.z))
    }
}

impl From<IVec3> for Cell {
    #[inline]
    fn from(indices: IVec3) -> Self {
        Self::new(indices.x, indices.y, indices.z)
    }
}

impl From<Cell> for IVec3 {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::new(cell.i, cell.j, cell.layer)
    }
}

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CellBox {
    /// The least indices.
    pub min: Cell,
    /// The greatest indices.
    pub max: Cell,
}

impl CellBox {
    /// Holds nothing, and leaves a union unchanged.
    pub const EMPTY: Self =
        Self { min: Cell::new(i32::MAX, i32::MAX, i32::MAX), max: Cell::new(i32::MIN, i32::MIN, i32::MIN) };

    /// Whether it holds no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        IVec3::from(self.min).cmpgt(self.max.into()).any()
    }

    /// Whether it holds `cell`.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        !self.intersection(Self { min: cell, max: cell }).is_empty()
    }

    /// How many cells it has along `i`, `j` and the layers.
    #[inline]
    pub fn size(&self) -> [u64; 3] {
        let side = |min: i32, max: i32| (i64::from(max) - i64::from(min) + 1).max(0) as u64;
        [side(self.min.i, self.max.i), side(self.min.j, self.max.j), side(self.min.layer, self.max.layer)]
    }

    /// How many cells it holds, or `u64::MAX` if there are more.
    #[inline]
    pub fn count(&self) -> u64 {
        self.size().into_iter().fold(1, u64::saturating_mul)
    }

    /// The cells that are in both.
    #[must_use]
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: IVec3::from(self.min).max(other.min.into()).into(),
            max: IVec3::from(self.max).min(other.max.into()).into(),
        }
    }

    /// The least box that holds the corners of both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: IVec3::from(self.min).min(other.min.into()).into(),
            max: IVec3::from(self.max).max(other.max.into()).into(),
        }
    }

    /// Its cells: `i` counts fastest, then `j`, then the layer.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = if self.is_empty() { Self::EMPTY } else { self };
        (min.layer..=max.layer).flat_map(move |layer| {
            (min.j..=max.j).flat_map(move |j| (min.i..=max.i).map(move |i| Cell::new(i, j, layer)))
        })
    }
}
