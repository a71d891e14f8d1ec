//! Finds the formula of a family, seen from a value from which it is proved.
//!
//! A proof by the shape, or a survey of the vertices, tells which counts determine it. Those then come
//! one at a time, or all from one walk over the cones.

use dashu_int::{IBig, UBig};

use super::counter::Counter;
use super::error::{MAX_COEFFICIENTS, Miss, within_limits};
use super::family::Family;
use super::race::{Effort, Points, Won};
use crate::base::numbers::lcm;
use crate::base::polynomial::{Newton, Tail};
use crate::engines::polytope::method::Cones;
use crate::engines::polytope::moving::Course;
use crate::engines::polytope::problem::Range;
use crate::engines::portfolio::Work;
use crate::linear::plan::Planned;
use crate::{MethodName, Stopped};

/// A proof from a later value is worth a walk, which finds the least.
pub const NEAR: i64 = 1024;
/// What each coefficient of a formula takes for each degree.
const PER_DIFFERENCE: Work = 10;

fn points(tail: Tail) -> Points {
    Points { first: tail.from, step: 1, number: tail.span() }
}

impl Counter {
    /// What its shape proves, if that can be counted.
    pub fn tail(&self) -> Option<Tail> {
        let tail = self.proof?.tail().ok()?;
        self.family.fits(tail.last()).then_some(tail)
    }

    /// Whether no walk would beat its single counts: they share their work, or are few, or it has too
    /// many vertices.
    pub fn prefers_counts(&self) -> bool {
        self.proof.is_some_and(|proof| {
            let is_easy = proof.widening.is_some() || proof.degree == 0;
            proof.is_interval
                && proof.from <= NEAR
                && (is_easy || Cones::has_many_dimensions(self.family.problem()))
        })
    }
}

impl Effort<'_> {
    pub fn formula(&mut self, counter: &mut Counter) -> Result<Newton, Miss> {
        let is_linear = counter.family.model.is_linear();
        if let Some(tail) = counter.tail().filter(|tail| tail.from <= NEAR)
            && (counter.prefers_counts() || !is_linear)
            && self.budget.method() != Some(MethodName::CONES)
        {
            return self.by_counts(counter, tail);
        }
        if !is_linear {
            return self.sum_of_cases(&counter.family);
        }
        if let Some(zero) = self.refuse_unbounded(&counter.family)? {
            return Ok(zero);
        }
        let (mut factors, mut refusal) = (Vec::new(), Ok(()));
        for family in counter.family.factors() {
            match self.factor(&mut Counter::new(family, None, self.budget)?) {
                Ok(factor) if factor.is_zero() => return Ok(factor),
                Ok(factor) => factors.push(factor),
                // A later factor may still be 0.
                Err(why @ Miss::Refused(_)) => refusal = refusal.and(Err(why)),
                Err(why) => return Err(why),
            }
        }
        refusal?;
        let degree = factors.iter().map(|it| it.tail().degree).sum();
        self.combine(factors, degree, |values| values.into_iter().product())
    }

    pub fn course(&mut self, family: &Family) -> Result<Course, Miss> {
        self.spend(Course::least_work(family.problem()).min(Work::MAX >> 16))?;
        Ok(Course::of(family.problem(), family.parameter, self.budget)?)
    }

    /// A linear family with a direction that has no end has either no solution or infinitely many at each
    /// value. For one that has such a direction, this is its formula of 0, or else the error.
    pub fn refuse_unbounded(&mut self, family: &Family) -> Result<Option<Newton>, Miss> {
        if family.is_bounded(self.budget)? {
            return Ok(None);
        }
        if let Course::Ends(from) = self.course(family)? {
            return zero(from).map(Some);
        }
        // From any solution, a ray of the fractional ones leads to others at ever larger values.
        let mut problem = family.problem().clone();
        problem.ranges[family.parameter] = Range { low: 0, ..Range::OPEN };
        match Planned::of(problem, self.budget)?.solution(self.budget)? {
            Some(solution) => Err(Miss::Infinite(
                solution[family.parameter].try_into().map_err(|_| Stopped::Unbounded)?,
            )),
            None => Ok(Some(Newton::zero(0))),
        }
    }

    /// For a linear and bounded family that does not fall apart.
    fn factor(&mut self, counter: &mut Counter) -> Result<Newton, Miss> {
        let (proved, least_work) = (counter.tail(), Course::least_work(counter.family.problem()));
        if let Some(proof) = counter.proof.filter(|_| !Course::may_walk(counter.family.problem())) {
            return self.by_counts(counter, proof.tail()?);
        }
        if let Some(tail) = proved.filter(|tail| tail.from <= NEAR)
            && self.are_quick(counter, points(tail), least_work)?
        {
            return self.by_counts(counter, tail);
        }
        let moving = match self.course(&counter.family)? {
            Course::Ends(from) => return zero(from),
            Course::Lasts(moving) => moving,
        };
        let survey = moving.as_ref().map(|it| it.survey(Some(MAX_COEFFICIENTS)));
        let survey = match self.race((survey, least_work), counter, proved.map(points))? {
            Won::Rival(survey) => survey,
            Won::Counts(counts) => {
                return self.interpolate(proved.expect("it has been counted"), counts.into_iter());
            }
        };
        let moving = moving.expect("it has been surveyed");
        let degree = counter.proof.map_or(usize::MAX, |it| it.degree).min(moving.dimension());
        let tail = within_limits(moving.threshold(&survey), moving.period(&survey), degree)?;
        assert!(!survey.is_partial, "it only ends early beyond the limit");
        let waves = Some(moving.waves(&survey, tail.last(), self.budget)?);
        let counted = counter.family.fits(tail.last()).then(|| points(tail));
        match self.race((waves, 0), counter, counted)? {
            Won::Rival(waves) => self
                .interpolate(tail, points(tail).values().map(moving.counts(waves)).map(IBig::from)),
            Won::Counts(counts) => self.interpolate(tail, counts.into_iter()),
        }
    }

    /// By depth-first search, which leaves a case as soon as its linear constraints have no solution.
    fn sum_of_cases(&mut self, family: &Family) -> Result<Newton, Miss> {
        let (mut open, mut sum) = (vec![family.model.clone()], Newton::zero(0));
        while let Some(model) = open.pop() {
            self.budget.allow(model.bytes() * (open.len() + 4))?;
            let case = Family { model, ..*family };
            let term = if case.model.is_linear() {
                self.formula(&mut Counter::new(case, None, self.budget)?)?
            } else if let Course::Ends(from) = self.course(&case)? {
                zero(from)?
            } else {
                open.extend(case.model.cases());
                continue;
            };
            let degree = sum.tail().degree.max(term.tail().degree);
            sum = self.combine(vec![sum, term], degree, |values| values.into_iter().sum())?;
        }
        Ok(sum)
    }

    /// The formula of at most this degree whose values `join` makes of those of some others.
    fn combine(
        &mut self,
        mut all: Vec<Newton>,
        degree: usize,
        join: fn(Vec<IBig>) -> IBig,
    ) -> Result<Newton, Miss> {
        if all.len() == 1 {
            return Ok(all.remove(0));
        }
        let from = all.iter().map(|it| it.tail().from).fold(0, i64::max);
        let period = all.iter().fold(UBig::ONE, |period, it| lcm(period, &it.tail().period.into()));
        let tail = within_limits(from, period, degree)?;
        let values = all.iter().map(|it| Ok(it.seen_from(from, self.budget)?.values()));
        let mut values = values.collect::<Result<Vec<_>, Miss>>()?;
        let joined =
            std::iter::repeat_with(|| join(values.iter_mut().filter_map(Iterator::next).collect()));
        self.interpolate(tail, joined)
    }

    fn by_counts(&mut self, counter: &mut Counter, tail: Tail) -> Result<Newton, Miss> {
        let counts = self.counts(counter, points(tail))?;
        self.interpolate(tail, counts.into_iter())
    }

    fn interpolate(
        &mut self,
        tail: Tail,
        counts: impl Iterator<Item = IBig>,
    ) -> Result<Newton, Miss> {
        self.spend(PER_DIFFERENCE * tail.span() as Work * (tail.degree as Work + 1))?;
        Ok(Newton::of(tail, counts, self.budget)?)
    }
}

fn zero(from: IBig) -> Result<Newton, Miss> {
    Ok(Newton::zero(within_limits(from, UBig::ONE, 0)?.from))
}
