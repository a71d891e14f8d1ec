//! The leading term of a count, without the rest.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::counter::Counter;
use super::error::Miss;
use super::family::Family;
use super::race::{Effort, Points, Won};
use crate::base::polynomial::{Newton, Tail, Volume};
use crate::engines::graph::{Simplified, extensions};
use crate::engines::polytope::moving::Course;
use crate::engines::polytope::problem::Row;
use crate::engines::portfolio::Method;
use crate::linear::plan::Planned;
use crate::{Budget, MethodName, Stopped};

impl Effort<'_> {
    pub fn volume(&mut self, counter: &mut Counter) -> Result<Volume, Miss> {
        if !counter.family.model.is_linear() {
            return self.volume_with_choices(counter);
        }
        if self.refuse_unbounded(&counter.family)?.is_some() {
            return Ok(Volume::default());
        }
        self.volume_of_factors(counter.family.factors())
    }

    /// Each choice that only rules out a slab takes nothing from the volume of a solid.
    fn volume_with_choices(&mut self, counter: &mut Counter) -> Result<Volume, Miss> {
        let Family { model, parameter, .. } = &counter.family;
        let relaxed = Family::linear(model.problem.clone(), *parameter);
        let is_slab = |row: Row| row.terms.iter().any(|term| term.0 != *parameter);
        if model.has_only_gaps()
            && model.hyperplanes().all(is_slab)
            && relaxed.is_bounded(self.budget)?
        {
            let volume = self.volume_of_factors(relaxed.factors())?;
            if volume.degree() == relaxed.shown - 1 {
                return Ok(volume);
            }
        }
        Ok(self.formula(counter)?.volume())
    }

    /// Each is linear and bounded.
    fn volume_of_factors(&mut self, factors: Vec<Family>) -> Result<Volume, Miss> {
        let mut volume = Volume::new(0, RBig::ONE);
        for family in factors {
            volume =
                volume.times(self.volume_of_factor(Counter::new(family, None, self.budget)?)?);
            if volume == Volume::default() {
                break;
            }
        }
        Ok(volume)
    }

    fn volume_of_factor(&mut self, mut counter: Counter) -> Result<Volume, Miss> {
        if counter.proof.is_some_and(|it| it.is_interval && it.degree == 0)
            && counter.tail().is_some()
        {
            return Ok(self.formula(&mut counter)?.volume());
        }
        let section = match counter.proof.is_some_and(|proof| proof.is_solid) {
            true => Some((counter.family.slopes(), UBig::ONE)),
            false => counter.across(self.budget)?,
        };
        let Some((slopes, across)) = section else { return Ok(Volume::default()) };
        let volume = self.volume_of_slopes(&mut Counter::new(slopes, None, self.budget)?)?;
        Ok(volume.times(Volume::new(0, across.into())))
    }

    /// For n times a polytope whose equations are all stated.
    fn volume_of_slopes(&mut self, counter: &mut Counter) -> Result<Volume, Miss> {
        let points = counter.multiples();
        let order = points.filter(|_| self.budget.method() != Some(MethodName::CONES));
        let order =
            order.map(|it| counter.family.order(it.step, self.budget)).transpose()?.flatten();
        let won = match order {
            Some((method, degree, side)) => match self.race((Some(method), 0), counter, points)? {
                Won::Rival(counted) => {
                    Won::Rival(Volume::new(degree, side.pow(degree as isize) * counted.count))
                }
                Won::Counts(counts) => Won::Counts(counts),
            },
            None => self.by_vertices(counter, points)?,
        };
        Ok(match won {
            Won::Rival(volume) => volume,
            Won::Counts(counts) => {
                let period = points.expect("it has been counted").step;
                let tail = Tail { from: 0, period: 1, degree: counts.len() - 1 };
                let whole = Newton::of(tail, counts.into_iter(), self.budget)?.volume();
                let degree = whole.degree();
                Volume::new(
                    degree,
                    whole.normalized_volume().0 / UBig::from(period as u64).pow(degree),
                )
            }
        })
    }

    fn by_vertices(
        &mut self,
        counter: &mut Counter,
        points: Option<Points>,
    ) -> Result<Won<Volume>, Miss> {
        let (problem, least_work) =
            (counter.family.problem(), Course::least_work(counter.family.problem()));
        if let Some(points) = points
            && (!Course::may_walk(problem) || self.are_quick(counter, points, least_work)?)
        {
            return self.counts(counter, points).map(Won::Counts);
        }
        let Course::Lasts(moving) = self.course(&counter.family)? else {
            unreachable!("it has a point")
        };
        let survey = (moving.as_ref().map(|it| it.survey(None)), least_work);
        let survey = match self.race(survey, counter, points)? {
            Won::Rival(survey) => survey,
            Won::Counts(counts) => return Ok(Won::Counts(counts)),
        };
        let moving = moving.expect("it has been surveyed");
        let lawrence = Some(moving.lawrence(&survey, self.budget)?);
        Ok(match self.race((lawrence, 0), counter, points)? {
            Won::Rival(sum) => {
                Won::Rival(Volume::new(moving.dimension(), moving.normalized_volume(sum)))
            }
            Won::Counts(counts) => Won::Counts(counts),
        })
    }
}

impl Counter {
    /// For n times a polytope: enough multiples, from 0, of the period that its shape proves.
    fn multiples(&self) -> Option<Points> {
        let proof = self.proof?;
        let period = i64::try_from(proof.period).ok()?;
        let last = period.checked_mul(proof.degree as i64)?;
        self.family.fits(last.max(period)).then_some(Points {
            first: 0,
            step: period,
            number: proof.degree + 1,
        })
    }
}

/// What counts the linear extensions of an order, its size, and the side of the cube that it lies in.
type Order = (Box<dyn Method>, usize, RBig);

impl Family {
    /// For n times a polytope, if that is an order polytope. Its period makes its vertices whole.
    fn order(&self, period: i64, budget: &Budget) -> Result<Option<Order>, Stopped> {
        let Planned::Ready(plan) = self.plan_at(period, budget)? else { return Ok(None) };
        let Some(ranges) = plan.bounds.ranges().filter(|_| plan.blocks.others.is_empty()) else {
            return Ok(None);
        };
        let [part] = &Simplified::of(&plan.blocks.graph, &ranges, budget)?.parts[..] else {
            return Ok(None);
        };
        let side = RBig::from_parts(part.widths[0].into(), (period as u64).into());
        Ok(extensions(part).map(|method| (method, part.len(), side)))
    }
}
