//! IES profiles and pictures on every backend, against `Profile::share`.

use lampgrid::glam::{DVec3, Vec2, Vec3, dvec3, vec3};
use lampgrid::*;

use crate::support::*;

fn luminaire(photometry: u32, verticals: &str, horizontals: &str) -> Profile {
    let text = format!(
        "TILT=NONE\n1 -1 1 3 3 {photometry} 2 0 0 0\n1 1 0\n{verticals}\n{horizontals}\n9 5 1 9 7 0 9 2 4"
    );
    Profile::from_ies(text.as_bytes()).unwrap()
}

#[test]
fn each_dims_its_light_by_direction_and_follows_edits() {
    let colors: Vec<Vec3> = (0..15).map(|texel| vec3(texel as f32 / 14.0, (texel % 2) as f32, 0.5)).collect();
    let picture = Profile::from_picture(5, 3, &colors).unwrap();
    let at = dvec3(0.2, 1.0, -0.1);
    let down = vec3(0.1, -1.0, 0.2);
    let spot = Light::spot(at, down, 50.0, 0.9, 1.0);
    let cases = [
        (spot, luminaire(1, "0 20 70", "0 100 180")),
        (Light::point(at, 50.0), luminaire(2, "-80 10 60", "1 30 90")),
        (spot, luminaire(3, "-80 10 60", "-50 30 90")),
        (spot, picture.clone()),
        (Light::rectangle(at, down, Vec3::Z, Vec2::new(3.0, 1.0), 20.0), picture),
    ];
    let places =
        (0..144).map(|step| dvec3(f64::from(step % 12) - 5.5, 0.0, f64::from(step / 12) - 5.5) * 0.3);
    let receivers: Vec<_> = places.clone().map(|place| Receiver::on_surface(place, Vec3::Y)).collect();
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Off)) {
        eye.settings.cutoff_lux = Some(0.0);
        let mut scene = Scene::new();
        let handle = scene.add_light(spot).unwrap();
        for (light, profile) in &cases {
            let id = scene.add_profile(profile.clone()).id();
            for right in [Vec3::X, vec3(-1.0, 0.0, 2.0)] {
                let light = light.with_profile(id, right);
                scene.set_light(handle, light).unwrap();
                let found = eye.renderer.light_at(&scene, &receivers, &eye.settings).unwrap();
                for (place, lux) in places.clone().zip(found) {
                    let expected = light.irradiance(place, Vec3::Y) * profile.share(&light, place);
                    assert!(
                        lux.abs_diff_eq(expected, 0.05),
                        "{:?}, {profile:?}: {lux} for {expected}",
                        eye.renderer
                    );
                }
            }
        }
    }
}

#[test]
fn a_scene_keeps_lights_and_profiles_in_step() {
    let mut scene = Scene::new();
    let lamp = Light::point(DVec3::ZERO, 1.0);
    assert_eq!(
        scene.add_light(lamp.with_profile(ProfileId(0), Vec3::X)),
        Err(SceneError::Missing("profile"))
    );
    let profile = scene.add_profile(luminaire(1, "0 20 70", "0 100 180"));
    let sun = Light::directional(Vec3::X, 1.0).with_profile(profile.id(), Vec3::X);
    assert_eq!(scene.add_light(sun), Err(SceneError::UnsuitedProfile));
    let light = scene.add_light(lamp.with_profile(profile.id(), Vec3::X)).unwrap();
    assert_eq!(scene.remove_profile(profile), Err(SceneError::InUse("profile")));
    scene.remove_light(light).unwrap();
    assert!(scene.remove_profile(profile).is_ok());
}

#[test]
fn bounce_light_has_a_pictures_color() {
    let Base { mut scene, light, .. } = base(DVec3::ZERO);
    let green = scene.add_profile(Profile::from_picture(1, 1, &[Vec3::Y]).unwrap());
    let spot = Light::spot(DVec3::Y, Vec3::NEG_Y, 100.0, 1.0, 1.2).with_profile(green.id(), Vec3::X);
    scene.set_light(light, spot).unwrap();
    let grey = scene.add_material(Material::diffuse(Vec3::ONE)).unwrap();
    place(&mut scene, Mesh::cuboid(vec3(-1.0, 1.2, -1.0), vec3(1.0, 1.3, 1.0), grey), DVec3::ZERO);
    let mut eye = Eye::new(BackendChoice::Cpu, Shadows::Rays);
    let options = BounceOptions::default().with_element_size(2.0).with_rays(64);
    eye.settings.bounce = Some(Bouncer::new(options).unwrap().converge(&scene, |_| ()).unwrap());
    let up = View::new(Camera::looking_at(0.1 * DVec3::Y, DVec3::Y, Vec3::Z, 0.1), 1, 1).unwrap();
    let [red, green, blue, _] = eye.see(&scene, &up).pixels()[0];
    assert!(red + blue == 0.0 && green > 1.0, "{red} {green} {blue}");
}
