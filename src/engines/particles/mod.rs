//! Sequential Monte Carlo: unbiased estimates of a count, and the interval that they support.
//!
//! A [`Scheme`] takes a [`Population`] of particles from a set that is easy to count to the solutions,
//! in stages. At each it weighs them, resamples them and moves them. The [`Estimator`] finds the
//! effort at which that works, and repeats it.

mod estimator;
pub mod lanes;
mod population;
mod scheme;
mod tally;
mod witnesses;

pub use estimator::Estimator;
pub use population::{Kernel, Population};
pub use scheme::{Effort, Run, Scheme};
pub use tally::Tally;
pub use witnesses::Witnesses;
