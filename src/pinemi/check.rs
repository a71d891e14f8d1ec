//! Checks an answer straight from the rules. It shares nothing with the solvers.

use std::fmt;

use super::{Board, Rule, Square};
use crate::{Cell, Grid};

/// One way in which an answer is wrong. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// The answer has another size than the board.
    #[non_exhaustive]
    Size {
        /// The rows and columns that it should have.
        expected: (usize, usize),
        /// Those that it has.
        found: (usize, usize),
    },
    /// A clue, or strokes already drawn, differ in the answer.
    #[non_exhaustive]
    Changed {
        /// Where.
        cell: Cell,
        /// What the board holds.
        given: u32,
        /// What the answer holds.
        found: u32,
    },
    /// A blank holds something other than 1, 2 or 3 strokes.
    #[non_exhaustive]
    Strokes {
        /// Where.
        cell: Cell,
        /// What the answer holds.
        found: u32,
    },
    /// A rule's strokes have the wrong sum.
    #[non_exhaustive]
    Sum {
        /// Which rule.
        rule: Rule,
        /// The sum that it asks for.
        expected: u32,
        /// The sum in the answer.
        found: u64,
    },
}

impl Board {
    /// Everything that is wrong with `answer`: nothing, if it is a solution. Takes linear time.
    ///
    /// ```
    /// use sumgrid::{Grid, pinemi::Board};
    ///
    /// let board: Board = ". . 3\n. . .\n3 . .".parse()?;
    /// let wrong = Grid::from_rows([[1, 2, 3], [1, 1, 1], [3, 1, 2]]).unwrap();
    /// assert_eq!(board.check(&wrong)[0].to_string(), "r1c3: the clue is 3, but the strokes around it add up to 4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, answer: &Grid<u32>) -> Vec<Violation> {
        let side = self.side();
        if (answer.height(), answer.width()) != (side, side) {
            return vec![Violation::Size {
                expected: (side, side),
                found: (answer.height(), answer.width()),
            }];
        }
        let strokes = |cell| match self.square(cell) {
            Square::Clue(_) => 0,
            _ => u64::from(answer[cell]),
        };
        let wrong_sum = |rule, expected: u32, found| {
            (found != u64::from(expected)).then_some(Violation::Sum { rule, expected, found })
        };
        let mut violations = Vec::new();
        for (cell, &found) in answer.cells() {
            let changed =
                |given| (given != found).then_some(Violation::Changed { cell, given, found });
            match self.square(cell) {
                Square::Blank if (1..=3).contains(&found) => {}
                Square::Blank => violations.push(Violation::Strokes { cell, found }),
                Square::Strokes(drawn) => violations.extend(changed(drawn.into())),
                Square::Clue(clue) => {
                    violations.extend(changed(clue));
                    violations.extend(wrong_sum(
                        Rule::Clue(cell),
                        clue,
                        answer.around(cell).map(strokes).sum(),
                    ));
                }
            }
        }
        for row in 0..side {
            let found = (0..side).map(|col| strokes(Cell { row, col })).sum();
            violations.extend(wrong_sum(Rule::Row(row), self.total(), found));
        }
        for col in 0..side {
            let found = (0..side).map(|row| strokes(Cell { row, col })).sum();
            violations.extend(wrong_sum(Rule::Col(col), self.total(), found));
        }
        violations
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { expected, found } => {
                write!(
                    f,
                    "the answer is {}×{}, not {}×{}",
                    found.0, found.1, expected.0, expected.1
                )
            }
            Self::Changed { cell, given, found } => {
                write!(f, "{cell}: the board gives {given}, but the answer has {found}")
            }
            Self::Strokes { cell, found: 0 } => {
                write!(f, "{cell}: a cell takes 1, 2 or 3 strokes, but this has none")
            }
            Self::Strokes { cell, found } => {
                write!(f, "{cell}: a cell takes 1, 2 or 3 strokes, not {found}")
            }
            Self::Sum { rule: rule @ Rule::Clue(_), expected, found } => {
                write!(
                    f,
                    "{rule}: the clue is {expected}, but the strokes around it add up to {found}"
                )
            }
            Self::Sum { rule, expected, found } => {
                write!(
                    f,
                    "{rule}: the strokes must add up to {expected}, but they add up to {found}"
                )
            }
        }
    }
}
