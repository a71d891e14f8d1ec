//! Lets a method that serves all values at once take turns with the counts at single values.

use dashu_int::IBig;

use super::counter::Counter;
use super::error::Miss;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::engines::polytope::cones::{Accumulator, Polytope, Search};
use crate::engines::portfolio::{Counted, Method, Progress, TUNING, Turn, Work};
use crate::{Budget, Count, MethodName, MethodStats, MethodStatus, PartStats, Stopped};

/// The values to count at.
#[derive(Clone, Copy)]
pub struct Points {
    pub first: i64,
    pub step: i64,
    pub number: usize,
}

impl Points {
    pub fn values(self) -> impl DoubleEndedIterator<Item = i64> {
        (0..self.number as i64).map(move |index| self.first + index * self.step)
    }
}

pub trait Rival {
    type Found;
    const NAME: MethodName;

    fn advance(
        &mut self,
        allowance: Work,
        budget: &Budget,
    ) -> Result<Progress<Self::Found>, Stopped>;

    fn spent(&self) -> (Work, Bytes);
}

impl<P: Polytope, A: Accumulator<P>> Rival for Search<P, A> {
    type Found = A;
    const NAME: MethodName = MethodName::CONES;

    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<A>, Stopped> {
        Self::advance(self, allowance, budget)
    }

    fn spent(&self) -> (Work, Bytes) {
        (self.work(), self.bytes())
    }
}

/// That for linear extensions.
impl Rival for Box<dyn Method> {
    type Found = Counted;
    const NAME: MethodName = MethodName::IDEALS;

    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        (**self).advance(Turn::of(allowance), budget)
    }

    fn spent(&self) -> (Work, Bytes) {
        (self.work(), self.bytes())
    }
}

pub enum Won<T> {
    Rival(T),
    Counts(Vec<IBig>),
}

/// The work that a formula may still take.
pub struct Effort<'a> {
    pub left: Work,
    pub budget: &'a Budget,
}

impl Effort<'_> {
    pub fn spend(&mut self, work: Work) -> Result<(), Miss> {
        self.left = self.left.checked_sub(work).ok_or(Miss::Spent)?;
        Ok(self.budget.step()?)
    }

    /// The counts at some points. It starts from the last, which may give the others.
    pub fn counts(&mut self, counter: &mut Counter, points: Points) -> Result<Vec<IBig>, Miss> {
        let (mut counts, mut budget) = (Vec::new(), self.budget.clone());
        for value in points.values().rev() {
            match counter.count_within(value, &mut self.left, &budget)?.ok_or(Miss::Spent)? {
                Count::Finite(count) => {
                    budget = budget.reserve(Exact.bytes(&count.0) * 2)?;
                    counts.push(count.0.into());
                }
                Count::Infinite => return Err(Miss::Infinite(value)),
            }
        }
        counts.reverse();
        Ok(counts)
    }

    /// The rival's allowance doubles, from what its first step takes. Meanwhile only the last count is
    /// tried, with its share of that: it is the dearest, so it tells what all will take.
    pub fn race<R: Rival>(
        &mut self,
        (rival, least_work): (Option<R>, Work),
        counter: &mut Counter,
        points: Option<Points>,
    ) -> Result<Won<R::Found>, Miss> {
        let method = self.budget.method();
        let mut points = points.filter(|_| method != Some(R::NAME));
        let mut rival = rival.filter(|_| method.is_none() || points.is_none());
        let mut why = if method.is_some() { Stopped::Unsuited } else { Stopped::OutOfReach };
        let mut allowance = TUNING.first_formula;
        while let Some(own) = &mut rival {
            if allowance >= least_work {
                match self.turn(own, allowance, counter)? {
                    Some(Progress::Counted(found)) => return Ok(Won::Rival(found)),
                    Some(Progress::Paused) => {}
                    Some(Progress::Unsuited) => break,
                    None => {
                        why = Stopped::Memory;
                        break;
                    }
                }
            }
            if let Some(own) = points {
                match self.probe(
                    counter,
                    own,
                    allowance,
                    rival.as_ref().map_or(Bytes::ZERO, |it| it.spent().1),
                )? {
                    Some(true) => break,
                    Some(false) => {}
                    None => points = None,
                }
            }
            allowance = allowance.saturating_mul(2);
        }
        drop(rival);
        self.counts(counter, points.ok_or(why)?).map(Won::Counts)
    }

    /// Whether the counts take less than the first step of a walk.
    pub fn are_quick(
        &mut self,
        counter: &mut Counter,
        points: Points,
        least_work: Work,
    ) -> Result<bool, Miss> {
        Ok(self.budget.method().is_none()
            && self.probe(counter, points, least_work, Bytes::ZERO)? == Some(true))
    }

    /// `None` if the rival has run out of memory.
    fn turn<R: Rival>(
        &mut self,
        rival: &mut R,
        allowance: Work,
        counter: &Counter,
    ) -> Result<Option<Progress<R::Found>>, Miss> {
        let (before, problem) = (rival.spent().0, counter.family.problem());
        let record = |status, (work, memory): (Work, Bytes)| {
            let methods = vec![MethodStats { method: R::NAME, status, work, memory: memory.0 }];
            let stats = || PartStats {
                variables: problem.len() - 1,
                constraints: problem.rows.len(),
                methods,
            };
            self.budget.record(status != MethodStatus::Unfinished, stats);
        };
        record(MethodStatus::Unfinished, rival.spent());
        let allowance = allowance.min(before.saturating_add(self.left));
        let (progress, peak) = self
            .budget
            .clone()
            .metered(|budget| rival.advance(allowance, budget).or_else(Progress::unsuited));
        record(MethodStatus::of(&progress), (rival.spent().0, peak));
        let progress = self.budget.if_it_fits(progress)?;
        self.spend(rival.spent().0 - before)?;
        Ok(progress)
    }

    /// Whether the counts are quicker than a rival that needs more than this allowance. `None` if they
    /// are out of reach.
    fn probe(
        &mut self,
        counter: &mut Counter,
        points: Points,
        allowance: Work,
        held: Bytes,
    ) -> Result<Option<bool>, Miss> {
        let (number, last) =
            (points.number as Work, points.values().next_back().expect("there is a point"));
        let share =
            (allowance / number).saturating_mul(TUNING.last_count).min(allowance).min(self.left);
        let mut left = share;
        let count = match counter.count_within(last, &mut left, &self.budget.less(held).nested()) {
            Err(Stopped::OutOfReach | Stopped::Unbounded) => None,
            count => self.budget.if_it_fits(count)?,
        };
        self.spend(share - left)?;
        Ok(count.map(|count| count.is_some()))
    }
}
