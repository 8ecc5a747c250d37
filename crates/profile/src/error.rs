/// Why a profile was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProfileError {
    /// The file is past [`Profile::MAX_FILE_BYTES`](crate::Profile::MAX_FILE_BYTES).
    #[error("an IES file may have at most 16 MiB")]
    TooLong,
    /// The file lacks the line that every IES file has.
    #[error("no line starts with TILT=, so this is not an IES file in plain text")]
    NotIes,
    /// The file is damaged.
    #[error("line {line}: {problem}")]
    Ies {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The picture is empty, or its colours do not fill it.
    #[error("a picture needs a colour for each of its texels, and at least one")]
    PictureSize,
    /// A colour is out of range.
    #[error("a picture's colours must be from 0 to 1")]
    PictureColor,
}
