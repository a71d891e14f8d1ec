//! Finds a scheme and an effort at which runs keep their ancestry, and then repeats them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::scheme::{Effort, Run, Scheme};
use super::tally::{LEAST_RUNS, Tally};
use crate::base::bytes::Bytes;
use crate::base::estimate::Near;
use crate::base::rng::Rng;
use crate::{Budget, Stopped};

/// A pilot with at most this kinship shows that its effort is enough.
const GOOD_KINSHIP: f64 = 1.0 / 24.0;
/// One with more than this shows no sign that more effort would be.
const BAD_KINSHIP: f64 = 0.25;
/// Runs without an interval get more effort whenever their number has doubled, from this many on.
const PATIENT_RUNS: usize = 128;
/// Most parts need no more.
const USUAL_EFFORT: Effort = Effort(5);
/// A batch waits in memory until its last run has ended.
const MOST_IN_BATCH: usize = 128;
const MOST_RUNS_IN_VAIN: usize = 2048;

/// Each run has its own stream of the seed, and the runs so far decide how many follow. So the threads
/// change nothing.
pub struct Estimator {
    /// Only the chosen one is left once the pilots have ended.
    schemes: Vec<Box<dyn Scheme>>,
    effort: Effort,
    /// The last pilot that did best.
    pilot: Option<Run>,
    tally: Option<Tally>,
    /// With so many runs and no interval, the effort rises.
    due: usize,
    rng: Rng,
    pub work: u64,
    /// The most that a run has taken.
    pub peak: Bytes,
}

impl Estimator {
    pub fn new(schemes: Vec<Box<dyn Scheme>>, seed: u64) -> Result<Self, Stopped> {
        if schemes.is_empty() {
            return Err(Stopped::OutOfReach);
        }
        let (effort, pilot, tally, work, peak) = Default::default();
        Ok(Self {
            schemes,
            effort,
            pilot,
            tally,
            due: PATIENT_RUNS,
            rng: Rng::new(seed),
            work,
            peak,
        })
    }

    pub fn bytes(&self) -> Bytes {
        self.schemes.iter().map(|scheme| scheme.bytes()).chain(self.tally().map(Tally::bytes)).sum()
    }

    pub fn interval(&self) -> Option<Near> {
        self.tally.as_ref()?.interval()
    }

    /// `None` while the pilots last.
    pub fn tally(&self) -> Option<&Tally> {
        self.tally.as_ref()
    }

    pub fn has_found_none(&self) -> bool {
        self.pilot.as_ref().is_some_and(|pilot| pilot.bits == f64::NEG_INFINITY)
    }

    /// Whether the pilots have failed with more effort than most parts need.
    pub fn is_struggling(&self) -> bool {
        self.tally.is_none() && self.effort > USUAL_EFFORT
    }

    /// Whether nothing suggests that more work would give an interval.
    pub fn is_lost(&self) -> bool {
        match (&self.tally, &self.pilot) {
            (Some(tally), _) => tally.runs() >= MOST_RUNS_IN_VAIN && tally.interval().is_none(),
            (_, Some(pilot)) => self.is_struggling() && pilot.kinship > BAD_KINSHIP,
            _ => false,
        }
    }

    /// The bits of a rough estimate of a piece of its part, from a pilot of each of that one's schemes.
    pub fn glance_at(
        &mut self,
        schemes: Vec<Box<dyn Scheme>>,
        budget: &Budget,
    ) -> Result<f64, Stopped> {
        let mut other = Self { effort: self.effort, ..Self::new(schemes, self.rng.next_u64())? };
        other.pilots(budget)?;
        self.work += other.work;
        Ok(other.pilot.expect("it has run").bits)
    }

    /// Takes a step towards an interval with this relative error. Runs that end before a stop count.
    pub fn advance(&mut self, error: f64, budget: &Budget) -> Result<(), Stopped> {
        let Some(tally) = &self.tally else {
            if self.pilots(budget)? <= GOOD_KINSHIP {
                self.schemes.truncate(1);
                self.tally = Some(Tally::default());
            } else {
                self.effort.0 += 1;
            }
            return Ok(());
        };
        let runs = tally.runs();
        let wanted = match tally.interval() {
            Some(near) => (runs as f64 * ((near.error / error).powi(2) - 1.0)) as usize,
            // The runs so far stay. To drop them would hide just the mass that one of them has found.
            None if runs >= self.due => {
                (self.due, self.effort.0) = (2 * runs, self.effort.0 + 1);
                return self.pilots(budget).map(drop);
            }
            None => LEAST_RUNS.saturating_sub(runs).max(runs / 4),
        };
        self.repeat(wanted.clamp(8, (runs / 2).clamp(LEAST_RUNS, MOST_IN_BATCH)), budget)
    }

    /// Puts the best scheme first, and gives its kinship.
    fn pilots(&mut self, budget: &Budget) -> Result<f64, Stopped> {
        let mut runs = Vec::new();
        for scheme in &mut self.schemes {
            let run = scheme.pilot(self.effort, &mut self.rng, budget)?;
            (self.work, self.peak) = (self.work + run.work, self.peak.max(run.bytes));
            runs.push(run);
        }
        // Good ones by the work that their precision costs, and the others by their kinship.
        let rank = |run: &Run| match run.kinship <= GOOD_KINSHIP {
            true => (false, (run.kinship * run.work as f64).to_bits()),
            false => (true, run.kinship.to_bits()),
        };
        let best = (0..runs.len()).min_by_key(|&it| rank(&runs[it])).expect("there is a scheme");
        self.schemes.swap(0, best);
        Ok(self.pilot.insert(runs.swap_remove(best)).kinship)
    }

    fn repeat(&mut self, runs: usize, budget: &Budget) -> Result<(), Stopped> {
        let (seed, next) = (self.rng.next_u64(), AtomicUsize::new(0));
        // Those of the batch, and room for the tally's.
        let witnesses = self.pilot.as_ref().expect("it has run").witnesses.bytes();
        let budget = &budget.reserve(witnesses * (runs + LEAST_RUNS))?;
        let fitting = budget.max_memory().0 / (self.peak.0 + self.peak.0 / 4);
        let crew = budget.clone().with_threads(budget.threads().min(runs).min(fitting as usize));
        let run = |index: usize| {
            (index, self.schemes[0].run(self.effort, &mut Rng::stream(seed, index as u64), budget))
        };
        let own_share = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let mut goes_on = true;
            let until_stopped = |index| {
                (index < runs && goes_on).then(|| run(index)).inspect(|it| goes_on = it.1.is_ok())
            };
            Vec::from_iter(indices.map_while(until_stopped))
        };
        let mut all = Vec::from_iter(crew.on_threads(own_share).into_iter().flatten());
        all.sort_unstable_by_key(|(index, _)| *index);
        for (_, run) in all {
            let (run, tally) = (run?, self.tally.as_mut().expect("the pilots have ended"));
            self.work += run.work;
            tally.add(run);
        }
        Ok(())
    }
}
