//! The JSON conventions that all families share. Long lists are serialised as they are made.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::ser::{Serialize, Serializer};

use crate::{Fraction, Grid};

/// The largest integer that every JSON reader holds exactly.
const MAX_EXACT: u128 = (1 << 53) - 1;

/// An integer as a JSON number, or as a decimal string if a reader might round it.
#[derive(Clone, Copy)]
pub struct Integer(pub i128);

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.unsigned_abs() <= MAX_EXACT {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.collect_str(&self.0)
        }
    }
}

/// The value of an unknown or of an expression.
pub trait Number: Display + PartialEq {
    fn json(&self) -> impl Serialize + use<Self>;
}

impl Number for i128 {
    fn json(&self) -> impl Serialize + use<> {
        Integer(*self)
    }
}

/// As an integer if it is whole, and else as a string such as `"7/2"`.
impl Number for Fraction {
    fn json(&self) -> impl Serialize + use<> {
        let exact = self.as_whole().filter(|it| it.unsigned_abs() <= MAX_EXACT);
        exact.map_or_else(|| serde_json::Value::from(self.to_string()), |it| (it as i64).into())
    }
}

/// A value as the string that it prints as.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// An array of the items that a closure gives.
pub struct Array<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Array<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// An object of the names and values that a closure gives.
pub struct Object<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item = (K, V)>, K: Display, V: Serialize> Serialize
    for Object<F>
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0().into_iter().map(|(name, value)| (Text(name), value)))
    }
}

/// A grid of integers as an array of rows.
pub fn rows<T: Copy + Into<i128>>(grid: &Grid<T>) -> impl Serialize {
    Array(|| grid.rows().map(|row| Array(move || row.iter().map(|&value| Integer(value.into())))))
}

/// A grid that displays as text, and serialises as [`rows`].
pub struct Rows<T>(pub Grid<T>);

impl<T: Display> Display for Rows<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Copy + Into<i128>> Serialize for Rows<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        rows(&self.0).serialize(serializer)
    }
}

pub fn write_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
