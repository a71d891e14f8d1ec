//! Integer points of any polytope, whatever its ranges, in exact arithmetic.

mod basis_reduction;
pub mod bounds;
pub mod branching;
pub mod climb;
pub mod cones;
pub mod forms;
pub mod lattice;
mod marginals;
pub mod method;
pub mod moving;
pub mod points;
pub mod problem;
pub mod rejection;
pub mod simplex;
mod slices;
mod walk;

#[cfg(test)]
mod tests;
