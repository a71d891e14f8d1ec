//! What Pinemi has beyond other puzzles.

use numpy::{PyReadonlyArray3, PyReadwriteArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use sumgrid::Budget;
use sumgrid::pinemi::{Board, Excluded, Generator, Square};
use sumgrid::python;
use sumgrid::report::pinemi::{self as report, Reveal};
use sumgrid::text::{Note, read_template};

use crate::family::Family;
use crate::fault::{Fault, refused};
use crate::grids::grid;
use crate::limits::Limits;
use crate::puzzle::{Puzzle, Told, told};

/// A cell that is no blank.
#[derive(FromPyObject, IntoPyObject)]
pub enum Filled {
    Clue(i64),
    /// A bar for each.
    Strokes(String),
}

impl Family {
    fn board(&self) -> &Board {
        let Self::Pinemi(board) = self else { unreachable!("it is a board") };
        board
    }
}

#[pyfunction]
pub fn board(rows: Vec<Vec<Option<Filled>>>, total: Option<u32>) -> Result<Puzzle, Fault> {
    // What does not fit becomes a value that the board refuses, with its place.
    let squares = grid(rows)?.map(|cell| match cell {
        None => Square::Blank,
        Some(Filled::Clue(clue)) => Square::Clue((*clue).try_into().unwrap_or(u32::MAX)),
        Some(Filled::Strokes(bars)) => Square::Strokes(bars.len().try_into().unwrap_or(u8::MAX)),
    });
    let board = Board::new(&squares).map_err(refused)?;
    python::expect_blanks(&board).map_err(refused)?;
    Ok(Family::Pinemi(total.into_iter().fold(board, Board::with_total)).into())
}

/// The arguments of `board`, and the ID.
#[pyfunction]
pub fn board_state(puzzle: &Puzzle) -> (Vec<Vec<Option<Filled>>>, u32, String) {
    let cell = |square: &Square| match *square {
        Square::Blank => None,
        Square::Clue(clue) => Some(Filled::Clue(clue.into())),
        Square::Strokes(_) => Some(Filled::Strokes(square.to_string())),
    };
    let family = puzzle.get();
    let rows = family.board().squares().rows().map(|row| row.iter().map(cell).collect()).collect();
    (rows, family.board().total(), family.board().id())
}

#[pyfunction]
pub fn svg(puzzle: &Puzzle) -> String {
    python::svg(puzzle.get().board())
}

#[pyfunction]
pub fn count_up_to(py: Python<'_>, puzzle: &Puzzle, limit: u64, limits: &Limits) -> PyResult<u64> {
    let count = move |it: &Family, budget: &Budget| Ok(it.board().count_up_to(limit, budget)?);
    // A test for uniqueness is as quick as solving.
    if limit <= 2 {
        limits.run(py, |budget| count(&puzzle.get(), budget))
    } else {
        puzzle.run(py, limits, count)
    }
}

#[pyfunction]
pub fn explain(py: Python<'_>, puzzle: &Puzzle, limits: &Limits) -> PyResult<Told> {
    puzzle.run(py, limits, |it, budget| told(report::explain(it.board(), budget)))
}

#[pyfunction]
pub fn hint(py: Python<'_>, puzzle: &Puzzle, reveal: &str, limits: &Limits) -> PyResult<Told> {
    let reveal = match reveal {
        "where" => Reveal::Where,
        "how" => Reveal::How,
        "value" => Reveal::Value,
        _ => return Err(refused("reveal must be 'where', 'how' or 'value'").into()),
    };
    puzzle.run(py, limits, move |it, budget| told(report::hint(it.board(), reveal, budget)))
}

#[pyfunction]
pub fn mend(py: Python<'_>, puzzle: &Puzzle, limits: &Limits) -> PyResult<Told> {
    puzzle.run(py, limits, |it, budget| told(report::mend(it.board(), budget)))
}

/// The options of the command's `generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    n: u64,
    start: u64,
    seed: u64,
    size: Option<usize>,
    grades: Vec<String>,
    effort: Option<(u32, u32)>,
    exclude: Vec<Py<Puzzle>>,
    symmetric: bool,
    template: Option<Vec<u8>>,
}

/// Each puzzle's JSON, and the notes on the template.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    order: Order,
    limits: &Limits,
) -> PyResult<(Vec<String>, Vec<String>)> {
    limits.run(py, |budget| {
        let (mut generator, mut notes) = (Generator::new(order.seed), Vec::new());
        generator.side = order.size.unwrap_or(generator.side);
        let grades = order.grades.iter().map(|name| name.trim().parse());
        generator.grades = grades.collect::<Result<_, _>>().map_err(refused)?;
        generator.effort = order.effort.map(|(least, most)| least..=most);
        let mut excluded = Excluded::default();
        for puzzle in &order.exclude {
            excluded.insert(puzzle.get().get().board(), budget)?;
        }
        generator.excluded = excluded.into();
        generator.symmetric = order.symmetric;
        if let Some(text) = order.template {
            let (template, noted) = read_template(&text[..])?;
            (generator.side, generator.template, notes) = (template.side(), Some(template), noted);
        }
        let numbers = order.start..order.start + order.n;
        let puzzles = generator.run(numbers.clone(), budget)?.map(|made| {
            let (number, puzzle) = made?;
            Ok(told(report::generated(number, puzzle, &numbers))?.0)
        });
        Ok((puzzles.collect::<Result<_, Fault>>()?, notes.iter().map(Note::to_string).collect()))
    })
}

/// `solutions` has the shape of `boards`, and holds zeros.
#[pyfunction]
pub fn solve_many(
    py: Python<'_>,
    boards: PyReadonlyArray3<'_, i64>,
    mut solutions: PyReadwriteArray3<'_, i8>,
    total: Option<u32>,
    limits: &Limits,
) -> PyResult<()> {
    let (side, cells, solutions) =
        (boards.shape()[2], boards.as_slice()?, solutions.as_slice_mut()?);
    limits.run(py, |budget| {
        python::solve_many(cells, (side, total), solutions, budget)?.map_err(refused)
    })
}
