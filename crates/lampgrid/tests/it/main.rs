//! Whole frames, on every backend and from every source of shadows.

mod agreement;
mod bounce;
mod cases;
mod cells;
mod contact;
mod crowds;
mod finishes;
mod glass;
mod lending;
mod lists;
mod looks;
mod maps;
mod random;
mod receivers;
mod room;
mod samples;
mod skins;
mod smooth;
mod soft;
mod supervision;
mod support;
