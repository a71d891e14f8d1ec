//! The cones of any polytope, as a method.

use std::sync::Arc;

use dashu_int::UBig;

use super::cones::{ConeSum, Groups};
use super::forms::Form;
use super::lattice::Lattice;
use super::marginals::Marginals;
use super::problem::Problem;
use super::walk::Walk;
use crate::base::bytes::Bytes;
use crate::engines::portfolio::{Counted, Goal, Method, Progress, TUNING, Turn, Work};
use crate::{Budget, Stopped};

/// With more dimensions, few polytopes have few enough vertices.
const MAX_USUAL_DIMENSION: usize = 30;

/// The marginals of a variable take about as long as so many counts.
const WALKS: Work = 4;

pub struct Cones {
    problem: Arc<Problem>,
    goal: Goal,
    sum: Option<ConeSum<Walk>>,
    /// Once it has counted, with that count.
    marginals: Option<(Marginals, UBig)>,
}

impl Cones {
    pub fn new(problem: Arc<Problem>, goal: Goal) -> Self {
        Self { problem, goal, sum: None, marginals: None }
    }

    /// `None` if the fallback is quicker, as the values or the solutions are few.
    fn marginals(&self, count: &UBig, budget: &Budget) -> Result<Option<Marginals>, Stopped> {
        let Goal::Marginals(wanted) = &self.goal else { return Ok(None) };
        let lattice = Lattice::of(&self.problem, budget)?.expect("it has been solved");
        let all = lattice.forms().all.into_iter().zip(&self.problem.ranges).enumerate();
        let waiting = Vec::from_iter(
            all.filter(|it| wanted[it.0]).map(|(at, (form, range))| (at, form, range.width())),
        );
        let (values, walks) =
            (waiting.iter().map(|it| it.2 + 1).sum::<u64>(), WALKS * waiting.len() as Work);
        let listing = count * TUNING.listed_value * self.problem.len();
        if values < walks || listing < (self.work() * walks).into() {
            return Ok(None);
        }
        let walk = Walk::new(&self.problem, &lattice, budget)?.expect("it has been walked");
        Ok(Some(Marginals::new(walk, waiting, wanted.len(), self.work())))
    }

    pub fn has_many_dimensions(problem: &Problem) -> bool {
        Walk::estimate(problem).dimension > MAX_USUAL_DIMENSION
    }
}

impl Method for Cones {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        let counted = |count| Ok(Progress::Counted(Counted::of(count)));
        if let Some((marginals, count)) = &mut self.marginals {
            return match marginals.advance(turn, budget)? {
                Progress::Unsuited => counted(std::mem::take(count)),
                progress => progress.then(|histograms| Ok(Counted::of_histograms(histograms))),
            };
        }
        let sum = match &mut self.sum {
            Some(sum) => sum,
            None if !Walk::may_suit(&self.problem) => return Ok(Progress::Unsuited),
            None if Walk::least_work(&self.problem) > turn.allowance => {
                return Ok(Progress::Paused);
            }
            none => {
                let Some(lattice) = Lattice::of(&self.problem, budget)? else {
                    return counted(UBig::ZERO);
                };
                if lattice.coordinates.is_empty() {
                    return counted(
                        lattice.forms().all.iter().all(Form::starts_within_bounds).into(),
                    );
                }
                let Some(walk) = Walk::new(&self.problem, &lattice, budget)? else {
                    return Ok(Progress::Unsuited);
                };
                none.insert(Groups::search(walk, budget)?)
            }
        };
        match sum.advance(turn.allowance, budget)? {
            Progress::Counted(groups) => {
                let count = groups.count();
                let Some(marginals) = self.marginals(&count, budget)? else {
                    return counted(count);
                };
                (self.sum, self.marginals) = (None, Some((marginals, count)));
                self.advance(turn, budget)
            }
            other => other.then(|groups| Ok(Counted::of(groups.count()))),
        }
    }

    fn work(&self) -> Work {
        self.sum.iter().map(ConeSum::work).chain(self.marginals.iter().map(|it| it.0.work)).sum()
    }

    fn bytes(&self) -> Bytes {
        self.sum
            .iter()
            .map(ConeSum::bytes)
            .chain(self.marginals.iter().map(|it| it.0.bytes()))
            .sum()
    }
}
