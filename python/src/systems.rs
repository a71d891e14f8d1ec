//! What difference systems and sums have beyond other puzzles.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use sumgrid::python::{self, Inequality, Linear};
use sumgrid::report;
use sumgrid::text::ReadError;

use crate::fault::{Fault, refused};
use crate::limits::Limits;
use crate::puzzle::{Family, Puzzle, Told, told};

impl Family {
    fn system(&self) -> &dyn Linear {
        match self {
            Self::Difference(system) => system,
            Self::Sums(system) => system,
            _ => unreachable!("it is a system"),
        }
    }

    fn system_mut(&mut self) -> &mut dyn Linear {
        match self {
            Self::Difference(system) => system,
            Self::Sums(system) => system,
            _ => unreachable!("it is a system"),
        }
    }
}

#[pyfunction]
pub fn system(differences: bool) -> Puzzle {
    if differences { Family::Difference(<_>::default()) } else { Family::Sums(<_>::default()) }
        .into()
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
            .map_err(|why| refused(format_args!("{name:?}: {why}")))? as usize;
        Ok((index, family.system().names()[index].clone()))
    })
}

/// Takes back the newest variable.
#[pyfunction]
pub fn pop_variable(puzzle: &Puzzle) {
    puzzle.change(|family| family.system_mut().pop_variable());
}

/// Adds all, or else tells which one is unfit and why.
#[pyfunction]
pub fn add_inequalities(puzzle: &Puzzle, inequalities: Vec<Inequality>) -> Option<(usize, String)> {
    puzzle.change(|family| python::add_inequalities(family.system_mut(), &inequalities).err())
}

#[pyfunction]
pub fn inequalities(puzzle: &Puzzle) -> Vec<Inequality> {
    puzzle.get().system().inequalities()
}

#[pyfunction]
pub fn split(
    py: Python<'_>,
    puzzle: &Puzzle,
    most: NonZeroUsize,
    limits: &Limits,
) -> PyResult<Vec<Puzzle>> {
    fn parts<S>(systems: Vec<S>, family: fn(S) -> Family) -> Vec<Puzzle> {
        systems.into_iter().map(family).map(Puzzle::from).collect()
    }
    puzzle.run(py, limits, move |family, budget| match family {
        Family::Difference(system) => Ok(parts(system.split(most, budget)?, Family::Difference)),
        Family::Sums(system) => Ok(parts(system.split(most, budget)?, Family::Sums)),
        _ => unreachable!("it is a system"),
    })
}

/// The system is read again from its text, with this variable as the parameter.
#[pyfunction]
pub fn polynomial(
    py: Python<'_>,
    puzzle: &Puzzle,
    parameter: &str,
    limits: &Limits,
) -> PyResult<Told> {
    // The user has not seen that text, so its lines mean nothing to them.
    let unplaced = |error: ReadError| refused(error.message());
    let system = limits.run(py, |_| {
        let family = puzzle.get();
        let (text, names) = (family.system().to_string(), family.system().names());
        let source = limits.source(text.as_bytes());
        let (system, _) =
            python::rereader().read_parametric(source, parameter).map_err(unplaced)?;
        if system.at(0).is_some_and(|read| read.names().len() + 1 != names.len()) {
            return Err(refused("a name such as `inf` is a number here, so rename that variable"));
        }
        Ok(system)
    })?;
    limits.run_aside(py, move |budget| told(report::difference::polynomial(&system, budget)?))
}
