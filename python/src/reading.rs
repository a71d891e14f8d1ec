//! Puzzles from text, each with the notes on how it was read.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use sumgrid::text::{self, Dash, GridReader, Note, PinemiReader};
use sumgrid::{Budget, beautiful, python};

use crate::family::Family;
use crate::fault::refused;
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::tables;

type Noted = (Puzzle, Vec<String>);

fn noted<T>((puzzle, notes): (T, Vec<Note>), family: impl FnOnce(T) -> Family) -> Noted {
    (family(puzzle).into(), notes.iter().map(Note::to_string).collect())
}

/// Whether there is a header, and whether the rows have names, where the caller says.
type Headings = (Option<bool>, Option<bool>);

fn reader((header, row_names): Headings) -> GridReader {
    GridReader::default().with_header(header).with_row_names(row_names)
}

fn boards<R: std::io::Read>(
    source: R,
    headings: Headings,
    total: Option<u32>,
    budget: &Budget,
) -> PinemiReader<R> {
    let reader = reader(headings).read_pinemi(source).with_budget(budget);
    total.into_iter().fold(reader, PinemiReader::with_total)
}

#[pyfunction]
pub fn read_board(
    py: Python<'_>,
    text: &[u8],
    headings: Headings,
    total: Option<u32>,
    limits: &Limits,
) -> PyResult<Noted> {
    limits.run(py, |budget| {
        let entry = python::only(boards(limits.source(text), headings, total, budget))?;
        Ok(noted((entry.board, entry.notes), Family::Pinemi))
    })
}

#[pyfunction]
pub fn read_boards(
    py: Python<'_>,
    text: &[u8],
    headings: Headings,
    total: Option<u32>,
    limits: &Limits,
) -> PyResult<Vec<Noted>> {
    limits.run(py, |budget| {
        let entries = boards(limits.source(text), headings, total, budget);
        let each = entries.map(|entry| entry.map(|it| noted((it.board, it.notes), Family::Pinemi)));
        Ok(each.collect::<Result<_, _>>()?)
    })
}

fn capped(grid: (beautiful::Puzzle, Vec<Note>), max: Option<u32>) -> Noted {
    noted(grid, |grid| Family::Beautiful(max.into_iter().fold(grid, beautiful::Puzzle::with_max)))
}

#[pyfunction]
pub fn read_beautiful(
    py: Python<'_>,
    text: &[u8],
    headings: Headings,
    sparse: bool,
    max: Option<u32>,
    limits: &Limits,
) -> PyResult<Noted> {
    limits.run(py, |_| {
        let grid = match sparse {
            true => text::read_beautiful_sparse(limits.source(text)),
            false => reader(headings).read_beautiful(limits.source(text)),
        };
        Ok(capped(grid?, max))
    })
}

#[pyfunction]
pub fn read_beautiful_all(
    py: Python<'_>,
    text: &[u8],
    headings: Headings,
    max: Option<u32>,
    limits: &Limits,
) -> PyResult<Vec<Noted>> {
    limits.run(py, |_| {
        let grids = reader(headings).read_beautiful_all(limits.source(text))?;
        Ok(grids.into_iter().map(|grid| capped(grid, max)).collect())
    })
}

#[pyfunction]
pub fn read_system(
    py: Python<'_>,
    text: &[u8],
    differences: bool,
    givens: BTreeMap<String, String>,
    latte: bool,
    limits: &Limits,
) -> PyResult<Noted> {
    let reader =
        python::reader(&givens).map_err(|why| refused(format_args!("let: {}", why.message())))?;
    let reader = if latte { reader.with_latte(None) } else { reader };
    let reader = if differences { reader.with_only_differences() } else { reader };
    limits.run(py, |_| Ok(noted(reader.read_sums(limits.source(text))?, Family::System)))
}

#[pyfunction]
pub fn read_table(
    py: Python<'_>,
    text: &[u8],
    headings: Headings,
    cells: (Option<&str>, u32),
    counts: (bool, Option<bool>),
    max: Option<u64>,
    limits: &Limits,
) -> PyResult<Noted> {
    let ((dash, rounding), (is_observed, totals)) = (cells, counts);
    let reader = match dash {
        None => reader(headings),
        Some("zero") => reader(headings).with_dash(Dash::Zero),
        Some("unknown") => reader(headings).with_dash(Dash::Unknown),
        Some(_) => return Err(refused("dash must be 'zero' or 'unknown'").into()),
    };
    let reader = reader.with_rounding(rounding).with_totals(totals);
    limits.run(py, |_| {
        let read = if is_observed {
            let (observed, notes) = reader.read_observed(limits.source(text))?;
            (observed.table().map_err(refused)?, notes)
        } else {
            reader.read_table(limits.source(text))?
        };
        Ok(noted(read, |table| tables::capped(table, max)))
    })
}
