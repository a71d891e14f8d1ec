//! What all families and engines share: budgets, numbers, grids and outcomes.

pub mod budget;
pub mod bytes;
pub mod count;
pub mod deletion_filter;
pub mod estimate;
pub mod fraction;
pub mod grid;
pub mod interner;
#[cfg(test)]
pub mod levels;
pub mod marginals;
pub mod name;
pub mod numbers;
pub mod outcome;
pub mod polynomial;
pub mod ring;
pub mod rng;
pub mod stats;
pub mod stopped;
