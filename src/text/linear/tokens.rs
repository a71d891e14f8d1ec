//! The words of a line of constraints.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use super::literal;
use crate::base::name;
use crate::text::ReadError;
use crate::text::line::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Name,
    /// `None` if it is too large for the type.
    Number(Option<i128>),
    Infinity,
    Compare(Comparison),
    Plus,
    Minus,
    Times,
    Power,
    Open,
    Close,
    OpenBrace,
    CloseBrace,
    Bar,
    Comma,
    /// Whatever can only end a constraint, such as `;`.
    Stop,
    /// Anything else. No rule of the grammar takes it.
    Other,
    End,
}

/// What a sign or a LaTeX command is to the grammar.
#[derive(Clone, Copy)]
enum Symbol {
    Token(Token),
    Space,
    /// A space that may stand for `and`, like the `&` that aligns equations.
    Gap,
}

fn symbol(text: &str) -> Option<Symbol> {
    Some(Symbol::Token(match text {
        "<" | r"\lt" => Token::Compare(Comparison::Below),
        "<=" | "≤" | "⩽" | "≦" | r"\le" | r"\leq" | r"\leqslant" => {
            Token::Compare(Comparison::AtMost)
        }
        "=" | "==" => Token::Compare(Comparison::Equal),
        ">=" | "≥" | "⩾" | "≧" | r"\ge" | r"\geq" | r"\geqslant" => {
            Token::Compare(Comparison::AtLeast)
        }
        ">" | r"\gt" => Token::Compare(Comparison::Above),
        "+" => Token::Plus,
        "-" => Token::Minus,
        "*" | "·" | "⋅" | "×" | r"\cdot" | r"\times" => Token::Times,
        "^" | "**" => Token::Power,
        "(" => Token::Open,
        ")" => Token::Close,
        "{" => Token::OpenBrace,
        "}" => Token::CloseBrace,
        "|" | r"\vert" | r"\lvert" | r"\rvert" => Token::Bar,
        "∞" | r"\infty" => Token::Infinity,
        "," => Token::Comma,
        ";" | "&&" | "∧" | "\"" | "$" | r"\\" | r"\land" | r"\wedge" => Token::Stop,
        r"\[" | r"\]" | r"\(" | r"\)" => Token::Stop,
        "!=" | "<>" | "=<" | "=>" | "||" | ".." => Token::Other,
        "&" | r"\quad" | r"\qquad" => return Some(Symbol::Gap),
        r"\," | r"\;" | r"\:" | r"\!" | r"\ " | r"\left" | r"\right" | "~" => {
            return Some(Symbol::Space);
        }
        _ => return None,
    }))
}

/// The symbol at the start of `text`, and its length.
fn scan_symbol(text: &str) -> (Symbol, usize) {
    let mut ends = text.char_indices().map(|(start, character)| start + character.len_utf8());
    let (one, two) = (ends.next().unwrap_or(0), ends.next());
    let word = text
        .strip_prefix('\\')
        .map_or(0, |rest| rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    if word > 0 {
        return scan_command(text, 1 + word);
    }
    // A line break with a height, such as `\\[2pt]`.
    if let Some((height, _)) = text.strip_prefix(r"\\[").and_then(|rest| rest.split_once(']')) {
        return (Symbol::Token(Token::Stop), height.len() + 4);
    }
    let known = two.into_iter().chain([one]).find_map(|end| Some((symbol(&text[..end])?, end)));
    let is_full_stop = text.starts_with('.') && !text[1..].starts_with(char::is_alphanumeric);
    known.unwrap_or((Symbol::Token(if is_full_stop { Token::Stop } else { Token::Other }), one))
}

/// A LaTeX command whose name has this length.
fn scan_command(text: &str, length: usize) -> (Symbol, usize) {
    let (command, mut rest) = text.split_at(length);
    let mut arguments = Vec::new();
    while matches!(command, r"\begin" | r"\end" | r"\text" | r"\mbox")
        && let Some((argument, after)) =
            rest.strip_prefix('{').and_then(|open| open.split_once('}'))
    {
        arguments.push(argument.trim());
        rest = after;
    }
    let other = match (command, &arguments[..]) {
        (r"\begin" | r"\end", _) | (_, ["and"]) => Token::Stop,
        _ => Token::Other,
    };
    (symbol(command).unwrap_or(Symbol::Token(other)), text.len() - rest.len())
}

pub fn is_infinity(word: &str) -> bool {
    ["inf", "infinity"].iter().any(|infinity| word.eq_ignore_ascii_case(infinity))
}

/// A line, and the token in hand.
#[derive(Clone)]
pub struct Tokens<'a> {
    pub line: Line<'a>,
    text: &'a str,
    pub token: Token,
    pub span: Range<usize>,
    /// Where the token before it ended.
    pub previous_end: usize,
    pub after_number: bool,
    /// Whether a gap lies between the two.
    pub after_gap: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(line: Line<'a>) -> Result<Self, ReadError> {
        let text = str::from_utf8(line.text)
            .map_err(|error| line.expected(error.valid_up_to()..error.valid_up_to() + 1, "text"))?;
        let mut tokens = Self {
            line,
            text,
            token: Token::End,
            span: 0..0,
            previous_end: 0,
            after_number: false,
            after_gap: false,
        };
        tokens.advance().map(|()| tokens)
    }

    pub fn advance(&mut self) -> Result<(), ReadError> {
        (self.previous_end, self.after_gap) = (self.span.end, false);
        self.after_number = matches!(self.token, Token::Number(_));
        loop {
            let rest = self.text[self.span.end..].trim_ascii_start();
            let (symbol, length) = match (rest.bytes().next(), name::length(rest)) {
                (None, _) => (Ok(Symbol::Token(Token::End)), 0),
                (_, length @ 1..) if is_infinity(&rest[..length]) => {
                    (Ok(Symbol::Token(Token::Infinity)), length)
                }
                (_, length @ 1..) => (Ok(Symbol::Token(Token::Name)), length),
                (Some(b'0'..=b'9'), _) => {
                    let (length, value) = literal::scan(rest);
                    (value.map(|value| Symbol::Token(Token::Number(value))), length)
                }
                _ => {
                    let (symbol, length) = scan_symbol(rest);
                    (Ok(symbol), length)
                }
            };
            let start = self.text.len() - rest.len();
            self.span = start..start + length;
            match symbol.map_err(|what| self.expected(what))? {
                Symbol::Token(token) => {
                    self.token = token;
                    return Ok(());
                }
                Symbol::Gap => self.after_gap = true,
                Symbol::Space => {}
            }
        }
    }

    /// Moves on if the token in hand is this one, and says whether it was.
    pub fn take(&mut self, token: Token) -> Result<bool, ReadError> {
        if self.token == token { self.advance().map(|()| true) } else { Ok(false) }
    }

    /// The token after the one in hand.
    pub fn peek(&self) -> Result<Token, ReadError> {
        let mut ahead = self.clone();
        ahead.advance().map(|()| ahead.token)
    }

    /// The text of the token in hand.
    pub fn word(&self) -> &'a str {
        &self.text[self.span.clone()]
    }

    /// The name in hand, without the spaces in its subscripts.
    pub fn name(&self) -> Cow<'a, str> {
        let name = self.word();
        if name.contains(' ') { name.replace(' ', "").into() } else { name.into() }
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.token == Token::Name && self.word().eq_ignore_ascii_case(word)
    }

    /// The line from the token in hand on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.span.start..]
    }

    /// Moves past the first `length` bytes of `rest`.
    pub fn skip(&mut self, length: usize) -> Result<(), ReadError> {
        self.span.end = self.span.start + length;
        self.advance()
    }

    pub fn expected(&self, what: impl Display) -> ReadError {
        self.line.expected(self.span.clone(), what)
    }
}
