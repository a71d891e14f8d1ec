//! Text that is less than a system: a constant, a list, or an expression in a system's variables.

use super::MAX_LINE;
use super::clauses::is_indexed;
use super::expand::Expander;
use super::lists::ListReader;
use super::parser::Parser;
use super::scope::Scope;
use super::syntax::Node;
use super::tokens::{Token, Tokens};
use crate::base::name;
use crate::linear::{Expression, List, System};
use crate::text::ReadError;
use crate::text::lines::Lines;

/// Works out text that is one expression.
fn read<T>(
    (text, what): (&str, &str),
    system: &mut System,
    work_out: impl for<'a> FnOnce(&mut Expander<'a, '_, '_>, &Node<'a>) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let (mut lines, mut scope) =
        (Lines::new(text.as_bytes(), MAX_LINE), Scope::closed(system, false));
    let nothing = || ReadError::on_line(1, format!("expected {what}, found nothing"));
    let line = lines.next()?.ok_or_else(nothing)?;
    let mut parser = Parser::new(Tokens::new(line)?, &mut scope, is_indexed(line));
    let node = parser.sum()?;
    if parser.tokens.token != Token::End {
        return Err(parser.unexpected(&format!("the end of {what}")));
    }
    let found = work_out(&mut Expander::new(line, &mut scope), &node)?;
    lines.expect_end("one line").map(|()| found)
}

/// The value of a constant as constraints spell it, such as `-5`, `1e9` or `2^20 - 1`.
///
/// # Errors
/// If the text is anything else, or the value passes ±10^18.
pub fn read_constant(text: &str) -> Result<i64, ReadError> {
    read((text, "a whole number"), &mut System::default(), |expander, node| {
        match expander.constant(node) {
            Ok((value, 1)) => Ok(value),
            _ => Err(expander.line.expected(node.span.clone(), "a whole number of at most 10^18")),
        }
    })
}

/// Data as constraints spell it, such as `[3, 5, 4]` or `[[0, 1], [1, 0]]`.
///
/// # Errors
/// If the text is anything else, or the list is ragged.
pub fn read_list(text: &str) -> Result<List, ReadError> {
    let (mut lines, mut system) = (Lines::new(text.as_bytes(), MAX_LINE), System::default());
    let (mut scope, mut reader, mut is_first) =
        (Scope::closed(&mut system, false), ListReader::default(), true);
    while let Some(line) = lines.next()? {
        let mut parser = Parser::new(Tokens::from(line, 0, true)?, &mut scope, false);
        if std::mem::take(&mut is_first) && parser.tokens.token != Token::OpenBracket {
            return Err(parser.tokens.expected("`[`"));
        }
        match reader.read(&mut parser)? {
            Some(_) if parser.tokens.token != Token::End => {
                return Err(parser.tokens.expected("the end of the list"));
            }
            Some(list) => return lines.expect_end("the end of the list").map(|()| list),
            None => {}
        }
    }
    Err(lines.ended("expected `]`, but the list ends"))
}

impl System {
    /// Reads an expression in this system's variables, such as `x + 2y`, `max(a, b)` or
    /// `sum(v[i]*x[i] for i in 1..n)`. It may use the constants and the data that the system was read
    /// with.
    ///
    /// # Errors
    /// If the text is malformed, or has a name that the system lacks.
    pub fn expression(&self, text: &str) -> Result<Expression, ReadError> {
        // A plain name needs no copy of all names.
        let word = Some(text.trim()).filter(|it| name::length(it) == it.len());
        if let Some(variable) = word.and_then(|it| self.names.index_of(&name::unspaced(it))) {
            return Ok(Expression::of_variable(variable as u32));
        }
        read((text, "an expression"), &mut self.without_constraints(), |expander, node| {
            expander.scope.fixed.extend(self.fixed_values());
            let value = expander.value(node)?;
            if value.has_infinity() {
                return Err(expander.line.expected(node.span.clone(), "a finite expression"));
            }
            expander.scope.expect_clear()?;
            value.gathered().map(Expression::reduced).ok_or_else(|| expander.too_large(&node.span))
        })
    }

    /// Adds the constraints of one line about the variables that it has.
    #[cfg(feature = "python")]
    pub(crate) fn add_text(
        &mut self,
        text: &str,
        number: u64,
        takes_only_differences: bool,
    ) -> Result<(), ReadError> {
        use super::{set::Section, written::Statements};
        use crate::text::line::{Line, Separator};

        let (text, separator) = (text.as_bytes(), Separator::Space);
        let line = Line { number, separator, text, padded: text, comment: 0 };
        let (mut scope, mut statements) =
            (Scope::closed(self, takes_only_differences), Statements::default());
        statements.read_line(line, &mut scope, &mut Section::Plain)?;
        statements.read_postponed(&mut scope)?;
        scope.expect_differences()
    }
}
