use lampgrid_cluster::glam::{DVec3, Vec3, dvec3};
use lampgrid_cluster::*;

const CENTER: DVec3 = dvec3(1.0, 0.0, 1.0);

fn lamp(x: f64, candela: f32) -> Light {
    Light::point(CENTER + x * DVec3::X, candela).with_range(9.0)
}

fn kept(lights: &[Light], capacity: u32, impact: Impact) -> Vec<u32> {
    let options = Options::from(Capacity::at_most(capacity).unwrap()).with_impact(impact);
    let clusters = Clusters::assign(&Grid::flat(Plane::XZ, 2.0).unwrap(), lights, options).unwrap();
    clusters.at(CENTER).iter().map(|id| id.0).collect()
}

#[test]
fn of_impacts_3_1_and_4_a_cell_of_two_keeps_3_and_4() {
    assert_eq!(kept(&[3.0, 1.0, 4.0].map(|candela| lamp(1.0, candela)), 2, Impact::Intensity), [0, 2]);
}

#[test]
fn each_measure_of_impact_picks_its_own_light() {
    let lights = [lamp(1.0, 1.0), lamp(2.0, 8.0), lamp(6.0, 20.0)];
    assert_eq!(kept(&lights, 1, Impact::Distance), [0]);
    assert_eq!(kept(&lights, 1, Impact::default()), [1]);
    assert_eq!(kept(&lights, 1, Impact::custom(|light, _| light.intensity)), [2]);
    assert_eq!(
        kept(&lights, 1, Impact::custom(|_, squared| if squared < 2.0 { f32::NAN } else { -squared })),
        [1]
    );
}

#[test]
fn distance_is_to_the_center_and_clamped_and_flat_cells_ignore_height() {
    let impact = |grid: Result<Grid, GridError>, at| {
        let light = Light::point(at, 50.0).with_color(Vec3::new(0.1, 2.0, 1.0));
        Impact::Intensity.rank(&grid.unwrap(), Cell::default(), &light).impact()
    };
    assert_eq!(impact(Grid::flat(Plane::XZ, 2.0), dvec3(4.0, 5.0, 1.0)), 100.0 / 9.0);
    assert_eq!(impact(Grid::layered(Plane::XZ, 2.0), dvec3(4.0, 5.0, 1.0)), 4.0);
    assert_eq!(impact(Grid::flat(Plane::XZ, 200.0), DVec3::splat(100.0)), 25.0);
}

#[test]
fn suns_outrank_all_and_the_brightest_sun_wins() {
    let lights = [lamp(0.0, 1e30), Light::directional(Vec3::Y, 1e-6), Light::directional(Vec3::Y, 2e-6)];
    for impact in [Impact::Distance, Impact::Intensity, Impact::custom(|_, _| f32::INFINITY)] {
        assert_eq!((kept(&lights, 1, impact.clone()), kept(&lights, 2, impact)), (vec![2], vec![1, 2]));
    }
}

#[test]
fn ties_go_by_position_and_then_by_every_other_field() {
    let first = lamp(0.0, 1.0);
    let edits: [fn(&mut Light); 12] = [
        |light| light.position += dvec3(1.0, -1.0, -1.0),
        |light| light.position += dvec3(0.0, 1.0, -1.0),
        |light| light.position.z += 1.0,
        |light| light.intensity = 2.0,
        |light| light.range = Some(10.0),
        |light| light.radius = 0.1,
        |light| light.color.z = 2.0,
        |light| light.direction = Vec3::Z,
        |light| light.casts_shadow = false,
        |light| light.lit_layers.0 = 1,
        |light| light.caster_layers.0 = 1,
        |light| light.kind = LightKind::Spot { inner_angle: 0.0, outer_angle: 1.0 },
    ];
    for (n, edit) in edits.into_iter().enumerate() {
        let mut second = first;
        edit(&mut second);
        let winner = u32::from(n >= 8);
        assert_eq!(kept(&[first, second], 1, Impact::custom(|_, _| 1.0)), [winner], "{n}");
        assert_eq!(kept(&[second, first], 1, Impact::custom(|_, _| 1.0)), [1 - winner], "{n}");
    }
}
