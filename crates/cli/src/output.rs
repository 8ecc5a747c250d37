//! Image files that are checked before the work starts, and appear whole or not at all.
//! Any other kind of file goes through [`OutputFile`] alone.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use lampgrid::{Format, Image, Look, OutputFile};

use crate::report;

/// Where an image goes.
#[derive(Debug)]
pub struct ImageOutput {
    file: OutputFile,
    pub format: Format,
}

impl ImageOutput {
    /// Checks the name's format and that its folder can be written.
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Self { format: Format::of(path)?, file: OutputFile::new(path)? })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Refuses to overwrite any of `inputs`, such as a texture of the scene.
    pub fn refuse_to_overwrite(&self, inputs: &[PathBuf]) -> Result<()> {
        let Some(target) = resolved(self.path()) else { return Ok(()) };
        let is_input = inputs.iter().any(|input| resolved(input).is_some_and(|input| input == target));
        ensure!(!is_input, "cannot write {}: it is one of the inputs", self.path().display());
        Ok(())
    }

    /// Writes the file. The look is for PNG alone.
    pub fn save(&self, image: &Image, look: &Look) -> Result<()> {
        let mut exposed = *look;
        if self.format == Format::Png {
            exposed.exposure_ev = Some(look.exposure_ev.unwrap_or_else(|| image.metered_ev()));
        }
        lampgrid::save_with(image, &exposed, self.path())?;
        report::look(look, exposed.exposure_ev.filter(|_| self.format == Format::Png));
        Ok(())
    }
}

/// The one name of a file, which need not exist yet.
fn resolved(path: &Path) -> Option<PathBuf> {
    let in_folder = || Some(path.parent()?.join(".").canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder)
}
