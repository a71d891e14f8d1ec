//! A system with a parameter, and what it answers.

use super::counter::Counter;
use super::error::{Miss, PolynomialError};
use super::family::Family;
use super::find::NEAR;
use super::race::Effort;
use crate::base::polynomial::Newton;
use crate::base::ring::Modular;
use crate::engines::portfolio::Work;
use crate::linear::System;
use crate::{Budget, Count, Polynomial, Stopped, Volume};

/// A system whose constants are a·n + b, for a whole parameter n.
///
/// [`ConstraintReader::read_parametric`](crate::text::ConstraintReader::read_parametric) makes one.
#[derive(Clone, Debug)]
pub struct Parametric {
    system: System,
    parameter: usize,
}

impl Parametric {
    /// Takes one of a system's variables as the parameter.
    pub(crate) fn new(system: System, parameter: usize) -> Self {
        Self { system, parameter }
    }

    pub(crate) fn parameter(&self) -> &str {
        &self.system.names()[self.parameter]
    }

    /// The quasi-polynomial that equals the count for every value from some threshold on.
    ///
    /// A threshold is proved from the constants. It is then lowered past the values whose exact
    /// counts agree, of which it tries about 1,024.
    ///
    /// ```
    /// use sumgrid::{Budget, text::ConstraintReader};
    ///
    /// let text = "0 <= a <= b <= n".as_bytes();
    /// let (pairs, _) = ConstraintReader::default().read_parametric(text, "n")?;
    /// let polynomial = pairs.polynomial(&Budget::default())??;
    /// assert_eq!(polynomial.to_string(), "n**2/2 + 3*n/2 + 1");
    /// assert_eq!(polynomial.threshold(), 0);
    ///
    /// let text = "x, y >= 0; 2x + 3y = n".as_bytes();
    /// let (change, _) = ConstraintReader::default().read_parametric(text, "n")?;
    /// let formula = change.polynomial(&Budget::default())??;
    /// assert_eq!((formula.period(), formula.at(600).to_string()), (6, "101".into()));
    /// assert_eq!(formula.series().to_string(), "1/((1 - t**2)*(1 - t**3))");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out. The inner error is for a count that has no polynomial, or too long a one.
    pub fn polynomial(
        &self,
        budget: &Budget,
    ) -> Result<Result<Polynomial, PolynomialError>, Stopped> {
        self.answer(budget, |effort, counter| {
            let mut formula = effort.formula(counter)?;
            let is_least = lower(&mut formula, counter, budget)?;
            Ok(Polynomial::new(self.parameter(), formula, is_least, budget)?)
        })
    }

    /// The leading term of that, which takes less work and has no limit on the period.
    ///
    /// ```
    /// use sumgrid::{Budget, text::ConstraintReader};
    ///
    /// let text = "0 <= a <= b <= d <= n; a <= c <= d".as_bytes();
    /// let (diamond, _) = ConstraintReader::default().read_parametric(text, "n")?;
    /// let volume = diamond.volume(&Budget::default())??;
    /// assert_eq!((volume.degree(), volume.normalized_volume().to_string()), (4, "2".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Parametric::polynomial`].
    pub fn volume(&self, budget: &Budget) -> Result<Result<Volume, PolynomialError>, Stopped> {
        self.answer(budget, |effort, counter| effort.volume(counter))
    }

    pub(super) fn counter(
        &self,
        ring: Option<Modular>,
        budget: &Budget,
    ) -> Result<Counter, Stopped> {
        Counter::new(Family::of(&self.system, self.parameter, budget)?, ring, budget)
    }

    fn answer<T>(
        &self,
        budget: &Budget,
        find: impl FnOnce(&mut Effort, &mut Counter) -> Result<T, Miss>,
    ) -> Result<Result<T, PolynomialError>, Stopped> {
        let mut counter = self.counter(None, budget)?;
        // The family, its slopes, and its factors.
        let budget = &budget.reserve(counter.family.problem().bytes() * 4)?;
        let why = match find(&mut Effort { left: Work::MAX, budget }, &mut counter) {
            Ok(found) => return Ok(Ok(found)),
            Err(Miss::Refused(why)) => Ok(why),
            Err(Miss::Stopped(why)) => Err(why),
            Err(Miss::Spent) => unreachable!("the work is not limited"),
            Err(Miss::Infinite(value)) => self.infinite(&mut counter, value, budget),
        };
        if why == Err(Stopped::Unbounded) {
            Ok(Err(PolynomialError::TooLarge))
        } else {
            why.map(Err)
        }
    }

    /// For a count that is infinite at some value. Where such values form an interval, bisection finds
    /// the first.
    fn infinite(
        &self,
        counter: &mut Counter,
        mut from: i64,
        budget: &Budget,
    ) -> Result<PolynomialError, Stopped> {
        let (mut low, is_lasting) = (0, counter.proof.is_some_and(|proof| proof.is_interval));
        while is_lasting && low < from {
            let middle = low.midpoint(from);
            if counter.count(middle, budget)?.0 == Count::Infinite {
                from = middle
            } else {
                low = middle + 1
            }
        }
        let unbounded = counter.family.plan_at(from, budget)?.unbounded(self.system.names());
        Ok(PolynomialError::Infinite {
            from,
            is_lasting,
            unbounded: unbounded.ok_or(Stopped::Unbounded)?,
        })
    }
}

/// Moves a formula down as far as the counts agree. False if it gives up before one differs.
fn lower(formula: &mut Newton, counter: &mut Counter, budget: &Budget) -> Result<bool, Stopped> {
    let (tail, budget) = (formula.tail(), &budget.reserve(formula.bytes())?);
    // By reciprocity, a formula can be 0 for up to its span before the first solution. Those checks are cheap.
    let (lowest, mut checks) = ((tail.from - NEAR - tail.span() as i64).max(0), 0);
    for value in (lowest..tail.from).rev() {
        let count = match counter.count(value, budget) {
            Err(Stopped::OutOfReach | Stopped::Unbounded | Stopped::Unsuited) => None,
            count => budget.if_it_fits(count)?,
        };
        match count {
            Some((Count::Finite(count), _)) if formula.retreat_to(&count.0.clone().into()) => {
                checks += i64::from(!count.0.is_zero());
            }
            Some(_) => return Ok(true),
            None => return Ok(false),
        }
        if checks == NEAR {
            return Ok(value == 0);
        }
    }
    Ok(lowest == 0)
}
