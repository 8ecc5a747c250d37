use std::fmt::Display;

use lampgrid_scene::SceneError;

pub(crate) type Result<T> = std::result::Result<T, GltfError>;

/// Why a file cannot be loaded or posed: one line that names the item, but not the main file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct GltfError {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`GltfError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is absent or cannot be read.
    Io,
    /// The file is not glTF, is cut off, or breaks the format's rules.
    Invalid,
    /// The file needs a version, an extension or a kind of URI that is not supported.
    Unsupported,
    /// A URI leaves the folder without [`allow_outside_files`](crate::Options::allow_outside_files).
    OutsideFile,
    /// The file is past one of the limits, or memory ran out.
    Limit,
    /// The caller asked for a scene, a part, an animation or a time that does not exist.
    Request,
}

impl GltfError {
    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl ErrorKind {
    #[cold]
    pub(crate) fn because(self, problem: impl Display) -> GltfError {
        GltfError { kind: self, message: one_line(&problem.to_string()) }
    }
}

pub(crate) fn invalid(problem: impl Display) -> GltfError {
    ErrorKind::Invalid.because(problem)
}

/// Messages quote the file, whose text may be long or hold line breaks and terminal codes.
pub(crate) fn one_line(text: &str) -> String {
    const KEPT_AT_EACH_END: usize = 200;
    let length = text.chars().count();
    let mut line = String::new();
    for (i, letter) in text.chars().enumerate() {
        if i >= KEPT_AT_EACH_END && i + KEPT_AT_EACH_END < length {
            line.extend((i == KEPT_AT_EACH_END).then_some('…'));
        } else if letter.is_control() {
            line.extend(letter.escape_default());
        } else {
            line.push(letter);
        }
    }
    line
}

impl From<std::io::Error> for GltfError {
    fn from(error: std::io::Error) -> Self {
        ErrorKind::Io.because(error)
    }
}

impl From<SceneError> for GltfError {
    fn from(error: SceneError) -> Self {
        invalid(error)
    }
}

/// Says which item an error is about, outermost first: "mesh 2: primitive 0: …".
pub(crate) trait Within<T> {
    fn within(self, kind: &str, which: impl Display) -> Result<T>;
}

impl<T, E: Into<GltfError>> Within<T> for std::result::Result<T, E> {
    #[inline]
    fn within(self, kind: &str, which: impl Display) -> Result<T> {
        self.map_err(|error| prefixed(error.into(), kind, &which))
    }
}

#[cold]
fn prefixed(error: GltfError, kind: &str, which: &dyn Display) -> GltfError {
    error.kind.because(format_args!("{kind} {which}: {error}"))
}
