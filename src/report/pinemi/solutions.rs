//! `solve`, `list` and `sample`.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::ser::SerializeMap;

use super::Subject;
use super::numerals::{ALIGNED, LISTED, SPACED};
use crate::pinemi::Square;
use crate::report::answer::{Answer, Finding, Frame};
use crate::report::findings::{self, Solved};
use crate::report::json::{self, Integer};
use crate::report::{Format, Report};
use crate::{Budget, Grid, Stopped};

const ADVICE: &str =
    "`sumgrid pinemi analyze` shows why a board has no solution, and which clue to change";

/// How the text of a solution shows the strokes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strokes {
    /// As 1, 2 and 3.
    Numbers,
    /// As `|`, `||` and `|||`.
    Drawn,
}

/// One solution.
pub fn solve<'a>(
    subject: impl Into<Subject<'a>>,
    strokes: Strokes,
    budget: &Budget,
) -> impl Report {
    let subject = subject.into();
    shown(subject, strokes, subject.board.solve(budget), Some(ADVICE))
}

/// The report of [`solve`] for each board.
///
/// ```
/// use sumgrid::report::pinemi::{self, Strokes};
/// use sumgrid::{Budget, pinemi::Board};
///
/// let boards: [Board; 2] = [". . 5\n. . .\n5 . .".parse()?, "0 . .\n. . .\n. . .".parse()?];
/// let budget = Budget::default();
/// let mut reports = pinemi::solve_each(&boards, Strokes::Numbers, &budget);
/// assert_eq!(reports.nth(1).unwrap().to_string(), "no solution");
/// # Ok::<(), sumgrid::text::ReadError>(())
/// ```
pub fn solve_each<'a, S>(
    subjects: &'a [S],
    strokes: Strokes,
    budget: &Budget,
) -> impl Iterator<Item: Report>
where
    &'a S: Into<Subject<'a>>,
{
    subjects.iter().map(move |subject| solve(subject, strokes, budget))
}

/// A report for each solution, or one that there is none.
pub fn list<'a>(
    subject: impl Into<Subject<'a>>,
    strokes: Strokes,
    budget: &Budget,
) -> impl Iterator<Item: Report> {
    let subject = subject.into();
    findings::or_none(subject.board.list(budget))
        .map(move |found| shown(subject, strokes, found, None))
}

/// Reports of uniform solutions without end, or one that there is none.
pub fn sample<'a>(
    subject: impl Into<Subject<'a>>,
    seed: u64,
    strokes: Strokes,
    budget: &Budget,
) -> impl Iterator<Item: Report> {
    let subject = subject.into();
    findings::or_none(subject.board.sample(seed, budget))
        .map(move |found| shown(subject, strokes, found, None))
}

struct Shown<'a> {
    subject: Subject<'a>,
    strokes: Strokes,
    solution: Option<Grid<u32>>,
    /// For a board without a solution.
    advice: Option<&'static str>,
}

fn shown<'a>(
    subject: Subject<'a>,
    strokes: Strokes,
    found: Result<Option<Grid<u32>>, Stopped>,
    advice: Option<&'static str>,
) -> Answer<Shown<'a>> {
    let finding = found.map(|solution| Shown { subject, strokes, solution, advice });
    Answer { frame: subject.grid(strokes == Strokes::Drawn), finding }
}

impl Shown<'_> {
    fn drawn(&self, solution: &Grid<u32>) -> Grid<Square> {
        let mut squares = self.subject.board.squares();
        for (cell, &strokes) in solution.cells() {
            if squares[cell] == Square::Blank {
                squares[cell] = Square::Strokes(strokes as u8);
            }
        }
        squares
    }

    fn write_text(
        &self,
        solution: &Grid<u32>,
        frame: Frame,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if let Some(label) = frame.heading.and(frame.label) {
            out.write_all(itoa::Buffer::new().format(label).as_bytes())?;
            out.write_all(b"\n")?;
        }
        let is_aligned =
            !self.subject.in_contest && solution.values().iter().any(|&number| number > 9);
        if is_aligned { &ALIGNED } else { &SPACED }.write(solution, b"\n", out)?;
        out.write_all(b"\n")
    }
}

fn write_json(solution: &Grid<u32>, frame: Frame, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"{")?;
    if let Some(label) = frame.label {
        out.write_all(b"\"label\":")?;
        serde_json::to_writer(&mut *out, &Integer(label.into()))?;
        out.write_all(b",")?;
    }
    out.write_all(b"\"solution\":[[")?;
    LISTED.write(solution, b"],[", out)?;
    out.write_all(b"]]}\n")
}

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.solution {
            Some(solution) if self.strokes == Strokes::Drawn => self.drawn(solution).fmt(f),
            Some(solution) if self.subject.in_contest => solution
                .cells()
                .try_for_each(|(cell, number)| write!(f, "{}{number}", cell.separator())),
            aligned => Solved(aligned.as_ref()).fmt(f),
        }
    }
}

impl Finding for Shown<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("solution", &self.solution.as_ref().map(json::rows))
    }

    fn is_no(&self) -> bool {
        self.solution.is_none()
    }

    fn note(&self) -> Option<&str> {
        self.advice.filter(|_| self.is_no())
    }

    #[inline]
    fn write_quickly(
        &self,
        frame: Frame,
        format: Format,
        out: &mut impl Write,
    ) -> Option<io::Result<()>> {
        let solution = self.solution.as_ref()?;
        match (format, self.strokes) {
            (Format::Json, _) => Some(write_json(solution, frame, out)),
            (_, Strokes::Numbers) => Some(self.write_text(solution, frame, out)),
            (_, Strokes::Drawn) => None,
        }
    }
}
