//! `marginals`.

use std::fmt::{self, Display};

use serde::ser::SerializeMap;

use super::Subject;
use crate::pinemi::{Board, Square};
use crate::report::answer::{Answer, Finding};
use crate::report::marginals::{Charts, rounded, write_count};
use crate::report::{Refusal, Report};
use crate::{Budget, Cell, Distribution, Marginals, Natural};

/// The board with each open cell's shares, or a bar chart for each of some blanks.
///
/// # Errors
/// If one of those cells is no blank.
pub fn marginals<'a>(
    subject: impl Into<Subject<'a>>,
    of: Option<&[Cell]>,
    budget: &Budget,
) -> Result<impl Report, Refusal> {
    let subject = subject.into();
    of.into_iter().flatten().try_for_each(|&cell| expect_blank(subject.board, cell))?;
    let board = of.is_none().then_some(subject.board);
    let found = subject.board.marginals(of, budget);
    let finding = found.map(|found| Shares::new(board, found.expect("only blanks are asked for")));
    Ok(Answer { frame: subject.prose(), finding })
}

pub fn expect_blank(board: &Board, cell: Cell) -> Result<(), Refusal> {
    let why = match cell.row.max(cell.col) >= board.side() {
        true => "off the board",
        false if board.square(cell) == Square::Blank => return Ok(()),
        false => "a clue or has strokes, and is no blank",
    };
    Err(Refusal::NoUnknown(format!("{cell} is {why}")))
}

pub struct Shares<'a> {
    /// The board, if it is drawn in place of the charts.
    board: Option<&'a Board>,
    charts: Charts<Cell, fn(Cell) -> Cell>,
}

impl<'a> Shares<'a> {
    pub fn new(board: Option<&'a Board>, marginals: Marginals<Cell>) -> Self {
        Self { board, charts: Charts::new(marginals, |cell| cell) }
    }
}

/// The percent of one, two and three strokes. A value that never occurs is a dash.
fn shares(distribution: &Distribution, total: &Natural) -> String {
    let share = |strokes| match distribution.iter().find(|&(value, _)| value == strokes) {
        Some((_, count)) => rounded(&count.0, &total.0, 100).min(99).to_string(),
        None => "-".into(),
    };
    match distribution.iter().find(|&(_, count)| count == total) {
        Some((strokes, _)) => Square::Strokes(strokes as u8).to_string(),
        None => [1, 2, 3].map(share).join("/"),
    }
}

impl Display for Shares<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marginals = &self.charts.marginals;
        let Some(board) = self.board.filter(|_| !marginals.count().0.is_zero()) else {
            return self.charts.fmt(f);
        };
        let mut drawn = board.squares().map(Square::to_string);
        marginals
            .iter()
            .for_each(|(cell, distribution)| drawn[cell] = shares(distribution, marginals.count()));
        write_count(f, marginals)?;
        if !marginals.count().0.is_one() {
            f.write_str(". An open cell shows the percent of them with one/two/three strokes.")?;
        }
        write!(f, "\n{drawn}")
    }
}

impl Finding for Shares<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.charts.members(object)
    }
}
