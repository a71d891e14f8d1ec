//! The ends of ranges in a block that is several networks laid over each other, such as a table with
//! subtotals both ways. One network bounds a variable, and others repair what reaching that bound breaks.

use std::collections::BinaryHeap;

use super::network::Network;
use crate::engines::flow::Circulation;
use crate::engines::graph::Adjacency;
use crate::engines::polytope::problem::{Problem, Range, Row};
use crate::{Budget, Stopped};

/// The repairs for one end.
const MAX_REPAIRS: usize = 40;
/// It is given up once it has failed this much more often than not.
const CREDIT: u32 = 3;

pub struct Repairer<'a> {
    problem: &'a Problem,
    rows_of: Adjacency,
    solution: Vec<i64>,
    credit: u32,
}

impl<'a> Repairer<'a> {
    /// For a bounded block of plain sums. Where most variables are only 0 or 1, flows tell little.
    pub fn new(problem: &'a Problem, solution: &[i64]) -> Option<Self> {
        let entries = problem.rows.iter().enumerate();
        let entries = entries.flat_map(|(row, it)| it.terms.iter().map(move |it| (it.0, row)));
        let are_plain = problem.rows.iter().flat_map(|it| &it.terms).all(|it| it.1.abs() == 1);
        (are_plain && problem.is_bounded() && problem.median_width() > 1).then(|| Self {
            problem,
            rows_of: Adjacency::new(problem.len(), entries),
            solution: solution.to_vec(),
            credit: CREDIT,
        })
    }

    pub fn is_worth_trying(&self) -> bool {
        self.credit > 0
    }

    /// A bound on one side of a variable, and perhaps a solution that reaches it.
    pub fn reach(
        &mut self,
        variable: usize,
        side: usize,
        budget: &Budget,
    ) -> Result<(i64, Option<Vec<i64>>), Stopped> {
        let (mut ranges, mut point) = (self.problem.ranges.clone(), self.solution.clone());
        let around = self.flows(self.rows_of.of(variable), &ranges, &point, budget)?;
        let mut flows = around.expect("the solution is one of the relaxation");
        let end = flows.reach(variable, side, budget)?.expect("the block is bounded") as i64;
        for _ in 0..MAX_REPAIRS {
            // What has moved is held, or the next repair would only undo this one.
            for ((value, range), &flow) in point.iter_mut().zip(&mut ranges).zip(flows.flows()) {
                if std::mem::replace(value, flow as i64) != flow as i64 {
                    *range = Range::only(*value);
                }
            }
            ranges[variable] = Range::only(end);
            let Some(broken) = self.problem.rows.iter().position(|it| !it.is_met_by(&point)) else {
                self.solution.clone_from(&point);
                self.credit += 1;
                return Ok((end, Some(point)));
            };
            let mut repaired = self.flows([broken], &ranges, &point, budget)?;
            if repaired.is_none() {
                ranges.clone_from(&self.problem.ranges);
                ranges[variable] = Range::only(end);
                repaired = self.flows([broken], &ranges, &point, budget)?;
            }
            let Some(repaired) = repaired else { break };
            flows = repaired;
        }
        self.credit -= 1;
        Ok((end, None))
    }

    /// Meets as many rows around these as make a network. Those come first that share the widest ranges
    /// with the ones so far, as a narrow variable passes on little.
    fn flows(
        &self,
        first: impl IntoIterator<Item = usize>,
        ranges: &[Range],
        near: &[i64],
        budget: &Budget,
    ) -> Result<Option<Circulation>, Stopped> {
        budget.step()?;
        // For each variable, whether a row so far subtracts it, and whether one adds it.
        let mut uses = vec![[false; 2]; ranges.len()];
        let (mut ties, mut rows) = (vec![Some(0u64); self.problem.rows.len()], Vec::<Row>::new());
        let mut queue = BinaryHeap::from_iter(first.into_iter().map(|row| (u64::MAX, row)));
        while let Some((_, index)) = queue.pop() {
            let row = &self.problem.rows[index];
            let fits = |&sign: &i64| {
                row.terms.iter().all(|&(it, weight)| !uses[it][usize::from(weight == sign)])
            };
            let Some(sign) = ties[index].take().and_then(|_| [1, -1].into_iter().find(fits)) else {
                continue;
            };
            for &(variable, weight) in &row.terms {
                uses[variable][usize::from(weight == sign)] = true;
                for other in self.rows_of.of(variable) {
                    if let Some(tie) = &mut ties[other] {
                        *tie = tie.saturating_add(self.problem.ranges[variable].width());
                        queue.push((*tie, other));
                    }
                }
            }
            rows.push(row.clone());
        }
        let relaxation = Problem { ranges: ranges.to_vec(), rows };
        Network::of(&relaxation).expect("its rows were chosen so").circulation(near, budget)
    }
}
