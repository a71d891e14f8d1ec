//! Limits on long work.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Bounds the memory of long work, and lets another thread watch it or cancel it.
///
/// Clones share their cancellation and their count of steps. The memory limit applies to each
/// call on its own, and is 2 GiB by default.
///
/// ```
/// use sumgrid::{Budget, Stopped, pinemi::Board};
///
/// let board: Board = ". . .\n. . .\n. . .".parse()?;
/// let budget = Budget::default().with_max_memory(64 << 20);
/// let handle = budget.clone();
/// handle.cancel(); // Usually from a timer thread.
/// assert_eq!(board.count(&budget), Err(Stopped::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    max_memory: u64,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    steps: AtomicU64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { max_memory: 2 << 30, shared: Arc::default() }
    }
}

impl Budget {
    /// The same budget with another limit on the memory of the engines' tables.
    #[must_use]
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// Makes all work under this budget and its clones return [`Stopped::Cancelled`] soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// A number that grows while long work goes on, for progress displays. Its unit is arbitrary.
    pub fn steps(&self) -> u64 {
        self.shared.steps.load(Relaxed)
    }

    /// What is left for other work while this many bytes are held.
    pub(crate) fn less(&self, bytes: usize) -> Self {
        self.clone().with_max_memory(self.max_memory.saturating_sub(bytes as u64))
    }

    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.shared.cancelled.load(Relaxed) { Err(Stopped::Cancelled) } else { Ok(()) }
    }

    /// Records a step of work, and stops if the work is cancelled.
    pub(crate) fn step(&self) -> Result<(), Stopped> {
        // A lost update between threads only slows a display; a locked add would slow the engines.
        self.shared.steps.store(self.steps() + 1, Relaxed);
        self.check()
    }

    /// Stops if an engine that holds, or is about to hold, this many bytes would pass the limit.
    pub(crate) fn allow(&self, bytes: usize) -> Result<(), Stopped> {
        if bytes as u64 > self.max_memory { Err(Stopped::Memory) } else { Ok(()) }
    }
}

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stopped {
    /// [`Budget::cancel`] was called.
    Cancelled,
    /// Going on would pass the budget's memory limit.
    Memory,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cancelled => "the work was cancelled",
            Self::Memory => "the work needs more memory than its budget allows",
        })
    }
}

impl std::error::Error for Stopped {}
