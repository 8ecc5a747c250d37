use std::num::NonZeroU32;

use crate::{ClusterError, Impact};

/// How many lights a cell may hold. A full cell keeps those of most [`Impact`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Capacity(Option<NonZeroU32>);

impl Capacity {
    /// No light is ever dropped. This is the default.
    pub const UNLIMITED: Self = Self(None);

    /// Room for this many lights, at least one.
    pub fn at_most(lights: u32) -> Result<Self, ClusterError> {
        let lights =
            NonZeroU32::new(lights).ok_or(ClusterError::OutOfRange("the capacity must be at least 1"))?;
        Ok(Self(Some(lights)))
    }

    /// The limit, if there is one.
    pub fn limit(self) -> Option<u32> {
        self.0.map(NonZeroU32::get)
    }

    #[inline]
    pub(crate) fn most_lights(self) -> u32 {
        self.0.map_or(u32::MAX, NonZeroU32::get)
    }
}

/// Which of cells and lights is the outer loop. The results are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Order {
    /// Each light finds the cells that it covers. On a CPU this is the faster.
    #[default]
    LightMajor,
    /// Each cell finds the lights that cover it.
    CellMajor,
}

/// How lights are assigned. By default none is dropped or cut off.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Options {
    /// How many lights a cell may hold.
    pub capacity: Capacity,
    /// Decides which lights a full cell keeps.
    pub impact: Impact,
    /// Which of cells and lights is the outer loop.
    pub order: Order,
    /// A light ends where it gives less than this, if its range has not ended it before.
    pub cutoff_lux: f32,
    /// Assignment is refused past this many cell-light pairs, counted before any is dropped. It is
    /// 2²⁸ by default, for lists of 1 GiB, and may be up to 2³⁰.
    pub max_pairs: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            capacity: Capacity::UNLIMITED,
            impact: Impact::default(),
            order: Order::default(),
            cutoff_lux: 0.0,
            max_pairs: 1 << 28,
        }
    }
}

impl From<Capacity> for Options {
    fn from(capacity: Capacity) -> Self {
        Self { capacity, ..Self::default() }
    }
}

impl Options {
    /// These options with another capacity.
    #[must_use]
    pub fn with_capacity(self, capacity: Capacity) -> Self {
        Self { capacity, ..self }
    }

    /// These options with another measure of impact.
    #[must_use]
    pub fn with_impact(self, impact: Impact) -> Self {
        Self { impact, ..self }
    }

    /// These options with another order.
    #[must_use]
    pub fn with_order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// These options with another cut-off.
    #[must_use]
    pub fn with_cutoff(self, cutoff_lux: f32) -> Self {
        Self { cutoff_lux, ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), ClusterError> {
        check_cutoff(self.cutoff_lux)?;
        if self.max_pairs > 1 << 30 {
            return Err(ClusterError::OutOfRange("max_pairs may be at most 2^30"));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn admit(&self, pairs: u64) -> Result<(), ClusterError> {
        if pairs <= u64::from(self.max_pairs) {
            Ok(())
        } else {
            Err(ClusterError::TooManyPairs(self.max_pairs))
        }
    }
}

pub(crate) fn check_cutoff(cutoff_lux: f32) -> Result<(), ClusterError> {
    if cutoff_lux >= 0.0 && cutoff_lux.is_finite() {
        Ok(())
    } else {
        Err(ClusterError::OutOfRange("the cut-off must be finite and not negative"))
    }
}
