//! What every verb starts from: a system's blocks, with bounds on their variables.

use super::blocks::{Block, Blocks};

use crate::base::bytes::Bytes;
use crate::engines::graph::{Bounds, ConstraintGraph, NegativeCycle};
use crate::engines::polytope::lattice::Lattice;
use crate::engines::polytope::problem::{HIGH, LOW, Problem, Range};
use crate::engines::polytope::simplex::Tableau;
use crate::{Budget, Stopped};

/// What a plan takes for each variable.
pub const PER_VARIABLE: Bytes = Bytes(64);

pub enum Planned {
    /// A system of differences comes with a cycle that shows it.
    Impossible(Option<NegativeCycle>),
    /// The bounds of this variable lie too far out, and the system is no system of differences.
    TooFar(usize),
    /// It has infinitely many solutions, under choices that therefore have no linear form.
    Endless(Gap),
    Ready(Plan),
}

/// The graph has solutions. The first variable with an open range is unbounded, if all blocks have
/// solutions too.
pub struct Plan {
    pub blocks: Blocks,
    pub bounds: Bounds,
    /// So many variables are shown. Helpers follow them.
    pub shown: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    pub variable: usize,
    /// Whether it lacks the lower bound, and the upper. If neither, they lie too far out.
    pub lacks: [bool; 2],
}

impl Gap {
    /// The first of some variables, by their least and greatest values, that lacks either.
    pub fn first(ends: impl IntoIterator<Item = [Option<i128>; 2]>) -> Option<Self> {
        let mut all = ends.into_iter().map(|ends| ends.map(|end| end.is_none())).enumerate();
        all.find(|(_, lacks)| lacks.contains(&true))
            .map(|(variable, lacks)| Self { variable, lacks })
    }
}

impl Planned {
    pub fn of_graph(graph: ConstraintGraph, budget: &Budget) -> Result<Self, Stopped> {
        Ok(match Bounds::of(&graph, budget)? {
            Err(cycle) => Self::Impossible(Some(cycle)),
            Ok(bounds) => {
                let in_graph = (0..graph.variables).map(|variable| (variable, false)).collect();
                Self::ready_with(Blocks { graph, in_graph, others: Vec::new() }, bounds)
            }
        })
    }

    pub fn of(problem: Problem, budget: &Budget) -> Result<Self, Stopped> {
        let Some(mut problem) = problem.presolved(budget)? else {
            return Ok(Self::Impossible(None));
        };
        let mut too_far = None;
        if !problem.is_bounded() {
            for block in
                Blocks::of(problem.clone()).others.iter().filter(|it| !it.problem.is_bounded())
            {
                let Some(mut lattice) = Lattice::of(&block.problem, budget)? else {
                    return Ok(Self::Impossible(None));
                };
                if !lattice.tableau.repair(budget)? {
                    return Ok(Self::Impossible(None));
                }
                too_far = too_far.or(bound(block, lattice.tableau, &mut problem, budget)?);
            }
            let Some(bounded) = problem.presolved(budget)? else {
                return Ok(Self::Impossible(None));
            };
            problem = bounded;
        }
        let blocks = Blocks::of(problem);
        let Ok(bounds) = Bounds::of(&blocks.graph, budget)? else {
            return Ok(Self::Impossible(None));
        };
        Ok(too_far.map_or(Self::ready_with(blocks, bounds), Self::TooFar))
    }

    fn ready_with(blocks: Blocks, bounds: Bounds) -> Self {
        Self::Ready(Plan { shown: blocks.variables(), blocks, bounds })
    }

    /// For one that is not endless. `None` if there is no solution.
    pub fn ready(self) -> Result<Option<Plan>, Stopped> {
        match self {
            Self::Impossible(_) => Ok(None),
            Self::TooFar(_) => Err(Stopped::Unbounded),
            Self::Endless(_) => unreachable!("each verb has an answer of its own"),
            Self::Ready(plan) => Ok(Some(plan)),
        }
    }
}

/// Gives a block's variables the bounds that they lack in the whole problem, by the simplex method,
/// up to the first that has none. It names one whose bounds lie too far out.
fn bound(
    block: &Block,
    mut tableau: Tableau,
    whole: &mut Problem,
    budget: &Budget,
) -> Result<Option<usize>, Stopped> {
    for (index, &variable) in block.variables.iter().enumerate() {
        let (range, mut is_unbounded) = (&mut whole.ranges[variable], false);
        for side in [LOW, HIGH] {
            if range.ends()[side].is_none() {
                let bound = match tableau.plain_bound(index, side).and_then(Range::value) {
                    None => tableau.reach(index, side, budget)?,
                    plain => plain.map(Into::into),
                };
                is_unbounded |= bound.is_none();
                bound
                    .and_then(Range::value)
                    .inspect(|&bound| _ = range.tighten(side, bound.into()));
            }
        }
        if !range.is_bounded() {
            return Ok((!is_unbounded).then_some(variable));
        }
    }
    Ok(None)
}

impl Plan {
    /// The bounds of each variable that is shown. Those in the graph are tight.
    pub fn ends(&self) -> Vec<[Option<i128>; 2]> {
        let mut all = vec![[None; 2]; self.blocks.variables()];
        for (&(variable, is_negated), [low, high]) in
            self.blocks.in_graph.iter().zip(self.bounds.ends())
        {
            all[variable] =
                if is_negated { [high, low].map(|end| end.map(|it| -it)) } else { [low, high] };
        }
        for Block { variables, problem } in &self.blocks.others {
            for (&variable, range) in variables.iter().zip(&problem.ranges) {
                all[variable] = range.ends().map(|end| end.map(i128::from));
            }
        }
        all.truncate(self.shown);
        all
    }

    pub fn bytes(&self) -> Bytes {
        let others = self.blocks.others.iter().map(|block| block.problem.bytes()).sum();
        Bytes::held(&self.blocks.graph.edges) + others + PER_VARIABLE * 3 * self.blocks.variables()
    }
}
