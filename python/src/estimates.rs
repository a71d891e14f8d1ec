//! Estimates, on one machine and pooled from several.

use pyo3::prelude::*;
use sumgrid::python::{self, Plain};
use sumgrid::{Estimate, report};

use crate::family::{Family, of_any};
use crate::fault::{Fault, refused};
use crate::limits::Limits;
use crate::puzzle::{Puzzle, Told, told};

/// With what `pooled` takes, unless it is exact.
#[pyfunction]
pub fn estimate(
    py: Python<'_>,
    puzzle: &Puzzle,
    error: f64,
    seed: u64,
    limits: &Limits,
) -> PyResult<(Told, Option<Plain>)> {
    puzzle.run(py, limits, move |family, budget| {
        let estimate = of_any!(family, it => {
            let found = report::Puzzle::estimate(it, error, seed, budget).map_err(|it| it.why);
            python::answerable(it, found, budget)??
        });
        let plain = python::plain(&estimate);
        Ok((told(python::estimated(estimate))?, plain))
    })
}

#[pyfunction]
pub fn expect_error(error: f64) -> Result<(), Fault> {
    let (least, most) = Estimate::ERRORS.into_inner();
    let why = || refused(format_args!("error must be from {least} to {most}, where 0.01 is 1%"));
    Estimate::ERRORS.contains(&error).then_some(()).ok_or_else(why)
}

/// Of a call that was stopped.
#[pyfunction]
pub fn estimate_so_far(limits: &Limits) -> Result<Option<Told>, Fault> {
    limits.estimate_so_far().map(|it| told(python::estimated(it))).transpose()
}

#[pyfunction]
pub fn pooled(estimates: Vec<Plain>) -> Result<Told, Fault> {
    told(python::estimated(python::pooled(&estimates)?))
}
