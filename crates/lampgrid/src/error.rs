use std::path::PathBuf;

use crate::{GltfError, RadiosityError, RenderError, SceneError};

/// Why a level cannot be opened, drawn or saved. Each message is whole: it repeats its cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A glTF file cannot be loaded.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: GltfError,
    },
    /// A sky's file cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    ReadSky {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: std::io::Error,
    },
    /// A file is no usable sky.
    #[error("cannot use {}: {cause}", path.display())]
    Sky {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: crate::SkyError,
    },
    /// The file has no camera with this index.
    #[error("there is no camera {index}; the file has {count}, counted from 0")]
    NoCamera {
        /// The camera that was asked for.
        index: usize,
        /// How many the file has.
        count: usize,
    },
    /// The camera with this index is in the file, but nothing can be seen through it.
    #[error("camera {0} is on no node of the scene, or its lens cannot exist at this time")]
    UnusableCamera(usize),
    /// The file has no camera of this name.
    #[error("there is no camera {0:?}; `lampgrid info` lists them")]
    NoCameraNamed(String),
    /// Edits cannot be saved. No file has changed.
    #[error("cannot save {}: {cause}", path.display())]
    Save {
        /// The file that was to be written.
        path: PathBuf,
        /// Why not.
        cause: String,
    },
    /// An animation cannot be played.
    #[error(transparent)]
    Pose(#[from] GltfError),
    /// The scene refused an edit.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// A frame cannot be drawn.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// Bounce light cannot be solved for.
    #[error(transparent)]
    Bounce(#[from] RadiosityError),
    /// The system gives no more threads.
    #[error("cannot start a thread: {0}")]
    Thread(String),
    /// The file's name does not tell its format.
    #[error("cannot write {}: its name must end in .png or .exr", .0.display())]
    Format(PathBuf),
    /// A file cannot be written. Whatever had its name is unchanged.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: std::io::Error,
    },
}
