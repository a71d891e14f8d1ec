//! The counts of a family at single values. Where the parameter only widens an order's ranges, one count
//! gives those at smaller values too.

use super::family::Family;
use super::proof::Proof;
use crate::base::ring::{Exact, Modular, Ring};
use crate::engines::portfolio::{Headroom, TUNING, Work};
use crate::linear::part::Prepared;
use crate::{Budget, Count, Stopped};

pub struct Counter {
    pub family: Family,
    pub proof: Option<Proof>,
    /// With one, any number with a count's remainder stands for that.
    ring: Option<Modular>,
    last: Option<Last>,
}

/// The last count that was made.
struct Last {
    value: i64,
    count: Count,
    /// For each part, or for none.
    headroom: Vec<Headroom>,
}

impl Counter {
    pub fn new(family: Family, ring: Option<Modular>, budget: &Budget) -> Result<Self, Stopped> {
        Ok(Self { proof: family.proof(budget)?, family, ring, last: None })
    }

    /// One for the same family without a ring.
    pub fn exact(&self) -> Self {
        Self { family: self.family.clone(), proof: self.proof, ring: None, last: None }
    }

    /// What it takes to plan one count.
    pub fn overhead(&self) -> Work {
        let problem = self.family.problem();
        TUNING.recount + TUNING.reading(problem.len(), problem.terms())
    }

    /// It also gives the work that this took.
    pub fn count(&mut self, value: i64, budget: &Budget) -> Result<(Count, Work), Stopped> {
        let mut left = Work::MAX;
        let count = self.count_within(value, &mut left, budget)?.expect("the work is not limited");
        Ok((count, Work::MAX - left))
    }

    /// `None` if the work that is left is not enough.
    pub fn count_within(
        &mut self,
        value: i64,
        left: &mut Work,
        budget: &Budget,
    ) -> Result<Option<Count>, Stopped> {
        budget.step()?;
        if let Some(known) = self.known(value, budget)? {
            return Ok(Some(known));
        }
        let Some(rest) = left.checked_sub(self.overhead()) else { return Ok(None) };
        *left = rest;
        let mut headroom = Vec::new();
        let count = match self.family.plan_at(value, budget)?.prepared(budget)? {
            Prepared::Impossible => 0.into(),
            Prepared::Infinite => Count::Infinite,
            Prepared::Finite(parts) => {
                let observe = |own| headroom.extend(own);
                let Some(count) = parts.product(self.ring, left, observe, budget)? else {
                    return Ok(None);
                };
                // Another fixed variable than the parameter would have no value at all in a smaller system.
                let fixed = parts.origins.iter().filter(|it| it.place.is_none()).count();
                if headroom.len() < parts.parts.len() || fixed > 1 {
                    headroom.clear();
                }
                Count::exactly(count)
            }
        };
        self.last = Some(Last { value, count: count.clone(), headroom });
        Ok(Some(count))
    }

    fn known(&self, value: i64, budget: &Budget) -> Result<Option<Count>, Stopped> {
        let Some(last) = self.last.as_ref().filter(|last| last.value >= value) else {
            return Ok(None);
        };
        if last.value == value {
            return Ok(Some(last.count.clone()));
        }
        let lost =
            self.widening().and_then(|gain| gain.checked_mul(last.value.abs_diff(value).into()));
        let Some(lost) = lost.filter(|_| !last.headroom.is_empty()) else { return Ok(None) };
        let counts: Option<Vec<_>> =
            last.headroom.iter().map(|part| part.count_less(lost)).collect();
        counts
            .map(|counts| Exact.product(counts.into_iter(), budget).map(Count::exactly))
            .transpose()
    }

    fn widening(&self) -> Option<i128> {
        self.proof?.widening
    }

    /// How far beyond the last count one is likely to give those between too. The ranges at most double
    /// by that, so in a run of them the first terms come early and the last count costs most.
    pub fn leap(&self) -> i64 {
        let orders =
            self.last.iter().flat_map(|last| &last.headroom).filter(|part| part.ways.len() > 2);
        let levels = orders.map(|part| part.levels).min().zip(self.widening());
        levels.map_or(0, |(levels, gain)| (levels / gain - 1).clamp(0, i64::MAX.into()) as i64)
    }
}
