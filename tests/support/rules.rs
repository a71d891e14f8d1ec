//! A board's rules as plain sums, and a search over any few of them. It shares no code with the
//! library.

use std::collections::BTreeMap;

use sumgrid::Cell;
use sumgrid::pinemi::Rule;

use crate::boards::Rows;

pub type Ranges = BTreeMap<Cell, (i64, i64)>;

pub fn open_ranges(rows: &Rows) -> Ranges {
    let cells = (0..rows.len()).flat_map(|row| (0..rows.len()).map(move |col| Cell { row, col }));
    cells.filter(|cell| rows[cell.row][cell.col] < 0).map(|cell| (cell, (1, 3))).collect()
}

pub fn covers(rule: Rule, cell: Cell) -> bool {
    match rule {
        Rule::Clue(clue) => clue.row.abs_diff(cell.row) <= 1 && clue.col.abs_diff(cell.col) <= 1,
        Rule::Row(row) => cell.row == row,
        Rule::Col(col) => cell.col == col,
    }
}

/// Whether values within `ranges` can meet all these rules.
pub fn can_hold(rows: &Rows, rules: &[Rule], ranges: &Ranges) -> bool {
    let sum = |&rule: &Rule| {
        let total =
            if let Rule::Clue(clue) = rule { rows[clue.row][clue.col] } else { rows.len() as i64 };
        (
            ranges
                .keys()
                .enumerate()
                .filter(|(_, cell)| covers(rule, **cell))
                .map(|(index, _)| index)
                .collect(),
            total,
        )
    };
    search(
        &rules.iter().map(sum).collect::<Vec<_>>(),
        &mut ranges.values().copied().collect::<Vec<_>>(),
    )
}

/// Tries each value of a cell in the sum that has least room.
fn search(sums: &[(Vec<usize>, i64)], ranges: &mut [(i64, i64)]) -> bool {
    let room = |(cells, total): &(Vec<usize>, i64)| {
        let (low, high) = cells
            .iter()
            .fold((0, 0), |(low, high), &cell| (low + ranges[cell].0, high + ranges[cell].1));
        (
            (total - low).min(high - total),
            high - low,
            cells.iter().copied().find(|&cell| ranges[cell].0 < ranges[cell].1),
        )
    };
    match sums.iter().map(room).filter(|&(room, _, open)| room < 0 || open.is_some()).min() {
        None => true,
        Some((0.., _, Some(cell))) => {
            let (low, high) = ranges[cell];
            let found = (low..=high).any(|value| {
                ranges[cell] = (value, value);
                search(sums, ranges)
            });
            ranges[cell] = (low, high);
            found
        }
        Some(_) => false,
    }
}
