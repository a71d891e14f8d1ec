//! Takes a system to its plan: as a graph if it is all differences, and else by way of its choices.

use super::System;
use super::choices::{Model, Relaxation};
use super::plan::{Gap, PER_VARIABLE, Planned};
use crate::base::bytes::Bytes;
use crate::engines::polytope::problem::{Problem, Range};
use crate::{Budget, Stopped};

/// What a plan takes for each constraint and term, as a problem or as a graph.
const PER_CONSTRAINT: Bytes = Bytes(128);
const PER_TERM: Bytes = Bytes(16);

impl System {
    pub(super) fn plan(&self, budget: &Budget) -> Result<Planned, Stopped> {
        self.plan_for(|_| true, budget)
    }

    /// The values of the variables that are not needed may be wrong, but no count is.
    pub(super) fn plan_for(
        &self,
        is_needed: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Planned, Stopped> {
        budget.allow(self.plan_bytes())?;
        if let Some(graph) = self.as_graph() {
            return Planned::of_graph(graph, budget);
        }
        let shown = self.names().len();
        let model = self.relaxation(budget)?.model;
        let mut planned = model.plan(shown, |it| it < shown && is_needed(it), budget)?;
        if let Planned::Ready(plan) = &mut planned {
            plan.shown = shown;
        }
        Ok(planned)
    }

    fn plan_bytes(&self) -> Bytes {
        let constraints = self.constraints().len();
        let rules = self.rules.iter().flat_map(|it| it.0.expressions()).map(|it| it.bytes() * 4);
        PER_VARIABLE * self.names().len()
            + PER_CONSTRAINT * constraints
            + PER_TERM * self.terms()
            + rules.sum()
    }

    /// Without its rules.
    pub(super) fn linear_problem(&self) -> Problem {
        Problem::of(self.names().len(), self.constraints().map(|it| (it.terms, it.limits())))
    }

    pub(super) fn relaxation(&self, budget: &Budget) -> Result<Relaxation, Stopped> {
        budget.allow(self.plan_bytes())?;
        let mut relaxation = Relaxation::new(self.linear_problem());
        for (rule, _) in &self.rules {
            budget.step()?;
            relaxation.add(rule);
        }
        Ok(relaxation)
    }
}

impl Model {
    /// So many of its variables are the user's. Where only its choices may bound one, their cases tell.
    pub(super) fn plan(
        mut self,
        shown: usize,
        is_needed: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Planned, Stopped> {
        if self.is_linear() {
            return Planned::of(self.problem, budget);
        }
        let impossible = Ok(Planned::Impossible(None));
        let Some(open) = self.clone().encoded(&is_needed, budget)? else { return impossible };
        if open.is_linear() {
            return Planned::of(open.problem, budget);
        }
        for variable in (0..shown).filter(|&it| !open.problem.ranges[it].is_bounded()) {
            match open.ends(variable, budget)? {
                None => return impossible,
                Some([Some(low), Some(high)]) => {
                    self.problem.ranges[variable] = Range { low, high }
                }
                Some(ends) => {
                    let lacks = ends.map(|end| end.is_none());
                    return Ok(Planned::Endless(Gap { variable, lacks }));
                }
            }
        }
        match self.encoded(is_needed, budget)? {
            None => impossible,
            Some(model) if model.is_linear() => Planned::of(model.problem, budget),
            // A switch or a helper would be too large.
            Some(_) => Err(Stopped::Unbounded),
        }
    }
}
