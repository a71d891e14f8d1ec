//! Difference systems: integer variables under constraints of the form `x <= y + w`.
//!
//! Start from [`System`]. Solving and analysis take polynomial time. Counting is #P-hard, so give
//! `count` and `sample` a budget that you can cancel.

use std::fmt;
use std::ops::Deref;

use crate::engines::graph::Edge;
use crate::linear;
pub use crate::linear::{
    Analysis, Conflict, Parametric, PolynomialError, SystemError, Unbounded, Violation,
};

/// One inequality of a system: `left <= right + weight`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constraint {
    /// A variable's index, or `None` for zero.
    pub left: Option<usize>,
    /// A variable's index, or `None` for zero.
    pub right: Option<usize>,
    /// The constant.
    pub weight: i64,
    /// Its line, if the system was read from text.
    pub line: Option<u64>,
}

/// A [system of sums](crate::sums::System) that takes only bounds on variables and on their
/// differences. It has all the verbs of that, and its values may have any size.
///
/// ```
/// use sumgrid::{Budget, Count, difference::System};
///
/// let mut system = System::default();
/// let (start, end) = (system.add_variable("start")?, system.add_variable("end")?);
/// system.add_constraint(None, Some(start), 0)?; // 0 <= start
/// system.add_constraint(Some(start), Some(end), -3)?; // start <= end - 3
/// system.add_constraint(Some(end), None, 10)?; // end <= 10
/// assert_eq!(system.count(&Budget::default())?, Count::from(36));
///
/// let parsed: System = "start >= 0\nend - start >= 3\nend <= 10".parse()?;
/// assert_eq!(parsed.to_string(), system.to_string());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct System(pub(crate) linear::System);

impl System {
    /// As in [sums](crate::sums::System::add_variable).
    ///
    /// # Errors
    /// If the name is malformed, or there would be more than a million variables.
    pub fn add_variable(&mut self, name: &str) -> Result<usize, SystemError> {
        self.0.add_variable(name)
    }

    /// Adds `left <= right + weight`. Each side is a variable's index, or `None` for zero.
    ///
    /// # Errors
    /// If an index is no variable's, or there would be more than eight million inequalities.
    pub fn add_constraint(
        &mut self,
        left: Option<usize>,
        right: Option<usize>,
        weight: i64,
    ) -> Result<(), SystemError> {
        let terms = Vec::from_iter(left.zip(Some(1)).into_iter().chain(right.zip(Some(-1))));
        self.0.add_constraint(&terms, linear::Relation::AtMost, weight)
    }

    /// The inequalities, in the order in which they were added. An equation gives two.
    ///
    /// ```
    /// let system: sumgrid::difference::System = "0 <= a < b".parse()?;
    /// let sides: Vec<_> = system.constraints().map(|rule| (rule.left, rule.right, rule.weight)).collect();
    /// assert_eq!(sides, [(None, Some(0), 0), (Some(0), Some(1), -1)]);
    /// # Ok::<(), sumgrid::text::ReadError>(())
    /// ```
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = Constraint> {
        let constraint = |edge: Edge| {
            let ([left, right], line) =
                (edge.sides(), self.0.constraint(edge.source as usize).line);
            Constraint {
                left,
                right,
                weight: edge.weight.try_into().expect("it was checked"),
                line,
            }
        };
        self.0.as_graph().expect("it has only differences").edges.into_iter().map(constraint)
    }
}

impl Deref for System {
    type Target = linear::System;

    fn deref(&self) -> &linear::System {
        &self.0
    }
}

impl AsRef<linear::System> for System {
    fn as_ref(&self) -> &linear::System {
        &self.0
    }
}

impl From<System> for linear::System {
    fn from(system: System) -> Self {
        system.0
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
