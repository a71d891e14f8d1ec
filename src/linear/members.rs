//! A part of sums in the portfolio: its methods, and which of them its shape favours.
//! `docs/methods.md` says what each suits.

use std::sync::Arc;

use super::cases::Cases;
use super::list::Wheel;
use super::narrow::{self, MAX_COUNTED};
use super::part::Sums;
use crate::base::bytes::Bytes;
use crate::engines::cells::count::{Components, LongSum};
use crate::engines::polytope::method::Cones;
use crate::engines::polytope::problem::Range;
use crate::engines::polytope::rejection::Rejection;
use crate::engines::portfolio::{Cut, Envelope, Goal, Lister, Member, Part, Parts, Share, TUNING};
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
        let cells = narrow::cells(problem, MAX_COUNTED).map(Arc::new);
        if let Some(cells) = &cells {
            let (has_long_sum, is_wide) = (LongSum::stands_out(cells), width >= TUNING.wide_sums);
            let long_sum = if has_long_sum { Share::Full } else { Share::OnRequest };
            let components = match (is_wide, has_long_sum) {
                (true, _) => Share::Unlikely,
                (false, true) => Share::LessLikely,
                (false, false) => Share::Full,
            };
            members.push(Member::new((MethodName::LONG_SUM, long_sum), cells, goal, LongSum::new));
            let components =
                Member::new((MethodName::COMPONENTS, components), cells, goal, Components::new);
            // One propagation can creep through a whole range.
            members.push(components.taking_at_least(width).poor_if(is_wide));
        }
        let cones = if is_narrow { Share::Unlikely } else { Share::Full };
        let cones = Member::new((MethodName::CONES, cones), problem, goal, Cones::new);
        members.push(cones.poor_if(Cones::has_many_dimensions(problem)));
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
        Box::new(Wheel::new(self.problem.clone()))
    }

    fn envelope(&self, budget: &Budget) -> Result<Option<Box<dyn Envelope>>, Stopped> {
        Ok(Rejection::new(&self.problem, budget)?.map(|rejection| Box::new(rejection) as _))
    }

    fn may_skip_counting(&self) -> bool {
        !self.problem.is_mostly_narrow()
    }
}
