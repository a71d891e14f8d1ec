//! One solution, whether the blocks are bounded or not.

use super::network::Network;
use super::part::Sums;
use super::plan::{Plan, Planned};
use super::search;
use crate::engines::polytope::branching::Branching;
use crate::engines::polytope::lattice::Lattice;
use crate::engines::polytope::points::Points;
use crate::engines::polytope::problem::{HIGH, LOW, MAX_VALUE, Problem, Range};
use crate::engines::polytope::simplex::Tableau;
use crate::engines::portfolio::{Goal, race};
use crate::{Budget, Stopped};

/// Without bounds, branch and bound need not end. After so many nodes, these boxes are searched.
const MAX_NODES: u64 = 500;
const RADII: [i64; 5] = [1 << 4, 1 << 8, 1 << 16, 1 << 32, 2 * MAX_VALUE];

impl Planned {
    pub fn solution(self, budget: &Budget) -> Result<Option<Vec<i128>>, Stopped> {
        let Some(plan) = self.ready()? else { return Ok(None) };
        let (budget, Plan { blocks, bounds, .. }) = (&budget.less(plan.bytes()), plan);
        let mut solution = vec![0; blocks.variables()];
        for block in &blocks.others {
            let Some(values) = block.problem.solution(budget)? else { return Ok(None) };
            block.variables.iter().zip(values).for_each(|(&it, value)| solution[it] = value.into());
        }
        for (&(variable, is_negated), value) in blocks.in_graph.iter().zip(bounds.into_solution()) {
            solution[variable] = if is_negated { -value } else { value };
        }
        Ok(Some(solution))
    }
}

impl Problem {
    /// For one block. It is [`Stopped::Unbounded`] if all solutions lie too far out.
    pub fn solution(&self, budget: &Budget) -> Result<Option<Vec<i64>>, Stopped> {
        budget.allow(self.working_bytes())?;
        let greedy = self.greedy_point();
        if self.is_met_by(&greedy) {
            return Ok(Some(greedy));
        }
        if let Some(network) = Network::of(self) {
            let Some(flows) = network.solution(budget)? else { return Ok(None) };
            if let Some(near) = flows.into_iter().map(|it| Range::value(it.into())).collect() {
                return Ok(Some(near));
            }
        }
        if !self.is_bounded() {
            return self.unbounded_solution(budget);
        }
        let search = |budget: &Budget| Ok(search::solve(self, budget)?.map(|it| self.rises(&it)));
        let part = (&Sums::of(self), Goal::Draws { needs_count: false });
        let rises =
            race::solution(part, search::per_look(self), search, &budget.less(self.bytes()))?;
        Ok(rises.map(|rises| self.risen(rises)))
    }

    /// How far a point lies above the lower bounds.
    pub fn rises(&self, point: &[i64]) -> Vec<i128> {
        point.iter().zip(&self.ranges).map(|(value, it)| i128::from(value - it.low)).collect()
    }

    /// The point with these rises.
    pub fn risen(&self, rises: Vec<i128>) -> Vec<i64> {
        rises.into_iter().zip(&self.ranges).map(|(rise, range)| range.low + rise as i64).collect()
    }

    /// Like `solution`, for any problem.
    pub fn into_solution(self, budget: &Budget) -> Result<Option<Vec<i64>>, Stopped> {
        let held = |value: i128| Range::value(value.into()).ok_or(Stopped::Unbounded);
        let solution = Planned::of(self, budget)?.solution(budget)?;
        solution.map(|values| values.into_iter().map(held).collect()).transpose()
    }

    pub fn has_solution(&self, budget: &Budget) -> Result<bool, Stopped> {
        match self.solution(budget) {
            Err(Stopped::Unbounded) => Ok(true),
            found => Ok(found?.is_some()),
        }
    }

    fn unbounded_solution(&self, budget: &Budget) -> Result<Option<Vec<i64>>, Stopped> {
        let Some(mut branching) = Branching::new(self, budget)? else { return Ok(None) };

        if let Some(found) = branching.find(None, MAX_NODES, budget)? {
            return Ok(found);
        }
        drop(branching);
        for radius in RADII {
            let within = |range: &Range| {
                let [low, high] = range.ends();
                let centre = low.or(high).unwrap_or(0);
                let far =
                    |way: i64| centre.saturating_add(way * radius).clamp(-MAX_VALUE, MAX_VALUE);
                Range { low: low.unwrap_or(far(-1)), high: high.unwrap_or(far(1)) }
            };
            let boxed =
                Self { ranges: self.ranges.iter().map(within).collect(), rows: self.rows.clone() };
            if let Some(found) = boxed.into_solution(budget)? {
                return Ok(Some(found));
            }
            if radius == RADII[0] && !self.core(budget)?.has_point(budget)? {
                return Ok(None);
            }
        }
        Err(Stopped::Unbounded)
    }

    /// Only the rows and the ranges that are bounded both ways among the fractional solutions. Some
    /// integer step changes none of these, and leads away from the limits of all others. So the
    /// core has a solution just if the problem has.
    fn core(&self, budget: &Budget) -> Result<Self, Stopped> {
        let mut tableau = Tableau::feasible(self, budget)?.expect("branching has found fractions");
        let mut core = Self { ranges: vec![Range::only(0); self.len()], rows: Vec::new() };
        for (row, sum) in self.rows.iter().zip(self.len()..) {
            if tableau.ends(sum, budget)?.iter().all(Option::is_some) {
                core.rows.push(row.clone());
                row.terms.iter().for_each(|&(variable, _)| core.ranges[variable] = Range::OPEN);
            }
        }
        for (variable, range) in core.ranges.iter_mut().enumerate().filter(|it| !it.1.is_fixed()) {
            if let [Some(low), Some(high)] = tableau.ends(variable, budget)? {
                *range = self.ranges[variable];
                for (side, end) in [(LOW, low), (HIGH, high)] {
                    Range::value(end).inspect(|&end| _ = range.tighten(side, end.into()));
                }
            }
        }
        Ok(core)
    }

    /// For a core, in which a variable can move for ever only along with others, and unseen by
    /// any row.
    fn has_point(self, budget: &Budget) -> Result<bool, Stopped> {
        let Some(core) = self.presolved(budget)? else { return Ok(false) };
        if core.is_bounded() {
            return Ok(core.into_solution(budget)?.is_some());
        }
        let Some(lattice) = Lattice::of(&core, budget)? else { return Ok(false) };
        let mut forms = lattice.forms().without_idle_directions(budget)?;
        if forms.all.is_empty() {
            return Ok(true);
        }
        forms.reduce();
        Ok(Points::first(Lattice::of_forms(&forms), 0, budget)?.is_some())
    }
}
