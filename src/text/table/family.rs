//! What a family tells the table reader.

use std::ops::Range;

use crate::Cell;
use crate::text::ReadError;
use crate::text::line::Line;

/// How a family's grids are written.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Whether a word is meant as a cell, even if it is one that will be refused.
    pub is_cell: fn(&[u8]) -> bool,
    /// Whether a row without separators has a cell for each character.
    pub packs: bool,
    pub extent: Extent,
}

impl Dialect {
    /// Whether a bar can be a cell, and not only a wall between cells.
    pub fn has_strokes(&self) -> bool {
        (self.is_cell)(b"|")
    }
}

/// Where a grid ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// With the input.
    Rest,
    /// After as many rows as it has columns. Another may follow.
    Square { least: usize, most: usize },
}

/// How well some cells do as a puzzle, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    Unsolvable,
    Unknown,
    Solvable,
    Unique,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Blank,
    Value,
}

/// Collects the cells of one grid. Each layout that is tried fills a clone.
pub trait Family: Clone {
    /// Takes the next cell in reading order, whose text is at `field`.
    fn keep(&mut self, cell: Cell, line: &Line, field: Range<usize>) -> Result<Content, ReadError>;

    /// Decides between layouts that fit the same text. It must be quick.
    fn merit(&self, _width: usize) -> Merit {
        Merit::Unknown
    }
}
