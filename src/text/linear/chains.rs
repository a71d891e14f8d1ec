//! The constraints of a line: chains of comparisons, and the commas that list names or end a chain.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::expression::Parser;
use super::operand::{Joint, Operand, is_conjunction, read_operand};
use super::scope::{Location, NO_NAME};
use super::tokens::{Comparison, Token};
use crate::linear::MAX_VARIABLES;
use crate::text::error::shown;
use crate::text::{Note, ReadError};

/// An operand, or a list of names that share their bounds.
type Group = SmallVec<[Operand; 1]>;

/// The part of a chain before a comparison.
struct Link {
    group: Group,
    comparison: Comparison,
    is_first: bool,
}

/// Reads the lines of one input. Each kind of note is given once.
#[derive(Default)]
pub struct ChainReader {
    /// The operands that have been read and not yet compared.
    ahead: VecDeque<Operand>,
    has_noted_shared: bool,
    has_noted_apart: bool,
}

impl ChainReader {
    /// Reads constraints up to the end of the line or a closing brace. In a set, `;` is a union.
    pub fn read(&mut self, parser: &mut Parser) -> Result<(), ReadError> {
        loop {
            match parser.tokens.token {
                Token::End | Token::CloseBrace => return Ok(()),
                Token::Stop
                    if parser.is_set
                        && parser.tokens.word() == ";"
                        && parser.tokens.peek()? != Token::CloseBrace =>
                {
                    return Err(parser
                        .tokens
                        .expected("`and`, as a union of sets cannot be counted"));
                }
                Token::Stop | Token::Comma => parser.tokens.advance()?,
                _ if is_conjunction(parser)? => parser.tokens.advance()?,
                _ => self.read_chains(parser)?,
            }
        }
    }

    /// Reads chains for as long as only commas join them.
    fn read_chains(&mut self, parser: &mut Parser) -> Result<(), ReadError> {
        let mut before: Option<Link> = None;
        parser.has_compared = false;
        loop {
            let size = self.group_size(parser, before.as_ref())?;
            let group: Group = self.ahead.drain(..size).collect();
            let last = &group[size - 1];
            match (&before, last.joint) {
                (Some(link), _) => self.compare(parser, link, &group)?,
                (None, Joint::Compare(_)) => {}
                (None, _) => {
                    let what = "a constraint with <=, <, =, > or >= (start a comment with #)";
                    return Err(parser
                        .tokens
                        .line
                        .expected(group[0].span.start..last.span.end, what));
                }
            }
            before = match last.joint {
                Joint::Compare(comparison) => {
                    Some(Link { group, comparison, is_first: before.is_none() })
                }
                Joint::Comma if parser.is_set => {
                    let message = "to isl the comma after this makes a list; write `and` between \
                                   two constraints, or a chain for each item";
                    return Err(parser.tokens.line.error(last.span.clone(), message));
                }
                Joint::Comma => None,
                Joint::End => return Ok(()),
            };
        }
    }

    fn compare(&self, parser: &mut Parser, link: &Link, group: &Group) -> Result<(), ReadError> {
        let line = parser.tokens.line;
        for (left, right) in
            link.group.iter().flat_map(|left| group.iter().map(move |right| (left, right)))
        {
            let place = Location::Span(line, left.span.start..right.span.end);
            // Alone, `inf >= 2` is meant as a bound on a name.
            let is_alone = link.is_first && !matches!(right.joint, Joint::Compare(_));
            let is_number = |it: &Operand| !it.is_name && it.sum.as_constant().is_some();
            let bounds = |one: &Operand, other| one.sum.is_infinite() && is_number(other);
            if is_alone && (bounds(left, right) || bounds(right, left)) {
                return Err(place.refuse(NO_NAME));
            }
            parser.scope.compare(&left.sum, link.comparison, &right.sum, &place)?;
            let is_overruled = (link.comparison, left.is_name) == (Comparison::Equal, true)
                && left.sum.as_constant().zip(right.sum.as_constant()).is_some_and(|(a, b)| a != b);
            if is_overruled && parser.scope.notes.is_empty() {
                let name = shown(&line.text[left.span.clone()]);
                let message =
                    format!("`{name}` is given another value, so this line leaves no solution");
                parser.scope.notes.push(Note::new(line.number, message));
            }
        }
        Ok(())
    }

    /// How many of the coming operands share their bounds.
    fn group_size(
        &mut self,
        parser: &mut Parser,
        before: Option<&Link>,
    ) -> Result<usize, ReadError> {
        let mut size = 1;
        while let &Operand { is_name: true, joint: Joint::Comma, .. } =
            self.operand(parser, size - 1)?
            && self.operand(parser, size)?.is_name
        {
            size += 1;
            if size > MAX_VARIABLES {
                let span = self.ahead[size - 1].span.clone();
                return Err(parser.tokens.line.error(span, "a list holds at most a million names"));
            }
        }
        // Sums make no list, but people write `0 <= y - x, z - y <= 1` as if they did.
        let span = if size == 1 && self.ahead[0].joint == Joint::Comma { 2 } else { size };
        match before {
            Some(link) if span > 1 => match self.operand(parser, span - 1)?.joint {
                Joint::Compare(after) => {
                    self.operand(parser, span)?;
                    let shares = self.shares_both_bounds(parser, link, span, after)?;
                    Ok(if shares { size } else { 1 })
                }
                _ => Ok(size),
            },
            _ => Ok(size),
        }
    }

    /// Decides whether `a <= p, q <= b` is one chain or two, with `size` operands in the middle.
    fn shares_both_bounds(
        &mut self,
        parser: &mut Parser,
        link: &Link,
        size: usize,
        after: Comparison,
    ) -> Result<bool, ReadError> {
        let (lower, upper) = (&link.group[0], &self.ahead[size]);
        let (first, last) = (&self.ahead[0], &self.ahead[size - 1]);
        let is_open = |Operand { sum, .. }: &Operand| {
            !sum.is_given() && !lower.sum.mentions(sum) && !upper.sum.mentions(sum)
        };
        let are_names = first.is_name && last.is_name;
        let could_share = rises(link.comparison).is_some()
            && rises(link.comparison) == rises(after)
            && is_open(first)
            && is_open(last)
            && first.sum.terms != last.sum.terms;
        let is_constant = parser.scope.is_given(&lower.sum) || lower.sum.is_infinite();
        let (line, span) = (parser.tokens.line, lower.span.start..upper.span.end);
        let (shares, has_noted, advice) = match size {
            3.. if !could_share => {
                let message =
                    "it is unclear which of these commas ends a constraint; write `and` there";
                return Err(line.error(span, message));
            }
            _ if !could_share => return Ok(false),
            _ if are_names && (size > 2 || parser.is_set) => return Ok(true),
            _ if are_names && is_constant => (
                true,
                &mut self.has_noted_shared,
                "bounds on each name; to end a constraint at a comma, write `;`",
            ),
            _ => (
                false,
                &mut self.has_noted_apart,
                "two constraints; to bound both, write a chain for each",
            ),
        };
        if !std::mem::replace(has_noted, true) {
            let message = format!("read `{}` as {advice}", shown(&line.text[span]));
            parser.scope.notes.push(Note::new(line.number, message));
        }
        Ok(shares)
    }

    /// The operand so many places ahead. The one before it must not end the constraints.
    fn operand(&mut self, parser: &mut Parser, index: usize) -> Result<&Operand, ReadError> {
        while self.ahead.len() <= index {
            self.ahead.push_back(read_operand(parser)?);
        }
        Ok(&self.ahead[index])
    }
}

fn rises(comparison: Comparison) -> Option<bool> {
    match comparison {
        Comparison::Below | Comparison::AtMost => Some(true),
        Comparison::Equal => None,
        Comparison::AtLeast | Comparison::Above => Some(false),
    }
}
