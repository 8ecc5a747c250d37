use lampgrid_cluster::glam::{DVec3, dvec3};
use lampgrid_cluster::*;
use proptest::prelude::*;

use crate::any::*;

#[test]
fn a_light_that_travels_for_ever_does_not_use_ever_more_memory() {
    let lamp = |x: u32| Light::point(dvec3(3.0 * f64::from(x), 0.0, 0.0), 1.0).with_range(5.0);
    let mut clusters =
        Clusters::assign(&Grid::flat(Plane::XZ, 2.0).unwrap(), &[lamp(0)], Options::default()).unwrap();
    for x in 0..5000 {
        clusters.set(LightId(0), lamp(x)).unwrap();
        assert_eq!(clusters.at(lamp(x).position), [LightId(0)]);
        assert!(clusters.ids().len() < 5000);
    }
    assert_eq!(clusters.at(DVec3::ZERO), []);
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn after_any_edits_every_cell_matches_a_fresh_assignment(
        grid in any_grid(), lights in any_lights(), options in any_options(),
        edits in prop::collection::vec((0..8, 0..1000_usize, any_light(), vector(0.6)), 1..24),
    ) {
        let mut clusters = Clusters::assign(&grid, &lights, options.clone()).unwrap();
        for (kind, which, light, step) in edits {
            let id = LightId((which % clusters.lights().len().max(1)) as u32);
            match (kind, clusters.lights().get(id.0 as usize).copied()) {
                (0, _) | (_, None) => prop_assert_eq!(clusters.push(light).unwrap().0 as usize + 1, clusters.lights().len()),
                (1, _) => {
                    clusters.remove(id).unwrap();
                    prop_assert!(clusters.spans().all(|(cell, _)| !clusters.get(cell).contains(&id)));
                }
                (2..5, _) => {
                    clusters.set(id, light).unwrap();
                    prop_assert_eq!(clusters.lights()[id.0 as usize], light);
                }
                (_, Some(mut moved)) => {
                    moved.position += step;
                    clusters.set(id, moved).unwrap();
                }
            }
            let fresh = Clusters::assign(&grid, clusters.lights(), options.clone()).unwrap();
            prop_assert_eq!((clusters.dropped(), clusters.spans().count()), (fresh.dropped(), fresh.spans().count()));
            for cell in fresh.spans().map(|(cell, _)| cell).chain([Cell::new(999, 0, 0)]) {
                prop_assert_eq!(clusters.get(cell), fresh.get(cell));
            }
        }
    }
}
