//! Constraints as people write them.

use std::io::Read;

use super::tokens::{Comparison, MAX_CONSTANT, Token, Tokens};
use crate::difference::{Edge, MAX_LINES, System, SystemError};
use crate::text::error::shown;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::{Form, ReadError};

/// A sum of variables, each a node with its coefficient, and a constant. Each term is at most 10^18
/// and takes a byte of the line, so no sum nears the range of its type.
#[derive(Clone, Default)]
struct Sum {
    terms: Vec<(u32, i128)>,
    constant: i128,
}

pub fn read<R: Read>(lines: &mut Lines<R>) -> Result<System, ReadError> {
    let (mut system, mut count) = (System::default(), 0);
    while let Some(line) = lines.next()? {
        if line.is_only_separators() {
            continue;
        }
        count += 1;
        if count > MAX_LINES {
            return Err(line.error(line.span(), SystemError::TooManyConstraints.to_string()));
        }
        read_line(line, &mut system)?;
    }
    if system.names().is_empty() {
        return Err(lines.ended(
            "expected a constraint on a variable, such as `0 <= x <= 9`, but the input has none",
        ));
    }
    Ok(system)
}

fn read_line(line: Line, system: &mut System) -> Result<(), ReadError> {
    let mut tokens = Tokens::new(line)?;
    let mut start = line.span().start;
    let (mut left, mut next) = read_sum(&mut tokens, system)?;
    if next.is_none() {
        return Err(line.expected(
            line.span(),
            "a constraint with <=, <, =, > or >= (start a comment with #)",
        ));
    }
    while let Some(comparison) = next {
        let right_start = tokens.span.end;
        let right;
        (right, next) = read_sum(&mut tokens, system)?;
        let span = start..tokens.span.start;
        let refuse = |cause: &str| {
            line.error(
                span.clone(),
                format!("`{}` {cause}", shown(line.text[span.clone()].trim_ascii())),
            )
        };
        let mut add = |lower: &Sum, upper: &Sum, gap: i128| {
            let (left, right) = difference(lower, upper).ok_or_else(|| {
                refuse("is no difference constraint: it must come to x <= y + w or a bound on x, without sums or multiples of variables")
            })?;
            let weight = (upper.constant - lower.constant - gap)
                .try_into()
                .map_err(|_| refuse("has constants that add up to more than 9 × 10^18"))?;
            system
                .push(Edge { left, right, weight, line: line.number })
                .map_err(|error| line.error(span.clone(), error.to_string()))
        };
        match comparison {
            Comparison::Below => add(&left, &right, 1),
            Comparison::AtMost => add(&left, &right, 0),
            Comparison::Equal => add(&right, &left, 0).and_then(|()| add(&left, &right, 0)),
            Comparison::AtLeast => add(&right, &left, 0),
            Comparison::Above => add(&right, &left, 1),
        }?;
        (left, start) = (right, right_start);
    }
    Ok(())
}

/// The nodes with coefficient 1 and -1 in `lower - upper`, if it has no other term. Zero stands in
/// for either.
fn difference(lower: &Sum, upper: &Sum) -> Option<(u32, u32)> {
    let negated = upper.terms.iter().map(|&(node, coefficient)| (node, -coefficient));
    let mut terms: Vec<_> = lower.terms.iter().copied().chain(negated).collect();
    terms.sort_unstable();
    let mut nodes = [0, 0];
    for same in terms.chunk_by(|a, b| a.0 == b.0) {
        match same.iter().map(|(_, coefficient)| coefficient).sum::<i128>() {
            0 => {}
            1 if nodes[0] == 0 => nodes[0] = same[0].0,
            -1 if nodes[1] == 0 => nodes[1] = same[0].0,
            _ => return None,
        }
    }
    Some(nodes.into())
}

/// Reads up to the next comparison, which it returns, or to the end of the line.
fn read_sum(
    tokens: &mut Tokens,
    system: &mut System,
) -> Result<(Sum, Option<Comparison>), ReadError> {
    let mut sum = Sum::default();
    // The signs of the open parentheses, multiplied up, and the sign of the coming term.
    let (mut outer, mut sign) = (Vec::new(), 1);
    loop {
        let mut token = tokens.next()?;
        match token {
            Token::Sign(next) => sign *= next,
            Token::Open => outer.push(sign),
            _ => {
                token = read_term(token, sign, tokens, system, &mut sum)?;
                while token == Token::Close && outer.pop().is_some() {
                    token = tokens.next()?;
                }
                match token {
                    Token::Sign(next) => sign = next * outer.last().unwrap_or(&1),
                    Token::Compare(comparison) if outer.is_empty() => {
                        return Ok((sum, Some(comparison)));
                    }
                    Token::End if outer.is_empty() => return Ok((sum, None)),
                    Token::Number(_) if outer.is_empty() => {
                        let what = "+, - or a comparison (rows of numbers are LattE's form)";
                        return Err(tokens.expected(what).suggesting(Form::Latte));
                    }
                    _ if outer.is_empty() => {
                        return Err(
                            tokens.expected("+, - or a comparison (start a comment with #)")
                        );
                    }
                    _ => return Err(tokens.expected("+, - or `)`")),
                }
            }
        }
    }
}

/// Adds a name, a number, or one times the other to `sum`, and returns the token after it.
fn read_term<'a>(
    mut token: Token<'a>,
    sign: i128,
    tokens: &mut Tokens<'a>,
    system: &mut System,
    sum: &mut Sum,
) -> Result<Token<'a>, ReadError> {
    let (mut node, mut number) = (None, None);
    loop {
        match token {
            Token::Name(name) if node.is_none() => {
                let index = system
                    .add_variable(&name)
                    .map_err(|error| tokens.line.error(tokens.span.clone(), error.to_string()))?;
                node = Some(index as u32 + 1);
            }
            Token::Number(value) if number.is_none() => {
                number = Some(
                    value
                        .filter(|&value| value <= MAX_CONSTANT.into())
                        .ok_or_else(|| tokens.expected("a constant of at most 10^18"))?,
                );
            }
            Token::Name(_) | Token::Number(_) => {
                return Err(tokens.expected("no product, as this is a difference constraint"));
            }
            _ => return Err(tokens.expected("a name or a whole number")),
        }
        match tokens.next()? {
            Token::Times => token = tokens.next()?,
            after => {
                let value = sign * number.unwrap_or(1);
                match node {
                    Some(node) => sum.terms.push((node, value)),
                    None => sum.constant += value,
                }
                return Ok(after);
            }
        }
    }
}
