//! The cones of any polytope, as a method.

use std::sync::Arc;

use dashu_int::UBig;

use super::cones::ConeSum;
use super::lattice::{Form, Lattice};
use super::problem::Problem;
use super::walk::Walk;
use crate::base::bytes::Bytes;
use crate::engines::portfolio::{Counted, Goal, Method, Progress, Turn, Work};
use crate::{Budget, Stopped};

/// With more dimensions, few polytopes have few enough vertices.
const MAX_USUAL_DIMENSION: usize = 30;

pub struct Cones {
    problem: Arc<Problem>,
    sum: Option<ConeSum<Walk>>,
}

impl Cones {
    pub fn new(problem: Arc<Problem>, _: Goal) -> Self {
        Self { problem, sum: None }
    }

    pub fn has_many_dimensions(problem: &Problem) -> bool {
        Walk::estimate(problem).dimension > MAX_USUAL_DIMENSION
    }
}

impl Method for Cones {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        let counted = |count| Ok(Progress::Counted(Counted::of(count)));
        let sum = match &mut self.sum {
            Some(sum) => sum,
            None if !Walk::may_suit(&self.problem) => return Ok(Progress::Unsuited),
            None if Walk::estimate(&self.problem).least_work() > turn.allowance => {
                return Ok(Progress::Paused);
            }
            none => {
                let Some(lattice) = Lattice::of(&self.problem, budget)? else {
                    return counted(UBig::ZERO);
                };
                if lattice.coordinates.is_empty() {
                    return counted(lattice.forms().iter().all(starts_within_bounds).into());
                }
                let Some(walk) = Walk::new(&self.problem, &lattice, budget)? else {
                    return Ok(Progress::Unsuited);
                };
                none.insert(ConeSum::new(walk, budget)?)
            }
        };
        sum.advance(turn.allowance, budget)?.then(|count| Ok(Counted::of(count)))
    }

    fn work(&self) -> Work {
        self.sum.iter().map(ConeSum::work).sum()
    }

    fn bytes(&self) -> Bytes {
        self.sum.iter().map(ConeSum::bytes).sum()
    }
}

fn starts_within_bounds(Form { start, bounds: [low, high], .. }: &Form) -> bool {
    low.iter().all(|low| low <= start) && high.iter().all(|high| start <= high)
}
