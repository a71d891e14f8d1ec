//! `convert`, and the contest's form of a board, which `generate` prints too.

use std::fmt::{self, Display};

use serde::ser::SerializeMap;

use super::Subject;
use crate::pinemi::{Board, Square};
use crate::report::Report;
use crate::report::answer::{Answer, Finding, Frame};
use crate::report::json::Text;

/// A way to write a board. Each is read back as the same board, but only an ID holds its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Its puzzle ID.
    Id,
    /// Aligned rows, with `.` for a blank.
    Grid,
    /// Rows with commas. A blank is `.`, as a row of empty fields could pass for a gap.
    Csv,
    /// Its label, and rows with -1 for a blank.
    Contest {
        /// For the first board of a file, how many boards the file has.
        opens: Option<u64>,
    },
}

/// The board in a notation, unsolved.
pub fn converted<'a>(subject: impl Into<Subject<'a>>, notation: Notation) -> impl Report {
    let Subject { board, label, .. } = subject.into();
    let set_apart = matches!(notation, Notation::Grid | Notation::Csv);
    let written = Written { board, label: label.unwrap_or(1), notation };
    Answer { frame: Frame { label, heading: None, set_apart }, finding: Ok(written) }
}

pub struct Written<'a> {
    pub board: &'a Board,
    pub label: u64,
    pub notation: Notation,
}

impl Written<'_> {
    fn write_rows(&self, f: &mut fmt::Formatter<'_>, between: &str, blank: &str) -> fmt::Result {
        self.board.squares().cells().try_for_each(|(cell, square)| {
            f.write_str(if cell.col > 0 { between } else { cell.separator() })?;
            if *square == Square::Blank { f.write_str(blank) } else { write!(f, "{square}") }
        })
    }
}

impl Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation {
            Notation::Id => f.write_str(&self.board.id()),
            Notation::Grid => self.board.fmt(f),
            Notation::Csv => self.write_rows(f, ",", "."),
            Notation::Contest { opens } => {
                opens.into_iter().chain([self.label]).try_for_each(|one| writeln!(f, "{one}"))?;
                self.write_rows(f, " ", "-1")
            }
        }
    }
}

impl Finding for Written<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("text", &Text(self))
    }

    fn note(&self) -> Option<&str> {
        let loses_total = self.board.total() as usize != self.board.side();
        (loses_total && self.notation != Notation::Id).then_some(
            "a board has a total other than its side, which only an ID holds; give that total \
             wherever this output is read",
        )
    }
}
