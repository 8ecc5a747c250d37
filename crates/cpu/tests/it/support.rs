//! Scenes and comparisons that the tests share.

use fastrand::Rng;
use glam::{DVec3, Vec3};
use lampgrid_cpu::Cpu;
use lampgrid_frame::{Backend, Image, Receiver, Settings, View};
use lampgrid_scene::{Camera, Instance, Material, Mesh, Scene, Transform};
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// In the cube from `-half` to `half`.
pub fn any_point(random: &mut Rng, half: f32) -> Vec3 {
    half * (2.0 * Vec3::new(random.f32(), random.f32(), random.f32()) - 1.0)
}

/// A level square that faces up, with UVs from 0 to 1.
pub fn add_square(scene: &mut Scene, center: DVec3, half: f32, material: Material) {
    let material = scene.add_material(material).unwrap();
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
    let positions = corners.map(|[x, z]| half * Vec3::new(x, 0.0, z));
    let mut mesh = Mesh::new(positions.to_vec(), vec![[0, 1, 2], [0, 2, 3]], material);
    mesh.uvs[0] = corners.map(|corner| 0.5 + 0.5 * glam::Vec2::from(corner)).to_vec();
    let mesh = scene.add_mesh(mesh).unwrap();
    scene.add_instance(Instance::new(mesh, Transform::from_translation(center))).unwrap();
}

/// The default settings, but with no cut-off.
pub fn exact() -> Settings {
    let mut settings = Settings::default();
    settings.cutoff_lux = Some(0.0);
    settings
}

pub fn light_at(scene: &Scene, receivers: &[Receiver], settings: &Settings) -> Vec<Vec3> {
    Cpu::new().light_at(scene, receivers, settings).unwrap()
}

/// A square image of the origin, from `eye`.
pub fn draw(scene: &Scene, eye: DVec3, side: u32, settings: &Settings) -> Image {
    let camera = Camera::looking_at(eye, DVec3::ZERO, Vec3::new(0.1, 0.2, 1.0), 0.8);
    let mut cpu = Cpu::new();
    cpu.draw(scene, &View::new(camera, side, side).unwrap(), settings).unwrap();
    cpu.image().unwrap()
}

/// The luminance along the ray from `eye` to the origin.
pub fn luminance(scene: &Scene, eye: DVec3) -> Vec3 {
    Vec3::from_slice(&draw(scene, eye, 1, &exact()).pixels()[0])
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3, tolerance: f32) {
    let error = (found - expected).abs().max_element();
    assert!(error <= tolerance * expected.max_element().max(1e-6), "{found} is not {expected}");
}
