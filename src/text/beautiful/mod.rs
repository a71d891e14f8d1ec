//! Beautiful grids and their completions as text.

mod cells;
mod sparse;
mod write;

use std::io::Read;
use std::str::FromStr;

use super::lines::Lines;
use super::table::{self, Above, Dialect, Family, MAX_CELLS, Table};
use super::{Form, Note, ReadError};
use crate::Grid;
use crate::beautiful::Puzzle;
use cells::{DIALECT, Givens};

/// One row may hold every cell, each with 19 digits, quotes and a separator.
const MAX_LINE: usize = 22 * MAX_CELLS + 100;

/// Reads one grid of up to 25 million cells: separated, packed, framed, or as nested lists.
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
    let Table { cells, height, width, notes, .. } =
        read_grid(&mut Lines::new(source, MAX_LINE), DIALECT, Givens::default())?;
    Ok((Puzzle::from_sorted(height, width, cells.givens), notes))
}

fn read_grid<R: Read, F: Family>(
    lines: &mut Lines<R>,
    dialect: Dialect,
    family: F,
) -> Result<Table<F>, ReadError> {
    let mut above = Above::new(dialect);
    above.skip_to_grid(lines)?;
    let start = lines.look_ahead(2, |line| (line.fields(3).len(), line.number))?;
    table::read(lines, above, family, &"the grid").map_err(|error| {
        if matches!(start[..], [(2, _), (1, line)] if line == error.line()) {
            error.adding("a list of givens is the sparse form").suggesting(Form::Sparse)
        } else {
            error
        }
    })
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
    // One column of large numbers looks like packed rows, so the puzzle's shape decides.
    let dialect = Dialect { packs: puzzle.width() > 1, ..DIALECT };
    let read = |lines: &mut _, values| read_grid(lines, dialect, values);
    table::read_answer(&mut Lines::new(source, MAX_LINE), puzzle.width(), read)
}

/// Reads a grid as [`read_beautiful`] does.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_beautiful(text.as_bytes()).map(|(puzzle, _)| puzzle)
    }
}
