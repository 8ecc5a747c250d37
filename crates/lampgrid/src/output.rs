use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::Error;
use crate::draft::Draft;

/// A file that appears whole or not at all: it is written under another name, then renamed.
#[derive(Clone, Debug)]
pub struct OutputFile {
    path: PathBuf,
}

impl OutputFile {
    /// Checks that `path` can be written, so that a mistake shows before long work. It leaves nothing behind.
    pub fn new(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let output = Self { path: path.into() };
        output.draft().map_err(|cause| output.error(cause))?;
        Ok(output)
    }

    /// Where it goes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the file from what `fill` writes. If anything fails, an older file of that name stays as it was.
    pub fn write(&self, fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> Result<(), Error> {
        let attempt = || {
            let (draft, target) = self.draft()?;
            let mut writer = BufWriter::new(draft.file());
            fill(&mut writer)?;
            writer.flush()?;
            drop(writer);
            draft.keep_as(&target)
        };
        attempt().map_err(|cause| self.error(cause))
    }

    /// For a process that is about to end, as on a signal: removes what any thread has half written, and
    /// makes every later write fail.
    pub fn discard_unfinished() {
        Draft::discard_all();
    }

    /// An empty file, and the name that it is to take: that of the file a symbolic link leads to.
    fn draft(&self) -> io::Result<(Draft, PathBuf)> {
        let (target, old) = match fs::canonicalize(&self.path) {
            Ok(target) => (target, Some(fs::metadata(&self.path)?)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => (end_of_links(&self.path)?, None),
            Err(error) => return Err(error),
        };
        match &old {
            Some(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
            Some(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
            Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            _ => {}
        }
        let Some(folder) = target.parent().filter(|folder| folder.is_dir()) else {
            return Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"));
        };
        let draft = Draft::new_in(folder)?;
        if let Some(old) = old {
            draft.file().set_permissions(old.permissions())?;
        }
        Ok((draft, target))
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::Write { path: self.path.clone(), cause }
    }
}

/// Where `path` leads, although nothing is there yet.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("it leads through too many links"))
}
