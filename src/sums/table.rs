//! A table with totals, as a system.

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
        for line in table.lines() {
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

    /// The rows and then the columns, each with its total last. Those of the totals count only if
    /// the corner is given.
    fn lines(&self) -> impl Iterator<Item = Vec<Cell>> + use<> {
        let (height, width) = (self.cells.height(), self.cells.width());
        let open = usize::from(self.cells[Cell { row: height - 1, col: width - 1 }].is_none());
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
        let mut filled = self.cells.map(|given| given.map_or(0, i128::from));
        self.unknowns.iter().zip(solution).for_each(|(&cell, &value)| filled[cell] = value);
        let corner = Cell { row: filled.height() - 1, col: filled.width() - 1 };
        if self.cells[corner].is_none() {
            let totals = (0..corner.row).map(|row| filled[Cell { row, ..corner }]);
            filled[corner] = totals.fold(0, i128::saturating_add);
        }
        (solution.len() == self.unknowns.len()).then_some(filled)
    }

    /// What is wrong with a filled table, in sentences. It may come with its totals or without.
    pub(crate) fn faults(&self, answer: &Grid<i128>) -> Vec<String> {
        let (height, width) = (self.cells.height(), self.cells.width());
        let whole = match (answer.height(), answer.width()) {
            size if size == (height, width) => answer.clone(),
            size if size == (height - 1, width - 1) => self.with_totals(answer),
            (rows, cols) => {
                return vec![format!(
                    "expected {} by {} cells, or {height} by {width} with the totals, found {rows} by {cols}",
                    height - 1,
                    width - 1
                )];
            }
        };
        let mut faults = Vec::new();
        for ((cell, given), &value) in self.cells.cells().zip(whole.values()) {
            match given {
                Some(given) if i128::from(*given) != value => {
                    faults.push(format!("{cell} is given as {given}, not {value}"));
                }
                None if value < 0 && cell.row + 1 < height && cell.col + 1 < width => {
                    faults.push(format!("{cell} is {value}, but an unknown is at least 0"));
                }
                _ => {}
            }
        }
        let all = Self { cells: self.cells.map(|_| Some(0)), ..self.clone() };
        for line in all.lines() {
            let (&total, parts) = line.split_last().expect("a line has a total");
            let sum = parts.iter().map(|&cell| whole[cell]).fold(0, i128::saturating_add);
            if sum != whole[total] {
                faults.push(format!(
                    "{} adds up to {sum}, not {}",
                    self.name_of(&line),
                    whole[total]
                ));
            }
        }
        faults
    }

    /// Signs that it is not the table that was meant, each with its row.
    pub(crate) fn doubts(&self) -> impl Iterator<Item = (usize, String)> {
        let (last_row, last_col) = (self.cells.height() - 1, self.cells.width() - 1);
        let given = |cell: Cell| self.cells[cell].map(i128::from);
        let wrong = self.lines().filter_map(move |line| {
            let (&total, parts) = line.split_last()?;
            let sum: i128 = parts.iter().filter_map(|&cell| given(cell)).sum();
            let is_open = parts.iter().any(|&cell| given(cell).is_none());
            // An unknown total may be negative, but nothing else.
            let is_inside = parts[0].row < last_row && parts[0].col < last_col;
            let (name, stated) = (self.name_of(&line), given(total)?);
            match is_open {
                true if is_inside && sum > stated => {
                    Some(format!("{name} has {sum} already, above its total of {stated}"))
                }
                false if sum != stated => Some(format!("{name} adds up to {sum}, not {stated}")),
                _ => None,
            }
            .map(|doubt| (total.row, doubt))
        });
        let of_rows = (0..last_row).map(|row| given(Cell { row, col: last_col })).sum();
        let of_columns = (0..last_col).map(|col| given(Cell { row: last_row, col })).sum();
        let unequal = match (of_rows, of_columns, given(Cell { row: last_row, col: last_col })) {
            (Some::<i128>(rows), Some::<i128>(columns), None) if rows != columns => {
                Some(format!("the rows' totals add up to {rows}, but the columns' to {columns}"))
            }
            _ => None,
        };
        let mut totals = self.unknowns.iter().filter(|it| it.row == last_row || it.col == last_col);
        let blank = totals.next().map(|cell| match totals.count() {
            0 => (cell.row, format!("read the total in {cell} as an unknown")),
            more => (cell.row, format!("read the total in {cell}, and {more} more, as unknowns")),
        });
        blank.into_iter().chain(unequal.map(|doubt| (last_row, doubt))).chain(wrong)
    }

    /// What messages call a line.
    fn name_of(&self, line: &[Cell]) -> String {
        match (line[0], line[1]) {
            (Cell { row, .. }, next) if next.row == row && row + 1 == self.cells.height() => {
                "the row of totals".into()
            }
            (Cell { row, .. }, next) if next.row == row => format!("row {}", row + 1),
            (Cell { col, .. }, _) if col + 1 == self.cells.width() => "the column of totals".into(),
            (Cell { col, .. }, _) => format!("column {}", col + 1),
        }
    }

    /// Adds the given totals to these cells, and their own where none is given.
    fn with_totals(&self, inside: &Grid<i128>) -> Grid<i128> {
        let mut whole = self.cells.map(|_| 0);
        let (last_row, last_col) = (inside.height(), inside.width());
        for (Cell { row, col }, &value) in inside.cells() {
            for (row, col) in [(row, col), (row, last_col), (last_row, col), (last_row, last_col)] {
                whole[Cell { row, col }] = value.saturating_add(whole[Cell { row, col }]);
            }
        }
        for (cell, given) in
            self.cells.cells().filter(|(it, _)| it.row == last_row || it.col == last_col)
        {
            whole[cell] = given.map_or(whole[cell], i128::from);
        }
        whole
    }
}

/// Why some cells make no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableError {
    /// There is no room for both cells and totals.
    NoTotals,
    /// There are more than a million cells.
    TooManyCells,
    /// The numbers in the line of this total pass 64 bits together.
    TooLarge(Cell),
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoTotals => f.write_str(
                "a table needs at least two rows and two columns, as the last of each holds the totals",
            ),
            Self::TooManyCells => f.write_str("a table holds at most a million cells"),
            Self::TooLarge(total) => {
                write!(f, "the numbers under the total in {total} add up to more than 9 × 10^18")
            }
        }
    }
}

impl std::error::Error for TableError {}
