//! Counts by component caching.

mod cache;
mod circuit;
mod components;
mod counter;
mod method;
mod order;
mod shape;

pub use components::{ComponentCounter, count, count_if_easy, count_up_to, marginals};
pub use counter::Mode;
pub use method::Components;
