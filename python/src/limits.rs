//! Runs work without Python's lock, and stops it at a timeout, a signal or a panic.

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use sumgrid::report::Report;
use sumgrid::{Budget, Estimate, PartStats, Stopped};

use crate::fault::Fault;

/// Nanoseconds between two looks at Python's signals. Each needs the lock, which a busy thread
/// gives up only after 5 ms.
const POLL_INTERVAL: u64 = 25_000_000;
/// How long a caller that waits sleeps at a time.
const WAIT: Duration = Duration::from_millis(5);
/// As much as the command's main thread has.
const STACK: usize = 8 << 20;

/// What one call may take. Its time runs from when this is made.
#[pyclass(frozen, module = "sumgrid._native")]
pub struct Limits {
    budget: Budget,
    watch: Arc<Watch>,
    stats: StatsKeeper,
}

/// A report takes the stats from its budget. This keeps them for the caller, also if it is stopped.
#[derive(Clone, Default)]
pub struct StatsKeeper(Arc<Mutex<Vec<PartStats>>>);

impl StatsKeeper {
    pub fn keep<R: Report>(&self, report: R) -> R {
        locked(&self.0).extend_from_slice(report.stats());
        report
    }
}

/// Times are in nanoseconds from `origin`.
struct Watch {
    origin: Instant,
    timeout: u64,
    deadline: AtomicU64,
    next_poll: AtomicU64,
    /// Python hears signals on its own threads alone.
    caller: Mutex<ThreadId>,
    /// It is called with the progress, and may raise.
    poll: Option<Py<PyAny>>,
    progress: Budget,
    is_over: AtomicBool,
    raised: Mutex<Option<PyErr>>,
}

/// No value here can be left half changed by a panic.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    fn now(&self) -> u64 {
        self.origin.elapsed().as_nanos() as u64
    }

    fn must_stop(&self) -> bool {
        let now = self.now();
        let is_due = now >= self.next_poll.load(Relaxed);
        if now >= self.deadline.load(Relaxed) || (is_due && self.python_objects()) {
            self.is_over.store(true, Relaxed);
        }
        self.is_over.load(Relaxed)
    }

    /// Whether a signal's handler or `poll` raises, or the interpreter is ending.
    #[cold]
    fn python_objects(&self) -> bool {
        if *locked(&self.caller) != thread::current().id() || self.is_over.load(Relaxed) {
            return false;
        }
        let polled = Python::try_attach(|py| {
            py.check_signals()?;
            let progress = (self.progress.progress(),);
            self.poll.as_ref().map_or(Ok(()), |poll| poll.call1(py, progress).map(drop))
        });
        self.next_poll.store(self.now() + POLL_INTERVAL, Relaxed);
        polled.is_none_or(|polled| {
            polled.map_err(|error| *locked(&self.raised) = Some(error)).is_err()
        })
    }
}

#[pymethods]
impl Limits {
    /// Without a number of threads, all cores are used.
    #[new]
    #[pyo3(signature = (timeout=None, max_memory=None, threads=Some(1), poll=None, method=None, stats=false))]
    fn new(
        timeout: Option<f64>,
        max_memory: Option<&Bound<'_, PyAny>>,
        threads: Option<i64>,
        poll: Option<Py<PyAny>>,
        method: Option<&str>,
        stats: bool,
    ) -> PyResult<Self> {
        let timeout = match timeout {
            None => u64::MAX,
            Some(seconds @ 0.0..) => (seconds * 1e9) as u64,
            Some(_) => {
                return Err(PyValueError::new_err("timeout must be a number of seconds from 0"));
            }
        };
        let threads = match threads {
            None => thread::available_parallelism().map_or(1, NonZeroUsize::get),
            Some(threads @ 1..) => threads as usize,
            Some(_) => return Err(PyValueError::new_err("threads must be at least 1")),
        };
        let mut budget = Budget::default().with_threads(threads);
        if let Some(size) = max_memory {
            budget = budget.with_max_memory(bytes(size)?);
        }
        if let Some(name) = method {
            let unknown = |why| PyValueError::new_err(format!("{name:?} is no method; {why}"));
            budget = budget.with_method(name.parse().map_err(unknown)?);
        }
        let budget = if stats { budget.with_stats() } else { budget };
        let watch = Arc::new(Watch {
            origin: Instant::now(),
            timeout,
            deadline: timeout.into(),
            next_poll: POLL_INTERVAL.into(),
            caller: thread::current().id().into(),
            poll,
            progress: budget.clone(),
            is_over: false.into(),
            raised: None.into(),
        });
        let watching = watch.clone();
        let budget = budget.with_interrupt(move || watching.must_stop());
        Ok(Self { budget, watch, stats: StatsKeeper::default() })
    }

    /// The JSON and the text of each part that has been counted.
    fn stats(&self) -> Vec<(String, String)> {
        let mut parts = std::mem::take(&mut *locked(&self.stats.0));
        parts.extend(self.budget.take_stats().into_iter().flatten());
        parts.iter().map(|part| (sumgrid::python::json(part), part.to_string())).collect()
    }
}

fn bytes(size: &Bound<'_, PyAny>) -> PyResult<u64> {
    match parse_size::Config::new().with_binary().parse_size(size.to_string()) {
        Ok(bytes @ 1..) => Ok(bytes),
        Err(parse_size::Error::PosOverflow) => Ok(u64::MAX),
        _ => Err(PyValueError::new_err(
            "max_memory must be a number of bytes, or a size such as '4G'",
        )),
    }
}

impl Limits {
    pub fn stats_keeper(&self) -> StatsKeeper {
        self.stats.clone()
    }

    pub fn estimate_so_far(&self) -> Option<Estimate> {
        self.budget.estimate_so_far()
    }

    /// Starts the time anew, for a call from this thread.
    pub fn restart(&self) {
        let Watch { timeout, deadline, caller, .. } = &*self.watch;
        deadline.store(self.watch.now().saturating_add(*timeout), Relaxed);
        *locked(caller) = thread::current().id();
    }

    /// For work that is often over in microseconds, or that holds little memory.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Budget) -> Result<T, Fault> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| catch_unwind(AssertUnwindSafe(|| work(&self.budget))));
        if let Some(raised) = locked(&self.watch.raised).take() {
            return Err(raised);
        }
        // PyO3's own exception for a panic passes `except Exception`, and does not pickle.
        let result = result.map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            PyRuntimeError::new_err(format!("a fault in sumgrid, which is worth reporting: {text}"))
        });
        match result? {
            // A reader takes the end of its source for a fault of the text.
            Err(_) if self.watch.is_over.load(Relaxed) => {
                Err(Fault::from(Stopped::Cancelled).into())
            }
            result => Ok(result?),
        }
    }

    /// Runs it on a thread of its own, which a stop does not wait for. An engine can take a second
    /// to grow or to free a large table.
    pub fn run_aside<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Budget) -> Result<T, Fault> + Send + 'static,
    ) -> PyResult<T> {
        let ((sender, result), budget) = (mpsc::channel(), self.budget.clone());
        let thread = thread::Builder::new().stack_size(STACK);
        let worker = thread.spawn(move || drop(sender.send(work(&budget))))?;
        self.run(py, move |_| {
            loop {
                match result.recv_timeout(WAIT) {
                    Ok(result) => return result,
                    Err(RecvTimeoutError::Disconnected) => {
                        resume_unwind(worker.join().unwrap_err())
                    }
                    Err(_) if self.watch.must_stop() => return Err(Stopped::Cancelled.into()),
                    Err(_) => {}
                }
            }
        })
    }

    /// The text as a stream that a signal ends.
    pub fn source<'a>(&'a self, text: &'a [u8]) -> impl Read + Send {
        Source(text, &self.watch)
    }
}

struct Source<'a>(&'a [u8], &'a Watch);

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.must_stop() { Err(io::Error::other("stopped")) } else { self.0.read(buffer) }
    }
}

/// No input is known to cause a panic, so the tests ask for one.
#[pyfunction]
pub fn panic(py: Python<'_>, limits: &Limits) -> PyResult<()> {
    limits.run_aside(py, |_| panic!("asked for"))
}
