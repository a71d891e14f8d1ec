//! Counts by the cones at the vertices, whatever the ranges. With d variables there are at most
//! C(2d, d) vertices.

mod walk;

use std::sync::Arc;

use super::homogeneous::Graph;
use super::part::Part;
use crate::base::bytes::Bytes;
use crate::engines::polytope::cones::{ConeSum, Groups};
use crate::engines::portfolio::{Counted, Goal, Method, Outlook, Progress, Turn, Work};
use crate::{Budget, Stopped};
use walk::Walk;

/// With more variables, a dense system has more vertices than could ever be visited.
const MAX_DENSE_VARIABLES: usize = 24;
/// Random dense systems have about one in this many of the most vertices.
const TYPICAL: f64 = 4.0;

pub struct Cones {
    graph: Graph,
    sum: Option<ConeSum<Walk>>,
}

impl Cones {
    pub fn new(part: Arc<Part>, _: Goal) -> Self {
        Self { graph: Graph::of(&part), sum: None }
    }

    /// What it takes if the graph is dense.
    fn usual_cost(&self) -> Work {
        let variables = self.graph.zero() as f64;
        let most: f64 =
            (1..=self.graph.zero()).map(|k| (variables + k as f64) / k as f64).product();
        (most / TYPICAL * walk::measures(&self.graph).visit() as f64) as Work
    }
}

impl Method for Cones {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        if self.graph.zero() > walk::MAX_VARIABLES {
            return Ok(Progress::Unsuited);
        }
        if walk::measures(&self.graph).least_work() > turn.allowance {
            return Ok(Progress::Paused);
        }
        let allowance = turn.expecting(self.usual_cost());
        let sum = match &mut self.sum {
            Some(sum) => sum,
            none => none.insert(Groups::search(Walk::new(self.graph.clone()), budget)?),
        };
        sum.advance(allowance, budget)?.then(|groups| Ok(Counted::of(groups.count())))
    }

    fn work(&self) -> Work {
        self.sum.iter().map(ConeSum::work).sum()
    }

    fn bytes(&self) -> Bytes {
        self.sum.iter().map(ConeSum::bytes).sum()
    }

    fn outlook(&self) -> Outlook {
        if self.graph.zero() <= MAX_DENSE_VARIABLES { Outlook::Good } else { Outlook::Hopeless }
    }
}
