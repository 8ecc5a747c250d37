//! The scene on show, which is read again when its files change.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use super::args::Args;
use crate::args::FileArgs;
use crate::demo::{DEFAULT_LIGHTS, Town};
use crate::report::require_usage;
use crate::scene_source::{FileSource, SceneSource};

/// A file must have stayed as it is for this long, so that one still being written is left alone.
const QUIET: Duration = Duration::from_millis(200);

type Stamps = Vec<Option<(SystemTime, u64)>>;

pub struct WatchedScene {
    pub source: Box<dyn SceneSource>,
    files: Vec<PathBuf>,
    /// The files when they were last read, and when they were last looked at.
    read: Stamps,
    seen: Stamps,
    seen_at: Instant,
}

fn stamps(files: &[PathBuf]) -> Stamps {
    files.iter().map(|file| file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok()).collect()
}

impl WatchedScene {
    pub fn open(args: &Args) -> Result<Self> {
        let (source, files): (Box<dyn SceneSource>, _) = match args.path.clone() {
            Some(path) => {
                let file = FileArgs { path, load: args.load.clone() };
                let source = FileSource::open(&file, &args.shot, &args.settings)?;
                let files = source.level.files.clone();
                (Box::new(source), files)
            }
            None => {
                require_usage(
                    args.shot.camera.is_none() && args.shot.animation.is_empty(),
                    "--camera and --animation need a scene",
                )?;
                let mut town = Town::new(DEFAULT_LIGHTS)?;
                args.shot.relight(town.scene_mut())?;
                town.pose(args.shot.time().unwrap_or(0.0))?;
                (Box::new(town), Vec::new())
            }
        };
        Ok(Self { source, read: stamps(&files), seen: stamps(&files), seen_at: Instant::now(), files })
    }

    /// `None` if no file has changed. After a failure the old scene stays.
    pub fn reload(&mut self, args: &Args) -> Option<Result<()>> {
        if self.seen_at.elapsed() <= QUIET {
            return None;
        }
        self.seen_at = Instant::now();
        let before = std::mem::replace(&mut self.seen, stamps(&self.files));
        let is_settled = before == self.seen;
        if !is_settled || before == self.read {
            return None;
        }
        self.read = before;
        Some(Self::open(args).map(|watched| *self = watched))
    }
}
