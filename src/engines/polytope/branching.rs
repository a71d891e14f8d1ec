//! Finds and lists integer points by branch and bound on the simplex method, whatever the ranges.
//!
//! Where all pivots are ±1 every vertex is integral, so no branch is a dead end. Otherwise it fixes
//! a coordinate in the middle of its range, as in Lenstra's method: a wide polytope has points
//! there.

use dashu_int::IBig;

use super::bounds::{self, Bounds};
use super::lattice::Lattice;
use super::problem::{HIGH, LOW, Problem, Range};
use super::simplex::Tableau;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// Of so many fractional coordinates, it branches on the narrowest.
const CANDIDATES: usize = 8;
const FEW_NODES: u64 = 30;

pub struct Branching {
    tableau: Tableau,
    coordinates: Vec<usize>,
    variables: usize,
    /// Each change of bounds so far, as the variable and those before.
    trail: Vec<(usize, Bounds)>,
    /// The branches not yet entered: the trail's length there, a variable, and bounds for it.
    untried: Vec<(usize, usize, Bounds)>,
}

impl Branching {
    /// `None` if the problem turns out to have no solution.
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let Some(Lattice { mut tableau, coordinates, .. }) = Lattice::of(problem, budget)? else {
            return Ok(None);
        };
        let (variables, untried) = (problem.len(), vec![(0, 0, [None, None])]);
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
        let solution = self.solution();
        for index in 0..self.coordinates.len() {
            let coordinate = self.coordinates[index];
            self.fix(coordinate, self.tableau.rounded(coordinate, LOW));
        }
        Ok(Some(solution))
    }

    /// A solution of a bounded problem with one variable in this range, or that there is none, if a
    /// few nodes can tell. It forgets any listing.
    pub fn find_quickly(
        &mut self,
        variable: usize,
        range: Range,
        budget: &Budget,
    ) -> Result<Option<Option<Vec<i64>>>, Stopped> {
        self.untried = vec![(0, variable, range.ends().map(|end| end.map(IBig::from)))];
        Ok(self.search(FEW_NODES, budget)?.map(|is_found| is_found.then(|| self.solution())))
    }

    /// The bound on one side of a bounded variable that holds even for fractions. It forgets any
    /// listing.
    pub fn reach(&mut self, variable: usize, side: usize, budget: &Budget) -> Result<i64, Stopped> {
        self.undo(0);
        assert!(self.tableau.repair(budget)?, "the bounds have been met before");
        let bound = self.tableau.reach(variable, side, budget)?;
        Ok(bound.and_then(|bound| bound.try_into().ok()).expect("the variable is bounded"))
    }

    /// Whether there is another integer point, unless finding out takes more than so many nodes.
    pub fn search(&mut self, mut nodes: u64, budget: &Budget) -> Result<Option<bool>, Stopped> {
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
            let low = self.tableau.reach(coordinate, LOW, budget)?;
            let high = self.tableau.reach(coordinate, HIGH, budget)?;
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
    fn restrict(&mut self, variable: usize, wanted: Bounds) -> bool {
        let shared = bounds::shared(self.tableau.bounds[variable].clone(), wanted);
        let is_open = !bounds::are_crossed(&shared);
        if is_open {
            self.trail.push((variable, self.tableau.set_bounds(variable, shared)));
        }
        is_open
    }

    fn undo(&mut self, mark: usize) {
        for (variable, bounds) in self.trail.drain(mark..).rev() {
            self.tableau.set_bounds(variable, bounds);
        }
    }

    fn solution(&self) -> Vec<i64> {
        let value = |variable| self.tableau.rounded(variable, LOW).try_into();
        (0..self.variables).map(|variable| value(variable).expect("it is bounded")).collect()
    }

    pub fn bytes(&self) -> Bytes {
        self.tableau.bytes() + (Bytes::held(&self.trail) + Bytes::held(&self.untried)) * 2
    }
}
