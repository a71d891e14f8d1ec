//! What to make, and one puzzle of it.

use super::climb::{Climbed, Generated, climb};
use super::design::Design;
use super::obstacle::Obstacle;
use super::scatter::Scatter;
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
    /// Without a grade, puzzles 1, 2, 3, … go round the five. With a template, any will do.
    pub grade: Option<Grade>,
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
        Self { seed, side: 10, grade: None, symmetric: false, template: None }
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
        let rng = &mut Rng::stream(self.seed, number);
        let made = match &self.template {
            Some(template) => self.finish(template, taken, rng, budget),
            None => self.scatter(number, taken, rng, budget),
        };
        made.map_err(GenerateError::Stopped)?
    }

    fn scatter(
        &self,
        number: u64,
        taken: impl Fn(&Board) -> bool,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Made, Stopped> {
        let in_turn = number.wrapping_sub(1) % Grade::ALL.len() as u64;
        let grade = self.grade.unwrap_or(Grade::ALL[in_turn as usize]);
        let mut terrain = Scatter { side: self.side, symmetric: self.symmetric, grade };
        Ok(match climb(&mut terrain, Some(grade), taken, rng, budget)? {
            Climbed::Found(puzzle) => Ok(puzzle),
            Climbed::Exhausted | Climbed::Missed(_) => Err(GenerateError::NotFound(grade)),
        })
    }

    fn finish(
        &self,
        template: &Template,
        taken: impl Fn(&Board) -> bool,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Made, Stopped> {
        let obstacle = match Design::new(template, self.symmetric, budget)? {
            Ok(mut terrain) => match climb(&mut terrain, self.grade, taken, rng, budget)? {
                Climbed::Found(puzzle) => return Ok(Ok(puzzle)),
                Climbed::Exhausted => Obstacle::exhausted(),
                Climbed::Missed(nearest) => Obstacle::of(nearest, self.grade, budget)?,
            },
            Err(obstacle) => obstacle,
        };
        Ok(Err(GenerateError::Template(obstacle)))
    }

    pub(super) fn check_side(&self) -> Result<(), GenerateError> {
        if self.template.is_some() || SIDES.contains(&self.side) {
            Ok(())
        } else {
            Err(GenerateError::Side)
        }
    }
}
