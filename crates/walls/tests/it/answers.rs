//! Cases whose answers are known in closed form.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use lampgrid_walls::{DVec2, Lighting, View, Wall, Walls};

use crate::{assert_near, chain, rectangle, room};

#[track_caller]
fn assert_area(walls: &[Wall], eye: [f64; 2], expected: f64) {
    let seen = room(walls).visibility(View::at(eye)).unwrap();
    assert_near(seen.area(), expected, 1e-9);
    assert_near(seen.region().unwrap().area(), expected, 1e-9);
}

#[test]
fn a_wall_in_line_with_the_eye_hides_nothing() {
    assert_area(&[Wall::new([2.0, 0.0], [5.0, 0.0])], [0.0; 2], 400.0);
}

#[test]
fn crossing_walls_hide_what_either_does() {
    assert_area(&[Wall::new([2.0, -1.0], [4.0, 1.0]), Wall::new([2.0, 1.0], [4.0, -1.0])], [0.0; 2], 353.0);
}

#[test]
fn a_junction_is_tight_even_with_repeats_and_a_wall_of_no_length() {
    let junction = [[2.0, 2.0], [2.0, -2.0], [5.0, 0.0]].map(|end| Wall::new([2.0, 0.0], end));
    assert_area(&junction, [0.0; 2], 304.0);
    let points = [Wall::new([1.0, 0.0], [1.0, 0.0]), Wall::new([0.0; 2], [0.0; 2])];
    let reversed = junction.map(|wall| Wall::new(wall.ends[1], wall.ends[0]));
    assert_area(&[&junction[..], &junction, &reversed, &points].concat(), [0.0; 2], 304.0);
    assert_eq!(room(&junction).line_of_sight([0.0, 0.0], [7.0, 0.0]), Ok(false));
}

#[test]
fn nothing_slips_between_touching_boxes() {
    let boxes = [rectangle([2.0, -1.0], [4.0, 0.0]), rectangle([2.0, 0.0], [4.0, 1.0])].concat();
    assert_area(&boxes, [0.0; 2], 352.0);
    assert!(!room(&boxes).visibility(View::at([0.0; 2])).unwrap().contains([6.0, 0.0]));
}

#[test]
fn an_eye_beside_a_wall_sees_one_side_and_an_eye_on_it_both() {
    let wall = [Wall::new([-10.0, 0.0], [10.0, 0.0])];
    for gap in [1e-3, 1e-17, -1e-90] {
        assert_area(&wall, [0.0, gap], 200.0);
    }
    assert_area(&wall, [0.0, 0.0], 400.0);
}

#[test]
fn a_wall_cuts_a_disc() {
    let walls = Walls::from_walls([Wall::new([1.0, -1.0], [1.0, 1.0])]).unwrap();
    let lit = walls.visibility(View::at([0.0; 2]).with_radius(2.0)).unwrap();
    assert_near(lit.area(), 3.0 * PI + 1.0, 1e-12);
    assert_near(lit.region().unwrap().area(), 10.4248, 1.1e-3);
}

#[test]
fn two_discs_unite() {
    let mut map = Lighting::default();
    for x in [0.0, 1.0] {
        map.add_lamp(View::at([x, 0.0]).with_radius(1.0).with_circle_steps(4096)).unwrap();
    }
    assert_near(map.lit_region().unwrap().area(), 4.0 * PI / 3.0 + 3_f64.sqrt() / 2.0, 1e-5);
}

#[test]
fn a_cone_lights_its_sector_whichever_way_it_faces() {
    for eighth in 0..8 {
        let axis = DVec2::from_angle(f64::from(eighth) * PI / 4.0).round();
        for half_angle in [0.0, 1e-13, 1e-9, PI / 4.0, FRAC_PI_2, 3.0, PI - 1e-11, PI, 7.0] {
            let view = View::at([3.0, -2.0]).with_radius(2.0).with_cone(axis * 1e-200, half_angle);
            let lit = Walls::new().visibility(view).unwrap();
            assert_near(lit.area(), 4.0 * half_angle.min(PI), 1e-11);
            assert_near(lit.region().unwrap().area(), lit.area(), 2e-3);
            assert_eq!(lit.contains(view.eye + axis), half_angle > 1e-12);
            assert_eq!(lit.contains(view.eye - axis), half_angle >= PI);
        }
    }
}

#[test]
fn a_plain_room_gives_its_four_corners_and_walls() {
    let seen = room(&[]).visibility(View::at([0.3, 0.1])).unwrap();
    let corners = [[10.0, 10.0], [-10.0, 10.0], [-10.0, -10.0], [10.0, -10.0]].map(DVec2::from);
    assert_eq!(seen.polygon().unwrap(), corners);
    assert_eq!(seen.walls().len(), 4);
}

#[test]
fn thousands_of_walls_can_be_seen_at_once() {
    const COUNT: u32 = 5_000;
    let corner = |i: u32| (DVec2::from_angle(TAU * f64::from(i % COUNT) / f64::from(COUNT)) * 9.0).to_array();
    let ring = chain(&(0..=COUNT).map(corner).collect::<Vec<_>>());
    let seen = room(&ring).visibility(View::at([1.0, 2.0])).unwrap();
    assert_near(seen.area(), 40.5 * f64::from(COUNT) * (TAU / f64::from(COUNT)).sin(), 1e-9);
    assert_eq!(seen.polygon().unwrap().len(), ring.len());
}
