//! What is wrong with an answer to a table, or may be with the table itself, in sentences.

use super::Table;
use crate::{Cell, Grid};

impl Table {
    /// An answer may come with its totals or without.
    pub(crate) fn violations(&self, answer: &Grid<i128>) -> Vec<String> {
        let (height, width) = (self.cells.height(), self.cells.width());
        let whole = match (answer.height(), answer.width()) {
            size if size == (height, width) => answer.clone(),
            size if size == (height - 1, width - 1) => self.with_totals(answer),
            (rows, cols) => {
                return vec![format!(
                    "expected {} by {} cells, or {height} by {width} with the totals, \
                     found {rows} by {cols}",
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
        for line in self.lines(true) {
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

    /// The totals that contradict their cells or each other, each with its row.
    pub(crate) fn contradictions(&self) -> impl Iterator<Item = (usize, String)> {
        let (last_row, last_col) = (self.cells.height() - 1, self.cells.width() - 1);
        let given = |cell: Cell| self.cells[cell].map(i128::from);
        let wrong = self.lines(self.has_corner()).filter_map(move |line| {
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
            .map(|fault| (total.row, fault))
        });
        let of_rows = (0..last_row).map(|row| given(Cell { row, col: last_col })).sum();
        let of_columns = (0..last_col).map(|col| given(Cell { row: last_row, col })).sum();
        let unequal = match (of_rows, of_columns, given(Cell { row: last_row, col: last_col })) {
            (Some::<i128>(rows), Some::<i128>(columns), None) if rows != columns => {
                Some(format!("the rows' totals add up to {rows}, but the columns' to {columns}"))
            }
            _ => None,
        };
        unequal.map(|fault| (last_row, fault)).into_iter().chain(wrong)
    }

    /// A sentence on the totals that are blank, with the row of the first.
    pub(crate) fn unknown_totals(&self) -> Option<(usize, String)> {
        let (last_row, last_col) = (self.cells.height() - 1, self.cells.width() - 1);
        let mut totals = self.unknowns.iter().filter(|it| it.row == last_row || it.col == last_col);
        totals.next().map(|cell| match totals.count() {
            0 => (cell.row, format!("read the total in {cell} as an unknown")),
            more => (cell.row, format!("read the total in {cell}, and {more} more, as unknowns")),
        })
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
