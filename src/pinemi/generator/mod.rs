//! Makes puzzles with exactly one solution and a given grade.
//!
//! A clue occupies a cell, so clues cannot be taken away one at a time. Instead a random solution is
//! drawn, and its clues are read off and graded. A board that the techniques finish has one solution.
//! Until one has the wanted grade, the solution is varied, where the techniques get stuck if they do.

mod filling;

use std::fmt;
use std::ops::RangeInclusive;

use super::model::Model;
use super::techniques::{self, Grade, LADDER};
use super::{Board, vector};
use crate::rng::Rng;
use crate::sums::State;
use crate::{Budget, Cell, Grid, Stopped};
use filling::Filling;

const SIDES: RangeInclusive<usize> = 3..=20;
/// How many boards are tried for one puzzle, times their cells.
const PATIENCE: usize = 20_000_000;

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
        if !SIDES.contains(&self.side) {
            return Err(GenerateError::Side);
        }
        let grade = self.grade.unwrap_or(LADDER[(number.wrapping_sub(1) % 5) as usize].1);
        let mut rng = Rng::stream(self.seed, number);
        let (mut best, mut stale): (Option<Candidate>, usize) = (None, 0);
        for _ in 0..PATIENCE / self.side.max(6).pow(2) {
            budget.step().map_err(GenerateError::Stopped)?;
            stale += 1;
            best = best.filter(|_| stale < self.side.pow(2));
            let filling = match &best {
                Some(best) => best.filling.varied(best.focus[rng.index(best.focus.len())], &mut rng),
                None => Filling::random(self.side, self.clues(grade, &mut rng), self.symmetric, &mut rng),
            };
            let Some((board, filling)) = filling.and_then(|filling| Some((filling.board()?, filling))) else {
                continue;
            };
            if best.as_ref().is_some_and(|best| best.board == board) || !is_promising(&board, grade) {
                continue;
            }
            let candidate = Candidate::new(filling, board, grade);
            if candidate.distance == (0, 0) {
                if !taken(&candidate.board) {
                    return Ok(Generated {
                        solution: candidate.filling.solution(&candidate.board),
                        board: candidate.board,
                        grade,
                    });
                }
            } else if best.as_ref().is_none_or(|best| candidate.distance < best.distance) {
                (best, stale) = (Some(candidate), 0);
            } else if best.as_ref().is_some_and(|best| candidate.distance == best.distance) {
                best = Some(candidate);
            }
        }
        Err(GenerateError::NotFound(grade))
    }

    /// A number of clues from 30% to 45% of the cells. More clues make easier puzzles, and large boards need more.
    fn clues(&self, grade: Grade, rng: &mut Rng) -> usize {
        let (least, most) = match (grade, self.side) {
            (_, ..=7) => (30, 45),
            (Grade::Easy | Grade::Medium, ..=10) => (37, 45),
            (Grade::Hard, ..=10) => (32, 40),
            (_, ..=10) => (30, 36),
            (Grade::Easy | Grade::Medium, _) => (42, 45),
            _ => (38, 45),
        };
        let cells = self.side * self.side;
        let paired = self.symmetric && self.side.is_multiple_of(2);
        let counts: Vec<_> =
            ((cells * least).div_ceil(100)..=cells * most / 100).filter(|count| !paired || count % 2 == 0).collect();
        counts[rng.index(counts.len())]
    }
}

/// A far quicker test than the techniques, where the vector solver applies: the board must have one
/// solution, and a board that search settles in a few nodes is seldom hard.
fn is_promising(board: &Board, wanted: Grade) -> bool {
    let least_nodes = if board.side() < 9 { 0 } else { [0, 0, 7, 11, 15][wanted as usize] };
    vector::proof_of_uniqueness(board).is_none_or(|nodes| nodes >= Some(least_nodes))
}

struct Candidate {
    filling: Filling,
    board: Board,
    /// How many cells the wanted grade's techniques leave open, and if none, how many grades too easy it is.
    distance: (usize, usize),
    /// Where to vary it: the open cells, or if there are none, all blanks.
    focus: Vec<Cell>,
}

impl Candidate {
    fn new(filling: Filling, board: Board, wanted: Grade) -> Self {
        let Model { system, cells, .. } = Model::new(&board);
        let mut state = State::untouched(&system);
        state.propagate();
        let needed = techniques::exhaust(&mut state, wanted);
        let open: Vec<_> =
            cells.iter().zip(state.ranges()).filter(|(_, range)| range.is_open()).map(|(&cell, _)| cell).collect();
        match open.len() {
            0 => Self { filling, board, distance: (0, wanted as usize - needed as usize), focus: cells },
            left => Self { filling, board, distance: (left, 0), focus: open },
        }
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side => write!(f, "puzzles are generated with sides from {} to {}", SIDES.start(), SIDES.end()),
            Self::NotFound(grade) => write!(f, "a long search found no further {grade} puzzle of this kind"),
            Self::Stopped(stopped) => stopped.fmt(f),
        }
    }
}

impl std::error::Error for GenerateError {}
