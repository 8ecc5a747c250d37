use lampgrid_walls::{Floor, Lighting, MAX_COORDINATE, Region, View, Wall, Walls, WallsError};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{room, seeded};

#[test]
fn bad_numbers_are_errors_and_change_nothing() {
    let mut map = Lighting::new(room(&[]));
    let (id, before) = map.walls().iter().next().unwrap();
    map.add_lamp(View::at([0.0; 2])).unwrap();
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e16] {
        let wall = Wall::new([0.0, bad], [1.0, 1.0]);
        let view = View::at([0.0; 2]);
        let errors = [
            map.add_wall(wall).err(),
            map.set_wall(id, wall).err(),
            map.add_lamp(View::at([bad, 0.0])).err(),
            map.walls().line_of_sight([0.0; 2], [bad; 2]).err(),
            Walls::from_walls([wall]).err(),
            Region::rectangle([0.0; 2], [bad; 2]).err(),
        ];
        assert!(errors.iter().all(|error| matches!(error, Some(WallsError::Coordinate(_)))), "{errors:?}");
        assert!(matches!(map.sight(view.with_radius(bad)), Err(WallsError::Radius(_))));
        assert!(!map.is_lit([bad, 0.0]));
    }
    for (direction, half_angle) in
        [([0.0; 2], 1.0), ([f64::NAN; 2], 1.0), ([1.0; 2], -1.0), ([1.0; 2], f64::NAN)]
    {
        assert_eq!(map.add_lamp(View::at([0.0; 2]).with_cone(direction, half_angle)), Err(WallsError::Cone));
    }
    assert_eq!((map.walls().iter().len(), map.walls().get(id), map.lamps().len()), (4, Some(before), 1));
}

#[test]
fn a_stale_handle_never_names_a_newcomer() {
    let mut map = Lighting::default();
    let wall = Wall::new([0.0; 2], [1.0; 2]);
    let view = View::at([0.0; 2]);
    let old_wall = map.add_wall(wall).unwrap();
    let old_lamp = map.add_lamp(view).unwrap();
    assert_eq!((map.remove_wall(old_wall), map.remove_lamp(old_lamp)), (Ok(wall), Ok(view)));
    map.add_wall(wall).unwrap();
    map.add_lamp(view).unwrap();
    assert_eq!(map.set_open(old_wall, true), Err(WallsError::NoSuchWall));
    assert_eq!(map.set_lamp(old_lamp, view), Err(WallsError::NoSuchLamp));
}

#[test]
fn an_endless_view_has_points_but_no_outline() {
    let seen = Walls::new().visibility(View::at([0.0; 2])).unwrap();
    assert!(seen.contains([1e12, -5.0]));
    assert_eq!((seen.area(), seen.polygon()), (f64::INFINITY, Err(WallsError::Unbounded)));
}

#[test]
fn a_floor_refuses_triangles_that_are_too_small() {
    for area in [0.0, -1.0, f64::NAN, 1e-9] {
        let floor = Floor::covering(&Region::rectangle([0.0; 2], [1.0; 2]).unwrap(), area);
        assert_eq!(floor, Err(WallsError::TriangleArea));
    }
}

fn extreme() -> impl Strategy<Value = f64> {
    let sizes = vec![0.0, 5e-324, 1e-99, 1e-17, 0.1, 0.3, 1.0, 1.0 + f64::EPSILON, 1e8, MAX_COORDINATE];
    (prop::sample::select(sizes), any::<bool>()).prop_map(|(size, minus)| if minus { -size } else { size })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_mix_of_scales_gives_finite_answers(
        walls in vec([[extreme(), extreme()], [extreme(), extreme()]], 0..20),
        eye in [extreme(), extreme()],
        radius in extreme(),
    ) {
        let walls = Walls::from_walls(walls.into_iter().map(|[a, b]| Wall::new(a, b)))?;
        let seen = walls.visibility(View::at(eye).with_radius(radius.abs()).with_circle_steps(0))?;
        prop_assert!(seen.area().is_finite() && seen.area() >= 0.0);
        prop_assert!(seen.polygon()?.iter().all(|point| point.is_finite()));
        prop_assert!(seen.region()?.area().is_finite());
    }
}
