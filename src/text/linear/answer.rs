//! A solution: `name = value` lines, grids under `name =`, or JSON.

use std::io::Read;

use super::{MAX_LINE, Token, Tokens};
use crate::base::name;
use crate::linear::{Comparison, Names};
use crate::text::ReadError;
use crate::text::error::shown;
use crate::text::json::{self, Object};

use crate::text::lines::Lines;

pub fn read_answer(source: impl Read, names: &Names) -> Result<Option<Vec<i128>>, ReadError> {
    let lines = &mut Lines::new(source, MAX_LINE);
    if lines.skip_words("no solution")? {
        return lines.expect_end("the end of the answer").map(|()| None);
    }
    let mut values = vec![None; names.all().len()];
    let mut set = |name: &str, value: i128, line: u64| {
        let fault =
            |cause: &str| ReadError::on_line(line, format!("`{}` {cause}", shown(name.as_bytes())));
        let index = names.index_of(name).ok_or_else(|| fault("is no variable of the system"))?;
        values[index].replace(value).map_or(Ok(()), |_| Err(fault("is set twice")))
    };
    if lines.peek(|line| line.text.trim_ascii_start().starts_with(b"{"))? == Some(true) {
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
    // The variables of the grid in hand that are still to come, from the last.
    let (mut grids, mut awaited) = (None, Vec::<usize>::new());
    while let Some(line) = lines.next()? {
        let mut tokens = Tokens::new(line)?;
        let heading = tokens.rest().trim_ascii_end().strip_suffix('=').map(str::trim_ascii_end);
        if let Some(heading) = heading.filter(|_| awaited.is_empty())
            && let Some((_, grid)) =
                grids.get_or_insert_with(|| names.grids()).iter().find(|it| it.0 == heading)
        {
            awaited.extend(grid.values().iter().rev().flatten());
            continue;
        }
        while tokens.token != Token::End {
            if tokens.take(Token::Comma)? || tokens.take(Token::Stop)? {
                continue;
            }
            let name = name::unspaced(tokens.word());
            match awaited.pop() {
                Some(variable) => {
                    let value = integer(&mut tokens)?
                        .ok_or_else(|| tokens.expected("the grid's next number"))?;
                    set(&names.all()[variable], value, line.number)?;
                }
                None => set(&name, assigned_value(&mut tokens)?, line.number)?,
            }
        }
    }
    let missing = |name: &String| {
        lines.ended(format!("the answer gives no value for `{}`", shown(name.as_bytes())))
    };
    values
        .iter()
        .zip(names.all())
        .map(|(value, name)| value.ok_or_else(|| missing(name)))
        .collect::<Result<_, _>>()
        .map(Some)
}

/// Reads `name = value`, and gives the value.
fn assigned_value(tokens: &mut Tokens) -> Result<i128, ReadError> {
    let is_assigned =
        tokens.take(Token::Name)? && tokens.take(Token::Compare(Comparison::Equal))?;
    if is_assigned
        && let Some(value) = integer(tokens)?
        && matches!(tokens.token, Token::Comma | Token::Stop | Token::End)
    {
        return Ok(value);
    }
    let line = tokens.line;
    Err(line.expected(line.span(), "`name = value`, with an integer of at most 38 digits"))
}

fn integer(tokens: &mut Tokens) -> Result<Option<i128>, ReadError> {
    let sign = if tokens.take(Token::Plus)? || !tokens.take(Token::Minus)? { 1 } else { -1 };
    let Token::Number(Some(size)) = tokens.token else { return Ok(None) };
    tokens.advance().map(|()| Some(sign * size))
}
