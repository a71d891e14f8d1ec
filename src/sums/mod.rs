//! Sums: integer variables under linear equations and inequalities.
//!
//! Start from [`System`], or from a [`Table`] with totals. Even finding one solution is NP-hard, so
//! give each call a budget that you can cancel.
//!
//! Each independent part of a system goes to what suits it:
//!
//! | The part | Is counted by |
//! |---|---|
//! | Differences, also after some signs are flipped | The counters of [`difference`](crate::difference) |
//! | Tables, flows, or any few variables | The cones at its vertices, whatever the ranges |
//! | Narrow ranges | A search that counts equal remainders once |
//! | The same, under one long sum | Generating functions of the parts that this sum joins |
//! | Huge coefficients | One of these for each value of a variable, up to a million cases |

mod analyze;
mod bounds;
mod branching;
mod cases;
mod check;
mod conflict;
mod differences;
mod error;
mod lattice;
mod list;
mod marginals;
mod narrow;
mod plan;
mod presolve;
mod problem;
mod race;
mod reduction;
mod rejection;
mod sample;
mod search;
mod simplex;
mod solve;
mod split;
mod system;
mod table;
mod walk;

pub use crate::difference::{Analysis, Conflict, SystemError, Violation};
pub use error::{Error, Unbounded};
#[cfg(feature = "python")]
pub(crate) use system::gathered;
pub use system::{Constraint, Relation, System};
pub use table::{Table, TableError};

#[cfg(test)]
mod tests;
