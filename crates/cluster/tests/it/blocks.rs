use lampgrid_cluster::glam::{DVec3, Vec3, Vec4, dvec3};
use lampgrid_cluster::*;
use proptest::prelude::*;

use crate::any::*;

fn options(side: u32, lights_per_block: u32, overflow: BlockOverflow) -> BlockOptions {
    let mut options = BlockOptions::default();
    options.side = side;
    options.lights_per_block = lights_per_block;
    options.overflow = overflow;
    options
}

/// What the shader in the manual does.
fn shade(texture: &BlockTexture, position: Vec3) -> Vec3 {
    let side = texture.side();
    let [x, y] = texture.uv_from_position().map(|row| Vec4::from(row).dot(position.extend(1.0)));
    let [x, y] = [x, y].map(|uv| ((uv * side as f32) as u32).min(side - 1));
    let texels =
        (0..texture.layers()).flat_map(|layer| texture.texels()[((layer * side + y) * side + x) as usize]);
    let lights = texels.take_while(|&index| index != 255).map(|index| texture.lights()[usize::from(index)]);
    lights
        .map(|light| {
            if light.inverse_range < 0.0 {
                return Vec3::from(light.color);
            }
            let offset = Vec3::from(light.position) - position;
            let window = (1.0 - (offset.length() * light.inverse_range).powi(4)).max(0.0);
            let cone = light.cone_offset - offset.normalize().dot(light.direction.into()) * light.cone_scale;
            Vec3::from(light.color) * window * cone.clamp(0.0, 1.0).powi(2) / offset.length_squared()
        })
        .sum()
}

#[test]
fn each_overflow_rule_keeps_its_own_lights() {
    let lights = [3.0, 1.0, 4.0].map(|candela| Light::point(dvec3(25.0, 0.0, 1.5), candela).with_range(0.2));
    let bounds = [DVec3::ZERO, dvec3(80.0, 5.0, 8.0)];
    for (overflow, kept) in [(BlockOverflow::DropWeakest, 2), (BlockOverflow::RefuseNewcomer, 1)] {
        let texture = BlockTexture::new(Plane::XZ, bounds, &lights, &options(8, 2, overflow)).unwrap();
        let mut expected = [[255; 4]; 64];
        expected[8 + 2] = [0, kept, 255, 255];
        assert_eq!((texture.texels(), texture.dropped()), (&expected[..], 1));
    }
}

#[test]
fn the_last_of_255_lights_has_a_code_and_the_next_is_refused() {
    let lights: Vec<_> = (1..=256).map(|candela| Light::point(DVec3::ZERO, candela as f32)).collect();
    let texture = |lights, side, per_block| {
        BlockTexture::new(Plane::XZ, BOUNDS, lights, &options(side, per_block, BlockOverflow::DropWeakest))
    };
    let full = texture(&lights[..255], 8, 6).unwrap();
    assert_eq!((full.layers(), full.dropped()), (2, 64 * 249));
    assert!(full.at(DVec3::splat(99.0)).map(|id| id.0).eq(249..255));
    assert_eq!(texture(&lights, 8, 4), Err(ClusterError::TooManyLights(256)));
    assert_eq!(texture(&lights[..1], 128, 4).unwrap().texels(), [[0, 255, 255, 255]; 128 * 128]);
    for (side, per_block) in [(7, 4), (129, 4), (8, 0), (8, 9)] {
        assert!(matches!(texture(&[], side, per_block), Err(ClusterError::OutOfRange(_))));
    }
}

#[test]
fn bounds_with_no_area_still_find_their_lights() {
    for far in [DVec3::ZERO, DVec3::X, DVec3::Y] {
        let lamp = Light::point(far, 1.0).with_range(0.1);
        let texture =
            BlockTexture::new(Plane::XZ, [DVec3::ZERO, far], &[lamp], &BlockOptions::default()).unwrap();
        assert!(texture.at(far).eq([LightId(0)]));
    }
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn a_shader_gets_all_the_light_where_no_block_is_full(
        plane in any_plane(), lights in prop::collection::vec(any_light(), 0..9), side in 8..40_u32,
        half in vector(9.0), shares in prop::collection::vec(vector(1.0), 200),
    ) {
        let options = options(side, 8, BlockOverflow::DropWeakest);
        let texture = BlockTexture::new(plane, [-half.abs(), half.abs()], &lights, &options).unwrap();
        for at in shares.into_iter().map(|share| share * half) {
            let all: Vec3 = lights.iter().map(|light| light.incident(at).lux).sum();
            prop_assert_eq!(texture.at(at).map(|id| lights[id.0 as usize].incident(at).lux).sum::<Vec3>(), all);
            prop_assert!(shade(&texture, (at - plane.origin()).as_vec3()).abs_diff_eq(all, 1e-3 + 1e-3 * all.max_element()));
        }
    }

    #[test]
    fn square_blocks_hold_what_the_cells_of_a_grid_do(lights in any_lights(), room in 1..=8_u32) {
        let bounds = [DVec3::splat(-16.0), DVec3::splat(16.0)];
        let texture = BlockTexture::new(Plane::XZ, bounds, &lights, &options(16, room, BlockOverflow::DropWeakest)).unwrap();
        let grid = Grid::flat(Plane::XZ, 2.0).unwrap();
        let clusters = Clusters::assign(&grid, &lights, Capacity::at_most(room).unwrap()).unwrap();
        for cell in cells_of(&grid) {
            prop_assert_eq!(texture.at(grid.center(cell)).collect::<Vec<_>>(), clusters.get(cell));
        }
    }
}
