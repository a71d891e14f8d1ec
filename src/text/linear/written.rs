//! Constraints as people write them, line by line.

use std::io::Read;

use super::chains::ChainReader;
use super::expression::Parser;
use super::scope::Scope;
use super::set::Section;
use super::tokens::{Token, Tokens};
use crate::linear::{MAX_LINES, SystemError};
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::{Note, ReadError};

const BULLETS: &str = "the `- ` that starts every line could be a bullet or a minus sign; remove \
                       it, or the space after it";
const LINE_END: &str = "to isl a line end is a space, so this continues the line above; write `and` \
                        between two constraints, or join the lines";

pub fn read<R: Read>(lines: &mut Lines<R>, scope: Scope) -> Result<Vec<Note>, ReadError> {
    let mut bullets = Bullets::NoLine;
    match (read_lines(lines, scope, &mut bullets), bullets) {
        (Ok(_), Bullets::From(line)) => Err(ReadError::on_line(line, BULLETS)),
        (Err(error), Bullets::From(_)) => Err(error.adding(BULLETS)),
        (result, _) => result,
    }
}

/// Whether every line so far starts like an item of a list.
#[derive(Clone, Copy)]
enum Bullets {
    NoLine,
    From(u64),
    NotAll,
}

fn read_lines<R: Read>(
    lines: &mut Lines<R>,
    mut scope: Scope,
    bullets: &mut Bullets,
) -> Result<Vec<Note>, ReadError> {
    let (mut section, mut chains, mut count) = (Section::Start, ChainReader::default(), 0);
    let mut is_joined = true;
    while let Some(line) = lines.next()? {
        if line.is_only_separators() {
            continue;
        }
        count += 1;
        if count > MAX_LINES {
            return Err(line.error(line.span(), SystemError::TooManyConstraints.to_string()));
        }
        *bullets = match *bullets {
            _ if !line.text.trim_ascii_start().starts_with(b"- ") => Bullets::NotAll,
            Bullets::NoLine => Bullets::From(line.number),
            same => same,
        };
        if section == Section::Constraints && !is_joined && !is_joint(&Tokens::new(line)?) {
            return Err(line.error(line.span(), LINE_END));
        }
        read_line(line, &mut scope, &mut section, &mut chains)?;
        is_joined = section != Section::Constraints || ends_with_joint(line)?;
    }
    if let Some(lack) = section.lack() {
        return Err(lines.ended(format!("expected {lack}, but the input ends")));
    }
    scope.finish(|message| lines.ended(message))
}

/// Whether the token in hand can only stand between the constraints of a set, or around them.
fn is_joint(tokens: &Tokens) -> bool {
    matches!(tokens.token, Token::Stop | Token::CloseBrace)
        || tokens.is_word("and")
        || tokens.word() == ":"
}

fn ends_with_joint(line: Line) -> Result<bool, ReadError> {
    let mut tokens = Tokens::new(line)?;
    while tokens.peek()? != Token::End {
        tokens.advance()?;
    }
    Ok(is_joint(&tokens))
}

fn read_line(
    line: Line,
    scope: &mut Scope,
    section: &mut Section,
    chains: &mut ChainReader,
) -> Result<(), ReadError> {
    let mut tokens = Tokens::new(line)?;
    loop {
        section.read(&mut tokens, scope)?;
        if tokens.token == Token::End {
            return Ok(());
        }
        let mut parser = Parser::new(tokens, scope, *section == Section::Constraints);
        chains.read(&mut parser)?;
        tokens = parser.tokens;
    }
}
