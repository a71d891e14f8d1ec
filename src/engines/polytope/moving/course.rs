//! Solves the equations with the parameter as a variable, and sets up the walks.

use std::collections::BTreeSet;

use dashu_int::ops::{Abs, BitTest, DivEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::survey::Survey;
use crate::base::numbers::divisors;
use crate::engines::polytope::cones::{Polytope, Search, Waves};
use crate::engines::polytope::forms::Form;
use crate::engines::polytope::lattice::Lattice;
use crate::engines::polytope::problem::{HIGH, Problem};
use crate::engines::polytope::walk::Walk;
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

/// What becomes of a problem as one of its variables grows.
pub enum Course {
    /// It has no solution from this value on.
    Ends(IBig),
    /// Its equations can be met in integers, and all its constraints in fractions, at ever larger
    /// values. It is too large for a walk, or here is that.
    Lasts(Option<Box<Moving>>),
}

/// The equations can be met only where n is `first` + `stride` × m. The walk's parameter is m.
pub struct Moving {
    pub(super) walk: Walk,
    first: UBig,
    pub(super) stride: UBig,
}

impl Course {
    pub fn of(problem: &Problem, parameter: usize, budget: &Budget) -> Result<Self, Stopped> {
        if problem.ranges.iter().any(|range| range.low > range.high) {
            return Ok(Self::Ends(IBig::ZERO));
        }
        // As two inequalities, each fixed variable would double the vertices.
        let mut problem = problem.clone();
        let fixed = problem.ranges.iter().enumerate().filter(|it| it.1.is_fixed());
        problem.rows.extend(fixed.filter_map(|(variable, range)| range.as_row(variable)));
        let Some(mut lattice) = Lattice::of(&problem, budget)? else {
            return Ok(Self::Ends(IBig::ZERO));
        };
        let mut forms = lattice.forms();
        if !lattice.tableau.repair(budget)? {
            return Ok(Self::Ends(IBig::ZERO));
        }
        if let Some(last) = lattice.tableau.reach(parameter, HIGH, budget)? {
            return Ok(Self::Ends((last + 1u8).max(IBig::ZERO)));
        }
        if !Self::may_walk(&problem) {
            return Ok(Self::Lasts(None));
        }
        forms.echelon([parameter], budget)?;
        let Form { terms, start, .. } = forms.all[parameter].clone();
        let (sign, stride) = (terms[0].1.signum(), (&terms[0].1).abs());
        let (before, last) = ((&start).div_euclid(&stride), forms.dimension - 1);
        for Form { terms, start, .. } in &mut forms.all {
            if let Some((0, weight)) = terms.first_mut() {
                *weight *= &sign;
                *start -= &*weight * &before;
            }
            terms.iter_mut().for_each(|term| term.0 = term.0.checked_sub(1).unwrap_or(last));
        }
        let (first, stride) = ((&forms.all[parameter].start).unsigned_abs(), stride.unsigned_abs());
        Ok(Self::Lasts(
            Walk::moving(&problem, &forms).map(|walk| Moving { walk, first, stride }.into()),
        ))
    }

    pub fn may_walk(problem: &Problem) -> bool {
        Walk::may_suit(problem)
    }

    /// What it takes to find the course and the first vertex, which cannot pause.
    pub fn least_work(problem: &Problem) -> Work {
        Walk::least_work(problem)
    }
}

/// The polytope is bounded for each value.
impl Moving {
    pub fn dimension(&self) -> usize {
        self.walk.measures().dimension
    }

    /// The walk over the vertices alone. It may end early once they need a longer period.
    pub fn survey(&self, longest_period: Option<u64>) -> Search<Walk, Survey> {
        Search::new(self.walk.clone(), Survey::new(longest_period))
    }

    /// The least n from which the cones hold.
    pub fn threshold(&self, survey: &Survey) -> UBig {
        // Between two values of m there is no solution, as the formula says too.
        match UBig::try_from(survey.threshold - 1) {
            Ok(last_failure) => last_failure * &self.stride + &self.first + 1u8,
            Err(_) => UBig::ZERO,
        }
    }

    /// A period of the formula in n.
    pub fn period(&self, survey: &Survey) -> UBig {
        survey.period() * &self.stride
    }

    /// The walk for the counts up to some n. The survey's period is short.
    pub fn waves(
        &self,
        survey: &Survey,
        last: i64,
        budget: &Budget,
    ) -> Result<Search<Walk, Waves>, Stopped> {
        let most = survey.most_slack(&(UBig::from(last as u64) / &self.stride)) + 1u8;
        let walk = self.walk.clone().with_bits(self.bits_of_box(&most));
        // A piece of a cone can have any divisor of its vertex's period.
        let periods =
            BTreeSet::from_iter(survey.periods.keys().flat_map(|&it| divisors(it as usize)));
        Waves::search(walk, periods.into_iter().sum(), budget)
    }

    /// The slacks at any one vertex tell the points apart, so the polytope lies in their box.
    pub(super) fn bits_of_box(&self, side: &UBig) -> u64 {
        side.pow(self.dimension()).bit_len() as u64
    }

    /// Gives the count at each n that the waves were made for.
    pub fn counts(&self, waves: Waves) -> impl Fn(i64) -> UBig {
        let count = waves.counts();
        let [first, stride] =
            [&self.first, &self.stride].map(|it| u64::try_from(it).expect("it is short"));
        move |at| if at as u64 % stride == first { count(at as u64 / stride) } else { UBig::ZERO }
    }
}
