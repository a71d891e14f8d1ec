//! The public API against brute force and published values.

#[path = "../support/boards.rs"]
mod boards;
mod pinemi;
mod pinemi_text;

use proptest::test_runner::{Config, RngSeed};
use sumgrid::Grid;

/// Property tests draw the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn plain<T: Copy + TryInto<i64>>(grid: &Grid<T>) -> boards::Rows {
    grid.rows().map(|row| row.iter().map(|&value| value.try_into().ok().unwrap()).collect()).collect()
}
