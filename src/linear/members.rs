//! A part of sums in the portfolio: its methods, and which of them its shape favours.
//! `docs/methods.md` says what each suits.

use std::sync::Arc;

use super::cases::Cases;
use super::list::Wheel;
use super::narrow::{self, MAX_COUNTED};
use super::part::Sums;
use crate::base::bytes::Bytes;
use crate::engines::cells::count::Components;
use crate::engines::enumeration::{self, Enumeration};
use crate::engines::long_sum::LongSum;
use crate::engines::polytope::method::Cones;
use crate::engines::polytope::problem::Range;
use crate::engines::polytope::rejection::Rejection;
use crate::engines::portfolio::{
    Cut, Envelope, Goal, Lister, Member, Part, Parts, Share, TUNING, Work,
};
use crate::engines::shifted::{Shifted, Twins};
use crate::engines::sweep::Sweep;
use crate::{Budget, MethodName, Stopped};

impl Part for Sums {
    fn variables(&self) -> usize {
        self.problem.len()
    }

    fn constraints(&self) -> usize {
        self.problem.rows.len()
    }

    fn terms(&self) -> usize {
        self.problem.terms()
    }

    fn width(&self, variable: usize) -> i128 {
        self.problem.ranges[variable].width().into()
    }

    fn bytes(&self) -> Bytes {
        self.problem.bytes()
    }

    /// The counters of cells keep their working copies between turns.
    fn working_bytes(&self) -> Bytes {
        self.problem.working_bytes() * 2
    }

    fn members(self: Arc<Self>, goal: &Goal) -> Vec<Member> {
        let (problem, mut members) = (&self.problem, Vec::new());
        let (is_narrow, width) = (problem.is_mostly_narrow(), problem.median_width());
        let (shifted, is_wide) = (Shifted::of(problem).map(Arc::new), width >= TUNING.wide_sums);
        let is_one_sum = shifted.as_ref().is_some_and(|part| LongSum::suits(part, goal));
        // Under one sum, the others win only on small parts, and where their tables are wanted.
        let likely_if = |is_likely| match (is_likely, is_one_sum) {
            (true, false) => Share::Full,
            (false, true) => Share::Unlikely,
            _ => Share::LessLikely,
        };
        if let Some(shifted) = &shifted {
            let enumeration = match enumeration::Cost::of(shifted).most {
                most if most <= TUNING.quick_enumeration => Share::Full,
                // Only narrow ranges are pruned enough to beat that bound by far.
                most if most < Work::MAX
                    && shifted.widths.iter().all(|&it| it < TUNING.wide_sums)
                    || most <= TUNING.last_chance =>
                {
                    likely_if(false)
                }
                _ => Share::OnRequest,
            };
            let is_large = enumeration != Share::Full;
            members.push(
                Member::new(
                    (MethodName::ENUMERATION, enumeration),
                    shifted,
                    goal,
                    Enumeration::new,
                )
                .poor_if(is_large),
            );
            if is_one_sum {
                let long_sum =
                    Member::new((MethodName::LONG_SUM, Share::Full), shifted, goal, LongSum::new);
                members.push(long_sum.taking_at_least(if let Goal::Draws { .. } = goal {
                    TUNING.tables_first
                } else {
                    0
                }));
            }
            let sweep =
                Member::new((MethodName::SWEEP, likely_if(true)), shifted, goal, Sweep::new);
            members.push(sweep.poor_if(is_wide));
        }
        if let Goal::Ranges(_) = goal {
            return members;
        }
        let cells = narrow::cells(problem, MAX_COUNTED).map(Arc::new);
        if let Some(cells) = &cells {
            let share = if is_wide { Share::Unlikely } else { likely_if(false) };
            let components =
                Member::new((MethodName::COMPONENTS, share), cells, goal, Components::new);
            // One propagation can creep through a whole range.
            members.push(
                components
                    .taking_at_least(width.max(Components::least_work(cells)))
                    .poor_if(is_wide),
            );
        }
        let is_large = Cones::has_many_dimensions(problem);
        let cones = if is_narrow { Share::Unlikely } else { likely_if(!is_large) };
        members.push(
            Member::new((MethodName::CONES, cones), problem, goal, Cones::new).poor_if(is_large),
        );
        let cases = match is_narrow && cells.is_some() {
            true => Share::OnRequest,
            false => Share::InPlaceOf(MethodName::CONES),
        };
        members.push(Member::new((MethodName::CASES, cases), &self, goal, Cases::new));
        members
    }

    fn narrowed(&self, cut: &Cut, budget: &Budget) -> Result<Option<Parts>, Stopped> {
        assert!(cut.less.is_none(), "its envelope names no axis");
        let value = |rise: &i128| self.problem.ranges[cut.variable].low + *rise as i64;
        let range = Range { low: value(cut.range.start()), high: value(cut.range.end()) };
        let mut parts = self.within(cut.variable, range, 1, budget)?;
        let origins = parts.iter_mut().flat_map(|parts| &mut parts.origins);
        origins
            .zip(&self.problem.ranges)
            .for_each(|(it, range)| it.offset -= i128::from(range.low));
        Ok(parts)
    }

    fn lister(self: Arc<Self>) -> Box<dyn Lister> {
        let is_small =
            |part: &Shifted| enumeration::Cost::of(part).most <= TUNING.quick_enumeration;
        match Shifted::of(&self.problem).filter(is_small) {
            Some(part) => Box::new(enumeration::Points::new(Arc::new(part))),
            None => Box::new(Wheel::new(self.problem.clone())),
        }
    }

    fn envelope(&self, budget: &Budget) -> Result<Option<Box<dyn Envelope>>, Stopped> {
        Ok(Rejection::new(&self.problem, budget)?.map(|rejection| Box::new(rejection) as _))
    }

    fn representatives(&self) -> Vec<usize> {
        let Some(part) = Shifted::of(&self.problem) else { return (0..self.variables()).collect() };
        Twins::new(&part).representatives()
    }

    fn may_skip_counting(&self) -> bool {
        !self.problem.is_mostly_narrow()
    }
}
