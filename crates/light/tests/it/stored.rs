use glam::{DVec3, Vec3};
use lampgrid_light::Light;

#[test]
fn a_stored_light_keeps_its_form() {
    let text = r#"{"kind":{"Spot":{"inner_angle":0.25,"outer_angle":0.5}},"position":[0.0,1.0,0.0],"direction":[1.0,0.0,0.0],"color":[1.0,1.0,1.0],"intensity":40.0,"range":8.0,"radius":0.0,"casts_shadow":true,"lit_layers":255,"caster_layers":255}"#;
    let light = Light::spot(DVec3::Y, Vec3::X, 40.0, 0.25, 0.5).with_range(8.0);
    assert_eq!(serde_json::from_str::<Light>(text).unwrap(), light);
    assert_eq!(serde_json::to_string(&light).unwrap(), text);
}
