//! What the Python package needs beyond the public interface. A wheel always holds the library of
//! its own release, so this may change at any time.

mod linear;
mod many;

use std::io::Read;

use crate::picture::{drawing::Drawing, svg};
use crate::pinemi::Board;
use crate::text::{self, Layout, PinemiEntry, PinemiReader, ReadError};
pub use linear::{Inequality, Linear, add_inequalities};
pub use many::solve_many;

/// The one board of a text.
pub fn only(reader: PinemiReader<impl Read>) -> Result<PinemiEntry, ReadError> {
    reader.only()
}

/// A board as if it were all of a file.
pub fn alone(board: &Board) -> PinemiEntry {
    PinemiEntry { label: 1, board: board.clone(), layout: Layout::Bare, line: 1, notes: Vec::new() }
}

/// What the reader of text would note of these cells.
pub fn note_on(board: &Board) -> Option<&'static str> {
    text::has_zeros_for_blanks(board.codes.values())
        .then_some("0 is a clue, and this board has no blank; write a blank as None or -1")
}

pub fn svg(board: &Board) -> String {
    svg::document(&Drawing::of(board, None), "Pinemi")
}
