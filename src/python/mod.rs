//! What the Python package needs beyond the public interface. A wheel always holds the library of
//! its own release, so this may change at any time.

mod linear;
mod many;

use std::io::Read;

use crate::pinemi::Board;
use crate::pinemi::picture::{drawing::Drawing, svg};
use crate::text::{self, ConstraintReader, Layout, PinemiEntry, PinemiReader, ReadError};
pub use linear::{Inequality, Linear, add_inequalities};
pub use many::solve_many;

/// The one board of a text.
pub fn only(reader: PinemiReader<impl Read>) -> Result<PinemiEntry, ReadError> {
    reader.only()
}

/// A reader for the text that a system has printed.
pub fn rereader() -> ConstraintReader {
    let mut reader = ConstraintReader::default();
    reader.trusts_names = true;
    reader
}

/// A board as if it were all of a file.
pub fn alone(board: &Board) -> PinemiEntry {
    PinemiEntry { label: 1, board: board.clone(), layout: Layout::Bare, line: 1, notes: Vec::new() }
}

/// Refuses the cells that the reader of text would.
pub fn expect_blanks(board: &Board) -> Result<(), String> {
    let refusal = || format!("{}; write a blank as None or -1", text::NO_BLANK);
    if text::lacks_blanks(board) { Err(refusal()) } else { Ok(()) }
}

pub fn svg(board: &Board) -> String {
    svg::document(&Drawing::of(board, None), "Pinemi")
}
