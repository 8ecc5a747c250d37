//! The scene on show, which is read again when its files change.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use super::Args;
use crate::args::FileArgs;
use crate::demo::{DEFAULT_LIGHTS, Town};
use crate::report::require_usage;
use crate::subject::Subject;

/// A file must have stayed as it is for this long, so that one still being written is left alone.
const QUIET: Duration = Duration::from_millis(200);

type Stamps = Vec<Option<(SystemTime, u64)>>;

pub struct Source {
    pub subject: Box<dyn Subject>,
    files: Vec<PathBuf>,
    /// The files when they were last read, and when they were last looked at.
    read: Stamps,
    seen: (Stamps, Instant),
}

fn stamps(files: &[PathBuf]) -> Stamps {
    files.iter().map(|file| file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok()).collect()
}

impl Source {
    pub fn open(args: &Args) -> Result<Self> {
        let (subject, files): (Box<dyn Subject>, _) = match args.path.clone() {
            Some(path) => {
                let file =
                    FileArgs { path, scene: args.scene, allow_outside_files: args.allow_outside_files };
                let subject = args.shot.open(&file, &args.settings)?;
                let files = subject.level.files.clone();
                (Box::new(subject), files)
            }
            None => {
                require_usage(
                    args.shot.camera.or(args.shot.animation).is_none(),
                    "--camera and --animation need a scene",
                )?;
                let mut town = Town::new(DEFAULT_LIGHTS)?;
                args.shot.relight(town.scene_mut())?;
                town.pose(args.shot.time().unwrap_or(0.0))?;
                (Box::new(town), Vec::new())
            }
        };
        Ok(Self { subject, read: stamps(&files), seen: (stamps(&files), Instant::now()), files })
    }

    /// `None` if no file has changed. After a failure the old scene stays.
    pub fn reload(&mut self, args: &Args) -> Option<Result<()>> {
        (self.seen.1.elapsed() > QUIET).then_some(())?;
        let before = std::mem::replace(&mut self.seen, (stamps(&self.files), Instant::now())).0;
        (before == self.seen.0 && before != self.read).then_some(())?;
        self.read = before;
        Some(Self::open(args).map(|source| *self = source))
    }
}
