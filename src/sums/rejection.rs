//! Draws uniformly from a box around a part's solutions, until it hits one.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::lattice::{Form, Lattice};
use super::problem::{HIGH, LOW, Problem};
use crate::rng::Rng;
use crate::{Budget, Stopped};

/// A box in the coordinates of the lattice, so that every point in it meets the equations.
pub struct Rejection {
    /// How many values each coordinate has.
    sides: Vec<u64>,
    /// Those of the variables come first.
    checks: Vec<Check>,
    /// The checks by their last coordinate, so that a miss shows early.
    order: Vec<usize>,
    variables: usize,
}

/// A form in terms of the coordinates' rises.
struct Check {
    terms: Vec<(usize, i128)>,
    start: i128,
    allowed: std::ops::RangeInclusive<i128>,
}

impl Check {
    /// `None` if a value could pass 128 bits.
    fn new(Form { terms, start, bounds }: Form, shifts: &[IBig], sides: &[u64]) -> Option<Self> {
        let start = start + terms.iter().map(|(index, it)| it * &shifts[*index]).sum::<IBig>();
        let swing: UBig = terms.iter().map(|(index, it)| it.unsigned_abs() * sides[*index]).sum();
        i128::try_from(swing + (&start).unsigned_abs()).ok()?;
        let [low, high] = bounds.map(|bound| bound.map(i128::try_from).transpose());
        let term = |(index, weight): (usize, IBig)| Some((index, weight.try_into().ok()?));
        Some(Self {
            terms: terms.into_iter().map(term).collect::<Option<_>>()?,
            start: start.try_into().ok()?,
            allowed: low.ok()?.unwrap_or(i128::MIN)..=high.ok()?.unwrap_or(i128::MAX),
        })
    }

    fn value(&self, rises: &[u64]) -> i128 {
        let term = |&(index, weight): &(usize, i128)| weight * i128::from(rises[index]);
        self.start + self.terms.iter().map(term).sum::<i128>()
    }

    /// How many coordinates must be known for it.
    fn needs(&self) -> usize {
        self.terms.last().map_or(0, |&(index, _)| index + 1)
    }
}

impl Rejection {
    /// `None` if the part turns out to have no solution, or its numbers are too large.
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let Some(lattice) = Lattice::of(problem, budget)? else { return Ok(None) };
        budget.allow(lattice.tableau.bytes() * 3)?;
        let (forms, Lattice { mut tableau, coordinates }) = (lattice.forms(problem), lattice);
        let starts = Vec::from_iter(coordinates.iter().map(|&it| tableau.rounded(it, LOW)));
        if !tableau.repair(budget)? {
            return Ok(None);
        }
        let (mut shifts, mut sides) = (Vec::new(), Vec::new());
        for (&coordinate, start) in coordinates.iter().zip(starts) {
            let low = tableau.reach(coordinate, LOW, budget)?.expect("the part is bounded");
            let high = tableau.reach(coordinate, HIGH, budget)?.expect("the part is bounded");
            let Ok(side @ 1..) = u64::try_from(high - &low + 1u8) else { return Ok(None) };
            shifts.push(low - start);
            sides.push(side);
        }
        let checks = forms.into_iter().map(|form| Check::new(form, &shifts, &sides));
        let Some(checks) = checks.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let mut order = Vec::from_iter(0..checks.len());
        order.sort_by_key(|&check| checks[check].needs());
        Ok(Some(Self { sides, checks, order, variables: problem.len() }))
    }

    pub fn volume(&self) -> UBig {
        self.sides.iter().map(|&side| UBig::from(side)).product()
    }

    /// A solution, unless so many trials all miss.
    pub fn draw(
        &self,
        trials: u64,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        let mut rises = Vec::with_capacity(self.sides.len());
        for _ in 0..trials {
            budget.step()?;
            rises.clear();
            let is_hit = self.order.iter().map(|&check| &self.checks[check]).all(|check| {
                let known = rises.len();
                rises.extend(self.sides[known..check.needs()].iter().map(|&side| rng.below(side)));
                check.allowed.contains(&check.value(&rises))
            });
            if is_hit {
                let values = self.checks[..self.variables].iter();
                return Ok(Some(values.map(|check| check.value(&rises) as i64).collect()));
            }
        }
        Ok(None)
    }
}
