//! Constraints as people write them, line by line.

use std::io::Read;
use std::rc::Rc;

use super::atoms::word_length;
use super::chains::ChainReader;
use super::clauses::is_indexed;
use super::expand::Expander;
use super::lists::ListReader;
use super::parser::Parser;
use super::scope::Scope;
use super::set::Section;
use super::tokens::{Token, Tokens};
use crate::linear::{Comparison, MAX_LINES, SystemError};
use crate::text::line::{Line, Separator};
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
    let (mut section, mut statements, mut count) = (Section::Start, Statements::default(), 0);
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
        statements.read_line(line, &mut scope, &mut section)?;
        is_joined = section != Section::Constraints || ends_with_joint(line)?;
    }
    if let Some(lack) = statements.list.as_ref().map(|_| "`]`").or(section.lack()) {
        return Err(lines.ended(format!("expected {lack}, but the input ends")));
    }
    statements.read_postponed(&mut scope)?;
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

#[derive(Default)]
pub struct Statements {
    chains: ChainReader,
    /// The data that goes on in the next line: its name, its first line, and its reader.
    list: Option<(String, u64, ListReader)>,
    /// Those that take a whole array wait for all its members. Each is a line's text and number, and
    /// its start there.
    postponed: Vec<(Rc<[u8]>, u64, usize)>,
}

impl Statements {
    pub fn read_line(
        &mut self,
        line: Line,
        scope: &mut Scope,
        section: &mut Section,
    ) -> Result<(), ReadError> {
        let tokens = Tokens::from(line, 0, self.list.is_some())?;
        let (mut parser, mut room) = (Parser::new(tokens, scope, is_indexed(line)), Vec::new());

        if parser.is_indexed {
            note_names(parser.tokens.clone(), parser.scope);
        }
        loop {
            if !self.read_list(&mut parser)? {
                return Ok(());
            }
            section.read(&mut parser.tokens, parser.scope)?;
            parser.scope.is_set = *section == Section::Constraints;
            if parser.tokens.token == Token::End {
                return Ok(());
            }
            while parser.finds_statement()? && !self.starts_list(&mut parser)? {
                let (start, statement) = (parser.tokens.span.start, parser.statement(room)?);
                if parser.seen.has_array {
                    let same = self.postponed.last().filter(|it| it.1 == line.number);
                    let text = same.map_or_else(|| line.text.into(), |it| it.0.clone());
                    self.postponed.push((text, line.number, start));
                } else {
                    self.chains.add(&statement, &mut Expander::new(line, parser.scope))?;
                }
                room = statement.operands;
            }
        }
    }

    /// Takes the `a =` of data, if that comes next.
    fn starts_list(&mut self, parser: &mut Parser) -> Result<bool, ReadError> {
        let (name, tokens) = (parser.tokens.word(), &mut parser.tokens);
        let after = tokens.rest()[name.len()..].trim_ascii_start().strip_prefix('=');
        let is_list = after.is_some_and(|it| it.trim_ascii_start().starts_with('['));
        if !is_list || tokens.peek()? != Token::Compare(Comparison::Equal) {
            return Ok(false);
        }
        if tokens.token != Token::Name || word_length(name) < name.len() {
            return Err(tokens.expected("a plain word as the name of a list"));
        }
        self.list = Some((name.into(), tokens.line.number, ListReader::default()));
        tokens.advance()?;
        tokens.advance().map(|()| true)
    }

    /// Goes on with the data in hand, if there is any. False if the line ends first.
    fn read_list(&mut self, parser: &mut Parser) -> Result<bool, ReadError> {
        let Some((name, line, reader)) = &mut self.list else { return Ok(true) };
        let Some(list) = reader.read(parser)? else { return Ok(false) };
        parser.scope.define(name, list).map_err(|cause| ReadError::on_line(*line, cause))?;
        self.list = None;
        match parser.tokens.token {
            Token::End | Token::Stop | Token::Comma => Ok(true),
            _ => Err(parser.tokens.expected("the end of the line after a list")),
        }
    }

    pub fn read_postponed(&mut self, scope: &mut Scope) -> Result<(), ReadError> {
        let mut last = (0, false);
        for (text, number, start) in std::mem::take(&mut self.postponed) {
            let line = Line {
                number,
                separator: Separator::Space,
                text: &text,
                padded: &text,
                comment: 0,
            };
            last = if last.0 == number { last } else { (number, is_indexed(line)) };
            let statement = Parser::new(Tokens::from(line, start, false)?, scope, last.1)
                .statement(Vec::new())?;
            self.chains.add(&statement, &mut Expander::new(line, scope))?;
        }
        Ok(())
    }
}

/// What stands under a `for` has appeared, even if that has no rounds.
fn note_names(mut tokens: Tokens, scope: &mut Scope) {
    scope.mention(tokens.rest());
    tokens.in_list = true;
    while tokens.token != Token::End {
        let (word, after) = tokens.rest().split_at(word_length(tokens.word()));
        if tokens.token == Token::Name && (after.starts_with(['[', '(']) || word.contains('_')) {
            let array = if after.starts_with(['[', '(']) {
                word
            } else {
                word.rsplit_once('_').map_or(word, |it| it.0)
            };
            scope.arrays.insert(array.into());
        }
        if tokens.advance().is_err() {
            break;
        }
    }
}
