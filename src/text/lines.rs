//! A stream of tidy lines: decoded, with plain spaces and minus signs, and without comments.

use std::fmt::Display;
use std::io::{self, Read};

use super::ReadError;
use super::decode::{Decoded, decoded};
use super::line::{Line, Separator};
use super::scan::{CHUNK, classify, first_bits};
use super::tidy::tidy;

const READ_SIZE: usize = 1 << 16;
/// Looking ahead keeps the text that it passes, so it gives up after this many bytes.
const MAX_LOOK_AHEAD: usize = 8 << 20;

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
    source: Decoded<R>,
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
    supply: Supply,
}

/// Whether more text may be asked of the source, which can mean waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Supply {
    Open,
    Held,
    /// It is held, and more was needed.
    Missed,
}

/// Where the lines stood when the source was held.
pub struct Hold(Position);

impl<R: Read> Lines<R> {
    pub fn new(source: R, max_length: usize) -> Self {
        Self {
            source: decoded(source),
            max_length,
            buffer: vec![0; CHUNK],
            end: 0,
            exhausted: false,
            next: Position::default(),
            previous: Position::default(),
            bookmark: None,
            supply: Supply::Open,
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
                return Ok(Some(Line {
                    number: self.next.lines,
                    separator,
                    text: &padded[..length],
                    padded,
                }));
            }
        }
    }

    /// Makes `next` return its last line once more.
    pub fn put_back(&mut self) {
        self.next = self.previous;
    }

    /// Describes up to `count` coming lines without using them up.
    pub fn look_ahead<T>(
        &mut self,
        count: usize,
        mut describe: impl FnMut(Line) -> T,
    ) -> Result<Vec<T>, ReadError> {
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
        let span =
            if line.separator == Separator::Space { Some(line.span()) } else { line.lone_field() };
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

    /// Until `release`, needing more than the buffer holds is an error, and never a wait.
    pub fn hold(&mut self) -> Hold {
        self.supply = Supply::Held;
        Hold(self.next)
    }

    /// Whether the buffer was enough. If not, all that was read since the hold is put back.
    pub fn release(&mut self, Hold(start): Hold) -> bool {
        let missed = std::mem::replace(&mut self.supply, Supply::Open) == Supply::Missed;
        if missed {
            (self.next, self.bookmark) = (start, None);
        }
        !missed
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
        if self.supply != Supply::Open {
            self.supply = Supply::Missed;
            return Err(self.ended("the rest has not arrived"));
        }
        if length > READ_SIZE && self.buffer[self.end - READ_SIZE..self.end].contains(&0) {
            return Err(ReadError::on_line(
                self.next.lines + 1,
                "expected text, but this is a binary file",
            ));
        }
        let keep = self.bookmark.unwrap_or(self.next).offset;
        if self.end - length - keep > MAX_LOOK_AHEAD.max(2 * self.max_length) {
            return Err(self.ended(
                "too many comments or empty lines follow a line whose meaning depends on the next",
            ));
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
        let fresh = loop {
            match self.source.read(&mut self.buffer[self.end..self.end + READ_SIZE]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => {
                    break result.map_err(|error| self.ended(format!("cannot read: {error}")))?;
                }
            }
        };
        self.end += fresh;
        self.exhausted = fresh == 0;
        Ok(fresh > 0)
    }
}
