//! The lists and masks on the device are those of `lampgrid-cluster` and `lampgrid-reach`.

use fastrand::Rng;
use lampgrid::glam::{DVec3, Vec3, dvec3};
use lampgrid::*;
use lampgrid_cluster::{CellId, CellLists, Grid, Options};

use crate::agreement::for_seeds;
use crate::support::*;

const CELL: f64 = 2.0;
/// No pixel's point lies on the border of a cell.
const FLOOR: f64 = 0.25;
const PLATE: f64 = 1.5;
const PLATE_HALF: f64 = 1.03;
const SIDE: u32 = 16;
const HALF: f64 = 4.0;

/// Lights stand on a lattice that the cells share, and most are alike, so ties abound.
fn tied_scene(random: &mut Rng) -> Scene {
    let mut scene = Scene::new();
    let grey = scene.add_material(Material::diffuse(Vec3::splat(0.5))).unwrap();
    place(&mut scene, sheet(8.0, FLOOR as f32, grey), DVec3::ZERO);
    place(&mut scene, sheet(PLATE_HALF as f32, PLATE as f32, grey), DVec3::ZERO);
    for _ in 0..random.choice([30, 120, 700]).unwrap() {
        let at = dvec3(random.i8(-4..=4).into(), random.u8(2..4).into(), random.i8(-4..=4).into());
        let light = Light::point(at, [10.0, 10.0, 20.0][random.usize(..3)]);
        scene.add_light(light.with_range([3.3, 5.7][random.usize(..2)])).unwrap();
    }
    scene
}

fn reaches(light: &Light, point: DVec3) -> bool {
    let crossing = point.lerp(light.position, (PLATE - FLOOR) / (light.position.y - FLOOR));
    let is_blocked = crossing.x.abs() < PLATE_HALF && crossing.z.abs() < PLATE_HALF;
    !is_blocked && point.distance(light.position) < f64::from(light.range.unwrap())
}

fn holds_on<B: Backend>(
    mut backend: B,
    lights_at: impl Fn(&mut B, u32, u32) -> Result<Vec<(LightId, f32)>, RenderError>,
) {
    let grid = Grid::layered(Plane::XZ, CELL).unwrap();
    let mut dropped = 0;
    for_seeds(12, |random| {
        let scene = tied_scene(random);
        let mut settings = Settings::default();
        settings.cell_size = Some(CELL as f32);
        settings.surfaces = Surfaces::Rays;
        settings.overflow = Overflow::Drop;
        settings.capacity = random
            .choice([None, Some(1), Some(3), Some(8), Some(33)])
            .unwrap()
            .map_or(Capacity::UNLIMITED, |most| Capacity::at_most(most).unwrap());
        settings.order = random.choice([Order::CellMajor, Order::LightMajor]);
        settings.ranking = random.choice([Ranking::Distance, Ranking::InverseSquare]).unwrap();
        settings.mask_bits = random.choice([Bits::One, Bits::Two, Bits::Four, Bits::Eight]);
        dropped += backend
            .draw(&scene, &floor_view(DVec3::ZERO, HALF as f32, SIDE), &settings)
            .unwrap()
            .dropped_lights;

        let options = Options::from(settings.capacity).with_impact(settings.ranking.into());
        for _ in 0..24 {
            let [x, y] = [(); 2].map(|()| random.u32(..SIDE));
            let along = |pixel: u32| ((f64::from(pixel) + 0.5) * 2.0 / f64::from(SIDE) - 1.0) * HALF;
            let point = dvec3(along(x), FLOOR, along(y));
            let mut lists = CellLists::default();
            let lights = scene.lights().iter().map(|(handle, light)| (handle.id(), *light));
            lists.assign(&grid, &[grid.cell_at(point)], lights, &options).unwrap();
            let share = |id: LightId| f32::from(reaches(scene.lights().at(id.0).unwrap(), point));
            let mut expected: Vec<_> = lists.get(CellId(0)).iter().map(|&id| (id, share(id))).collect();
            let mut found = lights_at(&mut backend, x, y).unwrap();
            for list in [&mut expected, &mut found] {
                list.sort_by_key(|&(id, _)| id.0);
            }
            assert_eq!(found, expected, "at {point} with {settings:?}");
        }
    });
    assert!(dropped > 0);
}

#[test]
fn on_vulkan_ties_included() {
    holds_on(lampgrid_vulkan::Headless::new().unwrap(), lampgrid_vulkan::Headless::lights_at);
}

#[test]
fn on_wgpu_ties_included() {
    holds_on(lampgrid_wgpu::Headless::new().unwrap(), lampgrid_wgpu::Headless::lights_at);
}
