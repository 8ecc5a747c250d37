//! The CPU backend against answers that are worked out without it.

mod glass;
mod materials;
mod receivers;
mod soft;
mod support;
