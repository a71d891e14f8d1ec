//! Branch and bound for a solution that makes an objective greatest, after Dakin.

use std::collections::BinaryHeap;

use dashu_int::IBig;
use dashu_int::ops::{Abs, RemEuclid};

use super::branching::Branching;
use super::lattice::Lattice;
use super::problem::{HIGH, LOW, Problem, Range, Row};
use crate::base::bytes::Bytes;
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

/// Changing one entry of a row, and how many bytes of a tableau a pivot passes for a unit of work.
const PER_ENTRY: Work = 8;
const BYTES_PER_WORK: Work = 20;
/// It starts afresh once more than one in so many variables are fixed.
const WORTH_RESTARTING: usize = 3;

/// How far fractional solutions take the objective.
pub enum Summit {
    None,
    Endless,
    At(Box<Climb>, IBig),
}

/// A solution, with the objective's value there.
pub type Incumbent = Option<(IBig, Vec<i64>)>;

pub struct Climb {
    branching: Branching,
    /// Its variable in the tableau.
    objective: usize,
    /// That for the sum of its variables. It is branched on first: how many items a knapsack takes
    /// often says more than any one item.
    total: usize,
    /// The objective's row at its greatest: its value and scale, and for each variable of the problem
    /// that it has, its coefficient and that variable's value.
    summit: (IBig, IBig, Vec<(usize, IBig, IBig)>),
    /// They are numbered from 1, as 0 is the root.
    nodes: Vec<Node>,
    /// Those not yet entered, each with the most that its parent can reach.
    open: BinaryHeap<(IBig, usize)>,
    /// Those whose bounds the tableau has.
    path: Vec<usize>,
}

/// One more bound than its parent has.
struct Node {
    parent: usize,
    variable: usize,
    side: usize,
    bound: IBig,
}

impl Summit {
    pub fn of(
        problem: &Problem,
        objective: &[(usize, i64)],
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut problem = problem.clone();
        let signs =
            objective.iter().map(|&(variable, weight)| (variable, weight.signum())).collect();
        problem
            .rows
            .extend([signs, objective.to_vec()].map(|terms| Row { terms, limits: [None, None] }));
        let Some(lattice) = Lattice::of(&problem, budget)? else { return Ok(Self::None) };
        let [total, objective] = *lattice.bounded.last_chunk().expect("they have been added");
        let Some(mut branching) = Branching::of(lattice, problem.len(), budget)? else {
            return Ok(Self::None);
        };
        // The bounds can be met, so only the lack of a greatest value fails this.
        if !branching.tableau.exceeds(objective, None, budget)?.0 {
            return Ok(Self::Endless);
        }
        let most = branching.tableau.rounded(objective, LOW);
        let (tableau, row) = (&branching.tableau, branching.tableau.row_of(objective));
        let own = row.terms.iter().filter(|it| it.0 < problem.len());
        let costs = own.map(|(it, weight)| (*it, weight.clone(), tableau.value(*it).0.clone()));
        let summit = (row.value.clone(), row.scale.clone(), costs.collect());
        let (nodes, open, path) = (Vec::new(), [(most.clone(), 0)].into(), Vec::new());
        Ok(Self::At(Climb { branching, objective, total, summit, nodes, open, path }.into(), most))
    }
}

impl Climb {
    /// What the simplex method does between two looks at the budget, which is to change one row.
    pub fn per_look(problem: &Problem) -> Work {
        PER_ENTRY * problem.len().min(1000) as Work
    }

    /// The ranges of the solutions whose objective is above some value, if that fixes many more
    /// variables. Each step of a variable away from the summit costs its coefficient there.
    pub fn core(&self, problem: &Problem, value: &IBig) -> Option<Vec<Range>> {
        let ((top, scale, costs), mut ranges) = (&self.summit, problem.ranges.clone());
        let room = top - (value + 1u8) * scale;
        for (variable, weight, at) in costs {
            let (side, end) = (if *weight > IBig::ZERO { LOW } else { HIGH }, at - &room / weight);
            Range::value(end).inspect(|&end| _ = ranges[*variable].tighten(side, end.into()));
        }
        let fixed = ranges.iter().filter(|range| range.low >= range.high).count();
        (fixed * WORTH_RESTARTING > ranges.len()).then_some(ranges)
    }

    /// Improves on a solution, for about so much work. True if no other is better.
    pub fn advance(
        &mut self,
        best: &mut Incumbent,
        turn: Work,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let (mut used, mut next) = (0, None);
        // It plunges until a branch ends, and then goes on from the most promising one.
        while used < turn {
            let floor = best.as_ref().map(|it| &it.0);
            let node = match next.take() {
                Some((_, child)) => child,
                None => match self.open.pop().filter(|it| Some(&it.0) > floor) {
                    Some((_, node)) => node,
                    None => return Ok(true),
                },
            };
            budget.allow(self.bytes())?;
            self.enter(node);
            let tableau = &mut self.branching.tableau;
            let (beats, pivots) = tableau.exceeds(self.objective, floor, budget)?;
            used += (1 + pivots) * tableau.bytes().0 / BYTES_PER_WORK;
            if !beats {
                continue;
            }
            let most = tableau.rounded(self.objective, LOW);
            let Some((variable, nearer)) = self.fraction() else {
                *best = Some((most, self.branching.solution().ok_or(Stopped::Unbounded)?));
                continue;
            };
            for side in [nearer, 1 - nearer] {
                let bound = self.branching.tableau.rounded(variable, side);
                self.nodes.push(Node { parent: node, variable, side: 1 - side, bound });
            }
            next = Some((most.clone(), self.nodes.len() - 1));
            self.open.push((most, self.nodes.len()));
        }
        self.open.extend(next);
        Ok(false)
    }

    /// Gives the tableau the bounds of a node.
    fn enter(&mut self, node: usize) {
        let parent = |&it: &usize| it.checked_sub(1).map(|it| self.nodes[it].parent);
        let mut path =
            Vec::from_iter(std::iter::successors(Some(node), parent).filter(|&it| it > 0));
        path.reverse();
        let shared = path.iter().zip(&self.path).take_while(|(a, b)| a == b).count();
        self.branching.undo(shared);
        for Node { variable, side, bound, .. } in
            path[shared..].iter().map(|it| &self.nodes[it - 1])
        {
            let bounds = [LOW, HIGH].map(|it| (it == *side).then(|| bound.clone()));
            assert!(
                self.branching.restrict(*variable, bounds),
                "a fraction has an integer on each side"
            );
        }
        self.path = path;
    }

    /// The variable to branch on, and the side that it is nearer to. A fraction close to a half
    /// moves both branches most.
    fn fraction(&self) -> Option<(usize, usize)> {
        let doubt = |&variable: &usize| {
            let (above, below) = self.branching.tableau.value(variable);
            let rest = IBig::from(above.rem_euclid(below));
            let off_centre = (!rest.is_zero()).then(|| (rest * 200u8 / below) - 100u8)?;
            Some(((&off_centre).abs(), variable, if off_centre < IBig::ZERO { LOW } else { HIGH }))
        };
        let others = || self.branching.coordinates.iter().filter_map(doubt).min();
        doubt(&self.total).or_else(others).map(|it| (it.1, it.2))
    }

    pub fn bytes(&self) -> Bytes {
        self.branching.bytes()
            + Bytes::held(&self.nodes) * 2
            + Bytes::of::<(IBig, usize)>(2 * self.open.capacity())
    }
}
