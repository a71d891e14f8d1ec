//! A statement: operands with what joins them, and the `for` that repeats them.

use std::rc::Rc;

use super::atoms::word_length;
use super::parser::{Parsed, Parser, Seen};
use super::syntax::{Clause, Joint, Kind, Loop, Node, Operand, Statement};
use super::tokens::{Token, Tokens};
use crate::base::name;
use crate::linear::Comparison;
use crate::text::line::Line;
use crate::text::{Form, ReadError};

/// Each takes a level of the stack.
const MAX_CLAUSES: usize = 20;
const ALL_DIFFERENT: [&str; 3] = ["alldifferent", "all_different", "alldiff"];

/// Whether a line has a `for` with an index.
pub fn is_indexed(line: Line) -> bool {
    let scan = |mut tokens: Tokens| {
        while tokens.token != Token::End && !starts_loop(&tokens) {
            tokens.advance().ok()?;
        }
        Some(tokens.token != Token::End)
    };
    let is_mark = |three: &[u8]| three.eq_ignore_ascii_case(b"for") || three == "∀".as_bytes();
    line.text.windows(3).any(is_mark)
        && Tokens::from(line, 0, true).ok().and_then(scan) == Some(true)
}

fn starts_loop(tokens: &Tokens) -> bool {
    (tokens.token == Token::For || tokens.is_word("for"))
        && after_for(tokens).is_some_and(|it| starts_binder(&it))
}

fn after_for<'a>(tokens: &Tokens<'a>) -> Option<Tokens<'a>> {
    let mut ahead = tokens.clone();
    ahead.advance().ok()?;
    if (ahead.is_word("all") || ahead.is_word("each")) && !starts_binder(&ahead) {
        ahead.advance().ok()?;
    }
    Some(ahead)
}

/// Whether some names come, and then `in`, or `=` before a range.
fn starts_binder(tokens: &Tokens) -> bool {
    let mut ahead = tokens.clone();
    let is_enclosed = ahead.take(Token::Open) == Ok(true);
    for _ in 0..MAX_CLAUSES {
        if ahead.is_word("and") || ahead.take(Token::Name) != Ok(true) {
            return false;
        }
        if ahead.take(Token::Comma) != Ok(true) {
            let is_closed = !is_enclosed || ahead.take(Token::Close) == Ok(true);
            return is_closed
                && (is_in(&ahead) || ahead.token == Token::Compare(Comparison::Equal));
        }
    }
    false
}

fn is_in(tokens: &Tokens) -> bool {
    tokens.token == Token::In || tokens.is_word("in")
}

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

    /// What follows `in`.
    fn domain(&mut self) -> Parsed<'a> {
        const WHAT: &str = "a range such as 1..6, a set such as {1, 6}, or the name of a list";
        let start = self.tokens.span.start;
        let kind = match self.tokens.token {
            Token::OpenBrace if self.holds_range() => {
                self.tokens.advance()?;
                let range = self.nested(Self::domain)?;
                return if self.tokens.take(Token::CloseBrace)? {
                    Ok(range)
                } else {
                    Err(self.unexpected("`}`"))
                };
            }
            Token::OpenBrace => Kind::Set(self.items(Token::CloseBrace, "`,` or `}`")?),
            Token::OpenBracket => return Err(self.tokens.expected(WHAT)),
            _ => match self.sum()? {
                low if self.tokens.take(Token::Dots)? => Kind::Range([low, self.sum()?].into()),
                list if list.is_name() => return Ok(list),
                other => return Err(self.tokens.line.expected(other.span, WHAT)),
            },
        };
        Ok(self.node(start, kind))
    }

    /// As in `{1..n}`.
    fn holds_range(&self) -> bool {
        let inside = self.tokens.rest().split(['}', ',']).next().unwrap_or_default();
        inside.contains("..") && !inside.contains("for")
    }

    /// The domain of an index, which may also be written as `1, ..., n` or `1, 2, ..., n`.
    fn values(&mut self) -> Parsed<'a> {
        let start = self.tokens.span.start;
        let (Token::Number(Some(first)), Ok(Token::Comma)) =
            (self.tokens.token, self.tokens.peek())
        else {
            return self.domain();
        };
        let low = self.sum()?;
        let mut ahead = self.tokens.clone();
        ahead.advance()?;
        let has_step = !ahead.take(Token::Number(Some(first + 1)))? || ahead.take(Token::Comma)?;
        if !(has_step && ahead.take(Token::Dots)? && ahead.take(Token::Comma)?) {
            return Err(self.tokens.expected("a range such as 1..n, or a set in braces"));
        }
        self.tokens = ahead;
        let ends = [low, self.sum()?];
        Ok(self.node(start, Kind::Range(ends.into())))
    }

    /// The clauses that repeat what has stood since `start`, if any come. The loops in that are those
    /// after so many.
    pub fn repeat(
        &mut self,
        start: usize,
        loops: usize,
    ) -> Result<Option<Rc<Loop<'a>>>, ReadError> {
        if !self.is_indexed || !starts_loop(&self.tokens) {
            return Ok(None);
        }
        let (first, inner, mut clauses) =
            (self.tokens.span.start, self.seen.loops.split_off(loops), Vec::new());
        let mut places = Vec::new();
        loop {
            match after_for(&self.tokens) {
                _ if clauses.iter().filter(|it| matches!(it, Clause::If(_))).count()
                    + places.len()
                    > MAX_CLAUSES =>
                {
                    return Err(self
                        .tokens
                        .expected(format_args!("at most {MAX_CLAUSES} indices and filters")));
                }
                _ if self.tokens.is_word("if") => clauses.push(self.filter()?),
                Some(ahead)
                    if starts_loop(&self.tokens)
                        || (self.tokens.token == Token::Comma && starts_binder(&ahead)) =>
                {
                    self.tokens = ahead;
                    let indices = self.indices()?;
                    clauses
                        .push(Clause::For(indices.iter().map(|it| it.0).collect(), self.values()?));
                    places.extend(indices);
                }
                _ => break,
            }
        }
        self.seen.loops.truncate(loops);
        let text = self.tokens.since(start);
        // A count such as `sum(1 for i in 1..n)` has no need of its index.
        let is_count = !text[..first - start].contains(char::is_alphabetic);
        if let Some((index, span)) =
            places.into_iter().find(|it| !is_count && name::occurrences(it.0, text) == 1)
        {
            let message = format!(
                "nothing uses the index `{index}`; write a subscript as in x[{index}], and `;` before \
                 another constraint"
            );
            return Err(self.tokens.line.error(span, message));
        }
        Ok(Some(Rc::new(Loop { clauses, inner, span: first..self.tokens.previous_end })))
    }

    /// The names of a binder with their places, and the `in` after them.
    fn indices(&mut self) -> Result<Vec<(&'a str, std::ops::Range<usize>)>, ReadError> {
        let mut indices = Vec::new();
        self.tokens.take(Token::Open)?;
        loop {
            let (tokens, index) = (&self.tokens, self.tokens.word());
            if word_length(index) < index.len() {
                return Err(tokens.expected("a plain word as the index"));
            }
            self.scope.forbid_name(index, || {
                tokens.line.error(
                    tokens.span.clone(),
                    format!("`{index}` is an index here, but a name outside its `for`"),
                )
            });
            indices.push((index, tokens.span.clone()));
            self.tokens.advance()?;
            if !self.tokens.take(Token::Comma)? {
                self.tokens.take(Token::Close)?;
                return self.tokens.advance().map(|()| indices);
            }
        }
    }

    fn filter(&mut self) -> Result<Clause<'a>, ReadError> {
        let (mut groups, mut group) = (Vec::new(), Vec::<Operand>::new());
        loop {
            self.tokens.advance()?;
            let node = self.sum()?;
            if let Token::Compare(comparison) = self.tokens.token {
                group.push((node, Joint::Compare(comparison)));
                continue;
            }
            if group.last().is_none_or(|last| last.1 == Joint::End) {
                return Err(self.unexpected("a comparison"));
            }
            group.push((node, Joint::End));
            if !self.tokens.is_word("and") && self.tokens.word() != "&&" {
                groups.push(std::mem::take(&mut group));
                if !self.tokens.is_word("or") {
                    return Ok(Clause::If(groups));
                }
            }
        }
    }

    /// Joins each gap to the like items before it and to the one after it.
    pub fn joined_operands(
        &self,
        operands: Vec<Operand<'a>>,
    ) -> Result<Vec<Operand<'a>>, ReadError> {
        let (mut rest, mut all) = (operands.into_iter(), Vec::<Operand>::new());
        while let Some((node, joint)) = rest.next() {
            if !matches!(node.kind, Kind::Gap) {
                all.push((node, joint));
                continue;
            }
            let is_item = |it: &Operand| !matches!(it.0.kind, Kind::Gap | Kind::Dots(..));
            let before =
                all.last().filter(|it| is_item(it) && it.1 == joint && joint != Joint::End);
            let Some((before, (last, after))) =
                before.and_then(|it| Some((&it.0, rest.next().filter(is_item)?)))
            else {
                let message =
                    "dots stand between two items and two like signs, as in x1 + ... + x9";
                return Err(self.tokens.line.error(node.span, message));
            };
            let like = all
                .iter()
                .rev()
                .skip(1)
                .take_while(|it| it.1 == joint && it.0.is_like(before))
                .count();
            let items =
                Vec::from_iter(all.drain(all.len() - 1 - like..).map(|it| it.0).chain([last]));
            let span = items[0].span.start..items[items.len() - 1].span.end;
            all.push((Node { kind: Kind::Dots(joint, items), span }, after));
        }
        Ok(all)
    }
}
