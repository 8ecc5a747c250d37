//! Builds the C and C++ programs of `crates/capi/c` against installed files, and runs them under sanitizers.
//!
//! Between them they take the shared and the static library through both pkg-config and CMake.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{Run, root, target};
use crate::{c_library, system, test};

const FLAGS: &str =
    "-g -Wall -Wextra -pedantic -Werror -fsanitize=address,undefined -fno-sanitize-recover=all";
const CHECKS: [&str; 6] = ["main.c", "clusters.c", "files.c", "misuse.c", "scenes.c", "threads.c"];

pub fn run() -> Result<()> {
    c_library::require_linux()?;
    system::prepare()?;
    if Path::new("/usr/bin/apt-get").exists() {
        system::install(&["cmake", "g++", "libvulkan-dev", "make", "pkg-config"])?;
    }
    c_library::check_header()?;
    // With an example among its targets, cargo chooses the tests' features, and so reuses all that they have built.
    test::on_tested_packages("build").args(["--lib", "--examples"]).run()?;

    let folder = target()?.join("c-example");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let prefix = folder.join("installed");
    c_library::install(&target()?.join("debug"), &prefix)?;
    build_by_pkg_config(
        &prefix,
        "lampgrid",
        &CHECKS.map(|file| sources().join("checks").join(file)),
        "checks",
    )?;
    build_by_pkg_config(&prefix, "lampgrid-static", &[sources().join("render.c")], "render-static")?;
    build_by_cmake(&prefix, &folder.join("cmake"))?;
    let keeper = folder.join("keep_loaded.so");
    Command::new("cc")
        .args(["-shared", "-fPIC", "-o"])
        .arg(&keeper)
        .arg(sources().join("keep_loaded.c"))
        .run()?;

    let libraries = std::env::join_paths([&folder, &prefix.join("lib")])?;
    let program = |name: &str| {
        let mut command = Command::new(folder.join(name));
        command.current_dir(sources().join("checks")).envs([test::VALIDATE]);
        // The loader splits LD_PRELOAD at spaces, so it gets only a name to look for.
        command.env("LD_LIBRARY_PATH", &libraries).env("LD_PRELOAD", "keep_loaded.so");
        command.env("ASAN_OPTIONS", "verify_asan_link_order=0");
        command.env("LSAN_OPTIONS", "suppressions=../leaks.txt:print_suppressions=0");
        command
    };
    program("checks").run()?;
    program("cmake/engine").run()?;
    let [shared, fixed] = ["shared.ppm", "static.ppm"].map(|name| folder.join(name));
    program("cmake/render").arg("yard.gltf").arg(&shared).run()?;
    program("render-static").arg("yard.gltf").arg(&fixed).run()?;
    let picture = fs::read(shared)?;
    ensure!(picture == fs::read(fixed)?, "the shared and the static library draw different pictures");
    check_picture(&picture)
}

fn sources() -> PathBuf {
    root().join("crates/capi/c")
}

/// The program lands beside the prefix.
fn build_by_pkg_config(prefix: &Path, package: &str, files: &[PathBuf], program: &str) -> Result<()> {
    let mut query = Command::new("pkg-config");
    // Relative paths, so that its answer has no spaces but those between the flags.
    query.current_dir(prefix).env("PKG_CONFIG_PATH", "lib/pkgconfig").args(["--cflags", "--libs", package]);
    let mut compile = Command::new("cc");
    compile.current_dir(prefix).arg("-std=c99").args(FLAGS.split(' ')).args(files);
    compile
        .args(query.text()?.split_whitespace())
        .args(["-lm", "-pthread", "-o", &format!("../{program}")])
        .run()
}

fn build_by_cmake(prefix: &Path, build: &Path) -> Result<()> {
    let mut configure = Command::new("cmake");
    configure.env("CMAKE_PREFIX_PATH", prefix).envs([("CFLAGS", FLAGS), ("CXXFLAGS", FLAGS)]);
    configure.arg("-S").arg(sources()).arg("-B").arg(build).text()?;
    Command::new("cmake").arg("--build").arg(build).args(["--parallel", "2"]).run()
}

/// `render.c` sees the yard from above, at 45 pixels a metre. The plate's shadow is a square of 2 m around (1, −0.5).
fn check_picture(ppm: &[u8]) -> Result<()> {
    const WIDTH: usize = 640;
    const HEIGHT: usize = 360;
    const PIXELS_A_METRE: f32 = 45.0;
    let pixels = ppm.strip_prefix(format!("P6\n{WIDTH} {HEIGHT}\n255\n").as_bytes()).unwrap_or_default();
    ensure!(pixels.len() == 3 * WIDTH * HEIGHT, "render.c wrote no whole picture");
    let metres = |pixel: usize, side: usize| (pixel as f32 + 0.5 - 0.5 * side as f32) / PIXELS_A_METRE;
    for (index, color) in pixels.chunks(3).enumerate() {
        let [x, z] = [metres(index % WIDTH, WIDTH), metres(index / WIDTH, HEIGHT)];
        let past_shadow = (x - 1.0).abs().max((z + 0.5).abs()) - 1.0;
        // Two of its edges run exactly through pixels' centres, which may go either way.
        if past_shadow.abs() < 0.1 / PIXELS_A_METRE {
            continue;
        }
        let is_lit = x.abs() < 4.0 && past_shadow > 0.0;
        ensure!(is_lit == (color != [0; 3]), "the picture of render.c is {color:?} at ({x}, {z})");
    }
    Ok(())
}
