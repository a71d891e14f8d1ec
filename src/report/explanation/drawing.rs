//! The grid of an explanation.

use std::fmt;

use crate::Cell;
use crate::beautiful::{Explanation, Line, Puzzle};

/// The name of one of the first 26 parts.
pub fn letter(part: usize) -> char {
    ('A'..='Z').nth(part).expect("only a few parts are named")
}

/// Each row on a new line, with its cells set to the right of their columns.
pub fn write_table(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>], gap: &str) -> fmt::Result {
    let width = |col: usize| rows.iter().fold(0, |most, row| row[col].chars().count().max(most));
    rows.iter().try_for_each(|row| {
        let cells = row.iter().enumerate().map(|(col, cell)| format!("{cell:>0$}", width(col)));
        write!(f, "\n  {}", cells.collect::<Vec<_>>().join(gap).trim_end())
    })
}

/// The givens under the names of their lines, and a row and a column for the lines' letters. A
/// space stands where a bracket can close, so that digits line up.
fn table(puzzle: &Puzzle) -> Vec<Vec<String>> {
    let mut rows = vec![vec![String::new(); puzzle.width() + 2]; puzzle.height() + 2];
    for (cell, given) in puzzle.cells() {
        rows[0][cell.col + 2] = format!("{} ", Line::Col(cell.col));
        rows[cell.row + 2][0] = Line::Row(cell.row).to_string();
        rows[cell.row + 2][cell.col + 2] = given.map_or("? ".into(), |value| format!("{value} "));
    }
    rows
}

pub fn write_parts(
    f: &mut fmt::Formatter<'_>,
    puzzle: &Puzzle,
    explanation: &Explanation,
) -> fmt::Result {
    let mut rows = table(puzzle);
    for (index, part) in explanation.parts().enumerate() {
        part.rows().for_each(|row| rows[row + 2][1] = format!("{} ", letter(index)));
        part.columns().for_each(|col| rows[1][col + 2] = format!("{} ", letter(index)));
        for (cell, value) in part.cells() {
            let shown = &mut rows[cell.row + 2][cell.col + 2];
            if shown.starts_with('?') {
                *shown = format!("({value})");
            }
        }
    }
    write_table(f, &rows, " ")
}

pub fn write_marked(
    f: &mut fmt::Formatter<'_>,
    puzzle: &Puzzle,
    marked: impl Iterator<Item = Cell>,
) -> fmt::Result {
    let mut rows = table(puzzle);
    for cell in marked {
        let shown = &mut rows[cell.row + 2][cell.col + 2];
        // A given can take part twice.
        *shown = format!("[{}]", shown.trim_matches(['[', ']', ' ']));
    }
    rows.remove(1);
    write_table(f, &rows, " ")
}
