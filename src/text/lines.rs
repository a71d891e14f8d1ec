//! A stream of tidy lines: decoded, with plain spaces and minus signs, and without comments.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;

use super::ReadError;
use super::decode::Decoder;
use super::fields::Separator;
use super::scan::{CHUNK, classify, first_bits};

const READ_SIZE: usize = 1 << 16;
/// Looking ahead keeps the text that it passes, so it gives up after this many bytes.
const MAX_LOOK_AHEAD: usize = 8 << 20;
/// What spreadsheets put in a cell whose formula failed. As comments they would hide cells.
const FORMULA_ERRORS: [&[u8]; 7] = [b"#N/A", b"#REF!", b"#DIV/0!", b"#VALUE!", b"#NAME?", b"#NUM!", b"#NULL!"];

/// A line that holds more than spaces.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: u64,
    pub separator: Separator,
    pub text: &'a [u8],
    /// The text and at least [`CHUNK`] bytes after it, for loads of a fixed size.
    pub padded: &'a [u8],
}

impl Line<'_> {
    /// Where the text lies without the spaces around it.
    pub fn span(&self) -> Range<usize> {
        let start = self.text.len() - self.text.trim_ascii_start().len();
        start..start + self.text.trim_ascii().len()
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Position {
    offset: usize,
    /// How many lines lie before it.
    lines: u64,
    /// A line feed here belongs to the carriage return just before.
    after_return: bool,
}

#[derive(Debug)]
pub struct Lines<R> {
    source: Decoder<R>,
    max_length: usize,
    /// Text up to `end`, then at least a chunk of anything.
    buffer: Vec<u8>,
    end: usize,
    exhausted: bool,
    next: Position,
    /// Where the last line returned starts.
    previous: Position,
    /// Where looking ahead began.
    bookmark: Option<Position>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, max_length: usize) -> Self {
        Self {
            source: Decoder::new(source),
            max_length,
            buffer: vec![0; CHUNK],
            end: 0,
            exhausted: false,
            next: Position::default(),
            previous: Position::default(),
            bookmark: None,
        }
    }

    /// The next line, or `None` at the end.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        loop {
            let Some((mut length, unusual)) = self.measure()? else { return Ok(None) };
            let start = self.next.offset;
            self.previous = self.next;
            self.next = Position {
                offset: self.end.min(start + length + 1),
                lines: self.next.lines + 1,
                after_return: self.buffer[start + length] == b'\r',
            };
            let mut separator = Separator::Space;
            if unusual {
                length = tidy(&mut self.buffer[start..start + length]);
                separator = Separator::of(&mut self.buffer[start..start + length]);
            }
            if self.buffer[start..start + length].iter().any(|&byte| byte != b' ') {
                let padded = &self.buffer[start..];
                return Ok(Some(Line { number: self.next.lines, separator, text: &padded[..length], padded }));
            }
        }
    }

    /// Makes `next` return its last line once more.
    pub fn put_back(&mut self) {
        self.next = self.previous;
    }

    /// Describes up to `count` coming lines without using them up.
    pub fn look_ahead<T>(&mut self, count: usize, mut describe: impl FnMut(Line) -> T) -> Result<Vec<T>, ReadError> {
        self.bookmark = Some(self.next);
        let mut described = Vec::new();
        while described.len() < count {
            let Some(line) = self.next()? else { break };
            described.push(describe(line));
        }
        self.next = self.bookmark.take().unwrap_or(self.next);
        Ok(described)
    }

    /// Skips the next line if it says just these words, in either case.
    pub fn skip_words(&mut self, words: &str) -> Result<bool, ReadError> {
        let Some(line) = self.next()? else { return Ok(false) };
        let span = if line.separator == Separator::Space { Some(line.span()) } else { line.lone_field() };
        let found = span.is_some_and(|span| line.cell(span).eq_ignore_ascii_case(words.as_bytes()));
        if !found {
            self.put_back();
        }
        Ok(found)
    }

    /// Makes sure that only a spreadsheet's padding is left.
    pub fn expect_end(&mut self, what: impl Display) -> Result<(), ReadError> {
        while let Some(line) = self.next()? {
            if !line.is_only_separators() {
                return Err(line.expected(line.span(), what));
            }
        }
        Ok(())
    }

    /// Whether something other than spaces has been read from the source and not yet returned.
    pub fn has_buffered_text(&self) -> bool {
        !self.buffer[self.next.offset..self.end].trim_ascii_start().is_empty()
    }

    /// An error about something that the input lacks at its end.
    pub fn ended(&self, message: impl Into<String>) -> ReadError {
        ReadError::on_line(self.next.lines.max(1), message)
    }

    /// The length of the line at `next`, and whether it has unusual bytes.
    #[inline(always)]
    fn measure(&mut self) -> Result<Option<(usize, bool)>, ReadError> {
        let (mut length, mut unusual) = (0, 0);
        loop {
            let at = self.next.offset + length;
            if at == self.end {
                if self.refill(length)? {
                    continue;
                }
                return Ok((length > 0).then_some((length, unusual != 0)));
            }
            if std::mem::take(&mut self.next.after_return) && self.buffer[at] == b'\n' {
                self.next.offset += 1;
                continue;
            }
            let classes = classify(&self.buffer[at..]);
            let available = CHUNK.min(self.end - at);
            let taken = available.min(classes.line_ends.trailing_zeros() as usize);
            unusual |= classes.unusual & first_bits(taken);
            length += taken;
            if length > self.max_length {
                return Err(self.too_long());
            }
            if taken < available {
                return Ok(Some((length, unusual != 0)));
            }
        }
    }

    #[cold]
    fn too_long(&self) -> ReadError {
        let message = format!("this line is longer than the limit of {} bytes", self.max_length);
        ReadError::on_line(self.next.lines + 1, message)
    }

    /// Reads more text after the `length` bytes of the line in hand. False at the end of the input.
    #[cold]
    fn refill(&mut self, length: usize) -> Result<bool, ReadError> {
        if self.exhausted {
            return Ok(false);
        }
        if length > READ_SIZE && self.buffer[self.end - READ_SIZE..self.end].contains(&0) {
            return Err(ReadError::on_line(self.next.lines + 1, "expected text, but this is a binary file"));
        }
        let keep = self.bookmark.unwrap_or(self.next).offset;
        if self.end - length - keep > MAX_LOOK_AHEAD.max(2 * self.max_length) {
            return Err(self.ended("too many comments or empty lines follow a line whose meaning depends on the next"));
        }
        if keep > 0 {
            self.buffer.copy_within(keep..self.end, 0);
            self.end -= keep;
            self.next.offset -= keep;
            self.bookmark.iter_mut().for_each(|bookmark| bookmark.offset = 0);
        }
        if self.buffer.len() < self.end + READ_SIZE + CHUNK {
            self.buffer.resize(self.end + READ_SIZE + CHUNK, 0);
        }
        let room = &mut self.buffer[self.end..self.end + READ_SIZE];
        let fresh = self.source.read(room).map_err(|error| self.ended(format!("cannot read: {error}")))?;
        self.end += fresh;
        self.exhausted = fresh == 0;
        Ok(fresh > 0)
    }
}

/// Whether the `#` that opens `rest` starts a comment. Touching a cell, with no words after it, it is
/// more likely a mistyped cell, which must not cut its row short in silence.
fn starts_comment(before: &[u8], rest: &[u8]) -> bool {
    let touches_cell = before.last().is_some_and(|last| !last.is_ascii_whitespace());
    let has_words = rest.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    (has_words || !touches_cell) && !FORMULA_ERRORS.iter().any(|error| rest.starts_with(error))
}

/// Rewrites a line in place and returns its new length. The rest is filled with spaces,
/// so that tidying it again, after looking ahead, gives the same cells.
#[cold]
fn tidy(line: &mut [u8]) -> usize {
    let (mut read, mut written, mut quoted) = (0, 0, false);
    while read < line.len() {
        let (replacement, used) = match line[read..] {
            // A comment that a spreadsheet quoted, or the fence of a Markdown code block.
            [b'"', b'#', b' ', ..] | [b'`', b'`', b'`', ..] if written == 0 => break,
            [b'#', ..] if !quoted && starts_comment(&line[..written], &line[read..]) => break,
            // Vertical tab, form feed, and the end-of-file mark of old editors.
            [0x0B | 0x0C | 0x1A, ..] => (Some(b' '), 1),
            [0xC2, 0xA0, ..] => (Some(b' '), 2),
            [0xE2, 0x80, 0x80..=0x8A | 0xAF, ..] | [0xE3, 0x80, 0x80, ..] => (Some(b' '), 3),
            [0xE2, 0x88, 0x92, ..] | [0xE2, 0x80, 0x90..=0x94, ..] => (Some(b'-'), 3),
            [0xE2, 0x80, 0x9C | 0x9D, ..] => (Some(b'"'), 3),
            // A byte order mark from joined files, and the zero-width space.
            [0xEF, 0xBB, 0xBF, ..] | [0xE2, 0x80, 0x8B, ..] => (None, 3),
            _ => (Some(line[read]), 1),
        };
        if let Some(byte) = replacement {
            line[written] = byte;
            written += 1;
            quoted ^= byte == b'"';
        }
        read += used;
    }
    line[written..].fill(b' ');
    written
}
