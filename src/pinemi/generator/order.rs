//! What to make, and one puzzle of it.

use std::fmt;
use std::ops::RangeInclusive;

use super::climb::Climb;
use crate::pinemi::{Board, Grade};
use crate::rng::Rng;
use crate::{Budget, Grid, Stopped};

const SIDES: RangeInclusive<usize> = 3..=20;

/// Which puzzles to make.
///
/// ```
/// use sumgrid::{Budget, pinemi::{Generator, Grade}};
///
/// let mut generator = Generator::new(7);
/// generator.grade = Some(Grade::Hard);
/// let puzzle = generator.generate(1, &Budget::default())?;
/// assert_eq!(puzzle.board.grade(&Budget::default())?, Some(Grade::Hard));
/// assert!(puzzle.board.check(&puzzle.solution).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generator {
    /// Fixes the puzzles on every platform, within one release.
    pub seed: u64,
    /// The side of the boards, from 3 to 20. It is 10 at first.
    pub side: usize,
    /// Without a grade, puzzles 1, 2, 3, … go round the five.
    pub grade: Option<Grade>,
    /// Whether the clue cells are symmetric under a half turn.
    pub symmetric: bool,
}

/// A puzzle with 30% to 45% clues, none of them 0, and exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub board: Board,
    /// Its solution.
    pub solution: Grid<u32>,
    /// Its grade.
    pub grade: Grade,
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GenerateError {
    /// The side is not from 3 to 20.
    Side,
    /// A long search found no such puzzle of this grade. There may be none.
    NotFound(Grade),
    /// The budget ran out.
    Stopped(Stopped),
}

impl Generator {
    /// A generator of 10×10 puzzles of every grade.
    pub fn new(seed: u64) -> Self {
        Self { seed, side: 10, grade: None, symmetric: false }
    }

    /// The puzzle with this number, from 1. It depends on nothing but the generator and the number.
    ///
    /// # Errors
    /// If the side is out of range, no puzzle is found, or the budget runs out.
    pub fn generate(&self, number: u64, budget: &Budget) -> Result<Generated, GenerateError> {
        self.generate_unless(number, |_| false, budget)
    }

    /// Like [`Generator::generate`], but it searches on past boards that are `taken`. On small
    /// boards, different numbers can otherwise give the same puzzle.
    ///
    /// # Errors
    /// If the side is out of range, no puzzle is found, or the budget runs out.
    pub fn generate_unless(
        &self,
        number: u64,
        taken: impl Fn(&Board) -> bool,
        budget: &Budget,
    ) -> Result<Generated, GenerateError> {
        self.check_side()?;
        let in_turn = number.wrapping_sub(1) % Grade::ALL.len() as u64;
        let grade = self.grade.unwrap_or(Grade::ALL[in_turn as usize]);
        let climb = Climb { side: self.side, symmetric: self.symmetric, grade };
        let found = climb.search(&mut Rng::stream(self.seed, number), taken, budget);
        let (board, solution) =
            found.map_err(GenerateError::Stopped)?.ok_or(GenerateError::NotFound(grade))?;
        Ok(Generated { board, solution, grade })
    }

    pub(super) fn check_side(&self) -> Result<(), GenerateError> {
        if SIDES.contains(&self.side) { Ok(()) } else { Err(GenerateError::Side) }
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side => write!(
                f,
                "puzzles are generated with sides from {} to {}",
                SIDES.start(),
                SIDES.end()
            ),
            Self::NotFound(grade) => {
                write!(f, "a long search found no further {grade} puzzle of this kind")
            }
            Self::Stopped(stopped) => stopped.fmt(f),
        }
    }
}

impl std::error::Error for GenerateError {}
