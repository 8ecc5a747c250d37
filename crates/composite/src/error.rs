/// Why layers cannot be read, written or merged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CompositeError {
    /// The bytes are not a whole OpenEXR file, or cannot be read.
    #[error("it is cut off, unreadable or not OpenEXR ({0})")]
    File(String),
    /// The file cannot be written, as when a disk is full.
    #[error("{message}")]
    Write {
        /// What kind of failure it was. An `io::Error` itself would not be safe to unwind past.
        kind: std::io::ErrorKind,
        /// What the system said.
        message: String,
    },
    /// The machine cannot hold the image.
    #[error("there is no memory for {} MiB of pixels; free some, or use a smaller size", .bytes >> 20)]
    Memory {
        /// The size of the allocation that failed.
        bytes: u64,
    },
    /// The file was written by a later release.
    #[error("it has version {0} of the format, and only version 1 is known")]
    Version(i32),
    /// A layer or a buffer breaks the rule in the text.
    #[error("{0}")]
    Invalid(&'static str),
    /// Two layers are parts of images of different sizes.
    #[error("it is part of an image of {}x{}, and the others of {}x{}", .found[0], .found[1], .expected[0], .expected[1])]
    Size {
        /// The odd one's.
        found: [u32; 2],
        /// The others'.
        expected: [u32; 2],
    },
    /// A part does not belong with the first.
    #[error("{name} is from another scene, other options or another split than {first}")]
    Mismatched {
        /// The caller's name for it.
        name: String,
        /// And for the first.
        first: String,
    },
    /// A part was given twice.
    #[error("{first} and {name} are both part {index}")]
    Repeated {
        /// The caller's name for the second.
        name: String,
        /// And for the first.
        first: String,
        /// Counted from 0.
        index: u32,
    },
    /// Some parts were not given.
    #[error("parts are missing: {first:?}, counted from 0 ({absent} of {count} in all)")]
    Missing {
        /// The first few of them.
        first: Vec<u32>,
        /// How many are missing.
        absent: u32,
        /// How many there are.
        count: u32,
    },
}

pub(crate) type Result<T> = std::result::Result<T, CompositeError>;

pub(crate) fn require(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(CompositeError::Invalid(rule)) }
}
