//! Named variables and the linear constraints on them.

use std::num::NonZeroU64;
use std::sync::Arc;

use super::expression::merged;
use super::source::Rounds;
use super::{Givens, Names, Rule, SystemError};
use crate::base::bytes::Bytes;

/// The most constraints that a file may hold, one a line.
pub const MAX_LINES: usize = 4_000_000;
/// A line such as `0 <= x < y` makes several.
const MAX_CONSTRAINTS: usize = 2 * MAX_LINES;
const MAX_RULES: usize = 1_000_000;
pub const MAX_TERMS: usize = 20_000_000;

/// How a sum compares with its constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// `<=`
    AtMost,
    /// `=`
    Equal,
    /// `>=`
    AtLeast,
}

/// One constraint of a system, such as `2*x - y <= 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constraint<'a> {
    /// Variables' indices in rising order, each with its coefficient, which is not 0.
    pub terms: &'a [(usize, i64)],
    /// How their sum compares with the constant.
    pub relation: Relation,
    /// The right side.
    pub constant: i64,
    /// Its line, if the system was read from text.
    pub line: Option<u64>,
}

pub const TOO_LARGE: &str = "has constants that add up to more than 9 × 10^18";

impl Constraint<'_> {
    /// The least and the greatest that the sum may be.
    pub(super) fn limits(&self) -> [Option<i64>; 2] {
        [Relation::AtMost, Relation::AtLeast]
            .map(|open| (self.relation != open).then_some(self.constant))
    }

    /// Its one or two sides, each as terms that add up to at most a bound.
    pub(crate) fn inequalities(
        self,
    ) -> impl Iterator<Item = (impl Iterator<Item = (usize, i64)>, i128)> {
        let side = move |(limit, sign): (Option<i64>, i64)| {
            let terms = self.terms.iter().map(move |&(it, weight)| (it, sign * weight));
            Some((terms, i128::from(limit?) * i128::from(sign)))
        };
        self.limits().into_iter().zip([-1, 1]).filter_map(side)
    }
}

/// The terms in the order of their variables, with those of the same one added up.
pub fn gathered(
    terms: &[(usize, i64)],
    variables: usize,
) -> Result<Vec<(usize, i64)>, SystemError> {
    if terms.iter().any(|&(variable, _)| variable >= variables) {
        return Err(SystemError::UnknownVariable);
    }
    let mut gathered = merged(terms.to_vec()).ok_or(SystemError::Coefficient)?;
    gathered.retain(|term| term.1 != 0);
    Ok(gathered)
}

/// With its terms, a difference takes 56 bytes.
#[derive(Clone, Debug)]
struct Stored {
    /// Where its terms end. They start where those of the one before end.
    end: u32,
    relation: Relation,
    constant: i64,
    line: Option<NonZeroU64>,
}

/// Up to a million integer variables, under linear equations and inequalities. Text can also give it
/// choices and functions, such as `x != y` and `max(x, y) % 2 = 1`.
///
/// It parses from constraints as people write them, and prints them one a line. A solution is a
/// vector of values, in the order of [`System::names`].
///
/// ```
/// use sumgrid::sums::{Relation, System};
/// use sumgrid::{Budget, Count};
///
/// let mut system = System::default();
/// let (dimes, quarters) = (system.add_variable("dimes")?, system.add_variable("quarters")?);
/// system.add_constraint(&[(dimes, 1)], Relation::AtLeast, 0)?;
/// system.add_constraint(&[(quarters, 1)], Relation::AtLeast, 0)?;
/// system.add_constraint(&[(dimes, 10), (quarters, 25)], Relation::Equal, 500)?;
/// assert_eq!(system.count(&Budget::default())?, Count::from(11));
///
/// let parsed: System = "dimes, quarters >= 0; 10*dimes + 25*quarters = 500".parse()?;
/// assert_eq!(parsed.to_string(), system.to_string());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct System {
    pub(crate) names: Names,
    constraints: Vec<Stored>,
    /// Those of all constraints, end to end.
    terms: Vec<(usize, i64)>,
    /// Each with its line.
    pub(crate) rules: Vec<(Rule, Option<u64>)>,
    /// Of all rules.
    rule_terms: usize,
    pub(crate) rounds: Rounds,
    pub(crate) givens: Arc<Givens>,
}

impl System {
    /// The index of the variable with this name, which is added if it is new.
    ///
    /// # Errors
    /// If the name is not a letter or `_`, then letters, digits or `_`, then subscripts such as
    /// `[3]`, `(3)` or `_{3}`; or if there would be more than a million variables.
    pub fn add_variable(&mut self, name: &str) -> Result<usize, SystemError> {
        self.names.add(name)
    }

    /// Adds a constraint on a sum. Each term is a variable's index and its coefficient. Terms of
    /// the same variable add up.
    ///
    /// # Errors
    /// If an index is no variable's, a coefficient passes ±10^18, or there would be more than eight
    /// million constraints or 20 million terms.
    pub fn add_constraint(
        &mut self,
        terms: &[(usize, i64)],
        relation: Relation,
        constant: i64,
    ) -> Result<(), SystemError> {
        let terms = &gathered(terms, self.names().len())?;
        self.push(Constraint { terms, relation, constant, line: None })
    }

    pub(crate) fn push(&mut self, constraint: Constraint) -> Result<(), SystemError> {
        if self.constraints.len() >= MAX_CONSTRAINTS {
            return Err(SystemError::TooManyConstraints);
        }
        if self.terms() + constraint.terms.len() > MAX_TERMS {
            return Err(SystemError::TooManyTerms);
        }
        self.append(constraint);
        Ok(())
    }

    pub(crate) fn add_rule(&mut self, rule: Rule, line: Option<u64>) -> Result<(), SystemError> {
        if self.rules.len() >= MAX_RULES {
            return Err(SystemError::TooManyChoices);
        }
        if self.terms() + rule.size() > MAX_TERMS {
            return Err(SystemError::TooManyTerms);
        }
        self.rule_terms += rule.size();
        self.rules.push((rule, line));
        Ok(())
    }

    /// Takes back what has been added since a mark.
    #[cfg(feature = "python")]
    pub(crate) fn undo(&mut self, [constraints, rules]: [u32; 2]) {
        self.constraints.truncate(constraints as usize);
        self.terms.truncate(self.constraints.last().map_or(0, |last| last.end as usize));
        self.rule_terms -= self.rules.drain(rules as usize..).map(|it| it.0.size()).sum::<usize>();
    }

    /// Like `push`, but also past the limits.
    pub(super) fn append(&mut self, Constraint { terms, relation, constant, line }: Constraint) {
        self.terms.extend_from_slice(terms);
        let (end, line) = (self.terms.len() as u32, line.and_then(NonZeroU64::new));
        self.constraints.push(Stored { end, relation, constant, line });
    }

    /// Adds that some terms, in rising order, are at most a bound, as a reader finds it. The two
    /// sides of an equation become one constraint. The error ends a sentence about it.
    pub(crate) fn add_inequality(
        &mut self,
        terms: &mut [(usize, i64)],
        bound: i128,
        line: Option<u64>,
    ) -> Result<(), String> {
        // With its first term positive, a constraint reads as it was most likely written.
        let (sign, relation) = match terms.first() {
            Some((_, ..0)) => (-1, Relation::AtLeast),
            None if bound >= 0 => return Ok(()),
            _ => (1, Relation::AtMost),
        };
        terms.iter_mut().for_each(|(_, coefficient)| *coefficient *= sign);
        let constant = (bound * i128::from(sign)).try_into().map_err(|_| TOO_LARGE)?;
        let constraint = Constraint { terms, relation, constant, line };
        let last = self.constraints().next_back();
        match last.filter(|&last| Constraint { relation, ..last } == constraint) {
            Some(last) if last.relation == relation => {}
            Some(_) => {
                self.constraints.last_mut().expect("it was found").relation = Relation::Equal
            }
            None => {
                self.push(constraint).map_err(|limit| format!("is one too many, as {limit}"))?
            }
        }
        Ok(())
    }

    pub(crate) fn without_constraints(&self) -> Self {
        Self { names: self.names.clone(), givens: self.givens.clone(), ..Self::default() }
    }

    pub(super) fn bytes(&self) -> Bytes {
        let expressions = self.rules.iter().flat_map(|it| it.0.expressions());
        let rules =
            expressions.map(|it| it.bytes()).sum::<Bytes>() + Bytes::of::<i64>(self.rule_terms);
        let linear = Bytes::held(&self.constraints) + Bytes::held(&self.terms);
        self.names.bytes() + linear + rules + self.rounds.bytes()
    }

    /// The variables' names, in the order in which they first appeared.
    pub fn names(&self) -> &[String] {
        self.names.all()
    }

    /// The linear constraints, in the order in which they were added. A chain gives one for each
    /// link. Choices and functions that come to no linear constraints are left out.
    ///
    /// ```
    /// use sumgrid::sums::{Relation, System};
    ///
    /// let system: System = "2x + 1 = y".parse()?;
    /// let rule = system.constraints().next().unwrap();
    /// assert_eq!((rule.terms, rule.relation, rule.constant), (&[(0, 2), (1, -1)][..], Relation::Equal, -1));
    /// # Ok::<(), sumgrid::text::ReadError>(())
    /// ```
    pub fn constraints(
        &self,
    ) -> impl ExactSizeIterator<Item = Constraint<'_>> + DoubleEndedIterator + Clone {
        (0..self.constraints.len()).map(|index| self.constraint(index))
    }

    pub(crate) fn constraint(&self, index: usize) -> Constraint<'_> {
        let Stored { end, relation, constant, line } = self.constraints[index];
        let start = self.constraints[..index].last().map_or(0, |before| before.end);
        let terms = &self.terms[start as usize..end as usize];
        Constraint { terms, relation, constant, line: line.map(u64::from) }
    }

    pub(super) fn terms(&self) -> usize {
        self.terms.len() + self.rule_terms
    }
}

impl AsRef<Self> for System {
    fn as_ref(&self) -> &Self {
        self
    }
}
