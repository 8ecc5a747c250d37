//! Random walls against brute force. On a coarse lattice every degenerate case is common.

use std::f64::consts::TAU;

use lampgrid_walls::{DVec2, View, Wall, Walls};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{assert_near, brute, rectangle, seeded};

pub fn point(reach: i32) -> impl Strategy<Value = DVec2> {
    (-reach..=reach, -reach..=reach).prop_map(|(x, y)| DVec2::new(x.into(), y.into()))
}

/// Long walls that mostly cross, or short ones that mostly touch.
pub fn wall() -> impl Strategy<Value = Wall> {
    prop_oneof![
        1 => (point(4), point(4)).prop_map(|(a, b)| Wall::new(a, b)),
        3 => (point(4), point(1)).prop_map(|(a, step)| Wall::new(a, a + step)),
    ]
}

pub fn view() -> impl Strategy<Value = View> {
    let cone = proptest::option::weighted(0.3, (0.0..TAU, 0.1..3.0));
    (point(8), 1..16, cone).prop_map(|(eye, radius, cone)| {
        let view = View::at(eye / 2.0).with_radius(f64::from(radius) / 2.0);
        cone.map_or(view, |(angle, half_angle)| view.with_cone(DVec2::from_angle(angle), half_angle))
    })
}

pub fn half_lattice() -> impl Iterator<Item = DVec2> {
    (-11..=11).flat_map(|x| (-11..=11).map(move |y| DVec2::new(x.into(), y.into()) / 2.0))
}

/// The area in view, by the midpoint rule over many rays.
fn integrated_area(walls: &[Wall], view: View) -> f64 {
    const RAYS: u32 = 4_000;
    let (start, sweep) = view
        .cone
        .map_or((0.1, TAU), |cone| (cone.direction.to_angle() - cone.half_angle, 2.0 * cone.half_angle));
    let step = sweep / f64::from(RAYS);
    let depths = (0..RAYS).map(|ray| brute::depth(walls, view.eye, start + (f64::from(ray) + 0.5) * step));
    depths.map(|depth| depth.min(view.radius.unwrap()).powi(2) * step / 2.0).sum()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_point_agrees_with_segment_tests(list in vec(wall(), 0..60), eye in point(8)) {
        let walls = Walls::from_walls(list.clone())?;
        let eye = eye / 2.0;
        let seen = walls.visibility(View::at(eye))?;
        for target in half_lattice() {
            let expected = brute::sees(&list, eye, target);
            prop_assert_eq!(seen.contains(target), expected, "polygon, at {}", target);
            prop_assert_eq!(walls.line_of_sight(eye, target)?, expected, "line, to {}", target);
        }
    }

    /// Turned and moved, the lattice's coincidences become misses by one rounding error.
    #[test]
    fn near_coincidences_leak_no_light(
        list in vec(wall(), 0..40), eye in point(4), angle in 0.0..TAU, far in prop::sample::select(vec![0.0, 3.5e4]),
    ) {
        let place = |point: DVec2| DVec2::from_angle(angle).rotate(point) + far;
        let list = [list, rectangle([-6.0; 2], [6.0; 2])].concat();
        let walls = Walls::from_walls(list.iter().map(|wall| Wall::new(place(wall.ends[0]), place(wall.ends[1]))))?;
        let seen = walls.visibility(View::at(place(eye)))?;
        prop_assert!(seen.area() <= 144.0 + 1e-6);
        assert_near(seen.region()?.area(), seen.area(), 1e-6);
        for target in half_lattice().step_by(5).map(|point| place(point + DVec2::new(0.0123, 0.0371))) {
            prop_assert_eq!(seen.contains(target), walls.line_of_sight(place(eye), target)?);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn areas_and_outlines_agree_with_rays(list in vec(wall(), 0..30), view in view()) {
        let seen = Walls::from_walls(list.clone())?.visibility(view)?;
        let disc = view.radius.unwrap().powi(2) * TAU / 2.0;
        assert_near(seen.area(), integrated_area(&list, view), 1e-3 * disc);
        assert_near(seen.region()?.area(), seen.area(), 1.1e-4 * disc);
        let polygon = seen.polygon()?;
        for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            prop_assert!((a - view.eye).perp_dot(b - view.eye) > -1e-12, "the fan folds at {}", a);
        }
    }

    #[test]
    fn the_order_of_walls_does_not_matter(list in vec(wall(), 0..60), view in view()) {
        let mut reversed = Walls::new();
        for wall in list.iter().rev() {
            reversed.add(Wall::new(wall.ends[1], wall.ends[0]))?;
        }
        assert_near(reversed.visibility(view)?.area(), Walls::from_walls(list)?.visibility(view)?.area(), 1e-10);
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_view_of_many_small_walls_agrees_with_rays(
        specks in vec((-50.0..50.0, -50.0..50.0, 0.0..TAU, 0.0..1.0_f64), 3000), eye in point(40),
    ) {
        let speck = |&(x, y, angle, size): &(f64, f64, f64, f64)| {
            Wall::new([x, y], DVec2::new(x, y) + DVec2::from_angle(angle) * (0.1 + 9.0 * size.powi(200)))
        };
        let list = [specks.iter().map(speck).collect(), rectangle([-50.0; 2], [50.0; 2])].concat();
        let seen = Walls::from_walls(list.clone())?.visibility(View::at(eye))?;
        prop_assert!(seen.walls().len() > 300);
        for angle in (0..1000).map(|ray| f64::from(ray) + 0.5) {
            let reach = DVec2::from_angle(angle) * brute::depth(&list, eye, angle);
            prop_assert!(seen.contains(eye + reach * 0.999_999) && !seen.contains(eye + reach * 1.000_001));
        }
    }
}
