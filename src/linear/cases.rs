//! A count as a sum over the values of one variable.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_int::UBig;

use super::part::Sums;
use crate::base::bytes::Bytes;
use crate::base::ring::Modular;
use crate::engines::polytope::problem::{Problem, Range};
use crate::engines::portfolio::{Counted, Goal, Method, Progress, Recounts, TUNING, Turn, Work};
use crate::{Budget, Stopped};

/// A part falls into no more cases than this, those of its cases included.
const MAX_CASES: u64 = 1 << 20;

pub struct Cases {
    part: Arc<Sums>,
    ring: Option<Modular>,
    /// The variable, and its values that are still to be counted. `None` if all have too many.
    untried: Option<(usize, RangeInclusive<i64>)>,
    count: UBig,
    recounts: Recounts,
}

impl Cases {
    /// Whether a part is some wide variables, and a few of 0 or 1 that switch between their cases.
    pub fn has_switches(problem: &Problem) -> bool {
        let is_wide = |size: u64| size >= TUNING.wide_switch;
        let mut is_switch = vec![false; problem.len()];
        for &(variable, weight) in problem.rows.iter().flat_map(|row| &row.terms) {
            is_switch[variable] |=
                problem.ranges[variable].width() == 1 && is_wide(weight.unsigned_abs());
        }
        let switches = is_switch.iter().filter(|&&it| it).count();
        let wide = problem.ranges.iter().filter(|range| is_wide(range.width())).count();
        (1..=MAX_CASES.ilog2() as usize).contains(&switches)
            && wide > 1
            && switches + wide == problem.len()
    }

    /// It prefers a variable with a coefficient other than ±1, as those outgrow the cones.
    pub fn new(part: Arc<Sums>, goal: Goal) -> Self {
        let (problem, most) = (&part.problem, MAX_CASES / part.cases);
        let terms = problem.rows.iter().flat_map(|row| &row.terms);
        let choices = terms.map(|&(variable, weight)| {
            (weight.abs() == 1, problem.ranges[variable].width(), variable)
        });
        let best = choices.filter(|&(_, width, _)| (1..most).contains(&width)).min();
        let untried = best.map(|(.., it)| (it, problem.ranges[it].low..=problem.ranges[it].high));
        let ring = if let Goal::Remainder(ring) = goal { Some(ring) } else { None };
        Self { recounts: Recounts::of(&*part), part, ring, untried, count: UBig::ZERO }
    }
}

impl Method for Cases {
    /// A case that its turn does not finish starts anew next time.
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        let Some((variable, untried)) = &mut self.untried else { return Ok(Progress::Unsuited) };
        let cases = self.part.problem.ranges[*variable].width() + 1;
        if self.recounts.each.saturating_mul(cases) > turn.to_finish {
            return Ok(Progress::Paused);
        }
        while let Some(value) = untried.clone().next() {
            let narrow =
                |budget: &Budget| self.part.within(*variable, Range::only(value), cases, budget);
            match self.recounts.count(narrow, self.ring, turn.allowance, budget)? {
                Progress::Counted(count) => self.count += count,
                Progress::Paused => return Ok(Progress::Paused),
                Progress::Unsuited => return Ok(Progress::Unsuited),
            }
            untried.next();
            budget.set_progress(1.0 - untried.clone().count() as f64 / cases as f64);
        }
        Ok(Progress::Counted(Counted::of(std::mem::take(&mut self.count))))
    }

    fn work(&self) -> Work {
        self.recounts.work
    }

    fn bytes(&self) -> Bytes {
        Bytes::ZERO
    }
}
