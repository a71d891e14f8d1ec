//! One side of a comparison, and what joins it to the next.

use std::ops::Range;

use super::affine::Affine;
use super::expression::Parser;
use super::tokens::{Comparison, Token};
use crate::text::{Form, ReadError};

/// What follows an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Compare(Comparison),
    Comma,
    End,
}

pub struct Operand {
    pub sum: Affine,
    pub is_name: bool,
    pub span: Range<usize>,
    pub joint: Joint,
}

/// Whether the token in hand is the word `and`, where a variable of that name could stand too.
pub fn is_conjunction(parser: &Parser) -> Result<bool, ReadError> {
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

pub fn read_operand(parser: &mut Parser) -> Result<Operand, ReadError> {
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
