//! Walls that block only some things, objects, gaps, and the light of lamps.

use std::f64::consts::PI;

use lampgrid_walls::{
    Blocking, DVec2, DVec3, Falloff, Glow, Lighting, Side, Stops, View, Wall, Walls, plugs,
};
use proptest::prelude::*;

use crate::{assert_near, seeded};

#[test]
fn a_wall_stops_just_what_it_is_told_to() {
    let mut map = Lighting::default();
    let wall = map.add_wall(Wall::new([0.0, -9.0], [0.0, 9.0])).unwrap();
    let [left, right] = [-1.0, 1.0].map(|x| DVec2::new(x, 0.0));
    let lamps = [left, right].map(|at| map.add_lamp(View::at(at).with_radius(5.0)).unwrap());
    for stops in [Stops::Light, Stops::Sight, Stops::Both] {
        for from in [Side::Left, Side::Right, Side::Both] {
            map.set_blocking(wall, Blocking::new(stops, from)).unwrap();
            for (lamp, eye, free_side) in [(lamps[0], left, Side::Right), (lamps[1], right, Side::Left)] {
                let passes = |unstopped: Stops| from == free_side || stops == unstopped;
                assert_eq!(map.lit_by(lamp).unwrap().contains(-eye), passes(Stops::Sight));
                assert_eq!(map.sight(View::at(eye)).unwrap().in_view().contains(-eye), passes(Stops::Light));
                assert_eq!(map.walls().line_of_sight(eye, -eye).unwrap(), passes(Stops::Light));
            }
        }
    }
}

#[test]
fn an_object_is_seen_hides_what_is_behind_it_and_lets_its_own_lamp_out() {
    let square = [[1.0, -1.0], [3.0, -1.0], [3.0, 1.0], [1.0, 1.0]];
    for outline in [square.to_vec(), square.into_iter().rev().collect()] {
        let mut map = Lighting::default();
        let [outside, inside] =
            [-2.0, 2.0].map(|x| map.add_lamp(View::at([x, 0.0]).with_radius(8.0)).unwrap());
        let reached =
            |map: &Lighting, lamp| [0.0, 2.5, 4.0].map(|x| map.lit_by(lamp).unwrap().contains([x, 0.1]));
        assert_eq!(reached(&map, outside), [true; 3]);
        let object = map.add_object(outline).unwrap();
        assert_eq!([reached(&map, outside), reached(&map, inside)], [[true, true, false], [true; 3]]);
        map.remove_object(object).unwrap();
        assert_eq!((reached(&map, outside), map.walls().iter().len()), ([true; 3], 0));
        assert!(map.remove_object(object).is_err());
    }
}

#[test]
fn one_call_says_how_lit_a_point_is() {
    let mut map = Lighting::default();
    map.add_wall(Wall::new([0.0, 1.0], [9.0, 1.0])).unwrap();
    let lamp = map.add_lamp(View::at([0.0, 0.0]).with_radius(4.0)).unwrap();
    let falloffs = [
        (Falloff::None, 1.0),
        (Falloff::Linear, 0.5),
        (Falloff::Smooth, 0.5625),
        (Falloff::InverseSquare, 0.140_625),
    ];
    for (falloff, share) in falloffs {
        map.set_glow(lamp, Glow::new(2.0, falloff).with_color([1.0, 0.5, 0.0])).unwrap();
        assert_eq!(map.light_at([2.0, 0.0]), share * DVec3::new(2.0, 1.0, 0.0));
        assert_eq!(map.light_at([2.0, 2.0]) + map.light_at([5.0, 0.0]), DVec3::ZERO);
    }
    let mut unshadowed = Glow::default();
    unshadowed.casts_shadow = false;
    map.add_lamp_with(View::at([0.0, 0.0]).with_radius(3.0), unshadowed).unwrap();
    assert_eq!(map.light_at([2.0, 2.0]), DVec3::ONE);
    map.set_glow(lamp, Glow::new(0.0, Falloff::None)).unwrap();
    assert_near(map.lit_region().unwrap().area(), 9.0 * PI, 0.01);
    assert!(map.set_glow(lamp, Glow::new(f64::NAN, Falloff::None)).is_err());
}

#[test]
fn darkvision_needs_no_light_but_stops_at_walls() {
    let map = Lighting::new(Walls::from_walls([Wall::new([1.0, -9.0], [1.0, 9.0])]).unwrap());
    for view in [View::at([0.0, 0.0]), View::at([0.0, 0.0]).with_radius(5.0)] {
        let sight = map.sight(view).unwrap().with_darkvision(2.0).unwrap();
        assert_eq!([-2.5, -1.5, 1.5].map(|x| sight.sees([x, 0.0])), [false, true, false]);
        assert_near(sight.region().unwrap().area(), 8.0 * PI / 3.0 + 3_f64.sqrt(), 0.01);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_room_whose_walls_miss_each_other_by_a_hair_is_closed_by_its_plugs(
        slips in prop::array::uniform16(-1.0..1.0_f64), exponent in -14..-2, turn in 0.0..PI, overhang in 0..2,
    ) {
        let corners = [[-4.0, -3.0], [4.0, -3.0], [4.0, 3.0], [-4.0, 3.0]].map(DVec2::from);
        let place = |at: DVec2, index: usize| {
            DVec2::from_angle(turn).rotate(at) + DVec2::from_slice(&slips[2 * index..]) * 10_f64.powi(exponent)
        };
        let mut walls: Vec<Wall> = (0..4).map(|side| {
            let [from, to] = [corners[side], corners[(side + 1) % 4]];
            Wall::new(place(from, 2 * side), place(to + (to - from) * f64::from(overhang), 2 * side + 1))
        }).collect();
        walls.extend(plugs(&walls, 0.01)?.iter().map(|plug| plug.wall).collect::<Vec<_>>());
        let area = Walls::from_walls(walls)?.visibility(View::at([0.3, 0.2]))?.area();
        prop_assert!((area - 48.0).abs() < 0.1, "{area}");
    }
}

#[test]
fn a_real_gap_gets_no_plug() {
    let walls = [
        Wall::new([0.0, 0.0], [1.0, 0.0]),
        Wall::new([1.02, 0.0], [2.0, 0.0]),
        Wall::new([2.0, 0.0], [2.0, 1.0]),
    ];
    assert_eq!(plugs(&walls, 0.01).unwrap(), []);
}
