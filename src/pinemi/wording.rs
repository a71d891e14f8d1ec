//! Small pieces of English.

use std::fmt::Display;

use super::Rule;
use crate::Cell;

/// More cells than this are counted and not named.
pub const MAX_NAMED: usize = 8;

/// "a", "a and b", or "a, b and c".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        few => few.concat(),
    }
}

/// The cells by name, or if they are many, as "the 9 open cells".
pub fn cells(cells: impl ExactSizeIterator<Item = Cell>, kind: &str) -> String {
    if cells.len() > MAX_NAMED { format!("the {} {kind}", cells.len()) } else { list(cells) }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// "the clue", "the row" or "the column".
pub fn owner(rule: Rule) -> &'static str {
    match rule {
        Rule::Clue(_) => "the clue",
        Rule::Row(_) => "the row",
        Rule::Col(_) => "the column",
    }
}

/// "row 3", or "the 9 at r1c2" if `clue` is 9.
pub fn rule(rule: Rule, clue: impl Display) -> String {
    match rule {
        Rule::Clue(cell) => format!("the {clue} at {cell}"),
        Rule::Row(row) => format!("row {}", row + 1),
        Rule::Col(col) => format!("column {}", col + 1),
    }
}
