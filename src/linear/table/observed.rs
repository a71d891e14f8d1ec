//! A table of counts, and the tables that share its totals.

use super::figures::{COLUMNS, Entry, Figures, ROWS};
use super::{Table, TableError};
use crate::{Cell, Grid};

/// A table of counts that someone has observed, without its totals.
///
/// ```
/// use sumgrid::{Budget, sums::Observed};
///
/// let observed: Observed = "Kind,Left,Right,Total\nShy,3,7,10\nBold,6,4,10".parse()?;
/// assert_eq!(observed.counts().to_string(), "3 7\n6 4");
/// assert_eq!(observed.table()?.system().count(&Budget::default())?, 10.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Observed {
    counts: Grid<u64>,
    names: [Vec<String>; 2],
    lines: Vec<u64>,
}

impl Observed {
    /// All these cells are counts, and none is a total.
    pub fn new(counts: Grid<u64>) -> Self {
        Self { counts, names: Default::default(), lines: Vec::new() }
    }

    /// `None` if an inner cell holds no count.
    pub(crate) fn of(figures: &Figures) -> Option<Self> {
        let inner = figures.inner(&figures.entries);
        let counts = inner.values().iter().map(|it| u64::try_from(it.figure()?).ok());
        let names = |axis: usize| {
            figures.axes[axis].inner().map(|it| figures.names[axis][it].clone()).collect()
        };
        Some(Self {
            counts: Grid::from_values(inner.width(), counts.collect::<Option<_>>()?),
            names: [ROWS, COLUMNS].map(names),
            lines: figures.axes[ROWS]
                .inner()
                .filter_map(|it| figures.lines.get(it).copied())
                .collect(),
        })
    }

    /// Its cells.
    pub fn counts(&self) -> &Grid<u64> {
        &self.counts
    }

    /// The table that has only its totals, in a last row and a last column.
    ///
    /// # Errors
    /// As for [`Table::new`].
    pub fn table(&self) -> Result<Table, TableError> {
        let corner = Cell { row: self.counts.height(), col: self.counts.width() };
        let all = self.counts.values().iter().map(|&it| u128::from(it)).sum::<u128>();
        let all = i64::try_from(all).map_err(|_| TableError::TooLarge(corner))?;
        let (mut entries, mut columns) = (Vec::new(), vec![0; corner.col]);
        for row in self.counts.rows() {
            columns.iter_mut().zip(row).for_each(|(total, &count)| *total += count as i64);
            entries.extend(row.iter().map(|_| Entry::Blank));
            entries.push(Entry::Figure(row.iter().sum::<u64>() as i64));
        }
        entries.extend(columns.into_iter().chain([all]).map(Entry::Figure));
        let mut figures = Figures::new(Grid::from_values(corner.col + 1, entries));
        figures.lines.clone_from(&self.lines);
        Table::of(figures.with_names(self.names.clone()))
    }
}
