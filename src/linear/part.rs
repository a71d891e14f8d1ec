//! Takes a plan on to the portfolio's parts.

use std::sync::Arc;

use super::blocks::{Block, Blocks};
use super::plan::{Plan, Planned};
use crate::engines::graph::{self, RISE, Simplified};
use crate::engines::polytope::problem::{MAX_VALUE, Problem, Range, Row};
use crate::engines::portfolio::{Origin, Part, Parts, Place};
use crate::{Budget, MethodName, Stopped};

/// A part that is not made of differences. The portfolio sees each variable less its lower bound.
pub struct Sums {
    pub problem: Arc<Problem>,
    /// It is one of so many cases of a part of the user's.
    pub cases: u64,
}

/// A system, ready to be counted or listed.
pub enum Prepared {
    Impossible,
    Infinite,
    Finite(Parts),
}

impl Planned {
    pub fn prepared(self, budget: &Budget) -> Result<Prepared, Stopped> {
        let Some(plan) = self.ready()? else { return Ok(Prepared::Impossible) };
        Ok(plan.into_parts(1, budget)?.map_or(Prepared::Infinite, Prepared::Finite))
    }
}

impl Sums {
    /// The parts with another range for one variable, as one of so many cases. `None` if that turns
    /// out to leave no solution.
    pub fn within(
        &self,
        variable: usize,
        range: Range,
        cases: u64,
        budget: &Budget,
    ) -> Result<Option<Parts>, Stopped> {
        let plan = Planned::of(self.problem.with(variable, range), budget)?.ready()?;
        plan.map_or(Ok(None), |plan| plan.into_parts(self.cases * cases, budget))
    }
}

impl Plan {
    /// `None` if a variable lacks a bound.
    pub fn into_parts(self, cases: u64, budget: &Budget) -> Result<Option<Parts>, Stopped> {
        let Some(ranges) = self.bounds.ranges() else { return Ok(None) };
        let Self { blocks, .. } = self;
        let held = blocks.others.iter().map(|block| block.problem.bytes()).sum();
        let simplified = Simplified::of(&blocks.graph, &ranges, &budget.less(held))?;
        let mut origins = vec![Origin::default(); blocks.variables()];
        let Blocks { in_graph, others, .. } = blocks;

        let sums = |problem| Arc::new(Sums { problem: Arc::new(problem), cases }) as Arc<dyn Part>;
        let mut parts = Vec::with_capacity(others.len() + simplified.parts.len());
        for (Block { variables, problem }, part) in others.into_iter().zip(0..) {
            for ((variable, range), index) in variables.into_iter().zip(&problem.ranges).zip(0..) {
                let place = Some(Place { part, index });
                origins[variable] = Origin { offset: range.low.into(), is_negated: false, place };
            }
            parts.push(sums(problem));
        }
        for ((variable, is_negated), own) in in_graph.into_iter().zip(simplified.origins) {
            let place = own.place.map(|it| Place { part: it.part + parts.len() as u32, ..it });
            let offset = if is_negated { -own.offset } else { own.offset };
            origins[variable] = Origin { offset, is_negated, place };
        }
        // Differences are sums too, so a user can have those methods check a count.
        let of_sums = [MethodName::COMPONENTS, MethodName::LONG_SUM, MethodName::CASES];
        let is_asked = budget.method().is_some_and(|method| of_sums.contains(&method));
        parts.extend(simplified.parts.into_iter().map(|part| {
            is_asked.then(|| as_problem(&part)).flatten().map_or_else(|| Arc::new(part) as _, sums)
        }));
        Ok(Some(Parts { parts, origins }))
    }
}

/// `None` if a range is too wide.
fn as_problem(part: &graph::Part) -> Option<Problem> {
    let range =
        |&width: &i128| (width <= MAX_VALUE.into()).then_some(Range { low: 0, high: width as i64 });
    let mut rows = Vec::new();
    for (from, pushes) in part.pushes[RISE].iter().enumerate() {
        for push in pushes {
            let mut terms = vec![(from, 1), (push.to, -1)];
            terms.sort_unstable();
            rows.push(Row { terms, limits: [None, Some(push.slack.into())] });
        }
    }
    Some(Problem { ranges: part.widths.iter().map(range).collect::<Option<_>>()?, rows })
}
