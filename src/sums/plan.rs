//! Splits a problem into independent parts, and bounds their variables.

use super::Analysis;
use super::differences::Flipped;
use super::error::Gap;
use super::problem::{HIGH, LOW, Problem, Row};
use super::simplex::Tableau;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped, difference};

pub enum Planned {
    Impossible,
    Unbounded(Gap),
    Bounded(Plan),
}

pub struct Plan {
    variables: usize,
    /// All parts that are differences, and so also the variables that are fixed or alone.
    pub differences: difference::System,
    pub flipped: Flipped,
    /// The others, from the smallest: one without a solution should not wait for a hard one.
    pub parts: Vec<Part>,
}

#[derive(Default)]
pub struct Part {
    /// For each of its variables, that of the whole problem.
    pub variables: Vec<usize>,
    pub problem: Problem,
}

impl Part {
    /// Writes its variables' values into a solution of the whole.
    pub fn place(&self, values: &[i64], solution: &mut [i128]) {
        for (&variable, &value) in self.variables.iter().zip(values) {
            solution[variable] = value.into();
        }
    }
}

impl Plan {
    pub fn of(problem: Problem, budget: &Budget) -> Result<Planned, Stopped> {
        let Some(mut problem) = problem.presolved(budget)? else { return Ok(Planned::Impossible) };
        if problem.is_bounded() {
            return Self::split(problem).checked(budget);
        }
        let mut gap = None;
        for part in Self::split(problem.clone()).parts.iter().filter(|it| !it.problem.is_bounded())
        {
            let Some(mut tableau) = Tableau::feasible(&part.problem, budget)? else {
                return Ok(Planned::Impossible);
            };
            for (index, &variable) in part.variables.iter().enumerate() {
                let range = &mut problem.ranges[variable];
                let mut lacks = [false; 2];
                for side in [LOW, HIGH] {
                    if gap.is_none() && range.ends()[side].is_none() {
                        let bound = tableau.reach(index, side, budget)?;
                        lacks[side] = bound.is_none();
                        if let Some(Ok(bound)) = bound.map(i128::try_from) {
                            range.tighten(side, bound);
                        }
                    }
                }
                gap = gap.or((!range.is_bounded()).then_some(Gap { variable, lacks }));
            }
        }
        let Some(problem) = problem.presolved(budget)? else { return Ok(Planned::Impossible) };
        Ok(match (Self::split(problem).checked(budget)?, gap) {
            (Planned::Impossible, _) => Planned::Impossible,
            (_, Some(gap)) => Planned::Unbounded(gap),
            (planned, None) => planned,
        })
    }

    /// That of a problem whose ranges are bounded, or `None` if it turns out to have no solution.
    pub fn of_bounded(problem: Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        match Self::of(problem, budget)? {
            Planned::Impossible => Ok(None),
            Planned::Bounded(plan) => Ok(Some(plan)),
            Planned::Unbounded(_) => unreachable!("every range is bounded"),
        }
    }

    /// The parts of a presolved problem, bounded or not.
    pub fn split(Problem { ranges, rows }: Problem) -> Self {
        let mut leaders = Vec::from_iter(0..ranges.len());
        for pair in rows.iter().flat_map(|row| row.terms.windows(2)) {
            let [a, b] = [pair[0].0, pair[1].0].map(|variable| leader(&mut leaders, variable));
            leaders[a.max(b)] = a.min(b);
        }
        // Each variable's part and its index there. A leader comes before those that it leads.
        let (mut parts, mut places) = (Vec::<Part>::new(), Vec::<(usize, usize)>::new());
        for (variable, &range) in ranges.iter().enumerate() {
            let part = places.get(leaders[variable]).map_or(parts.len(), |&(part, _)| part);
            parts.resize_with(parts.len().max(part + 1), Part::default);
            places.push((part, parts[part].variables.len()));
            parts[part].variables.push(variable);
            parts[part].problem.ranges.push(range);
        }
        for Row { mut terms, limits } in rows {
            let part = places[terms[0].0].0;
            terms.iter_mut().for_each(|(variable, _)| *variable = places[*variable].1);
            parts[part].problem.rows.push(Row { terms, limits });
        }
        let mut flipped = Flipped::default();
        parts.retain(|it| !flipped.take(&it.variables, &it.problem.ranges, &it.problem.rows));
        parts.sort_by_key(|part| part.variables.len());
        Self { variables: ranges.len(), differences: flipped.system(), flipped, parts }
    }

    /// Makes sure that the differences have solutions, and finitely many.
    fn checked(self, budget: &Budget) -> Result<Planned, Stopped> {
        Ok(match self.differences.analyze(&budget.less(self.bytes()))? {
            Analysis::None { .. } => Planned::Impossible,
            Analysis::Finite { .. } => Planned::Bounded(self),
            Analysis::Infinite { variable, low, high, .. } => {
                let (variable, is_flipped) = self.flipped.variables[variable];
                let ends = if is_flipped { [high, low] } else { [low, high] };
                Planned::Unbounded(Gap { variable, lacks: ends.map(|end| end.is_none()) })
            }
        })
    }

    /// How many variables it has.
    pub fn len(&self) -> usize {
        self.variables
    }

    pub fn bytes(&self) -> Bytes {
        let parts = self.parts.iter().map(|part| part.problem.bytes() + Bytes::of::<Part>(2));
        parts.sum::<Bytes>() + Bytes::held(&self.differences.edges) + Bytes(64) * self.variables
    }
}

/// Union-find with path halving. No variable's leader comes after it.
fn leader(leaders: &mut [usize], mut variable: usize) -> usize {
    while leaders[variable] != variable {
        leaders[variable] = leaders[leaders[variable]];
        variable = leaders[variable];
    }
    variable
}
