use lampgrid_cluster::glam::{Vec3, dvec3};
use lampgrid_cluster::*;

use crate::any::numbered;
use crate::town::town_lights;

fn each_setting(test: impl Fn(Grid, Vec<Light>, Options)) {
    for (order, capacity) in
        [(Order::LightMajor, Capacity::UNLIMITED), (Order::CellMajor, Capacity::at_most(6).unwrap())]
    {
        let mut lights = town_lights(256);
        lights.extend(capacity.limit().map(|_| Light::directional(Vec3::NEG_Y, 1.0)));
        test(Grid::flat(Plane::XZ, 2.0).unwrap(), lights, Options::from(capacity).with_order(order));
    }
}

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[test]
fn assigning_again_allocates_nothing() {
    each_setting(|grid, lights, options| {
        let mut clusters = Clusters::assign(&grid, &lights, options.clone()).unwrap();
        assert_eq!(allocations(|| clusters.reassign(&lights).unwrap()), 0);

        let cells: Vec<_> = clusters.spans().map(|(cell, _)| cell).collect();
        let mut lists = CellLists::default();
        let mut assign = || lists.assign(&grid, &cells, numbered(&lights), &options).unwrap();
        assert!(allocations(&mut assign) > 0);
        assert_eq!(allocations(&mut assign), 0);
    });
}

#[test]
fn moving_lights_allocates_nothing_once_warm() {
    each_setting(|grid, lights, options| {
        let mut clusters = Clusters::assign(&grid, &lights, options).unwrap();
        let mut play = |frames: std::ops::Range<u32>| {
            for (sin, cos) in frames.map(|frame| (0.1 * f64::from(frame)).sin_cos()) {
                for (id, mut light) in numbered(&lights[..256]).step_by(37) {
                    light.position += 5.0 * dvec3(cos, 0.0, sin);
                    clusters.set(id, light).unwrap();
                }
            }
        };
        play(0..130);
        assert_eq!(allocations(|| play(130..330)), 0);
    });
}
