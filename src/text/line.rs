//! One tidy line: its cells, and errors that point into it.

use std::fmt;
use std::ops::Range;

use super::error::{ReadError, shown};
use super::scan::{CHUNK, Words};

/// What lies between the cells of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Any run of spaces.
    Space,
    /// Each tab, comma or semicolon; a cell between two of them may be empty.
    Mark(u8),
}

impl Separator {
    /// Decides how a line is separated. Where tabs only pad cells that are set apart by spaces,
    /// it turns them into spaces.
    pub fn of(line: &mut [u8]) -> Self {
        let has = |mark: u8| match line.contains(&b'"') {
            true => marked(line, mark).nth(1).is_some(),
            false => line.contains(&mark),
        };
        // A comma between semicolons or tabs is a decimal comma, which must stay inside its cell.
        if has(b';') {
            return Self::Mark(b';');
        }
        let mut parts = line.split(|&byte| byte == b'\t').map(<[u8]>::trim_ascii);
        if has(b',')
            && (!line.trim_ascii().contains(&b'\t')
                || parts.clone().any(|part| part.ends_with(b",")))
        {
            return Self::Mark(b',');
        }
        // A name such as `North East` is one cell.
        let is_name = |part: &[u8]| {
            part.starts_with(b"\"")
                || ((line.trim_ascii().contains(&b'\t') || !part.iter().any(u8::is_ascii_digit))
                    && part.windows(2).any(|pair| pair.iter().all(u8::is_ascii_lowercase)))
        };
        if has(b'\t') && !parts.any(|part| part.contains(&b' ') && !is_name(part)) {
            return Self::Mark(b'\t');
        }
        line.iter_mut().filter(|byte| **byte == b'\t').for_each(|byte| *byte = b' ');
        Self::Space
    }
}

/// A line that holds more than spaces. Its text ends where a comment starts.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: u64,
    pub separator: Separator,
    pub text: &'a [u8],
    /// The text and at least [`CHUNK`] bytes after it, for loads of a fixed size.
    pub padded: &'a [u8],
    /// The length of the comment that follows the text.
    pub comment: usize,
}

impl Line<'_> {
    /// Where the text lies without the spaces around it.
    pub fn span(&self) -> Range<usize> {
        let start = self.text.len() - self.text.trim_ascii_start().len();
        start..start + self.text.trim_ascii().len()
    }

    #[cold]
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> ReadError {
        ReadError::within(self.number, self.text, span, message.into())
    }

    /// An error that says what was expected at `span`, and what stands there.
    #[cold]
    pub fn expected(&self, span: Range<usize>, what: impl fmt::Display) -> ReadError {
        let found = &self.text[span.clone()];
        let advice = if self.text.contains(&0) {
            "; is this a binary file, or UTF-16 without a byte order mark?"
        } else if str::from_utf8(found).is_err() {
            "; save as UTF-8"
        } else {
            ""
        };
        match found {
            [] => self.error(span, format!("expected {what}, found nothing")),
            _ => self.error(span, format!("expected {what}, found `{}`{advice}", shown(found))),
        }
    }

    /// The line as a message quotes it.
    pub fn quoted(&self) -> String {
        let end =
            self.text.iter().rposition(|byte| !b" \t,;".contains(byte)).map_or(0, |last| last + 1);
        format!("`{}`", shown(self.text[..end].trim_ascii()))
    }

    /// Describes the line as it would be if `#` started no comment.
    pub fn with_comment<T>(&self, describe: impl FnOnce(&Line) -> T) -> T {
        let length = self.text.len() + self.comment;
        let mut padded = self.padded[..length + CHUNK].to_vec();
        let separator = Separator::of(&mut padded[..length]);
        describe(&Line { separator, text: &padded[..length], padded: &padded, comment: 0, ..*self })
    }

    /// Calls `visit` with the place of each cell, quotes included, until it fails.
    #[inline(always)]
    pub fn try_fields<E>(
        &self,
        mut visit: impl FnMut(Range<usize>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.separator {
            Separator::Space => self.try_words(visit),
            Separator::Mark(mark) => {
                for field in marked(self.text, mark) {
                    visit(field)?;
                }
                Ok(())
            }
        }
    }

    /// The places of the first `limit` cells.
    pub fn fields(&self, limit: usize) -> Vec<Range<usize>> {
        let mut fields = Vec::new();
        let _full = self.try_fields(|field| {
            fields.push(field);
            if fields.len() < limit { Ok(()) } else { Err(()) }
        });
        fields
    }

    /// A cell's text, without its quotes.
    #[inline]
    pub fn cell(&self, field: Range<usize>) -> &[u8] {
        match &self.text[field] {
            [b'"', inner @ .., b'"'] => inner.trim_ascii(),
            bare => bare,
        }
    }

    pub fn has_open_quote(&self) -> bool {
        self.text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
    }

    pub fn is_only_comment(&self) -> bool {
        self.text.iter().all(|&byte| byte == b' ')
    }

    /// Whether the line holds nothing but empty cells.
    pub fn is_only_separators(&self) -> bool {
        self.separator != Separator::Space
            && self
                .try_fields(|field| if self.cell(field).is_empty() { Ok(()) } else { Err(()) })
                .is_ok()
    }

    /// Whether the line is part of a frame and holds no cell, like `+---+` or `|:-:|`.
    pub fn is_rule(&self) -> bool {
        let is_box = |symbol: char| ('─'..='╿').contains(&symbol);
        let is_drawn = |symbol: char| "+-=_:| \t".contains(symbol) || is_box(symbol);
        let is_wall = |symbol: char| "│┃║╎┆┊".contains(symbol);
        let text = self.text.trim_ascii();
        text.first().is_some_and(|first| b"+-=_:|\xE2".contains(first))
            && str::from_utf8(text).is_ok_and(|text| {
                let runs = ["--", "==", "__", "+-", "-+", ":-", "-:"];
                text.chars().all(is_drawn)
                    && text.split_ascii_whitespace().all(|word| word != "-" && word != "_")
                    && (text.contains(|symbol| is_box(symbol) && !is_wall(symbol))
                        || runs.iter().any(|run| text.contains(run)))
            })
    }

    /// Whether the line can only stand between grids or around them.
    pub fn is_filler(&self) -> bool {
        self.is_only_separators() || self.is_rule()
    }

    /// The one cell of a line whose other cells, if any, are empty.
    pub fn lone_field(&self) -> Option<Range<usize>> {
        let mut lone = None;
        let several = self.try_fields(|field| {
            if self.cell(field.clone()).is_empty() || lone.replace(field).is_none() {
                Ok(())
            } else {
                Err(())
            }
        });
        several.ok().and(lone)
    }

    #[inline(always)]
    fn try_words<E>(&self, mut visit: impl FnMut(Range<usize>) -> Result<(), E>) -> Result<(), E> {
        let length = self.text.len();
        let mut base = 0;
        while base < length {
            let mut words = Words::of(&self.padded[base..], length - base);
            for word in &mut words {
                visit(base + word.start..base + word.end)?;
            }
            // A word that reaches the end of the chunk starts the next one, unless it fills this
            // one.
            let used = words.rest();
            if used > 0 {
                base += used;
            } else {
                let rest =
                    self.text[base + CHUNK..].iter().take_while(|&&byte| byte != b' ').count();
                visit(base..base + CHUNK + rest)?;
                base += CHUNK + rest;
            }
        }
        Ok(())
    }
}

fn marked(text: &[u8], mark: u8) -> impl Iterator<Item = Range<usize>> {
    let (mut start, mut quoted) = (0, false);
    let is_separator = move |&byte: &u8| {
        quoted ^= byte == b'"';
        byte == mark && !quoted
    };
    text.split(is_separator).map(move |part| {
        let first = start + part.len() - part.trim_ascii_start().len();
        start += part.len() + 1;
        first..first + part.trim_ascii().len()
    })
}
