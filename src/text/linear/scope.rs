//! Gives names their meaning, and turns comparisons into the inequalities of a family.

use std::ops::Range;

use foldhash::HashMap;

use super::sink::{Inequality, Sink, Unfit};
use super::subscripts::Subscripts;
use super::sum::{INFINITY, PARAMETER, Sum};
use super::tokens::Comparison;
use crate::base::name;
use crate::text::error::shown;
use crate::text::line::Line;
use crate::text::{Form, Note, ReadError};

/// Each distance doubles the inequalities of its constraint.
pub const MAX_DISTANCES: usize = 8;
/// Constraints with so many terms in all may wait for a later line to fix one of their names.
const MAX_WAITING: usize = 300_000;

/// Each word that must be no name keeps an error ready, so only the first are watched.
const MAX_FORBIDDEN: usize = 10_000;

/// Where a constraint stands.
pub enum Place<'a> {
    Span(Line<'a>, Range<usize>),
    /// A row of a matrix, by its line.
    Row(u64),
}

impl Place<'_> {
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

struct Constant {
    name: String,
    /// `None` for the parameter.
    value: Option<i64>,
    is_used: bool,
}

pub struct Scope<'a> {
    sink: &'a mut dyn Sink,
    /// The names that the caller gave a value. They become no variables.
    constants: Vec<Constant>,
    /// The variables that an equation fixes. They are replaced only where a family needs that.
    fixed: HashMap<u32, i64>,
    subscripts: Option<Subscripts>,
    /// Sums that are at most 0 and that the family refused, with their errors.
    waiting: Vec<(Sum, ReadError)>,
    waiting_terms: usize,
    /// Words such as `e3` in `2e3` or `i` in `h(i)`, with the error if they are names too.
    forbidden: HashMap<String, ReadError>,
    variables: usize,
    pub notes: Vec<Note>,
}

impl<'a> Scope<'a> {
    pub fn new(sink: &'a mut dyn Sink, constants: &[(String, Option<i64>)]) -> Self {
        let constant = |(name, value): &(String, Option<i64>)| Constant {
            name: name::key(name).into(),
            value: *value,
            is_used: false,
        };
        Self {
            sink,
            constants: constants.iter().map(constant).collect(),
            fixed: HashMap::default(),
            subscripts: None,
            waiting: Vec::new(),
            waiting_terms: 0,
            forbidden: HashMap::default(),
            variables: 0,
            notes: Vec::new(),
        }
    }

    /// The same scope, which refuses a name that would be one more variable by mistake.
    pub fn watchful(self) -> Self {
        Self { subscripts: Some(Subscripts::default()), ..self }
    }

    /// How many variables have appeared.
    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn is_constant(&self, name: &str) -> bool {
        self.constants.iter().any(|constant| constant.name == name::key(name))
    }

    pub fn knows(&self, name: &str) -> bool {
        self.is_constant(name) || self.sink.find(name).is_some()
    }

    /// What a name stands for. A new one becomes a variable.
    pub fn meaning(&mut self, name: &str) -> Result<Sum, String> {
        if let Some(constant) = self.constants.iter_mut().rfind(|it| it.name == name::key(name)) {
            constant.is_used = true;
            let of_value = |value: i64| Sum::of_constant(value.into());
            return Ok(constant.value.map_or(Sum::of_variable(PARAMETER), of_value));
        }
        let variable = self.sink.add_variable(name)?;
        self.variables = self.variables.max(variable as usize + 1);
        Ok(Sum::of_variable(variable))
    }

    /// Holds the name of the newest variable against the others.
    pub fn watch(
        &mut self,
        name: &str,
        error: impl Fn(String) -> ReadError,
    ) -> Result<(), ReadError> {
        let Some(subscripts) = &mut self.subscripts else { return Ok(()) };
        subscripts.add(self.variables as u32 - 1, name, self.sink, error)
    }

    /// The name of the constant that has no value.
    pub fn parameter(&self) -> Option<&str> {
        self.constants.iter().find(|constant| constant.value.is_none()).map(|it| &it.name[..])
    }

    /// The value of a sum whose variables are all fixed.
    pub fn value(&self, sum: &Sum) -> Option<i128> {
        sum.as_constant().or_else(|| self.without_fixed(sum)?.as_constant())
    }

    /// Whether a sum has no variable but fixed ones.
    pub fn is_given(&self, sum: &Sum) -> bool {
        self.without_fixed(sum).is_some_and(|rest| rest.is_given())
    }

    fn without_fixed(&self, sum: &Sum) -> Option<Sum> {
        sum.with_values(|variable| self.fixed.get(&variable).copied())
    }

    /// Records that some text would mean something else if `word` were a name.
    pub fn forbid_name(&mut self, word: &str, error: impl FnOnce() -> ReadError) {
        if !self.forbidden.contains_key(word) && self.forbidden.len() < MAX_FORBIDDEN {
            self.forbidden.insert(word.into(), error());
        }
    }

    pub fn compare(
        &mut self,
        left: &Sum,
        comparison: Comparison,
        right: &Sum,
        place: &Place,
    ) -> Result<(), ReadError> {
        let excess = |lower: &Sum, upper: &Sum, gap: i128| {
            let mut excess = upper.clone().negated();
            excess.add(lower.clone());
            excess.constant += gap;
            excess
        };
        match comparison {
            Comparison::Below => self.at_most_zero(excess(left, right, 1), place),
            Comparison::AtMost => self.at_most_zero(excess(left, right, 0), place),
            Comparison::AtLeast => self.at_most_zero(excess(right, left, 0), place),
            Comparison::Above => self.at_most_zero(excess(right, left, 1), place),
            Comparison::Equal => {
                self.at_most_zero(excess(right, left, 0), place)?;
                self.at_most_zero(excess(left, right, 0), place)?;
                self.learn_zero(&excess(left, right, 0));
                Ok(())
            }
        }
    }

    /// Fixes the one open variable of a sum that is 0.
    pub fn learn_zero(&mut self, sum: &Sum) {
        if let Some(Sum { terms, constant, distances }) =
            self.without_fixed(sum).and_then(Sum::gathered)
            && let ([(variable, coefficient @ (..=-1 | 1..))], []) = (&terms[..], &distances[..])
            && *variable != PARAMETER
            && constant % i128::from(*coefficient) == 0
            && let Ok(value) = i64::try_from(-constant / i128::from(*coefficient))
        {
            self.fixed.insert(*variable, value);
            self.subscripts.iter_mut().for_each(|it| it.accept(*variable));
        }
    }

    /// As |s| is the greater of s and -s, an upper bound on it is a bound on each.
    pub fn at_most_zero(&mut self, mut sum: Sum, place: &Place) -> Result<(), ReadError> {
        if sum.distances.is_empty() {
            return self.add(sum, place);
        }
        if sum.distances.len() > MAX_DISTANCES {
            return Err(place.refuse(&format!("has more than {MAX_DISTANCES} distances")));
        }
        if sum.distances.iter().any(|&(weight, _)| weight < 0) {
            let always_holds = sum.distances.iter().all(|&(weight, _)| weight <= 0)
                && sum.terms.is_empty()
                && sum.constant <= 0;
            let cause =
                "bounds a distance from below, which allows either of two cases; count each apart";
            return if always_holds { Ok(()) } else { Err(place.refuse(cause)) };
        }
        let (weight, inside) = sum.distances.pop().expect("there is a distance");
        let inside = inside.times(weight.into()).ok_or_else(|| place.refuse(TOO_LARGE))?;
        [inside.clone(), inside.negated()].into_iter().try_for_each(|mut case| {
            case.add(sum.clone());
            self.at_most_zero(case, place)
        })
    }

    fn add(&mut self, sum: Sum, place: &Place) -> Result<(), ReadError> {
        let mut sum = sum.gathered().ok_or_else(|| place.refuse(TOO_LARGE))?;
        match sum.terms.last() {
            Some((INFINITY, ..0)) => return Ok(()),
            Some((INFINITY, _)) => return Err(place.refuse(NO_NAME)),
            _ => {}
        }
        self.subscripts.iter_mut().for_each(|it| it.link(&sum.terms));
        sum.terms.retain(|(_, coefficient)| *coefficient != 0);
        match self.offer(&sum, place.line()) {
            Ok(()) => {}
            Err(Unfit::Limit(cause)) => return Err(place.refuse(&cause)),
            Err(Unfit::Kind(cause)) => {
                self.waiting_terms += sum.terms.len();
                self.waiting.push((sum, place.refuse(cause).suggesting(Form::Sums)));
                if self.waiting_terms > MAX_WAITING {
                    return Err(self.waiting.swap_remove(0).1);
                }
            }
        }
        Ok(())
    }

    /// Offers the family `sum <= 0` as it is, and else without its fixed variables.
    fn offer(&mut self, sum: &Sum, line: u64) -> Result<(), Unfit> {
        let inequality = |sum: &Sum, sink: &mut dyn Sink| {
            let (terms, slope) = match &sum.terms[..] {
                [terms @ .., (PARAMETER, coefficient)] => (terms, -coefficient),
                terms => (terms, 0),
            };
            sink.add(Inequality { terms, bound: -sum.constant, slope, line })
        };
        inequality(sum, self.sink).or_else(|unfit| match (&unfit, self.without_fixed(sum)) {
            (Unfit::Kind(_), Some(rest)) => inequality(&rest, self.sink),
            _ => Err(unfit),
        })
    }

    /// Settles what had to wait for the end. `ended` makes an error there.
    pub fn finish(mut self, ended: impl Fn(String) -> ReadError) -> Result<Vec<Note>, ReadError> {
        let taken = self.forbidden.iter().filter(|(name, _)| self.knows(name));
        if let Some((_, error)) = taken.min_by_key(|(_, error)| (error.line(), error.column())) {
            return Err(error.clone());
        }
        self.subscripts.iter().try_for_each(Subscripts::expect_bound)?;
        for (sum, refusal) in std::mem::take(&mut self.waiting) {
            self.offer(&sum, refusal.line()).map_err(|unfit| match unfit {
                Unfit::Kind(_) => refusal,
                Unfit::Limit(cause) => {
                    ReadError::on_line(refusal.line(), format!("this line {cause}"))
                }
            })?;
        }
        if self.variables == 0 && !self.constants.iter().any(|it| it.is_used) {
            let message = "expected a constraint on a variable, such as `0 <= x <= 9`, but the \
                           input has none";
            return Err(ended(message.into()));
        }
        if let Some(Constant { name, .. }) = self.constants.iter().find(|it| !it.is_used) {
            let name = shown(name.as_bytes());
            return Err(ended(format!(
                "`{name}` is to be a constant, but the input has no such name"
            )));
        }
        Ok(self.notes)
    }
}

pub const NO_NAME: &str = "bounds infinity; `inf`, `infinity` and `∞` are never names, so give the \
                           variable another";
const TOO_LARGE: &str = "has a coefficient of more than 10^18";
