//! The solver, as a user meets it.

mod analytic;
mod edits;
mod inputs;
mod leaks;
mod slivers;
mod support;
