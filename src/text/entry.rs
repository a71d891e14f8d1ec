//! One cell of a table as it is published: a figure, a mark or a bound, perhaps with a percentage.

use std::borrow::Cow;

use super::numbers::{unsigned, without_zero_fraction};
use super::{Dash, Doubt, GridReader};
use crate::linear::table::Entry;

pub const A_COUNT: &str = "a count, which is a whole number from 0 up";
const MAX_FIGURE: u64 = 1_000_000_000_000_000_000;
pub const SIGNS: [&str; 6] = ["<=", ">=", "≤", "≥", "<", ">"];

/// Why some text is no entry.
pub enum Unread {
    Expected(String),
    Doubtful(&'static str, Doubt),
}

/// The marks of a suppressed cell in published tables, and of a missing one in data frames.
pub fn is_blank(cell: &[u8]) -> bool {
    match without_percentage(cell) {
        b"?" | b"_" | b"x" | b"X" | b":" => true,
        [b'(', letter, b')'] | [b'[', letter, b']'] => letter.is_ascii_alphabetic(),
        cell => {
            b".*-".iter().any(|mark| cell.iter().all(|byte| byte == mark))
                || ["…", "na", "n/a", "nan"]
                    .iter()
                    .any(|it| cell.eq_ignore_ascii_case(it.as_bytes()))
        }
    }
}

/// `65+` and `2020-21` are no cells, but headings or names.
pub fn is_cell(word: &[u8]) -> bool {
    let word = without_percentage(without_bold(word));
    // A figure with a footnote's mark is refused, and must not pass for a heading.
    let marked = ["†", "‡"].iter().find_map(|mark| word.strip_suffix(mark.as_bytes()));
    let word = marked.filter(|it| unsigned(it).is_some()).unwrap_or(word);
    is_blank(word) || resembles_number(word) || bounds(&without_thousands(word)).is_some()
}

fn resembles_number(word: &[u8]) -> bool {
    let inner = |(at, byte): (usize, &u8)| b"+-".contains(byte) && at > 0 && word[at - 1] != b'*';
    let is_in_number = |byte: &u8| byte.is_ascii_digit() || b"?-._+,*".contains(byte);
    word.iter().all(is_in_number) && !word.iter().enumerate().any(inner)
}

/// What `<5`, `≥10` or `1-4` allows.
pub fn bounds(word: &[u8]) -> Option<(u64, Option<u64>)> {
    // `01-04` is a date.
    let number = |digits: &[u8]| match digits.trim_ascii() {
        digits @ ([b'0'] | [b'1'..=b'9', ..]) => unsigned(digits).filter(|&it| it <= MAX_FIGURE),
        _ => None,
    };
    let Some(sign) = SIGNS.into_iter().find(|sign| word.starts_with(sign.as_bytes())) else {
        let dash = word.iter().position(|&byte| byte == b'-')?;
        let (low, high) = number(&word[..dash]).zip(number(&word[dash + 1..]))?;
        return (low < high).then_some((low, Some(high)));
    };
    let limit = number(&word[sign.len()..])?;
    Some(match sign {
        "<" => (0, Some(limit.checked_sub(1)?)),
        ">" => (limit + 1, None),
        "<=" | "≤" => (0, Some(limit)),
        _ => (limit, None),
    })
}

fn without_bold(cell: &[u8]) -> &[u8] {
    let inside = cell.strip_prefix(b"**").and_then(|rest| rest.strip_suffix(b"**"));
    inside.filter(|it| !it.iter().all(|&byte| byte == b'*')).unwrap_or(cell)
}

/// Whether this is what the brackets of `(98%)`, `(98.3)` or `(<1 %)` hold.
pub fn is_percentage(inside: &[u8]) -> bool {
    let number = inside.strip_suffix(b"%").unwrap_or(inside).trim_ascii();
    let number = number.strip_prefix(b"<").or(number.strip_prefix(b">")).unwrap_or(number);
    let number = str::from_utf8(number.trim_ascii()).unwrap_or_default();
    let (whole, fraction) = number.split_once(['.', ',', '·']).unwrap_or((number, "0"));
    whole.len() < 4 && [whole, fraction].iter().all(|it| unsigned(it.as_bytes()).is_some())
}

fn without_percentage(cell: &[u8]) -> &[u8] {
    let Some(open) = cell.strip_suffix(b")") else { return cell };
    match open.iter().rposition(|&byte| byte == b'(') {
        Some(at @ 1..) if is_percentage(&open[at + 1..]) => cell[..at].trim_ascii_end(),
        _ => cell,
    }
}

pub fn has_percentage(cell: &[u8]) -> bool {
    let cell = without_bold(cell);
    without_percentage(cell).len() < cell.len()
}

/// Whether these are digits in which `mark` sets off thousands.
pub fn is_grouped(number: &[u8], mark: u8) -> bool {
    let mut groups = number.split(|&byte| byte == mark);
    number.contains(&mark)
        && number.iter().all(|&byte| byte == mark || byte.is_ascii_digit())
        && matches!(groups.next(), Some(first @ [b'1'..=b'9', ..]) if first.len() <= 3)
        && groups.all(|it| it.len() == 3)
}

fn without_thousands(cell: &[u8]) -> Cow<'_, [u8]> {
    let mut numbers = cell.split(|&byte| byte != b',' && !byte.is_ascii_digit());
    match cell.contains(&b',') && numbers.all(|it| !it.contains(&b',') || is_grouped(it, b',')) {
        true => cell.iter().copied().filter(|&byte| byte != b',').collect(),
        false => cell.into(),
    }
}

impl GridReader {
    /// Where commas part the cells, those in a number are no decimal commas, and so may set off thousands.
    pub(super) fn entry(&self, cell: &[u8], has_commas: bool) -> Result<Entry, Unread> {
        let cell = without_zero_fraction(without_bold(without_percentage(without_bold(cell))));
        let text = &*if has_commas { without_thousands(cell) } else { cell.into() };
        if is_blank(text) {
            return match self.dash.filter(|_| text.starts_with(b"-")) {
                Some(Dash::Zero) => Ok(Entry::Figure(0)),
                None if text.starts_with(b"-") => {
                    let why = "some publishers mean 0 by a dash, and others an unknown";
                    Err(Unread::Doubtful(why, Doubt::Dash))
                }
                _ if matches!(text, b"" | b"?") => Ok(Entry::Blank),
                _ => Ok(Entry::Withheld),
            };
        } else if let Some((low, high)) = bounds(text) {
            return Ok(Entry::Within(low, high));
        }
        let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |digits| (-1, digits));
        let what = match unsigned(digits) {
            Some(size @ ..=MAX_FIGURE) => return self.figure(sign * size as i64),
            Some(_) => "a number of at most 10^18",
            None if is_cell(text) => "a whole number, without a fraction or separators",
            None if text.contains(&b'%') => "a count, with any percentage in brackets after it",
            None => "a whole number, a bound such as `<5`, or a blank such as `x`",
        };
        Err(Unread::Expected(what.into()))
    }

    /// For a cell that comes on its own, and not in a line.
    #[cfg(feature = "python")]
    pub(crate) fn lone_entry(&self, text: &str) -> Result<Entry, Unread> {
        let mut cell = text.as_bytes().to_vec();
        super::tidy::tidy(&mut cell);
        self.entry(cell.trim_ascii(), true)
    }

    pub(crate) fn figure(&self, figure: i64) -> Result<Entry, Unread> {
        match self.rounding() {
            base if figure % i64::from(base) == 0 => Ok(Entry::Figure(figure)),
            base => Err(Unread::Expected(format!(
                "a multiple of {base}, as every figure is rounded to that"
            ))),
        }
    }
}

/// The name of a row or a column, fit for a line of output.
pub fn name(text: &[u8]) -> String {
    const LONGEST: usize = 100;
    let text = String::from_utf8_lossy(without_bold(text.trim_ascii())).replace("\"\"", "\"");
    let mut name = String::new();
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            name.extend(character.escape_debug())
        } else {
            name.push(character)
        }
    }
    if text.chars().nth(LONGEST).is_some() { name + "…" } else { name }
}
