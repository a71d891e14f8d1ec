//! Why a puzzle has the completions that it has.

use std::fmt;

use super::chains::{self, Chains, equation, sum};
use super::parts::{Fault, Parts};
use super::{Given, Line, Puzzle, Ranges};
use crate::{Budget, Cell, Stopped, Verdict};

/// What [`Puzzle::analyze`] finds.
#[derive(Clone, Debug)]
pub enum Analysis {
    /// There is no completion.
    #[non_exhaustive]
    None {
        /// Why.
        conflict: Conflict,
    },
    /// There are finitely many.
    #[non_exhaustive]
    Finite {
        /// The values that the cells take.
        ranges: Ranges,
    },
    /// There are infinitely many, as a line has no given.
    #[non_exhaustive]
    Infinite {
        /// That line.
        line: Line,
    },
}

impl Analysis {
    /// The finding in a word.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::None { .. } => Verdict::None,
            Self::Finite { ranges, .. } if ranges.is_unique() => Verdict::Unique,
            Self::Finite { .. } => Verdict::Several,
            Self::Infinite { .. } => Verdict::Infinite,
        }
    }
}

/// Givens that no completion can hold together. It prints as a sentence with the arithmetic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    kind: Kind,
    added: Vec<Given>,
    taken: Vec<Given>,
}

/// What the added givens minus the taken ones come to.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    /// It should be 0.
    Cycle,
    /// It is this cell, and out of range.
    Forced(Cell),
    /// It is the first cell minus the second, and above the cap.
    Spread(Cell, Cell),
}

impl Puzzle {
    /// The conflict among the givens, or a free line, or else each cell's range. It counts nothing,
    /// and takes about linear time.
    ///
    /// ```
    /// use sumgrid::{Budget, beautiful::{Analysis, Puzzle}};
    ///
    /// let puzzle: Puzzle = "5 1\n2 ?".parse()?;
    /// let Analysis::None { conflict, .. } = puzzle.analyze(&Budget::default())? else { unreachable!() };
    /// assert_eq!(conflict.to_string(), "r2c2 is forced below zero: r2c1 + r1c2 - r1c1 = 2 + 1 - 5 = -2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn analyze(&self, budget: &Budget) -> Result<Analysis, Stopped> {
        let parts = match Parts::of(self, budget)? {
            Ok(parts) => parts,
            Err(fault) => {
                return self.conflict(fault, budget).map(|conflict| Analysis::None { conflict });
            }
        };
        if let Some(line) = parts.free_lines().next().filter(|_| parts.is_infinite()) {
            return Ok(Analysis::Infinite { line: self.line(line) });
        }
        Ok(Analysis::Finite { ranges: Ranges::of(&parts, &budget.less(parts.bytes))? })
    }

    pub(super) fn conflict(&self, fault: Fault, budget: &Budget) -> Result<Conflict, Stopped> {
        let cell = |row: usize, col: usize| Cell { row, col: col - self.height() };
        let mut chains = Chains::among(self, &self.givens);
        let mut chain = |lines| chains.between(lines, budget);
        let (kind, chain) = match fault {
            Fault::Cycle(index) => {
                let closing = self.givens[index];
                let mut cycle = Chains::among(self, &self.givens[..index])
                    .between(self.ends(closing), budget)?;
                cycle.push(closing);
                (Kind::Cycle, cycle)
            }
            Fault::Forced([row, col]) => {
                match self
                    .givens
                    .iter()
                    .find(|given| self.max().is_some_and(|max| given.value > max.into()))
                {
                    Some(&too_high) => (Kind::Forced(too_high.cell()), vec![too_high]),
                    None => (Kind::Forced(cell(row, col)), chain([row, col])?),
                }
            }
            Fault::Spread(rows, cols) => (
                Kind::Spread(cell(rows[0], cols[0]), cell(rows[1], cols[1])),
                [chain(rows)?, chain(cols)?].concat(),
            ),
        };
        let [added, taken] = chains::signed(&chain);
        Ok(Conflict { kind, added, taken })
    }
}

impl Conflict {
    /// The givens that take part.
    pub fn givens(&self) -> impl Iterator<Item = Cell> {
        self.added.iter().chain(&self.taken).map(|given| given.cell())
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (added, taken) = (&self.added[..], &self.taken[..]);
        match self.kind {
            Kind::Cycle => {
                f.write_str("a cycle of givens disagrees: ")?;
                equation(f, added, &[])?;
                f.write_str(", but in the same rows and columns ")?;
                return equation(f, taken, &[]);
            }
            Kind::Forced(cell) if taken.is_empty() => {
                return write!(f, "{cell} is {}, which is above the cap", sum(added));
            }
            Kind::Forced(cell) if sum(added) < sum(taken) => {
                write!(f, "{cell} is forced below zero: ")?
            }
            Kind::Forced(cell) => write!(f, "{cell} is forced above the cap: ")?,
            Kind::Spread(high, low) => {
                write!(f, "{high} is forced to exceed {low} by more than the cap: ")?
            }
        }
        equation(f, added, taken)
    }
}
