use lampgrid_walls::{DVec2, Lighting, Memory, Region, Seen, View, Wall};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::lattice::{half_lattice, view, wall};
use crate::{room, seeded};

fn corners(region: &Region) -> usize {
    region.polygons().iter().flatten().map(Vec::len).sum()
}

#[test]
fn pacing_a_room_stops_adding_corners() {
    let mut map = Lighting::new(room(&[Wall::new([0.0, -10.0], [0.0, 2.0])]));
    for lamp in [[-5.0, -2.0], [4.0, 4.0]] {
        map.add_lamp(View::at(lamp).with_radius(8.0).with_circle_steps(64)).unwrap();
    }
    let mut memory = Memory::new();
    let [early, late] = [0..1000, 1000..4000].map(|steps| {
        for step in steps {
            let eye = 9.0 * (DVec2::new(0.031, 0.0473) * f64::from(step)).map(f64::sin);
            let sight = map.sight(View::at(eye).with_radius(4.0).with_circle_steps(64)).unwrap();
            memory.update(sight.region().unwrap());
        }
        corners(&memory.remembered())
    });
    assert!(late < 2 * early, "{early} {late}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_closet_is_remembered_however_much_else_is_in_sight(field in 40.0..400.0, unit in 0.01..100.0) {
        let square = |near: f64, far: f64| Region::rectangle([near * unit; 2], [far * unit; 2]);
        let whole = square(0.0, field)?;
        let outside = whole.difference(&square(20.0, 21.0)?);
        let mut memory = Memory::new();
        [outside.clone(), whole, outside].into_iter().for_each(|sight| memory.update(sight));
        prop_assert_eq!(memory.at([20.5 * unit; 2]), Seen::Before);
    }

    #[test]
    fn all_but_the_tolerance_of_each_sight_is_kept_and_nothing_else(
        walls in vec(wall(), 0..20), views in vec(view(), 1..12),
    ) {
        let walls = lampgrid_walls::Walls::from_walls(walls)?;
        let mut memory = Memory::new();
        let mut sights = Vec::new();
        for view in views {
            // Creeping adds less than the tolerance in each step.
            for creep in [0.0, 0.0011, 0.0023, 0.0037] {
                let mut view = view;
                view.eye += creep;
                sights.push(walls.visibility(view)?.region()?);
                memory.update(sights[sights.len() - 1].clone());
            }
        }
        let explored = memory.explored();
        for sight in &sights {
            prop_assert!(sight.difference(explored).area() <= Memory::TOLERANCE * sight.area() + 1e-9);
        }
        let all = sights.iter().fold(Region::default(), |all, sight| all.union(sight));
        prop_assert!(explored.difference(&all).area() < 1e-9);
        for point in half_lattice().step_by(7).map(|point| point + DVec2::new(0.012_345_67, 0.037_1)) {
            prop_assert_eq!(memory.at(point) != Seen::Never, explored.contains(point));
        }
    }
}
