use lampgrid_light::LightError;

/// Why an edit was refused. The scene is then unchanged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The handle's item has been removed.
    #[error("that {0} is not in the scene")]
    Missing(&'static str),
    /// Something else in the scene still refers to the item.
    #[error("that {0} is still in use")]
    InUse(&'static str),
    /// The light's fields are out of range.
    #[error(transparent)]
    Light(#[from] LightError),
    /// The light is of a kind that cannot have its profile.
    #[error(
        "an IES profile suits only point lights and spots, and a picture only spots, rectangles and discs"
    )]
    UnsuitedProfile,
    /// The sky's fields are out of range.
    #[error(transparent)]
    Sky(#[from] crate::SkyError),
    /// A triangle names a vertex that the mesh does not have.
    #[error("it uses vertex {index}, but has only {vertices} vertices")]
    VertexIndex {
        /// The offending index.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A list has the wrong number of items.
    #[error("it has {found} {what} where {expected} are needed")]
    Count {
        /// What the list holds.
        what: &'static str,
        /// Its length.
        found: usize,
        /// The length that it should have.
        expected: usize,
    },
    /// A NaN or an infinity.
    #[error("there is a NaN or an infinity in its {0}")]
    NotFinite(&'static str),
    /// A value outside what the text allows.
    #[error("{0}")]
    OutOfRange(&'static str),
}

pub(crate) fn finite(holds: bool, what: &'static str) -> Result<(), SceneError> {
    if holds { Ok(()) } else { Err(SceneError::NotFinite(what)) }
}

pub(crate) fn count(what: &'static str, found: usize, expected: usize) -> Result<(), SceneError> {
    if found == expected { Ok(()) } else { Err(SceneError::Count { what, found, expected }) }
}

pub(crate) fn in_range(holds: bool, rule: &'static str) -> Result<(), SceneError> {
    if holds { Ok(()) } else { Err(SceneError::OutOfRange(rule)) }
}
