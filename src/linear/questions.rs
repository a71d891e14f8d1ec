//! Questions about an expression: its best values, and its distribution.

use dashu_int::ops::Gcd;

use super::best::Best;
use super::choices::Form;
use super::{Expression, System};
use crate::base::marginals::MAX_VALUES;
use crate::{Budget, Fraction, Marginals, MarginalsError, Stopped};

/// What [`System::maximize`] and [`System::minimize`] find.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Optimum {
    /// There is no solution.
    None,
    /// The solutions make the expression better without end.
    Unbounded,
    /// No solution is better than this one.
    #[non_exhaustive]
    Found {
        /// The expression's value there.
        value: Fraction,
        /// The variables' values.
        solution: Vec<i128>,
    },
}

impl System {
    /// A solution that makes an expression greatest.
    ///
    /// ```
    /// use sumgrid::{Budget, sums::{Optimum, System}};
    ///
    /// let system: System = "x, y >= 0; 3x + 5y <= 16".parse()?;
    /// let best = system.maximize(&system.expression("x + 2y")?, &Budget::default())?;
    /// assert!(matches!(best, Optimum::Found { value, .. } if value.to_string() == "6"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, or a value [lies too far out](Stopped::Unbounded).
    ///
    /// # Panics
    /// If the expression has a variable that this system lacks. So do the other questions.
    pub fn maximize(&self, expression: &Expression, budget: &Budget) -> Result<Optimum, Stopped> {
        self.optimum(expression, |form| form.clone(), budget)
    }

    /// A solution that makes an expression least.
    ///
    /// # Errors
    /// As for [`System::maximize`].
    pub fn minimize(&self, expression: &Expression, budget: &Budget) -> Result<Optimum, Stopped> {
        self.optimum(expression, Form::negated, budget)
    }

    /// An expression's least and greatest value, where it has them. `None` if there is no solution.
    ///
    /// # Errors
    /// As for [`System::maximize`].
    pub fn range(
        &self,
        expression: &Expression,
        budget: &Budget,
    ) -> Result<Option<[Option<Fraction>; 2]>, Stopped> {
        let value =
            |optimum| if let Optimum::Found { value, .. } = optimum { Some(value) } else { None };
        Ok(match self.minimize(expression, budget)? {
            Optimum::None => None,
            least => Some([value(least), value(self.maximize(expression, budget)?)]),
        })
    }

    fn optimum(
        &self,
        expression: &Expression,
        objective: fn(&Form) -> Form,
        budget: &Budget,
    ) -> Result<Optimum, Stopped> {
        let mut relaxation = self.relaxation(budget)?;
        let form = relaxation.form(expression);
        Ok(match relaxation.model.best(&objective(&form), budget)? {
            Best::None => Optimum::None,
            Best::Endless => Optimum::Unbounded,
            Best::Found(point) => Optimum::Found {
                value: Fraction::new(form.at(&point), expression.denominator().into()),
                solution: self.own_values(&point),
            },
        })
    }

    /// How many solutions give each of these expressions each value. The marginals name them by
    /// their places, and their values are numerators over their
    /// [denominators](Expression::denominator).
    ///
    /// ```
    /// use sumgrid::{Budget, sums::System};
    ///
    /// let dice: System = "a, b in 1..6".parse()?;
    /// let marginals = dice.distributions(&[dice.expression("max(a, b)")?], &Budget::default())??;
    /// assert_eq!(marginals.iter().next().unwrap().1.mean().to_string(), "161/36");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`System::marginals`].
    pub fn distributions(
        &self,
        expressions: &[Expression],
        budget: &Budget,
    ) -> Result<Result<Marginals<usize>, MarginalsError<usize>>, Stopped> {
        let (mut all, mut values) = (Marginals::of_no_solution(), 0);
        let plain = Vec::from_iter(expressions.iter().filter_map(Expression::as_variable));
        // The variables share one pass.
        let of_plain = match plain.len() {
            0 if !expressions.is_empty() => Ok(Marginals::of_no_solution()),
            _ => self.marginals(Some(&plain), budget)?,
        };
        let Ok(of_plain) = of_plain else { return Ok(of_plain) };
        let by_variable: foldhash::HashMap<_, _> = of_plain.iter().collect();
        all.count = of_plain.count.clone();
        for (place, expression) in expressions.iter().enumerate() {
            let own = match expression.as_variable() {
                Some(variable) => by_variable.get(&variable).copied().cloned(),
                None => match self.distribution(expression, budget)? {
                    Ok(mut own) => {
                        all.count = own.count;
                        own.unknowns.pop().map(|it| it.1)
                    }
                    error => return Ok(error),
                },
            };
            let Some(own) = own else { return Ok(Ok(all)) };
            values += own.iter().count() as u128;
            if values > MAX_VALUES {
                return Ok(Err(MarginalsError::TooManyValues));
            }
            all.unknowns.push((place, own));
        }
        Ok(Ok(all))
    }

    /// The marginals of a helper that counts the steps between the expression's values.
    fn distribution(
        &self,
        expression: &Expression,
        budget: &Budget,
    ) -> Result<Result<Marginals<usize>, MarginalsError<usize>>, Stopped> {
        let mut relaxation = self.relaxation(budget)?;
        let Form { mut terms, constant } = relaxation.form(expression);
        let step = terms.iter().map(|it| it.1.unsigned_abs()).reduce(Gcd::gcd).unwrap_or(1) as i64;
        terms.iter_mut().for_each(|(_, weight)| *weight /= step);
        let helper = relaxation.variable(Form { terms, constant: 0 });
        let planned =
            relaxation.model.plan(self.names().len(), |variable| variable == helper, budget)?;
        let mut found = planned.marginals(&[helper], budget)?;
        for (_, own) in found.iter_mut().flat_map(|it| &mut it.unknowns) {
            own.stretch(step.into(), constant);
        }
        Ok(found)
    }

    /// A point without its helpers.
    pub(super) fn own_values(&self, point: &[i64]) -> Vec<i128> {
        point[..self.names().len()].iter().map(|&value| value.into()).collect()
    }
}

impl Expression {
    /// The index of the variable, if it is just that.
    pub(crate) fn as_variable(&self) -> Option<usize> {
        let &[(variable, 1)] = &self.terms[..] else { return None };
        (*self == Self::of_variable(variable)).then_some(variable as usize)
    }
}
