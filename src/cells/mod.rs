//! Cells with ranges under weighted sums: search and counting. It knows no geometry.

mod beliefs;
mod cache;
mod cholesky;
mod conflict;
mod counter;
mod diving;
mod graded;
mod learning;
mod list;
mod order;
mod outcome;
mod presolve;
mod relaxation;
mod residual;
mod search;
mod series;
mod shape;
mod spanning;
mod state;
mod system;
mod tally;
mod trace;
mod values;

pub use conflict::minimal_conflict;
pub use counter::Goal;
pub use list::Lister;
pub use outcome::Outcome;
pub use relaxation::tighten_if_large;
pub use search::{attempt, complete, near, solve};
pub use spanning::Spanning;
pub use state::{Slack, State};
pub use system::{MAX_SWING, Range, Sum, System};
pub use tally::{Tally, count, count_if_easy, count_up_to, marginals};
pub use values::possible_values;

#[cfg(test)]
mod tests;
