//! What a cell of a beautiful grid may hold.

use std::ops::Range;

use crate::Cell;
use crate::beautiful::{Given, MAX_GIVEN};
use crate::text::line::Line;
use crate::text::numbers::{unsigned, without_zero_fraction};
use crate::text::table::{Dialect, Extent, Family, expect_room};
use crate::text::{GridReader, ReadError};

pub const DIALECT: Dialect = Dialect {
    is_cell: resembles_cells,
    is_blank,
    packs: true,
    extent: Extent::Paragraph,
    told: GridReader::UNTOLD,
    shape: None,
};

fn is_blank(cell: &[u8]) -> bool {
    matches!(cell, b"" | b"?" | b"-" | b"." | b"_")
}

/// Whether a word is meant as a cell or a packed row, even if it is one that will be refused.
fn resembles_cells(word: &[u8]) -> bool {
    word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'?' | b'-' | b'.' | b'_' | b'+' | b','))
}

/// The cells of a puzzle.
#[derive(Clone, Default)]
pub struct Givens {
    pub givens: Vec<Given>,
    /// With those of the grids before it.
    pub cells: usize,
}

impl Family for Givens {
    #[inline]
    fn keep(&mut self, cell: Cell, line: &Line, field: Range<usize>) -> Result<(), ReadError> {
        expect_room(self.cells, line, field.clone())?;
        self.cells += 1;
        if !is_blank(line.cell(field.clone())) {
            let value = given(line, field)?;
            self.givens.push(Given { row: cell.row as u32, col: cell.col as u32, value });
        }
        Ok(())
    }
}

/// The value of a given.
pub fn given(line: &Line, field: Range<usize>) -> Result<i64, ReadError> {
    let text = without_zero_fraction(line.cell(field.clone()));
    let what = match (unsigned(text), text) {
        (Some(value), _) if value <= MAX_GIVEN as u64 => return Ok(value as i64),
        (Some(_), _) => "a given of at most 10^18",
        (_, b"-1") => "a given from 0 up (write a blank as `?`, not as -1)",
        (_, [b'-', b'0'..=b'9', ..]) => "a given from 0 up, as no cell is negative",
        (_, [b'0'..=b'9' | b'.', ..]) if resembles_cells(text) => {
            "a whole number, without a fraction or separators"
        }
        _ => "a whole number from 0 up, or a blank (? - . _)",
    };
    Err(line.expected(field, what))
}
