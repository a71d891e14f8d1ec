//! Why a template was not finished, and what to change in it.

use std::fmt;

use super::climb::{Candidate, Distance};
use crate::pinemi::wording::{self, MAX_NAMED};
use crate::pinemi::{Grade, Rule};
use crate::{Budget, Cell, Stopped, Verdict};

/// Why a template was not finished. It prints the rules at fault, or what to loosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Conflict(Vec<Demand>),
    NoFilling,
    Exhausted,
    TooEasy(Grade),
    /// The techniques of a grade below the highest leave cells open.
    TooHard(Grade),
    BeyondTechniques,
    /// The nearest board has several solutions, and the techniques leave these cells open.
    Ambiguous(Vec<Cell>),
}

/// One rule of a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Demand {
    /// The total is `None` for an `X`. The cells that may hold strokes allow from `least` to
    /// `most`.
    Strokes {
        rule: Rule,
        total: Option<u32>,
        cells: Vec<Cell>,
        least: i64,
        most: i64,
    },
    NoZero(Cell),
    Symmetry {
        cell: Cell,
        opposite: Cell,
    },
}

impl Obstacle {
    pub(super) fn conflict(demands: Vec<Demand>) -> Self {
        Self(Kind::Conflict(demands))
    }

    /// The rules that conflict, if that is the obstacle.
    #[cfg(feature = "web")]
    pub(crate) fn rules(&self) -> Vec<Rule> {
        let Kind::Conflict(demands) = &self.0 else { return Vec::new() };
        let rule = |demand: &Demand| match *demand {
            Demand::Strokes { rule, .. } => rule,
            Demand::NoZero(cell) | Demand::Symmetry { cell, .. } => Rule::Clue(cell),
        };
        demands.iter().map(rule).collect()
    }

    pub(super) fn no_filling() -> Self {
        Self(Kind::NoFilling)
    }

    pub(super) fn exhausted() -> Self {
        Self(Kind::Exhausted)
    }

    /// What kept the nearest board of a climb from the grade.
    pub(super) fn of(
        nearest: Option<Candidate>,
        grade: Option<Grade>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let Some(Candidate { board, distance, focus, .. }) = nearest else {
            return Ok(Self::no_filling());
        };
        Ok(Self(match (distance, grade) {
            (Distance::TooEasy { .. }, Some(grade)) => Kind::TooEasy(grade),
            (_, Some(grade)) if grade < Grade::Extreme => Kind::TooHard(grade),
            _ if board.verdict(budget)? == Verdict::Unique => Kind::BeyondTechniques,
            _ => Kind::Ambiguous(focus),
        }))
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LOOSEN: &str = "turn some numbers into `X`, or some blanks into `*`";
        match &self.0 {
            Kind::Conflict(demands) => {
                f.write_str(match demands.len() {
                    1 => "the template cannot be filled, as this rule cannot hold:",
                    _ => "the template cannot be filled, as these rules cannot all hold:",
                })?;
                demands.iter().try_for_each(|demand| write!(f, "\n  {demand}"))?;
                match demands[..] {
                    [Demand::Strokes { least, most: most @ 1.., .. }] => {
                        write!(f, ", which can hold {least} to {most}")
                    }
                    _ => Ok(()),
                }
            }
            Kind::NoFilling => write!(f, "a search found no way to fill the template; {LOOSEN}"),
            Kind::Exhausted => {
                write!(f, "a search found no further puzzle that fits the template; {LOOSEN}")
            }
            Kind::TooEasy(grade) => write!(
                f,
                "a search found no {grade} puzzle that fits the template, but easier ones; ask \
                 for an easier grade, or turn some clues into blanks or `*`"
            ),
            Kind::TooHard(grade) => write!(
                f,
                "a search found no {grade} puzzle that fits the template; ask for a harder grade or \
                 none, or {LOOSEN}"
            ),
            Kind::BeyondTechniques => {
                write!(f, "a search found only puzzles that are beyond the techniques; {LOOSEN}")
            }
            Kind::Ambiguous(open) => {
                let cells = match open.len() {
                    ..=MAX_NAMED => wording::list(open),
                    many => format!("{many} cells, from {} to {},", open[0], open[many - 1]),
                };
                write!(
                    f,
                    "a search found no puzzle with one solution that fits the template. The \
                     nearest leaves {cells} in doubt; turn some blanks there into `*`, or some \
                     numbers into `X`"
                )
            }
        }
    }
}

impl fmt::Display for Demand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Strokes { rule, total, ref cells, .. } => {
                let owner = wording::owner(rule);
                match total {
                    Some(1) => write!(f, "{rule}: {owner} needs 1 stroke"),
                    Some(total) => write!(f, "{rule}: {owner} needs {total} strokes"),
                    None => write!(f, "{rule}: the `X` needs a stroke"),
                }?;
                match cells.len() {
                    0 => f.write_str(", and has only clue cells"),
                    1..=MAX_NAMED => write!(f, " in {}", wording::list(cells)),
                    many => write!(f, " in {many} cells"),
                }
            }
            Self::NoZero(cell) => write!(f, "{cell}: a `*` may not become the clue 0"),
            Self::Symmetry { cell, opposite } => {
                write!(f, "{cell}: by symmetry, a clue here needs one at {opposite}")
            }
        }
    }
}
