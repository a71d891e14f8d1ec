//! What isl writes around its constraints: `[n] -> { [i, j] : … }`.

use super::scope::Scope;
use super::tokens::{Token, Tokens, is_infinity};
use crate::base::name;
use crate::text::ReadError;
use crate::text::error::shown;

/// What comes next. A set may break its lines between any two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// Nothing has been read.
    Start,
    /// The input is no set.
    Plain,
    Arrow,
    Brace,
    Tuple,
    Colon,
    Constraints,
    /// The set has been closed.
    End,
}

impl Section {
    /// What the input lacks if it ends here.
    pub fn lack(self) -> Option<&'static str> {
        match self {
            Self::Start | Self::Plain | Self::End => None,
            Self::Arrow => Some("`->` after the parameters of an isl set"),
            Self::Brace => Some("`{`"),
            Self::Tuple => Some("the variables of an isl set, such as `[i, j]`"),
            Self::Colon => Some("`:` or `}`"),
            Self::Constraints => Some("`}`"),
        }
    }

    /// Reads what the line has of the frame, up to its end or a constraint.
    pub fn read(&mut self, tokens: &mut Tokens, scope: &mut Scope) -> Result<(), ReadError> {
        while tokens.token != Token::End {
            let rest = tokens.rest();
            let (next, length) = match (*self, tokens.token) {
                (Self::Start | Self::End, Token::Stop | Token::Comma) => (*self, tokens.span.len()),
                (Self::Start, _) if rest.starts_with('[') => {
                    (Self::Arrow, declare(tokens, scope, true)?)
                }
                (Self::Arrow, _) if rest.starts_with("->") => (Self::Brace, 2),
                (Self::Start | Self::Brace, Token::OpenBrace) => (Self::Tuple, 1),
                (Self::Tuple, _) if rest.contains('[') => {
                    (Self::Colon, declare(tokens, scope, false)?)
                }
                (Self::Colon, _) if rest.starts_with(':') => (Self::Constraints, 1),
                (Self::Colon | Self::Constraints, Token::CloseBrace) => (Self::End, 1),
                (Self::Start, _) => {
                    *self = Self::Plain;
                    continue;
                }
                (Self::Plain, Token::CloseBrace) => return Err(tokens.expected("a constraint")),
                (Self::Plain | Self::Constraints, _) => break,
                (other, _) => {
                    return Err(tokens.expected(other.lack().unwrap_or("nothing after the set")));
                }
            };
            *self = next;
            tokens.skip(length)?;
        }
        Ok(())
    }
}

/// Declares the names of a tuple such as `S[i, j]`, and returns its length.
fn declare(tokens: &Tokens, scope: &mut Scope, are_parameters: bool) -> Result<usize, ReadError> {
    let (line, rest, start) = (tokens.line, tokens.rest(), tokens.span.start);
    let tuple =
        rest.split_once('[').and_then(|(label, after)| Some((label, after.split_once(']')?.0)));
    let tuple = tuple.filter(|(label, _)| label.is_empty() || name::is_valid(label.trim_end()));
    let Some((label, names)) = tuple else {
        return Err(line.expected(start..line.span().end, "names in brackets, such as `[i, j]`"));
    };
    let mut at = start + label.len() + 1;
    for written in names.split(',').filter(|_| !names.trim().is_empty()) {
        let (name, span) = (written.trim(), at..at + written.len());
        at = span.end + 1;
        let is_constant = scope.is_constant(name);
        if !name::is_valid(name) || is_infinity(name) || (scope.knows(name) && !is_constant) {
            return Err(line.expected(span, "a new name, as each place in a tuple is a variable"));
        }
        if are_parameters && !is_constant {
            let message = format!(
                "the parameter `{}` has no value; make it a constant, or move it into the tuple \
                 to count over its values too",
                shown(name.as_bytes())
            );
            return Err(line.error(span, message));
        }
        scope.meaning(name).map_err(|cause| line.error(span, cause))?;
    }
    Ok(label.len() + names.len() + 2)
}
