//! Counts by component caching, and under one long sum by generating functions.

mod cache;
mod circuit;
mod components;
mod counter;
mod factor;
mod long_sum;
mod method;
mod order;
mod series;
mod shape;

pub use components::{ComponentCounter, count, count_if_easy, count_up_to, marginals};
pub use counter::Mode;
pub use long_sum::LongSum;
pub use method::Components;
