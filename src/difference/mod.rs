//! Difference systems: integer variables under constraints of the form `x <= y + w`.
//!
//! Start from [`System`]. Solving and analysis take polynomial time. Counting is #P-hard, so give
//! [`System::count`] and [`System::sample`] a budget that you can cancel.

mod adjacency;
mod analyze;
mod check;
mod counter;
mod cycles;
mod error;
mod implied;
mod interpolate;
mod list;
mod marginals;
mod names;
mod parametric;
mod part;
mod paths;
mod sequence;
mod simplify;
mod solve;
mod split;
mod system;

pub use analyze::{Analysis, Conflict};
pub use check::Violation;
pub use error::SystemError;
pub use interpolate::PolynomialError;
pub(crate) use names::{MAX_VARIABLES, Names};
pub use parametric::Parametric;
pub use system::{Constraint, System};
pub(crate) use system::{Edge, MAX_INEQUALITIES, MAX_LINES, as_scaled};
