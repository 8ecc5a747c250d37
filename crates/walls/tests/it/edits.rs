use lampgrid_walls::{Lighting, View, Wall, Walls};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::lattice::{half_lattice, view, wall};
use crate::{assert_near, rectangle, seeded};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn after_any_edits_the_light_is_that_of_a_fresh_map(
        first in vec(wall(), 0..40),
        lamps in vec(view(), 1..5),
        edits in vec((0..7, any::<Index>(), wall(), view()), 1..40),
    ) {
        let mut map = Lighting::new(Walls::from_walls(first)?);
        for lamp in lamps {
            map.add_lamp(lamp)?;
        }
        for (kind, index, wall, view) in edits {
            map.update();
            let before = map.clone();
            let walls: Vec<_> = map.walls().iter().collect();
            let (lamp, _) = map.lamps().nth(index.index(map.lamps().len())).unwrap();
            match (kind, (!walls.is_empty()).then(|| *index.get(&walls))) {
                (0 | 1, Some((id, _))) => map.remove_wall(id).map(drop)?,
                (2, Some((id, _))) => map.set_wall(id, wall).map(drop)?,
                (3, Some((id, old))) => map.set_open(id, !old.open)?,
                (4, _) => map.set_lamp(lamp, view).map(drop)?,
                (5, _) => map.remove_lamp(lamp).and_then(|_| map.add_lamp(view)).map(drop)?,
                _ => map.add_wall(wall).map(drop)?,
            }
            let changed = map.update();
            let fresh = Walls::from_walls(map.walls().iter().map(|(_, wall)| wall))?;
            let mut lit = Vec::new();
            for (id, view) in map.lamps() {
                let expected = fresh.visibility(view)?;
                assert_near(map.lit_by(id)?.area(), expected.area(), 1e-10);
                if !changed.contains(&id) {
                    assert_near(before.lit_by(id)?.area(), expected.area(), 1e-10);
                }
                lit.push(expected);
            }
            for point in half_lattice().step_by(7) {
                prop_assert_eq!(map.lamps_at(point).count(), lit.iter().filter(|lit| lit.contains(point)).count());
            }
        }
    }
}

#[test]
fn an_edit_recomputes_only_the_lamps_that_it_concerns() {
    let mut map = Lighting::new(Walls::from_walls(rectangle([-1.0; 2], [1.0; 2])).unwrap());
    let [shut_in, near, _far] =
        [0.0, 4.0, 40.0].map(|x| map.add_lamp(View::at([x, 0.0]).with_radius(9.0)).unwrap());
    assert_eq!(map.update().len(), 3);

    let door = map.add_wall(Wall::new([3.0, -0.5], [3.0, 0.5])).unwrap();
    assert_eq!(map.update(), [near]);
    map.set_open(door, false).unwrap();
    assert_eq!(map.update(), []);
    map.set_open(door, true).unwrap();
    assert_eq!(map.update(), [near]);
    map.set_wall(door, Wall::new([0.5, -0.5], [0.5, 0.5])).unwrap();
    assert_eq!(map.update(), [shut_in]);
    // Inside the lamp's bounding box, but outside its disc.
    map.add_wall(Wall::new([12.0, 8.0], [11.0, 8.5])).unwrap();
    assert_eq!(map.update(), []);
}
