//! Beautiful grids: from their cells and back, and the verbs that only they have.

use pyo3::prelude::*;
use sumgrid::{Cell, Grid, report};

use crate::family::Family;
use crate::fault::{Fault, refused};
use crate::limits::Limits;
use crate::puzzle::{Puzzle, Told, told};

/// A row and a column from 0, and a value.
type Given = (usize, usize, i64);

impl Family {
    fn beautiful(&self) -> &sumgrid::beautiful::Puzzle {
        let Self::Beautiful(grid) = self else { unreachable!("it is a beautiful grid") };
        grid
    }
}

pub fn grid<T>(rows: Vec<Vec<T>>) -> Result<Grid<T>, Fault> {
    Grid::from_rows(rows)
        .ok_or_else(|| refused("expected rows of one length, with at least one cell"))
}

#[pyfunction]
pub fn beautiful(
    height: usize,
    width: usize,
    givens: Vec<Given>,
    max: Option<u32>,
) -> Result<Puzzle, Fault> {
    let givens = givens.into_iter().map(|(row, col, value)| (Cell { row, col }, value));
    let grid = sumgrid::beautiful::Puzzle::new(height, width, givens).map_err(refused)?;
    Ok(Family::Beautiful(max.into_iter().fold(grid, |grid, max| grid.with_max(max))).into())
}

/// The arguments of `beautiful`.
#[pyfunction]
pub fn beautiful_state(puzzle: &Puzzle) -> (usize, usize, Vec<Given>, Option<u32>) {
    let family = puzzle.get();
    let grid = family.beautiful();
    let givens = grid.givens().map(|(cell, value)| (cell.row, cell.col, value));
    (grid.height(), grid.width(), givens.collect(), grid.max())
}

#[pyfunction]
pub fn reduce(py: Python<'_>, puzzle: &Puzzle, limits: &Limits) -> PyResult<Puzzle> {
    let family = puzzle.get();
    let grid = family.beautiful();
    limits
        .run(py, |budget| Ok(Family::System(grid.reduce(budget)?.map_err(refused)?.into()).into()))
}

#[pyfunction]
pub fn explain_beautiful(py: Python<'_>, puzzle: &Puzzle, limits: &Limits) -> PyResult<Told> {
    puzzle.run(py, limits, |it, budget| told(report::explain(it.beautiful(), budget)))
}
