//! Puzzles from text, each with the notes on how it was read.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use sumgrid::python;
use sumgrid::text::{self, ConstraintReader, Note, PinemiReader};

use crate::limits::Limits;
use crate::puzzle::{Family, Puzzle};

type Noted = (Puzzle, Vec<String>);

fn noted<T>((puzzle, notes): (T, Vec<Note>), family: impl FnOnce(T) -> Family) -> Noted {
    (family(puzzle).into(), notes.iter().map(Note::to_string).collect())
}

fn boards<R: std::io::Read>(source: R, total: Option<u32>) -> PinemiReader<R> {
    total.into_iter().fold(PinemiReader::new(source), PinemiReader::with_total)
}

#[pyfunction]
pub fn read_board(
    py: Python<'_>,
    text: &[u8],
    total: Option<u32>,
    limits: &Limits,
) -> PyResult<Noted> {
    limits.run(py, |_| {
        let entry = python::only(boards(limits.source(text), total))?;
        Ok(noted((entry.board, entry.notes), Family::Pinemi))
    })
}

#[pyfunction]
pub fn read_boards(
    py: Python<'_>,
    text: &[u8],
    total: Option<u32>,
    limits: &Limits,
) -> PyResult<Vec<Noted>> {
    limits.run(py, |_| {
        let entries = boards(limits.source(text), total);
        let each = entries.map(|entry| entry.map(|it| noted((it.board, it.notes), Family::Pinemi)));
        Ok(each.collect::<Result<_, _>>()?)
    })
}

#[pyfunction]
pub fn read_beautiful(
    py: Python<'_>,
    text: &[u8],
    sparse: bool,
    max: Option<u32>,
    limits: &Limits,
) -> PyResult<Noted> {
    let read = if sparse { text::read_beautiful_sparse } else { text::read_beautiful };
    let capped =
        |grid| Family::Beautiful(max.into_iter().fold(grid, sumgrid::beautiful::Puzzle::with_max));
    limits.run(py, |_| Ok(noted(read(limits.source(text))?, capped)))
}

#[pyfunction]
pub fn read_system(
    py: Python<'_>,
    text: &[u8],
    differences: bool,
    constants: BTreeMap<String, i64>,
    latte: bool,
    limits: &Limits,
) -> PyResult<Noted> {
    let mut reader = ConstraintReader::default();
    for (name, value) in constants {
        reader = reader.with_constant(&name, value);
    }
    let reader = if latte { reader.with_latte(None) } else { reader };
    limits.run(py, |_| {
        Ok(match differences {
            true => noted(reader.read_difference(limits.source(text))?, Family::Difference),
            false => noted(reader.read_sums(limits.source(text))?, Family::Sums),
        })
    })
}

#[pyfunction]
pub fn read_table(py: Python<'_>, text: &[u8], limits: &Limits) -> PyResult<Noted> {
    limits.run(py, |_| Ok(noted(text::read_table(limits.source(text))?, Family::Table)))
}
