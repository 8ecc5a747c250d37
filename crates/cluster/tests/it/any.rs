//! Random inputs, and the plain loop that results are checked against.

use lampgrid_cluster::glam::{DVec3, Vec3};
use lampgrid_cluster::*;
use proptest::prelude::*;

/// Holds every light of [`any_light`] that has a range.
pub const BOUNDS: [DVec3; 2] = [DVec3::splat(-14.0), DVec3::splat(14.0)];

pub fn vector(size: f64) -> impl Strategy<Value = DVec3> + Clone {
    prop::array::uniform3(-size..size).prop_map(DVec3::from_array)
}

/// Often on a coarse lattice and of equal brightness, so that impacts tie.
pub fn any_light() -> impl Strategy<Value = Light> {
    let position = prop_oneof![vector(7.0), vector(1.5).prop_map(|at| 2.0 * at.round())];
    let intensity = prop_oneof![4 => 1.0..50.0_f32, 4 => Just(10.0), 1 => Just(0.0)];
    (0..16, position, vector(1.0), intensity, 0.5..7.0_f32, 0.0..1.57_f32).prop_map(
        |(kind, position, direction, intensity, range, angle)| match kind {
            0 => Light::directional(direction.as_vec3(), intensity),
            1..8 => {
                Light::spot(position, direction.as_vec3(), intensity, 0.5 * angle, angle).with_range(range)
            }
            _ => Light::point(position, intensity).with_range(range).with_color(Vec3::new(0.2, 1.0, 0.5)),
        },
    )
}

pub fn any_lights() -> impl Strategy<Value = Vec<Light>> {
    prop::collection::vec(any_light(), 0..24)
}

pub fn any_plane() -> impl Strategy<Value = Plane> {
    let tilted = (vector(9.0), vector(1.0)).prop_map(|(origin, normal)| Plane::new(origin, normal).unwrap());
    prop_oneof![Just(Plane::XZ), tilted]
}

pub fn any_grid() -> impl Strategy<Value = Grid> {
    (any_plane(), 0..3).prop_map(|(plane, kind)| match kind {
        0 => Grid::flat(plane, 1.0).unwrap(),
        1 => Grid::covering(plane, BOUNDS, 2.0).unwrap(),
        _ => Grid::layered(plane, 4.0).unwrap(),
    })
}

pub fn any_options() -> impl Strategy<Value = Options> {
    let capacity = prop::option::weighted(0.7, 1..6_u32)
        .prop_map(|limit| limit.map_or(Capacity::UNLIMITED, |limit| Capacity::at_most(limit).unwrap()));
    let custom = Impact::custom(|light, squared| light.range.unwrap_or(0.0) - squared.floor());
    let impact = prop::sample::select(vec![Impact::Distance, Impact::Intensity, custom]);
    let order = prop::sample::select(vec![Order::LightMajor, Order::CellMajor]);
    (capacity, impact, order, prop::sample::select(vec![0.0, 0.6])).prop_map(
        |(capacity, impact, order, cutoff)| {
            Options::from(capacity).with_impact(impact).with_order(order).with_cutoff(cutoff)
        },
    )
}

pub fn cells_of(grid: &Grid) -> Vec<Cell> {
    grid.within(BOUNDS).unwrap().bounds().unwrap().cells().collect()
}

pub fn numbered(lights: &[Light]) -> impl Iterator<Item = (LightId, Light)> {
    (0..).map(LightId).zip(lights.iter().copied())
}

/// Offers each light in turn to a cell that evicts its weakest. Gives its list, and how many fell out.
pub fn offered(grid: &Grid, cell: Cell, lights: &[Light], options: &Options) -> (Vec<LightId>, u64) {
    let mut list = Vec::new();
    let mut dropped = 0;
    for (id, light) in numbered(lights) {
        let Some(volume) = lit_volume(&light, options.cutoff_lux) else { continue };
        if light.kind == LightKind::Directional || grid.footprint(&volume).covers(cell) {
            list.push(id);
        }
        if options.capacity.limit().is_some_and(|limit| list.len() > limit as usize) {
            let rank = |&slot: &usize| options.impact.rank(grid, cell, &lights[list[slot].0 as usize]);
            list.remove((0..list.len()).rev().min_by_key(rank).unwrap());
            dropped += 1;
        }
    }
    (list, dropped)
}
