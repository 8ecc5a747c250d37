use lampgrid_scene::SceneError;

/// Why a frame could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The camera's fields are out of range.
    #[error("the camera cannot be used: {0}")]
    Camera(SceneError),
    /// A light's fields are out of range.
    #[error("light {index} cannot be used: {cause}")]
    Light {
        /// Its index among those given.
        index: usize,
        /// What is wrong with it.
        cause: SceneError,
    },
    /// A setting or a size is outside what the text allows.
    #[error("{0}")]
    Invalid(&'static str),
    /// This backend cannot do what the settings ask.
    #[error("{0}")]
    Unsupported(&'static str),
    /// There is no device to draw on.
    #[error("no usable Vulkan device: {0}")]
    NoDevice(String),
    /// wgpu has no adapter to draw on.
    #[error("no usable wgpu adapter: {0}")]
    NoAdapter(String),
    /// The device is without a feature or a limit that the settings call for.
    #[error("this device cannot run {user}: it lacks {needs}")]
    Lacks {
        /// What was asked for.
        user: &'static str,
        /// What is missing, by name.
        needs: String,
    },
    /// The scene or the frame needs more than the device can hold in one piece.
    #[error("{what} would take {needed} {unit}, and this device allows {limit}")]
    TooLarge {
        /// What does not fit.
        what: &'static str,
        /// How much it needs.
        needed: u64,
        /// How much there is.
        limit: u64,
        /// What the two numbers count.
        unit: &'static str,
    },
    /// The host or the device has no memory left.
    #[error("the device is out of memory")]
    OutOfMemory,
    /// The device has been reset, or has stopped answering. A new backend is needed.
    #[error(
        "the device was lost; a system resets a GPU that is busy for too long, so try shorter submissions, \
         fewer soft rays, a newer driver or the CPU backend"
    )]
    DeviceLost,
    /// A software device has ended a shader's loops early, so the frame would be wrong.
    #[error(
        "the shader `{shader}` needs more loop turns than this software device allows; \
         use the CPU backend or a GPU"
    )]
    CutShort {
        /// Its entry point.
        shader: &'static str,
    },
    /// The driver failed in some other way.
    #[error("the driver failed: {0}")]
    Driver(String),
    /// The validation layer, which was asked for, has objected.
    #[error("Vulkan validation: {0}")]
    Validation(String),
    /// An image was asked for before any frame was drawn.
    #[error("no frame has been drawn")]
    NoFrame,
}

pub(crate) fn require(holds: bool, rule: &'static str) -> Result<(), RenderError> {
    if holds { Ok(()) } else { Err(RenderError::Invalid(rule)) }
}
