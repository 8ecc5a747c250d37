//! Compiles `cgal.cpp` to a program of its own, so that no GPL code is linked with lampgrid.

use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=cgal.cpp");
    let program = format!("{}/cgal", std::env::var("OUT_DIR").expect("cargo sets OUT_DIR"));
    let status = Command::new("g++")
        .args(["-std=c++17", "-O3", "-DNDEBUG", "cgal.cpp", "-o", &program, "-lmpfr", "-lgmp"])
        .status()
        .expect("cannot run g++");
    assert!(status.success(), "cannot compile cgal.cpp: is libcgal-dev installed?");
    println!("cargo::rustc-env=CGAL_PROGRAM={program}");
}
