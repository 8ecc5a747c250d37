use lampgrid::glam::{DVec3, Vec2, Vec3};
use lampgrid::*;

use crate::support::*;

#[test]
fn each_light_has_its_lux_or_its_reason() {
    let Base { mut scene, plate, light: over_plate, .. } = base(DVec3::ZERO);
    let beside = DVec3::new(2.0, 1.0, 0.0);
    let lamp = Light::point(beside, 10.0);
    let mut other_layer = lamp;
    other_layer.lit_layers = Layers(2);
    let panel = |direction: Vec3| Light::rectangle(beside, direction, Vec3::Z, Vec2::ONE, 10.0);
    let cases = [
        (lamp, None),
        (panel(Vec3::NEG_Y), None),
        (Light::sphere(DVec3::new(0.0, 3.0, 0.0), 1.5, 1.0), Some(Reason::Blocked(Some(plate)))),
        (Light::point(DVec3::new(1.05, 3.0, 0.0), 10.0).with_radius(0.3), Some(Reason::Blocked(Some(plate)))),
        (Light::directional(Vec3::NEG_Y, 5.0), Some(Reason::Blocked(Some(plate)))),
        (Light::point(beside, 0.0), Some(Reason::Off)),
        (other_layer, Some(Reason::OtherLayer)),
        (lamp.with_range(1.0), Some(Reason::OutOfRange)),
        (Light::spot(beside, Vec3::X, 10.0, 0.1, 0.2), Some(Reason::OutsideCone)),
        (panel(Vec3::X), Some(Reason::OutsideCone)),
        (Light::point(-beside, 10.0), Some(Reason::FacingAway)),
        (Light::point(beside, 1e-4), Some(Reason::TooFaint)),
    ];
    let mut wanted = cases.map(|(light, reason)| (scene.add_light(light).unwrap(), reason)).to_vec();
    wanted.push((over_plate, Some(Reason::Blocked(Some(plate)))));
    scene.set_sky(Some(Sky::new(SkyImage::uniform(Vec3::splat(0.1)).unwrap()))).unwrap();

    let mut eye = Eye::new(BackendChoice::Cpu, Shadows::Rays);
    eye.settings.cutoff_lux = Some(1e-3);
    let view = floor_view(DVec3::ZERO, 0.1, 3);
    let mut explainer = Explainer::default();
    let found = explainer.explain(&scene, &view, [1, 1], &eye.settings).unwrap().unwrap();
    for (handle, reason) in wanted {
        let given = found.lights.iter().find(|given| given.light == handle).unwrap();
        assert_eq!(given.reason, reason, "{:?}", scene.lights().get(handle));
    }
    let sum = found.lights.iter().map(|given| given.lux.x).sum::<f32>() + found.sky_lux.x;
    assert!((sum / eye.see(&scene, &view).pixels()[4][0] - 1.0).abs() < 0.01 && found.sky_lux.x > 0.2);

    assert!(explainer.explain(&scene, &view, [3, 0], &eye.settings).is_err());
    assert_eq!(
        explainer.explain(&scene, &floor_view(DVec3::X * 99.0, 0.1, 3), [0, 0], &eye.settings).unwrap(),
        None
    );
}
