//! Steps through the solutions of a part of sums, as often as the odometer asks.

use std::sync::Arc;

use super::search::{self, Points};
use crate::base::bytes::Bytes;
use crate::engines::polytope::problem::Problem;
use crate::engines::portfolio::Lister;
use crate::{Budget, Stopped};

/// A part whose solutions have at most so many values in all is searched once, and then replayed.
/// So is any with just one solution.
const MAX_REPLAYED: usize = 64;

pub struct Wheel {
    problem: Arc<Problem>,
    /// The search that is under way.
    points: Option<Points>,
    /// The first solutions, and whether they are all.
    known: Vec<Vec<i64>>,
    knows_all: bool,
    position: usize,
    rises: Vec<i128>,
    bytes: Bytes,
}

impl Wheel {
    pub fn new(problem: Arc<Problem>) -> Self {
        let bytes = search::bytes(&problem) + Bytes::of::<[i64; 4]>(MAX_REPLAYED);
        let (known, rises) = Default::default();
        Self { problem, points: None, known, knows_all: false, position: 0, rises, bytes }
    }
}

impl Lister for Wheel {
    fn advance(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        let (problem, budget) = (&self.problem, &budget.reserve(self.bytes)?);
        let values = match &mut self.points {
            _ if self.knows_all => self.known.get(self.position).cloned(),
            Some(points) => points.next(problem, budget)?,
            none => none.insert(Points::new(problem, budget)?).next(problem, budget)?,
        };
        let Some(values) = values else {
            self.knows_all = self.position == self.known.len();
            (self.points, self.position) = (None, 0);
            return Ok(false);
        };
        self.rises = problem.rises(&values);
        if self.position == self.known.len() && self.position * values.len() < MAX_REPLAYED {
            self.known.push(values);
        }
        self.position += 1;
        Ok(true)
    }

    fn values(&self) -> &[i128] {
        &self.rises
    }

    fn bytes(&self) -> Bytes {
        self.bytes
    }
}
