//! A model with one variable as its parameter.

use dashu_int::IBig;

use crate::engines::graph::{ConstraintGraph, Edge};
use crate::engines::polytope::problem::{MAX_VALUE, Problem, Range, Row};
use crate::linear::blocks::components;
use crate::linear::choices::Model;
use crate::linear::plan::Planned;
use crate::linear::{Constraint, Relation, System};
use crate::{Budget, Stopped};

#[derive(Clone)]
pub struct Family {
    /// The parameter's own bounds are among the rows.
    pub model: Model,
    pub parameter: usize,
    /// So many variables are the user's. Helpers follow them.
    pub shown: usize,
}

impl Family {
    pub fn of(system: &System, parameter: usize, budget: &Budget) -> Result<Self, Stopped> {
        let mut model = system.relaxation(budget)?.model;
        let range = std::mem::replace(&mut model.problem.ranges[parameter], Range::OPEN);
        model.problem.rows.extend(range.as_row(parameter));
        Ok(Self { model, parameter, shown: system.names().len() })
    }

    pub fn linear(problem: Problem, parameter: usize) -> Self {
        Self { shown: problem.len(), model: Model::of(problem), parameter }
    }

    pub fn problem(&self) -> &Problem {
        &self.model.problem
    }

    /// The parameter's coefficient in a row.
    pub fn weight(&self, row: &Row) -> i64 {
        row.terms.iter().find(|term| term.0 == self.parameter).map_or(0, |term| term.1)
    }

    /// Whether it can be counted at this value, with constants of 64 bits.
    pub fn fits(&self, value: i64) -> bool {
        let fits = |row: &Row| {
            let moved = i128::from(self.weight(row)) * i128::from(value);
            row.limits.iter().flatten().all(|limit| i64::try_from(limit - moved).is_ok())
        };
        value.unsigned_abs() <= MAX_VALUE as u64 && self.problem().rows.iter().all(fits)
    }

    pub fn plan_at(&self, value: i64, budget: &Budget) -> Result<Planned, Stopped> {
        Range::value(value.into()).ok_or(Stopped::Unbounded)?;
        budget.allow(self.model.bytes() * 2)?;
        if let Some(graph) = self.graph_at(value) {
            return Planned::of_graph(graph, budget);
        }
        let mut model = self.model.clone();
        model.problem.ranges[self.parameter] = Range::only(value);
        model.plan(self.shown, |_| false, budget)
    }

    /// `None` unless it has only differences, with constants of 64 bits. Those need no presolve.
    fn graph_at(&self, value: i64) -> Option<ConstraintGraph> {
        self.model.is_linear().then_some(())?;
        let (Problem { ranges, rows }, mut edges) = (self.problem(), Vec::new());
        for (variable, &range) in ranges.iter().enumerate() {
            let ends = if variable == self.parameter { Range::only(value) } else { range }.ends();
            edges.extend(Edge::between(
                Edge::node(variable),
                Edge::ZERO,
                ends.map(|it| it.map(i128::from)),
            ));
        }
        for Row { terms, limits } in rows {
            for (limit, relation) in limits.iter().zip([Relation::AtLeast, Relation::AtMost]) {
                let Some(limit) = limit else { continue };
                let side =
                    Constraint { terms, relation, constant: limit.try_into().ok()?, line: None };
                edges.extend(
                    side.as_difference(None, |it| (it == self.parameter).then_some(value))
                        .ok()?
                        .edges(),
                );
            }
        }
        Some(ConstraintGraph { variables: ranges.len(), edges })
    }

    /// Whether its linear constraints leave no direction without an end, at any value.
    pub fn is_bounded(&self, budget: &Budget) -> Result<bool, Stopped> {
        Ok(self.slopes().plan_at(0, budget)?.ready()?.expect("it has the origin").is_bounded())
    }

    /// Without its choices, and with a·n for each a·n + b. At n = 0 that is its recession cone.
    pub fn slopes(&self) -> Self {
        let mut problem = self.problem().clone();
        for range in &mut problem.ranges {
            let [low, high] = range.ends();
            *range =
                Range { low: low.map_or(range.low, |_| 0), high: high.map_or(range.high, |_| 0) };
        }
        problem
            .rows
            .iter_mut()
            .flat_map(|row| row.limits.iter_mut().flatten())
            .for_each(|it| *it = IBig::ZERO);
        Self::linear(problem, self.parameter)
    }

    /// For a linear one: those whose counts multiply to its own. All that does not depend on the parameter
    /// comes first, as one. The others follow from the smallest.
    pub fn factors(&self) -> Vec<Self> {
        let Problem { ranges, rows } = self.problem();
        let first = |row: &Row| {
            row.terms
                .iter()
                .map(|it| it.0)
                .find(|&it| it != self.parameter)
                .unwrap_or(self.parameter)
        };
        let terms = rows.iter().flat_map(|row| row.terms.iter().map(move |it| [first(row), it.0]));
        let links = terms.filter(|link| link[1] != self.parameter);
        let components = components(ranges.len(), links);
        let (mut numbers, mut count) = (vec![0; ranges.len()], 0);
        for row in rows.iter().filter(|row| self.weight(row) != 0) {
            let number = &mut numbers[components[first(row)]];
            if *number == 0 {
                count += 1;
                *number = count;
            }
        }
        let blank = Problem { ranges: vec![Range::OPEN], rows: Vec::new() };
        let (mut problems, mut indices) = (vec![blank; count + 1], vec![0; ranges.len()]);
        for (variable, &range) in ranges.iter().enumerate().filter(|it| it.0 != self.parameter) {
            let own = &mut problems[numbers[components[variable]]].ranges;
            indices[variable] = own.len();
            own.push(range);
        }
        for row in rows {
            let mut terms =
                Vec::from_iter(row.terms.iter().map(|&(it, weight)| (indices[it], weight)));
            terms.sort_unstable();
            problems[numbers[components[first(row)]]]
                .rows
                .push(Row { terms, limits: row.limits.clone() });
        }
        problems[1..].sort_by_key(Problem::len);
        problems.retain(|problem| problem.len() > 1 || !problem.rows.is_empty());
        problems.into_iter().map(|problem| Self::linear(problem, 0)).collect()
    }
}
