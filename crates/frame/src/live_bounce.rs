use crate::RenderError;
use crate::error::require;

/// Bounce light that a GPU keeps in patches near the view, and corrects a little in every frame.
///
/// ```
/// use lampgrid_frame::{LiveBounce, Settings};
///
/// let mut settings = Settings::default();
/// settings.live_bounce = Some(LiveBounce::default());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LiveBounce {
    /// About how many patches span the image's height, from 4 to 128. Time and memory go by its square.
    pub rows: u32,
    /// The rays that each patch in view keeps: 32, 64, 128 or 256.
    pub links: u32,
    /// About the most device memory that it takes, in MiB. Patches grow coarser to fit.
    pub memory_mib: u32,
    /// A backend that waits for its frames first draws so many more, with bounce light alone, up to 1,000.
    pub settling_frames: u32,
}

impl Default for LiveBounce {
    fn default() -> Self {
        Self { rows: 46, links: 128, memory_mib: 512, settling_frames: 0 }
    }
}

impl LiveBounce {
    /// The frames in which the light of a still scene comes to rest.
    pub const FRAMES_TO_SETTLE: u32 = 24;

    /// These options for a picture that stands alone, and so cannot wait for later frames.
    #[must_use]
    pub fn settled(self) -> Self {
        Self { settling_frames: Self::FRAMES_TO_SETTLE, ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), RenderError> {
        require((4..=128).contains(&self.rows), "live bounce light has from 4 to 128 rows of patches")?;
        require([32, 64, 128, 256].contains(&self.links), "a patch has 32, 64, 128 or 256 links")?;
        require(self.settling_frames <= 1000, "live bounce light settles for at most 1,000 frames")
    }
}
