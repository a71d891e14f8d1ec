//! The tables and values of a TOML file, with errors that point into it.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use toml_edit::{Item, TableLike, Value};

use crate::render::error::{is_text, unprintable};
use crate::render::font::Fonts;
use crate::text::{ReadError, shown};

/// What people write for a key that is not spelt like it.
const SYNONYMS: [(&str, &str); 11] = [
    ("answers", "key"),
    ("solutions", "key"),
    ("isbn", "copyright"),
    ("toc", "contents"),
    ("trim", "paper"),
    ("name", "title"),
    ("intro", "text"),
    ("description", "text"),
    ("difficulty", "grade"),
    ("level", "grade"),
    ("number", "count"),
];
/// Two words pass for one misspelt if their Damerau and Jaro–Winkler likenesses add up to this.
const ALIKE: f64 = 1.2;
const MAX_LISTED: usize = 16;

/// An error at these bytes of a file, marked as far as their first line goes.
pub fn fault(source: &[u8], span: Range<usize>, message: impl Display) -> ReadError {
    let at = span.start.min(source.trim_ascii_end().len());
    let start = source[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let end = at + source[at..].iter().take_while(|byte| !b"\r\n".contains(byte)).count();
    let line = 1 + source[..start].iter().filter(|&&byte| byte == b'\n').count() as u64;
    let marked = at - start..span.end.clamp(at, end) - start;
    ReadError::within(line, &source[start..end], marked, message.to_string())
}

pub struct File<'a> {
    pub source: &'a str,
    pub fonts: &'a Fonts,
    /// Only a PDF is refused for it, so it does not stop the reading.
    pub unprintable: RefCell<Option<ReadError>>,
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    file: &'a File<'a>,
    entries: &'a dyn TableLike,
}

/// A value, with the key that it stands under.
#[derive(Clone)]
pub struct Field<'a> {
    file: &'a File<'a>,
    key: &'a str,
    value: Option<&'a Value>,
    table: Option<&'a dyn TableLike>,
    item: Option<&'a Item>,
    pub span: Range<usize>,
}

impl<'a> Table<'a> {
    pub fn new(file: &'a File<'a>, entries: &'a dyn TableLike) -> Self {
        Self { file, entries }
    }

    /// Refuses any other key than the `known` ones. `home` says where one belongs that is known
    /// elsewhere.
    pub fn allow(
        self,
        known: &[&str],
        home: impl Fn(&str) -> Option<&'static str>,
    ) -> Result<Self, ReadError> {
        let Some((key, _)) = self.entries.iter().find(|(key, _)| !known.contains(key)) else {
            return Ok(self);
        };
        let (name, typed) = (shown(key.as_bytes()), key.chars().take(40).collect::<String>());
        let typed = typed.to_lowercase();
        let likeness = |name: &str| {
            strsim::normalized_damerau_levenshtein(&typed, name)
                + strsim::jaro_winkler(&typed, name)
        };
        let guesses = SYNONYMS.into_iter().filter(|(_, right)| known.contains(right));
        let names = known.iter().map(|&right| (right, right)).chain(guesses).rev();
        let rated = names.map(|(name, right)| (likeness(name), right));
        let (likeness, nearest) = rated.max_by(|a, b| a.0.total_cmp(&b.0)).expect("it has keys");
        let message = match home(key) {
            Some(home) if likeness < ALIKE => format!("`{name}` belongs {home}"),
            Some(home) => format!("`{name}` belongs {home}; the nearest key here is `{nearest}`"),
            None if likeness < ALIKE && known.len() <= MAX_LISTED => format!(
                "unknown key `{name}`; the nearest is `{nearest}`, of these: {}",
                known.join(", ")
            ),
            None => format!("unknown key `{name}`; the nearest is `{nearest}`"),
        };
        Err(fault(self.file.source.as_bytes(), self.key_span(key), message))
    }

    fn key_span(&self, key: &str) -> Range<usize> {
        self.entries.key(key).and_then(|key| key.span()).unwrap_or(0..0)
    }

    pub fn field(&self, key: &'a str) -> Option<Field<'a>> {
        let item = self.entries.get(key)?;
        let (value, table) = (item.as_value(), item.as_table_like());
        let span = value.and_then(Value::span).unwrap_or_else(|| self.key_span(key));
        Some(Field { file: self.file, key, value, table, item: Some(item), span })
    }

    pub fn get<T>(
        &self,
        key: &'a str,
        read: impl FnOnce(&Field<'a>) -> Result<T, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        self.field(key).as_ref().map(read).transpose()
    }
}

impl<'a> Field<'a> {
    pub fn fault(&self, message: impl Display) -> ReadError {
        fault(self.file.source.as_bytes(), self.span.clone(), message)
    }

    pub fn expected(&self, what: impl Display) -> ReadError {
        self.fault(format_args!("expected {what} for `{}`", self.key))
    }

    pub fn table(&self) -> Option<Table<'a>> {
        self.table.map(|entries| Table::new(self.file, entries))
    }

    /// The members of an array in either of TOML's forms. Anything else is its only member.
    pub fn members(&self) -> Vec<Self> {
        let member = |value, table, span: Option<_>| Self {
            value,
            table,
            item: None,
            span: span.unwrap_or(self.span.clone()),
            ..*self
        };
        match self.item {
            Some(Item::ArrayOfTables(tables)) => {
                tables.iter().map(|table| member(None, Some(table), table.span())).collect()
            }
            Some(Item::Value(Value::Array(values))) => {
                let table = |value: &'a Value| Some(value.as_inline_table()? as &dyn TableLike);
                values.iter().map(|value| member(Some(value), table(value), value.span())).collect()
            }
            _ => vec![self.clone()],
        }
    }

    pub fn flag(&self) -> Result<bool, ReadError> {
        self.value
            .and_then(Value::as_bool)
            .ok_or_else(|| self.expected("true or false, without quotes,"))
    }

    pub fn number<T>(&self, range: RangeInclusive<T>) -> Result<T, ReadError>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = self.value.and_then(Value::as_integer).and_then(|n| T::try_from(n).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let is_quoted = self.string().is_ok_and(|text| text.trim().parse::<i64>().is_ok());
            let quotes = if is_quoted { ", without quotes," } else { "" };
            self.expected(format_args!(
                "a whole number from {} to {}{quotes}",
                range.start(),
                range.end()
            ))
        })
    }

    pub fn string(&self) -> Result<&'a str, ReadError> {
        self.value.and_then(Value::as_str).ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self) -> Result<T, ReadError> {
        self.string()?.trim().parse().map_err(|error| self.fault(error))
    }

    /// Text for readers, with single spaces in each line.
    pub fn lines(&self, most: usize) -> Result<Vec<String>, ReadError> {
        let tidy = |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let lines: Vec<_> = self.string()?.trim().lines().map(tidy).collect();
        let characters = || lines.iter().flat_map(|line| line.chars());
        if !(1..=most).contains(&(characters().count() + lines.len()).saturating_sub(1)) {
            return Err(self.expected(format_args!("text of 1 to {most} characters")));
        }
        if let Some(control) = characters().find(|&character| !is_text(character)) {
            return Err(self.fault(unprintable(control)));
        }
        let mut first = self.file.unprintable.borrow_mut();
        if first.is_none() {
            let missing = lines.iter().find_map(|line| self.file.fonts.missing(line));
            *first = missing.map(|character| self.fault(unprintable(character)));
        }
        Ok(lines)
    }

    /// Text for readers, on one line.
    pub fn line(&self, most: usize) -> Result<String, ReadError> {
        let mut lines = self.lines(most)?;
        lines.retain(|line| !line.is_empty());
        Ok(lines.join(" "))
    }
}
