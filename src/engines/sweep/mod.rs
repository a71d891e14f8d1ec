//! A sweep fixes the variables in an order that keeps few rows open. A state is what each open row
//! has still to spare, and equal states are merged. That is the transfer-matrix method.
//!
//! Open rows that are twins are sorted within the state, as Miller and Harrison do for tables.

mod backward;
mod classes;
mod draw;
mod estimate;
mod forward;
mod layer;
mod order;
mod plan;
mod step;

use std::sync::Arc;

use dashu_int::UBig;

use super::portfolio::{Counted, Goal, Histograms, Method, Progress, Turn, Work};
use super::shifted::{Shifted, Twins};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Stopped};
use draw::Sampler;
use forward::{Forward, Ways};
use plan::Plan;
use step::Step;

/// Planning one order, for each variable and term.
const PLANNING: Work = 12;
/// Another order is worth planning once the best so far meets this many states for each of those.
const WORTH_PLANNING: f64 = 12.0;
/// Sorting costs marginals and ranges some passes, so it must save this factor in each.
const WORTH_SORTING: f64 = 8.0;

pub struct Sweep {
    part: Arc<Shifted>,
    goal: Goal,
    forward: Option<Forward>,
    order: Vec<usize>,
    /// For marginals and ranges, each variable's representative, and those that still lack theirs.
    representatives: Vec<usize>,
    is_pending: Vec<bool>,
    histograms: Histograms,
    ranges: Vec<[i128; 2]>,
    held: Bytes,
    work: Work,
}

impl Sweep {
    pub fn new(part: Arc<Shifted>, goal: Goal) -> Self {
        let (order, representatives, is_pending, histograms, ranges) = Default::default();
        let (part, forward, held) = (part.widened().map_or(part, Arc::new), None, Bytes::ZERO);
        Self {
            part,
            goal,
            forward,
            order,
            representatives,
            is_pending,
            histograms,
            ranges,
            held,
            work: 0,
        }
    }

    /// The plan with the fewest states.
    fn plan(&mut self, budget: &Budget) -> Result<Option<Plan>, Stopped> {
        let (part, twins) = (&*self.part, &Twins::new(&self.part));
        let (size, mut best) = (part.len() + part.terms(), None::<(Plan, Vec<usize>)>);
        let mut plan = |order: &[usize], sorts, most, budget: &Budget| {
            self.work += PLANNING * size as Work;
            Plan::of((part, twins), order, sorts, most, budget)
        };
        for order in order::candidates(part, twins) {
            let (most, held) =
                best.iter().fold((f64::MAX, Bytes::ZERO), |_, it| (it.0.cost(), it.0.bytes));
            let found = plan(&order, true, most, &budget.less(held))?;
            best = found.map(|found| (found, order)).or(best);
            if best.as_ref().is_some_and(|it| it.0.cost() < WORTH_PLANNING * size as f64) {
                break;
            }
        }
        let Some((best, order)) = best else { return Ok(None) };
        let Some(wanted) = self.goal.wanted() else {
            return Ok(Some(best));
        };
        (self.order, self.is_pending) = (order, vec![false; part.len()]);
        self.representatives = twins.representatives();
        let asked =
            self.representatives.iter().zip(wanted.iter()).filter(|(_, is_wanted)| **is_wanted);
        asked.for_each(|(&variable, _)| self.is_pending[variable] = true);
        (self.histograms, self.ranges) = (vec![Vec::new(); part.len()], vec![[0; 2]; part.len()]);
        if best.steps.iter().all(|step| !step.is_mixed) {
            return Ok(Some(best));
        }
        let unsorted =
            plan(&self.order, false, best.cost() * WORTH_SORTING, &budget.less(best.bytes))?;
        Ok(unsorted.or(Some(best)))
    }

    fn start(&self, plan: Plan) -> Forward {
        let ways = match (&self.goal, self.part.ring(&self.goal)) {
            (_, Some(ring)) => Ways::Remainders(ring, vec![ring.of(1)]),
            (Goal::Marginals(_), _) => Ways::Kept(vec![vec![UBig::ONE]]),
            (Goal::Ranges(_), _) => Ways::Unwanted,
            _ => Ways::Exact(vec![UBig::ONE]),
        };
        Forward::new(plan, ways, !matches!(self.goal, Goal::Count | Goal::Remainder(_)))
    }

    /// Whether a step gives what some variable still lacks.
    fn is_telling(&self, step: &Step) -> bool {
        !step.is_mixed && self.is_pending[self.representatives[step.variable]]
    }

    /// What the pass back takes.
    fn work_back(&self, forward: &Forward) -> Work {
        let layers = forward.plan.steps.iter().zip(forward.layers.iter().flatten());
        let words = forward.count().as_words().len() as Work;
        let each = |(step, layer): (&Step, &layer::Layer)| {
            let sums = (layer.points.len() + layer.spans.len()) as Work;
            match self.goal {
                Goal::Marginals(_) if self.is_telling(step) => {
                    let product = 3 + words * words / 40;
                    backward::products(step, layer).saturating_mul(product) + sums * (2 + words / 8)
                }
                _ => sums * 2,
            }
        };
        layers.map(each).fold(0, Work::saturating_add)
    }

    /// Takes from a finished pass what it tells of the pending variables.
    fn pass_back(&mut self, forward: &Forward, budget: &Budget) -> Result<(), Stopped> {
        let tables =
            (&forward.plan.steps[..], &forward.layers.as_ref().expect("they are kept")[..]);
        let Self { representatives, is_pending, histograms, ranges, .. } = self;
        let mut take = |step: &Step| {
            !step.is_mixed && std::mem::take(&mut is_pending[representatives[step.variable]])
        };
        let Ways::Kept(ways) = &forward.ways else {
            let found = |step: &Step, ends| {
                if take(step) {
                    ranges[representatives[step.variable]] = ends;
                }
            };
            return backward::ranges(tables, found, budget);
        };
        let found = |step: &Step, counts| histograms[representatives[step.variable]] = counts;
        backward::histograms(tables, ways, take, found, budget)
    }

    /// A plan that starts with this variable's row, so that no sorting hides that.
    fn plan_from(&mut self, variable: usize, budget: &Budget) -> Result<Option<Plan>, Stopped> {
        self.work += PLANNING * (self.part.len() + self.part.terms()) as Work;
        let order = order::led_by(&self.part, &self.order, variable);
        Plan::of((&self.part, &Twins::new(&self.part)), &order, true, f64::MAX, budget)
    }

    fn counted(&mut self, count: UBig) -> Counted {
        let Some(wanted) = self.goal.wanted() else {
            return Counted::of(count);
        };
        let each = self.representatives.iter().zip(wanted.iter());
        if let Goal::Ranges(_) = self.goal {
            return Counted::of_ranges(each.map(|(&first, _)| self.ranges[first]).collect());
        }
        let own = |(&first, &is_wanted): (&usize, &bool)| match is_wanted {
            true => self.histograms[first].clone(),
            false => Vec::new(),
        };
        Counted::of_histograms(each.map(own).collect())
    }
}

impl Method for Sweep {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        if self.part.rows.iter().any(|row| row.swing > plan::MAX_SWING) {
            return Ok(Progress::Unsuited);
        }
        if self.forward.is_none() {
            self.forward = self.plan(budget)?.map(|plan| self.start(plan));
        }
        while let Some(mut forward) = self.forward.take() {
            let is_done = forward.advance(&mut self.work, turn, &budget.less(self.held))?;
            if !forward.has_states() {
                return Ok(Progress::Counted(Counted::of(UBig::ZERO)));
            }
            let back = if is_done { self.work_back(&forward) } else { Work::MAX };
            if back > 0 && self.work.saturating_add(back) > turn.to_finish || !is_done {
                self.forward = Some(forward);
                return Ok(Progress::Paused);
            }
            self.work += back;
            let count = forward.count();
            match &self.goal {
                Goal::Count | Goal::Remainder(_) => {
                    return Ok(Progress::Counted(Counted::of(count)));
                }
                Goal::Draws => {
                    let tables = (forward.plan, forward.layers.expect("they are kept"));
                    let sampler = Sampler::new(self.part.clone(), tables, draw::PRECISION, budget)?;
                    let (bytes, draw) =
                        (sampler.bytes, move |rng: &mut _, budget: &_| sampler.draw(rng, budget));
                    return Ok(Progress::Counted(Counted::with_draws(count, bytes, draw)));
                }
                Goal::Marginals(wanted) => {
                    let widths = self.part.widths.iter().zip(wanted.iter()).filter(|it| *it.1);
                    self.held = Exact.bytes(&count) * widths.map(|it| 2 * *it.0 as usize + 2).sum();
                }
                Goal::Ranges(_) => {}
            }
            self.pass_back(&forward, &budget.reserve(self.held + forward.bytes())?)?;
            drop(forward);
            let Some(&next) =
                self.order.iter().find(|&&it| self.is_pending[self.representatives[it]])
            else {
                return Ok(Progress::Counted(self.counted(count)));
            };
            self.forward =
                self.plan_from(next, &budget.less(self.held))?.map(|plan| self.start(plan));
        }
        Ok(Progress::Unsuited)
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> Bytes {
        self.held + self.forward.iter().map(Forward::bytes).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::engines::polytope::problem::{Problem, Range, Row};

    /// With one bit, most weights are rounded up by much.
    #[test]
    fn rounded_weights_draw_uniformly() {
        let link = |at| Row { terms: vec![(at, 1), (at + 1, 2)], limits: [None, Some(4.into())] };
        let problem = Problem {
            ranges: vec![Range { low: 0, high: 2 }; 5],
            rows: (0..4).map(link).collect(),
        };
        let (part, budget) = (Arc::new(Shifted::of(&problem).unwrap()), &Budget::default());
        let mut sweep = Sweep::new(part.clone(), Goal::Draws);
        let plan = sweep.plan(budget).unwrap().unwrap();
        let mut forward = sweep.start(plan);
        assert!(
            forward
                .advance(&mut 0, Turn { allowance: Work::MAX, to_finish: Work::MAX }, budget)
                .unwrap()
        );
        let count = usize::try_from(forward.count()).unwrap();
        let sampler =
            Sampler::new(part, (forward.plan, forward.layers.unwrap()), 1, budget).unwrap();
        let (mut times, mut rng) = (std::collections::BTreeMap::new(), Rng::new(1));
        for _ in 0..1000 * count {
            *times.entry(sampler.draw(&mut rng, budget).unwrap()).or_insert(0) += 1;
        }
        assert!(
            times.len() == count && times.values().all(|it| (860..1140).contains(it)),
            "{times:?}"
        );
    }
}
