//! The constraints of a line: chains of comparisons, and the commas that list names or end a chain.

use std::collections::VecDeque;
use std::ops::Range;

use smallvec::SmallVec;

use super::expression::Parser;
use super::scope::Place;
use super::sum::Sum;
use super::tokens::{Comparison, Token};
use crate::difference::MAX_VARIABLES;
use crate::text::error::shown;
use crate::text::{Form, Note, ReadError};

/// What follows an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Joint {
    Compare(Comparison),
    Comma,
    End,
}

struct Operand {
    sum: Sum,
    is_name: bool,
    span: Range<usize>,
    joint: Joint,
}

/// An operand, or a list of names that share their bounds.
type Group = SmallVec<[Operand; 1]>;

/// The part of a chain before a comparison.
struct Link {
    group: Group,
    comparison: Comparison,
    is_first: bool,
}

/// Reads the lines of one input. Each kind of doubt is noted once.
#[derive(Default)]
pub struct Chains {
    /// The operands that have been read and not yet compared.
    ahead: VecDeque<Operand>,
    has_noted_shared: bool,
    has_noted_apart: bool,
}

impl Chains {
    /// Reads constraints up to the end of the line or a closing brace. In a set, `;` is a union.
    pub fn read(&mut self, parser: &mut Parser, is_set: bool) -> Result<(), ReadError> {
        loop {
            match parser.tokens.token {
                Token::End | Token::CloseBrace => return Ok(()),
                Token::Stop
                    if is_set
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
            let place = Place::Span(line, left.span.start..right.span.end);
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
        match (before, self.ahead[size - 1].joint) {
            (Some(link), Joint::Compare(after)) if size > 1 => {
                self.operand(parser, size)?;
                self.split_between(parser, link, size, after)
            }
            _ => Ok(size),
        }
    }

    /// Decides whether `a <= p, q <= b` is one chain or two.
    fn split_between(
        &mut self,
        parser: &mut Parser,
        link: &Link,
        size: usize,
        after: Comparison,
    ) -> Result<usize, ReadError> {
        let (lower, upper) = (&link.group[0], &self.ahead[size]);
        let (first, last) = (&self.ahead[0].sum, &self.ahead[size - 1].sum);
        let is_repeated = |name: &Sum| lower.sum.mentions(name) || upper.sum.mentions(name);
        let could_share = rises(link.comparison).is_some()
            && rises(link.comparison) == rises(after)
            && link.is_first
            && !(first.mentions(last) || is_repeated(first) || is_repeated(last));
        let (line, span) = (parser.tokens.line, lower.span.start..upper.span.end);
        let (shares, has_noted, advice) = match size {
            2 if !could_share => return Ok(1),
            2 if parser.scope.value(&lower.sum).is_none() => (
                false,
                &mut self.has_noted_apart,
                "two constraints; to bound both names, write a chain for each",
            ),
            3.. if could_share => return Ok(size),
            2 => (
                true,
                &mut self.has_noted_shared,
                "bounds on each name; to end a constraint at a comma, write `;`",
            ),
            _ => {
                let message =
                    "it is unclear which of these commas ends a constraint; write `;` there";
                return Err(line.error(span, message));
            }
        };
        if !std::mem::replace(has_noted, true) {
            let message = format!("read `{}` as {advice}", shown(&line.text[span]));
            parser.scope.notes.push(Note::new(line.number, message));
        }
        Ok(if shares { size } else { 1 })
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

/// Whether the token in hand is the word `and`, where a variable of that name could stand too.
fn is_conjunction(parser: &Parser) -> Result<bool, ReadError> {
    let tokens = &parser.tokens;
    if !tokens.is_word("and") {
        return Ok(false);
    }
    Ok(match tokens.peek()? {
        Token::Compare(_) | Token::Times => false,
        // As in `and -5 <= x`, and not `and - 5 <= x`.
        Token::Plus | Token::Minus => {
            matches!(tokens.rest().as_bytes()[tokens.span.len()..], [b' ', _, b'!'..=0xFF, ..])
                && !parser.scope.knows(tokens.word())
        }
        _ => true,
    })
}

fn read_operand(parser: &mut Parser) -> Result<Operand, ReadError> {
    let (first, first_span, known) =
        (parser.tokens.token, parser.tokens.span.clone(), parser.scope.variables());
    let sum = parser.sum()?;
    let (line, span) = (parser.tokens.line, parser.since(first_span.start));
    // Nobody writes a factor of 0 or 1 before a lone name: this is `1O`, `1h` or `0x1F`.
    let is_lone_multiple = matches!(first, Token::Number(Some(0 | 1)))
        && line.text.get(first_span.end).is_some_and(u8::is_ascii_alphabetic)
        && (sum.terms.len(), sum.constant) == (1, 0);
    if is_lone_multiple && parser.scope.variables() > known {
        return Err(line.expected(span, "a whole number in plain digits, without a unit"));
    }
    let is_name = first == Token::Name && span == first_span;
    Ok(Operand { sum, is_name, span, joint: read_joint(parser)? })
}

fn read_joint(parser: &mut Parser) -> Result<Joint, ReadError> {
    const WHAT: &str = "+, - or a comparison";
    let (token, after_gap) = (parser.tokens.token, parser.tokens.after_gap);
    match token {
        Token::Compare(comparison) => {
            parser.has_compared = true;
            parser.tokens.advance().map(|()| Joint::Compare(comparison))
        }
        Token::Comma => {
            parser.tokens.advance()?;
            parser.has_compared = false;
            let ends = matches!(
                parser.tokens.token,
                Token::End | Token::Stop | Token::Comma | Token::CloseBrace
            );
            Ok(if ends || is_conjunction(parser)? { Joint::End } else { Joint::Comma })
        }
        Token::End | Token::Stop | Token::CloseBrace => Ok(Joint::End),
        _ if parser.tokens.is_word("and") => parser.tokens.advance().map(|()| Joint::End),
        Token::Name | Token::Number(_) | Token::Bar | Token::Open if after_gap => Ok(Joint::End),
        Token::Number(_) if !parser.has_compared => Err(parser
            .unexpected(WHAT)
            .adding("rows of numbers are LattE's form")
            .suggesting(Form::Latte)),
        Token::Name | Token::Number(_) if !matches!(parser.tokens.word(), "or" | "OR" | "mod") => {
            let advice =
                "a multiple has no space, a comma ends a constraint, and # starts a comment";
            Err(parser.unexpected(WHAT).adding(advice))
        }
        _ => Err(parser.unexpected(WHAT)),
    }
}
