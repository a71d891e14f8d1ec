//! A minimal set of lines that no integers meet, by a deletion filter.

use foldhash::{HashMap, HashSet};

use super::branching::Branching;
use super::plan::Plan;
use super::problem::Problem;
use super::{Conflict, Constraint, Relation, System, search};
use crate::base::deletion_filter::shrink;
use crate::{Budget, Stopped};

/// Without bounds, branch and bound need not end. A line stays if so many nodes cannot tell.
const MAX_NODES: u64 = 2000;
/// A longer cycle is given as it is: the filter takes time in the square of its length.
const MAX_FILTERED_CYCLE: usize = 1000;

/// How hard to try to refute some constraints.
#[derive(Clone, Copy)]
enum Effort {
    Propagation,
    Search,
}

impl Effort {
    fn refutes(self, constraints: &[Constraint], budget: &Budget) -> Result<bool, Stopped> {
        let Some(problem) = renumbered(constraints).presolved(budget)? else { return Ok(true) };
        if let Self::Propagation = self {
            return Ok(false);
        }
        let plan = Plan::split(problem);
        for problem in plan.parts.iter().map(|part| &part.problem) {
            let is_refuted = match problem.is_bounded() {
                true => search::solve(problem, budget)?.is_none(),
                false => match Branching::new(problem, budget)? {
                    Some(mut branching) => branching.search(MAX_NODES, budget)? == Some(false),
                    None => true,
                },
            };
            if is_refuted {
                return Ok(true);
            }
        }
        Ok(plan.differences.solve(budget)?.is_none())
    }
}

/// A problem of just the variables that these constraints have.
fn renumbered(constraints: &[Constraint]) -> Problem {
    let mut variables = Vec::from_iter(constraints.iter().flat_map(|it| it.terms).map(|it| it.0));
    variables.sort_unstable();
    variables.dedup();
    let indices: HashMap<_, _> = variables.into_iter().zip(0..).collect();
    let terms = |it: &Constraint| Vec::from_iter(it.terms.iter().map(|it| (indices[&it.0], it.1)));
    let terms = Vec::from_iter(constraints.iter().map(terms));
    let each = constraints.iter().zip(&terms).map(|(&it, terms)| Constraint { terms, ..it });
    Problem::of(indices.len(), each)
}

impl System {
    /// For a system without a solution. A difference system comes with a negative cycle.
    pub(super) fn conflict(
        &self,
        cycle: Option<Conflict>,
        budget: &Budget,
    ) -> Result<Conflict, Stopped> {
        let lines: Option<HashSet<_>> = cycle.as_ref().map(|cycle| cycle.lines().collect());
        if let Some(cycle) = cycle.as_ref().filter(|it| it.constraints.len() > MAX_FILTERED_CYCLE) {
            return Ok(cycle.clone());
        }
        // The cycle may rest on equations that fix a name.
        let is_suspect = |it: &Constraint| {
            let on_cycle = lines.as_ref().zip(it.line).is_none_or(|(on, line)| on.contains(&line));
            on_cycle || it.relation == Relation::Equal
        };
        let suspects = Vec::from_iter(self.constraints().filter(is_suspect));
        let mut kept =
            Vec::from_iter(suspects.chunk_by(|a, b| a.line.is_some() && a.line == b.line));
        // The filter drops from the back. Bounds go last, as they keep each test finite.
        kept.sort_by_key(|line| line.iter().any(|constraint| constraint.terms.len() != 1));
        // Propagation finds the small conflicts that a person can follow.
        for effort in [Effort::Propagation, Effort::Search] {
            let conflicts = |lines: &[&[Constraint]]| effort.refutes(&lines.concat(), budget);
            if conflicts(&kept)? {
                shrink(&mut kept, conflicts)?;
            }
        }
        let mut constraints = kept.concat();
        shrink(&mut constraints, |some| Effort::Search.refutes(some, budget))?;
        constraints.sort_by_key(|constraint| constraint.line);
        let spelt = |it: Constraint| (it.line.unwrap_or(0), self.spell(it));
        let found =
            Conflict { constraints: constraints.into_iter().map(spelt).collect(), weight: None };
        // A cycle also says what its constraints add up to.
        let is_same = lines.is_some_and(|lines| lines == found.lines().collect());
        Ok(cycle.filter(|_| is_same).unwrap_or(found))
    }
}
