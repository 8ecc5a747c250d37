use glam::{DVec2, DVec3, Vec3};
use lampgrid_cluster::{Capacity, Clusters, Grid, Light, Plane};
use lampgrid_map::WallShadows;
use lampgrid_map::walls::{Wall, Walls};
use lampgrid_reach::Slot;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn point() -> impl Strategy<Value = DVec2> {
    (0..10, 0..10).prop_map(|(x, z): (i32, i32)| DVec2::new(x.into(), z.into()))
}

fn light() -> impl Strategy<Value = Light> {
    (point(), 1.5..9.0_f32, 0..8).prop_map(|(at, range, kind)| {
        let position = DVec3::new(at.x, 1.0, at.y);
        match kind {
            0 => Light::directional(Vec3::NEG_Y, 1.0),
            1 => Light::spot(position, Vec3::new(1.0, -1.0, 0.0), 1.0, 0.3, 0.8).with_range(range),
            2 => Light::point(position, 1.0),
            _ => Light::point(position, 1.0).with_range(range).with_shadow(kind > 3),
        }
    })
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_mask_names_the_lights_that_a_loop_over_all_finds(ends in vec([point(), point()], 0..8), lights in vec(light(), 0..90)) {
        let walls = Walls::from_walls(ends.iter().map(|&[a, b]| Wall::new(a, b)))?;
        let grid = Grid::covering(Plane::XZ, [DVec3::ZERO, DVec3::splat(10.0)], 2.0)?;
        let clusters = Clusters::assign(&grid, &lights, Capacity::UNLIMITED)?;
        let floor = |x: u32, y: u32| DVec3::new(f64::from(x) / 2.0, 0.0, f64::from(y) / 2.0);
        let positions: Vec<_> = (0..19 * 13).map(|pixel| floor(pixel % 19, pixel / 19)).collect();
        let mask = WallShadows::new(&walls, &clusters)?.mask(19, 13, &positions)?;

        for (pixel, &position) in (0..).zip(&positions) {
            let reaches = |light: &Light| {
                let clear = walls.line_of_sight([light.position.x, light.position.z], [position.x, position.z]).unwrap();
                let sun = light.position.y == 0.0;
                light.incident(position).lux != Vec3::ZERO && (clear || sun || !light.casts_shadow)
            };
            let expected: Vec<u32> = (0..).zip(&lights).filter(|(_, light)| reaches(light)).map(|(id, _)| id).collect();
            let set = (0..).zip(clusters.at(position)).filter(|&(slot, _)| mask.get(pixel % 19, pixel / 19, Slot(slot)) == 1.0);
            prop_assert_eq!(set.map(|(_, id)| id.0).collect::<Vec<_>>(), expected);
        }
    }
}
