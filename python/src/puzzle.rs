//! A puzzle of any family, and the verbs that all of them have.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sumgrid::report::{self, Format, Outcome, Report};
use sumgrid::text::{self, ReadError};
use sumgrid::{Budget, Cell, Count, Natural, beautiful, difference, pinemi, python, sums};

use crate::fault::{Fault, refused};
use crate::limits::{Limits, locked};
use crate::solutions::{self, Solution, Stream};

#[derive(Clone)]
pub enum Family {
    Pinemi(pinemi::Board),
    Beautiful(beautiful::Puzzle),
    Difference(difference::System),
    Sums(sums::System),
    Table(sums::Table),
}

/// A call works on the puzzle as it was at its start. A change meanwhile makes a copy.
#[pyclass(frozen, module = "sumgrid._native")]
pub struct Puzzle(Mutex<Arc<Family>>);

impl From<Family> for Puzzle {
    fn from(family: Family) -> Self {
        Self(Arc::new(family).into())
    }
}

impl Puzzle {
    pub fn get(&self) -> Arc<Family> {
        locked(&self.0).clone()
    }

    /// Works on it with `Limits::run_aside`.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        work: impl FnOnce(&Family, &Budget) -> Result<T, Fault> + Send + 'static,
    ) -> PyResult<T> {
        let family = self.get();
        limits.run_aside(py, move |budget| work(&family, budget))
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Family) -> T) -> T {
        change(Arc::make_mut(&mut locked(&self.0)))
    }
}

/// A report as the command's JSON, and as its text.
pub type Told = (String, String);

pub fn told(report: impl Report) -> Result<Told, Fault> {
    if let Outcome::Stopped(why) = report.outcome() {
        return Err(why.into());
    }
    let mut json = Vec::new();
    report.write(Format::Json, &mut json).expect("a vector takes any bytes");
    Ok((String::from_utf8(json).expect("JSON is UTF-8"), report.to_string()))
}

#[pymethods]
impl Puzzle {
    fn __str__(&self) -> String {
        match &*self.get() {
            Family::Pinemi(board) => board.to_string(),
            Family::Beautiful(grid) => grid.to_string(),
            Family::Difference(system) => system.to_string(),
            Family::Sums(system) => system.to_string(),
            Family::Table(table) => table
                .cells()
                .map(|cell| cell.map_or("?".into(), |given| given.to_string()))
                .to_string(),
        }
    }

    fn solve(&self, py: Python<'_>, limits: &Limits) -> PyResult<Option<Solution>> {
        match &*self.get() {
            // Starting a thread takes longer than most boards.
            board @ Family::Pinemi(_) => limits.run(py, |budget| solutions::solve(board, budget)),
            _ => self.run(py, limits, solutions::solve),
        }
    }

    /// Every solution, or with a seed, uniform ones without end.
    fn stream(&self, py: Python<'_>, seed: Option<u64>, limits: Py<Limits>) -> PyResult<Stream> {
        let source = self
            .run(py, limits.get(), move |family, budget| solutions::source(family, seed, budget))?;
        Ok(Stream::new(source, limits))
    }

    /// Both numbers are in base 256, lowest digit first. `None` is infinite.
    fn count<'py>(
        &self,
        py: Python<'py>,
        modulus: &[u8],
        limits: &Limits,
    ) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let modulus = Natural::from_le_bytes(modulus);
        let count = self.run(py, limits, move |family, budget| {
            let modulus = &modulus;
            Ok(match family {
                Family::Pinemi(board) => board.count_mod(modulus, budget)?,
                Family::Beautiful(grid) => grid.count_mod(modulus, budget)?,
                Family::Difference(system) => system.count_mod(modulus, budget)?,
                Family::Sums(system) => system.count_mod(modulus, budget)?,
                Family::Table(table) => table.system().count_mod(modulus, budget)?,
            })
        })?;
        Ok(match count {
            Count::Finite(number) => Some(PyBytes::new(py, &number.to_le_bytes())),
            Count::Infinite => None,
        })
    }

    fn analyze(&self, py: Python<'_>, limits: &Limits) -> PyResult<Told> {
        self.run(py, limits, |family, budget| match family {
            Family::Pinemi(board) => told(report::pinemi::analyze(&python::alone(board), budget)),
            Family::Beautiful(grid) => told(report::beautiful::analyze(grid, budget)?),
            Family::Difference(system) => told(report::difference::analyze(system, budget)),
            Family::Sums(system) => told(report::sums::analyze(system, budget)?),
            Family::Table(table) => told(report::sums::analyze(table.system(), budget)?),
        })
    }

    fn marginals(
        &self,
        py: Python<'_>,
        of: Option<Vec<String>>,
        limits: &Limits,
    ) -> PyResult<Told> {
        self.run(py, limits, move |family, budget| marginals(family, of.as_deref(), budget))
    }

    /// The answer is in any form that the command reads.
    fn check(&self, py: Python<'_>, answer: &[u8], limits: &Limits) -> PyResult<Told> {
        limits.run(py, |budget| check(&self.get(), limits.source(answer), budget))
    }
}

fn marginals(family: &Family, of: Option<&[String]>, budget: &Budget) -> Result<Told, Fault> {
    let cell = |name: &String| {
        name.parse::<Cell>().map_err(|why| refused(format_args!("{name:?}: {why}")))
    };
    let cells = || of.map(|of| of.iter().map(cell).collect::<Result<Vec<_>, _>>()).transpose();
    match family {
        Family::Pinemi(board) => {
            told(report::pinemi::marginals(&python::alone(board), cells()?.as_deref(), budget)?)
        }
        Family::Beautiful(grid) => {
            told(report::beautiful::marginals(grid, cells()?.as_deref(), budget)?)
        }
        Family::Difference(system) => told(report::difference::marginals(system, of, budget)?),
        Family::Sums(system) => told(report::sums::marginals(system, of, budget)?),
        Family::Table(table) => told(report::sums::marginals(table.system(), of, budget)?),
    }
}

fn check(family: &Family, answer: impl std::io::Read, budget: &Budget) -> Result<Told, Fault> {
    match family {
        Family::Pinemi(board) => {
            told(report::pinemi::check(board, board_answer(board, answer)?.as_ref(), budget))
        }
        Family::Beautiful(grid) => {
            let (answer, _) = text::read_beautiful_answer(answer, grid)?;
            told(report::beautiful::check(grid, answer.as_ref(), budget))
        }
        Family::Difference(system) => {
            let answer = text::read_difference_answer(answer, system)?;
            told(report::difference::check(system, answer.as_deref(), budget))
        }
        Family::Sums(system) => {
            let answer = text::read_sums_answer(answer, system)?;
            told(report::sums::check(system, answer.as_deref(), budget)?)
        }
        Family::Table(table) => {
            let (answer, _) = text::read_table_answer(answer, table)?;
            told(report::table::check(table, answer.as_ref(), budget)?)
        }
    }
}

fn board_answer(
    board: &pinemi::Board,
    source: impl std::io::Read,
) -> Result<Option<sumgrid::Grid<u32>>, ReadError> {
    let mut answers = text::PinemiAnswers::new(source);
    let answer = answers.answer_to(&python::alone(board))?;
    answers.finish().map(|()| answer)
}
