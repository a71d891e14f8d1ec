//! A solution: `name = value` lines, or JSON.

use std::io::Read;

use super::tokens::{Comparison, MAX_LINE, Token, Tokens};
use crate::difference::System;
use crate::text::ReadError;
use crate::text::error::shown;
use crate::text::json::{self, Object};
use crate::text::lines::Lines;

pub fn read<R: Read>(
    lines: &mut Lines<R>,
    system: &System,
) -> Result<Option<Vec<i128>>, ReadError> {
    if lines.skip_words("no solution")? {
        return lines.expect_end("the end of the answer").map(|()| None);
    }
    let mut values = vec![None; system.names().len()];
    let mut set = |name: &str, value: i128, line: u64| {
        let fault =
            |cause: &str| ReadError::on_line(line, format!("`{}` {cause}", shown(name.as_bytes())));
        let index = system.index_of(name).ok_or_else(|| fault("is no variable of the system"))?;
        values[index].replace(value).map_or(Ok(()), |_| Err(fault("is set twice")))
    };
    if lines.look_ahead(1, |line| line.text.trim_ascii_start().starts_with(b"{"))? == [true] {
        let object = Object::read(lines, MAX_LINE)?;
        lines.expect_end("the end of the answer")?;
        let Some(solution) = object.solution()? else { return Ok(None) };
        for (name, value) in solution
            .as_object()
            .ok_or_else(|| object.expected("an object as `solution`", solution))?
        {
            set(
                name,
                json::integer(value).ok_or_else(|| object.expected("an integer", value))?,
                object.line,
            )?;
        }
    }
    while let Some(line) = lines.next()? {
        let mut tokens = Tokens::new(line)?;
        let malformed =
            || line.expected(line.span(), "`name = value`, with an integer of at most 38 digits");
        let (name, value) = match [
            tokens.next()?,
            tokens.next()?,
            tokens.next()?,
            tokens.next()?,
            tokens.next()?,
        ] {
            [
                Token::Name(name),
                Token::Compare(Comparison::Equal),
                Token::Number(Some(value)),
                Token::End,
                _,
            ] => (name, value),
            [
                Token::Name(name),
                Token::Compare(Comparison::Equal),
                Token::Sign(sign),
                Token::Number(Some(size)),
                Token::End,
            ] => (name, sign * size),
            _ => return Err(malformed()),
        };
        set(&name, value, line.number)?;
    }
    let missing = |name: &String| {
        lines.ended(format!("the answer gives no value for `{}`", shown(name.as_bytes())))
    };
    values
        .iter()
        .zip(system.names())
        .map(|(value, name)| value.ok_or_else(|| missing(name)))
        .collect::<Result<_, _>>()
        .map(Some)
}
