//! For a method that narrows its part, and counts what is left within its own turn.

use dashu_int::UBig;

use super::method::{Progress, Work};
use super::part::{Part, Parts};
use super::tuning::TUNING;
use crate::base::ring::Modular;
use crate::{Budget, Stopped};

pub struct Recounts {
    /// What it takes to narrow the part once.
    pub each: Work,
    pub work: Work,
}

impl Recounts {
    pub fn of(part: &dyn Part) -> Self {
        Self { each: TUNING.recount + TUNING.reading(part.variables(), part.terms()), work: 0 }
    }

    /// One more count, unless that takes the work past `limit`.
    pub fn count(
        &mut self,
        narrow: impl FnOnce(&Budget) -> Result<Option<Parts>, Stopped>,
        ring: Option<Modular>,
        limit: Work,
        budget: &Budget,
    ) -> Result<Progress<UBig>, Stopped> {
        let Some(mut left) = limit.checked_sub(self.work + self.each) else {
            return Ok(Progress::Paused);
        };
        let budget = &budget.nested();
        let count = match narrow(budget)? {
            Some(parts) => parts.product(ring, &mut left, drop, budget),
            None => Ok(Some(UBig::ZERO)),
        };
        self.work = limit - left;
        count.map(Progress::from)
    }
}
