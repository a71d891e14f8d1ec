//! Branch and bound for a solution that makes an objective greatest, after Dakin.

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
const WORTH_RESTARTING: usize = 4;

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
        let Some(most) = branching.reach(objective, HIGH, budget)? else {
            return Ok(Self::Endless);
        };
        let (tableau, row) = (&branching.tableau, branching.tableau.row_of(objective));
        let own = row.terms.iter().filter(|it| it.0 < problem.len());
        let costs = own.map(|(it, weight)| (*it, weight.clone(), tableau.value(*it).0.clone()));
        let summit = (row.value.clone(), row.scale.clone(), costs.collect());
        Ok(Self::At(Climb { branching, objective, total, summit }.into(), most))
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
        let (tree, mut used) = (&mut self.branching, 0);
        while used < turn {
            let Some((mark, variable, bounds)) = tree.untried.pop() else { return Ok(true) };
            tree.undo(mark);
            budget.allow(tree.bytes())?;
            if !tree.restrict(variable, bounds) {
                continue;
            }
            let floor = best.as_ref().map(|it| &it.0);
            let (beats, pivots) = tree.tableau.exceeds(self.objective, floor, budget)?;
            used += (1 + pivots) * tree.tableau.bytes().0 / BYTES_PER_WORK;
            if !beats {
                continue;
            }
            // The fraction nearest to a half moves both branches most.
            let doubt = |&coordinate: &usize| {
                let (above, below) = tree.tableau.value(coordinate);
                let rest = IBig::from(above.rem_euclid(below));
                let off_centre = (!rest.is_zero()).then(|| (rest * 200u8 / below) - 100u8)?;
                Some(((&off_centre).abs(), off_centre >= IBig::ZERO, coordinate))
            };
            match doubt(&self.total).or_else(|| tree.coordinates.iter().filter_map(doubt).min()) {
                Some((_, is_up_first, coordinate)) => {
                    let below = tree.tableau.rounded(coordinate, LOW);
                    let mut sides = [[Some(&below + 1u8), None], [None, Some(below)]];
                    sides.rotate_left(is_up_first.into());
                    tree.untried.extend(sides.map(|side| (tree.trail.len(), coordinate, side)));
                }
                None => {
                    let solution = tree.solution().ok_or(Stopped::Unbounded)?;
                    *best = Some((tree.tableau.rounded(self.objective, LOW), solution));
                }
            }
        }
        Ok(false)
    }

    pub fn bytes(&self) -> Bytes {
        self.branching.bytes()
    }
}
