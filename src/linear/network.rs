//! A block in which each variable joins two sums, as a cell joins its row and its column, is a flow.

use super::blocks::two_colouring;
use crate::engines::flow::{Arc, Circulation, MAX_BOUND};
use crate::engines::polytope::problem::{HIGH, LOW, Problem, Range};
use crate::{Budget, Stopped};

/// A node for each sum, and one more that takes what they add up to. The variables are the first arcs.
pub struct Network<'a> {
    problem: &'a Problem,
    arcs: Vec<Arc>,
}

impl<'a> Network<'a> {
    /// `None` unless some sums can be negated so that each variable is added once at most, and
    /// subtracted once at most.
    pub fn of(problem: &'a Problem) -> Option<Self> {
        let (mut places, ground) = (vec![[None; 2]; problem.len()], problem.rows.len());
        for (node, row) in problem.rows.iter().enumerate() {
            for &(variable, weight) in &row.terms {
                let free = places[variable].iter_mut().find(|it| it.is_none() && weight.abs() == 1);
                *free? = Some((node, weight > 0));
            }
        }
        let pairs = places.iter().filter_map(|&[first, second]| first.zip(second));
        let links = Vec::from_iter(pairs.map(|(a, b)| (a.0, b.0, a.1 == b.1)));
        let is_negated = two_colouring(ground, &links)?;
        let arc = |(from, to), is_reversed, bounds| match is_reversed {
            true => Arc { tail: to, head: from, bounds },
            false => Arc { tail: from, head: to, bounds },
        };
        let mut arcs = Vec::with_capacity(problem.len() + 2 * ground + 1);
        for ([first, second], range) in places.into_iter().zip(&problem.ranges) {
            let [node, other] = [first, second].map(|it| it.map_or(ground, |it| it.0));
            let is_reversed = first.is_some_and(|(node, is_added)| is_added == is_negated[node]);
            let bounds = range.ends().map(|end| end.map(i128::from));
            arcs.push(arc((other, node), is_reversed, bounds));
        }
        for (node, row) in problem.rows.iter().enumerate() {
            let held = |it| i128::try_from(it).ok().filter(|it| it.unsigned_abs() <= MAX_BOUND);
            let [low, high] = row
                .limits
                .each_ref()
                .map(|it| it.as_ref().map_or(Some(None), |it| held(it).map(Some)));
            arcs.push(arc((node, ground), is_negated[node], [low?, high?]));
        }
        let is_crossed = |arc: &Arc| matches!(arc.bounds, [Some(low), Some(high)] if low > high);
        (!arcs.iter().any(is_crossed)).then_some(Self { problem, arcs })
    }

    /// It moves away from `start` only by shortest paths.
    pub fn circulation(
        self,
        start: &[i64],
        budget: &Budget,
    ) -> Result<Option<Circulation>, Stopped> {
        let nodes = self.problem.rows.len() + 1;
        budget.allow(Circulation::bytes(nodes, self.arcs.len()))?;
        Circulation::new(nodes, self.arcs, start, budget)
    }

    /// Its values may lie too far out.
    pub fn solution(self, budget: &Budget) -> Result<Option<Vec<i128>>, Stopped> {
        let variables = self.problem.len();
        Ok(self.circulation(&[], budget)?.map(|it| it.flows()[..variables].to_vec()))
    }

    /// As for [`Problem::extremes`].
    pub fn extremes(self, wanted: &[bool], budget: &Budget) -> Result<Option<Vec<Range>>, Stopped> {
        let mut ranges = self.problem.ranges.clone();
        let Some(mut circulation) = self.circulation(&[], budget)? else { return Ok(None) };
        for (variable, range) in ranges.iter_mut().enumerate().filter(|it| wanted[it.0]) {
            for side in [LOW, HIGH] {
                budget.step()?;
                if circulation
                    .reach(variable, side, budget)?
                    .is_some_and(|it| !range.tighten(side, it))
                {
                    return Err(Stopped::Unbounded);
                }
            }
        }
        Ok(Some(ranges))
    }
}
