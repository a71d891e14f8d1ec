//! Rectangles of values, and the names of their cells.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

/// A place in a grid. The fields count from 0; the printed name counts from 1.
///
/// ```
/// assert_eq!(sumgrid::Cell { row: 2, col: 4 }.to_string(), "r3c5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

impl Cell {
    /// What comes before this cell in a grid as text.
    pub(crate) fn separator(self) -> &'static str {
        match (self.row, self.col) {
            (0, 0) => "",
            (_, 0) => "\n",
            _ => " ",
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.col + 1)
    }
}

/// Reads a name such as `r3c5`, in either case.
impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(name: &str) -> Result<Self, ParseCellError> {
        let parts = name.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let cell = parts.and_then(|(row, col)| Some(Self { row: index(row)?, col: index(col)? }));
        cell.ok_or(ParseCellError)
    }
}

/// The text was not the name of a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a cell such as r3c5, counted from 1")]
#[non_exhaustive]
pub struct ParseCellError;

/// A rectangle of values with at least one cell. Like a slice, it panics on an index outside it.
///
/// ```
/// use sumgrid::{Cell, Grid};
///
/// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]).expect("the rows are equally long");
/// assert_eq!((grid.height(), grid.width()), (2, 3));
/// assert_eq!(grid[Cell { row: 1, col: 0 }], 4);
/// assert_eq!(grid.rows().last(), Some(&[4, 5, 6][..]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid<T> {
    width: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid of these rows, or `None` if there is no cell or the rows differ in length.
    pub fn from_rows<R: IntoIterator<Item = T>>(rows: impl IntoIterator<Item = R>) -> Option<Self> {
        let mut rows = rows.into_iter();
        let mut values: Vec<T> = rows.next()?.into_iter().collect();
        let width = values.len();
        for row in rows {
            let before = values.len();
            values.extend(row);
            if values.len() - before != width {
                return None;
            }
        }
        (width > 0).then_some(Self { width, values })
    }

    /// `values` holds one or more whole rows.
    pub(crate) fn from_values(width: usize, values: Vec<T>) -> Self {
        debug_assert!(!values.is_empty() && values.len().is_multiple_of(width));
        Self { width, values }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.values.chunks_exact(self.width)
    }

    /// Every cell with its value, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.rows().enumerate().flat_map(|(row, values)| {
            values.iter().enumerate().map(move |(col, value)| (Cell { row, col }, value))
        })
    }

    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    #[cfg(feature = "python")]
    pub(crate) fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// A grid of the same shape, with each value converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, values: self.values.iter().map(convert).collect() }
    }

    /// The up to eight cells that touch `centre`, in reading order.
    pub(crate) fn around(&self, centre: Cell) -> impl Iterator<Item = Cell> + use<T> {
        let near = |middle: usize, end: usize| middle.saturating_sub(1)..end.min(middle + 2);
        let cols = near(centre.col, self.width);
        near(centre.row, self.height())
            .flat_map(move |row| cols.clone().map(move |col| Cell { row, col }))
            .filter(move |&cell| cell != centre)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.row * self.width..][..self.width][cell.col]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.row * self.width..][..self.width][cell.col]
    }
}
