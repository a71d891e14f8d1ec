//! Solutions as lists. They skip the reports' JSON, which would take longer than finding them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyList;
use sumgrid::report::{self, Refusal};
use sumgrid::sums::Table;
use sumgrid::{Budget, Grid, Solutions, Stopped};

use crate::fault::{Fault, refused};
use crate::limits::{Limits, locked};
use crate::puzzle::Family;

/// Python hears no signal while it takes a batch in, so each is the work of only so long.
const BATCH: Duration = Duration::from_millis(5);

pub enum Solution {
    Rows(Grid<i128>),
    /// In the order of the variables' names.
    Values(Vec<i128>),
}

fn rows<T: Copy + Into<i128>>(grid: Grid<T>) -> Solution {
    Solution::Rows(grid.map(|&value| value.into()))
}

fn filled(table: &Table, values: &[i128]) -> Solution {
    Solution::Rows(table.filled(values).expect("it is a solution"))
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

pub fn solve(family: &Family, budget: &Budget) -> Result<Option<Solution>, Fault> {
    Ok(match family {
        Family::Pinemi(board) => board.solve(budget)?.map(rows),
        Family::Beautiful(grid) => grid.solve(budget)?.map(rows),
        Family::Difference(system) => system.solve(budget)?.map(Solution::Values),
        Family::Sums(system) => system.solve(budget)?.map(Solution::Values),
        Family::Table(table) => table.system().solve(budget)?.map(|values| filled(table, &values)),
    })
}

type Source = Box<dyn Iterator<Item = Result<Solution, Stopped>> + Send>;

/// Every solution, or with a seed, uniform ones without end.
pub fn source(family: &Family, seed: Option<u64>, budget: &Budget) -> Result<Source, Fault> {
    fn shown<T: 'static>(
        found: Solutions<T>,
        show: impl Fn(T) -> Solution + Send + 'static,
    ) -> Source {
        Box::new(found.map(move |one| one.map(&show)))
    }
    macro_rules! found {
        ($puzzle:expr) => {
            seed.map_or_else(|| $puzzle.list(budget), |seed| $puzzle.sample(seed, budget))
        };
    }
    // The reports say which unknown is without bounds.
    let why = |refusal: Option<Refusal>| refusal.expect("a report refuses what its engine does");
    Ok(match family {
        Family::Pinemi(board) => shown(found!(board), rows),
        Family::Beautiful(grid) => {
            shown(found!(grid).map_err(|_| why(report::beautiful::list(grid, budget).err()))?, rows)
        }
        Family::Difference(system) => {
            let refusal = |_| why(report::difference::list(system, budget).err());
            shown(found!(system).map_err(refusal)?, Solution::Values)
        }
        Family::Sums(system) => {
            let refusal = |_| why(report::sums::list(system, budget).err());
            shown(found!(system).map_err(refusal)?, Solution::Values)
        }
        Family::Table(table) => {
            let refusal = |_| why(report::table::list(table, budget).err());
            let own = table.clone();
            shown(found!(table.system()).map_err(refusal)?, move |values| filled(&own, &values))
        }
    })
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
