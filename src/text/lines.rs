//! A stream of tidy lines: decoded, with plain spaces and minus signs, and without comments.

use std::fmt::Display;
use std::io::{self, Read};

use super::ReadError;
use super::decode::{Decoded, decoded};
use super::line::{Line, Separator};
use super::scan::{CHUNK, classify, first_bits};
use super::tidy::{comment_start, tidy};

/// Reads grow from the first size to the second while the source fills them. A small buffer is
/// quick to clear, and a large one is answered by large writes, which cost the system less.
const READ_SIZES: (usize, usize) = (1 << 12, 1 << 18);
/// Few lines are longer than this, and few runs of empty ones.
const LONG_RUN: usize = 1 << 16;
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
    read_size: usize,
    exhausted: bool,
    next: Position,
    /// Where the last line returned starts.
    previous: Position,
    /// Where the outermost look ahead began. The buffer keeps the text from there.
    bookmark: Option<usize>,
    /// How many bytes have left the buffer.
    dropped: usize,
    supply: Supply,
    /// The lines, in order, on which `#` is part of a row.
    hashes: Vec<u64>,
    /// Why the source gives no more. Whoever looks ahead may ignore errors, so this one stays.
    failure: Option<ReadError>,
    retouch: Option<fn(&mut [u8])>,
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

/// What some whole lines hold, and how long they are up to their last feed.
pub struct Scanned<T> {
    pub value: T,
    pub bytes: usize,
    pub lines: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R, max_length: usize) -> Self {
        Self {
            source: decoded(source),
            max_length,
            buffer: vec![0; CHUNK],
            end: 0,
            read_size: READ_SIZES.0,
            exhausted: false,
            next: Position::default(),
            previous: Position::default(),
            bookmark: None,
            dropped: 0,
            supply: Supply::Open,
            hashes: Vec::new(),
            failure: None,
            retouch: None,
        }
    }

    /// The same lines, each changed once it is tidy. Changing one again must do nothing.
    pub fn retouching(self, retouch: fn(&mut [u8])) -> Self {
        Self { retouch: Some(retouch), ..self }
    }

    pub fn max_length(&self) -> usize {
        self.max_length
    }

    /// The next line that has more than a comment, or `None` at the end.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.next_line::<false>()
    }

    /// Like `next`, but also a line that is only a comment.
    pub fn next_or_comment(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.next_line::<true>()
    }

    /// Takes the lines that `scan` finds at the start of the buffer, if they have all arrived.
    #[inline(always)]
    pub fn take_scanned<T>(&mut self, scan: impl FnOnce(&[u8]) -> Option<Scanned<T>>) -> Option<T> {
        let Position { offset, lines: before, after_return } = self.next;
        let start = offset + usize::from(after_return && self.buffer[offset] == b'\n');
        let Scanned { value, bytes, lines } = scan(&self.buffer[start..])?;
        (start + bytes <= self.end).then(|| {
            self.next =
                Position { offset: start + bytes, lines: before + lines, after_return: false };
            value
        })
    }

    /// How many lines have been taken.
    pub fn taken(&self) -> u64 {
        self.next.lines
    }

    /// The next line, if it has only ASCII words and spaces, and few empty lines above it.
    /// It is for use in an `attempt`.
    #[inline(always)]
    pub fn next_plain(&mut self) -> Option<Line<'_>> {
        let mut length = self.pass_plain()?;
        while length == 0 && self.next.offset - self.bookmark? < LONG_RUN {
            length = self.pass_plain()?;
        }
        let padded = &self.buffer[self.previous.offset..];
        let (number, separator) = (self.next.lines, Separator::Space);
        Some(Line { number, separator, text: &padded[..length], padded, comment: 0 })
    }

    #[inline(always)]
    fn pass_plain(&mut self) -> Option<usize> {
        let Ok(Some((length, false))) = self.measure() else { return None };
        self.pass(length);
        Some(length)
    }

    #[inline(always)]
    fn next_line<const COMMENTS: bool>(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        loop {
            let Some((mut length, unusual)) = self.measure()? else { return Ok(None) };
            let start = self.next.offset;
            self.pass(length);
            let (mut separator, mut comment) = (Separator::Space, 0);
            if unusual || self.retouch.is_some() {
                let whole = tidy(&mut self.buffer[start..start + length]);
                if let Some(retouch) = self.retouch {
                    retouch(&mut self.buffer[start..start + whole]);
                }
                length = comment_start(&self.buffer[start..start + whole]);
                if length < whole && self.hashes.binary_search(&self.next.lines).is_ok() {
                    length = whole;
                }
                comment = whole - length;
                separator = Separator::of(&mut self.buffer[start..start + length]);
            }
            let has_text = self.buffer[start..start + length].iter().any(|&byte| byte != b' ');
            if has_text || (COMMENTS && comment > 0) {
                let (number, padded) = (self.next.lines, &self.buffer[start..]);
                return Ok(Some(Line {
                    number,
                    separator,
                    text: &padded[..length],
                    padded,
                    comment,
                }));
            }
        }
    }

    /// Moves past the line at `next`.
    #[inline(always)]
    fn pass(&mut self, length: usize) {
        let Position { offset, lines, .. } = self.next;
        let end = offset + length;
        // A copy of the whole would wait for the flag that `measure` has just stored.
        self.previous = Position { offset, lines, after_return: false };
        self.next = Position {
            offset: self.end.min(end + 1),
            lines: lines + 1,
            after_return: self.buffer[end] == b'\r',
        };
    }

    /// Skips to a coming line that has been seen.
    pub fn skip_to(&mut self, number: u64) -> Result<Line<'_>, ReadError> {
        while self.next.lines + 1 < number
            && let Some((length, _)) = self.measure()?
        {
            self.pass(length);
        }
        Ok(self.next()?.expect("the line has been seen"))
    }

    /// An error about all of a coming line that has been seen.
    pub fn error_on(&mut self, number: u64, message: &str) -> ReadError {
        let error = |lines: &mut Self| lines.skip_to(number).map(|it| it.error(it.span(), message));
        self.ahead(error).unwrap_or_else(|failure| failure)
    }

    /// Lets `#` start no comment on a coming line.
    pub fn keep_hash(&mut self, number: u64) {
        self.hashes.insert(self.hashes.partition_point(|&other| other < number), number);
    }

    pub fn forget_hashes(&mut self) {
        self.hashes.clear();
    }

    /// Makes `next` return its last line once more.
    pub fn put_back(&mut self) {
        self.next = self.previous;
    }

    /// Runs `read`, and puts back all that it took unless `keep` approves of its result.
    #[inline(always)]
    fn undo_unless<T>(&mut self, read: impl FnOnce(&mut Self) -> T, keep: fn(&T) -> bool) -> T {
        let (start, dropped, is_outermost) = (self.next, self.dropped, self.bookmark.is_none());
        self.bookmark.get_or_insert(start.offset);
        let result = read(self);
        if !keep(&result) {
            let offset = start.offset - self.dropped.wrapping_sub(dropped);
            self.next = Position { offset, ..start };
        }
        if is_outermost {
            self.bookmark = None;
        }
        result
    }

    /// Runs `read`, and puts back all that it took if it gives up.
    #[inline(always)]
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.undo_unless(read, Option::is_some)
    }

    /// Runs `read`, and puts back all that it took.
    pub fn ahead<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.undo_unless(read, |_| false)
    }

    /// Describes the next line without using it up.
    pub fn peek<T>(&mut self, describe: impl FnOnce(&Line) -> T) -> Result<Option<T>, ReadError> {
        self.ahead(|lines| Ok(lines.next()?.as_ref().map(describe)))
    }

    /// Describes up to `count` coming lines without using them up.
    pub fn look_ahead<T>(
        &mut self,
        count: usize,
        mut describe: impl FnMut(&Line) -> T,
    ) -> Result<Vec<T>, ReadError> {
        self.ahead(|lines| {
            let mut described = Vec::new();
            while described.len() < count {
                let Some(line) = lines.next()? else { break };
                described.push(describe(&line));
            }
            Ok(described)
        })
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

    /// Makes sure that only a spreadsheet's padding or the end of a frame is left.
    pub fn expect_end(&mut self, what: impl Display) -> Result<(), ReadError> {
        while let Some(line) = self.next()? {
            if !line.is_filler() {
                return Err(line.expected(line.span(), what));
            }
        }
        Ok(())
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
            self.next = start;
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
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        self.read_more(length).inspect_err(|failure| self.failure = Some(failure.clone()))
    }

    fn read_more(&mut self, length: usize) -> Result<bool, ReadError> {
        if length > LONG_RUN && self.buffer[self.end - LONG_RUN..self.end].contains(&0) {
            return Err(ReadError::on_line(
                self.next.lines + 1,
                "expected text, but this is a binary file",
            ));
        }
        let keep = self.bookmark.unwrap_or(self.next.offset);
        if self.end - length - keep > MAX_LOOK_AHEAD.max(2 * self.max_length) {
            return Err(self.ended(
                "too many comments or empty lines follow a line whose meaning depends on the next",
            ));
        }
        if keep > 0 {
            self.buffer.copy_within(keep..self.end, 0);
            self.end -= keep;
            self.next.offset -= keep;
            self.bookmark = self.bookmark.map(|_| 0);
            self.dropped = self.dropped.wrapping_add(keep);
        }
        // Half a read will do, as growing the buffer may copy it.
        if self.buffer.len() < self.end + self.read_size / 2 + CHUNK {
            self.buffer.resize(self.end + self.read_size + CHUNK, 0);
        }
        let room = self.end..(self.buffer.len() - CHUNK).min(self.end + self.read_size);
        let fresh = loop {
            match self.source.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => {
                    break result.map_err(|error| self.ended(format!("cannot read: {error}")))?;
                }
            }
        };
        self.end += fresh;
        self.read_size = (4 * fresh).clamp(self.read_size, READ_SIZES.1);
        self.exhausted = fresh == 0;
        Ok(fresh > 0)
    }
}
