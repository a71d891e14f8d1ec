//! What linear systems have beyond other puzzles.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use pyo3::prelude::*;
use sumgrid::python::{self, Inequality};
use sumgrid::report;
use sumgrid::sums::System;

use crate::family::Family;
use crate::fault::{Fault, refused};
use crate::limits::Limits;
use crate::puzzle::{Puzzle, Told, told};

impl Family {
    fn system(&self) -> &System {
        let Self::System(system) = self else { unreachable!("it is a system") };
        system
    }

    fn system_mut(&mut self) -> &mut System {
        let Self::System(system) = self else { unreachable!("it is a system") };
        system
    }
}

#[pyfunction]
pub fn system() -> Puzzle {
    Family::System(System::default()).into()
}

#[pyfunction]
pub fn names(puzzle: &Puzzle) -> Vec<String> {
    puzzle.get().system().names().to_vec()
}

/// The variable's index, and its name as it was first spelled.
#[pyfunction]
pub fn add_variable(puzzle: &Puzzle, name: &str) -> Result<(usize, String), Fault> {
    puzzle.change(|family| {
        let index = family
            .system_mut()
            .add_variable(name)
            .map_err(|why| refused(format_args!("{name:?}: {why}")))?;
        Ok((index, family.system().names()[index].clone()))
    })
}

/// Takes back the newest variable.
#[pyfunction]
pub fn pop_variable(puzzle: &Puzzle) {
    puzzle.change(|family| python::pop_variable(family.system_mut()));
}

/// Adds all, or else tells which one is unfit and why.
#[pyfunction]
pub fn add_constraints(
    puzzle: &Puzzle,
    inequalities: Vec<Inequality>,
    rules: Vec<(String, u64)>,
    differences: bool,
) -> Option<(usize, String)> {
    puzzle.change(|family| {
        python::add_constraints(family.system_mut(), (&inequalities, &rules), differences).err()
    })
}

#[pyfunction]
pub fn inequalities(puzzle: &Puzzle) -> Vec<Inequality> {
    python::inequalities(puzzle.get().system())
}

#[pyfunction]
pub fn rules(puzzle: &Puzzle) -> Vec<(String, u64)> {
    python::rules(puzzle.get().system())
}

#[pyfunction]
pub fn givens(puzzle: &Puzzle) -> BTreeMap<String, String> {
    python::givens(puzzle.get().system())
}

#[pyfunction]
pub fn give(puzzle: &Puzzle, givens: BTreeMap<String, String>) -> Result<(), Fault> {
    Ok(puzzle.change(|family| python::give(family.system_mut(), &givens))?)
}

#[pyfunction]
pub fn split(
    py: Python<'_>,
    puzzle: &Puzzle,
    most: NonZeroUsize,
    limits: &Limits,
) -> PyResult<Vec<Puzzle>> {
    puzzle.run(py, limits, move |family, budget| {
        let system = family.system();
        let parts = python::answerable(system, system.split(most, budget), budget)??;
        Ok(parts.into_iter().map(|part| Family::System(part).into()).collect())
    })
}

/// The polynomial, or its leading term alone.
#[pyfunction]
pub fn formula(
    py: Python<'_>,
    puzzle: &Puzzle,
    parameter: String,
    is_whole: bool,
    limits: &Limits,
) -> PyResult<Told> {
    let stats = limits.stats_keeper();
    puzzle.run(py, limits, move |family, budget| {
        let system = python::parametric(family.system(), &parameter).map_err(refused)?;
        match is_whole {
            false => told(stats.keep(report::volume(&system, budget)?)),
            true => told(stats.keep(report::polynomial(&system, budget)?)),
        }
    })
}
