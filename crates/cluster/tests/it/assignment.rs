use lampgrid_cluster::glam::{DVec3, Vec3, dvec3};
use lampgrid_cluster::*;
use proptest::prelude::*;

use crate::any::*;
use crate::town::town_lights;

#[test]
fn layers_tell_floors_apart() {
    let lights = [0.0, 12.0].map(|y| Light::point(dvec3(1.0, y, 1.0), 9.0).with_range(3.0));
    let at =
        |grid: Grid| Clusters::assign(&grid, &lights, Options::default()).unwrap().at(DVec3::ONE).to_vec();
    assert_eq!(at(Grid::flat(Plane::XZ, 2.0).unwrap()), [LightId(0), LightId(1)]);
    assert_eq!(at(Grid::layered(Plane::XZ, 2.0).unwrap()), [LightId(0)]);
}

#[test]
fn suns_are_everywhere_and_dark_lights_nowhere() {
    let lamp = Light::point(DVec3::ZERO, 9.0);
    let lights = [
        lamp.with_color(Vec3::ZERO),
        Light::directional(Vec3::Y, 1.0),
        lamp,
        Light::directional(Vec3::Y, 0.0),
    ];
    let clusters =
        Clusters::assign(&Grid::covering(Plane::XZ, BOUNDS, 2.0).unwrap(), &lights, Options::default())
            .unwrap();
    assert_eq!(clusters.at(DVec3::ZERO), [LightId(1), LightId(2)]);
    assert_eq!(clusters.at(DVec3::splat(1e30)), [LightId(1)]);
    assert_eq!(&clusters.ids()[clusters.span_elsewhere().range()], [LightId(1)]);
}

#[test]
fn a_cell_holds_any_number_of_lights() {
    let lights = vec![Light::point(DVec3::ONE, 1.0).with_range(3.0); 700];
    let clusters =
        Clusters::assign(&Grid::flat(Plane::XZ, 2.0).unwrap(), &lights, Options::default()).unwrap();
    assert!(clusters.spans().all(|(cell, _)| clusters.get(cell).iter().map(|id| id.0).eq(0..700)));
    assert_eq!(clusters.at(DVec3::ONE).len(), 700);
}

#[test]
fn a_direction_that_is_barely_of_unit_length_loses_no_lit_point() {
    let mut spot = Light::spot(DVec3::ZERO, Vec3::X, 1e4, 0.0, 0.01).with_range(200.0);
    spot.direction *= 1.0004;
    let at = dvec3(150.0, 0.0, 3.9);
    assert!(spot.validate().is_ok() && spot.incident(at).lux.x > 0.0);
    let clusters =
        Clusters::assign(&Grid::flat(Plane::XZ, 0.5).unwrap(), &[spot], Options::default()).unwrap();
    assert_eq!(clusters.at(at), [LightId(0)]);
}

#[test]
fn every_entry_and_order_agrees_on_a_town() {
    let lights = town_lights(1024);
    for grid in [Grid::flat(Plane::XZ, 2.0).unwrap(), Grid::layered(Plane::XZ, 3.0).unwrap()] {
        let clusters = Clusters::assign(&grid, &lights, Options::default()).unwrap();
        let cells: Vec<_> = clusters.spans().map(|(cell, _)| cell).step_by(3).collect();
        assert!(cells.len() > 3000);
        for order in [Order::LightMajor, Order::CellMajor] {
            let mut lists = CellLists::default();
            lists.assign(&grid, &cells, numbered(&lights), &Options::default().with_order(order)).unwrap();
            assert!((0..).zip(&cells).all(|(n, &cell)| lists.get(CellId(n)) == clusters.get(cell)));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn a_lit_point_finds_its_light_unless_the_cell_is_full(
        grid in any_grid(), lights in any_lights(), options in any_options(),
        points in prop::collection::vec(vector(9.0), 200),
    ) {
        let clusters = Clusters::assign(&grid, &lights, options.clone()).unwrap();
        for at in points {
            let list = clusters.at(at);
            for (id, light) in numbered(&lights) {
                let lit = light.incident(at).lux.max_element() > options.cutoff_lux;
                prop_assert!(!lit || list.contains(&id) || options.capacity.limit() == Some(list.len() as u32));
            }
        }
    }

    #[test]
    fn without_overflow_shading_equals_the_loop_over_all_lights(
        grid in any_grid(), lights in any_lights(), points in prop::collection::vec(vector(13.0), 100),
    ) {
        let clusters = Clusters::assign(&grid, &lights, Capacity::UNLIMITED).unwrap();
        prop_assert_eq!(clusters.dropped(), 0);
        for at in points {
            let listed: Vec3 = clusters.at(at).iter().map(|id| lights[id.0 as usize].incident(at).lux).sum();
            prop_assert_eq!(listed, lights.iter().map(|light| light.incident(at).lux).sum::<Vec3>());
        }
    }

    #[test]
    fn lists_ascend_within_capacity_and_no_dropped_light_outranks_a_kept_one(
        grid in any_grid(), lights in any_lights(), options in any_options(),
    ) {
        let all = Clusters::assign(&grid, &lights, options.clone().with_capacity(Capacity::UNLIMITED)).unwrap();
        let clusters = Clusters::assign(&grid, &lights, options.clone()).unwrap();
        let mut dropped = 0;
        for (cell, span) in all.spans() {
            let kept = clusters.get(cell);
            prop_assert!(kept.is_sorted_by(|a, b| a < b));
            prop_assert_eq!(kept.len() as u32, span.count.min(options.capacity.limit().unwrap_or(u32::MAX)));
            let rank = |id: &LightId| options.impact.rank(&grid, cell, &lights[id.0 as usize]);
            for id in all.get(cell).iter().filter(|id| !kept.contains(id)) {
                prop_assert!(kept.iter().all(|other| rank(other) >= rank(id) && rank(other).impact() >= rank(id).impact()));
                dropped += 1;
            }
        }
        prop_assert_eq!(clusters.dropped(), dropped);
    }

    #[test]
    fn both_orders_give_what_offering_each_light_to_each_cell_gives(
        grid in any_grid(), lights in any_lights(), options in any_options(),
    ) {
        let [by_light, by_cell] = [Order::LightMajor, Order::CellMajor]
            .map(|order| Clusters::assign(&grid, &lights, options.clone().with_order(order)).unwrap());
        prop_assert!(by_light.spans().eq(by_cell.spans()));
        prop_assert_eq!((by_light.ids(), by_light.dropped()), (by_cell.ids(), by_cell.dropped()));
        for cell in cells_of(&grid) {
            prop_assert_eq!(by_light.get(cell), offered(&grid, cell, &lights, &options).0);
        }
    }

    #[test]
    fn chosen_cells_get_the_same_whatever_the_ids_and_their_order(
        grid in any_grid(), mut lights in any_lights(), options in any_options(),
        points in prop::collection::vec(vector(16.0), 0..300), endless in 0..4_usize,
    ) {
        lights.iter_mut().take(endless).for_each(|light| light.range = None);
        let cells: Vec<_> = points.iter().map(|&at| grid.cell_at(at)).collect();
        let spread = |id: LightId| LightId(id.0 * 150_000_000 + 5);
        let mut given: Vec<_> = numbered(&lights).map(|(id, light)| (spread(id), light)).collect();
        given.rotate_left(lights.len() / 2 * (endless % 2));
        let mut lists = CellLists::default();
        lists.assign(&grid, &[Cell::default()], numbered(&lights), &options).unwrap();
        lists.assign(&grid, &cells, given, &options).unwrap();

        let mut distinct = std::collections::HashMap::new();
        for (n, &cell) in (0..).zip(&cells) {
            let (list, dropped) = offered(&grid, cell, &lights, &options);
            distinct.insert(cell, (list.len(), dropped));
            prop_assert_eq!(lists.get(CellId(n)), list.into_iter().map(spread).collect::<Vec<_>>());
        }
        prop_assert_eq!(lists.spans().len(), cells.len());
        prop_assert_eq!(lists.ids().len(), distinct.values().map(|cell| cell.0).sum::<usize>());
        prop_assert_eq!(lists.dropped(), distinct.values().map(|cell| cell.1).sum::<u64>());
    }

    #[test]
    fn the_order_of_the_lights_does_not_matter(
        grid in any_grid(), options in any_options(),
        (lights, shuffled) in any_lights().prop_flat_map(|lights| (Just(lights.clone()), Just(lights).prop_shuffle())),
    ) {
        let [a, b] = [&lights, &shuffled].map(|lights| Clusters::assign(&grid, lights, options.clone()).unwrap());
        for cell in cells_of(&grid) {
            let [a, b] = [&a, &b].map(|clusters| {
                clusters.get(cell).iter().map(|id| clusters.lights()[id.0 as usize]).collect::<Vec<_>>()
            });
            prop_assert!(a.len() == b.len() && a.iter().all(|light| b.contains(light)));
        }
    }
}
