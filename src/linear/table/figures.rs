//! A table as it is printed: what each cell shows, and what that says of its value.

use std::fmt;

use super::axis::{Axis, Sum};
use crate::{Cell, Grid};

/// The two axes, as indices.
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;
pub const NOUNS: [&str; 2] = ["row", "column"];

/// The least and the greatest value, where there are such.
pub type Ends = [Option<i128>; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Figure(i64),
    Blank,
    /// A mark such as `x`. It differs from a blank only in the corner, which many tables leave empty.
    Withheld,
    /// Hidden, but known to be at least so much, and perhaps at most so much.
    Within(u64, Option<u64>),
}

impl Entry {
    pub fn figure(self) -> Option<i64> {
        if let Self::Figure(figure) = self { Some(figure) } else { None }
    }
}

/// As the reader takes it.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Figure(figure) => figure.to_string(),
            Self::Blank => "?".into(),
            Self::Withheld => "x".into(),
            Self::Within(0, Some(high)) => format!("<={high}"),
            Self::Within(low, Some(high)) => format!("{low}-{high}"),
            Self::Within(low, None) => format!(">={low}"),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Figures {
    pub entries: Grid<Entry>,
    /// Of the rows and of the columns. One that is lacking is empty.
    pub names: [Vec<String>; 2],
    pub axes: [Axis; 2],
    /// Each figure is a multiple of this, and as close to its value as any other.
    pub rounding: u32,
    /// The line of text of each row, if it was read.
    pub lines: Vec<u64>,
    has_negatives: bool,
}

/// The cells of one row or column that add up to one of its totals.
#[derive(Clone, Copy, Debug)]
pub struct Equation {
    pub axis: usize,
    pub line: usize,
    /// Among those of the other axis.
    pub sum: usize,
}

impl Figures {
    /// Its totals come last, and it has no names.
    pub fn new(entries: Grid<Entry>) -> Self {
        let sizes = [entries.height(), entries.width()];
        Self {
            has_negatives: entries.values().iter().any(|it| matches!(it, Entry::Figure(..0))),
            entries,
            names: sizes.map(|len| vec![String::new(); len]),
            axes: sizes.map(|len| Axis::with_total(len, len - 1)),
            rounding: 1,
            lines: Vec::new(),
        }
    }

    /// The same with as many of these names as there are rows and columns.
    pub fn with_names(mut self, mut names: [Vec<String>; 2]) -> Self {
        names
            .iter_mut()
            .zip(&self.axes)
            .for_each(|(names, it)| names.resize(it.len(), String::new()));
        self.names = names;
        self
    }

    pub fn is_inner(&self, cell: Cell) -> bool {
        self.axes[ROWS].is_inner(cell.row) && self.axes[COLUMNS].is_inner(cell.col)
    }

    /// The cells of a grid like this one that are no totals.
    pub fn inner<T: Copy>(&self, whole: &Grid<T>) -> Grid<T> {
        let cells = whole.cells().filter(|it| self.is_inner(it.0));
        Grid::from_values(self.axes[COLUMNS].inner_len(), cells.map(|it| *it.1).collect())
    }

    /// The total of both lines of totals.
    pub fn corner(&self) -> Option<Cell> {
        let [row, col] = self.axes.each_ref().map(Axis::grand_total);
        Some(Cell { row: row?, col: col? })
    }

    /// The corner, if it is blank. It says nothing, and so is no unknown.
    pub fn blank_corner(&self) -> Option<Cell> {
        self.corner().filter(|&it| self.entries[it] == Entry::Blank)
    }

    /// The totals that show neither a figure nor a bound.
    pub fn missing_totals(&self) -> impl Iterator<Item = Cell> {
        let missing =
            self.entries.cells().filter(|it| matches!(it.1, Entry::Blank | Entry::Withheld));
        missing.map(|it| it.0).filter(|&it| !self.is_inner(it))
    }

    /// Writes each hidden cell in one way, so that tables which say the same are equal.
    pub fn blank_the_marks(&mut self) {
        let corner = self.corner();
        let entry = |(cell, &entry)| match entry {
            Entry::Withheld if Some(cell) != corner => Entry::Blank,
            entry => entry,
        };
        self.entries =
            Grid::from_values(self.entries.width(), self.entries.cells().map(entry).collect());
    }

    /// Its value, unless it is hidden or rounded.
    pub fn exact(&self, cell: Cell) -> Option<i64> {
        self.entries[cell].figure().filter(|_| self.rounding == 1)
    }

    /// In a table without negative figures, no value is negative.
    pub fn ends(&self, cell: Cell) -> Ends {
        let floor = (!self.has_negatives).then_some(0);
        match self.entries[cell] {
            Entry::Figure(figure) => {
                // Publishers round halves in either direction.
                let (figure, slack) = (i128::from(figure), i128::from(self.rounding / 2));
                [Some(figure - slack).max(floor), Some(figure + slack)]
            }
            Entry::Blank | Entry::Withheld => [floor.or(self.is_inner(cell).then_some(0)), None],
            Entry::Within(low, high) => [Some(low.into()), high.map(i128::from)],
        }
    }

    /// Those of the rows, and then those of the columns.
    pub fn equations(&self) -> impl Iterator<Item = Equation> {
        [ROWS, COLUMNS].into_iter().flat_map(|axis| {
            let sums = self.axes[1 - axis].sums().len();
            let of_line = move |line| (0..sums).map(move |sum| Equation { axis, line, sum });
            (0..self.axes[axis].len()).flat_map(of_line)
        })
    }

    /// The parts and the total.
    pub fn cells(&self, it: Equation) -> (impl Iterator<Item = Cell> + Clone, Cell) {
        let Sum { total, parts } = &self.axes[1 - it.axis].sums()[it.sum];
        let cell = move |&other: &usize| match it.axis {
            ROWS => Cell { row: it.line, col: other },
            _ => Cell { row: other, col: it.line },
        };
        (parts.iter().map(cell), cell(total))
    }

    /// Works out the totals that `is_due` picks. The columns' sums come last, and so read the rows'.
    pub fn add_up(&self, values: &mut Grid<i128>, is_due: impl Fn(Cell) -> bool) {
        for (parts, total) in self.equations().map(|it| self.cells(it)).filter(|it| is_due(it.1)) {
            values[total] = parts.map(|cell| values[cell]).fold(0, i128::saturating_add);
        }
    }

    /// Such as `r1c2`.
    pub fn key(&self, Cell { row, col }: Cell) -> Cell {
        Cell { row: self.axes[ROWS].number(row), col: self.axes[COLUMNS].number(col) }
    }

    /// Such as `r1c2 (North, Oats)`.
    pub fn label(&self, cell: Cell) -> String {
        match [&self.names[ROWS][cell.row][..], &self.names[COLUMNS][cell.col]] {
            ["", ""] => self.key(cell).to_string(),
            [name, ""] | ["", name] => format!("{} ({name})", self.key(cell)),
            [row, column] => format!("{} ({row}, {column})", self.key(cell)),
        }
    }

    /// Such as `the row North`.
    pub fn line_label(&self, axis: usize, line: usize) -> String {
        let (noun, own) = (NOUNS[axis], &self.axes[axis]);
        match &self.names[axis][line][..] {
            "" if own.grand_total() == Some(line) => format!("the {noun} of totals"),
            "" => format!("{noun} {}", own.number(line) + 1),
            name => format!("the {noun} {name}"),
        }
    }

    pub fn equation_label(&self, Equation { axis, line, sum }: Equation) -> String {
        let (own, other) = (self.line_label(axis, line), &self.axes[1 - axis]);
        match other.sums()[sum].total {
            total if other.grand_total() == Some(total) => own,
            total => format!("the part of {own} for {}", self.line_label(1 - axis, total)),
        }
    }
}
