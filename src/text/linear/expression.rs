//! Sums, products and powers, by recursive descent. `docs/reading.md` has the grammar.

use std::ops::Range;

use super::affine::{Affine, INFINITY, MAX_CONSTANT};
use super::scope::Scope;
use super::tokens::{Token, Tokens};
use crate::base::name;
use crate::text::ReadError;

/// How deep parentheses and powers may nest. It bounds the stack, and the work on each term.
const MAX_DEPTH: usize = 200;

pub struct Parser<'a, 'b, 'c> {
    pub tokens: Tokens<'a>,
    pub scope: &'b mut Scope<'c>,
    /// Whether this is in an isl set, which declares every name.
    pub is_set: bool,
    /// Whether the constraint in hand has had a comparison.
    pub has_compared: bool,
    depth: usize,
    in_distance: bool,
}

impl<'a, 'b, 'c> Parser<'a, 'b, 'c> {
    pub fn new(tokens: Tokens<'a>, scope: &'b mut Scope<'c>, is_set: bool) -> Self {
        Self { tokens, scope, is_set, has_compared: false, depth: 0, in_distance: false }
    }

    pub fn sum(&mut self) -> Result<Affine, ReadError> {
        let mut sum = self.product()?;
        while matches!(self.tokens.token, Token::Plus | Token::Minus) {
            if self.tokens.after_gap && self.has_compared {
                let message = "this sign could continue the sum or start another constraint; \
                               remove what stands before it, or write `;`";
                return Err(self.tokens.line.error(self.tokens.span.clone(), message));
            }
            sum.add(self.product()?);
        }
        Ok(sum)
    }

    /// The constant factors are multiplied first, so that the other is scaled once.
    fn product(&mut self) -> Result<Affine, ReadError> {
        let start = self.tokens.span.start;
        let (mut product, mut scale) = (self.signed()?, Affine::of_constant(1));
        while self.tokens.take(Token::Times)? || self.follows_coefficient() {
            let mut factor = self.signed()?;
            if product.as_constant().is_some() || self.scope.value(&factor).is_none() {
                std::mem::swap(&mut product, &mut factor);
            }
            let value = self
                .scope
                .value(&factor)
                .ok_or_else(|| self.not_linear(start, "this product of two names"))?;
            scale = scale.times(value).ok_or_else(|| self.too_large(start))?;
        }
        match scale.constant {
            1 => Ok(product),
            scale => product.times(scale).ok_or_else(|| self.too_large(start)),
        }
    }

    /// Whether the token in hand touches a number, as in `2x` or `2(x - y)`.
    fn follows_coefficient(&self) -> bool {
        let tokens = &self.tokens;
        let starts_factor = match tokens.token {
            Token::Name => !tokens.is_word("and") && !tokens.is_word("or"),
            Token::Bar => !self.in_distance,
            token => token == Token::Open,
        };
        starts_factor && tokens.after_number && tokens.previous_end == tokens.span.start
    }

    fn signed(&mut self) -> Result<Affine, ReadError> {
        let mut is_negative = false;
        while matches!(self.tokens.token, Token::Plus | Token::Minus) {
            is_negative ^= self.tokens.token == Token::Minus;
            self.tokens.advance()?;
        }
        let start = self.tokens.span.start;
        let mut value = self.atom()?;
        if self.tokens.take(Token::Power)? {
            let exponent = match self.tokens.take(Token::OpenBrace)? {
                true => self.enclosed(Token::CloseBrace, "`}`")?,
                false => self.nested(Self::signed)?,
            };
            value = self.power(&value, &exponent, start)?;
        }
        Ok(if is_negative { value.negated() } else { value })
    }

    fn power(&self, base: &Affine, exponent: &Affine, start: usize) -> Result<Affine, ReadError> {
        let (Some(base), Some(exponent)) = (self.scope.value(base), self.scope.value(exponent))
        else {
            return Err(self.not_linear(start, "a power of a name"));
        };
        if exponent < 0 {
            return Err(self.fault(start, "a negative power is no whole number"));
        }
        let power = u32::try_from(exponent).ok().and_then(|exponent| base.checked_pow(exponent));
        let power = power.filter(|power| power.unsigned_abs() <= MAX_CONSTANT as u128);
        power.map(Affine::of_constant).ok_or_else(|| self.too_large(start))
    }

    fn atom(&mut self) -> Result<Affine, ReadError> {
        let atom = match self.tokens.token {
            Token::Name if self.tokens.is_word("abs") && self.tokens.peek()? == Token::Open => {
                self.tokens.advance()?;
                return self.distance(Token::Close, "`)`");
            }
            Token::Bar => return self.distance(Token::Bar, "`|`"),
            Token::Open => {
                self.tokens.advance()?;
                return self.enclosed(Token::Close, "`)`");
            }
            Token::Name => self.name()?,
            Token::Number(value) => self.number(value)?,
            Token::Infinity => Affine::of_variable(INFINITY),
            _ => return Err(self.unexpected("a name or a whole number")),
        };
        self.tokens.advance().map(|()| atom)
    }

    fn name(&mut self) -> Result<Affine, ReadError> {
        let (name, tokens) = (self.tokens.name(), &self.tokens);
        if self.is_set && !self.scope.knows(&name) {
            return Err(tokens.expected("a name that the set declares"));
        }
        if name.split_once('(').is_some_and(|(stem, _)| self.scope.is_constant(stem)) {
            return Err(tokens.expected("a product with `*`, as this starts with a constant"));
        }
        for index in name::arguments(&name) {
            self.scope.forbid_name(index, || {
                tokens.expected(format_args!(
                    "a number as the subscript, as `{index}` is a name of its own"
                ))
            });
        }
        let error = |message| tokens.line.error(tokens.span.clone(), message);
        let known = self.scope.variables();
        let meaning = self.scope.meaning(&name).map_err(error)?;
        if self.scope.variables() > known {
            self.scope.watch(&name, error)?;
        }
        Ok(meaning)
    }

    fn number(&mut self, value: Option<i128>) -> Result<Affine, ReadError> {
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
        value.map(Affine::of_constant).ok_or_else(|| tokens.expected("a constant of at most 10^18"))
    }

    /// The absolute value that the token in hand opens.
    fn distance(&mut self, closer: Token, what: &str) -> Result<Affine, ReadError> {
        if std::mem::replace(&mut self.in_distance, true) {
            return Err(self.tokens.expected("a name or a whole number, as distances do not nest"));
        }
        self.tokens.advance()?;
        let inside = self.enclosed(closer, what)?;
        self.in_distance = false;
        Ok(inside.absolute())
    }

    fn enclosed(&mut self, closer: Token, what: &str) -> Result<Affine, ReadError> {
        let inside = self.nested(Self::sum)?;
        match self.tokens.take(closer)? {
            true => Ok(inside),
            false => Err(self.unexpected(&format!("+, - or {what}"))),
        }
    }

    fn nested(
        &mut self,
        read: fn(&mut Self) -> Result<Affine, ReadError>,
    ) -> Result<Affine, ReadError> {
        if self.depth == MAX_DEPTH {
            let message = format!("parentheses and powers nest at most {MAX_DEPTH} deep");
            return Err(self.tokens.line.error(self.tokens.span.clone(), message));
        }
        self.depth += 1;
        let sum = read(self);
        self.depth -= 1;
        sum
    }

    /// The error for the token in hand, with its likely cause.
    #[cold]
    pub fn unexpected(&self, what: &str) -> ReadError {
        let tokens = &self.tokens;
        let touches_previous = tokens.previous_end == tokens.span.start;
        let cause = match tokens.word() {
            "!=" | "<>" | "≠" | r"\ne" | r"\neq" | "||" | "∨" | "or" | "OR" => {
                "this allows either of two cases; count each apart"
            }
            "=<" | "=>" => "write <= or >=",
            "/" if tokens.rest().starts_with("//") => "a comment starts with #",
            "%" => "a remainder is not linear, and a comment starts with #",
            "/" | r"\frac" => "multiply both sides to clear a fraction",
            "mod" => "a remainder is not linear",
            ".." | "…" | r"\dots" | r"\ldots" | r"\cdots" => {
                "write out every name and constraint"
            }
            "(" | "[" | "{" if touches_previous => {
                "a subscript is a number or a word, a product needs `*`, and the only function \
                 is abs"
            }
            _ => return tokens.expected(what),
        };
        tokens.expected(what).adding(cause)
    }

    /// Where the text from `start` to the last token that was taken lies.
    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.tokens.previous_end
    }

    #[cold]
    fn fault(&self, start: usize, message: &str) -> ReadError {
        self.tokens.line.error(self.since(start), message)
    }

    #[cold]
    fn not_linear(&self, start: usize, what: &str) -> ReadError {
        let error = self.fault(start, &format!("{what} is not linear"));
        match self.scope.parameter() {
            Some(name) => {
                error.adding(format_args!("a polynomial needs constants of the form a*{name} + b"))
            }
            None => error,
        }
    }

    #[cold]
    fn too_large(&self, start: usize) -> ReadError {
        self.tokens.line.expected(self.since(start), "a constant of at most 10^18")
    }
}
