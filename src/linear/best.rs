//! A solution that makes a linear objective greatest.

use std::sync::Arc;

use dashu_int::IBig;

use super::blocks::{Block, Blocks};
use super::choices::Form;
use super::part::Sums;
use super::plan::{Plan, Planned};
use super::search;

use crate::engines::polytope::climb::{Climb, Incumbent, Summit};
use crate::engines::polytope::problem::{HIGH, Problem, Range};
use crate::engines::portfolio::{Goal, TUNING, Work, race};
use crate::{Budget, Stopped};

pub enum Best {
    None,
    /// There are solutions, and the objective has no bound on them.
    Endless,
    Found(Vec<i64>),
}

impl Problem {
    /// The objective's terms rise. Without any, each solution is best.
    pub fn best(self, objective: &[(usize, i64)], budget: &Budget) -> Result<Best, Stopped> {
        if objective.is_empty() {
            return Ok(self.into_solution(budget)?.map_or(Best::None, Best::Found));
        }
        let (mut point, mut weights) = (vec![0; self.len()], vec![0; self.len()]);
        objective.iter().for_each(|&(variable, weight)| weights[variable] = weight);
        let Some(plan) = Planned::of(self, budget)?.ready()? else { return Ok(Best::None) };
        let (budget, mut is_endless) = (&budget.less(plan.bytes()), false);
        let Plan { blocks: Blocks { graph, in_graph, others }, bounds, .. } = plan;
        for Block { variables, problem } in others {
            match problem
                .best_of_block(variables.iter().map(|&it| weights[it]).collect(), budget)?
            {
                Best::None => return Ok(Best::None),
                Best::Endless => is_endless = true,
                Best::Found(values) => {
                    variables.into_iter().zip(values).for_each(|(it, value)| point[it] = value)
                }
            }
        }
        let sign = |is_negated: bool| if is_negated { -1 } else { 1 };
        let weights =
            Vec::from_iter(in_graph.iter().map(|&(it, is_negated)| sign(is_negated) * weights[it]));
        let Some(values) =
            graph.best(bounds.into_solution(), &weights, budget)?.filter(|_| !is_endless)
        else {
            return Ok(Best::Endless);
        };
        for ((variable, is_negated), value) in in_graph.into_iter().zip(values) {
            point[variable] =
                sign(is_negated) * Range::value(value.into()).ok_or(Stopped::Unbounded)?;
        }
        Ok(Best::Found(point))
    }

    fn best_of_block(self, weights: Arc<[i64]>, budget: &Budget) -> Result<Best, Stopped> {
        let terms = Vec::from_iter(weights.iter().copied().enumerate().filter(|it| it.1 != 0));
        if terms.is_empty() {
            return self.best(&[], budget);
        }
        let (objective, budget) =
            (Form { terms, constant: 0 }, &budget.reserve(self.working_bytes())?);
        if !self.is_bounded() {
            return self.search_best(&objective, budget);
        }
        let search = |budget: &Budget| {
            Ok(match self.search_best(&objective, budget)? {
                Best::Found(point) => Some(self.rises(&point)),
                _ => None,
            })
        };
        // The sweep seldom wins where fractions guide well, and those are soon done.
        let per_look = Climb::per_look(&self) / TUNING.less_likely;
        let found =
            race::solution((&Sums::of(&self), Goal::Best(weights)), per_look, search, budget)?;
        Ok(found.map_or(Best::None, |rises| Best::Found(self.risen(rises))))
    }

    /// Branch and bound takes turns with bisection on the objective. The first is quick where
    /// fractions come close to the best, and the second wherever finding a solution is.
    fn search_best(&self, objective: &Form, budget: &Budget) -> Result<Best, Stopped> {
        let mut most = objective.reach(&self.ranges)[HIGH].map(IBig::from);
        let (mut climb, mut best, mut turn) = (None, None, TUNING.first_climb);
        loop {
            if climb.is_none() {
                // Without fractions, nothing may bound the bisection.
                let looks = most
                    .as_ref()
                    .map_or(u64::MAX, |_| turn * TUNING.root_climb / Climb::per_look(self));
                match budget.within(looks, |budget| Summit::of(self, &objective.terms, budget))?.0 {
                    Some(Summit::Endless) if self.has_solution(budget)? => {
                        return Ok(Best::Endless);
                    }
                    Some(Summit::None | Summit::Endless) => return Ok(Best::None),
                    Some(Summit::At(root, top)) => {
                        (climb, most) = (Some(root), most.into_iter().chain([top]).min());
                    }
                    None => {}
                }
            }
            if let Some(climb) = &mut climb {
                if climb.advance(&mut best, turn, budget)? {
                    break;
                }
                if let Some((value, point)) = &best
                    && let Some(ranges) = climb.core(self, value)
                {
                    let core = Self { ranges, rows: self.rows.clone() };
                    return Ok(match core.best(&objective.terms, budget)? {
                        Best::Found(other) if objective.at(&other) > *value => Best::Found(other),
                        _ => Best::Found(point.clone()),
                    });
                }
            }
            turn = turn.saturating_mul(2).min(Work::MAX / TUNING.root_climb);
            if turn < TUNING.first_bisection {
                continue;
            }
            let budget = &budget.less(climb.iter().map(|it| it.bytes()).sum());
            let most = most.as_mut().expect("the ranges or the fractions give one");
            let bisect = |budget: &Budget| self.bisect(objective, (&mut best, most), budget);
            if budget.within(turn / 2 / search::per_look(self), bisect)?.0.is_some() {
                break;
            }
        }
        Ok(best.map_or(Best::None, |it| Best::Found(it.1)))
    }

    /// Closes the gap between the best solution so far and the most that any can reach.
    fn bisect(
        &self,
        objective: &Form,
        (best, most): (&mut Incumbent, &mut IBig),
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let valued = |point: Vec<i64>| (objective.at(&point), point);
        if best.is_none() {
            *best = self.clone().into_solution(budget)?.map(valued);
        }
        while let Some((value, _)) = best.as_ref().filter(|it| it.0 < *most) {
            let (target, mut better) = ((value + &*most + 1u8) >> 1, self.clone());
            better.rows.push(objective.clone().within([&target, most].map(|it| Some(it.clone()))));
            match better.into_solution(budget)? {
                Some(found) => *best = Some(valued(found)),
                None => *most = target - 1u8,
            }
        }
        Ok(())
    }
}
