//! Sums, products and powers, by recursive descent.

use std::ops::Range;
use std::rc::Rc;

use super::scope::Scope;
use super::syntax::{Joint, Kind, Loop, Node, Operand};
use super::tokens::{Token, Tokens};
use crate::linear::{MAX_TERMS, SystemError};
use crate::text::ReadError;

/// How deep parentheses and powers may nest. It bounds the stack, and the work on each term.
const MAX_DEPTH: usize = 200;
/// After a number and a space, these are no names.
const JOINTS: [&str; 6] = ["and", "or", "for", "if", "in", "mod"];

pub const PROJECTION: &str =
    "sumgrid has no projection, as by `exists`: it counts the values of all variables";

pub type Parsed<'a> = Result<Node<'a>, ReadError>;

pub struct Parser<'a, 'b, 'c> {
    pub tokens: Tokens<'a>,
    pub scope: &'b mut Scope<'c>,
    /// Whether the line has a `for`. Without one, a word in brackets can be part of a name.
    pub is_indexed: bool,
    /// Whether the constraint in hand has had a comparison.
    pub has_compared: bool,
    pub in_distance: bool,
    /// What it has met in the statement in hand.
    pub seen: Seen<'a>,
    depth: usize,
}

#[derive(Default)]
pub struct Seen<'a> {
    atoms: usize,
    /// A function of a whole array, whose members may be still to come.
    pub has_array: bool,
    /// The last number and factor with a space between them.
    pub spaced: Option<Range<usize>>,
    /// The loops that no other has taken in yet.
    pub loops: Vec<Rc<Loop<'a>>>,
}

impl<'a, 'b, 'c> Parser<'a, 'b, 'c> {
    pub fn new(tokens: Tokens<'a>, scope: &'b mut Scope<'c>, is_indexed: bool) -> Self {
        let seen = Seen::default();
        Self { tokens, scope, is_indexed, has_compared: false, in_distance: false, seen, depth: 0 }
    }

    pub fn sum(&mut self) -> Parsed<'a> {
        let (start, first) = (self.tokens.span.start, self.product()?);
        if !matches!(self.tokens.token, Token::Plus | Token::Minus) {
            return Ok(first);
        }
        let (mut addends, mut has_gap) = (vec![first], false);
        while let sign @ (Token::Plus | Token::Minus) = self.tokens.token {
            if self.tokens.after_gap && self.has_compared {
                let message = "this sign could continue the sum or start another constraint; \
                               remove what stands before it, or write `;`";
                return Err(self.tokens.line.error(self.tokens.span.clone(), message));
            }
            let own = self.tokens.span.start;
            self.tokens.advance()?;
            has_gap |= self.tokens.token == Token::Dots;
            addends.push(match self.gap_or(Self::product)? {
                addend if sign == Token::Plus || matches!(addend.kind, Kind::Gap) => addend,
                addend => self.node(own, Kind::Negated(addend.into())),
            });
        }
        let addends = if has_gap { self.joined(addends)? } else { addends };
        Ok(self.node(start, Kind::Sum(addends)))
    }

    fn product(&mut self) -> Parsed<'a> {
        let (start, first) = (self.tokens.span.start, self.signed()?);
        let product = self.factors(start, first)?;
        if self.tokens.token != Token::Remainder {
            return Ok(product);
        }
        if self.scope.is_set {
            return Err(self
                .tokens
                .expected("no remainder in a set, as isl gives it another precedence"));
        }
        self.tokens.advance()?;
        let modulus = self.signed().map_err(|error| error.adding("a comment starts with #"))?;
        let remainder = self.node(start, Kind::Remainder([product, modulus].into()));
        match self.follows_coefficient() {
            true => Err(self.tokens.expected("parentheses around the modulus or the remainder")),
            false => self.factors(start, remainder),
        }
    }

    fn factors(&mut self, start: usize, first: Node<'a>) -> Parsed<'a> {
        let mut factors = Vec::new();
        loop {
            let Tokens { token, previous_end, span: Range { start: own, .. }, .. } = self.tokens;
            let wrap: Option<fn(_) -> _> = match token {
                Token::Times => self.tokens.advance().map(|()| None)?,
                Token::Over => self.tokens.advance().map(|()| Some(Kind::Divisor as _))?,
                _ if !self.follows_coefficient() => break,
                _ if previous_end == own => None,
                _ => {
                    self.seen.spaced = Some(start..self.tokens.span.end);
                    Some(Kind::Spaced)
                }
            };
            let factor = self.signed()?;
            let is_label = matches!(&factor.kind, Kind::Sum(inside) if !matches!(inside[0].kind, Kind::Sum(_)));
            if token == Token::Open && previous_end < own && is_label {
                let message = "this could be a factor, or a remark or the number of an equation; write `*` or `#` before it";
                return Err(self.tokens.line.error(factor.span, message));
            }
            factors.push(match wrap {
                Some(wrap) => self.node(own, wrap(factor.into())),
                None => factor,
            });
        }
        if factors.is_empty() {
            return Ok(first);
        }
        factors.insert(0, first);
        Ok(self.node(start, Kind::Product(factors)))
    }

    /// Whether the token in hand is multiplied by a number before it, as in `2x` or `2 (x - y)`.
    fn follows_coefficient(&self) -> bool {
        let tokens = &self.tokens;
        let joints = if tokens.previous_end == tokens.span.start { &JOINTS[..2] } else { &JOINTS };
        let starts_factor = || match tokens.token {
            Token::Name => !joints.iter().any(|word| tokens.is_word(word)),
            Token::Bar => !self.in_distance,
            token => token == Token::Open,
        };
        tokens.after_number && !tokens.after_gap && starts_factor()
    }

    fn signed(&mut self) -> Parsed<'a> {
        let (sign, mut is_negative) = (self.tokens.span.start, false);
        while matches!(self.tokens.token, Token::Plus | Token::Minus) {
            is_negative ^= self.tokens.token == Token::Minus;
            self.tokens.advance()?;
        }
        self.seen.atoms += 1;
        if self.seen.atoms > 2 * MAX_TERMS {
            return Err(self
                .tokens
                .line
                .error(self.tokens.span.clone(), SystemError::TooManyTerms.to_string()));
        }
        let (start, mut value) = (self.tokens.span.start, self.atom()?);
        if self.tokens.take(Token::Power)? {
            let exponent = match self.tokens.token {
                Token::OpenBrace => self.enclosed(Token::CloseBrace, "`}`")?,
                _ => self.nested(Self::signed)?,
            };
            value = self.node(start, Kind::Power([value, exponent].into()));
        }
        Ok(match is_negative {
            true => self.node(sign, Kind::Negated(value.into())),
            false if sign < start => self.node(sign, Kind::Sum(vec![value])),
            false => value,
        })
    }

    /// The sum between the token in hand and a closer.
    pub fn enclosed(&mut self, closer: Token, what: &str) -> Parsed<'a> {
        self.tokens.advance()?;
        let inside = self.nested(Self::sum)?;
        match self.tokens.take(closer)? {
            true => Ok(inside),
            false => Err(self.unexpected(&format!("+, - or {what}"))),
        }
    }

    pub fn nested<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        if self.depth == MAX_DEPTH {
            let message = format!("parentheses and powers nest at most {MAX_DEPTH} deep");
            return Err(self.tokens.line.error(self.tokens.span.clone(), message));
        }
        self.depth += 1;
        let found = read(self);
        self.depth -= 1;
        found
    }

    /// Dots, or else an item.
    pub fn gap_or(&mut self, item: fn(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        let start = self.tokens.span.start;
        if self.tokens.take(Token::Dots)? { Ok(self.node(start, Kind::Gap)) } else { item(self) }
    }

    /// Some items, with the dots among them joined to theirs.
    pub fn joined(&self, items: Vec<Node<'a>>) -> Result<Vec<Node<'a>>, ReadError> {
        let operands =
            self.joined_operands(items.into_iter().map(|it| (it, Joint::Comma)).collect())?;
        Ok(operands.into_iter().map(|it| it.0).collect())
    }

    /// Joins each gap to the like items before it and to the one after it.
    pub fn joined_operands(
        &self,
        operands: Vec<Operand<'a>>,
    ) -> Result<Vec<Operand<'a>>, ReadError> {
        let (mut rest, mut all) = (operands.into_iter(), Vec::<Operand>::new());
        while let Some((node, joint)) = rest.next() {
            if !matches!(node.kind, Kind::Gap) {
                all.push((node, joint));
                continue;
            }
            let is_item = |it: &Operand| !matches!(it.0.kind, Kind::Gap | Kind::Dots(..));
            let before =
                all.last().filter(|it| is_item(it) && it.1 == joint && joint != Joint::End);
            let Some((before, (last, after))) =
                before.and_then(|it| Some((&it.0, rest.next().filter(is_item)?)))
            else {
                let message =
                    "dots stand between two items and two like signs, as in x1 + ... + x9";
                return Err(self.tokens.line.error(node.span, message));
            };
            let like = all
                .iter()
                .rev()
                .skip(1)
                .take_while(|it| it.1 == joint && it.0.is_like(before))
                .count();
            let items =
                Vec::from_iter(all.drain(all.len() - 1 - like..).map(|it| it.0).chain([last]));
            let span = items[0].span.start..items[items.len() - 1].span.end;
            all.push((Node { kind: Kind::Dots(joint, items), span }, after));
        }
        Ok(all)
    }

    /// It reaches from `start` to the last token that was taken.
    pub fn node(&self, start: usize, kind: Kind<'a>) -> Node<'a> {
        Node { kind, span: start..self.tokens.previous_end }
    }

    /// The error for the token in hand, with its likely cause.
    #[cold]
    pub fn unexpected(&self, what: &str) -> ReadError {
        let tokens = &self.tokens;
        let touches_previous = tokens.previous_end == tokens.span.start;
        let cause = match tokens.word() {
            "||" | "∨" | r"\lor" | "or" | "OR" => {
                "sumgrid has no `or` between constraints; count each of the two cases apart"
            }
            "∃" | r"\exists" => PROJECTION,
            "=<" | "=>" => "write <= or >=",
            "//" => "a comment starts with #, and `/` divides exactly",
            r"\frac" => "write a fraction as x/2",
            "∑" | r"\sum" => "write sum(x[i] for i in 1..n)",
            "mod" | "≡" | r"\equiv" | r"\bmod" | r"\pmod" => "write a remainder as in x % 3 = 1",
            "%" => "put a remainder in parentheses to take another",
            _ if tokens.token == Token::Dots => {
                "dots stand between two like signs, as in x1 + ... + x9, and a range follows `in`"
            }
            "(" | "[" | "{" if touches_previous => {
                "a product needs `*`, and the functions are abs, len, max, min and sum"
            }
            _ => return tokens.expected(what),
        };
        tokens.expected(what).adding(cause)
    }
}
