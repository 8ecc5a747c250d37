//! The policy, against simpler statements of it.

use std::collections::{HashMap, HashSet};

use glam::Vec3;
use lampgrid_pages::{Budget, Cache, Map, Page, Receiver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn point() -> impl Strategy<Value = Vec3> {
    [-9.0..9_f32, -9.0..9_f32, -9.0..9_f32].prop_map(Vec3::from_array)
}

fn map() -> impl Strategy<Value = Map> {
    prop_oneof![
        point().prop_map(|at| Map::around(at, 40.0)),
        point().prop_map(|along| Map::parallel(along.normalize_or(Vec3::X), 32.0)),
    ]
}

fn page() -> impl Strategy<Value = Page> {
    (0..4_u32, 0..2_u8, 0..8, 0..4).prop_map(|(light, face, x, y)| Page { light, face, level: 3, x, y })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_point_lies_on_the_ray_of_its_own_texel(map in map(), at in point(), level in 0..9) {
        let spot = map.locate(0, at, level);
        let [origin, direction] = map.ray(spot.page, spot.texel);
        prop_assert!((at - origin).reject_from(direction).length() < 1e-3);
        prop_assert!(spot.texel.min_element() >= 0.0 && spot.texel.max_element() <= 31.0);
        prop_assert_eq!(spot.page.coarser(2), map.locate(0, at, level - 2).page);
    }

    #[test]
    fn an_edit_touches_the_page_that_shows_it_and_no_far_one(map in map(), at in point(), level in 3..9) {
        let page = map.locate(0, at, level).page;
        prop_assert!(map.may_show(page, at - 1e-4, at + 1e-4));
        let far = Page { x: page.x + 2, ..page };
        prop_assert!(!map.may_show(far, at - 1e-4, at + 1e-4));
    }

    #[test]
    fn a_plane_never_shades_itself(map in map(), position in point(), normal in point(), pixel_size in 0.003..0.1_f32) {
        let towards = -map.ray(map.locate(0, position, 8).page, map.locate(0, position, 8).texel)[1];
        let normal = normal.normalize_or(Vec3::Y);
        let receiver = Receiver { position, normal: normal * normal.dot(towards).signum(), pixel_size };
        let spot = map.locate(0, position, map.level_for(&receiver));
        for texel in [spot.texel.floor(), spot.texel.ceil()] {
            let [origin, direction] = map.ray(spot.page, texel);
            let plane = normal.dot(position - origin) / normal.dot(direction);
            prop_assert!(plane < 0.0 || plane > map.shading_depth(&receiver, spot.page, texel));
        }
    }

    #[test]
    fn a_short_pool_is_never_overfilled_and_far_lights_give_way_first(
        wanted in prop::collection::hash_set(page(), 0..200), pool in 0..200_usize,
    ) {
        let distance = |light: u32| 8_f32.powi(light as i32);
        let budget = Budget::fitting(wanted.iter().map(|&page| (page, distance(page.light))), pool);
        let lost = |light| budget.levels_lost(distance(light));
        let needed: HashSet<Page> = wanted.iter().filter_map(|page| Some(page.coarser(lost(page.light)?))).collect();
        prop_assert!(needed.len() <= pool);
        prop_assert!([0, 1, 2, 3].map(|light| lost(light).unwrap_or(9)).is_sorted());
        prop_assert_eq!(needed == wanted, wanted.len() <= pool);
    }

    #[test]
    fn a_place_always_holds_what_was_last_drawn_there(
        frames in prop::collection::vec((prop::collection::hash_set(page(), 0..40), 0..8_u32), 1..12),
    ) {
        let mut cache = Cache::new(40);
        let mut pool = HashMap::new();
        for (needed, edited) in frames {
            cache.invalidate(|page| page.light == edited);
            pool.retain(|_, page: &mut Page| page.light != edited);
            for (page, place) in cache.keep(needed.iter().copied(), usize::MAX) {
                prop_assert!(place < 40 && !pool.values().any(|held| *held == page));
                pool.insert(place, page);
            }
            for page in &needed {
                prop_assert_eq!(cache.index_of(*page).and_then(|place| pool.get(&place)), Some(page));
            }
            prop_assert!(cache.keep(needed, usize::MAX).is_empty());
        }
    }
}

#[test]
fn a_limit_spreads_the_drawing_over_frames() {
    let pages = (0..10).map(|x| Page { light: 0, face: 0, level: 4, x, y: 0 });
    let mut cache = Cache::new(16);
    assert_eq!([(); 4].map(|()| cache.keep(pages.clone(), 4).len()), [4, 4, 2, 0]);
}
