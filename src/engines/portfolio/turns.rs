//! Lets a part's methods take turns with doubling allowances, until one has the count. So it costs
//! a few times what the best would alone.

use std::sync::Arc;

use dashu_int::UBig;

use super::histograms::WithMarginals;
use super::method::{Counted, Goal, Headroom, Method, Outlook, Progress, Turn, Work};
use super::part::{Member, Part, Share};
use super::tuning::TUNING;
use crate::base::bytes::Bytes;
use crate::{Budget, MethodName, MethodStats, MethodStatus, PartStats, Stopped};

/// Between its turns a method keeps copies of the part, of up to so many times its size.
const COPIES: usize = 2;

/// It pauses for good once it has used up the work that is `left`, which it lessens.
pub fn count(
    part: &Arc<dyn Part>,
    goal: &Goal,
    left: &mut Work,
    budget: &Budget,
) -> Result<Progress<Counted>, Stopped> {
    if part.is_free_variable() {
        return of_free_variable(part.width(0) + 1, goal, budget).map(Progress::Counted);
    }
    let mut portfolio = Portfolio::new(part, goal, budget.method());
    let progress = portfolio.take_turns(Turn::of(*left), budget);
    *left = left.saturating_sub(portfolio.work());
    budget.record(true, || portfolio.stats());
    progress
}

fn of_free_variable(values: i128, goal: &Goal, budget: &Budget) -> Result<Counted, Stopped> {
    let count = UBig::from(values as u128);
    Ok(match goal {
        Goal::Draws { .. } => {
            Counted::with_draws(count, Bytes::ZERO, move |rng, _| Ok(vec![rng.below_wide(values)]))
        }
        Goal::Marginals(_) => {
            budget.allow(Bytes::of::<UBig>(values as usize))?;
            Counted::of_histograms(vec![vec![UBig::ONE; values as usize]])
        }
        Goal::Best(_) => unreachable!("a free variable is in the graph, which has its own way"),
        Goal::Count | Goal::Remainder(_) | Goal::Ranges(_) => {
            let headroom = Headroom { levels: values, ways: vec![UBig::ZERO, UBig::ONE] };
            Counted { headroom: Some(headroom), ..Counted::of(count) }
        }
    })
}

pub struct Portfolio {
    part: Arc<dyn Part>,
    goal: Goal,
    entries: Vec<Entry>,
    /// The allowance of the round in hand.
    round: Work,
}

struct Entry {
    member: Member,
    /// It gets one in so many parts of each allowance, or is not running.
    divisor: Option<Work>,
    method: Option<Box<dyn Method>>,
    /// `None` before its first turn.
    stats: Option<MethodStats>,
}

impl Portfolio {
    pub fn new(part: &Arc<dyn Part>, goal: &Goal, only: Option<MethodName>) -> Self {
        let entry = |member: Member| {
            let divisor = match member.share {
                _ if only.is_some() => Some(1),
                Share::Full => Some(1),
                Share::LessLikely => Some(TUNING.less_likely),
                Share::Unlikely => Some(TUNING.unlikely),
                Share::OnRequest | Share::InPlaceOf(_) => None,
            };
            Entry { member, divisor, method: None, stats: None }
        };
        let members = part.clone().members(goal).into_iter();
        let chosen = members.filter(|member| only.is_none_or(|name| name == member.name));
        let round = TUNING.first_turn + TUNING.reading(part.variables(), part.terms());
        Self { part: part.clone(), goal: goal.clone(), entries: chosen.map(entry).collect(), round }
    }

    fn running(&self) -> impl Iterator<Item = (&Entry, Work)> {
        self.entries.iter().filter_map(|entry| Some((entry, entry.divisor?)))
    }

    pub fn work(&self) -> Work {
        let each = self.entries.iter().flat_map(|entry| entry.stats).map(|stats| stats.work);
        each.fold(0, Work::saturating_add)
    }

    pub fn stats(&self) -> PartStats {
        PartStats {
            variables: self.part.variables(),
            constraints: self.part.constraints(),
            methods: self.entries.iter().filter_map(|entry| entry.stats).collect(),
        }
    }

    /// No method gets more than `most`. After a pause, it can go on with more.
    pub fn take_turns(
        &mut self,
        most: Turn,
        budget: &Budget,
    ) -> Result<Progress<Counted>, Stopped> {
        let limit = most.allowance;
        let budget = &budget.reserve(self.part.working_bytes())?;
        let reading = TUNING.reading(self.part.variables(), self.part.terms());

        while let Some(least) = self.running().map(|(_, divisor)| divisor).min() {
            let round = self.round;
            for index in 0..self.entries.len() {
                let Entry { member, divisor: Some(divisor), .. } = &self.entries[index] else {
                    continue;
                };
                // Cases nest portfolios, each of which would lose its work at every pause.
                let is_last_resort =
                    member.name == MethodName::CASES && self.running().count() == 1;
                let share = TUNING.share(round, (divisor / least).max(1));
                let allowance = if is_last_resort { limit } else { share.min(limit) };
                let to_finish = allowance.saturating_mul(TUNING.head_start).min(most.to_finish);
                if allowance >= member.least_work.max(reading).min(limit)
                    && let Some(mut counted) =
                        self.give(index, Turn { allowance, to_finish }, budget)?
                {
                    budget.set_progress(0.0);
                    // The copies stay with the tables.
                    counted
                        .draw
                        .iter_mut()
                        .for_each(|(_, held)| *held += self.part.working_bytes());
                    return Ok(Progress::Counted(counted));
                }
            }
            if budget.method().is_none() && self.is_forlorn(round) {
                break;
            }
            if round.max(self.work()) >= limit && self.running().count() > 0 {
                return Ok(Progress::Paused);
            }
            self.round = round.saturating_mul(2);
        }
        if self.lacks_memory() { Err(Stopped::Memory) } else { Ok(Progress::Unsuited) }
    }

    /// Gives one member its turn, with the memory that the others leave.
    fn give(
        &mut self,
        index: usize,
        turn: Turn,
        budget: &Budget,
    ) -> Result<Option<Counted>, Stopped> {
        let Entry { member, method, stats, .. } = &mut self.entries[index];
        let mut own = method.take().unwrap_or_else(|| match &self.goal {
            Goal::Marginals(wanted) => {
                Box::new(WithMarginals::new((member.start)(), &self.part, wanted))
            }
            _ => (member.start)(),
        });
        let (name, status) = (member.name, MethodStatus::Unfinished);
        let mut stats =
            *stats.get_or_insert(MethodStats { method: name, status, work: 0, memory: 0 });
        budget.record(false, || self.stats());

        let rivals = self.entries.iter().flat_map(|entry| &entry.method);
        let held = rivals.map(|rival| rival.bytes() + self.part.bytes() * COPIES).sum();
        let (progress, peak) = budget.less(held).metered(|room| {
            room.step()?;
            own.advance(turn, room).or_else(Progress::unsuited)
        });
        stats.status = MethodStatus::of(&progress);
        // What it would have needed in order to go on was never granted.
        let granted = peak.max(own.bytes().min(budget.max_memory()));
        (stats.work, stats.memory) = (own.work(), stats.memory.max(granted.0));

        let entry = &mut self.entries[index];
        entry.stats = Some(stats);
        match budget.if_it_fits(progress)? {
            Some(Progress::Counted(counted)) => return Ok(Some(counted)),
            Some(Progress::Paused) => entry.method = Some(own),
            Some(Progress::Unsuited) => {
                let divisor = entry.divisor.take();
                let is_stand_in = |it: &&mut Entry| it.member.share == Share::InPlaceOf(name);
                self.entries.iter_mut().filter(is_stand_in).for_each(|it| it.divisor = divisor);
            }
            None => entry.divisor = None,
        }
        Ok(None)
    }

    fn lacks_memory(&self) -> bool {
        self.entries.iter().flat_map(|it| it.stats).any(|it| it.status == MethodStatus::OutOfMemory)
    }

    /// Whether the members that are left have had their last chance.
    fn is_forlorn(&self, round: Work) -> bool {
        let (needed, last_chance) = match self.lacks_memory() {
            true => (Outlook::Good, TUNING.last_chance_after_memory),
            false => (Outlook::Poor, TUNING.last_chance),
        };
        let outlook = |Entry { member, method, .. }: &Entry| {
            method.iter().map(|method| method.outlook()).fold(member.outlook, Outlook::min)
        };
        round > last_chance && self.running().all(|(entry, _)| outlook(entry) < needed)
    }
}
