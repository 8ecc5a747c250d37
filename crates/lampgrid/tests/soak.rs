//! Memory over a long run. It is a program of its own, so that no other test shares its memory.

#[path = "it/random.rs"]
mod random;

use lampgrid::{BackendChoice, Renderer, Settings, Shadows, Show};

/// Where the system tells it as Linux does.
fn resident_mib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn ten_thousand_frames_of_edits_and_resizes_leave_memory_flat_and_the_picture_right() {
    let (random, mut settings) = (&mut fastrand::Rng::with_seed(1), Settings::default());
    (settings.show, settings.shadow_memory_mib) = (Show::Irradiance, 2);
    let (mut scene, mut view) = (random::scene(random), random::view(random, 24, 16));
    let mut renderer = Renderer::new(BackendChoice::Vulkan, &settings).unwrap();
    let peaks = [(); 5].map(|()| {
        let frames = (0..2000).map(|frame| {
            random::edit(&mut scene, random);
            if frame % 10 == 0 {
                let (width, height) = (random.u32(1..32), random.u32(1..20));
                view = random::view(random, width, height);
            }
            settings.shadows = if frame % 500 < 25 { Shadows::Maps } else { Shadows::Rays };
            renderer.draw(&scene, &view, &settings).unwrap().gpu_memory_bytes
        });
        (frames.max().unwrap(), resident_mib().unwrap_or(0))
    });
    println!("device bytes and host MiB: {peaks:?}");
    assert!(peaks[4].0 <= peaks[0].0 + peaks[0].0 / 10 && peaks[4].1 <= peaks[1].1 + 16, "{peaks:?}");
    let fresh =
        Renderer::new(BackendChoice::Vulkan, &settings).unwrap().render(&scene, &view, &settings).unwrap();
    assert!(renderer.image().unwrap() == fresh);
}
