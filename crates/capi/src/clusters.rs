//! The lights of each cell of a grid, with no scene and no GPU.

use lampgrid_cluster::{Cell, CellBox, Clusters, Grid, LightId, Options, Plane};

use crate::border::{self, Growing, Out, OutList, struct_size};
use crate::light::{LampgridLight, read_light, read_lights};
use crate::registry::Registry;
use crate::settings::capacity;
use crate::status::{LampgridStatus, Result, guard, unknown};
use crate::values::{LampgridBool, LampgridPoint};

/// The lights of every cell of a grid. A light's index is its place in the array that was assigned.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridClusters {
    pub id: u64,
}

static CLUSTERS: Registry<Clusters> = Registry::new("clusters");

/// One of the `LAMPGRID_PLANE_` constants. Its two letters are the axes along which `i` and `j` count.
pub type LampgridPlane = u32;
/// The ground, where y is up.
pub const LAMPGRID_PLANE_XZ: LampgridPlane = 0;
/// The ground, where z is up.
pub const LAMPGRID_PLANE_XY: LampgridPlane = 1;
/// The ground, where x is up.
pub const LAMPGRID_PLANE_YZ: LampgridPlane = 2;

/// A grid, and how lights are assigned to it. A light with no range needs a cut-off or bounds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridGrid {
    pub struct_size: u32,
    pub plane: LampgridPlane,
    /// The side of a cell; 1 by default.
    pub cell_size: f64,
    /// Whether cells are cubes, which tell floors apart. Otherwise they are endless columns.
    pub layered: LampgridBool,
    /// The most lights that a cell keeps; 0 drops none.
    pub capacity: u32,
    /// A light ends where it gives less than this.
    pub cutoff_lux: f32,
    /// Whether only the cells around the box from `bounds_min` to `bounds_max` get lights.
    pub has_bounds: LampgridBool,
    pub bounds_min: LampgridPoint,
    pub bounds_max: LampgridPoint,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridGrid {}

impl Default for LampgridGrid {
    fn default() -> Self {
        Self {
            struct_size: struct_size::<Self>(),
            plane: LAMPGRID_PLANE_XZ,
            cell_size: 1.0,
            layered: false.into(),
            capacity: 0,
            cutoff_lux: 0.0,
            has_bounds: false.into(),
            bounds_min: LampgridPoint::default(),
            bounds_max: LampgridPoint::default(),
        }
    }
}

impl LampgridGrid {
    fn cells(&self) -> Result<Grid> {
        let plane = match self.plane {
            LAMPGRID_PLANE_XZ => Plane::XZ,
            LAMPGRID_PLANE_XY => Plane::XY,
            LAMPGRID_PLANE_YZ => Plane::YZ,
            other => return Err(unknown("plane", other)),
        };
        let make = if self.layered != 0 { Grid::layered } else { Grid::flat };
        let grid = make(plane, self.cell_size)?;
        let bounds = [self.bounds_min.into(), self.bounds_max.into()];
        Ok(if self.has_bounds != 0 { grid.within(bounds)? } else { grid })
    }
}

/// One cell. Its layer is 0 unless the grid is layered.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridCell {
    pub i: i32,
    pub j: i32,
    pub layer: i32,
}

/// Where one cell's list lies in `lampgrid_clusters_lists`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridSpan {
    pub offset: u32,
    pub count: u32,
}

/// Fills a grid of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_grid_defaults(grid: *mut LampgridGrid, size: usize) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(grid, size) }
}

/// Assigns lights to all the cells that they cover.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_clusters_create(
    grid: *const LampgridGrid,
    lights: *const LampgridLight,
    count: usize,
    clusters: *mut LampgridClusters,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (out, grid, lights) = unsafe {
            (Out::new(clusters, "clusters")?, border::read(grid, "grid")?, read_lights(lights, count)?)
        };
        let options = Options::from(capacity(grid.capacity)).with_cutoff(grid.cutoff_lux);
        let clusters = Clusters::assign(&grid.cells()?, &lights, options)?;
        out.set(LampgridClusters { id: CLUSTERS.add(clusters) });
        Ok(())
    })
}

/// Frees the clusters. A null handle is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_clusters_destroy(clusters: LampgridClusters) -> LampgridStatus {
    guard(|| CLUSTERS.destroy(clusters.id))
}

/// Starts again with other lights, in the same memory. If one of them is refused, none may be left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_clusters_reassign(
    clusters: LampgridClusters,
    lights: *const LampgridLight,
    count: usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let lights = unsafe { read_lights(lights, count) }?;
        CLUSTERS.with(clusters.id, |clusters| Ok(clusters.reassign(&lights)?))
    })
}

/// Replaces one light, at a cost that follows the cells that change. The index after the last adds one, and a
/// light of no intensity is in no cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_clusters_set_light(
    clusters: LampgridClusters,
    index: u32,
    light: *const LampgridLight,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let light = unsafe { read_light(light) }?;
        CLUSTERS.with(clusters.id, |clusters| {
            if index as usize == clusters.lights().len() {
                clusters.push(light)?;
            } else {
                clusters.set(LightId(index), light)?;
            }
            Ok(())
        })
    })
}

/// Lists the lights of the cell around `position`, by ascending index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_clusters_at(
    clusters: LampgridClusters,
    position: LampgridPoint,
    items: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutList::new(items, capacity, count) }?;
        CLUSTERS.with(clusters.id, |clusters| set_indices(out, clusters.at(position.into())))
    })
}

/// Gives the cell around `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_clusters_cell_at(
    clusters: LampgridClusters,
    position: LampgridPoint,
    cell: *mut LampgridCell,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { Out::new(cell, "cell") }?;
        let Cell { i, j, layer } =
            CLUSTERS.with(clusters.id, |clusters| Ok(clusters.grid().cell_at(position.into())))?;
        out.set(LampgridCell { i, j, layer });
        Ok(())
    })
}

/// Lists the lights of all cells, as one array to upload. Edits leave gaps in it, which no span points into.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_clusters_lists(
    clusters: LampgridClusters,
    items: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutList::new(items, capacity, count) }?;
        CLUSTERS.with(clusters.id, |clusters| set_indices(out, clusters.ids()))
    })
}

/// Lists the span of each cell from `first` to `last`, both included: `i` counts fastest, then `j`, then the layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_clusters_spans(
    clusters: LampgridClusters,
    first: LampgridCell,
    last: LampgridCell,
    items: *mut LampgridSpan,
    capacity: usize,
    count: *mut usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutList::new(items, capacity, count) }?;
        let [min, max] = [first, last].map(|cell| Cell::new(cell.i, cell.j, cell.layer));
        let cells = CellBox { min, max };
        let cell_count = u32::try_from(cells.count()).map_err(|_| {
            LampgridStatus::Invalid.because("a table of spans has at most 4,294,967,295 cells")
        })?;
        CLUSTERS.with(clusters.id, |clusters| {
            let spans = cells.cells().map(|cell| clusters.span(cell));
            out.set(
                cell_count as usize,
                spans.map(|span| LampgridSpan { offset: span.offset, count: span.count }),
            )
        })
    })
}

fn set_indices(out: OutList<u32>, lights: &[LightId]) -> Result<()> {
    out.set(lights.len(), lights.iter().map(|light| light.0))
}
