//! A table with totals, as a system.

mod axis;
mod faults;
mod figures;
mod labels;
mod layout;
mod observed;

use std::fmt;
use std::sync::Arc;

use super::{Analysis, Constraint, Relation, System};
use crate::{Budget, Cell, Grid, Stopped, Verdict};
#[cfg(feature = "python")]
pub use axis::{Axis, Sum};
pub use figures::{COLUMNS, Entry, Figures, NOUNS, ROWS};
use figures::{Ends, Equation};
pub use labels::{Totalling, is_series};
pub use layout::Unclear;
pub use observed::Observed;

/// A grid with totals, in which some cells are hidden. [`read_table`](crate::text::read_table) takes
/// bounds, subtotals and names too.
///
/// A hidden cell is a variable named like `r2c3`, counted without the totals, and so is a rounded one.
/// One inside runs from 0 up. A hidden total is whatever its line adds up to, and so is a corner with
/// a mark such as `x`. A corner that is empty or `?` is left out.
///
/// ```
/// use sumgrid::{Budget, sums::Table};
///
/// let table: Table = "? ? 4 10\n? ? 1 9\n11 3 5 19".parse()?;
/// assert_eq!(table.system().count(&Budget::default())?.to_string(), "4");
/// let filled = table.filled(&[3, 3, 8, 0]).unwrap();
/// assert_eq!(filled.to_string(), " 3  3  4 10\n 8  0  1  9\n11  3  5 19");
/// assert_eq!(table.with_max(6).system().count(&Budget::default())?.to_string(), "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) figures: Arc<Figures>,
    cells: Grid<Option<i64>>,
    pub(crate) max: Option<u64>,
    /// In reading order, which is that of the variables.
    unknowns: Vec<Cell>,
    /// Those of the first constraints. The others are bounds.
    equations: Vec<Equation>,
    system: System,
}

impl Table {
    pub(crate) const MAX_CELLS: usize = 1_000_000;

    /// The table of these cells, whose last row and last column hold the totals. `None` is a blank. A
    /// single row or column ends in its total.
    ///
    /// # Errors
    /// If it has one cell or more than a million, or if a line's numbers pass 64 bits together.
    pub fn new(cells: Grid<Option<i64>>) -> Result<Self, TableError> {
        Self::of(Figures::new(cells.map(|cell| cell.map_or(Entry::Blank, Entry::Figure))))
    }

    pub(crate) fn of(mut figures: Figures) -> Result<Self, TableError> {
        match figures.entries.values().len() {
            1 => return Err(TableError::NoTotals),
            cells if cells > Self::MAX_CELLS => return Err(TableError::TooManyCells),
            _ => {}
        }
        figures.blank_the_marks();
        let (corner, cells) = (figures.blank_corner(), figures.entries.map(|it| it.figure()));
        let is_unknown = |&cell: &Cell| figures.exact(cell).is_none() && Some(cell) != corner;
        let unknowns = Vec::from_iter(cells.cells().map(|it| it.0).filter(is_unknown));
        let mut system = System::default();
        for &cell in &unknowns {
            system.add_variable(&figures.key(cell).to_string()).expect("it is a new name");
        }
        // Along a line of subtotals, the equations follow from the others. Without them, a table that
        // has subtotals one way is a network.
        let nested = if figures.axes[ROWS].has_subtotals() { ROWS } else { COLUMNS };
        let is_needed = |it: &Equation| {
            let own = &figures.axes[it.axis];
            let (mut parts, total) = figures.cells(*it);
            (it.axis != nested || own.is_inner(it.line) || own.grand_total() == Some(it.line))
                && Some(total) != corner
                && parts.all(|cell| Some(cell) != corner)
        };
        let equations = Vec::from_iter(figures.equations().filter(is_needed));
        let figures = Arc::new(figures);
        let mut table = Self { figures, cells, max: None, unknowns, equations: Vec::new(), system };
        equations.into_iter().try_for_each(|it| table.add_equation(it))?;
        for variable in 0..table.unknowns.len() {
            let cell = table.unknowns[variable];
            for (end, relation) in
                table.ends(cell).into_iter().zip([Relation::AtLeast, Relation::AtMost])
            {
                let end =
                    end.map(i64::try_from).transpose().map_err(|_| TableError::TooLarge(cell))?;
                end.inspect(|&end| table.add(&[(variable, 1)], relation, end, cell.row));
            }
        }
        Ok(table)
    }

    fn add_equation(&mut self, equation: Equation) -> Result<(), TableError> {
        let (parts, total) = self.figures.cells(equation);
        // An unknown total that stands alone reads better without a minus.
        let variable = |cell| self.unknowns.binary_search(&cell).ok();
        let sign = if parts.clone().all(|it| variable(it).is_none()) && variable(total).is_some() {
            -1
        } else {
            1
        };
        let (mut terms, mut constant) = (Vec::new(), 0);
        for (cell, weight) in parts.map(|it| (it, sign)).chain([(total, -sign)]) {
            terms.extend(variable(cell).map(|it| (it, weight)));
            constant -= i128::from(weight) * i128::from(self.figures.exact(cell).unwrap_or(0));
        }
        terms.sort_unstable();
        let constant = i64::try_from(constant).map_err(|_| TableError::TooLarge(total))?;
        if !terms.is_empty() || constant != 0 {
            self.add(&terms, Relation::Equal, constant, total.row);
            self.equations.push(equation);
        }
        Ok(())
    }

    fn add(&mut self, terms: &[(usize, i64)], relation: Relation, constant: i64, row: usize) {
        let line = self.figures.lines.get(row).copied();
        self.system.append(Constraint { terms, relation, constant, line });
    }

    /// The same table, in which no hidden cell or total is larger than this, except the grand total.
    #[must_use]
    pub fn with_max(mut self, max: u64) -> Self {
        self.max = Some(self.max.map_or(max, |own| own.min(max)));
        let max = i64::try_from(max).unwrap_or(i64::MAX);
        for variable in 0..self.unknowns.len() {
            let cell = self.unknowns[variable];
            if self.is_capped(cell) {
                self.add(&[(variable, 1)], Relation::AtMost, max, cell.row);
            }
        }
        self
    }

    /// The corner often has a mark only because the other cells do.
    fn is_capped(&self, cell: Cell) -> bool {
        self.cells[cell].is_none() && Some(cell) != self.figures.corner()
    }

    fn ends(&self, cell: Cell) -> Ends {
        let [low, high] = self.figures.ends(cell);
        let max = self.max.filter(|_| self.is_capped(cell)).map(i128::from);
        [low, high.into_iter().chain(max).min()]
    }

    /// Its figures, totals included, with `None` for a hidden cell.
    pub fn cells(&self) -> &Grid<Option<i64>> {
        &self.cells
    }

    /// The rules for its unknowns, which are the variables in reading order.
    pub fn system(&self) -> &System {
        &self.system
    }

    /// Whether a variable is more than a rounded figure.
    pub(crate) fn is_hidden(&self, variable: usize) -> bool {
        self.cells[self.unknowns[variable]].is_none()
    }

    pub(crate) fn hidden(&self) -> Vec<usize> {
        (0..self.unknowns.len()).filter(|&it| self.is_hidden(it)).collect()
    }

    /// A variable's name, with those of its row and its column.
    pub(crate) fn label(&self, variable: usize) -> String {
        self.figures.label(self.unknowns[variable])
    }

    /// The analysis of its system, in which only the ranges of the hidden cells need be tight.
    pub(crate) fn audit(&self, budget: &Budget) -> Result<Analysis, Stopped> {
        let mut analysis = self.system.analyze_among(|it| self.is_hidden(it), budget)?;
        let (is_open, hidden) = (analysis.verdict() == Verdict::Several, self.hidden());
        match &mut analysis {
            Analysis::None { conflict } => {
                // A cycle hides the lines that fix a cell.
                if conflict.weight.is_some() {
                    *conflict = self.system.conflict(None, budget)?;
                }
                self.reword(conflict);
            }
            // The verdict then rests on the others.
            Analysis::Finite { ranges }
                if is_open && hidden.iter().all(|&it| ranges[it].start() == ranges[it].end()) =>
            {
                return self.system.analyze(budget);
            }
            _ => {}
        }
        Ok(analysis)
    }

    /// The whole table under a solution of its system, or `None` if that has not one value for each
    /// unknown. A blank corner gets the sum of its column.
    pub fn filled(&self, solution: &[i128]) -> Option<Grid<i128>> {
        (solution.len() == self.unknowns.len()).then(|| fill(&self.figures, solution))
    }

    /// Like `filled`, for solutions that outlive the table.
    pub(crate) fn filling(&self) -> impl Fn(Vec<i128>) -> Grid<i128> + Send + use<> {
        let figures = self.figures.clone();
        move |solution| fill(&figures, &solution)
    }
}

fn fill(figures: &Figures, solution: &[i128]) -> Grid<i128> {
    let (mut values, corner) = (solution.iter().copied(), figures.blank_corner());
    let value = |(cell, _)| match figures.exact(cell) {
        None if Some(cell) != corner => values.next().expect("each unknown has a value"),
        exact => exact.unwrap_or(0).into(),
    };
    let mut filled =
        Grid::from_values(figures.entries.width(), figures.entries.cells().map(value).collect());
    corner.inspect(|&corner| figures.add_up(&mut filled, |it| it == corner));
    filled
}

/// Its cells with their totals, and `?` for a blank.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.figures.entries.fmt(f)
    }
}

/// Why some cells make no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// There is no room for both cells and totals.
    #[error("a table needs at least one cell and its total")]
    NoTotals,
    /// There are more than a million cells.
    #[error("a table holds at most a million cells")]
    TooManyCells,
    /// The numbers in the line of this total pass 64 bits together.
    #[error("the numbers under the total in {0} add up to more than 9 × 10^18")]
    TooLarge(Cell),
}
