use lampgrid_grid::glam::{DVec3, dvec3};
use lampgrid_grid::{Cell, CellBox, Grid, GridError, Plane, Tile};
use proptest::prelude::*;

pub fn vector(size: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-size..size).prop_map(DVec3::from_array)
}

pub fn any_plane() -> impl Strategy<Value = Plane> {
    prop_oneof![
        prop::sample::select(vec![Plane::XZ, Plane::XY, Plane::YZ]),
        (vector(9.0), vector(1.0)).prop_map(|(origin, normal)| Plane::new(origin, normal).unwrap()),
        (vector(1e5), vector(1.0), vector(1.0))
            .prop_map(|(origin, u, v)| Plane::from_axes(origin, u, v).unwrap()),
    ]
}

#[test]
fn cells_are_floors_of_the_position_in_the_frame() {
    let at = dvec3(-0.5, 4.0, 7.9);
    assert_eq!(Grid::flat(Plane::XZ, 2.0).unwrap().cell_at(at), Cell::new(-1, 3, 0));
    assert_eq!(Grid::layered(Plane::XZ, 2.0).unwrap().cell_at(at), Cell::new(-1, 3, 2));
    assert_eq!(Grid::layered(Plane::XY, 2.0).unwrap().cell_at(at), Cell::new(-1, 2, 3));
    assert_eq!(Grid::layered(Plane::YZ, 2.0).unwrap().cell_at(-at), Cell::new(-2, -4, 0));
}

#[test]
fn bad_grids_are_refused() {
    for size in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e-320] {
        assert!(matches!(Grid::flat(Plane::XZ, size), Err(GridError::CellSize(_))), "{size}");
    }
    assert_eq!(Plane::new(DVec3::ZERO, DVec3::ZERO), Err(GridError::Axes));
    assert_eq!(Plane::new(DVec3::NAN, DVec3::Y), Err(GridError::Origin));
    for v in [DVec3::NEG_X, DVec3::ZERO, DVec3::NAN, DVec3::INFINITY] {
        assert_eq!(Plane::from_axes(DVec3::ZERO, DVec3::X, v), Err(GridError::Axes));
    }
    let covering = |max| Grid::covering(Plane::XZ, [DVec3::ZERO, max], 1.0);
    assert_eq!(covering(DVec3::NEG_ONE), Err(GridError::Bounds));
    assert_eq!(covering(DVec3::INFINITY), Err(GridError::Bounds));
    assert_eq!(covering(DVec3::splat(1e10)), Err(GridError::TooFar));
}

#[test]
fn boxes_count_and_list_their_cells() {
    let cells = CellBox { min: Cell::new(-1, 0, 5), max: Cell::new(0, 8, 5) };
    assert_eq!((cells.count(), cells.cells().count(), Tile::over(cells).count()), (18, 18, 4));
    assert_eq!(cells.cells().nth(2), Some(Cell::new(-1, 1, 5)));
    assert_eq!((CellBox::EMPTY.count(), CellBox::EMPTY.cells().count()), (0, 0));
    assert_eq!(CellBox { min: CellBox::EMPTY.max, max: CellBox::EMPTY.min }.count(), u64::MAX);
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_planes_frame_is_orthonormal_and_round_trips(plane in any_plane(), at in vector(1e3)) {
        let local = plane.local_from_world(at);
        prop_assert!(plane.world_from_local(local).abs_diff_eq(at, 1e-8));
        prop_assert!((local.length() - at.distance(plane.origin())).abs() < 1e-8);
    }

    #[test]
    fn a_point_lies_within_half_a_cell_of_its_cells_center(
        plane in any_plane(), size in 0.01..50.0, at in vector(1e4),
    ) {
        let grid = Grid::layered(plane, size).unwrap();
        let cell = grid.cell_at(at);
        let offset = plane.local_from_world(at) - plane.local_from_world(grid.center(cell));
        prop_assert!(offset.abs().max_element() <= 0.5 * size + 1e-8);
        prop_assert!((grid.distance_squared(cell, at) - offset.length_squared()).abs() < 1e-6);
    }

    #[test]
    fn bounds_hold_every_point_of_their_box(plane in any_plane(), a in vector(50.0), b in vector(50.0), t in vector(0.5)) {
        let grid = Grid::layered(plane, 2.0).unwrap().within([a.min(b), a.max(b)]).unwrap();
        prop_assert!(grid.bounds().unwrap().contains(grid.cell_at(a + (b - a) * (t + 0.5))));
    }

    #[test]
    fn a_cell_is_one_bit_of_one_tile(i: i32, j: i32, layer: i32) {
        let cell = Cell::new(i, j, layer);
        let (tile, bit) = Tile::of(cell);
        prop_assert_eq!(tile.cell(bit), cell);
        prop_assert_eq!(tile.bounds().cells().nth(bit as usize), Some(cell));
    }
}
