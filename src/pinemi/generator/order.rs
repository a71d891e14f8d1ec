//! What to make, and one puzzle of it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::climb::{Climbed, Generated, Goal, climb};
use super::design::Design;
use super::obstacle::Obstacle;
use super::scatter::Scatter;
use super::seen::Excluded;
use super::template::{SIDES, Template};
use crate::base::rng::Rng;
use crate::pinemi::{Board, Grade};
use crate::{Budget, Stopped};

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
    /// The side of the boards, from 3 to 20. It is 10 at first. A template has its own.
    pub side: usize,
    /// The grade of every puzzle.
    pub grade: Option<Grade>,
    /// Without a grade, puzzles 1, 2, 3, … go round these. If it is empty they go round the five,
    /// but with a template or an effort any grade will do.
    pub grades: Vec<Grade>,
    /// The [effort](crate::pinemi::Explanation::effort) that a puzzle may take.
    pub effort: Option<RangeInclusive<u32>>,
    /// Puzzles that are not to be made.
    pub excluded: Arc<Excluded>,
    /// Whether the clue cells are symmetric under a half turn.
    pub symmetric: bool,
    /// A design that every puzzle keeps.
    pub template: Option<Template>,
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The side is not from 3 to 20.
    #[error("puzzles are generated with sides from {} to {}", SIDES.start(), SIDES.end())]
    Side,
    /// A long search found no such puzzle of this grade. There may be none.
    #[error("a long search found no further {0} puzzle of this kind")]
    NotFound(Grade),
    /// A long search found no puzzle of the effort. The nearest had this effort and grade.
    #[error("a long search found no puzzle of that effort; the nearest was {1}, with effort {0}")]
    Effort(u32, Grade),
    /// A long search found no such puzzle of any grade.
    #[error("a long search found no further puzzle of this kind")]
    Exhausted,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(Stopped),
    /// The template was not finished.
    #[error("{0}")]
    Template(Obstacle),
}

type Made = Result<Generated, GenerateError>;

impl Generator {
    /// A generator of 10×10 puzzles of every grade.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            side: 10,
            grade: None,
            grades: Vec::new(),
            effort: None,
            excluded: Arc::default(),
            symmetric: false,
            template: None,
        }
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
    pub(crate) fn generate_unless(
        &self,
        number: u64,
        taken: impl Fn(&Board) -> bool,
        budget: &Budget,
    ) -> Result<Generated, GenerateError> {
        self.check_side()?;
        let (goal, rng) = (self.goal(number), &mut Rng::stream(self.seed, number));
        let made = self.search(&goal, &taken, rng, budget).map_err(GenerateError::Stopped)??;
        if !self.excluded.contains(&made.board) {
            return Ok(made);
        }
        // To climb on would give the excluded puzzle with a few cells changed. And as each volume
        // of a series excludes more, none has to pass through the replacements of those before it.
        let rng = &mut Rng::stream(rng.next_u64(), self.excluded.len() as u64);
        let taken = |board: &Board| taken(board) || self.excluded.contains(board);
        self.search(&goal, &taken, rng, budget).map_err(GenerateError::Stopped)?
    }

    fn goal(&self, number: u64) -> Goal {
        let is_free = self.template.is_some() || self.effort.is_some();
        let round = if self.grades.is_empty() && !is_free { Grade::ALL } else { &self.grades };
        let turn = number.wrapping_sub(1).checked_rem(round.len() as u64);
        Goal {
            grade: self.grade.or(turn.map(|turn| round[turn as usize])),
            effort: self.effort.clone(),
        }
    }

    fn search(
        &self,
        goal: &Goal,
        taken: &dyn Fn(&Board) -> bool,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Made, Stopped> {
        let (side, symmetric, grade) = (self.side, self.symmetric, goal.grade);
        let climbed = match &self.template {
            None => climb(&mut Scatter { side, symmetric, grade }, goal, taken, rng, budget)?,
            Some(template) => match Design::new(template, symmetric, budget)? {
                Ok(mut terrain) => climb(&mut terrain, goal, taken, rng, budget)?,
                Err(obstacle) => return Ok(Err(GenerateError::Template(obstacle))),
            },
        };
        Ok(Err(match climbed {
            Climbed::Found(puzzle) => return Ok(Ok(puzzle)),
            Climbed::OtherEffort(nearest) => GenerateError::Effort(nearest.effort, nearest.grade),
            _ if self.template.is_none() => {
                grade.map_or(GenerateError::Exhausted, GenerateError::NotFound)
            }
            Climbed::Exhausted => GenerateError::Template(Obstacle::exhausted()),
            Climbed::Missed(nearest) => {
                GenerateError::Template(Obstacle::of(nearest, grade, budget)?)
            }
        }))
    }

    pub(super) fn check_side(&self) -> Result<(), GenerateError> {
        if self.template.is_some() || SIDES.contains(&self.side) {
            Ok(())
        } else {
            Err(GenerateError::Side)
        }
    }
}
