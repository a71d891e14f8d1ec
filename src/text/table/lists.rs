//! Grids as programs print them: nested lists, rows in brackets, and arrays of packed strings.
//!
//! ```text
//! [[1, None], [null, 4]]     array([[ 1. nan]      [1 ?]     {"1-", "-4"}
//!                                   [nan  4.]])    [? 4]
//! ```

use std::io::Read;
use std::ops::Range;

use super::family::{Dialect, Family};
use super::filler::Filler;
use super::hashes;
use super::style::characters;
use crate::text::ReadError;
use crate::text::line::Line;
use crate::text::lines::Lines;

const BLANKS: [&str; 6] = ["none", "null", "nan", "np.nan", "<na>", "--"];

/// How a list starts on its line.
struct Opening {
    /// Where its first bracket is.
    start: usize,
    /// Whether it stands in a call, such as `array(`.
    is_argument: bool,
    /// Whether one list holds the rows.
    is_nested: bool,
}

impl Opening {
    fn of(line: &Line, dialect: &Dialect) -> Option<Self> {
        let start = line.text.iter().position(|byte| b"[{".contains(byte))?;
        let (before, text) = (line.text[..start].trim_ascii(), line.text[start..].trim_ascii_end());
        let is_code = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.=( ".contains(byte);
        if !matches!(before, [] | [.., b'=' | b'(']) || !before.iter().all(is_code) {
            return None;
        }
        let is_nested = match (text[0], text[1..].trim_ascii_start().first()) {
            (_, Some(b'[' | b'{' | b'(')) | (b'[', None) => true,
            _ if is_row_of_cells(text, dialect) => false,
            (b'{', _) if dialect.packs && (before.is_empty() || text.contains(&b'"')) => true,
            (b'[', Some(b'"' | b'\'')) if dialect.packs => true,
            _ => return None,
        };
        Some(Self { start, is_argument: before.ends_with(b"("), is_nested })
    }
}

/// Tells `[1, '?']` from a title such as `[Easy]` or `[12]`, and from packed rows: `['1?', '?2']`.
fn is_row_of_cells(text: &[u8], dialect: &Dialect) -> bool {
    let words = || text.split(|byte| b"[]{}, \t".contains(byte)).filter(|word| !word.is_empty());
    let is_cell = |word| is_blank(word) || (dialect.is_cell)(unquoted(word).unwrap_or(word));
    let first_length = words().next().map_or(0, <[u8]>::len);
    let may_be_packed = dialect.packs
        && words().all(|word| unquoted(word).is_some())
        && (text[0] == b'{'
            || (first_length > 3 && words().all(|word| word.len() == first_length)));
    words().nth(1).is_some() && words().all(is_cell) && !may_be_packed
}

fn unquoted(word: &[u8]) -> Option<&[u8]> {
    match word {
        [open @ (b'"' | b'\''), inside @ .., close] if open == close => Some(inside),
        _ => None,
    }
}

fn is_blank(word: &[u8]) -> bool {
    BLANKS.iter().any(|blank| word.eq_ignore_ascii_case(blank.as_bytes()))
}

pub fn opens(line: &Line, dialect: &Dialect) -> bool {
    Opening::of(line, dialect).is_some()
}

/// Fills the grid from the list that `opens` on the next line.
pub fn read<R: Read, F: Family>(
    lines: &mut Lines<R>,
    dialect: &Dialect,
    filler: &mut Filler<F>,
) -> Result<(), ReadError> {
    let opening = lines.peek(|line| Opening::of(line, dialect))?.flatten().expect("a list opens");
    if dialect.told.header == Some(true) || dialect.told.row_names == Some(true) {
        let line = lines.next()?.expect("a list opens");
        return Err(line.error(line.span(), "a list has neither a header nor names for its rows"));
    }
    let (mut start, mut previous, mut spacing) = (opening.start, lines.taken(), None);
    let mut list =
        List { opening, dialect, filler, closers: Vec::new(), after_item: false, has_ended: false };
    while !list.is_done() {
        let Some(line) = lines.next_or_comment()? else {
            return match list.closers.last().or(list.opening.is_argument.then_some(&b')')) {
                Some(&closer) => Err(lines.ended(format!(
                    "expected `,` or `{}`, but the input ends",
                    char::from(closer)
                ))),
                None if list.filler.lack().is_some() => Err(list.filler.ended(lines)),
                None => Ok(()),
            };
        };
        // Empty lines part grids whose rows are lists, unless they stand between all rows.
        let step = line.number - std::mem::replace(&mut previous, line.number);
        let is_between_rows = list.closers.is_empty() && list.filler.lack().is_none();
        if is_between_rows && !list.opening.is_argument && step > *spacing.get_or_insert(step) {
            lines.put_back();
            break;
        }
        let mut at = std::mem::take(&mut start);
        while at < line.text.len() {
            at = list.take(&line, at)?;
        }
        line.with_comment(|whole| expect_no_hash(whole, line.text.len()))?;
    }
    Ok(())
}

/// A `#` before a comma or a bracket is meant as a cell, and would hide those after it.
fn expect_no_hash(whole: &Line, comment: usize) -> Result<(), ReadError> {
    match whole.text[comment..] {
        [b'#', b',' | b']' | b'}', ..] => Err(whole.error(comment..comment + 1, hashes::ADVICE)),
        _ => Ok(()),
    }
}

struct List<'a, 'b, F> {
    opening: Opening,
    dialect: &'a Dialect,
    filler: &'a mut Filler<'b, F>,
    /// What closes each open bracket.
    closers: Vec<u8>,
    after_item: bool,
    /// Whether the last row has been read.
    has_ended: bool,
}

impl<F: Family> List<'_, '_, F> {
    fn is_done(&self) -> bool {
        self.has_ended && !self.opening.is_argument
    }

    fn is_in_row(&self) -> bool {
        self.closers.len() == 1 + usize::from(self.opening.is_nested)
    }

    /// Reads the token at `at`, and returns where it ends.
    fn take(&mut self, line: &Line, at: usize) -> Result<usize, ReadError> {
        let (byte, symbol) = (line.text[at], at..at + 1);
        let expected = |what: &str| Err(line.expected(at..line.span().end, what));
        match byte {
            b' ' | b'\t' => {}
            b')' if self.has_ended && self.opening.is_argument => self.opening.is_argument = false,
            // What else a call is given, such as `dtype=object`.
            _ if self.has_ended && self.opening.is_argument && !b"[]{}".contains(&byte) => {}
            b',' | b';' if self.has_ended => {}
            _ if self.has_ended => return expected("the end of the line, after the list"),
            b',' if self.after_item => self.after_item = false,
            b'[' | b'{' | b'(' if self.is_in_row() => {
                return expected("a cell, as lists nest only two deep");
            }
            b'[' | b'{' | b'(' if self.filler.is_full() => {
                return expected("no more rows than there are columns");
            }
            b'[' | b'{' | b'(' => {
                self.closers.push(if byte == b'(' { b')' } else { byte + 2 });
                self.after_item = false;
            }
            _ if self.closers.last() == Some(&byte) => self.close(line, symbol)?,
            b']' | b'}' | b')' | b',' if self.is_in_row() => return expected("a cell"),
            b'"' | b'\'' => return self.take_string(line, at),
            _ if self.is_in_row() => return self.take_word(line, at),
            _ if self.dialect.packs => return expected("a row in brackets, or packed in quotes"),
            _ => return expected("a row in brackets"),
        }
        Ok(at + 1)
    }

    fn close(&mut self, line: &Line, bracket: Range<usize>) -> Result<(), ReadError> {
        if self.is_in_row() {
            self.filler.end_row(line, bracket)?;
            self.has_ended = !self.opening.is_nested && self.filler.is_full();
        } else if let Some(lack) = self.filler.lack() {
            return Err(line.error(bracket, format!("the list ends {lack}")));
        } else {
            self.has_ended = true;
        }
        self.closers.pop();
        self.after_item = true;
        Ok(())
    }

    fn take_string(&mut self, line: &Line, at: usize) -> Result<usize, ReadError> {
        let length = line.text[at + 1..].iter().position(|&byte| byte == line.text[at]);
        let unclosed = || line.error(at..line.span().end, "this string has no closing quote");
        let inside = at + 1..at + 1 + length.ok_or_else(unclosed)?;
        if self.is_in_row() {
            self.filler.add(line, inside.clone())?;
        } else if self.dialect.packs && self.opening.is_nested {
            characters(line, inside.clone()).try_for_each(|cell| self.filler.add(line, cell))?;
            self.filler.end_row(line, inside.clone())?;
        } else {
            return Err(line.expected(at..inside.end + 1, "a row in brackets"));
        }
        self.after_item = true;
        Ok(inside.end + 1)
    }

    fn take_word(&mut self, line: &Line, at: usize) -> Result<usize, ReadError> {
        let is_in_word = |byte: &&u8| !b" \t,[]{}()".contains(byte);
        let end = at + line.text[at..].iter().take_while(is_in_word).count();
        let cell = match &line.text[at..end] {
            word if is_blank(word) => at..at,
            // As numpy prints a float.
            [.., b'0'..=b'9', b'.'] => at..end - 1,
            _ => at..end,
        };
        self.filler.add(line, cell)?;
        self.after_item = true;
        Ok(end)
    }
}
