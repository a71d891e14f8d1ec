//! All that the test needs of a table: its totals and its probability.

use super::logarithm::{ERROR, Log, ln_factorial, ln_factorials};
use crate::base::bytes::Bytes;
use crate::{Budget, Grid, Stopped};

/// It is the same for a table that is transposed or reordered, or has more lines of zeros.
pub struct Margins {
    /// The totals above 0, in rising order. There are no more rows than columns.
    pub rows: Vec<u64>,
    pub columns: Vec<u64>,
    /// A table's cost is this, plus the logarithms of its cells' factorials.
    pub base: Log,
    /// The least cost of a table that counts: the observed cost less the error. So every tie counts,
    /// and a likelier table only within twice the error, which is 3 × 10^-23 for each cell.
    pub threshold: Log,
}

impl Margins {
    /// Also gives what is left of the budget, after these and a few working copies of them.
    pub fn of(grid: &Grid<u64>, budget: &Budget) -> Result<(Self, Budget), Stopped> {
        let budget = budget.reserve(Bytes::of::<u64>(grid.height() + grid.width()) * 8)?;
        let (mut rows, mut columns) = (vec![0; grid.height()], vec![0; grid.width()]);
        let mut of_cells = 0;
        for (at, (cell, &count)) in grid.cells().enumerate() {
            budget.check_seldom(at)?;
            rows[cell.row] += count;
            columns[cell.col] += count;
            of_cells += ln_factorial(count);
        }
        for totals in [&mut rows, &mut columns] {
            totals.retain(|&total| total > 0);
            totals.sort_unstable();
        }
        let (of_rows, of_columns) = (ln_factorials(&rows), ln_factorials(&columns));
        let base = ln_factorial(rows.iter().sum()) - of_rows - of_columns;
        // The network's nodes are what the rows have left, sorted. Few and even rows make few nodes.
        if (rows.len(), of_rows, &rows) > (columns.len(), of_columns, &columns) {
            (rows, columns) = (columns, rows);
        }
        let mut margins = Self { rows, columns, base, threshold: base + of_cells };
        margins.threshold -= margins.error();
        Ok((margins, budget))
    }

    /// How far the costs of two tables that tie can differ. They share the terms of the totals.
    pub fn error(&self) -> Log {
        2 * ERROR * self.rows.len() as Log * self.columns.len() as Log
    }

    /// The degrees of freedom.
    pub fn freedom(&self) -> usize {
        self.rows.len().saturating_sub(1) * self.columns.len().saturating_sub(1)
    }
}
