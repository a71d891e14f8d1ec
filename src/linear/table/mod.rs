//! A table with totals, as a system.

mod faults;

use std::fmt;

use super::{Constraint, Relation, System};
use crate::{Cell, Grid};

/// A grid whose last column and last row hold its totals, and in which some cells are unknown.
///
/// An unknown is a variable named like `r2c3`. One inside runs from 0 up. An unknown total is
/// whatever its line adds up to, and a blank corner is left out.
///
/// ```
/// use sumgrid::{Budget, sums::Table};
///
/// let table: Table = "? ? 4 10\n? ? 1 9\n11 3 5 19".parse()?;
/// assert_eq!(table.system().count(&Budget::default())?.to_string(), "4");
/// let filled = table.filled(&[3, 3, 8, 0]).unwrap();
/// assert_eq!(filled.to_string(), " 3  3  4 10\n 8  0  1  9\n11  3  5 19");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    cells: Grid<Option<i64>>,
    /// In reading order, which is that of the variables.
    unknowns: Vec<Cell>,
    system: System,
}

impl Table {
    pub(crate) const MAX_CELLS: usize = 1_000_000;

    /// The table of these cells, totals included. `None` is a blank.
    ///
    /// # Errors
    /// If it has fewer than two rows or columns or more than a million cells, or if a line's
    /// numbers pass 64 bits together.
    pub fn new(cells: Grid<Option<i64>>) -> Result<Self, TableError> {
        Self::on_lines(cells, &[])
    }

    /// Like `new`, with the line of text that each row comes from.
    pub(crate) fn on_lines(cells: Grid<Option<i64>>, lines: &[u64]) -> Result<Self, TableError> {
        let (height, width) = (cells.height(), cells.width());
        if height < 2 || width < 2 {
            return Err(TableError::NoTotals);
        }
        if height * width > Self::MAX_CELLS {
            return Err(TableError::TooManyCells);
        }
        let corner = Cell { row: height - 1, col: width - 1 };
        let blanks = cells.cells().filter(|&(cell, given)| given.is_none() && cell != corner);
        let unknowns = Vec::from_iter(blanks.map(|(cell, _)| cell));
        let mut table = Self { cells, unknowns, system: System::default() };
        let mut system = System::default();
        let add = |system: &mut System, terms: &[_], relation, constant, row: usize| {
            let constraint =
                Constraint { terms, relation, constant, line: lines.get(row).copied() };
            system.push(constraint).expect("a table is within a system's limits");
        };
        for cell in &table.unknowns {
            let variable = system.add_variable(&cell.to_string()).expect("it is a new name");
            if cell.row < corner.row && cell.col < corner.col {
                add(&mut system, &[(variable, 1)], Relation::AtLeast, 0, cell.row);
            }
        }
        for line in table.lines(table.has_corner()) {
            let total = line[line.len() - 1];
            // An unknown total that stands alone reads better without a minus.
            let is_alone = line.iter().all(|&cell| (cell == total) == table.cells[cell].is_none());
            let sign = |cell| if cell == total && !is_alone { -1 } else { 1 };
            let term = |&cell| Some((table.unknowns.binary_search(&cell).ok()?, sign(cell)));
            let constant = i64::try_from(table.shortfall(&line) * if is_alone { -1 } else { 1 });
            let constant = constant.map_err(|_| TableError::TooLarge(total))?;
            let terms = Vec::from_iter(line.iter().filter_map(term));
            if !terms.is_empty() || constant != 0 {
                add(&mut system, &terms, Relation::Equal, constant, total.row);
            }
        }
        table.system = system;
        Ok(table)
    }

    fn has_corner(&self) -> bool {
        self.cells.values().last().is_some_and(Option::is_some)
    }

    /// The rows and then the columns, each with its total last.
    fn lines(&self, with_totals: bool) -> impl Iterator<Item = Vec<Cell>> + use<> {
        let (height, width) = (self.cells.height(), self.cells.width());
        let open = usize::from(!with_totals);
        let rows =
            (0..height - open).map(move |row| (0..width).map(|col| Cell { row, col }).collect());
        rows.chain(
            (0..width - open).map(move |col| (0..height).map(|row| Cell { row, col }).collect()),
        )
    }

    /// The given total of a line, less its other givens.
    fn shortfall(&self, line: &[Cell]) -> i128 {
        let mut givens = line.iter().rev().map(|&cell| i128::from(self.cells[cell].unwrap_or(0)));
        givens.next().unwrap_or(0) - givens.sum::<i128>()
    }

    /// Its cells, totals included.
    pub fn cells(&self) -> &Grid<Option<i64>> {
        &self.cells
    }

    /// The rules for its unknowns, which are the variables in reading order.
    pub fn system(&self) -> &System {
        &self.system
    }

    /// The whole table under a solution of its system, or `None` if that has not one value for each
    /// unknown. A blank corner gets the sum of the last column.
    pub fn filled(&self, solution: &[i128]) -> Option<Grid<i128>> {
        (solution.len() == self.unknowns.len()).then(|| fill(&self.cells, solution))
    }

    /// Like `filled`, for solutions that outlive the table.
    pub(crate) fn filling(&self) -> impl Fn(Vec<i128>) -> Grid<i128> + Send + use<> {
        let cells = self.cells.clone();
        move |solution| fill(&cells, &solution)
    }
}

fn fill(cells: &Grid<Option<i64>>, solution: &[i128]) -> Grid<i128> {
    let mut values = solution.iter().copied();
    let mut filled =
        cells.map(|given| given.map(i128::from).or_else(|| values.next()).unwrap_or(0));
    let corner = Cell { row: filled.height() - 1, col: filled.width() - 1 };
    if cells[corner].is_none() {
        let totals = (0..corner.row).map(|row| filled[Cell { row, ..corner }]);
        filled[corner] = totals.fold(0, i128::saturating_add);
    }
    filled
}

/// Its cells with their totals, and `?` for a blank.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.map(|cell| cell.map_or("?".into(), |given| given.to_string())).fmt(f)
    }
}

/// Why some cells make no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// There is no room for both cells and totals.
    #[error("a table needs at least two rows and two columns, as the last hold the totals")]
    NoTotals,
    /// There are more than a million cells.
    #[error("a table holds at most a million cells")]
    TooManyCells,
    /// The numbers in the line of this total pass 64 bits together.
    #[error("the numbers under the total in {0} add up to more than 9 × 10^18")]
    TooLarge(Cell),
}
