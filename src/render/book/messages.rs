//! What is wrong with a book file, and where, in words for someone who is new to TOML.

use std::fmt::Display;
use std::ops::Range;

use serde::de::DeserializeOwned;

use super::keys;
use crate::text::{ReadError, shown};

/// What people write for a key that is not spelt like it.
const SYNONYMS: [(&str, &str); 15] = [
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
    ("tutorial", "lessons"),
    ("outline", "bookmarks"),
    ("font_size", "large_print"),
    ("body", "text"),
];
/// Two words pass for one misspelt if their Damerau and Jaro–Winkler likenesses add up to this.
const ALIKE: f64 = 1.2;
const MAX_LISTED: usize = 16;

/// How serde's message for an unknown key starts.
const UNKNOWN: &str = "unknown field `";
/// What serde calls the types of value, and how to write one.
const TYPES: [(&str, &str); 4] = [
    ("a boolean", "true or false, without quotes"),
    ("i64", "a whole number, without quotes"),
    ("a string", "text in quotes"),
    ("a map", "a table"),
];

/// An error at these bytes of a file, marked as far as their first line goes.
pub fn fault(source: &[u8], span: Range<usize>, message: impl Display) -> ReadError {
    let at = span.start.min(source.trim_ascii_end().len());
    let start = source[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let end = at + source[at..].iter().take_while(|byte| !b"\r\n".contains(byte)).count();
    let line = 1 + source[..start].iter().filter(|&&byte| byte == b'\n').count() as u64;
    let marked = at - start..span.end.clamp(at, end) - start;
    ReadError::within(line, &source[start..end], marked, message.to_string())
}

/// One of serde's messages, which it gives only as text, in the terms of the manual.
pub fn reworded(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.into() };
    if let Some(key) = found.strip_prefix(UNKNOWN).and_then(|key| key.strip_suffix('`')) {
        return unknown_key(key, &expected.split('`').skip(1).step_by(2).collect::<Vec<_>>());
    }
    let plain = TYPES.into_iter().find(|&(name, _)| name == expected);
    format!("expected {}", plain.map_or(expected, |(_, plain)| plain))
}

fn unknown_key(key: &str, known: &[&str]) -> String {
    let name = shown(key.as_bytes());
    let typed = key.chars().take(40).collect::<String>().to_lowercase();
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(&typed, name) + strsim::jaro_winkler(&typed, name)
    };
    let guesses = SYNONYMS.into_iter().filter(|(_, right)| known.contains(right));
    let names = known.iter().map(|&right| (right, right)).chain(guesses).rev();
    let rated = names.map(|(name, right)| (likeness(name), right));
    let (likeness, nearest) = rated.max_by(|a, b| a.0.total_cmp(&b.0)).expect("it has keys");
    match home(key) {
        Some(home) if likeness < ALIKE => format!("`{name}` belongs {home}"),
        Some(home) => format!("`{name}` belongs {home}; the nearest key here is `{nearest}`"),
        None if likeness < ALIKE && known.len() <= MAX_LISTED => format!(
            "unknown key `{name}`; the nearest is `{nearest}`, of these: {}",
            known.join(", ")
        ),
        None => format!("unknown key `{name}`; the nearest is `{nearest}`"),
    }
}

/// Where a key belongs that is known elsewhere. In TOML, it falls to the table opened last.
fn home(key: &str) -> Option<&'static str> {
    if has_key::<keys::Book>(key) {
        Some("at the top of the file, above every [[chapter]] and [words]")
    } else {
        has_key::<keys::Chapter>(key).then_some("under a [[chapter]]")
    }
}

fn has_key<T: DeserializeOwned>(key: &str) -> bool {
    let trial = toml_edit::DocumentMut::from(toml_edit::Table::from_iter([(key, true)]));
    !toml_edit::de::from_document::<T>(trial)
        .is_err_and(|error| error.message().starts_with(UNKNOWN))
}
