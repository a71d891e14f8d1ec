//! One cell of a table as it is published: a figure, a mark or a bound, perhaps with a percentage.

use std::borrow::Cow;

use super::numbers::{unsigned, without_zero_fraction};
use super::{Dash, Doubt, GridReader};
use crate::linear::table::Entry;

pub const A_COUNT: &str = "a count, which is a whole number from 0 up";
const MAX_FIGURE: u64 = 1_000_000_000_000_000_000;
const SIGNS: [&str; 6] = ["<=", ">=", "≤", "≥", "<", ">"];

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

pub fn without_bold(cell: &[u8]) -> &[u8] {
    let inside = cell.strip_prefix(b"**").and_then(|rest| rest.strip_suffix(b"**"));
    inside.filter(|it| !it.iter().all(|&byte| byte == b'*')).unwrap_or(cell)
}

/// Whether this is what the brackets of `(98%)`, `(98.3)` or `(<1 %)` hold.
fn is_percentage(inside: &[u8]) -> bool {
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

fn without_thousands(cell: &[u8]) -> Cow<'_, [u8]> {
    let is_grouped = |number: &[u8]| {
        let mut groups = number.split(|&byte| byte == b',');
        let first = groups.next().unwrap_or_default();
        first.len() == number.len()
            || (matches!(first, [b'1'..=b'9', ..])
                && first.len() <= 3
                && groups.all(|it| it.len() == 3))
    };
    let mut numbers = cell.split(|&byte| byte != b',' && !byte.is_ascii_digit());
    match cell.contains(&b',') && numbers.all(is_grouped) {
        true => cell.iter().copied().filter(|&byte| byte != b',').collect(),
        false => cell.into(),
    }
}

/// Closes the gaps in `< 5`, `1 300` and `177 (98,5 %)`, which would else be cut into several cells. No other
/// cell of the line moves.
pub fn join_words(line: &mut [u8]) {
    let is_marked = line.iter().any(|byte| b",;\t|".contains(byte) || !byte.is_ascii());
    // A single tab may only set off the name, or the total.
    if line.contains(&b';') || line.trim_ascii().split(|&byte| byte == b'\t').nth(2).is_some() {
        line.split_mut(|byte| b";\t".contains(byte)).for_each(join_thousands);
    }
    for at in 0..line.len() {
        if !b"<>(\xE2".contains(&line[at]) {
            continue;
        }
        let spaces = |from: usize| line[from..].iter().take_while(|&&byte| byte == b' ').count();
        if let Some(sign) = SIGNS.into_iter().find(|sign| line[at..].starts_with(sign.as_bytes())) {
            let (gap, end) = (spaces(at + sign.len()), at + sign.len());
            let ends_word = line[..at].last().is_some_and(u8::is_ascii_alphabetic);
            if !ends_word && line.get(end + gap).is_some_and(u8::is_ascii_digit) {
                line[at..end + gap].rotate_right(gap);
            }
        } else if line[at] == b'(' {
            join_percentage(line, at, is_marked);
        }
    }
}

fn join_thousands(cell: &mut [u8]) {
    let length = cell.iter().position(|&byte| byte == b'(').unwrap_or(cell.len());
    let mut groups = cell[..length].trim_ascii().split(|&byte| byte == b' ');
    let is_grouped = matches!(groups.next(), Some(first @ [b'1'..=b'9', ..]) if first.len() <= 3 && unsigned(first).is_some())
        && groups.clone().next().is_some()
        && groups.all(|it| it.len() == 3 && it.iter().all(u8::is_ascii_digit));
    if is_grouped {
        cell[..length].sort_by_key(|&byte| byte == b' ');
    }
}

fn join_percentage(line: &mut [u8], open: usize, is_marked: bool) {
    const LONGEST: usize = 30;
    let Some(length) = line[open..].iter().take(LONGEST).position(|&byte| byte == b')') else {
        return;
    };
    let start = open - line[..open].iter().rev().take_while(|&&byte| byte == b' ').count();
    let before =
        line[start.saturating_sub(LONGEST)..start].rsplit(|byte| b" ,;\t|\"".contains(byte)).next();
    let follows_cell = before.is_some_and(|word| {
        word.last().is_some_and(|last| last.is_ascii_digit() || *last == b'*' || is_blank(word))
    });
    let inside = &line[open + 1..open + length];
    // Between spaces, `10 (5)` may be two cells.
    if follows_cell && is_percentage(inside) && (is_marked || unsigned(inside).is_none()) {
        let closers = line[open + length + 1..].iter().take_while(|byte| b"*\"".contains(byte));
        let end = open + length + 1 + closers.count();
        line[start..end].sort_by_key(|&byte| byte == b' ');
        line[start..end].iter_mut().filter(|byte| **byte == b',').for_each(|byte| *byte = b'.');
    }
}

impl GridReader {
    /// Where commas part the cells, those in a number are no decimal commas, and so may set off thousands.
    pub(crate) fn entry(&self, cell: &[u8], has_commas: bool) -> Result<Entry, Unread> {
        let cell = without_zero_fraction(without_bold(without_percentage(without_bold(cell))));
        let text = &*if has_commas { without_thousands(cell) } else { cell.into() };
        if is_blank(text) {
            return match self.dash.filter(|_| text.starts_with(b"-")) {
                Some(Dash::Zero) => Ok(Entry::Figure(0)),
                None if text.starts_with(b"-") => {
                    let why = "some publishers mean 0 by a dash, and others an unknown";
                    Err(Unread::Doubtful(why, Doubt::Dash))
                }
                _ => Ok(Entry::Blank),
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
