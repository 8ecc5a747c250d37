//! What a forest promises, whatever it looks like.

use glam::{DVec2, DVec3, Vec3};
use lampgrid_forest::{Canvas, Forest, Options};
use lampgrid_scene::{Camera, Light};

fn options(trees: u32, particles: u32) -> Options {
    let mut options = Options::default();
    options.trees = trees;
    options.particles = particles;
    options.grass = false;
    options
}

fn camera() -> Camera {
    Camera::looking_at(DVec3::new(0.0, 7.0, 40.0), DVec3::Y * 7.0, Vec3::Y, 0.6)
}

fn picture(options: &Options, sun: Vec3) -> (Canvas, u64) {
    let mut canvas = Canvas::new(camera(), 96, 64).unwrap();
    let forest = Forest::plant(options, |_| Some(0.0)).unwrap();
    let made = forest.draw(&mut canvas, &[Light::directional(sun, 3.0)], Vec3::splat(0.02), || ());
    (canvas, made)
}

#[test]
fn a_seed_gives_one_forest_with_the_particles_asked_for() {
    let mut options = options(5, 3000);
    let (first, made) = picture(&options, Vec3::NEG_Y);
    assert_eq!((first.color(), made), (picture(&options, Vec3::NEG_Y).0.color(), 15_000));
    options.seed += 1;
    assert_ne!(first.color(), picture(&options, Vec3::NEG_Y).0.color());
}

#[test]
fn the_side_of_a_crown_that_faces_the_sun_is_the_brighter() {
    let green = |sun| picture(&options(1, 30_000), sun).0.color().iter().map(|pixel| pixel[1]).sum::<f32>();
    assert!(green(Vec3::NEG_Z) > 1.5 * green(Vec3::Z));
}

#[test]
fn a_crown_shadows_the_ground_under_it_and_no_other() {
    let forest = Forest::plant(&options(1, 1), |_| Some(2.0)).unwrap();
    let shares = (-4..=4)
        .map(|x| forest.transmittance(DVec3::new(0.5 * f64::from(x), 2.0, 0.0), Vec3::Y, f32::INFINITY));
    assert!(shares.fold(1.0, f32::min) < 0.2);
    assert_eq!(forest.transmittance(DVec3::new(12.0, 2.0, 0.0), Vec3::Y, f32::INFINITY), 1.0);
    assert_eq!(forest.transmittance(DVec3::new(0.0, 2.0, 0.0), Vec3::Y, 0.5), 1.0);
}

#[test]
fn trees_keep_to_the_ground_and_behind_what_is_nearer() {
    let forest = Forest::plant(&options(20, 2000), |at: DVec2| (at.x > 8.0).then_some(0.0)).unwrap();
    let depth = (0..96 * 64).map(|pixel| if pixel < 96 * 32 { 1.0 } else { 1e9 }).collect();
    let mut canvas = Canvas::over(camera(), 96, vec![[0.0; 4]; 96 * 64], depth).unwrap();
    forest.draw(&mut canvas, &[], Vec3::ONE, || ());
    let drawn: Vec<usize> = (0..96 * 64).filter(|&pixel| canvas.color()[pixel][3] > 0.0).collect();
    assert_eq!(forest.trees(), 20);
    assert!(drawn.len() > 100 && drawn.iter().all(|pixel| pixel % 96 > 48 && pixel / 96 >= 32));
}

#[test]
fn any_count_of_particles_is_drawn_and_bad_options_are_refused() {
    for particles in [1, 2, 17, 49, 700] {
        assert_eq!(picture(&options(3, particles), Vec3::NEG_Y).1, 3 * u64::from(particles));
    }
    let mut flat = options(1, 1);
    flat.height = f32::NAN;
    for bad in [options(1, 0), options(1, 1_000_001), options(100_001, 1), flat] {
        assert!(Forest::plant(&bad, |_| Some(0.0)).is_err());
    }
    assert!(
        Canvas::new(camera(), 0, 5).is_err() && Canvas::over(camera(), 0, vec![[0.0; 4]], vec![0.0]).is_err()
    );
}
