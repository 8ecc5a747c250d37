//! The scene on show, which is read again when its files change.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use lampgrid::Editor;

use crate::args::FileArgs;
use crate::demo::{DEFAULT_LIGHTS, Town};
use crate::report::require_usage;
use crate::scene_source::{FileSource, SceneSource};
use crate::viewer::Args;

/// A file must have stayed as it is for this long, so that one still being written is left alone.
const QUIET: Duration = Duration::from_millis(200);

type Stamps = Vec<Option<(SystemTime, u64)>>;

pub struct WatchedScene {
    pub source: Box<dyn SceneSource>,
    pub editor: Editor,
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
        let (editor, files, source): (_, _, Box<dyn SceneSource>) = match args.path.clone() {
            Some(path) => {
                let file = FileArgs { path, load: args.load.clone() };
                let source = FileSource::open(&file, &args.shot, &args.settings)?;
                (Editor::of_level(&source.level), source.level.files.clone(), Box::new(source))
            }
            None => {
                require_usage(
                    args.shot.view.camera.is_none() && args.shot.animation.is_empty(),
                    "--camera and --animation need a scene",
                )?;
                let mut town = Town::new(DEFAULT_LIGHTS)?;
                args.shot.relight(town.scene_mut())?;
                town.pose(args.shot.time().unwrap_or(0.0))?;
                (Editor::new(town.scene(), Some(Town::EXPOSURE_EV)), Vec::new(), Box::new(town))
            }
        };
        Ok(Self {
            source,
            editor,
            read: stamps(&files),
            seen: stamps(&files),
            seen_at: Instant::now(),
            files,
        })
    }

    /// Whether a file has changed, and then stayed as it is. It says so once for each change.
    pub fn has_changed(&mut self) -> bool {
        if self.seen_at.elapsed() <= QUIET {
            return false;
        }
        self.seen_at = Instant::now();
        let before = std::mem::replace(&mut self.seen, stamps(&self.files));
        let is_news = before == self.seen && before != self.read;
        if is_news {
            self.read = before;
        }
        is_news
    }

    /// What the viewer has written itself is no news.
    pub fn note_own_save(&mut self) {
        self.read.splice(..self.read.len().min(1), stamps(&self.files).into_iter().take(1));
    }

    /// Reads the scene again with its unsaved edits, and gives a line for each that was lost. After a failure the old one stays.
    pub fn reload(&mut self, args: &Args) -> Result<Vec<String>> {
        let mut newer = Self::open(args)?;
        let lost = newer.editor.carry_over(newer.source.scene_mut(), &self.editor);
        *self = newer;
        Ok(lost)
    }
}
