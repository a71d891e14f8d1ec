//! Hands a family its cells row by row, and holds the rows to one shape.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;

use super::family::{Extent, Family};
use super::hashes;
use crate::Cell;
use crate::text::ReadError;
use crate::text::error::counted;
use crate::text::line::Line;
use crate::text::lines::Lines;

#[derive(Clone)]
pub struct Filler<'a, F> {
    pub family: F,
    pub extent: Extent,
    /// What messages call the grid.
    name: &'a dyn Display,
    pub height: usize,
    /// It is 0 until the first row ends.
    pub width: usize,
    pub first_line: u64,
    /// How many cells the row in hand has.
    filled: usize,
}

impl<'a, F: Family> Filler<'a, F> {
    pub fn new(family: F, extent: Extent, name: &'a dyn Display) -> Self {
        Self { family, extent, name, height: 0, width: 0, first_line: 0, filled: 0 }
    }

    /// Whether a square has all its rows.
    pub fn is_full(&self) -> bool {
        matches!(self.extent, Extent::Square { .. }) && self.height == self.width.max(1)
    }

    #[inline]
    pub fn add(&mut self, line: &Line, field: Range<usize>) -> Result<(), ReadError> {
        let room = match (self.height, self.extent) {
            (0, Extent::Square { most, .. }) => most,
            (0, _) => usize::MAX,
            _ => self.width,
        };
        if self.filled == room {
            return Err(self.too_long(line, field));
        }
        let cell = Cell { row: self.height, col: self.filled };
        self.filled += 1;
        self.family.keep(cell, line, field.clone()).map_err(|error| match line.cell(field) {
            [b'#'] | [b'#', b' ' | b'0'..=b'9', ..] => error.adding(hashes::ADVICE),
            _ => error,
        })
    }

    /// The error for a cell beyond the end of its row.
    #[cold]
    pub fn too_long(&self, line: &Line, field: Range<usize>) -> ReadError {
        let cells = counted(self.filled, "cell");
        let error = line.expected(field, format_args!("the row to end after {cells}"));
        match self.height {
            0 => error,
            _ => error.adding(format_args!("line {} has {cells}", self.first_line)),
        }
    }

    pub fn lacks_one_cell(&self) -> bool {
        self.filled + 1 == self.width
    }

    pub fn end_row(&mut self, line: &Line, span: Range<usize>) -> Result<(), ReadError> {
        let cells = std::mem::take(&mut self.filled);
        if self.height == 0 {
            (self.width, self.first_line) = (cells, line.number);
        }
        self.height += 1;
        let Self { name, height, width, first_line, .. } = self;
        let message = match self.extent {
            _ if cells != *width => format!(
                "expected {} in row {height} of {name}, as on line {first_line}, found {cells}",
                counted(width, "cell"),
            ),
            Extent::Square { least, most } if cells < least => {
                format!(
                    "expected a row of {least} to {most} cells, found {}",
                    counted(cells, "cell")
                )
            }
            _ if cells == 0 => "expected a row with at least one cell".into(),
            _ => return Ok(()),
        };
        Err(line.error(span, message))
    }

    /// What the grid lacks if it ends here.
    pub fn lack(&self) -> Option<String> {
        let Self { name, height, width, first_line, .. } = self;
        match self.extent {
            _ if *height == 0 => Some(format!("before the rows of {name}")),
            Extent::Square { .. } if !self.is_full() => Some(format!(
                "after {} of {name}, but its first row, on line {first_line}, has {width} cells",
                counted(height, "row")
            )),
            _ => None,
        }
    }

    /// The error for a grid that lacks rows.
    pub fn ended<R: Read>(&self, lines: &Lines<R>) -> ReadError {
        let error = lines.ended(format!("the text ends {}", self.lack().unwrap_or_default()));
        if self.height > 0 { error.of_oblong(self.height, self.width) } else { error }
    }
}
