//! Data: lists of numbers in brackets, which may nest and run over several lines.

use super::expand::Expander;
use super::parser::Parser;
use super::tokens::Token;
use crate::linear::{List, MAX_TERMS};
use crate::text::ReadError;
use crate::text::error::counted;

const MAX_DEPTH: usize = 20;

#[derive(Default)]
pub struct ListReader {
    /// How many items each open list has so far.
    open: Vec<usize>,
    /// At each depth, the length of the first list that has ended there.
    lengths: Vec<Option<usize>>,
    entries: Vec<(i64, i64)>,
    follows_item: bool,
}

impl ListReader {
    /// Goes on from the first bracket, or from the start of a later line. `None` if the line ends first.
    pub fn read(&mut self, parser: &mut Parser) -> Result<Option<List>, ReadError> {
        parser.tokens.in_list = true;
        loop {
            let (tokens, depth) = (&parser.tokens, self.open.len());
            // The depth of the numbers is known once one has come, or a list has ended.
            let is_settled = !self.entries.is_empty() || self.lengths.iter().any(Option::is_some);
            let ragged = |what: &str| tokens.expected(what).adding("a list may not be ragged");
            match (tokens.token, self.follows_item) {
                (Token::End, _) => return Ok(None),
                (Token::Comma, true) => self.follows_item = false,
                (Token::CloseBracket, _) => {
                    let items = self.open.pop().expect("it starts with a bracket");
                    let length = *self.lengths[depth - 1].get_or_insert(items);
                    if items != length {
                        let (items, others) = (counted(items, "item"), counted(length, "item"));
                        let message = format!(
                            "this list has {items}, but those before it have {others}; a list may not be ragged"
                        );
                        return Err(tokens.line.error(tokens.span.clone(), message));
                    }
                    let Some(outer) = self.open.last_mut() else { break };
                    (*outer, self.follows_item) = (*outer + 1, true);
                }
                (_, true) => return Err(tokens.expected("`,` or `]`")),
                (Token::OpenBracket, _)
                    if depth == self.lengths.len() && (is_settled || depth == MAX_DEPTH) =>
                {
                    return Err(ragged("a number"));
                }
                (Token::OpenBracket, _) => {
                    self.open.push(0);
                    self.lengths.resize(self.lengths.len().max(depth + 1), None);
                }
                _ if depth < self.lengths.len() => return Err(ragged("`[`")),
                _ if self.entries.len() == MAX_TERMS => {
                    return Err(tokens.expected("at most 20 million entries"));
                }
                _ => {
                    parser.seen = Default::default();
                    let entry = parser.sum()?;
                    self.entries
                        .push(Expander::new(parser.tokens.line, parser.scope).constant(&entry)?);
                    (self.open[depth - 1], self.follows_item) = (self.open[depth - 1] + 1, true);
                    continue;
                }
            }
            parser.tokens.advance()?;
        }
        parser.tokens.in_list = false;
        parser.tokens.advance()?;
        let Self { lengths, entries, .. } = std::mem::take(self);
        Ok(Some(List { shape: lengths.into_iter().flatten().collect(), entries }))
    }
}
