//! Small pieces of English.

use std::fmt::Display;

use super::Rule;

/// "a", "a and b", or "a, b and c".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// "row 3", or "the 9 at r1c2" if `clue` is 9.
pub fn rule(rule: Rule, clue: impl Display) -> String {
    match rule {
        Rule::Clue(cell) => format!("the {clue} at {cell}"),
        Rule::Row(row) => format!("row {}", row + 1),
        Rule::Col(col) => format!("column {}", col + 1),
    }
}
