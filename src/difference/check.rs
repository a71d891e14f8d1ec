//! Checks an answer straight from the constraints. It shares nothing with the solver.

use std::fmt;

use super::{Edge, System};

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
        /// The constraint, in a form such as `x <= y + 3`.
        constraint: String,
        /// The name and the value of each of its variables.
        values: Vec<(String, i128)>,
    },
}

impl System {
    /// Everything that is wrong with `answer`: nothing, if it is a solution. Takes linear time.
    ///
    /// ```
    /// let system: sumgrid::difference::System = "0 <= a < b".parse()?;
    /// assert!(system.check(&[2, 5]).is_empty());
    /// assert_eq!(system.check(&[5, 5])[0].to_string(), "line 1: a <= b - 1 fails with a = 5, b = 5");
    /// # Ok::<(), sumgrid::text::ReadError>(())
    /// ```
    pub fn check(&self, answer: &[i128]) -> Vec<Violation> {
        self.violations(answer).collect()
    }

    /// Like `check`, in constant memory.
    pub(crate) fn violations(&self, answer: &[i128]) -> impl Iterator<Item = Violation> {
        let (expected, found) = (self.names().len(), answer.len());
        let misfit = (found != expected).then_some(Violation::Size { expected, found });
        let edges = if misfit.is_some() { &[] } else { &self.edges[..] };
        let variable = |node: u32| (node as usize).checked_sub(1);
        let value = move |node| variable(node).map_or(0, |index| answer[index]);
        let is_broken = move |rule: &&Edge| {
            value(rule.left).saturating_sub(value(rule.right)) > rule.weight.into()
        };
        let describe = move |&rule: &Edge| {
            let sides = [rule.left, rule.right].into_iter().filter_map(variable);
            Violation::Broken {
                line: (rule.line > 0).then_some(rule.line),
                constraint: self.spell(rule),
                values: sides.map(|index| (self.names()[index].clone(), answer[index])).collect(),
            }
        };
        misfit.into_iter().chain(edges.iter().filter(is_broken).map(describe))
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
