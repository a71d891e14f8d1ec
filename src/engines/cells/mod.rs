//! Cells with narrow ranges under weighted sums, for Pinemi and for linear systems.

pub mod count;
mod residual;
pub mod search;
mod state;
mod system;

pub use state::{Slack, State};
pub use system::{MAX_SWING, Range, Sum, System};

#[cfg(test)]
mod tests;
