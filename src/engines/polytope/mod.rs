//! Integer points of any polytope, whatever its ranges, in exact arithmetic.

mod basis_reduction;
pub mod bounds;
pub mod branching;
pub mod cones;
mod lattice;
pub mod method;
pub mod problem;
pub mod rejection;
pub mod simplex;
mod walk;

#[cfg(test)]
mod tests;
