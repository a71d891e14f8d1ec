//! The JSON conventions that all families share.

use std::fmt::{self, Display};

use serde_json::Value;
use sumgrid::Grid;

/// The largest integer that every JSON reader holds exactly.
const MAX_EXACT: u128 = (1 << 53) - 1;

/// An integer as a JSON number, or as a decimal string if a reader might round it.
#[derive(Clone, Copy)]
pub struct Integer(pub i128);

impl Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.unsigned_abs() <= MAX_EXACT { (self.0 as i64).fmt(f) } else { write!(f, "\"{}\"", self.0) }
    }
}

pub fn integer(value: impl Into<i128>) -> Value {
    let value = value.into();
    if value.unsigned_abs() <= MAX_EXACT { (value as i64).into() } else { value.to_string().into() }
}

/// An array of the items' printed names.
pub fn names<T: Display>(items: impl IntoIterator<Item = T>) -> Value {
    items.into_iter().map(|item| item.to_string()).collect()
}

pub fn rows<T>(grid: &Grid<T>, cell: impl Fn(&T) -> Value) -> Value {
    grid.rows().map(|row| row.iter().map(&cell).collect::<Value>()).collect()
}
