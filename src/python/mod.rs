//! What the Python package needs beyond the public interface. A wheel always holds the library of
//! its own release, so this may change at any time.

mod estimates;
mod linear;
mod many;
mod tables;

use std::io::Read;

use crate::pinemi::Board;
use crate::pinemi::picture::{drawing::Drawing, svg};
pub use crate::report::estimate::estimated;
pub use crate::report::questions::best;
pub use crate::report::verbs::{answerable, solutions};
use crate::text::{self, PinemiEntry, PinemiReader, ReadError};

pub use estimates::{Plain, plain, pooled};
pub use linear::{
    Inequality, add_constraints, give, givens, inequalities, parametric, pop_variable, reader,
    rules,
};
pub use many::solve_many;
pub use tables::{Names, Sums, Written, observed, table, table_state};

/// The one board of a text.
pub fn only(reader: PinemiReader<impl Read>) -> Result<PinemiEntry, ReadError> {
    reader.only()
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
