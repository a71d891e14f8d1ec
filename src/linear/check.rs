//! Checks an answer straight from the constraints. It shares nothing with the solver.

use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::{Abs, RemEuclid};

use super::expression::{Call, Function};
use super::source::{Item, Source, assignments};
use super::{Expression, Relation, Rule, System};

/// One way in which an answer is wrong. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// The answer does not have one value for each variable.
    #[non_exhaustive]
    Size {
        /// The values that it should have.
        expected: usize,
        /// Those that it has.
        found: usize,
    },
    /// A constraint does not hold.
    #[non_exhaustive]
    Broken {
        /// Its line, if the system was read from text.
        line: Option<u64>,
        /// The indices of the `for` that made it, with their values.
        indices: Vec<(String, i64)>,
        /// The constraint, in a form such as `x <= y + 3` or `2*x - y = 5`.
        constraint: String,
        /// The name and the value of each of its variables.
        values: Vec<(String, i128)>,
    },
}

impl System {
    /// Everything that is wrong with `answer`: nothing, if it is a solution. Takes linear time.
    ///
    /// ```
    /// let system: sumgrid::sums::System = "a + 2b = 7".parse()?;
    /// assert!(system.check(&[1, 3]).is_empty());
    /// assert_eq!(system.check(&[2, 3])[0].to_string(), "line 1: a + 2*b = 7 fails with a = 2, b = 3");
    /// # Ok::<(), sumgrid::text::ReadError>(())
    /// ```
    pub fn check(&self, answer: &[i128]) -> Vec<Violation> {
        self.violations(answer).collect()
    }

    /// Like `check`, one at a time.
    pub(crate) fn violations(&self, answer: &[i128]) -> impl Iterator<Item = Violation> {
        let (expected, found) = (self.names().len(), answer.len());
        let misfit = (found != expected).then_some(Violation::Size { expected, found });
        let describe = move |item| {
            let value = |index: usize| (self.names()[index].clone(), answer[index]);
            let (Source { line, indices }, variables) =
                (self.source(item), self.variables_of(item));
            let values = variables.into_iter().map(value).collect();
            Violation::Broken { line, indices, constraint: self.spell_item(item), values }
        };
        let items = self.items().take_while(move |_| found == expected);
        misfit.into_iter().chain(items.filter(|&item| !self.holds(item, answer)).map(describe))
    }

    fn holds(&self, item: Item, answer: &[i128]) -> bool {
        let constraint = match item {
            Item::Constraint(index) => self.constraint(index),
            Item::Rule(index) => return self.rules[index].0.holds(answer),
        };
        let term = |&(variable, weight): &(usize, i64)| IBig::from(answer[variable]) * weight;
        let order =
            constraint.terms.iter().map(term).sum::<IBig>().cmp(&constraint.constant.into());
        match constraint.relation {
            Relation::AtMost => order.is_le(),
            Relation::Equal => order.is_eq(),
            Relation::AtLeast => order.is_ge(),
        }
    }
}

impl Rule {
    pub fn holds(&self, answer: &[i128]) -> bool {
        let mut values = Vec::from_iter(self.expressions().iter().map(|it| numerator(it, answer)));
        match self {
            Rule::Compare(comparison, _) => comparison.holds(&values[0], &values[1]),
            Rule::Among(_, allowed) => allowed.iter().any(|&value| values[0] == value.into()),
            Rule::AllDifferent(_) => {
                values.sort_unstable();
                values.windows(2).all(|pair| pair[0] != pair[1])
            }
        }
    }
}

fn numerator(expression: &Expression, answer: &[i128]) -> IBig {
    let term = |&(variable, weight): &(u32, i64)| IBig::from(answer[variable as usize]) * weight;
    let call = |(weight, Call { function, arguments }): &(i64, Call)| {
        let mut values = arguments.iter().map(|it| numerator(it, answer));
        let value = match *function {
            Function::Abs => values.next().map(Abs::abs),
            Function::Min => values.min(),
            Function::Max => values.max(),
            Function::Remainder(modulus) => {
                values.next().map(|it| it.rem_euclid(IBig::from(modulus)).into())
            }
        };
        value.expect("there is an argument") * weight
    };
    let addends = expression.terms.iter().map(term).chain(expression.calls.iter().map(call));
    addends.sum::<IBig>() + expression.constant
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { expected, found } => {
                write!(f, "expected {expected} values, one for each variable, found {found}")
            }
            Self::Broken { line, indices, constraint, values } => {
                let source = Source { line: *line, indices: indices.clone() };
                let with = if values.is_empty() { "" } else { " with " };
                write!(f, "{source}{constraint} fails{with}{}", assignments(values))
            }
        }
    }
}
