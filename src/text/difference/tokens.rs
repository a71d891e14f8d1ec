//! The words of a constraint.

use std::borrow::Cow;
use std::ops::Range;

use crate::difference::name_length;
use crate::text::ReadError;
use crate::text::line::Line;

/// Room for a chain through every variable, or a solution as JSON, with long names.
pub const MAX_LINE: usize = 128 << 20;
pub const MAX_CONSTANT: i64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Name(Cow<'a, str>),
    /// `None` if it is too large for the type.
    Number(Option<i128>),
    Compare(Comparison),
    Sign(i128),
    Times,
    Open,
    Close,
    End,
}

const SYMBOLS: [(&str, Token); 16] = [
    ("<=", Token::Compare(Comparison::AtMost)),
    (">=", Token::Compare(Comparison::AtLeast)),
    ("==", Token::Compare(Comparison::Equal)),
    ("=", Token::Compare(Comparison::Equal)),
    ("<", Token::Compare(Comparison::Below)),
    (">", Token::Compare(Comparison::Above)),
    ("+", Token::Sign(1)),
    ("-", Token::Sign(-1)),
    ("*", Token::Times),
    ("(", Token::Open),
    (")", Token::Close),
    ("≤", Token::Compare(Comparison::AtMost)),
    ("≥", Token::Compare(Comparison::AtLeast)),
    ("⩽", Token::Compare(Comparison::AtMost)),
    ("⩾", Token::Compare(Comparison::AtLeast)),
    ("·", Token::Times),
];

pub struct Tokens<'a> {
    pub line: Line<'a>,
    rest: &'a str,
    /// Where the last token lay.
    pub span: Range<usize>,
    /// Where the constraint ends, before any padding.
    end: usize,
}

impl<'a> Tokens<'a> {
    /// Separators at the end of the line, and quotes around all of it, are a spreadsheet's or a
    /// program's.
    pub fn new(line: Line<'a>) -> Result<Self, ReadError> {
        let text = str::from_utf8(line.text).map_err(|error| {
            line.expected(
                error.valid_up_to()..error.valid_up_to() + 1,
                "text in UTF-8, or in UTF-16 with a byte order mark",
            )
        })?;
        let text = text.trim_end_matches([' ', '\t', ',', ';']);
        let quoted = text.trim_start().strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
        let end = text.len() - usize::from(quoted.is_some());
        Ok(Self { line, rest: quoted.unwrap_or(text), span: 0..0, end })
    }

    pub fn next(&mut self) -> Result<Token<'a>, ReadError> {
        let rest = self.rest.trim_ascii_start();
        let (token, length) = match (rest.chars().next(), name_length(rest)) {
            (None, _) => (Some(Token::End), 0),
            (_, length @ 1..) => {
                let name = &rest[..length];
                (
                    Some(Token::Name(if name.contains(' ') {
                        name.replace(' ', "").into()
                    } else {
                        name.into()
                    })),
                    length,
                )
            }
            (Some('0'..='9'), _) => {
                // `2x`, `1e9` and `1.5` are taken whole, so that they are refused and not misread.
                let word = rest
                    .split(|character: char| {
                        !character.is_alphanumeric() && !"_.,^".contains(character)
                    })
                    .next()
                    .unwrap_or(rest);
                (
                    word.bytes()
                        .all(|byte| byte.is_ascii_digit())
                        .then(|| Token::Number(word.parse().ok())),
                    word.len(),
                )
            }
            (Some(first), _) => {
                match SYMBOLS.into_iter().find(|(symbol, _)| rest.starts_with(symbol)) {
                    Some((symbol, token)) => (Some(token), symbol.len()),
                    None => (None, if rest.starts_with("!=") { 2 } else { first.len_utf8() }),
                }
            }
        };
        self.span = self.end - rest.len()..self.end - rest.len() + length;
        self.rest = &rest[length..];
        token.ok_or_else(|| match rest.as_bytes()[0] {
            b'0'..=b'9' => self.expected(
                "a whole number in plain digits (a difference constraint has no coefficients)",
            ),
            _ => self.expected("a name, a whole number, +, - or a comparison (<= < = > >=)"),
        })
    }

    pub fn expected(&self, what: &str) -> ReadError {
        self.line.expected(self.span.clone(), what)
    }
}
