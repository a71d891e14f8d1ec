//! Systems of sums, tables with totals, and their solutions as text.

mod accept;
mod table;

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::linear::{ConstraintReader, read_answer};
use super::{Form, Note, ReadError};
use crate::sums::System;
pub use table::{read_table, read_table_answer};

impl ConstraintReader {
    /// Reads any linear constraints.
    ///
    /// # Errors
    /// If the text is malformed, or the system passes its limits.
    pub fn read_sums(&self, source: impl Read) -> Result<(System, Vec<Note>), ReadError> {
        let mut system = System::default();
        match self.read(source, &mut system) {
            Ok(notes) => Ok((system, notes)),
            Err(error) if system.constraints().len() == 0 && resembles_row(&error) => {
                Err(error.suggesting(Form::Table))
            }
            Err(error) => Err(error),
        }
    }
}

/// Whether the line at fault compares nothing, and has no likelier form.
fn resembles_row(error: &ReadError) -> bool {
    let is_row = |(text, _): (&str, _)| {
        !text.contains(['<', '=', '>', '≤', '≥', '\\']) && text.contains([',', ';', '\t', '|', '?'])
    };
    error.likely_form().is_none() && error.excerpt().is_some_and(is_row)
}

/// Reads an answer to `system`: a `name = value` line for each variable, a JSON object with a
/// `solution`, or the words `no solution`, which give `None`.
///
/// # Errors
/// If the text is none of these, or a variable is unknown, missing or set twice.
pub fn read_sums_answer(
    source: impl Read,
    system: &System,
) -> Result<Option<Vec<i128>>, ReadError> {
    read_answer(source, &system.names)
}

/// Reads constraints as [`ConstraintReader::read_sums`] does.
impl FromStr for System {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(ConstraintReader::default().read_sums(text.as_bytes())?.0)
    }
}

/// One constraint a line, without a final newline. It reads back to the same solutions.
impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut is_mentioned = vec![false; self.names().len()];
        self.constraints().flat_map(|it| it.terms).for_each(|term| is_mentioned[term.0] = true);
        // A variable without constraints still counts.
        let unmentioned = self.names().iter().zip(is_mentioned).filter(|(_, it)| !it);
        let idle = unmentioned.map(|(name, _)| format!("{name} <= {name}"));
        let mut separator = "";
        let mut lines = self.constraints().map(|constraint| self.spell(constraint)).chain(idle);
        lines.try_for_each(|line| write!(f, "{}{line}", std::mem::replace(&mut separator, "\n")))
    }
}
