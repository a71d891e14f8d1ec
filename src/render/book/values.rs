//! Checks the single values of a book file. A key that is left out stays `None`.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use super::keys::{Number, Text};
use super::messages::fault;
use crate::render::error::{is_text, unprintable};
use crate::render::font::Fonts;
use crate::text::ReadError;

type Checked<T> = Result<Option<T>, ReadError>;

pub struct Checker<'a> {
    pub source: &'a [u8],
    pub fonts: Fonts,
    /// Only a PDF is refused for it, so it does not stop the reading.
    pub unprintable: Option<ReadError>,
}

impl Checker<'_> {
    pub fn refuse<T>(&self, span: Range<usize>, message: impl Display) -> Result<T, ReadError> {
        Err(fault(self.source, span, message))
    }

    pub fn number<T>(&self, value: Option<Number>, range: RangeInclusive<T>) -> Checked<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let (Some(value), least, most) = (value, range.start(), range.end()) else {
            return Ok(None);
        };
        match T::try_from(*value.get_ref()) {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => {
                self.refuse(value.span(), format!("expected a whole number from {least} to {most}"))
            }
        }
    }

    pub fn per_page(&self, value: Option<Number>) -> Checked<usize> {
        let Some(value) = value else { return Ok(None) };
        match *value.get_ref() {
            count @ (1 | 2 | 4 | 6) => Ok(Some(count as usize)),
            _ => self.refuse(value.span(), "expected the number 1, 2, 4 or 6"),
        }
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, value: Option<Text>) -> Checked<T> {
        let Some(value) = value else { return Ok(None) };
        value.get_ref().trim().parse().map(Some).or_else(|error| self.refuse(value.span(), error))
    }

    pub fn language(&self, value: Option<Text>) -> Checked<String> {
        let Some(value) = value else { return Ok(None) };
        let tag = value.get_ref();
        let is_subtag = |text: &str| {
            (1..=8).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        if tag.split('-').all(is_subtag) && (2..=3).contains(&tag.find('-').unwrap_or(tag.len())) {
            return Ok(Some(value.into_inner()));
        }
        self.refuse(value.span(), "expected a tag such as \"de\" or \"pt-BR\"")
    }

    /// Text for readers, with single spaces in each line.
    pub fn lines(&mut self, value: Option<Text>, most: usize) -> Checked<Vec<String>> {
        let Some(value) = value else { return Ok(None) };
        let tidy = |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let lines: Vec<_> = value.get_ref().trim().lines().map(tidy).collect();
        let characters = || lines.iter().flat_map(|line| line.chars());
        let length = (characters().count() + lines.len()).saturating_sub(1);
        if !(1..=most).contains(&length) {
            let message = format!("expected text of 1 to {most} characters, and this has {length}");
            return self.refuse(value.span(), message);
        }
        if let Some(control) = characters().find(|&character| !is_text(character)) {
            return Err(self.cannot_print(control, value.span()));
        }
        if self.unprintable.is_none()
            && let Some(missing) = lines.iter().find_map(|line| self.fonts.missing(line))
        {
            self.unprintable = Some(self.cannot_print(missing, value.span()));
        }
        Ok(Some(lines))
    }

    /// It points at the character, unless that is written as an escape.
    fn cannot_print(&self, character: char, span: Range<usize>) -> ReadError {
        let at = String::from_utf8_lossy(&self.source[span.clone()]).find(character);
        let place = at.map(|at| span.start + at..span.start + at + character.len_utf8());
        fault(self.source, place.unwrap_or(span), unprintable(character))
    }

    /// Text for readers, on one line.
    pub fn line(&mut self, value: Option<Text>, most: usize) -> Checked<String> {
        let Some(mut lines) = self.lines(value, most)? else { return Ok(None) };
        lines.retain(|line| !line.is_empty());
        Ok(Some(lines.join(" ")))
    }
}
