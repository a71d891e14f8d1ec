//! Checks an answer straight from the constraints. It shares nothing with the solver.

use std::fmt;

use dashu_int::IBig;

use super::{Constraint, Relation, System};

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
        let is_broken = move |rule: &Constraint| {
            let term = |&(variable, weight): &(usize, i64)| IBig::from(answer[variable]) * weight;
            let order = rule.terms.iter().map(term).sum::<IBig>().cmp(&rule.constant.into());
            match rule.relation {
                Relation::AtMost => order.is_gt(),
                Relation::Equal => order.is_ne(),
                Relation::AtLeast => order.is_lt(),
            }
        };
        let describe = move |rule: Constraint| {
            let value = |&(index, _): &(usize, i64)| (self.names()[index].clone(), answer[index]);
            let values = rule.terms.iter().map(value).collect();
            Violation::Broken { line: rule.line, constraint: self.spell(rule), values }
        };
        let rules = self.constraints().take_while(move |_| found == expected);
        misfit.into_iter().chain(rules.filter(is_broken).map(describe))
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { expected, found } => {
                write!(f, "expected {expected} values, one for each variable, found {found}")
            }
            Self::Broken { line, constraint, values } => {
                line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
                let values: Vec<_> =
                    values.iter().map(|(name, value)| format!("{name} = {value}")).collect();
                write!(
                    f,
                    "{constraint} fails{}{}",
                    if values.is_empty() { "" } else { " with " },
                    values.join(", ")
                )
            }
        }
    }
}
