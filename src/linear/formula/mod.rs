//! Systems whose constants are a·n + b: their quasi-polynomial, its leading term, and runs of counts.

mod counter;
mod error;
mod family;
mod find;
mod parametric;
mod proof;
mod race;
mod section;
mod sequence;
mod volume;

pub use error::PolynomialError;
pub use parametric::Parametric;
