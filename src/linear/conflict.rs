//! A minimal set of lines that no integers meet, by a deletion filter.

use foldhash::{HashMap, HashSet};

use super::best::Best;
use super::blocks::Blocks;
use super::choices::{Form, Relaxation};
use super::source::Item;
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
    fn refutes(self, system: &System, items: &[Item], budget: &Budget) -> Result<bool, Stopped> {
        let (mut constraints, mut rules) = (Vec::new(), Vec::new());
        for &item in items {
            match item {
                Item::Constraint(index) => constraints.push(system.constraint(index)),
                Item::Rule(index) => rules.push(&system.rules[index].0),
            }
        }
        if rules.is_empty() {
            return self.refutes_linear(&constraints, budget);
        }
        let constraints = constraints.iter().map(|it| (it.terms, it.limits()));
        let mut relaxation = Relaxation::new(Problem::of(system.names().len(), constraints));
        rules.into_iter().for_each(|rule| relaxation.add(rule));
        let Some(model) = relaxation.model.encoded(|_| false, budget)? else { return Ok(true) };
        if model.is_linear() || matches!(self, Self::Propagation) {
            return self.refutes_problem(model.problem, budget);
        }
        match budget.within(MAX_LOOKS, |budget| model.best(&Form::default(), budget)) {
            Err(Stopped::Unbounded) => Ok(false),
            found => Ok(matches!(found?.0, Some(Best::None))),
        }
    }

    fn refutes_linear(self, constraints: &[Constraint], budget: &Budget) -> Result<bool, Stopped> {
        let (variables, terms) = renumbered(constraints);
        let constraints =
            constraints.iter().zip(&terms).map(|(&it, terms)| Constraint { terms, ..it });
        if let Some(graph) = differences::graph(variables, constraints.clone()) {
            return Ok(Bounds::of(&graph, budget)?.is_err());
        }
        self.refutes_problem(
            Problem::of(variables, constraints.map(|it| (it.terms, it.limits()))),
            budget,
        )
    }

    fn refutes_problem(self, problem: Problem, budget: &Budget) -> Result<bool, Stopped> {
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
            return self.minimal(self.items().collect(), budget);
        };
        let item = |edge: &Edge| Item::Constraint(edge.source as usize);
        let source = |edge: &Edge| self.constraint(edge.source as usize);
        let first = (0..cycle.len()).min_by_key(|&index| cycle[index].source);
        cycle.rotate_left(first.expect("a cycle has an edge"));
        let spelt = |edge: &Edge| (self.source(item(edge)), self.spell_edge(*edge));
        let weight = Some(cycle.iter().map(|edge| edge.weight).sum());
        let (constraints, items) = cycle.iter().map(|edge| (spelt(edge), item(edge))).unzip();
        let as_cycle = Conflict { constraints, items, weight };
        match &cycle[..] {
            // Both sides of an equation such as 3x - 3y = 1, once they are rounded.
            [one, other]
                if one.source == other.source
                    && source(one).as_difference(None, |_| None).is_ok() =>
            {
                return self.minimal(vec![item(one)], budget);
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
        let is_suspect = |&index: &usize| {
            let it = self.constraint(index);
            it.line.is_none_or(|line| lines.contains(&line))
                || (needs_values && it.relation == Relation::Equal)
        };
        let suspects =
            Vec::from_iter((0..self.constraints().len()).filter(is_suspect).map(Item::Constraint));
        if suspects.len() == cycle.len() {
            return Ok(as_cycle);
        }
        let found = self.minimal(suspects, budget)?;
        // A cycle also says what its constraints add up to.
        Ok(if lines == found.lines().collect() { as_cycle } else { found })
    }

    /// Among constraints that conflict: first the fewest lines, and then the fewest of theirs.
    fn minimal(&self, mut suspects: Vec<Item>, budget: &Budget) -> Result<Conflict, Stopped> {
        if suspects.iter().all(|&item| self.line(item).is_some()) {
            suspects.sort_by_key(|&item| self.line(item));
        }
        let share_line =
            |&a: &Item, &b: &Item| self.line(a).is_some() && self.line(a) == self.line(b);
        let is_bound = |item: &Item| matches!(*item, Item::Constraint(it) if self.constraint(it).terms.len() == 1);
        let mut kept = Vec::from_iter(suspects.chunk_by(share_line));
        // The filter drops from the back. Bounds go last, as they keep each test finite.
        kept.sort_by_key(|line| !line.iter().all(is_bound));
        // Propagation finds the small conflicts that a person can follow.
        for effort in [Effort::Propagation, Effort::Search] {
            let conflicts = |lines: &[&[Item]]| effort.refutes(self, &lines.concat(), budget);
            if conflicts(&kept)? {
                shrink(&mut kept, conflicts)?;
            }
        }
        let mut items = kept.concat();
        shrink(&mut items, |some| Effort::Search.refutes(self, some, budget))?;
        items.sort_by_key(|&item| self.line(item));
        let spelt = |item| (self.source(item), self.spell_item(item));
        Ok(Conflict {
            constraints: items.iter().copied().map(spelt).collect(),
            items,
            weight: None,
        })
    }
}
