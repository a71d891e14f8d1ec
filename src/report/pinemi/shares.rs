//! `marginals`.

use std::fmt::{self, Display};

use serde::ser::SerializeMap;

use super::Subject;
use crate::pinemi::{Board, Square};
use crate::report::answer::{Answer, Finding};
use crate::report::marginals::{Charts, answerable, rounded, write_count};
use crate::report::{Refusal, Report};
use crate::{Budget, Cell, Distribution, MarginalsError, Natural};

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
    let found = subject.board.marginals(of, budget);
    if let Ok(Err(MarginalsError::NoUnknown(cell))) = found {
        let is_off = cell.row.max(cell.col) >= subject.board.side();
        let why = if is_off { "off the board" } else { "a clue or has strokes, and is no blank" };
        return Err(Refusal::NoUnknown(format!("{cell} is {why}")));
    }
    let found = answerable(found, || unreachable!("a board is finite"))?;
    let board = of.is_none().then_some(subject.board);
    let finding =
        found.map(|marginals| Shares { board, charts: Charts { marginals, name: |cell| cell } });
    Ok(Answer { frame: subject.prose(), finding })
}

struct Shares<'a> {
    /// The board, if it is drawn in place of the charts.
    board: Option<&'a Board>,
    charts: Charts<Cell, fn(Cell) -> Cell>,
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
