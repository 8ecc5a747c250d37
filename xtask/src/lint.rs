use anyhow::Result;

use crate::shell::{Run, cargo};

pub fn run() -> Result<()> {
    cargo(["fmt", "--all", "--check"]).run()?;
    cargo(["clippy", "--workspace", "--all-targets", "--all-features", "--", "--deny", "warnings"]).run()?;
    cargo(["doc", "--all-features", "--no-deps"]).env("RUSTDOCFLAGS", "--deny warnings").run()?;
    cargo(["check", "--no-default-features"]).run()
}
