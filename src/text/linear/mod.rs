//! Linear constraints as people write them, or in LattE's format.
//!
//! The parser turns tokens into a statement's syntax. `expand` works that out for each value of its
//! indices, chains compare the results, and a [`Scope`] adds the constraints to a system as they come.

mod affine;
mod answer;
mod atoms;
mod chains;
mod clauses;
mod constraints;
mod declare;
mod expand;
mod fragments;
mod latte;
mod lists;
mod literal;
mod matrix;
mod parser;
mod scope;
mod set;
mod statement;
mod subscripts;
mod syntax;
mod systems;
mod tokens;
mod written;

use std::io::Read;

use super::lines::Lines;
use super::{Note, ReadError};
use crate::base::name;
use crate::linear::{Givens, List, MAX_CONSTANT, System};
pub use answer::read_answer;
pub use fragments::{read_constant, read_list};
use scope::Scope;
pub use systems::read_difference_latte;
use tokens::{Token, Tokens};

/// Room for a chain through every variable, or a solution as JSON, with long names.
const MAX_LINE: usize = 128 << 20;

/// Reads constraints with options, and says what the user should know of how it read them.
///
/// ```
/// use sumgrid::text::ConstraintReader;
///
/// let reader = ConstraintReader::default().with_constant("n", 20);
/// let (system, notes) = reader.read_difference("0 <= p, q <= n; |p - q| < 3".as_bytes())?;
/// assert_eq!(system.names(), ["p", "q"]);
/// assert!(notes[0].to_string().contains("as bounds on each name"));
/// # Ok::<(), sumgrid::text::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ConstraintReader {
    pub(crate) givens: Givens,
    /// A constant without a value.
    parameter: Option<String>,
    questions: Vec<String>,
    is_latte: bool,
    is_named_as_vertices: bool,
    takes_only_differences: bool,
}

impl ConstraintReader {
    /// The same reader, for which `name` is no variable but this number. Reading fails if the text
    /// lacks the name, or the number passes ±10^18.
    #[must_use]
    pub fn with_constant(self, name: &str, value: i64) -> Self {
        let mut reader = self.without(name);
        reader.givens.constants.insert(name::key(name).into(), value);
        reader
    }

    /// The same reader, for which `name` is this data. Reading fails if the text lacks the name.
    ///
    /// ```
    /// use sumgrid::text::{ConstraintReader, read_list};
    ///
    /// let reader = ConstraintReader::default().with_list("a", read_list("[3, 5]")?);
    /// let (system, _) = reader.read_sums("x[i] in 0..a[i] for i in 1..len(a)".as_bytes())?;
    /// assert_eq!(system.to_string(), "0 <= x[1] <= 3\n0 <= x[2] <= 5");
    /// # Ok::<(), sumgrid::text::ReadError>(())
    /// ```
    #[must_use]
    pub fn with_list(self, name: &str, list: List) -> Self {
        let mut reader = self.without(name);
        reader.givens.lists.insert(name.into(), list.into());
        reader
    }

    /// The same reader, for which a constant or a list may stand in this
    /// [expression](System::expression) alone, and be lacking in the text.
    #[must_use]
    pub fn with_question(mut self, expression: &str) -> Self {
        self.questions.push(expression.into());
        self
    }

    fn with_parameter(self, name: &str) -> Self {
        Self { parameter: Some(name::key(name).into()), ..self.without(name) }
    }

    fn without(mut self, name: &str) -> Self {
        self.givens.constants.remove(&*name::key(name));
        self.givens.lists.remove(name);
        self
    }

    /// The same reader for LattE's format and cdd's, whose variables are named `x1` to `xd`.
    ///
    /// LattE's lists of vertices look just like its inequalities. Only the name of their file,
    /// `*.vrep`, tells, so give that if there is one.
    #[must_use]
    pub fn with_latte(self, file_name: Option<&str>) -> Self {
        let endings = file_name.into_iter().flat_map(|name| name.split('.').skip(1));
        let is_named_as_vertices =
            endings.into_iter().any(|ending| ending.eq_ignore_ascii_case("vrep"));
        Self { is_latte: true, is_named_as_vertices, ..self }
    }

    /// The same reader, which refuses a constraint that is no difference.
    #[must_use]
    pub fn with_only_differences(self) -> Self {
        Self { takes_only_differences: true, ..self }
    }

    fn read(&self, source: impl Read, system: &mut System) -> Result<Vec<Note>, ReadError> {
        if self.givens.constants.values().any(|value| value.unsigned_abs() > MAX_CONSTANT as u64) {
            return Err(ReadError::on_line(1, "a name is given a value beyond ±10^18"));
        }
        let mut lines = Lines::new(source, MAX_LINE);
        let (givens, parameter) = (self.givens.clone(), self.parameter.clone());
        let mut scope = Scope::new(system, givens, parameter, self.takes_only_differences)?;
        self.questions.iter().for_each(|question| scope.mention(question));
        match self.is_latte {
            true if self.is_named_as_vertices => {
                Err(ReadError::on_line(1, latte::VERTICES).adding("its name ends in .vrep"))
            }
            true => latte::read(&mut lines, scope),
            false => written::read(&mut lines, scope),
        }
    }
}
