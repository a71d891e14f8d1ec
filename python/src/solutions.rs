//! Solutions as lists. They skip the reports' JSON, which would take longer than finding them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyList;
use sumgrid::report::Puzzle;
use sumgrid::{Budget, Grid, Stopped, python};

use crate::fault::{Fault, refused};
use crate::limits::{Limits, locked};

/// Python hears no signal while it takes a batch in, so each is the work of only so long.
const BATCH: Duration = Duration::from_millis(5);

pub enum Solution {
    Rows(Grid<i128>),
    /// In the order of the variables' names.
    Values(Vec<i128>),
}

impl<T: Copy + Into<i128>> From<Grid<T>> for Solution {
    fn from(grid: Grid<T>) -> Self {
        Self::Rows(grid.map(|&value| value.into()))
    }
}

impl From<Vec<i128>> for Solution {
    fn from(values: Vec<i128>) -> Self {
        Self::Values(values)
    }
}

impl<'py> IntoPyObject<'py> for Solution {
    type Target = PyList;
    type Output = Bound<'py, PyList>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // The stable ABI makes an integer of 128 bits in several steps.
        let list = |values: &[i128]| match values.iter().all(|&value| i64::try_from(value).is_ok())
        {
            true => PyList::new(py, values.iter().map(|&value| value as i64)),
            false => PyList::new(py, values),
        };
        match self {
            Self::Rows(grid) => {
                PyList::new(py, grid.rows().map(list).collect::<PyResult<Vec<_>>>()?)
            }
            Self::Values(values) => list(&values),
        }
    }
}

pub fn solve(
    puzzle: &impl Puzzle<Solution: Into<Solution>>,
    budget: &Budget,
) -> Result<Option<Solution>, Fault> {
    Ok(python::answerable(puzzle, puzzle.solve(budget), budget)??.map(Into::into))
}

type Source = Box<dyn Iterator<Item = Result<Solution, Stopped>> + Send>;

/// Every solution, or with a seed, uniform ones without end.
pub fn source(
    puzzle: &impl Puzzle<Solution: Into<Solution>>,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<Source, Fault> {
    Ok(Box::new(python::solutions(puzzle, seed, budget)?.map(|found| found.map(Into::into))))
}

#[pyclass(frozen, module = "sumgrid._native")]
pub struct Stream {
    source: Arc<Mutex<Source>>,
    limits: Py<Limits>,
    is_broken: AtomicBool,
}

impl Stream {
    pub fn new(source: Source, limits: Py<Limits>) -> Self {
        Self { source: Arc::new(source.into()), limits, is_broken: false.into() }
    }
}

#[pymethods]
impl Stream {
    /// The timeout starts again for each.
    fn next(&self, py: Python<'_>) -> PyResult<Option<Solution>> {
        if self.is_broken.load(Relaxed) {
            return Err(refused("this listing was stopped before its end; start another").into());
        }
        let limits = self.limits.get();
        limits.restart();
        let next = limits.run(py, |_| Ok(locked(&self.source).next().transpose()?));
        next.inspect_err(|_| self.is_broken.store(true, Relaxed))
    }

    /// Up to `most` of the next solutions, and none only at the end.
    fn batch(&self, py: Python<'_>, most: usize) -> PyResult<Vec<Solution>> {
        let source = self.source.clone();
        self.limits.get().run_aside(py, move |_| {
            let (start, mut batch) = (Instant::now(), Vec::new());
            for solution in locked(&source).by_ref().take(most) {
                batch.push(solution?);
                if start.elapsed() > BATCH {
                    break;
                }
            }
            Ok(batch)
        })
    }
}
