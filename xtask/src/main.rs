//! The repository's own commands.

mod bench;
mod bevy;
mod blender;
mod c_example;
mod c_library;
mod checks;
mod compat;
mod conda;
mod cross;
mod highlights;
mod lint;
mod package;
mod python;
mod shell;
mod slurm;
mod system;
mod test;
mod wasm;
mod web;

use std::process::ExitCode;

use anyhow::Result;

use crate::shell::{Run, cargo};

const USAGE: &str = "\
usage: cargo xtask COMMAND

  test [CARGO OPTIONS]     every crate's tests, under the Vulkan validation layer
  test-long                the few long ones, which `test` passes over
  test-newer               all of them on conda-forge's lavapipe, which has ray queries
  test-ray-queries         on that driver, only the tests of ray queries
  compat                   the released examples on today's crates, and cargo-semver-checks if installed
  c-install PREFIX         build the C library, and install it with its header and its CMake and pkg-config files
  c-example                build C and C++ programs against those files, and run them under AddressSanitizer
  c-header                 write crates/capi/include/lampgrid.h; `c-example` fails if it is stale
  bevy [NAME...]           the Bevy plug-in's tests, which render and check pictures; it builds Bevy
  lint-bevy                rustfmt, clippy and rustdoc on that plug-in
  blender-zip              build the Blender add-on's zip
  blender [--quick]        test it in two versions of bpy, and compare a room with Cycles; or only test it in one
  cross                    cargo check for Windows and macOS
  web [--serve]            build the npm package and the page, and test them in Chromium or serve the page
  slurm                    render through a one-node Slurm, and kill a part midway
  lint                     rustfmt, clippy, rustdoc, the build without features, and stale shaders
  lint-python              ruff and mypy
  check [NAME...]          the scripts of xtask/checks, which need the test data
  ci                       test, test-long, compat, both lints, and check if the test data is there
  check-reference [NAME...]  the whole table of wrong pixels against the ray tracer, in a release build
  shaders                  link crates/gpu/shaders; `lint` fails if the result is stale
  highlights               fit the table of area lights' highlights again; it takes minutes
  bench [--with-bevy] [OPTIONS]  time the benchmark towns; see `bench --help`
  package                  package every crate, then install the program from the packages and from git

The test data is sought in LAMPGRID_SHARED, or else in ../shared.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["test", ref options @ ..] => test::run(options),
        ["test-long"] => test::long(),
        ["test-newer"] => test::on_newer_lavapipe(),
        ["test-ray-queries"] => test::ray_queries(),
        ["compat"] => compat::run(),
        ["c-install", prefix] => c_library::install_release(prefix),
        ["c-example"] => c_example::run(),
        ["c-header"] => c_library::write_header(),
        ["bevy", ref names @ ..] => bevy::test(names),
        ["lint-bevy"] => bevy::lint(),
        ["blender-zip"] => blender::zip().map(drop),
        ["blender"] => blender::check(),
        ["blender", "--quick"] => blender::quick(),
        ["cross"] => cross::run(),
        ["web"] => web::check(),
        ["web", "--serve"] => web::serve(),
        ["slurm"] => slurm::run(),
        ["lint"] => lint::rust(),
        ["lint-python"] => lint::python(),
        ["check", ref names @ ..] => checks::run(names),
        ["ci"] => ci(),
        ["check-reference", ref scenes @ ..] => checks::whole_reference(scenes),
        ["shaders"] => shaders(),
        ["highlights"] => fit_highlights(),
        ["bench", ref options @ ..] => bench::run(options),
        ["package"] => package::run(),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// The compiler is a package of its own, so that the other commands start quickly.
fn shaders() -> Result<()> {
    cargo(["run", "--quiet", "--package", "xtask-shaders"]).run()
}

fn fit_highlights() -> Result<()> {
    Ok(std::fs::write(shell::root().join("crates/frame/src/highlight.bin"), highlights::table())?)
}

fn ci() -> Result<()> {
    test::run(&[])?;
    test::long()?;
    compat::run()?;
    lint::rust()?;
    lint::python()?;
    match checks::shared() {
        Ok(_) => checks::run(&[]),
        Err(absent) => {
            eprintln!("note: xtask/checks did not run: {absent}");
            Ok(())
        }
    }
}
