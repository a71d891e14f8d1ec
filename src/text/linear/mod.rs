//! Linear constraints as people write them, or in LattE's format.
//!
//! Tokens become sums, chains compare them, and a [`Scope`] adds the inequalities to a system as they
//! come.

mod answer;
mod chains;
mod expression;
mod latte;
mod literal;
mod matrix;
mod operand;
mod scope;
mod set;

mod affine;
mod subscripts;
mod systems;
mod tokens;
mod written;

use std::io::Read;

use super::lines::Lines;
use super::{Note, ReadError};
use crate::linear::System;
use affine::MAX_CONSTANT;
pub use answer::read_answer;
use scope::Scope;
pub use systems::read_difference_latte;
use tokens::{Comparison, Token, Tokens};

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
    /// The parameter has no value.
    constants: Vec<(String, Option<i64>)>,
    is_latte: bool,
    is_named_as_vertices: bool,
    takes_only_differences: bool,
}

impl ConstraintReader {
    /// The same reader, for which `name` is no variable but this number. Reading fails if the text
    /// lacks the name, or the number passes ±10^18.
    #[must_use]
    pub fn with_constant(self, name: &str, value: i64) -> Self {
        self.with_given(name, Some(value))
    }

    fn with_given(mut self, name: &str, value: Option<i64>) -> Self {
        self.constants.retain(|(other, _)| other != name);
        self.constants.push((name.into(), value));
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
        if self
            .constants
            .iter()
            .filter_map(|(_, value)| *value)
            .any(|value| value.unsigned_abs() > MAX_CONSTANT as u64)
        {
            return Err(ReadError::on_line(1, "a name is given a value beyond ±10^18"));
        }
        let mut lines = Lines::new(source, MAX_LINE);
        let scope = Scope::new(system, &self.constants, self.takes_only_differences)?;
        match self.is_latte {
            true if self.is_named_as_vertices => {
                Err(ReadError::on_line(1, latte::VERTICES).adding("its name ends in .vrep"))
            }
            true => latte::read(&mut lines, scope),
            false => written::read(&mut lines, scope),
        }
    }
}

/// The value of a constant as constraints spell it, such as `-5`, `1e9` or `2^20 - 1`.
///
/// # Errors
/// If the text is anything else, or the value passes ±10^18.
pub fn read_constant(text: &str) -> Result<i64, ReadError> {
    let mut lines = Lines::new(text.as_bytes(), MAX_LINE);
    let line = lines
        .next()?
        .ok_or_else(|| ReadError::on_line(1, "expected a whole number, found nothing"))?;
    let mut system = System::default();
    let mut scope = Scope::new(&mut system, &[], false)?;
    let mut parser = expression::Parser::new(Tokens::new(line)?, &mut scope, false);
    let value = parser.sum()?.as_constant().filter(|_| parser.tokens.token == Token::End);
    let value = value.filter(|value| value.abs() <= MAX_CONSTANT.into() && scope.variables() == 0);
    let value =
        value.ok_or_else(|| line.expected(line.span(), "a whole number of at most 10^18"))?;
    lines.expect_end("one number").map(|()| value as i64)
}
