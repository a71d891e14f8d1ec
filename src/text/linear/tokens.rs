//! The words of a line of constraints.

use std::fmt::Display;
use std::ops::Range;

use super::literal;
use crate::base::name;
use crate::linear::Comparison;
use crate::text::ReadError;
use crate::text::line::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Name,
    /// `None` if it is too large for the type.
    Number(Option<i128>),
    /// A number that is not whole, as a numerator and a denominator.
    Decimal(i64, i64),
    Infinity,
    Compare(Comparison),
    Plus,
    Minus,
    Times,
    Over,
    Remainder,
    Power,
    /// Those of a range, or those that stand for more items.
    Dots,
    /// `∈` and `∀`. The words `in` and `for` can be names too.
    In,
    For,
    OpenBracket,
    CloseBracket,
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
        "!=" | "<>" | "≠" | r"\ne" | r"\neq" => Token::Compare(Comparison::Unequal),
        "+" => Token::Plus,
        "-" => Token::Minus,
        "*" | "·" | "⋅" | "×" | r"\cdot" | r"\times" => Token::Times,
        "/" | "÷" => Token::Over,
        "%" => Token::Remainder,
        "…" | "⋯" | r"\dots" | r"\ldots" | r"\cdots" | r"\dotsb" | r"\dotsc" => Token::Dots,
        "∈" | r"\in" => Token::In,
        "∀" | r"\forall" => Token::For,
        "[" => Token::OpenBracket,
        "]" => Token::CloseBracket,
        "^" | "**" => Token::Power,
        "(" => Token::Open,
        ")" => Token::Close,
        "{" | r"\{" => Token::OpenBrace,
        "}" | r"\}" => Token::CloseBrace,
        "|" | r"\vert" | r"\lvert" | r"\rvert" => Token::Bar,
        "∞" | r"\infty" => Token::Infinity,
        "," => Token::Comma,
        ";" | "&&" | "∧" | "\"" | "$" | r"\\" | r"\land" | r"\wedge" => Token::Stop,
        r"\[" | r"\]" | r"\(" | r"\)" => Token::Stop,
        "=<" | "=>" | "||" | "//" => Token::Other,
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
    if text.starts_with("..") {
        return (Symbol::Token(Token::Dots), text.len() - text.trim_start_matches('.').len());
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
    /// Whether a comma before three digits parts two numbers.
    pub in_list: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(line: Line<'a>) -> Result<Self, ReadError> {
        Self::from(line, 0, false)
    }

    /// Starts at some place in the line.
    pub fn from(line: Line<'a>, start: usize, in_list: bool) -> Result<Self, ReadError> {
        let text = str::from_utf8(line.text)
            .map_err(|error| line.expected(error.valid_up_to()..error.valid_up_to() + 1, "text"))?;
        let mut tokens = Self {
            line,
            text,
            token: Token::End,
            span: start..start,
            previous_end: 0,
            after_number: false,
            after_gap: false,
            in_list,
        };
        tokens.advance().map(|()| tokens)
    }

    pub fn advance(&mut self) -> Result<(), ReadError> {
        (self.previous_end, self.after_gap) = (self.span.end, false);
        self.after_number = matches!(self.token, Token::Number(_) | Token::Decimal(..));
        loop {
            let rest = self.text[self.span.end..].trim_ascii_start();
            let (symbol, length) = match name::length(rest) {
                _ if rest.is_empty() => (Ok(Symbol::Token(Token::End)), 0),
                length @ 1.. if is_infinity(&rest[..length]) => {
                    (Ok(Symbol::Token(Token::Infinity)), length)
                }
                length @ 1.. => (Ok(Symbol::Token(Token::Name)), length),
                // Two bars are `or` only between spaces. Otherwise they belong to two distances.
                _ if rest.starts_with("||") && !self.text[self.span.end..].starts_with(" || ") => {
                    (Ok(Symbol::Token(Token::Bar)), 1)
                }
                _ if literal::starts(rest) => {
                    let (length, number) = literal::scan(rest, self.in_list);
                    let token = |number| match number {
                        (Some(value), scale @ 2..) => Token::Decimal(value as i64, scale),
                        (value, _) => Token::Number(value),
                    };
                    (number.map(|number| Symbol::Token(token(number))), length)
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

    /// The text from one place to the end of the last token that was taken.
    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.previous_end]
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
