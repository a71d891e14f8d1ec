//! Beautiful grids and their completions as text.

mod cells;
mod sparse;
mod write;

use std::io::Read;
use std::str::FromStr;

use super::lines::Lines;
use super::table::{self, Above, Dialect, Family, MAX_CELLS, PARTED, Table};
use super::{Doubt, Form, GridReader, Note, ReadError};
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
/// If the text is no such grid, has two readings, or holds a second grid.
pub fn read_beautiful(source: impl Read) -> Result<(Puzzle, Vec<Note>), ReadError> {
    GridReader::default().read_beautiful(source)
}

impl GridReader {
    /// Reads one grid as [`read_beautiful`] does.
    ///
    /// # Errors
    /// As for that function.
    pub fn read_beautiful(self, source: impl Read) -> Result<(Puzzle, Vec<Note>), ReadError> {
        let mut grids = self.read_all(source)?;
        match grids.get(1) {
            Some(second) => {
                Err(ReadError::on_line(second.line, "expected one grid, but a second starts here"))
            }
            None => Ok(puzzle(grids.swap_remove(0))),
        }
    }

    /// Reads grids that empty lines part, with up to 25 million cells in all.
    ///
    /// # Errors
    /// If one is malformed or has two readings, or there is none.
    pub fn read_beautiful_all(
        self,
        source: impl Read,
    ) -> Result<Vec<(Puzzle, Vec<Note>)>, ReadError> {
        Ok(self.read_all(source)?.into_iter().map(puzzle).collect())
    }

    fn read_all(self, source: impl Read) -> Result<Vec<Table<Givens>>, ReadError> {
        let (mut lines, dialect) =
            (Lines::new(source, MAX_LINE), Dialect { told: self, ..DIALECT });
        let mut grids: Vec<Table<Givens>> = Vec::new();
        while grids.is_empty() || lines.ahead(|lines| lines.expect_end("the end")).is_err() {
            let cells = grids.last().map_or(0, |last| last.cells.cells);
            grids.push(read_grid(&mut lines, dialect, Givens { givens: Vec::new(), cells })?);
        }
        match grids.chunk_by(|_, next| !next.is_introduced).find(|run| could_be_one(run)) {
            Some(run) => Err(ReadError::on_line(run[1].line, PARTED).doubting(Doubt::Layout)),
            None => Ok(grids),
        }
    }
}

/// Whether grids with only empty lines between them could be the pieces of one.
fn could_be_one(grids: &[Table<Givens>]) -> bool {
    let (first, height) = (&grids[0], grids.iter().map(|grid| grid.height).sum::<usize>());
    let are_as_wide = grids.iter().all(|grid| grid.width == first.width);
    grids.len() > 1
        && (first.has_headings
            || grids.iter().any(|grid| grid.height == 1)
            || (are_as_wide && height == first.width))
}

fn puzzle(Table { cells, height, width, notes, .. }: Table<Givens>) -> (Puzzle, Vec<Note>) {
    (Puzzle::from_sorted(height, width, cells.givens), notes)
}

fn read_grid<R: Read, F: Family>(
    lines: &mut Lines<R>,
    dialect: Dialect,
    family: F,
) -> Result<Table<F>, ReadError> {
    let above = Above::of_grid(lines, dialect)?;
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

/// Reads an answer to each of `puzzles` in turn: a full grid, a JSON object with a `solution`, or
/// the words `no solution`, which give `None`.
///
/// # Errors
/// If one is missing or malformed, or more follows the last.
#[expect(clippy::type_complexity, reason = "each answer comes with its notes")]
pub fn read_beautiful_answers(
    source: impl Read,
    puzzles: &[Puzzle],
) -> Result<Vec<(Option<Grid<i64>>, Vec<Note>)>, ReadError> {
    let mut lines = Lines::new(source, MAX_LINE);
    let answer = |puzzle: &Puzzle| {
        // One column of large numbers looks like packed rows, so the puzzle's shape decides.
        let shape = Some((puzzle.height(), puzzle.width()));
        let dialect = Dialect { packs: puzzle.width() > 1, shape, ..DIALECT };
        table::read_answer(&mut lines, |lines, values| read_grid(lines, dialect, values))
    };
    let answers = puzzles.iter().map(answer).collect::<Result<_, _>>()?;
    lines.expect_end("the end of the answer").map(|()| answers)
}

/// Reads a grid as [`read_beautiful`] does.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_beautiful(text.as_bytes()).map(|(puzzle, _)| puzzle)
    }
}
