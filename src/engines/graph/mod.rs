//! Differences: variables under constraints of the form `x <= y + w`, as a graph.
//!
//! Shortest paths solve such a system and bound its variables. `members` has the methods that count
//! a connected part of it.

mod adjacency;
mod branches;
mod cones;
mod constraints;
mod coupling;
mod cycles;
mod diagram;
mod elimination;
mod envelope;
mod extensions;
mod homogeneous;
mod ideals;
mod implied;
mod list;
mod literals;
mod matrix;
mod members;
mod optimum;
mod part;
mod paths;
mod piecewise;
mod placing;
mod set;
mod simplify;

pub use adjacency::Adjacency;
pub use constraints::{ConstraintGraph, Edge};
pub use cycles::heaviest_cycle;
pub use extensions::extensions;
pub use literals::anchor;
pub use paths::{Bounds, NegativeCycle};
pub use simplify::Simplified;
