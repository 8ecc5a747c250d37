//! The CPU backend against answers that are worked out without it.

mod materials;
mod receivers;
mod support;
