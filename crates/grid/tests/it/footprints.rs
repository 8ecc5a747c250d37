use std::collections::BTreeSet;
use std::f64::consts::{FRAC_PI_2, TAU};

use lampgrid_grid::glam::{DVec3, IVec3, dvec3};
use lampgrid_grid::{Cell, CellBox, Footprint, Grid, Plane, Tile, Volume};
use proptest::prelude::*;

use crate::cells::{any_plane, vector};

/// A sphere, if the half-angle is `None`.
#[derive(Clone, Copy, Debug)]
struct Shape {
    apex: DVec3,
    axis: DVec3,
    radius: f64,
    half_angle: Option<f64>,
}

impl Shape {
    fn volume(&self) -> Volume {
        self.half_angle.map_or(Volume::sphere(self.apex, self.radius), |half_angle| {
            Volume::cone(self.apex, self.axis, self.radius, half_angle)
        })
    }

    /// The point at these shares of the radius, the half-angle and a turn.
    fn point(&self, [out, aside, around]: [f64; 3]) -> DVec3 {
        let (a, b) = self.axis.any_orthonormal_pair();
        let (sin, cos) = (aside * self.half_angle.unwrap_or(TAU / 2.0)).sin_cos();
        let sideways = a * (around * TAU).cos() + b * (around * TAU).sin();
        self.apex + out * self.radius * (self.axis * cos + sideways * sin)
    }

    fn reach_along(&self, direction: DVec3) -> f64 {
        let angle = self.axis.dot(direction).clamp(-1.0, 1.0).acos();
        self.radius * self.half_angle.map_or(1.0, |half_angle| (angle - half_angle).max(0.0).cos().max(0.0))
    }
}

fn any_shape(radius: f64) -> impl Strategy<Value = Shape> {
    let axes = prop::sample::select(vec![DVec3::X, DVec3::NEG_Y, DVec3::Z]);
    let axis =
        prop_oneof![vector(1.0), axes.clone(), (axes, vector(0.02)).prop_map(|(axis, off)| axis + off)];
    let angle = prop_oneof![0.0..0.1, 0.0..FRAC_PI_2, Just(0.0), Just(FRAC_PI_2 + 1e-7), FRAC_PI_2..3.1];
    (vector(30.0), axis, 0.0..radius, prop::option::weighted(0.85, angle)).prop_map(
        |(apex, axis, radius, half_angle)| Shape { apex, axis: axis.normalize(), radius, half_angle },
    )
}

fn any_grid() -> impl Strategy<Value = Grid> {
    (any_plane(), 0.7..3.0, any::<bool>()).prop_map(|(plane, size, layered)| {
        if layered { Grid::layered(plane, size) } else { Grid::flat(plane, size) }.unwrap()
    })
}

fn around(bounds: CellBox) -> impl Iterator<Item = Cell> {
    CellBox { min: (IVec3::from(bounds.min) - 2).into(), max: (IVec3::from(bounds.max) + 2).into() }.cells()
}

/// The documented test of a cube, written out as a shader would have it.
fn closed_form(grid: &Grid, shape: &Shape, cell: Cell) -> bool {
    let plane = grid.plane();
    let size = grid.cell_size();
    let offset = grid.center(cell) - shape.apex;
    let pad = Footprint::PAD * size;
    let axes = [plane.u(), plane.v(), plane.normal()];
    let mut directions = axes.into_iter().flat_map(|axis| [axis, -axis]);
    let in_box = directions.all(|way| offset.dot(way) - 0.5 * size <= shape.reach_along(way) + pad);
    let gaps = DVec3::from_array(axes.map(|axis| (offset.dot(axis).abs() - 0.5 * size).max(0.0)));
    let in_cone = shape.half_angle.is_none_or(|angle| {
        let along = offset.dot(shape.axis);
        let across = (offset - along * shape.axis).length();
        across * angle.cos() - along * angle.sin() <= 0.75_f64.sqrt() * size + pad
    });
    in_box && gaps.length() <= shape.radius + pad && in_cone
}

#[test]
fn discs_on_a_cells_center_meet_the_known_numbers_of_cells() {
    let grid = Grid::flat(Plane::XZ, 1.0).unwrap();
    let count = |radius| grid.footprint(&Volume::sphere(dvec3(0.5, 9.0, 0.5), radius)).cells().count();
    assert_eq!([0.4, 0.6, 1.2, 1.55].map(count), [1, 5, 9, 13]);
}

#[test]
fn a_cone_covers_its_cap_beyond_the_rim() {
    let grid = Grid::flat(Plane::XZ, 1.0).unwrap();
    let footprint = grid.footprint(&Volume::cone(DVec3::splat(0.5), DVec3::X, 10.0, 1.0));
    assert_eq!(
        [-1, 0, 6, 10, 11].map(|i| footprint.covers(Cell::new(i, 0, 0))),
        [false, true, true, true, false]
    );
}

#[test]
fn a_cone_that_points_down_covers_the_disc_of_its_rim() {
    let grid = Grid::flat(Plane::XZ, 1.0).unwrap();
    let cone = grid.footprint(&Volume::cone(DVec3::ZERO, DVec3::NEG_Y, 20.0, 0.3));
    assert!(cone.cells().eq(grid.footprint(&Volume::sphere(DVec3::ZERO, 20.0 * 0.3_f64.sin())).cells()));
}

#[test]
fn bounds_clip_an_endless_volume() {
    let bounds = [DVec3::ZERO, DVec3::splat(9.5)];
    let endless = Volume::sphere(DVec3::splat(-1e12), f64::INFINITY);
    let flat = Grid::covering(Plane::XZ, bounds, 1.0).unwrap().footprint(&endless);
    assert_eq!(flat.cells().count(), 100);
    assert!(!flat.covers(Cell::new(10, 0, 0)));
    let layered = Grid::layered(Plane::XZ, 1.0).unwrap().within(bounds).unwrap();
    assert_eq!(layered.footprint(&endless).cells().count(), 1000);
}

#[test]
fn extreme_numbers_neither_panic_nor_disagree() {
    let numbers = [0.0, -1.0, 1e-300, 1e9, -1e9, 1e300, f64::INFINITY, f64::NAN];
    let indices = [i32::MIN, -Cell::LIMIT, 0, Cell::LIMIT, i32::MAX];
    for grid in [Grid::flat(Plane::XZ, 1.0).unwrap(), Grid::layered(Plane::XZ, 1.0).unwrap()] {
        for (x, radius) in numbers.into_iter().flat_map(|x| numbers.map(|radius| (x, radius))) {
            let apex = dvec3(x, 0.0, x);
            for volume in numbers.map(|angle| Volume::cone(apex, DVec3::ONE, radius, angle)) {
                let footprint = grid.footprint(&volume);
                for cell in indices.map(|i| Cell::new(i, i, 0)).into_iter().chain([grid.cell_at(apex)]) {
                    let (tile, bit) = Tile::of(cell);
                    assert_eq!(footprint.in_tile(tile, 1 << bit) != 0, footprint.covers(cell));
                    assert!(!footprint.covers(cell) || (radius >= 0.0 && x.is_finite()));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn no_point_of_a_volume_is_missed(
        grid in any_grid(), shape in prop_oneof![any_shape(12.0), any_shape(3000.0)], endless: bool,
        shares in prop::collection::vec(prop::array::uniform3(0.0..1.0), 40),
    ) {
        let radius = if endless { f64::INFINITY } else { shape.radius };
        let footprint = grid.footprint(&Shape { radius, ..shape }.volume());
        for [out, aside, turn] in shares {
            for shares in [[out, aside, turn], [1.0, aside, turn], [out, 1.0, turn], [1.0, 1.0, turn], [0.0; 3]] {
                prop_assert!(footprint.covers(grid.cell_at(shape.point(shares))), "{shares:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn cubes_are_exactly_those_of_the_closed_form(plane in any_plane(), size in 1.0..3.0, shape in any_shape(7.0)) {
        let grid = Grid::layered(plane, size).unwrap();
        let footprint = grid.footprint(&shape.volume());
        for cell in around(footprint.bounds()) {
            prop_assert_eq!(footprint.covers(cell), closed_form(&grid, &shape, cell), "{:?}", cell);
        }
    }

    #[test]
    fn every_way_to_ask_gives_the_same_cells(grid in any_grid(), shape in any_shape(9.0)) {
        let footprint = grid.footprint(&shape.volume());
        let covered: BTreeSet<_> = around(footprint.bounds()).filter(|&cell| footprint.covers(cell)).collect();
        prop_assert_eq!(&covered, &footprint.cells().collect());
        let mut tiles = BTreeSet::new();
        footprint.for_each_tile(|tile, mask| assert!(tiles.insert((tile, mask))));
        let masks = Tile::over(footprint.bounds()).map(|tile| (tile, footprint.in_tile(tile, u64::MAX)));
        prop_assert_eq!(&tiles, &masks.filter(|&(_, mask)| mask != 0).collect());
        let cells = tiles.iter().flat_map(|&(tile, mask)| Tile::bits(mask).map(move |bit| tile.cell(bit)));
        prop_assert_eq!(covered, cells.collect());
    }

    /// The projection is convex, so its distance to a point is the most by which any support line is passed.
    #[test]
    fn columns_hug_a_narrow_cone(plane in any_plane(), shape in any_shape(60.0), angle in 0.0..0.1_f64) {
        let grid = Grid::flat(plane, 1.0).unwrap();
        let shape = Shape { half_angle: Some(angle), ..shape };
        let ways: Vec<_> = (0..360).map(|degree| f64::from(degree).to_radians().sin_cos())
            .map(|(sin, cos)| plane.u() * cos + plane.v() * sin)
            .map(|way| (way, shape.reach_along(way)))
            .collect();
        let slack = 1.0 + 0.42 * shape.radius * angle.sin();
        for cell in grid.footprint(&shape.volume()).cells() {
            let offset = grid.center(cell) - shape.apex;
            prop_assert!(ways.iter().all(|&(way, reach)| offset.dot(way) - reach <= slack), "{cell:?}");
        }
    }
}
