//! Names the shared library for Linux's loader.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,liblampgrid_c.so.0");
        // Its worker threads last as long as the process, so `dlclose` must leave their code in place.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    }
}
