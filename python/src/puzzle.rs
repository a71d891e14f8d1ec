//! A puzzle as Python holds it, and the verbs that every family has.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sumgrid::report::{self, Format, Outcome, Report};
use sumgrid::{Budget, Count, Natural, python};

use crate::family::{Family, of_any};
use crate::fault::Fault;
use crate::limits::{Limits, locked};
use crate::solutions::{self, Solution, Stream};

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
        of_any!(&*self.get(), puzzle => puzzle.to_string())
    }

    fn solve(&self, py: Python<'_>, limits: &Limits) -> PyResult<Option<Solution>> {
        let solve =
            |family: &Family, budget: &Budget| of_any!(family, it => solutions::solve(it, budget));
        match &*self.get() {
            // Starting a thread takes longer than most boards.
            board @ Family::Pinemi(_) => limits.run(py, |budget| solve(board, budget)),
            _ => self.run(py, limits, solve),
        }
    }

    /// Every solution, or with a seed, uniform ones without end.
    fn stream(&self, py: Python<'_>, seed: Option<u64>, limits: Py<Limits>) -> PyResult<Stream> {
        let source = self.run(
            py,
            limits.get(),
            move |family, budget| of_any!(family, it => solutions::source(it, seed, budget)),
        )?;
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
            of_any!(family, it => Ok(python::answerable(it, report::Puzzle::count_mod(it, &modulus, budget), budget)??))
        })?;
        Ok(match count {
            Count::Finite(number) => Some(PyBytes::new(py, &number.to_le_bytes())),
            Count::Infinite => None,
        })
    }

    fn analyze(&self, py: Python<'_>, of: Option<Vec<String>>, limits: &Limits) -> PyResult<Told> {
        self.run(py, limits, move |family, budget| match &of {
            Some(of) => of_any!(family, it => told(report::analyze_of(it, of, budget)?)),
            None => of_any!(family, it => told(report::analyze(it, budget)?)),
        })
    }

    fn best(
        &self,
        py: Python<'_>,
        expression: String,
        is_greatest: bool,
        limits: &Limits,
    ) -> PyResult<Option<Solution>> {
        self.run(py, limits, move |family, budget| {
            of_any!(family, it => Ok(python::best(it, &expression, is_greatest, budget)??.map(|found| found.1.into())))
        })
    }

    fn marginals(
        &self,
        py: Python<'_>,
        of: Option<Vec<String>>,
        limits: &Limits,
    ) -> PyResult<Told> {
        let stats = limits.stats_keeper();
        self.run(py, limits, move |family, budget| {
            of_any!(family, it => told(stats.keep(report::marginals(it, of.as_deref(), budget)?)))
        })
    }

    /// The answer is in any form that the command reads.
    fn check(&self, py: Python<'_>, answer: &[u8], limits: &Limits) -> PyResult<Told> {
        limits.run(py, |budget| {
            of_any!(&*self.get(), it => {
                let (answer, _) = report::Puzzle::read_answer(it, limits.source(answer))?;
                told(report::check(it, answer.as_ref(), budget)?)
            })
        })
    }
}
