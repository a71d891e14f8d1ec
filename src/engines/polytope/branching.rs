//! Finds and lists integer points by branch and bound on the simplex method, whatever the ranges.
//!
//! Where all pivots are ±1 every vertex is integral, so no branch is a dead end. Otherwise it fixes
//! a coordinate in the middle of its range, as in Lenstra's method: a wide polytope has points
//! there.

use dashu_int::IBig;

use super::bounds::{self, Bounds};
use super::lattice::Lattice;
use super::problem::{LOW, Problem, Range};
use super::simplex::Tableau;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// Of so many fractional coordinates, it branches on the narrowest.
const CANDIDATES: usize = 8;
/// Where so many find no point, other coordinates are the quicker way.
pub const FEW_NODES: u64 = 12;

pub struct Branching {
    pub(super) tableau: Tableau,
    pub(super) coordinates: Vec<usize>,
    variables: usize,

    /// Each change of bounds so far, as the variable and those before.
    trail: Vec<(usize, Bounds)>,
    /// The branches not yet entered: the trail's length there, a variable, and bounds for it.
    untried: Vec<(usize, usize, Bounds)>,
}

impl Branching {
    /// `None` if the problem turns out to have no solution.
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        Lattice::of(problem, budget)?.map_or(Ok(None), |it| Self::of(it, problem.len(), budget))
    }

    /// A solution is the values of the first so many forms.
    pub fn of(
        lattice: Lattice,
        variables: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let (Lattice { mut tableau, coordinates, .. }, untried) =
            (lattice, vec![(0, 0, [None, None])]);
        let is_feasible = tableau.repair(budget)?;
        Ok(is_feasible.then(|| Self {
            tableau,
            coordinates,
            variables,

            trail: Vec::new(),
            untried,
        }))
    }

    /// The next solution of a bounded problem.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Vec<i64>>, Stopped> {
        if self.search(u64::MAX, budget)? != Some(true) {
            return Ok(None);
        }
        let solution = self.solution().expect("it is bounded");
        for index in 0..self.coordinates.len() {
            let coordinate = self.coordinates[index];
            self.fix(coordinate, self.tableau.rounded(coordinate, LOW));
        }
        Ok(Some(solution))
    }

    /// A solution, if need be with one variable in a range, or that there is none, if so many nodes
    /// can tell. It forgets any listing.
    pub fn find(
        &mut self,
        within: Option<(usize, Range)>,
        nodes: u64,
        budget: &Budget,
    ) -> Result<Option<Option<Vec<i64>>>, Stopped> {
        let (variable, range) = within.unwrap_or((0, Range::OPEN));
        self.untried = vec![(0, variable, range.ends().map(|end| end.map(IBig::from)))];
        Ok(match self.search(nodes, budget)? {
            Some(true) => self.solution().map(Some),
            found => found.map(|_| None),
        })
    }

    /// The bound on one side of a variable that holds even for fractions, if it has one. It forgets
    /// any listing.
    pub fn reach(
        &mut self,
        variable: usize,
        side: usize,
        budget: &Budget,
    ) -> Result<Option<IBig>, Stopped> {
        // Without cuts to undo, no bound has been broken.
        if !self.trail.is_empty() {
            self.undo(0);
            assert!(self.tableau.repair(budget)?, "the bounds have been met before");
        }
        self.tableau.reach(variable, side, budget)
    }

    /// Whether there is another integer point, unless finding out takes more than so many nodes.
    fn search(&mut self, mut nodes: u64, budget: &Budget) -> Result<Option<bool>, Stopped> {
        while let Some((mark, variable, bounds)) = self.untried.pop() {
            self.undo(mark);
            let mut is_open = self.restrict(variable, bounds);
            while is_open {
                let Some(left) = nodes.checked_sub(1) else { return Ok(None) };
                nodes = left;
                budget.step()?;
                budget.allow(self.bytes())?;
                if !self.tableau.repair(budget)? {
                    break;
                }
                let is_fraction = |&variable: &usize| {
                    let (above, below) = self.tableau.value(variable);
                    !below.is_one() && !(above % below).is_zero()
                };
                let fractions = self.coordinates.iter().copied().filter(is_fraction);
                let fractions = Vec::from_iter(fractions.take(CANDIDATES));
                if fractions.is_empty() {
                    return Ok(Some(true));
                }
                is_open = self.branch(&fractions, budget)?;
            }
        }
        Ok(Some(false))
    }

    /// Fixes one of these coordinates. False if one has no integer value.
    fn branch(&mut self, candidates: &[usize], budget: &Budget) -> Result<bool, Stopped> {
        let mut choices = Vec::new();
        for &coordinate in candidates {
            let near = self.tableau.rounded(coordinate, LOW);
            let [low, high] = self.tableau.ends(coordinate, budget)?;
            let (width, value) = match (low, high) {
                (Some(low), Some(high)) if low > high => return Ok(false),
                (Some(low), Some(high)) => (Some(&high - &low), (low + high) >> 1),
                (low, high) => (None, low.or(high).unwrap_or(near)),
            };
            choices.push((width.is_none(), width, coordinate, value));
        }
        let (.., coordinate, value) = choices.into_iter().min().expect("there is a candidate");
        self.fix(coordinate, value);
        Ok(true)
    }

    /// Leaves the values below and above for later.
    fn fix(&mut self, variable: usize, value: IBig) {
        let (mark, [low, high]) = (self.trail.len(), &self.tableau.bounds[variable]);
        if high.as_ref() != Some(&value) {
            self.untried.push((mark, variable, [Some(&value + 1u8), None]));
        }
        if low.as_ref() != Some(&value) {
            self.untried.push((mark, variable, [None, Some(&value - 1u8)]));
        }
        self.restrict(variable, [Some(value.clone()), Some(value)]);
    }

    /// False if the variable has no value left.
    pub(super) fn restrict(&mut self, variable: usize, wanted: Bounds) -> bool {
        let shared = bounds::shared(self.tableau.bounds[variable].clone(), wanted);
        let is_open = !bounds::are_crossed(&shared);
        if is_open {
            self.trail.push((variable, self.tableau.set_bounds(variable, shared)));
        }
        is_open
    }

    pub(super) fn undo(&mut self, mark: usize) {
        for (variable, bounds) in self.trail.drain(mark..).rev() {
            self.tableau.set_bounds(variable, bounds);
        }
    }

    /// `None` if a value lies too far out.
    pub(super) fn solution(&self) -> Option<Vec<i64>> {
        (0..self.variables)
            .map(|variable| Range::value(self.tableau.rounded(variable, LOW)))
            .collect()
    }

    pub fn bytes(&self) -> Bytes {
        self.tableau.bytes() + (Bytes::held(&self.trail) + Bytes::held(&self.untried)) * 2
    }
}
