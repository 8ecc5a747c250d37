use lampgrid_cluster::glam::{DVec3, Vec3, dvec3};
use lampgrid_cluster::*;

use crate::any::numbered;

fn grid() -> Grid {
    Grid::flat(Plane::XZ, 1.0).unwrap()
}

/// It covers nine cells.
fn lamp() -> Light {
    Light::point(DVec3::splat(0.5), 1.0).with_range(1.2)
}

#[test]
fn a_huge_light_is_refused_unless_something_clips_it() {
    let endless = [lamp(), Light::point(DVec3::ZERO, 100.0)];
    let refusal = Clusters::assign(&grid(), &endless, Options::default()).unwrap_err();
    assert_eq!(refusal, ClusterError::TooWide(LightId(1)));
    assert!(refusal.to_string().starts_with("light 1 spans too many cells"));

    let cut_off = Clusters::assign(&grid(), &endless, Options::default().with_cutoff(1.0)).unwrap();
    assert_eq!([9.5, 11.5].map(|x| cut_off.at(dvec3(x, 0.0, 0.0)).len()), [1, 0]);
    let bounded = grid().within([DVec3::ZERO, DVec3::splat(19.0)]).unwrap();
    assert_eq!(Clusters::assign(&bounded, &endless, Options::default()).unwrap().spans().count(), 400);
}

#[test]
fn a_wide_world_costs_only_its_lit_cells() {
    let far = |x| Light::point(dvec3(x, 0.0, x), 1.0).with_range(1.2);
    let world = grid().within([DVec3::splat(-5e4), DVec3::splat(5e4)]).unwrap();
    let used = allocation_counter::measure(|| {
        let clusters =
            Clusters::assign(&world, &[far(-49_000.5), far(49_000.5)], Options::default()).unwrap();
        assert_eq!(clusters.ids().len(), 18);
    });
    assert!(used.bytes_max < 16_000, "{used:?}");
}

#[test]
fn a_huge_light_costs_only_the_chosen_cells() {
    let cells =
        [Cell::new(-50_000, 3, -900), Cell::new(50_000, 50_000, 900), Cell::new(i32::MAX, i32::MIN, 0)];
    let lights = [Light::point(DVec3::ZERO, 1.0), Light::spot(DVec3::ZERO, Vec3::NEG_X, 1.0, 0.0, 0.1)];
    for order in [Order::LightMajor, Order::CellMajor] {
        let grid = Grid::layered(Plane::XZ, 1.0).unwrap();
        let mut lists = CellLists::default();
        lists.assign(&grid, &cells, numbered(&lights), &Options::default().with_order(order)).unwrap();
        assert_eq!([0, 1, 2, 3].map(|n| lists.get(CellId(n)).len()), [2, 1, 0, 0]);
    }
}

#[test]
fn the_limit_on_pairs_is_exact() {
    let lights = [lamp(), Light::directional(Vec3::Y, 1.0), lamp()];
    let cells: Vec<_> = CellBox { min: Cell::new(-1, -1, 0), max: Cell::new(1, 1, 0) }.cells().collect();
    for order in [Order::LightMajor, Order::CellMajor] {
        for (max_pairs, expected) in [(27, None), (26, Some(ClusterError::TooManyPairs(26)))] {
            let mut options = Options::default().with_order(order);
            options.max_pairs = max_pairs;
            assert_eq!(
                CellLists::default().assign(&grid(), &cells, numbered(&lights), &options).err(),
                expected
            );
            assert_eq!(Clusters::assign(&grid(), &lights, options.clone()).err(), expected);
            let mut clusters = Clusters::assign(&grid(), &lights[..2], options).unwrap();
            assert_eq!(clusters.push(lamp()).err(), expected);
            assert_eq!(clusters.at(DVec3::ZERO).len(), if expected.is_some() { 2 } else { 3 });
            assert_eq!(clusters.lights().len(), clusters.at(DVec3::ZERO).len());
        }
    }
}

#[test]
fn bad_input_is_named_and_leaves_nothing_half_done() {
    let bad = Light::point(DVec3::NAN, 1.0);
    let mut clusters = Clusters::assign(&grid(), &[lamp()], Options::default()).unwrap();
    assert_eq!(
        clusters.set(LightId(0), bad).unwrap_err().to_string(),
        "cannot use light 0: its position is not finite"
    );
    assert_eq!(clusters.remove(LightId(1)), Err(ClusterError::Missing(LightId(1))));
    assert_eq!((clusters.at(DVec3::ZERO), clusters.lights()), (&[LightId(0)][..], &[lamp()][..]));
    assert_eq!(clusters.reassign(&[lamp(), bad]), Err(ClusterError::Light(LightId(1), LightError::Position)));
    assert_eq!(clusters.at(DVec3::ZERO), []);

    let mut lists = CellLists::default();
    let cells = [Cell::default()];
    let options = Options::default();
    lists.assign(&grid(), &cells, [(LightId(4), lamp())], &options).unwrap();
    let twice = [4, 2, 4].map(|id| (LightId(id), lamp()));
    assert_eq!(lists.assign(&grid(), &cells, twice, &options), Err(ClusterError::Duplicate(LightId(4))));
    assert_eq!(lists.get(CellId(0)), []);
    assert!(matches!(
        lists.assign(&grid(), &cells, [(LightId(9), bad)], &options),
        Err(ClusterError::Light(LightId(9), _))
    ));

    assert!(Capacity::at_most(0).is_err());
    for cutoff in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(Clusters::assign(&grid(), &[], Options::default().with_cutoff(cutoff)).is_err());
    }
}
