//! Named variables and the constraints between them.

use super::{Names, SystemError};

/// The most constraints that a file may hold, one a line.
pub(crate) const MAX_LINES: usize = 4_000_000;
/// A line such as `0 <= x = y` makes several inequalities.
pub(crate) const MAX_INEQUALITIES: usize = 2 * MAX_LINES;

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

/// A [`Constraint`] as an edge of the constraint graph, from `right` to `left`. Node 0 is the
/// constant zero, and variable i is node i + 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub left: u32,
    pub right: u32,
    pub weight: i64,
    /// Where it was read, or 0 if it was not.
    pub line: u64,
}

/// The nodes x and y, and the k above 0, of a sum that is k(x - y). `node` gives a variable's.
pub(crate) fn as_scaled<V: Copy>(
    terms: &[(V, i64)],
    node: impl Fn(V) -> u32,
) -> Option<(u32, u32, i64)> {
    match *terms {
        [] => Some((0, 0, 1)),
        [(x, k @ 1..)] => Some((node(x), 0, k)),
        [(y, k)] => Some((0, node(y), -k)),
        [(x, k @ 1..), (y, other)] | [(y, other), (x, k @ 1..)] if other == -k => {
            Some((node(x), node(y), k))
        }
        _ => None,
    }
}

/// Up to a million integer variables, and bounds on them and on their differences.
///
/// It parses from constraints as people write them, and prints them one a line. A
/// solution is a vector of values, in the order of [`System::names`].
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
pub struct System {
    pub(crate) names: Names,
    pub(crate) edges: Vec<Edge>,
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

    /// Adds `left <= right + weight`. Each side is a variable's index, or `None` for zero.
    ///
    /// # Errors
    /// If an index is no variable's, or there would be more than four million constraints.
    pub fn add_constraint(
        &mut self,
        left: Option<usize>,
        right: Option<usize>,
        weight: i64,
    ) -> Result<(), SystemError> {
        let node = |side: Option<usize>| match side {
            Some(index) if index >= self.names().len() => Err(SystemError::UnknownVariable),
            _ => Ok(side.map_or(0, |index| index as u32 + 1)),
        };
        self.push(Edge { left: node(left)?, right: node(right)?, weight, line: 0 })
    }

    pub(crate) fn push(&mut self, constraint: Edge) -> Result<(), SystemError> {
        if self.edges.len() >= MAX_INEQUALITIES {
            return Err(SystemError::TooManyConstraints);
        }
        self.edges.push(constraint);
        Ok(())
    }

    /// A system for the engines alone, whose variables have no names.
    pub(crate) fn unnamed(variables: usize, edges: Vec<Edge>) -> Self {
        Self { names: Names::blank(variables), edges }
    }

    /// The variables' names, in the order in which they first appeared.
    pub fn names(&self) -> &[String] {
        self.names.all()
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
        let variable = |node: u32| (node as usize).checked_sub(1);
        self.edges.iter().map(move |edge| Constraint {
            left: variable(edge.left),
            right: variable(edge.right),
            weight: edge.weight,
            line: (edge.line > 0).then_some(edge.line),
        })
    }

    /// A constraint as text, such as `x <= y - 3` or `0 <= x`.
    pub(crate) fn spell(&self, constraint: Edge) -> String {
        let name = |node: u32| (node as usize).checked_sub(1).map(|index| &self.names()[index]);
        let weight = i128::from(constraint.weight);
        match (name(constraint.left), name(constraint.right)) {
            (None, None) => format!("0 <= {weight}"),
            (Some(left), None) => format!("{left} <= {weight}"),
            (None, Some(right)) => format!("{} <= {right}", -weight),
            (Some(left), Some(right)) if weight == 0 => format!("{left} <= {right}"),
            (Some(left), Some(right)) => {
                format!("{left} <= {right} {} {}", if weight < 0 { '-' } else { '+' }, weight.abs())
            }
        }
    }
}
