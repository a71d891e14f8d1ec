//! Limits on long work.

use std::panic::{AssertUnwindSafe, resume_unwind};
use std::sync::atomic::{
    AtomicBool, AtomicU32, AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, thread};

use super::bytes::Bytes;
use super::estimate::{Estimate, Near};
use super::stats::{MethodName, PartStats};
use super::stopped::Stopped;

const DEFAULT_MEMORY: Bytes = Bytes(2 << 30);
/// No block can be larger. On a 32-bit target that is below many a limit.
const ADDRESSABLE: Bytes = Bytes(isize::MAX as u64);

/// Bounds the memory of long work, and stops it after so many steps, from a callback, or from
/// another thread.
///
/// Clones share their cancellation and their count of steps. The memory limit applies to each
/// call on its own, and is 2 GiB by default.
///
/// ```
/// use std::time::{Duration, Instant};
/// use sumgrid::{Budget, Stopped, pinemi::Board};
///
/// let hopeless = format!("{}\n", ". ".repeat(20)).repeat(20).parse::<Board>()?.with_total(40);
/// let budget = Budget::default().with_max_memory(64 << 20);
/// assert_eq!(hopeless.count(&budget.clone().with_max_steps(100)), Err(Stopped::Steps));
///
/// let deadline = Instant::now() + Duration::from_millis(10);
/// let timed = budget.clone().with_interrupt(move || Instant::now() > deadline);
/// assert_eq!(hopeless.count(&timed), Err(Stopped::Cancelled));
///
/// budget.clone().cancel(); // Usually from another thread.
/// assert_eq!(hopeless.count(&budget), Err(Stopped::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    max_memory: Bytes,
    /// Whether the caller holds back more memory, for a second try.
    is_share: bool,
    /// The count of steps that must not be passed.
    last_step: Option<u64>,
    interrupt: Option<Arc<Interrupt>>,
    threads: usize,
    method: Option<MethodName>,
    log: Option<Arc<Mutex<Log>>>,
    /// Whether the work is a piece of some other, whose progress is the one to tell.
    is_nested: bool,
    /// While a method is watched: what its callers hold for it, and the most that it has claimed.
    meter: Option<(Bytes, Arc<AtomicU64>)>,
    shared: Arc<Shared>,
}

/// The budget keeps no state of the callback's that a panic could leave half changed.
type Interrupt = AssertUnwindSafe<Box<dyn Fn() -> bool + Send + Sync>>;

#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    is_out_of_time: AtomicBool,
    steps: AtomicU64,
    /// The bits of a float, or 0 if nothing is known.
    progress: AtomicU32,
    estimate: Mutex<Option<Near>>,
}

#[derive(Default)]
struct Log {
    finished: Vec<PartStats>,
    in_hand: Option<PartStats>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            max_memory: DEFAULT_MEMORY,
            is_share: false,
            last_step: None,
            interrupt: None,
            threads: 1,
            method: None,
            log: None,
            is_nested: false,
            meter: None,
            shared: Arc::default(),
        }
    }
}

impl Budget {
    /// The same budget with another limit on the memory that a call takes besides its input.
    #[must_use]
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Bytes(bytes), ..self }
    }

    /// The same budget, which gives [`Stopped::Steps`] once [`Budget::steps`] has grown by more
    /// than this. Unlike a clock, it stops the same work at the same point on every machine.
    #[must_use]
    pub fn with_max_steps(self, steps: u64) -> Self {
        Self { last_step: Some(self.steps().saturating_add(steps)), ..self }
    }

    /// The same budget, which gives [`Stopped::Cancelled`] when `interrupt` returns true.
    ///
    /// Each working thread calls it at every step, up to millions of times a second, so it should
    /// cost no more than reading a clock.
    #[must_use]
    pub fn with_interrupt(self, interrupt: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { interrupt: Some(Arc::new(AssertUnwindSafe(Box::new(interrupt)))), ..self }
    }

    /// The same budget, under which one estimate, or one hard count of a system of constraints, uses
    /// up to so many threads. By default the library starts none. No answer depends on it.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// The same budget, under which each part of a linear system is counted by this method alone.
    /// A part that it does not suit gives [`Stopped::Unsuited`].
    ///
    /// ```
    /// use sumgrid::{Budget, sums::System};
    ///
    /// let system: System = "0 <= a <= b <= c <= 9".parse()?;
    /// let budget = Budget::default().with_method("cones".parse()?).with_stats();
    /// assert_eq!(system.count(&budget)?, system.count(&Budget::default())?);
    /// let stats = budget.take_stats().unwrap();
    /// assert_eq!((stats[0].variables, stats[0].winner()), (3, Some("cones".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_method(self, method: MethodName) -> Self {
        Self { method: Some(method), ..self }
    }

    /// The same budget, which with its clones records how the parts of linear systems are counted.
    #[must_use]
    pub fn with_stats(self) -> Self {
        Self { log: Some(Arc::default()), ..self }
    }

    /// What has been recorded since the last call, also of a count that was stopped or is under
    /// way. It is `None` without [`Budget::with_stats`].
    pub fn take_stats(&self) -> Option<Vec<PartStats>> {
        let Log { mut finished, in_hand } = std::mem::take(&mut *self.log()?);
        finished.extend(in_hand);
        Some(finished)
    }

    /// The budget for one of so many calls at once, with an equal part of the memory.
    ///
    /// A call under it gives the answer that the whole budget would, or else [`Stopped::Memory`].
    /// Trying those calls again alone makes the answers independent of the number of threads.
    #[must_use]
    pub fn share(&self, calls: usize) -> Self {
        let max_memory = Bytes(self.max_memory.0 / calls.max(1) as u64);
        Self { max_memory, is_share: self.is_share || calls > 1, ..self.clone() }
    }

    /// Makes all work under this budget and its clones return [`Stopped::Cancelled`] soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Like [`Budget::cancel`], for a caller that keeps a clock: the work returns
    /// [`Stopped::Timeout`].
    pub fn time_out(&self) {
        self.shared.is_out_of_time.store(true, Relaxed);
        self.shared.cancelled.store(true, Release);
    }

    /// A number that grows while long work goes on. Its unit may change between releases.
    pub fn steps(&self) -> u64 {
        self.shared.steps.load(Relaxed)
    }

    /// Roughly how far the count in hand has come, from 0 to 1, where its method can tell. It
    /// starts again for each independent part.
    pub fn progress(&self) -> Option<f32> {
        Some(f32::from_bits(self.shared.progress.load(Relaxed))).filter(|&done| done > 0.0)
    }

    pub(crate) fn set_progress(&self, done: f64) {
        if !self.is_nested {
            self.shared.progress.store((done.min(1.0) as f32).to_bits(), Relaxed);
        }
    }

    /// The interval of the latest estimate, also while that is under way, once it has one.
    pub fn estimate_so_far(&self) -> Option<Estimate> {
        self.shared.estimate.lock().unwrap_or_else(PoisonError::into_inner).map(Estimate::from)
    }

    pub(crate) fn set_estimate(&self, near: Option<Near>) {
        *self.shared.estimate.lock().unwrap_or_else(PoisonError::into_inner) = near;
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn method(&self) -> Option<MethodName> {
        self.method
    }

    /// For the smaller counts that a method or a fallback makes, by any method and unrecorded.
    pub(crate) fn nested(&self) -> Self {
        Self { method: None, log: None, is_nested: true, ..self.clone() }
    }

    fn log(&self) -> Option<MutexGuard<'_, Log>> {
        self.log.as_ref().map(|log| log.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Records how far the count of a part has come.
    pub(crate) fn record(&self, is_finished: bool, stats: impl FnOnce() -> PartStats) {
        if let Some(mut log) = self.log() {
            log.in_hand = Some(stats());
            let finished = log.in_hand.take_if(|_| is_finished);
            log.finished.extend(finished);
        }
    }

    /// Also gives the most memory that the work claims, if stats are recorded.
    pub(crate) fn metered<T>(mut self, work: impl FnOnce(&Self) -> T) -> (T, Bytes) {
        let peak = self.log.is_some().then(Arc::<AtomicU64>::default);
        self.meter = peak.clone().map(|peak| (Bytes::ZERO, peak)).or(self.meter);
        (work(&self), Bytes(peak.map_or(0, |peak| peak.load(Relaxed))))
    }

    /// Like `with_interrupt`, beside any that it has.
    pub(crate) fn or_interrupt(self, interrupt: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let outer = self.interrupt.clone();
        self.with_interrupt(move || interrupt() || outer.as_ref().is_some_and(|outer| outer.0()))
    }

    /// Breaks off work that cannot pause once it has looked at the budget so many times, which
    /// gives `None`. It also gives the number of looks.
    pub(crate) fn within<T>(
        &self,
        most: u64,
        work: impl FnOnce(&Self) -> Result<T, Stopped>,
    ) -> Result<(Option<T>, u64), Stopped> {
        let looks = Arc::<AtomicU64>::default();
        let counted = looks.clone();
        let limited = self.clone().or_interrupt(move || counted.fetch_add(1, Relaxed) >= most);
        match (work(&limited), looks.load(Relaxed)) {
            (Err(Stopped::Cancelled), looks) if looks > most => Ok((None, looks)),
            (result, looks) => result.map(|found| (Some(found), looks)),
        }
    }

    pub(crate) fn max_memory(&self) -> Bytes {
        self.max_memory.min(ADDRESSABLE)
    }

    /// Runs `work` on each of the threads, of which the caller's is one.
    pub(crate) fn on_threads<T: Send>(&self, work: impl Fn() -> T + Sync) -> Vec<T> {
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
            let helpers: Vec<_> = (1..self.threads).filter_map(spawn).collect();
            let own = work();
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            joined.chain([own]).collect()
        })
    }

    /// Stops if the work is cancelled or has used up its steps.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.shared.cancelled.load(Acquire) {
            let is_out_of_time = self.shared.is_out_of_time.load(Relaxed);
            return Err(if is_out_of_time { Stopped::Timeout } else { Stopped::Cancelled });
        }
        if self.interrupt.as_ref().is_some_and(|interrupt| interrupt.0()) {
            return Err(Stopped::Cancelled);
        }
        if self.last_step.is_some_and(|last| self.steps() > last) {
            Err(Stopped::Steps)
        } else {
            Ok(())
        }
    }

    /// Checks in one of 64 rounds of a loop whose rounds are short. A search beside a count is
    /// charged for each check, so that should stand for some microseconds.
    #[inline]
    pub(crate) fn check_seldom(&self, round: usize) -> Result<(), Stopped> {
        if round % 64 == 63 { self.check() } else { Ok(()) }
    }

    /// Records a step of work, and checks.
    pub(crate) fn step(&self) -> Result<(), Stopped> {
        if self.last_step.is_some() {
            self.shared.steps.fetch_add(1, Relaxed);
        } else {
            // An update lost between threads only slows a display. A locked add slows the engines.
            self.shared.steps.store(self.steps() + 1, Relaxed);
        }
        self.check()
    }

    /// Stops if an engine that holds, or is about to hold, this much would pass the limit.
    pub(crate) fn allow(&self, bytes: Bytes) -> Result<(), Stopped> {
        if bytes > self.max_memory() {
            return Err(Stopped::Memory);
        }
        if let Some((held, peak)) = &self.meter {
            peak.fetch_max((*held + bytes).0, Relaxed);
        }
        Ok(())
    }

    /// What is left for other work while this much is held.
    pub(crate) fn less(&self, bytes: Bytes) -> Self {
        let mut left = self.clone().with_max_memory(self.max_memory.0.saturating_sub(bytes.0));
        left.meter.iter_mut().for_each(|(held, _)| *held += bytes);
        left
    }

    /// Like `less`, for memory that is about to be taken.
    pub(crate) fn reserve(&self, bytes: Bytes) -> Result<Self, Stopped> {
        self.allow(bytes).map(|()| self.less(bytes))
    }

    /// `None` for work that ran out of memory, so that an engine can do without it. There is no
    /// other way to go on after that: under a share it would change the answer.
    pub(crate) fn if_it_fits<T>(&self, result: Result<T, Stopped>) -> Result<Option<T>, Stopped> {
        match result {
            Err(Stopped::Memory) if !self.is_share => Ok(None),
            other => other.map(Some),
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("max_memory", &self.max_memory.0)
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}
