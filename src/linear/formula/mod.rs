//! Systems whose constants are a·n + b: their quasi-polynomial, its leading term, and runs of counts.

mod counter;
mod error;
mod family;
mod find;
mod parametric;
mod race;
mod sequence;
mod tail;
mod volume;

pub use error::PolynomialError;
pub use parametric::Parametric;
