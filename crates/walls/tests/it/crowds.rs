//! Thousands of long walls that all cross, and of which each is seen.

use std::f64::consts::{PI, TAU};

use lampgrid_walls::{DVec2, View, Wall, Walls};

use crate::{assert_near, brute, rectangle};

/// Unit vectors at equal angles, in a scrambled order.
fn directions(count: u32) -> impl Iterator<Item = DVec2> {
    const PRIME: u64 = 7919;
    let count = u64::from(count);
    (0..count).map(move |index| DVec2::from_angle(TAU * (index * PRIME % count) as f64 / count as f64))
}

/// They touch the circle of radius 10 about the origin.
fn tangents(count: u32) -> Vec<Wall> {
    directions(count)
        .map(|out| Wall::new(10.0 * out - 35.0 * out.perp(), 10.0 * out + 35.0 * out.perp()))
        .collect()
}

#[test]
fn tangents_leave_a_regular_polygon_with_each_wall_once() {
    const COUNT: u32 = 20_000;
    let seen = Walls::from_walls(tangents(COUNT)).unwrap().visibility(View::at([0.0, 0.0])).unwrap();
    assert_eq!(seen.walls().len(), COUNT as usize);
    assert_near(seen.area(), 100.0 * f64::from(COUNT) * (PI / f64::from(COUNT)).tan(), 1e-8);
}

#[test]
fn crowds_of_crossing_walls_agree_with_rays() {
    let through_a_point = directions(2001).map(|out| Wall::new(20.0 * out, -20.0 * out)).collect();
    let doubled = tangents(1500).repeat(2);
    for (list, eye) in [(tangents(3000), [3.0, -2.0]), (doubled, [0.0, 0.0]), (through_a_point, [-45.0, 0.5])]
    {
        let list = [list, rectangle([-50.0; 2], [50.0; 2])].concat();
        let walls = Walls::from_walls(list.clone()).unwrap();
        let eye = DVec2::from(eye);
        for half_angle in [PI, 1.0] {
            let seen = walls.visibility(View::at(eye).with_cone(DVec2::X, half_angle)).unwrap();
            for angle in (0..1000).map(|ray| (f64::from(ray) + 0.37) * TAU / 1000.0 - PI) {
                let reach = DVec2::from_angle(angle) * brute::depth(&list, eye, angle);
                assert_eq!(seen.contains(eye + reach * (1.0 - 1e-9)), angle.abs() < half_angle, "{angle}");
                assert!(!seen.contains(eye + reach * (1.0 + 1e-9)), "{angle}");
            }
        }
    }
}
