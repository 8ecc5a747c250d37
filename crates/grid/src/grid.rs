use glam::DVec3;

use crate::{Cell, CellBox, Footprint, GridError, Plane, Volume};

/// Equal cells on a plane: endless square columns if the grid is flat, or cubes if it is layered.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Unchecked"))]
pub struct Grid {
    plane: Plane,
    cell_size: f64,
    layered: bool,
    bounds: Option<CellBox>,
}

impl Grid {
    /// An unbounded grid of columns, in which height plays no part.
    pub fn flat(plane: Plane, cell_size: f64) -> Result<Self, GridError> {
        if cell_size.is_normal() && cell_size > 0.0 {
            Ok(Self { plane, cell_size, layered: false, bounds: None })
        } else {
            Err(GridError::CellSize(cell_size))
        }
    }

    /// An unbounded grid of cubes, which tells floors apart.
    pub fn layered(plane: Plane, cell_size: f64) -> Result<Self, GridError> {
        Ok(Self { layered: true, ..Self::flat(plane, cell_size)? })
    }

    /// A flat grid [`within`](Self::within) `bounds`.
    pub fn covering(plane: Plane, bounds: [DVec3; 2], cell_size: f64) -> Result<Self, GridError> {
        Self::flat(plane, cell_size)?.within(bounds)
    }

    /// This grid, with every footprint clipped to the cells around a box along the world's axes,
    /// given as its least and greatest corner. Cells keep their indices.
    pub fn within(self, bounds: [DVec3; 2]) -> Result<Self, GridError> {
        let [min, max] = self.plane.local_bounds(bounds)?.map(|local| self.cell_at_local(local));
        self.clipped(CellBox { min, max })
    }

    fn clipped(self, cells: CellBox) -> Result<Self, GridError> {
        if cells.is_empty() {
            Err(GridError::Bounds)
        } else if cells.intersection(Self { bounds: None, ..self }.extent()) != cells {
            Err(GridError::TooFar)
        } else {
            Ok(Self { bounds: Some(cells), ..self })
        }
    }

    /// The plane on which it lies.
    #[inline]
    pub fn plane(&self) -> &Plane {
        &self.plane
    }

    /// The side of a cell.
    #[inline]
    pub fn cell_size(&self) -> f64 {
        self.cell_size
    }

    /// Whether its cells are cubes.
    #[inline]
    pub fn is_layered(&self) -> bool {
        self.layered
    }

    /// The cells to which footprints are clipped, if the grid has bounds.
    #[inline]
    pub fn bounds(&self) -> Option<CellBox> {
        self.bounds
    }

    /// The cell that holds `position`, whatever the bounds. A position beyond [`Cell::LIMIT`] gets
    /// a cell just past it.
    #[inline]
    pub fn cell_at(&self, position: DVec3) -> Cell {
        self.cell_at_local(self.plane.local_from_world(position))
    }

    /// The middle of a cube, or the point where the middle of a column meets the plane.
    #[inline]
    pub fn center(&self, cell: Cell) -> DVec3 {
        self.plane.world_from_local(self.local_center(cell))
    }

    /// The squared distance from `position` to the middle of a cube, or to the axis of a column.
    #[inline]
    pub fn distance_squared(&self, cell: Cell, position: DVec3) -> f64 {
        let offset = self.plane.local_from_world(position) - self.local_center(cell);
        if self.layered { offset.length_squared() } else { offset.truncate().length_squared() }
    }

    /// The cells that `volume` covers.
    #[inline]
    pub fn footprint(&self, volume: &Volume) -> Footprint {
        Footprint::new(self, volume)
    }

    /// Every cell that can be covered.
    #[inline]
    pub(crate) fn extent(&self) -> CellBox {
        let side = Cell::LIMIT;
        let height = if self.layered { Cell::LIMIT } else { 0 };
        let all = CellBox { min: Cell::new(-side, -side, -height), max: Cell::new(side, side, height) };
        self.bounds.unwrap_or(all)
    }

    #[inline]
    fn cell_at_local(&self, local: DVec3) -> Cell {
        let cell = Cell::around(local / self.cell_size);
        if self.layered { cell } else { Cell { layer: 0, ..cell } }
    }

    #[inline]
    fn local_center(&self, cell: Cell) -> DVec3 {
        let center = (glam::IVec3::from(cell).as_dvec3() + 0.5) * self.cell_size;
        if self.layered { center } else { center.with_z(0.0) }
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked {
    plane: Plane,
    cell_size: f64,
    layered: bool,
    bounds: Option<CellBox>,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Grid {
    type Error = GridError;

    fn try_from(Unchecked { plane, cell_size, layered, bounds }: Unchecked) -> Result<Self, GridError> {
        let grid = Self { layered, ..Self::flat(plane, cell_size)? };
        bounds.map_or(Ok(grid), |cells| grid.clipped(cells))
    }
}
