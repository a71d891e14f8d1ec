//! A partly filled grid.

use std::fmt;

use crate::Cell;

const MAX_SIDE: usize = 25_000_000;
pub(crate) const MAX_GIVEN: i64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Given {
    pub row: u32,
    pub col: u32,
    pub value: i64,
}

impl Given {
    pub fn cell(self) -> Cell {
        Cell { row: self.row as usize, col: self.col as usize }
    }
}

/// A grid with some cells given, and perhaps a cap on every cell. Only the givens take memory.
///
/// It parses from a grid as text, and prints as one. A solution is a [`Grid`](crate::Grid) of all
/// the cells.
///
/// ```
/// use sumgrid::{Budget, Cell, Count, beautiful::Puzzle};
///
/// let diagonal = (0..4).map(|i| (Cell { row: i, col: i }, i as i64));
/// let puzzle = Puzzle::new(4, 4, diagonal)?;
/// assert_eq!(puzzle, "0---\n-1--\n--2-\n---3".parse()?);
/// assert_eq!(puzzle.count(&Budget::default())?, Count::from(24));
/// assert_eq!(puzzle.with_max(3).count(&Budget::default())?, Count::from(10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    height: usize,
    width: usize,
    /// In reading order, each cell once.
    pub(super) givens: Vec<Given>,
    max: Option<u32>,
}

impl Puzzle {
    /// A grid of this size with these givens, in any order.
    ///
    /// # Errors
    /// If a side is not from 1 to 25 million, a given is off the grid or not from 0 to 10^18, or
    /// one cell is given two values.
    pub fn new(
        height: usize,
        width: usize,
        givens: impl IntoIterator<Item = (Cell, i64)>,
    ) -> Result<Self, PuzzleError> {
        if ![height, width].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(PuzzleError::Shape);
        }
        let checked = givens.into_iter().map(|(cell, value): (Cell, i64)| match value {
            _ if cell.row >= height || cell.col >= width => Err(PuzzleError::OffGrid(cell)),
            0..=MAX_GIVEN => Ok(Given { row: cell.row as u32, col: cell.col as u32, value }),
            _ => Err(PuzzleError::Value(cell)),
        });
        let mut givens = checked.collect::<Result<Vec<_>, _>>()?;
        givens.sort_unstable();
        givens.dedup();
        match givens.windows(2).find(|pair| pair[0].cell() == pair[1].cell()) {
            Some(pair) => Err(PuzzleError::TwoValues(pair[0].cell())),
            None => Ok(Self::from_sorted(height, width, givens)),
        }
    }

    pub(crate) fn from_sorted(height: usize, width: usize, givens: Vec<Given>) -> Self {
        Self { height, width, givens, max: None }
    }

    /// The same grid with no cell allowed above `max`, which makes the count finite.
    #[must_use]
    pub fn with_max(self, max: u32) -> Self {
        Self { max: Some(max), ..self }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The cap on every cell.
    pub fn max(&self) -> Option<u32> {
        self.max
    }

    /// The givens, in reading order.
    pub fn givens(&self) -> impl ExactSizeIterator<Item = (Cell, i64)> {
        self.givens.iter().map(|given| (given.cell(), given.value))
    }

    /// Every cell in reading order, with its given if it has one.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, Option<i64>)> {
        let cells =
            (0..self.height).flat_map(|row| (0..self.width).map(move |col| Cell { row, col }));
        let mut givens = self.givens().peekable();
        cells.map(move |cell| {
            (cell, givens.next_if(|&(given, _)| given == cell).map(|(_, value)| value))
        })
    }

    /// Rows and columns are numbered together, rows first.
    pub(super) fn ends(&self, given: Given) -> [usize; 2] {
        [given.row as usize, self.height + given.col as usize]
    }

    pub(super) fn line(&self, number: usize) -> Line {
        number.checked_sub(self.height).map_or(Line::Row(number), Line::Col)
    }
}

/// A row or a column, counted from 0. It prints as `r3` or `c5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// A row.
    Row(usize),
    /// A column.
    Col(usize),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "r{}", row + 1),
            Self::Col(col) => write!(f, "c{}", col + 1),
        }
    }
}

/// Why givens do not make a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A side is not from 1 to 25 million.
    #[error("a grid has from 1 to {MAX_SIDE} rows and columns")]
    Shape,
    /// This cell is not on the grid.
    #[error("{0} is off the grid")]
    OffGrid(Cell),
    /// This cell's value is not from 0 to 10^18.
    #[error("{0} must hold a number from 0 to 10^18")]
    Value(Cell),
    /// This cell is given two different values.
    #[error("{0} is given two values")]
    TwoValues(Cell),
}
