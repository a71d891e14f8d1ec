//! The smallest parts of an expression: numbers, names with their subscripts, and calls.

use super::parser::{PROJECTION, Parsed, Parser};
use super::syntax::{Kind, Node};
use super::tokens::Token;
use crate::base::name;
use crate::linear::{Function, MAX_CONSTANT};
use crate::text::ReadError;

impl<'a> Parser<'a, '_, '_> {
    pub fn atom(&mut self) -> Parsed<'a> {
        let start = self.tokens.span.start;
        let kind = match self.tokens.token {
            Token::Name => return self.named(),
            Token::Open => {
                let inside = self.enclosed(Token::Close, "`)`")?;
                return Ok(self.node(start, Kind::Sum(vec![inside])));
            }
            Token::Bar => {
                let was_in_distance = std::mem::replace(&mut self.in_distance, true);
                let inside = self.enclosed(Token::Bar, "`|`")?;
                self.in_distance = was_in_distance;
                return Ok(self.node(start, Kind::Call(Function::Abs, vec![inside])));
            }
            Token::Number(value) => Kind::Number(self.number(value)?, 1),
            Token::Decimal(value, scale) => Kind::Number(self.number(Some(value.into()))?, scale),
            // Only a program can have given a variable that name.
            Token::Infinity if self.scope.knows(self.tokens.word()) => {
                Kind::Name(self.tokens.word())
            }
            Token::Infinity => Kind::Infinity,
            _ => return Err(self.unexpected("a name or a number")),
        };
        self.tokens.advance().map(|()| self.node(start, kind))
    }

    fn number(&mut self, value: Option<i128>) -> Result<i64, ReadError> {
        let tokens = &self.tokens;
        if let Some(at) = tokens.word().find(['e', 'E']) {
            let name = tokens.word()[at..].split(['+', '-']).next().unwrap_or_default();
            let error = |is: &str| {
                tokens.expected(format_args!("`*` or a power of 10, as `{name}` {is} a name"))
            };
            // As in `50e+100f`.
            let is_coefficient =
                tokens.rest()[tokens.span.len()..].starts_with(char::is_alphabetic);
            if name.len() == 1 && (is_coefficient || self.scope.knows(name)) {
                return Err(error("could be"));
            }
            self.scope.forbid_name(name, || error("is also"));
        }
        let value = value.filter(|&value| value <= MAX_CONSTANT.into());
        value.map(|it| it as i64).ok_or_else(|| tokens.expected("a constant of at most 10^18"))
    }

    fn named(&mut self) -> Parsed<'a> {
        let (start, text, rest) = (self.tokens.span.start, self.tokens.word(), self.tokens.rest());
        // A word in brackets can be an index only under a `for`.
        let length = if self.is_indexed || text.starts_with("len(") {
            word_length(text)
        } else {
            text.len()
        };
        let (word, after) = rest.split_at(length);
        let kind = match after.trim_ascii_start().bytes().next() {
            Some(b'(') if function(word).is_some() => {
                self.tokens.advance()?;
                match function(word).flatten() {
                    Some(Function::Abs) => {
                        Kind::Call(Function::Abs, vec![self.enclosed(Token::Close, "`)`")?])
                    }
                    Some(function) => Kind::Call(function, self.arguments()?),
                    None => Kind::Sum(self.arguments()?),
                }
            }
            Some(b'(') if word == "len" && self.is_length(text) => {
                self.tokens.skip(length)?;
                Kind::Length(self.enclosed(Token::Close, "`)`")?.into())
            }
            Some(b'(' | b'a'..=b'z') if word == "exists" && !after.starts_with(" and") => {
                return Err(self.tokens.line.error(self.tokens.span.clone(), PROJECTION));
            }
            _ if opens_subscripts(
                &rest[..if self.is_indexed { length } else { text.len() }],
                rest,
            ) =>
            {
                self.element()?
            }
            _ => self.tokens.advance().map(|()| Kind::Name(text))?,
        };
        Ok(self.node(start, kind))
    }

    /// `len(a)` is a name like `h(a)`, unless it can only be a length.
    fn is_length(&self, name: &str) -> bool {
        self.is_indexed
            || name == "len"
            || name::arguments(name).any(|it| self.scope.list(it).is_some())
    }

    fn element(&mut self) -> Result<Kind<'a>, ReadError> {
        let (start, rest, mut subscripts) =
            (self.tokens.span.start, self.tokens.rest(), Vec::new());
        let (was_in_list, mut from) = (std::mem::replace(&mut self.tokens.in_list, true), 0);
        self.tokens.skip(word_length(rest))?;
        loop {
            let (closer, what) = match self.tokens.token {
                Token::Open => (Token::Close, "`,` or `)`"),
                Token::OpenBrace => (Token::CloseBrace, "`,` or `}`"),
                _ => (Token::CloseBracket, "`,` or `]`"),
            };
            while self.tokens.token != closer {
                self.tokens.advance()?;
                let before = &rest[from..self.tokens.previous_end - start];
                subscripts.push((before, self.nested(Self::sum)?));
                from = self.tokens.span.start - start;
                if self.tokens.token != closer && self.tokens.token != Token::Comma {
                    return Err(self.unexpected(what));
                }
            }
            let goes_on = rest[from + 1..].starts_with('[');
            self.tokens.in_list = goes_on || was_in_list;
            self.tokens.advance()?;
            if !goes_on {
                return Ok(Kind::Element(&rest[..=from], subscripts));
            }
        }
    }

    /// Those of a function that takes any number, from the parenthesis in hand.
    pub fn arguments(&mut self) -> Result<Vec<Node<'a>>, ReadError> {
        if self.tokens.peek()? == Token::OpenBracket {
            self.tokens.advance()?;
            let items = self.items(Token::CloseBracket, "`,` or `]`")?;
            return if self.tokens.take(Token::Close)? {
                Ok(items)
            } else {
                Err(self.unexpected("`)`"))
            };
        }
        let mut items = self.items(Token::Close, "`,` or `)`")?;
        if let [Node { kind: Kind::Name(start) | Kind::Element(start, ..), span }] = &items[..] {
            self.seen.has_array |= self.scope.list(&start[..word_length(start)]).is_none();
            items = vec![Node { span: span.clone(), kind: Kind::Whole(items.remove(0).into()) }];
        }
        Ok(items)
    }

    /// What stands between the token in hand and a closer: a list, or an item with a `for`.
    pub fn items(&mut self, closer: Token, what: &str) -> Result<Vec<Node<'a>>, ReadError> {
        let outside = (self.tokens.in_list, std::mem::take(&mut self.in_distance));
        let (mut items, loops) = (Vec::new(), self.seen.loops.len());
        self.tokens.in_list = true;
        while items.is_empty() || self.tokens.token == Token::Comma {
            self.tokens.advance()?;
            items.push(self.nested(|parser| parser.gap_or(Self::sum))?);
        }
        if let [Node { span, .. }] = &items[..]
            && let start = span.start
            && let Some(repeat) = self.nested(|parser| parser.repeat(start, loops))?
        {
            self.seen.loops.push(repeat.clone());
            items = vec![self.node(start, Kind::Each(items.remove(0).into(), repeat))];
        }
        (self.tokens.in_list, self.in_distance) = outside;
        if self.tokens.take(closer)? { self.joined(items) } else { Err(self.unexpected(what)) }
    }
}

/// `None` within is a sum.
fn function(word: &str) -> Option<Option<Function>> {
    let all = [
        ("abs", Some(Function::Abs)),
        ("min", Some(Function::Min)),
        ("max", Some(Function::Max)),
        ("sum", None),
    ];
    all.into_iter().find(|it| word.eq_ignore_ascii_case(it.0)).map(|it| it.1)
}

pub fn word_length(text: &str) -> usize {
    text.len() - text.trim_start_matches(name::is_in_word).len()
}

/// Whether subscripts follow the start of some text.
fn opens_subscripts(start: &str, text: &str) -> bool {
    match text.as_bytes().get(start.len()) {
        Some(b'[') => true,
        Some(b'(') => start.len() == word_length(text) && !name::is_keyword(start),
        Some(b'{') => start.ends_with('_'),
        _ => false,
    }
}
