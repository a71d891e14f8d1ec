//! Tables with totals and tables of counts: from their cells, and back.

use pyo3::prelude::*;
use sumgrid::fisher::Counts;
use sumgrid::python::{self, Names, Sums, Written};
use sumgrid::sums::Table;
use sumgrid::text::GridReader;
use sumgrid::{Grid, report};

use crate::family::Family;
use crate::fault::{Fault, refused};
use crate::grids::grid;
use crate::limits::Limits;
use crate::puzzle::{Puzzle, Told, told};

#[derive(FromPyObject, IntoPyObject)]
pub enum Shown {
    Number(Option<i64>),
    Text(String),
}

type Rows = Vec<Vec<Shown>>;

fn written(rows: Rows) -> Result<Grid<Written>, Fault> {
    Ok(grid(rows)?.map(|cell| match cell {
        Shown::Number(number) => number.map_or(Written::Blank, Written::Number),
        Shown::Text(text) => Written::Text(text.clone()),
    }))
}

pub fn capped(table: Table, max: Option<u64>) -> Family {
    Family::Table(max.into_iter().fold(table, Table::with_max))
}

#[pyfunction]
pub fn table(
    rows: Rows,
    names: Names,
    sums: Option<Sums>,
    rounding: u32,
    max: Option<u64>,
) -> Result<Puzzle, Fault> {
    let reader = GridReader::default().with_rounding(rounding);
    Ok(capped(python::table(&written(rows)?, names, sums, reader).map_err(refused)?, max).into())
}

/// The arguments of `table`.
#[pyfunction]
pub fn table_state(puzzle: &Puzzle) -> (Rows, Names, Sums, u32, Option<u64>) {
    let Family::Table(table) = &*puzzle.get() else { unreachable!("it is a table") };
    let (cells, names, sums, rounding, max) = python::table_state(table);
    let shown = |cell: &Written| match cell {
        Written::Blank => Shown::Number(None),
        Written::Number(number) => Shown::Number(Some(*number)),
        Written::Text(text) => Shown::Text(text.clone()),
    };
    (cells.rows().map(|row| row.iter().map(shown).collect()).collect(), names, sums, rounding, max)
}

#[pyfunction]
pub fn table_system(puzzle: &Puzzle) -> Puzzle {
    let Family::Table(table) = &*puzzle.get() else { unreachable!("it is a table") };
    Family::System(table.system().clone()).into()
}

#[pyfunction]
pub fn observed(
    rows: Rows,
    names: Names,
    totals: Option<bool>,
    max: Option<u64>,
) -> Result<Puzzle, Fault> {
    let observed = python::observed(&written(rows)?, names, totals).map_err(refused)?;
    Ok(capped(observed.table().map_err(refused)?, max).into())
}

/// With a seed, by sampling.
#[pyfunction]
pub fn fisher(
    py: Python<'_>,
    rows: Rows,
    names: Names,
    totals: Option<bool>,
    seed: Option<u64>,
    limits: &Limits,
) -> PyResult<Told> {
    let observed = python::observed(&written(rows)?, names, totals).map_err(refused)?;
    let counts = Counts::new(observed.counts().clone()).map_err(refused)?;
    limits.run_aside(py, move |budget| match seed {
        Some(seed) => told(report::estimate_fisher(&counts, seed, budget)),
        None => told(report::fisher(&counts, budget)),
    })
}
