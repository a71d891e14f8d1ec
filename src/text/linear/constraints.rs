//! Turns comparisons into the constraints of a system: linear ones where they can be, and else rules.

use std::ops::Range;

use smallvec::SmallVec;

use super::affine::{INFINITY, PARAMETER, PARAMETER_INDEX};
use super::scope::Scope;
use crate::linear::{Comparison, Expression, Rule, Unfit};
use crate::text::error::shown;
use crate::text::line::Line;
use crate::text::{Form, ReadError};

/// Each constraint that may turn out to be no difference keeps an error ready, so only the first do.
const MAX_SUSPECTS: usize = 1000;

/// Where a constraint stands.
pub enum Location<'a> {
    Span(Line<'a>, Range<usize>),
    /// A row of a matrix, by its line.
    Row(u64),
}

impl Location<'_> {
    fn line(&self) -> u64 {
        match self {
            Self::Span(line, _) => line.number,
            Self::Row(line) => *line,
        }
    }

    /// `cause` ends a sentence about the constraint.
    #[cold]
    pub fn refuse(&self, cause: &str) -> ReadError {
        match self {
            Self::Span(line, span) => {
                line.error(span.clone(), format!("`{}` {cause}", shown(&line.text[span.clone()])))
            }
            Self::Row(line) => ReadError::on_line(*line, format!("this row {cause}")),
        }
    }
}

impl Scope<'_> {
    pub fn compare(
        &mut self,
        left: &Expression,
        comparison: Comparison,
        right: &Expression,
        place: &Location,
    ) -> Result<(), ReadError> {
        let too_large = || place.refuse(TOO_LARGE);
        let excess =
            left.minus(right).and_then(|it| it.numerator().gathered()).ok_or_else(too_large)?;
        let Some([low, high]) = comparison.limits() else {
            return self.add_comparison([left, right], comparison, place);
        };
        // Each is at most 0.
        let side =
            |sum: Expression, limit: i128| Expression { constant: sum.constant - limit, ..sum };
        if comparison == Comparison::Equal {
            self.learn_zero(&excess);
        }
        let below = low.map(|low| side(excess.clone().negated(), -low));
        let mut sides = below.into_iter().chain(high.map(|high| side(excess, high)));
        if left.calls.is_empty() && right.calls.is_empty() {
            return sides.try_for_each(|side| self.at_most_zero(side, place));
        }
        let is_idle = |side: &Expression| matches!(side.terms.last(), Some((INFINITY, ..0)));
        match sides
            .filter(|side| !is_idle(side))
            .map(Expression::pieces)
            .collect::<Option<Vec<_>>>()
        {
            Some(pieces) => {
                pieces.into_iter().flatten().try_for_each(|it| self.at_most_zero(it, place))
            }
            None => self.add_comparison([left, right], comparison, place),
        }
    }

    fn add_comparison(
        &mut self,
        sides: [&Expression; 2],
        comparison: Comparison,
        place: &Location,
    ) -> Result<(), ReadError> {
        let sides = self.whole(sides.map(Clone::clone).into(), place)?;
        self.add_rule(Rule::Compare(comparison, sides.try_into().expect("they are two")), place)
    }

    pub fn all_different(
        &mut self,
        all: Vec<Expression>,
        place: &Location,
    ) -> Result<(), ReadError> {
        match self.whole(all, place)? {
            all if all.len() < 2 => Ok(()),
            all => self.add_rule(Rule::AllDifferent(all), place),
        }
    }

    /// The values rise.
    pub fn among(
        &mut self,
        one: &Expression,
        values: &[i64],
        place: &Location,
    ) -> Result<(), ReadError> {
        let constant = |value: i64| Expression::of_constant(value.into());
        match *values {
            [] => return self.at_most_zero(constant(1), place),
            [only] => return self.compare(one, Comparison::Equal, &constant(only), place),
            [first, .., last] if last - first < values.len() as i64 && one.denominator == 1 => {
                self.compare(&constant(first), Comparison::AtMost, one, place)?;
                return self.compare(one, Comparison::AtMost, &constant(last), place);
            }
            _ => {}
        }
        let mut all =
            self.whole(values.iter().copied().map(constant).chain([one.clone()]).collect(), place)?;
        let one = all.pop().expect("it comes last").into();
        self.add_rule(Rule::Among(one, all.iter().map(|it| it.constant as i64).collect()), place)
    }

    /// Some expressions of a rule, without their fractions.
    fn whole(&self, all: Vec<Expression>, place: &Location) -> Result<Vec<Expression>, ReadError> {
        if all.iter().any(Expression::has_infinity) {
            return Err(place.refuse(NO_NAME));
        }
        let all = all.into_iter().map(Expression::with_parameter_first).collect::<Option<_>>();
        all.and_then(Expression::cleared).map(|it| it.0).ok_or_else(|| place.refuse(TOO_LARGE))
    }

    fn add_rule(&mut self, rule: Rule, place: &Location) -> Result<(), ReadError> {
        let variables = rule.variables();
        if variables.is_empty() {
            return if rule.holds(&[]) {
                Ok(())
            } else {
                self.at_most_zero(Expression::of_constant(1), place)
            };
        }
        if self.suspects.is_some() {
            return Err(refusal(Unfit::Kind, |cause| place.refuse(cause)));
        }
        if variables.len() > 1 {
            variables.into_iter().for_each(|variable| self.subscripts.accept(variable as u32));
        }
        let added = self.system.add_rule(rule, Some(place.line()));
        added.map_err(|limit| place.refuse(&format!("is one too many, as {limit}")))
    }

    /// Fixes the one open variable of a sum that is 0.
    pub fn learn_zero(&mut self, sum: &Expression) {
        if let Some(Expression { terms, constant, calls, .. }) =
            self.without_fixed(sum).and_then(Expression::gathered)
            && let ([(variable, coefficient @ (..=-1 | 1..))], []) = (&terms[..], &calls[..])
            && *variable < PARAMETER
            && constant % i128::from(*coefficient) == 0
            && let Ok(value) = i64::try_from(-constant / i128::from(*coefficient))
        {
            self.fixed.insert(*variable, value);
            self.subscripts.accept(*variable);
        }
    }

    /// For a linear sum without a denominator.
    pub fn at_most_zero(&mut self, sum: Expression, place: &Location) -> Result<(), ReadError> {
        let mut sum = sum.gathered().ok_or_else(|| place.refuse(TOO_LARGE))?;
        match sum.terms.last() {
            Some((INFINITY, ..0)) => return Ok(()),
            Some((INFINITY, _)) => return Err(place.refuse(NO_NAME)),
            _ => {}
        }
        self.subscripts.link(&sum.terms);
        sum.terms.retain(|(_, coefficient)| *coefficient != 0);
        let index =
            |variable| if variable == PARAMETER { PARAMETER_INDEX } else { variable as usize };
        let mut terms: SmallVec<[_; 4]> =
            sum.terms.iter().map(|&(it, weight)| (index(it), weight)).collect();
        if sum.terms.last().is_some_and(|term| term.0 == PARAMETER) {
            terms.rotate_right(1);
        }
        let added = self.system.constraints().len();
        self.system
            .add_inequality(&mut terms, -sum.constant, Some(place.line()))
            .map_err(|cause| place.refuse(&cause))?;
        if self.suspects.as_ref().is_some_and(|suspects| suspects.len() < MAX_SUSPECTS)
            && added < self.system.constraints().len()
            && let Err(unfit) = self
                .system
                .constraint(added)
                .as_difference(self.parameter().and(Some(PARAMETER_INDEX)), |_| None)
        {
            let refusal = refusal(unfit, |cause| place.refuse(cause));
            if unfit != Unfit::Kind {
                return Err(refusal);
            }
            self.suspects.get_or_insert_default().insert(added, refusal);
        }
        Ok(())
    }

    /// Refuses the first constraint that is no difference, now that all equations are known.
    pub fn expect_differences(&mut self) -> Result<(), ReadError> {
        let Some(mut suspects) = self.suspects.take().filter(|it| !it.is_empty()) else {
            return Ok(());
        };
        let Some((index, unfit)) =
            self.system.first_unfit(self.parameter().and(Some(PARAMETER_INDEX)))
        else {
            return Ok(());
        };
        let line = self.system.constraint(index).line.expect("it was read");
        let on_line =
            |cause: &str| ReadError::on_line(line, format!("a constraint on this line {cause}"));
        let pointed = suspects.remove(&index).filter(|_| unfit == Unfit::Kind);
        Err(pointed.unwrap_or_else(|| refusal(unfit, on_line)))
    }
}

/// `refuse` takes the end of a sentence about the constraint.
fn refusal(unfit: Unfit, refuse: impl Fn(&str) -> ReadError) -> ReadError {
    let error = refuse(&unfit.to_string());
    if unfit == Unfit::Kind { error.suggesting(Form::Sums) } else { error }
}

pub const NO_NAME: &str = "bounds infinity; `inf`, `infinity` and `∞` are never names, so give the \
                           variable another";
const TOO_LARGE: &str = "has a coefficient of more than 10^18";
