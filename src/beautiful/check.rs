//! Checks an answer straight from the definition. It shares nothing with the solver.

use std::fmt;

use super::Puzzle;
use crate::{Cell, Grid};

/// One way in which an answer is wrong. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// The answer has another size than the puzzle.
    #[non_exhaustive]
    Size {
        /// The rows and columns that it should have.
        expected: (usize, usize),
        /// Those that it has.
        found: (usize, usize),
    },
    /// A given differs in the answer.
    #[non_exhaustive]
    Changed {
        /// Where.
        cell: Cell,
        /// What the puzzle holds.
        given: i64,
        /// What the answer holds.
        found: i64,
    },
    /// A cell lies below zero or above the cap.
    #[non_exhaustive]
    Range {
        /// Where.
        cell: Cell,
        /// What the answer holds.
        found: i64,
    },
    /// The rectangle from the first cell of the grid to this one has diagonals with different sums.
    #[non_exhaustive]
    Sum {
        /// The rectangle's far corner.
        cell: Cell,
        /// The sum of that corner and the first cell, and the sum of the other two corners.
        sums: [i128; 2],
    },
}

impl Puzzle {
    /// Everything that is wrong with `answer`: nothing, if it is a completion. Takes linear time,
    /// as a grid is beautiful once the rectangles at its first cell are.
    pub fn check(&self, answer: &Grid<i64>) -> Vec<Violation> {
        let mut violations = Vec::new();
        self.for_each_violation(answer, |violation| violations.push(violation));
        violations
    }

    /// Like `check`, in constant memory.
    pub(crate) fn for_each_violation(&self, answer: &Grid<i64>, mut report: impl FnMut(Violation)) {
        let (expected, found) = ((self.height(), self.width()), (answer.height(), answer.width()));
        if found != expected {
            return report(Violation::Size { expected, found });
        }
        for (cell, given) in self.givens().filter(|&(cell, given)| answer[cell] != given) {
            report(Violation::Changed { cell, given, found: answer[cell] });
        }
        let at = |row, col| i128::from(answer[Cell { row, col }]);
        for (cell, &found) in answer.cells() {
            if found < 0 || self.max().is_some_and(|max| found > max.into()) {
                report(Violation::Range { cell, found });
            }
            let sums = [at(0, 0) + at(cell.row, cell.col), at(0, cell.col) + at(cell.row, 0)];
            if sums[0] != sums[1] {
                report(Violation::Sum { cell, sums });
            }
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Size { expected, found } => {
                write!(
                    f,
                    "the answer is {}×{}, not {}×{}",
                    found.0, found.1, expected.0, expected.1
                )
            }
            Self::Changed { cell, given, found } => {
                write!(f, "{cell}: the grid gives {given}, but the answer has {found}")
            }
            Self::Range { cell, found: found @ ..0 } => write!(f, "{cell}: {found} is below zero"),
            Self::Range { cell, found } => write!(f, "{cell}: {found} is above the cap"),
            Self::Sum { cell, sums: [main, other] } => {
                let (top, left) = (Cell { row: 0, ..cell }, Cell { col: 0, ..cell });
                write!(f, "{cell}: r1c1 + {cell} = {main}, but {top} + {left} = {other}")
            }
        }
    }
}
