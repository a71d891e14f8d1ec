//! What the Python package needs beyond the public interface. A wheel always holds the library of
//! its own release, so this may change at any time.

mod linear;
mod many;

use std::io::Read;

use crate::pinemi::Board;
use crate::pinemi::picture::{drawing::Drawing, svg};
use crate::report::{self, Puzzle, Refusal};
use crate::text::{self, PinemiEntry, PinemiReader, ReadError};
use crate::{Budget, Solutions, Stopped};
pub use linear::{Inequality, add_inequalities, inequalities, parametric, pop_variable};
pub use many::solve_many;

/// The one board of a text.
pub fn only(reader: PinemiReader<impl Read>) -> Result<PinemiEntry, ReadError> {
    reader.only()
}

/// Sets apart what a report would refuse.
pub fn answerable<T>(
    puzzle: &impl Puzzle,
    found: Result<T, Stopped>,
    budget: &Budget,
) -> Result<Result<T, Stopped>, Refusal> {
    report::answerable(puzzle, found, budget)
}

/// Every solution, or with a seed, uniform ones without end. They skip the reports' JSON, which
/// would take longer than finding them.
pub fn solutions<P: Puzzle>(
    puzzle: &P,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<Solutions<P::Solution>, Refusal> {
    report::solutions(puzzle, seed, budget)
}

/// Refuses the cells that the reader of text would.
pub fn expect_blanks(board: &Board) -> Result<(), String> {
    let refusal = || format!("{}; write a blank as None or -1", text::NO_BLANK);
    if text::lacks_blanks(board) { Err(refusal()) } else { Ok(()) }
}

pub fn svg(board: &Board) -> String {
    svg::document(&Drawing::of(board, None), "Pinemi")
}

pub fn json(stats: &crate::PartStats) -> String {
    serde_json::to_string(stats).expect("its keys are strings")
}
