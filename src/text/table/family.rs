//! What a family tells the table reader.

use std::ops::Range;

use crate::text::line::Line;
use crate::text::{GridReader, ReadError};
use crate::{Cell, Stopped};

/// How a grid is written.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Whether a word is meant as a cell, even if it is one that will be refused.
    pub is_cell: fn(&[u8]) -> bool,
    pub is_blank: fn(&[u8]) -> bool,
    /// Whether a row without separators has a cell for each character.
    pub packs: bool,
    pub extent: Extent,
    /// What the caller knows of the header and the rows' names.
    pub told: GridReader,
    /// For an answer, the height and width of its puzzle. They settle every doubt.
    pub shape: Option<(usize, usize)>,
}

impl Dialect {
    /// Whether a bar can be a cell, and not only a wall between cells.
    pub fn has_strokes(&self) -> bool {
        (self.is_cell)(b"|")
    }

    pub fn is_square(&self) -> bool {
        matches!(self.extent, Extent::Square { .. })
    }

    pub fn has_totals(&self) -> bool {
        self.extent == Extent::Totals
    }

    /// Whether it may have totals.
    pub fn is_table(&self) -> bool {
        matches!(self.extent, Extent::Totals | Extent::Counts)
    }
}

/// Where a grid ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// At an empty line. Another may follow.
    Paragraph,
    /// With the text or its footnotes. It has totals.
    Totals,
    /// Likewise, but it need have none, and hides no cell.
    Counts,
    /// After as many rows as it has columns. Another may follow.
    Square { least: usize, most: usize },
}

/// Collects the cells of one grid.
pub trait Family: Clone {
    /// Takes the next cell in reading order, whose text is at `field`.
    fn keep(&mut self, cell: Cell, line: &Line, field: Range<usize>) -> Result<(), ReadError>;

    /// Takes the name of the row whose cells come next.
    fn name_row(&mut self, _name: &[u8]) {}

    /// Whether the square that it holds could be meant. That tells a gap from a row of blanks.
    fn has_solutions(&self, _side: usize) -> Result<bool, Stopped> {
        Ok(true)
    }
}
