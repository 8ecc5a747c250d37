use std::f64::consts::PI;

use lampgrid_walls::{DVec2, Floor, Lighting, Memory, Region, Seen, View, Wall, Walls, WallsError};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::lattice::{half_lattice, view, wall};
use crate::{assert_near, room, seeded};

/// Two rooms side by side, each with a lamp in its middle.
fn two_rooms() -> Lighting {
    let mut map = Lighting::new(room(&[Wall::new([0.0, -10.0], [0.0, 10.0])]));
    for x in [-5.0, 5.0] {
        map.add_lamp(View::at([x, 0.0]).with_radius(3.0)).unwrap();
    }
    map
}

fn area([a, b, c]: [DVec2; 3]) -> f64 {
    (b - a).perp_dot(c - a) / 2.0
}

#[test]
fn what_is_seen_is_lit_and_in_line_and_near() {
    let map = two_rooms();
    let sight = map.sight(View::at([-5.0, 6.0]).with_radius(7.0)).unwrap();
    assert!(sight.sees([-5.0, 0.0]));
    assert!(!sight.sees([-5.0, 5.0]) && sight.in_view().contains([-5.0, 5.0]), "dark");
    assert!(!sight.sees([-5.0, -2.0]) && map.is_lit([-5.0, -2.0]), "too far");
    assert!(!map.sight(View::at([-1.0, 0.0])).unwrap().sees([5.0, 0.0]), "behind a wall");
}

#[test]
fn a_sight_has_a_region_unless_both_eye_and_lamp_are_endless() {
    let endless = View::at([0.0, 0.0]);
    let disc = View::at([30.0, 0.0]).with_radius(1.0);
    let region = |lamp: View, eye: View| {
        let mut map = Lighting::default();
        map.add_lamp(lamp).unwrap();
        map.sight(eye).unwrap().region()
    };
    assert_near(region(endless, disc).unwrap().area(), PI, 1e-3);
    assert_near(region(disc, endless).unwrap().area(), PI, 1e-3);
    assert_eq!(region(endless, endless), Err(WallsError::Unbounded));
}

#[test]
fn memory_and_floor_keep_three_states() {
    let map = two_rooms();
    let mut memory = Memory::new();
    let mut floor = Floor::covering(&Region::rectangle([-10.0; 2], [10.0; 2]).unwrap(), 0.05).unwrap();
    for x in [-8.0, 8.0] {
        let sight = map.sight(View::at([x, 8.0])).unwrap();
        memory.update(sight.region().unwrap());
        floor.update(|point| sight.sees(point));
    }
    let states = [[5.0, 0.0], [-5.0, 0.0], [5.0, 8.0]].map(|point| memory.at(point));
    assert_eq!(states, [Seen::Now, Seen::Before, Seen::Never]);
    assert_near(memory.explored().difference(memory.now()).area(), 9.0 * PI, 0.01);
    for (state, expected) in
        [(Seen::Now, 9.0 * PI), (Seen::Before, 9.0 * PI), (Seen::Never, 400.0 - 18.0 * PI)]
    {
        let found = floor.triangles().iter().filter(|(_, seen)| *seen == state);
        assert_near(found.map(|&(corners, _)| area(corners)).sum(), expected, 0.5);
    }
}

#[test]
fn a_region_holds_its_boundary_and_not_its_holes() {
    let square = |size: f64| Region::rectangle([size, -size], [-size, size]).unwrap();
    let frame = square(2.0).difference(&square(1.0));
    assert_eq!((frame.area(), frame.polygons()[0].len()), (12.0, 2));
    for point in half_lattice() {
        assert_eq!(frame.contains(point), (1.0..=2.0).contains(&point.abs().max_element()), "{point}");
    }
    assert!(frame.intersection(&square(1.0)).is_empty());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn regions_and_floors_agree_with_point_queries(
        walls in vec(wall(), 0..25), lamps in vec(view(), 0..5), observer in view(),
    ) {
        let mut map = Lighting::new(Walls::from_walls(walls)?);
        for lamp in &lamps {
            map.add_lamp(*lamp)?;
        }
        let sight = map.sight(observer)?;
        let lit = map.lit_region()?;
        let seen = sight.region()?;
        let on_an_arc = |point: &DVec2| {
            lamps.iter().chain([&observer]).any(|view| (point.distance(view.eye) - view.radius.unwrap()).abs() < 1e-3)
        };
        let points = half_lattice().step_by(3).map(|point| point + DVec2::new(0.012_345_67, 0.037_1));
        for point in points.filter(|point| !on_an_arc(point)) {
            prop_assert_eq!(lit.contains(point), map.is_lit(point));
            prop_assert_eq!(seen.contains(point), sight.sees(point));
        }
        let areas: Vec<f64> = Floor::covering(&lit, 0.5)?.triangles().iter().map(|&(corners, _)| area(corners)).collect();
        assert_near(areas.iter().sum(), lit.area(), 1e-8);
        prop_assert!(areas.iter().all(|&area| area <= 0.5));
    }
}
