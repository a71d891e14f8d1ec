//! Counts and samples one connected part, by whichever method suits its shape.
//!
//! | Method | Suits |
//! |---|---|
//! | `ideals` | Orders, x <= y or x < y, with few order ideals and any ranges |
//! | `elimination` | Thin graphs: strips, rings and schedules |
//! | `diagram` | Trees, and cores in which many remainders are equal |
//! | `pieces` | Trees with huge ranges |
//! | `literals` | Dense graphs with small ranges |
//! | `cones` | A few variables with huge ranges |

mod branches;
mod cones;
mod diagram;
mod elimination;
mod graph;
mod ideals;
mod literals;
mod marginals;
mod matrix;
mod method;
mod pieces;
mod race;

pub use literals::anchor;
pub use marginals::tallies;
pub use method::{Headroom, Sampler, Tallies};
pub use race::{count, sampler};

#[cfg(test)]
mod tests;
