//! Beautiful grids and their completions as text.

mod dense;
mod literal;
mod rows;
mod sparse;
mod write;

use std::io::Read;
use std::str::FromStr;

use serde_json::Value;

use super::json::{self, Object};
use super::lines::Lines;
use super::{Note, ReadError};
use crate::Grid;
use crate::beautiful::{Given, Puzzle};
use rows::{MAX_CELLS, Purpose};

/// One row may hold every cell, each with 19 digits, quotes and a separator.
const MAX_LINE: usize = 22 * MAX_CELLS + 100;

/// Reads one grid of up to 25 million cells: separated, packed, or TopCoder's literal.
///
/// ```
/// let (puzzle, notes) = sumgrid::text::read_beautiful("My grid\n0,,\n,1,\n,,2".as_bytes())?;
/// assert_eq!((puzzle.height(), puzzle.givens().len()), (3, 3));
/// assert_eq!(notes[0].to_string(), "line 1: skipped the title `My grid`");
/// # Ok::<(), sumgrid::text::ReadError>(())
/// ```
///
/// # Errors
/// If the text is no such grid.
pub fn read_beautiful(source: impl Read) -> Result<(Puzzle, Vec<Note>), ReadError> {
    let mut givens = Vec::new();
    let keep = |row: usize, col: usize, value| {
        givens.push(Given { row: row as u32, col: col as u32, value })
    };
    let shape = dense::read(&mut Lines::new(source, MAX_LINE), Purpose::Puzzle, keep)?;
    Ok((Puzzle::from_sorted(shape.height, shape.width, givens), shape.notes))
}

/// Reads `ROWS COLS`, the number of givens, and `ROW COL VALUE` for each, with up to 10 million
/// rows, columns and givens.
///
/// # Errors
/// If the text is no such list, a position is off the grid, or one cell is given two values.
pub fn read_beautiful_sparse(source: impl Read) -> Result<(Puzzle, Vec<Note>), ReadError> {
    sparse::read(&mut Lines::new(source, MAX_LINE))
}

/// Reads an answer to `puzzle`: a full grid, a JSON object with a `solution`, or the words
/// `no solution`, which give `None`.
///
/// # Errors
/// If the text is none of these.
pub fn read_beautiful_answer(
    source: impl Read,
    puzzle: &Puzzle,
) -> Result<(Option<Grid<i64>>, Vec<Note>), ReadError> {
    let mut lines = Lines::new(source, MAX_LINE);
    if lines.skip_words("no solution")? {
        return lines.expect_end("the end of the answer").map(|()| (None, Vec::new()));
    }
    let is_json = |text: &[u8]| {
        text.trim_ascii_start().starts_with(b"{")
            && (text.contains(&b':') || text.trim_ascii() == b"{")
    };
    if lines.look_ahead(1, |line| is_json(line.text))? == [true] {
        let object = Object::read(&mut lines, MAX_LINE)?;
        lines.expect_end("the end of the answer")?;
        return Ok((
            object.solution()?.map(|rows| json_grid(&object, rows)).transpose()?,
            Vec::new(),
        ));
    }
    let mut values = Vec::new();
    let shape = dense::read(
        &mut lines,
        Purpose::Answer { one_column: puzzle.width() == 1 },
        |_, _, value| values.push(value),
    )?;
    Ok((Some(Grid::from_values(shape.width, values)), shape.notes))
}

fn json_grid(object: &Object, rows: &Value) -> Result<Grid<i64>, ReadError> {
    let cell = |cell| json::integer(cell).and_then(|number| i64::try_from(number).ok());
    let row = |row| Value::as_array(row)?.iter().map(cell).collect::<Option<Vec<_>>>();
    let grid = rows
        .as_array()
        .and_then(|rows| Grid::from_rows(rows.iter().map(row).collect::<Option<Vec<_>>>()?));
    grid.ok_or_else(|| object.expected("equally long rows of integers as `solution`", rows))
}

/// Reads a grid as [`read_beautiful`] does.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_beautiful(text.as_bytes()).map(|(puzzle, _)| puzzle)
    }
}
