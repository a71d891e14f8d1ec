//! A statement: operands with what joins them, and the `for` that repeats them.

use super::atoms::word_length;
use super::clauses::{after_for, is_in, starts_loop};
use super::parser::{Parser, Seen};
use super::syntax::{Joint, Kind, Operand, Statement};
use super::tokens::{Token, Tokens};
use crate::text::{Form, ReadError};

const ALL_DIFFERENT: [&str; 3] = ["alldifferent", "all_different", "alldiff"];

impl<'a> Parser<'a, '_, '_> {
    /// Moves to the next statement. False at the end of the line, or at a closing brace.
    pub fn finds_statement(&mut self) -> Result<bool, ReadError> {
        loop {
            match self.tokens.token {
                Token::End | Token::CloseBrace => return Ok(false),
                Token::Stop
                    if self.scope.is_set
                        && self.tokens.word() == ";"
                        && self.tokens.peek()? != Token::CloseBrace =>
                {
                    return Err(self
                        .tokens
                        .expected("`and`, as a union of sets cannot be counted"));
                }
                Token::Stop | Token::Comma => self.tokens.advance()?,
                _ if self.is_conjunction()? => self.tokens.advance()?,
                _ => return Ok(true),
            }
        }
    }

    /// Whether the token in hand is the word `and`, where a variable of that name could stand too.
    fn is_conjunction(&self) -> Result<bool, ReadError> {
        let tokens = &self.tokens;
        if !tokens.is_word("and") {
            return Ok(false);
        }
        Ok(match tokens.peek()? {
            Token::Compare(_) | Token::Times => false,
            // As in `and -5 <= x`, and not `and - 5 <= x`.
            Token::Plus | Token::Minus => {
                matches!(tokens.rest().as_bytes()[tokens.span.len()..], [b' ', _, b'!'..=0xFF, ..])
                    && !self.scope.knows(tokens.word())
            }
            _ => true,
        })
    }

    /// A `for` repeats all that commas and `and` join. `operands` is only room to use again.
    pub fn statement(
        &mut self,
        mut operands: Vec<Operand<'a>>,
    ) -> Result<Statement<'a>, ReadError> {
        let (start, mut has_gap) = (self.tokens.span.start, false);
        (self.seen, self.has_compared) = (Seen::default(), false);
        operands.clear();
        loop {
            has_gap |= self.tokens.token == Token::Dots;
            let operand = self.operand(&mut operands)?;
            let ends = operand.1 == Joint::End;
            operands.push(operand);
            if ends && !self.goes_on()? {
                break;
            }
        }
        let operands = if has_gap { self.joined_operands(operands)? } else { operands };
        let repeat = self.repeat(start, 0)?;
        let ends = matches!(self.tokens.token, Token::End | Token::Stop | Token::Comma);
        if repeat.is_some() && !ends && !self.tokens.is_word("and") {
            return Err(self.unexpected("another index, `if`, or the end of the line"));
        }
        if let Some(repeat) = &repeat
            && let mut ahead = self.tokens.clone()
            && ahead.take(Token::Comma)?
            && repeat.indices().any(|index| index == ahead.word())
        {
            return Err(self.tokens.expected("`if` before a filter"));
        }
        Ok(Statement { operands, repeat })
    }

    /// Takes an `and` after a constraint, and says whether the statement has more.
    fn goes_on(&mut self) -> Result<bool, ReadError> {
        let has_and = self.tokens.is_word("and") || self.tokens.word() == "&&";
        if has_and {
            self.tokens.advance()?;
        }
        self.has_compared = false;
        let ends = matches!(self.tokens.token, Token::End | Token::Stop | Token::CloseBrace);
        Ok(self.is_indexed && !ends && !starts_loop(&self.tokens))
    }

    fn operand(&mut self, before: &mut [Operand<'a>]) -> Result<Operand<'a>, ReadError> {
        let (start, joint) = (self.tokens.span.start, before.last().map_or(Joint::End, |it| it.1));
        if matches!(joint, Joint::Comma | Joint::End) && self.is_all_different()? {
            before.last_mut().into_iter().for_each(|last| last.1 = Joint::End);
            self.tokens.skip(word_length(self.tokens.rest()))?;
            let all = self.arguments().map(|items| self.node(start, Kind::AllDifferent(items)))?;
            return match self.joint()? {
                Joint::Comma | Joint::End => Ok((all, Joint::End)),
                _ => Err(self
                    .tokens
                    .line
                    .error(all.span, "this is a constraint of its own, and has no value")),
            };
        }
        if starts_loop(&self.tokens) {
            return Err(self
                .tokens
                .expected("a constraint before its `for`, as in `x[i] >= 0 for i in 1..n`"));
        }
        self.seen.spaced = None;
        let node = if joint == Joint::In { self.domain()? } else { self.gap_or(Self::sum)? };
        let own = self.joint()?;
        // In `0 <= 2 x <= 9`, the part before the space is no constraint.
        if let (Joint::Compare(_), Joint::Compare(_), Some(span)) =
            (joint, own, self.seen.spaced.take())
            && self.tokens.line.text[before[before.len() - 1].0.span.clone()]
                .iter()
                .any(|it| it.is_ascii_alphabetic() || !it.is_ascii())
        {
            let message = "this could be a multiple, or the end of one constraint and the start of \
                           another; write `*` or `;` for the space";
            return Err(self.tokens.line.error(span, message));
        }
        Ok((node, own))
    }

    /// Such a word with plain subscripts is a name, if it goes on like one.
    fn is_all_different(&self) -> Result<bool, ReadError> {
        let (text, rest) = (self.tokens.word(), self.tokens.rest());
        if self.tokens.token != Token::Name || !text.starts_with(['a', 'A']) {
            return Ok(false);
        }
        let (word, after) = rest.split_at(word_length(text));
        Ok(ALL_DIFFERENT.iter().any(|it| word.eq_ignore_ascii_case(it))
            && after.trim_ascii_start().starts_with('(')
            && !matches!(
                self.tokens.peek()?,
                Token::Compare(_) | Token::Plus | Token::Minus | Token::Times
            ))
    }

    fn joint(&mut self) -> Result<Joint, ReadError> {
        const WHAT: &str = "+, - or a comparison";
        let (token, after_gap) = (self.tokens.token, self.tokens.after_gap);
        let ends = |tokens: &Tokens| {
            matches!(tokens.token, Token::End | Token::Stop | Token::CloseBrace)
                || starts_loop(tokens)
        };
        match token {
            Token::Compare(comparison) => {
                self.has_compared = true;
                self.tokens.advance().map(|()| Joint::Compare(comparison))
            }
            Token::Comma => {
                self.tokens.advance()?;
                self.has_compared = false;
                let ends = ends(&self.tokens) || self.tokens.token == Token::Comma;
                Ok(if ends || self.is_conjunction()? { Joint::End } else { Joint::Comma })
            }
            _ if ends(&self.tokens) || self.tokens.is_word("and") => Ok(Joint::End),
            Token::Name | Token::Number(_) | Token::Bar | Token::Open if after_gap => {
                Ok(Joint::End)
            }
            _ if is_in(&self.tokens) => self.tokens.advance().map(|()| Joint::In),
            _ if token == Token::For || self.tokens.is_word("for") => {
                let ahead = after_for(&self.tokens).unwrap_or(self.tokens.clone());
                Err(ahead.expected("an index and its values, such as `i in 1..n`"))
            }
            Token::Number(_) if !self.has_compared => Err(self
                .unexpected(WHAT)
                .adding("rows of numbers are LattE's form")
                .suggesting(Form::Latte)),
            Token::Name | Token::Number(_)
                if !matches!(self.tokens.word(), "or" | "OR" | "mod") =>
            {
                let advice =
                    "a product needs `*`, a comma ends a constraint, and # starts a comment";
                Err(self.unexpected(WHAT).adding(advice))
            }
            _ => Err(self.unexpected(WHAT)),
        }
    }
}
