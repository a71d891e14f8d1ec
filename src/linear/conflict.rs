//! A minimal set of lines that no integers meet, by a deletion filter.

use foldhash::{HashMap, HashSet};

use super::blocks::Blocks;
use super::{Conflict, Constraint, Relation, System, differences};
use crate::base::deletion_filter::shrink;
use crate::engines::graph::{Bounds, Edge, NegativeCycle};
use crate::engines::polytope::branching::Branching;
use crate::engines::polytope::problem::Problem;
use crate::{Budget, Stopped};

/// Without bounds, a system can be far harder. A line stays if neither so many looks at the budget
/// nor so many nodes of branch and bound can tell.
const MAX_LOOKS: u64 = 20_000;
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
        let (variables, terms) = renumbered(constraints);
        let constraints =
            constraints.iter().zip(&terms).map(|(&it, terms)| Constraint { terms, ..it });
        if let Some(graph) = differences::graph(variables, constraints.clone()) {
            return Ok(Bounds::of(&graph, budget)?.is_err());
        }
        let problem = Problem::of(variables, constraints.map(|it| (it.terms, it.limits())));
        let Some(problem) = problem.presolved(budget)? else { return Ok(true) };
        if let Self::Propagation = self {
            return Ok(false);
        }
        let blocks = Blocks::of(problem);
        for problem in blocks.others.iter().map(|block| &block.problem) {
            let most = if problem.is_bounded() { u64::MAX } else { MAX_LOOKS };
            let is_refuted = match budget.within(most, |budget| problem.has_solution(budget))?.0 {
                Some(has_solution) => !has_solution,
                None => match Branching::new(problem, budget)? {
                    Some(mut branching) => branching.find(None, MAX_NODES, budget)? == Some(None),
                    None => true,
                },
            };
            if is_refuted {
                return Ok(true);
            }
        }
        Ok(Bounds::of(&blocks.graph, budget)?.is_err())
    }
}

/// How many variables these constraints have, and their terms among just those.
fn renumbered(constraints: &[Constraint]) -> (usize, Vec<Vec<(usize, i64)>>) {
    let mut variables = Vec::from_iter(constraints.iter().flat_map(|it| it.terms).map(|it| it.0));
    variables.sort_unstable();
    variables.dedup();
    let indices: HashMap<_, _> = variables.into_iter().zip(0..).collect();
    let terms = |it: &Constraint| Vec::from_iter(it.terms.iter().map(|it| (indices[&it.0], it.1)));
    (indices.len(), constraints.iter().map(terms).collect())
}

impl System {
    /// For a system without a solution. A difference system comes with a negative cycle.
    pub(super) fn conflict(
        &self,
        cycle: Option<NegativeCycle>,
        budget: &Budget,
    ) -> Result<Conflict, Stopped> {
        let Some(mut cycle) = cycle else {
            return self.minimal(self.constraints().collect(), budget);
        };
        let source = |edge: &Edge| self.constraint(edge.source as usize);
        let first = (0..cycle.len()).min_by_key(|&index| cycle[index].source);
        cycle.rotate_left(first.expect("a cycle has an edge"));
        let spelt = |edge: &Edge| (source(edge).line.unwrap_or(0), self.spell_edge(*edge));
        let weight = Some(cycle.iter().map(|edge| edge.weight).sum());
        let as_cycle = Conflict { constraints: cycle.iter().map(spelt).collect(), weight };
        match &cycle[..] {
            // Both sides of an equation such as 3x - 3y = 1, once they are rounded.
            [one, other]
                if one.source == other.source
                    && source(one).as_difference(None, |_| None).is_ok() =>
            {
                return self.minimal(vec![source(one)], budget);
            }
            _ if cycle.len() > MAX_FILTERED_CYCLE || source(&cycle[0]).line.is_none() => {
                return Ok(as_cycle);
            }
            _ => {}
        }
        // Its lines may hold a shorter cycle, and it may rest on equations that fix a name.
        let lines: HashSet<_> = as_cycle.lines().collect();
        let needs_values =
            cycle.iter().any(|edge| source(edge).as_difference(None, |_| None).is_err());
        let is_suspect = |it: &Constraint| {
            it.line.is_none_or(|line| lines.contains(&line))
                || (needs_values && it.relation == Relation::Equal)
        };
        let suspects = Vec::from_iter(self.constraints().filter(is_suspect));
        if suspects.len() == cycle.len() {
            return Ok(as_cycle);
        }
        let found = self.minimal(suspects, budget)?;
        // A cycle also says what its constraints add up to.
        Ok(if lines == found.lines().collect() { as_cycle } else { found })
    }

    /// Among constraints that conflict: first the fewest lines, and then the fewest of theirs.
    fn minimal(&self, suspects: Vec<Constraint>, budget: &Budget) -> Result<Conflict, Stopped> {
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
        Ok(Conflict { constraints: constraints.into_iter().map(spelt).collect(), weight: None })
    }
}
