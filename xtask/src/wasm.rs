//! Builds and lints the Rust workspace in `web`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::cross;
use crate::shell::{Run, target};
use crate::web::web;

const TRIPLE: &str = "wasm32-unknown-unknown";
const BINDGEN: &str = "lampgrid-web-bindgen";
/// Each is the crate `lampgrid-web-NAME`.
const MODULES: [&str; 2] = ["renderer", "walls"];

/// One that has the standard library for WebAssembly.
pub struct Toolchain {
    /// conda-forge's programs, unless the usual ones serve.
    programs: Option<PathBuf>,
}

impl Toolchain {
    pub fn find() -> Result<Self> {
        let from_conda = || Ok::<_, anyhow::Error>(cross::conda_rust("web-rust", &[TRIPLE])?.join("bin"));
        Ok(Self { programs: (!cross::has_standard_library(TRIPLE)).then(from_conda).transpose()? })
    }

    /// Writes each module, its JavaScript glue and its types into `folder`.
    pub fn build_modules(&self, folder: &Path) -> Result<()> {
        self.cargo(["build", "--release", "--target", TRIPLE])?.run()?;
        for name in MODULES {
            let module = build_folder()?.join(TRIPLE).join(format!("release/lampgrid_web_{name}.wasm"));
            self.cargo(["run", "--quiet", "--package", BINDGEN, "--"])?
                .args([&module, folder])
                .arg(name)
                .run()?;
        }
        Ok(())
    }

    pub fn lint(&self) -> Result<()> {
        self.cargo(["fmt", "--check", "--all"])?.run()?;
        // In the same profile, so that the macros need not be built again.
        self.cargo(["clippy", "--release", "--target", TRIPLE, "--", "--deny", "warnings"])?.run()?;
        self.cargo(["clippy", "--package", BINDGEN, "--", "--deny", "warnings"])?.run()
    }

    fn cargo<const N: usize>(&self, arguments: [&str; N]) -> Result<Command> {
        let mut command =
            Command::new(self.programs.as_ref().map_or(env!("CARGO").into(), |it| it.join("cargo")));
        command.current_dir(web()).env("CARGO_TARGET_DIR", build_folder()?).args(arguments);
        if let Some(programs) = &self.programs {
            let usual = env::var_os("PATH").unwrap_or_default();
            command.env(
                "PATH",
                env::join_paths([programs.clone()].into_iter().chain(env::split_paths(&usual)))?,
            );
            command.env_remove("CARGO");
        }
        Ok(command)
    }
}

fn build_folder() -> Result<PathBuf> {
    Ok(target()?.join("web"))
}
