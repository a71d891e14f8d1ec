//! The one linear system behind [`sums`](crate::sums) and [`difference`](crate::difference).
//!
//! A verb takes the [`System`] to a plan, which presolves it and sets its differences apart from its
//! other sums. Rules that are not linear first become `choices`. What searches works on that. What counts, lists or samples takes the plan on to the
//! portfolio's parts.

mod analysis;
mod analyze;
mod best;
mod blocks;
mod cases;
mod check;
mod choices;
mod conflict;
mod differences;
mod error;
mod expression;
mod extremes;
mod formula;
mod givens;
mod growth;
mod items;
mod list;
mod marginals;
mod members;
mod names;
mod narrow;
mod network;
mod part;
mod plan;
mod planning;
mod presolve;
mod probers;
mod questions;
mod repair;
mod rule;
mod schemes;
mod search;
mod solution;
mod solve;
mod source;
mod split;
mod system;
pub mod table;
mod write;

pub use analysis::{Analysis, Conflict, Unbounded};
pub use check::Violation;
pub use differences::Unfit;
pub use error::SystemError;
pub use expression::{Expression, Function, ITEM_SIZE, MAX_CONSTANT, Term};
pub use formula::{Parametric, PolynomialError};
pub use givens::{Givens, List};
pub use growth::Growth;
pub use names::{MAX_VARIABLES, Names};
pub use plan::Planned;
pub use questions::Optimum;
pub use rule::{Comparison, Rule};
pub use source::assignments;
pub use system::{Constraint, MAX_LINES, MAX_TERMS, Relation, System};
pub use table::{Observed, Table, TableError};
#[cfg(feature = "python")]
pub use {differences::as_scaled, system::gathered};

#[cfg(test)]
mod tests;
