//! A part that is estimated, while its methods go on trying to count it.

use std::sync::Arc;

use dashu_int::UBig;

use super::method::{Goal, Progress, Turn, Work};
use super::part::{Cut, Part};
use super::probes;
use super::tuning::TUNING;
use super::turns::Portfolio;
use crate::base::bytes::Bytes;
use crate::base::estimate::Near;
use crate::base::rng::Rng;
use crate::engines::particles::Estimator;
use crate::{Budget, MethodName, MethodStats, MethodStatus, PartStats, Stopped};

/// So many runs without an interval call for probes.
const FIRST_DOUBT: usize = 48;
/// No part is split more often than this.
const MAX_DEPTH: u32 = 8;
/// So many switches are cut before any run, as runs often lose one side of a switch and yet agree.
const FEW_SWITCHES: u32 = 4;

pub struct Hard {
    pub part: Arc<dyn Part>,
    /// How many splits have led to it.
    pub depth: u32,
    seed: u64,
    estimator: Option<Estimator>,
    /// Whether probes have found nothing that the runs missed.
    is_probed: bool,
    /// With so many runs and no interval, the next probes are due.
    doubted: usize,
    /// The methods' next turn is due once the runs have done this much.
    due: Work,
    /// Of their last turn.
    methods: Vec<MethodStats>,
}

pub enum Step {
    Going,
    Counted(UBig),
    /// The two cuts are to be estimated apart.
    Split([Cut; 2]),
}

impl Hard {
    pub fn new(part: Arc<dyn Part>, depth: u32, seed: u64) -> Self {
        Self {
            part,
            depth,
            seed,
            estimator: None,
            is_probed: false,
            doubted: FIRST_DOUBT,
            due: 0,
            methods: Vec::new(),
        }
    }

    pub fn near(&self) -> Option<Near> {
        self.estimator.as_ref().filter(|_| self.is_probed)?.interval()
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::of::<Self>(2) + self.part.bytes() + self.estimator.iter().map(Estimator::bytes).sum()
    }

    pub fn stats(&self, has_won: bool) -> PartStats {
        let status = if has_won { MethodStatus::Won } else { MethodStatus::Unfinished };
        let own = self.estimator.as_ref().map(|Estimator { work, peak, .. }| MethodStats {
            method: MethodName::MONTE_CARLO,
            status,
            work: *work,
            memory: peak.0,
        });
        PartStats {
            variables: self.part.variables(),
            constraints: self.part.constraints(),
            methods: self.methods.iter().copied().chain(own).collect(),
        }
    }

    /// Gives the methods a turn. They start anew each time, so that they hold no memory meanwhile.
    pub fn count(&mut self, budget: &Budget) -> Result<Option<UBig>, Stopped> {
        if self.part.is_free_variable() {
            return Ok(Some(UBig::from(self.part.width(0) as u128 + 1)));
        }
        let work = self.due.max(TUNING.count_first(
            self.part.variables(),
            self.part.constraints(),
            self.part.terms(),
        ));
        self.due = work.saturating_mul(TUNING.runs_per_count);
        let turn = Turn { allowance: work / TUNING.runs_per_count, to_finish: work };
        let mut portfolio = Portfolio::new(&self.part, &Goal::Count, budget.method());
        // With more threads a method could finish within its turn, and a seed would give another answer.
        let progress = portfolio.take_turns(turn, &budget.nested().with_threads(1));
        self.methods = portfolio.stats().methods;
        let Some(Progress::Counted(counted)) = budget.if_it_fits(progress)? else {
            return Ok(None);
        };
        budget.record(true, || self.stats(false));
        Ok(Some(counted.count))
    }

    /// Takes a step towards an interval with this relative error.
    pub fn advance(&mut self, error: f64, budget: &Budget) -> Result<Step, Stopped> {
        if self.estimator.as_ref().is_some_and(|estimator| estimator.work >= self.due)
            && let Some(count) = self.count(budget)?
        {
            return Ok(Step::Counted(count));
        }
        let room = &budget.reserve(self.part.working_bytes())?.nested();
        if self.estimator.is_none()
            && let Some(cuts) = probes::switch(&*self.part, FEW_SWITCHES.saturating_sub(self.depth))
        {
            return Ok(Step::Split(cuts));
        }
        let estimator = match &mut self.estimator {
            Some(estimator) => estimator,
            none => none.insert(Estimator::new(self.part.clone().schemes(room)?, self.seed)?),
        };
        if estimator.work > TUNING.vain_runs && estimator.is_lost() {
            return Err(Stopped::Unreliable);
        }
        estimator.advance(error, room)?;
        if estimator.has_found_none() {
            return Ok(few(&self.part, estimator.work, room)?.map_or(Step::Going, Step::Counted));
        }
        Ok(self.cuts(room)?.map_or(Step::Going, Step::Split))
    }

    /// Where to cut it in two, if the runs do not pass freely between its regions.
    fn cuts(&mut self, budget: &Budget) -> Result<Option<[Cut; 2]>, Stopped> {
        let (part, splits) = (&*self.part, MAX_DEPTH - self.depth);
        let estimator = self.estimator.as_mut().expect("it has run");
        let Some(tally) = estimator.tally() else {
            return Ok(estimator.is_struggling().then(|| probes::switch(part, splits)).flatten());
        };
        let (runs, agree) = (tally.runs(), tally.interval().is_some());
        let is_due = if agree { !self.is_probed } else { runs >= self.doubted };
        if !is_due {
            return Ok(None);
        }
        let disputed = || tally.is_uneven().then(|| probes::disputed(part, tally)).flatten();
        if !agree
            && splits > 0
            && let Some(cuts) = probes::switch(part, splits).or_else(disputed)
        {
            return Ok(Some(cuts));
        }
        match probes::missed(part, estimator, &mut Rng::stream(self.seed, runs as u64), budget)? {
            Some(_) if splits == 0 => return Err(Stopped::Unreliable),
            None => (self.is_probed, self.doubted) = (agree, 2 * runs),
            cuts => return Ok(cuts),
        }
        Ok(None)
    }
}

/// The count, if a search lists all solutions with a share of this work. Only that can show that there
/// are none.
fn few(part: &Arc<dyn Part>, work: Work, budget: &Budget) -> Result<Option<UBig>, Stopped> {
    let list = |budget: &Budget| {
        let (mut lister, mut count) = (part.clone().lister(), 0u64);
        while lister.advance(budget)? {
            count += 1;
            budget.step()?;
        }
        Ok(count.into())
    };
    let looks = work / (TUNING.runs_per_count * TUNING.envelope_look * part.variables() as Work);
    Ok(budget.if_it_fits(budget.within(looks, list))?.and_then(|it| it.0))
}
