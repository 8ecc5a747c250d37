//! Files that are still being written, listed so that a process that is told to stop can remove them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// `None` once they have been discarded.
static DRAFTS: Mutex<Option<Vec<PathBuf>>> = Mutex::new(Some(Vec::new()));

fn drafts() -> MutexGuard<'static, Option<Vec<PathBuf>>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A hidden file, which is removed unless it is kept.
pub(crate) struct Draft {
    // Dropped in this order, the file never exists unlisted.
    file: NamedTempFile,
    _entry: Entry,
}

struct Entry(PathBuf);

impl Drop for Entry {
    fn drop(&mut self) {
        drafts().iter_mut().for_each(|paths| paths.retain(|path| *path != self.0));
    }
}

impl Draft {
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        let mut drafts = drafts();
        let paths = drafts.as_mut().ok_or_else(|| io::Error::other("the process is stopping"))?;
        // The library's own way to open it would hide the picture from other users.
        let file =
            tempfile::Builder::new().prefix(".lampgrid-").make_in(folder, |path| File::create_new(path))?;
        paths.push(file.path().to_owned());
        Ok(Self { _entry: Entry(file.path().to_owned()), file })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn keep_as(self, target: &Path) -> io::Result<()> {
        self.file().sync_all()?;
        self.file.persist(target)?;
        Ok(())
    }

    pub fn discard_all() {
        let paths = drafts().take();
        paths.into_iter().flatten().for_each(|path| _ = fs::remove_file(path));
    }
}
