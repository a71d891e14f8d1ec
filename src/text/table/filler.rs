//! Hands a family its cells row by row, and holds the rows to one shape.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;

use super::family::{Content, Extent, Family};
use super::outline::Spacing;
use crate::Cell;
use crate::text::ReadError;
use crate::text::error::counted;
use crate::text::line::Line;
use crate::text::lines::Lines;

/// What the rows so far are like.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub height: usize,
    /// It is 0 until the first row ends.
    pub width: usize,
    pub first_line: u64,
    pub last_line: u64,
    pub spacing: Spacing,
    /// Whether some blank is an empty cell, and whether some is written out.
    pub has_holes: bool,
    pub spells_blanks: bool,
    /// How many rows have a cell that is not empty.
    pub written_rows: usize,
    /// The least and the greatest row and column of the cells that are not empty.
    pub written: Option<(Cell, Cell)>,
}

impl Shape {
    /// People write their blanks in one way, so a layout that finds both is likely wrong.
    pub fn is_mixed(&self) -> bool {
        self.has_holes && self.spells_blanks
    }
}

pub struct Filler<'a, F> {
    pub family: F,
    pub shape: Shape,
    extent: Extent,
    /// What messages call the grid.
    name: &'a dyn Display,
    /// How many cells the row in hand has.
    filled: usize,
}

impl<'a, F: Family> Filler<'a, F> {
    pub fn new(family: F, extent: Extent, name: &'a dyn Display) -> Self {
        Self { family, shape: Shape::default(), extent, name, filled: 0 }
    }

    /// Whether a square has all its rows.
    pub fn is_full(&self) -> bool {
        self.extent != Extent::Rest && self.shape.height == self.shape.width.max(1)
    }

    /// The most cells that the row in hand can take.
    fn room(&self) -> usize {
        match (self.shape.height, self.extent) {
            (0, Extent::Square { most, .. }) => most,
            (0, Extent::Rest) => usize::MAX,
            _ => self.shape.width,
        }
    }

    #[inline]
    pub fn add(&mut self, line: &Line, field: Range<usize>) -> Result<(), ReadError> {
        if self.filled == self.room() {
            return Err(self.too_long(line, field));
        }
        let cell = Cell { row: self.shape.height, col: self.filled };
        let is_empty = line.cell(field.clone()).is_empty();
        let content = self.family.keep(cell, line, field)?;
        self.filled += 1;
        self.shape.has_holes |= is_empty;
        if !is_empty {
            self.shape.spells_blanks |= content == Content::Blank;
            let is_new_row = self.shape.written.is_none_or(|(_, last)| last.row < cell.row);
            self.shape.written_rows += usize::from(is_new_row);
            let (least, greatest) = self.shape.written.get_or_insert((cell, cell));
            least.col = least.col.min(cell.col);
            *greatest = Cell { row: cell.row, col: greatest.col.max(cell.col) };
        }
        Ok(())
    }

    /// The error for a cell beyond the end of its row.
    #[cold]
    pub fn too_long(&self, line: &Line, field: Range<usize>) -> ReadError {
        let cells = counted(self.filled, "cell");
        let error = line.expected(field, format_args!("the row to end after {cells}"));
        match self.shape.height {
            0 => error,
            _ => error.adding(format_args!("line {} has {cells}", self.shape.first_line)),
        }
    }

    pub fn lacks_one_cell(&self) -> bool {
        self.filled + 1 == self.shape.width
    }

    /// What is wrong with the length of the row in hand, if it ends here.
    pub fn misfit(&self, line: &Line, span: Range<usize>) -> Option<ReadError> {
        let (cells, shape) = (self.filled, &self.shape);
        let message = match self.extent {
            _ if shape.height > 0 && cells != shape.width => format!(
                "expected {} in row {} of {}, as on line {}, found {cells}",
                counted(shape.width, "cell"),
                shape.height + 1,
                self.name,
                shape.first_line
            ),
            Extent::Square { least, most } if cells < least => {
                format!(
                    "expected a row of {least} to {most} cells, found {}",
                    counted(cells, "cell")
                )
            }
            _ if cells == 0 => "expected a row with at least one cell".into(),
            _ => return None,
        };
        Some(line.error(span, message))
    }

    pub fn end_row(&mut self, line: &Line, span: Range<usize>) -> Result<(), ReadError> {
        let misfit = self.misfit(line, span);
        let (cells, shape) = (std::mem::take(&mut self.filled), &mut self.shape);
        if shape.height == 0 {
            (shape.width, shape.first_line) = (cells, line.number);
        }
        (shape.height, shape.last_line) = (shape.height + 1, line.number);
        shape.spacing.add(line.number);
        misfit.map_or(Ok(()), Err)
    }

    /// What the grid lacks if it ends here.
    pub fn lack(&self) -> Option<String> {
        let (name, Shape { height, width, first_line, .. }) = (self.name, &self.shape);
        match self.extent {
            _ if *height == 0 => Some(format!("before the rows of {name}")),
            Extent::Square { .. } if !self.is_full() => Some(format!(
                "after {} of {name}, but its first row, on line {first_line}, has {width} cells",
                counted(height, "row")
            )),
            _ => None,
        }
    }

    /// Makes sure that the grid may end with the input.
    pub fn expect_whole<R: Read>(&self, lines: &Lines<R>) -> Result<(), ReadError> {
        self.lack().map_or(Ok(()), |lack| Err(lines.ended(format!("the input ends {lack}"))))
    }
}
