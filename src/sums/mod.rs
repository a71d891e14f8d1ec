//! Cells with small ranges under sum rules: search and counting. It knows no geometry.

mod cholesky;
mod conflict;
mod counter;
mod diving;
mod learning;
mod list;
mod order;
mod outcome;
mod reflection;
mod relaxation;
mod residual;
mod search;
mod shapes;
mod state;
mod system;
mod trace;
mod values;

pub use conflict::minimal_conflict;
pub use counter::{Tally, count, count_if_easy, count_up_to, marginals};
pub use list::Lister;
pub use search::solve;
pub use state::{Slack, State};
pub use system::{Range, Sum, System};
pub use values::possible_values;

#[cfg(test)]
mod tests;
