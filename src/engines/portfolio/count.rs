//! Counts each part, and multiplies.

use std::sync::Arc;

use dashu_int::UBig;

use super::method::{Counted, Goal, Headroom, Progress, Work};
use super::part::{Part, Parts};
use super::turns;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Modular, Ring};
use crate::{Budget, Stopped};

impl Parts {
    /// The count, or with a ring its remainder, and the work that it took.
    pub fn count(&self, ring: Option<Modular>, budget: &Budget) -> Result<(UBig, Work), Stopped> {
        let mut unlimited = Work::MAX;
        let count = self.product(ring, &mut unlimited, drop, budget)?;
        Ok((count.expect("the work is not limited"), Work::MAX - unlimited))
    }

    /// `None` if the work that is left is not enough. `observe` is told what each part's method knows of
    /// narrower ranges.
    pub fn product(
        &self,
        ring: Option<Modular>,
        left: &mut Work,
        mut observe: impl FnMut(Option<Headroom>),
        budget: &Budget,
    ) -> Result<Option<UBig>, Stopped> {
        let (goal, mut counts) = (ring.map_or(Goal::Count, Goal::Remainder), Vec::new());
        let mut is_paused = false;
        let visit = |_, part: &Arc<dyn Part>, budget: &Budget| {
            let Some(Counted { count, headroom, .. }) = count_part(part, &goal, left, budget)?
            else {
                is_paused = true;
                return Ok(None);
            };
            observe(headroom);
            let held = (!count.is_zero()).then(|| Exact.heap_bytes(&count));
            counts.push(count);
            Ok(held)
        };
        let Some(budget) = &self.visit_all(visit, budget)? else {
            return Ok((!is_paused).then_some(UBig::ZERO));
        };
        Ok(Some(match ring {
            Some(ring) => ring.product(counts.iter().map(|it| ring.of_big(it)), budget)?.into(),
            None => Exact.product(counts.into_iter(), budget)?,
        }))
    }

    /// `visit` gives what it keeps of a part, or `None` if the part has no solution. The result is
    /// the budget that is left, unless some part has none.
    ///
    /// A part that is too hard is no error yet, as a later one may leave the system no solution.
    pub(super) fn visit_all(
        &self,
        mut visit: impl FnMut(usize, &Arc<dyn Part>, &Budget) -> Result<Option<Bytes>, Stopped>,
        budget: &Budget,
    ) -> Result<Option<Budget>, Stopped> {
        let mut budget = budget.reserve(self.bytes())?;
        for (index, part) in self.parts.iter().enumerate() {
            match visit(index, part, &budget) {
                Ok(Some(kept)) => budget = budget.reserve(kept)?,
                Ok(None) => return Ok(None),
                Err(why @ (Stopped::OutOfReach | Stopped::Unsuited | Stopped::Memory)) => {
                    return if self.fails_after(index, &budget)? { Ok(None) } else { Err(why) };
                }
                Err(why) => return Err(why),
            }
        }
        Ok(Some(budget))
    }

    /// Whether a later part has no solution. A search is enough for that.
    fn fails_after(&self, index: usize, budget: &Budget) -> Result<bool, Stopped> {
        for part in &self.parts[index + 1..] {
            if budget.if_it_fits(part.clone().lister().advance(budget))? == Some(false) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// `None` if the work that is left is not enough. It is an error if no method suits the part.
fn count_part(
    part: &Arc<dyn Part>,
    goal: &Goal,
    left: &mut Work,
    budget: &Budget,
) -> Result<Option<Counted>, Stopped> {
    match turns::count(part, goal, left, budget)? {
        Progress::Counted(counted) => Ok(Some(counted)),
        Progress::Paused => Ok(None),
        Progress::Unsuited if budget.method().is_some() => Err(Stopped::Unsuited),
        Progress::Unsuited => Err(Stopped::OutOfReach),
    }
}

/// Like `count_part` without a limit. It also gives the work that this took.
pub(super) fn finish(
    part: &Arc<dyn Part>,
    goal: &Goal,
    budget: &Budget,
) -> Result<(Counted, Work), Stopped> {
    let mut left = Work::MAX;
    let counted = count_part(part, goal, &mut left, budget)?.expect("the work is not limited");
    Ok((counted, Work::MAX - left))
}
