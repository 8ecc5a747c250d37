use std::time::Duration;

use crate::pattern;

/// The order of work after an edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Redistributes until the energy of a shot has fallen below a fiftieth of the first one's,
    /// and only then interleaves. The object and its shadow settle first.
    #[default]
    RedistributeFirst,
    /// Always takes the larger of the best redistribution and the best propagation.
    Interleave,
}

/// How finely a [`Solver`](crate::Solver) works.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The longest edge of an element where light falls, in the scene's unit; slivers may be five
    /// times as long. By default it is chosen from the scene's area, for about 150,000 elements at most.
    pub element_size: Option<f32>,
    /// Rays for each element: a power of two from 16 to 1,024. A quarter of them are stored.
    pub rays: u32,
    /// A patch is settled once its unshot energy is below this share of its own.
    pub tolerance: f32,
    /// The order of work after an edit.
    pub strategy: Strategy,
    /// A scene that may need more elements than this is refused.
    pub max_elements: u32,
    /// Whether the solution has the light that comes straight from emissive surfaces, as it has by default. A
    /// renderer that lights with them itself wants only what that light bounces.
    pub direct_emission: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            element_size: None,
            rays: 256,
            tolerance: 1e-3,
            strategy: Strategy::default(),
            max_elements: 8_000_000,
            direct_emission: true,
        }
    }
}

impl Options {
    /// These options with another [`element_size`](Self::element_size).
    #[must_use]
    pub fn with_element_size(self, size: f32) -> Self {
        Self { element_size: Some(size), ..self }
    }

    /// These options with another number of [`rays`](Self::rays).
    #[must_use]
    pub fn with_rays(self, rays: u32) -> Self {
        Self { rays, ..self }
    }

    /// These options with another [`strategy`](Self::strategy).
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), RadiosityError> {
        let require = |holds: bool, rule| if holds { Ok(()) } else { Err(RadiosityError::Option(rule)) };
        require(
            self.element_size.is_none_or(|size| size > 0.0 && size.is_finite()),
            "the element size must be finite and above 0",
        )?;
        require(
            self.rays.is_power_of_two() && (16..=pattern::LENGTH).contains(&self.rays),
            "the rays for each element must be a power of two from 16 to 1,024",
        )?;
        require((1e-6..=0.5).contains(&self.tolerance), "the tolerance must be from 0.000001 to 0.5")
    }
}

/// How much one [`step`](crate::Solver::step) may do. A step always does a little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// About this much wall time.
    Time(Duration),
    /// About the work of tracing this many rays. The same budgets give the same solution.
    Rays(u64),
    /// All that is left to do.
    Unlimited,
}

/// Where a solver stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The energy still to be shot or redistributed, of either sign, as a share of all that
    /// surfaces emit or reflect straight from the lights.
    pub unshot: f32,
    /// An estimate, from 0 to 1, of the share of the work done since the last edit.
    pub done: f32,
    /// Whether nothing is left to do.
    pub converged: bool,
}

/// What a solver holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The element size in use.
    pub element_size: f32,
    /// Patches on both sides of every triangle, lit or not.
    pub patches: usize,
    /// Elements, which exist only where light falls.
    pub elements: usize,
    /// Edits that some patch has yet to pass.
    pub pending_edits: usize,
    /// Rays traced for form factors and gathering since the solver started.
    pub rays_traced: u64,
    /// Bytes in patches, elements and stored rays.
    pub memory_bytes: usize,
}

/// Why bounce light cannot be solved for.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RadiosityError {
    /// An option is out of range.
    #[error("cannot solve for bounce light: {0}")]
    Option(&'static str),
    /// The scene has too many triangles, or too much area for the element size.
    #[error(
        "bounce light would need about {needed} elements, and the limit is {limit}: \
         use larger elements or fewer triangles"
    )]
    TooManyElements {
        /// An estimate.
        needed: u64,
        /// [`Options::max_elements`].
        limit: u32,
    },
}
