//! Draws uniformly from a product of simplices around a part's solutions, until it hits one.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::forms::{Form, Forms};
use super::lattice::Lattice;
use super::problem::Problem;
use crate::base::rng::Rng;
use crate::engines::portfolio::Envelope;
use crate::{Budget, Stopped};

/// It draws the coordinates of the lattice, so that every point meets the equations.
pub struct Rejection {
    /// Each coordinate is in one.
    simplices: Vec<Simplex>,
    /// Those of the variables come first.
    checks: Vec<Check>,
    /// The variables' lower bounds.
    lows: Vec<i64>,
    /// Scratch.
    rises: Vec<u64>,
    bars: Vec<u64>,
}

/// Coordinates whose rises add up to at most `total`.
struct Simplex {
    coordinates: Vec<usize>,
    total: u64,
}

impl Simplex {
    /// The one that a form implies, if all its weights are 1 or all are -1.
    fn of(Form { terms, start, bounds }: &Form) -> Option<Self> {
        let has_only = |weight: i8| terms.iter().all(|(_, other)| *other == weight.into());
        let total = match bounds {
            [_, Some(high)] if has_only(1) => high - start,
            [Some(low), _] if has_only(-1) => start - low,
            _ => return None,
        };
        let total = i64::try_from(total).ok()?.try_into().ok()?;
        Some(Self { coordinates: terms.iter().map(|&(index, _)| index).collect(), total })
    }

    fn volume(&self) -> UBig {
        let binomial = |volume: UBig, k: u64| volume * (self.total + k) / k;
        (1..=self.coordinates.len() as u64).fold(UBig::ONE, binomial)
    }

    /// Stars and bars, with the bars placed by Floyd's method.
    fn draw(&self, rises: &mut [u64], bars: &mut Vec<u64>, rng: &mut Rng) {
        bars.clear();
        for last in self.total..self.total + self.coordinates.len() as u64 {
            let place = rng.below(last + 1);
            match bars.binary_search(&place) {
                Ok(_) => bars.push(last),
                Err(index) => bars.insert(index, place),
            }
        }
        let mut next = 0;
        for (&coordinate, &bar) in self.coordinates.iter().zip(&*bars) {
            rises[coordinate] = bar - std::mem::replace(&mut next, bar + 1);
        }
    }
}

/// Covers coordinates of these widths, with the forms' simplices where those are smaller than
/// boxes.
fn cover(forms: &[Form], widths: &[u64]) -> Vec<Simplex> {
    let mut implied = Vec::from_iter(forms.iter().filter_map(Simplex::of));
    implied.sort_by_key(|simplex| std::cmp::Reverse(simplex.coordinates.len()));
    let (mut simplices, mut is_covered) = (Vec::new(), vec![false; widths.len()]);
    for mut simplex in implied {
        simplex.coordinates.retain(|&coordinate| !is_covered[coordinate]);
        let sides = simplex.coordinates.iter().map(|&it| UBig::from(widths[it] + 1));
        if simplex.volume() < sides.product() {
            simplex.coordinates.iter().for_each(|&coordinate| is_covered[coordinate] = true);
            simplices.push(simplex);
        }
    }
    let alone = (0..widths.len()).filter(|&coordinate| !is_covered[coordinate]);
    simplices.extend(alone.map(|it| Simplex { coordinates: vec![it], total: widths[it] }));
    simplices
}

/// A form in terms of the coordinates' rises.
struct Check {
    terms: Vec<(usize, i128)>,
    start: i128,
    allowed: std::ops::RangeInclusive<i128>,
}

impl Check {
    /// `None` if a value could pass 128 bits with rises up to `most`.
    fn new(Form { terms, start, bounds }: Form, most: u64) -> Option<Self> {
        let swing: UBig = terms.iter().map(|(_, weight)| weight.unsigned_abs() * most).sum();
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
}

impl Rejection {
    /// `None` if the part turns out to have no solution, or its numbers are too large.
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let Some(lattice) = Lattice::of(problem, budget)? else { return Ok(None) };
        let plain = Self::around(lattice.forms(), problem, budget)?;
        let fitted = if lattice.is_tiny() { lattice.forms().fitted(budget)? } else { None };
        let fitted = fitted.map_or(Ok(None), |forms| Self::around(forms, problem, budget))?;
        Ok(plain.into_iter().chain(fitted).min_by_key(Self::volume))
    }

    fn around(
        mut forms: Forms,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let small = |width: IBig| Some(i64::try_from(width).ok()? as u64);
        let widths = forms
            .widths(budget)?
            .and_then(|all| all.into_iter().map(small).collect::<Option<Vec<_>>>());
        let (Some(widths), forms) = (widths, forms.all) else { return Ok(None) };
        let simplices = cover(&forms, &widths);
        let most = simplices.iter().map(|simplex| simplex.total).fold(0, u64::max);
        let checks: Option<_> = forms.into_iter().map(|form| Check::new(form, most)).collect();
        let lows = problem.ranges.iter().map(|range| range.low).collect();
        let (rises, bars) = (vec![0; widths.len()], Vec::new());
        Ok(checks.map(|checks| Self { simplices, checks, lows, rises, bars }))
    }
}

impl Envelope for Rejection {
    fn volume(&self) -> UBig {
        self.simplices.iter().map(Simplex::volume).product()
    }

    fn try_point(&mut self, rng: &mut Rng) -> Option<Vec<i128>> {
        let Self { simplices, checks, lows, rises, bars } = self;
        simplices.iter().for_each(|simplex| simplex.draw(rises, bars, rng));
        let is_solution = checks.iter().all(|check| check.allowed.contains(&check.value(rises)));
        let value = |(check, &low): (&Check, &i64)| check.value(rises) - i128::from(low);
        is_solution.then(|| checks.iter().zip(&*lows).map(value).collect())
    }
}
