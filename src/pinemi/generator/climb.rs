//! Hill climbing with restarts, towards a board of the wanted grade.
//!
//! A clue occupies a cell, so clues cannot be taken away one at a time. Instead a random solution
//! is drawn, and its clues are read off and graded. A board that the techniques finish has one
//! solution. Until one has the wanted grade, the solution is varied, where the techniques get stuck
//! if they do.

use std::ops::RangeInclusive;

use super::filling::Filling;
use crate::cells::State;
use crate::pinemi::model::Model;
use crate::pinemi::vector::{self, Uniqueness};
use crate::pinemi::{Board, Grade, techniques};
use crate::rng::Rng;
use crate::{Budget, Cell, Grid, Stopped};

/// How many boards are tried for one puzzle, times their cells: a few seconds' worth.
const PATIENCE: usize = 20_000_000;
/// A smaller board takes about as long to try as one of this side.
const SMALLEST_COST: usize = 6;
/// By grade, the fewest nodes of the vector solver at which a board is worth grading. Tuned for the
/// most puzzles a second at 10×10.
const LEAST_NODES: [u32; 5] = [0, 0, 7, 11, 15];
/// On smaller boards, even the hardest puzzles take few nodes.
const LEAST_SIDE_FOR_NODES: usize = 9;

pub struct Climb {
    pub side: usize,
    pub symmetric: bool,
    pub grade: Grade,
}

/// How far a board is from the wanted grade. Nearer is less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Reached,
    TooEasy { grades: usize },
    Stuck { open_cells: usize },
}

struct Candidate {
    filling: Filling,
    board: Board,
    distance: Distance,
    /// Where to vary it: the open cells, or if there are none, all blanks.
    focus: Vec<Cell>,
}

impl Climb {
    /// A board that is not `taken` and its solution, unless the patience runs out.
    pub fn search(
        &self,
        rng: &mut Rng,
        taken: impl Fn(&Board) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Board, Grid<u32>)>, Stopped> {
        let (mut best, mut stale): (Option<Candidate>, usize) = (None, 0);
        for _ in 0..PATIENCE / self.side.max(SMALLEST_COST).pow(2) {
            budget.step()?;
            stale += 1;
            // It starts afresh after a try for each cell without gain.
            best = best.filter(|_| stale < self.side.pow(2));
            let Some((board, filling)) = self.propose(best.as_ref(), rng) else { continue };
            let next = self.measure(board, filling, budget)?;
            if next.distance == Distance::Reached {
                if !taken(&next.board) {
                    let solution = next.filling.solution(&next.board);
                    return Ok(Some((next.board, solution)));
                }
            } else if best.as_ref().is_none_or(|best| next.distance < best.distance) {
                (best, stale) = (Some(next), 0);
            } else if best.as_ref().is_some_and(|best| next.distance == best.distance) {
                best = Some(next);
            }
        }
        Ok(None)
    }

    /// A neighbour of the best board so far, or a random one, if it is worth grading.
    fn propose(&self, best: Option<&Candidate>, rng: &mut Rng) -> Option<(Board, Filling)> {
        let filling = match best {
            Some(best) => best.filling.varied(best.focus[rng.index(best.focus.len())], rng)?,
            None => Filling::random(self.side, self.clues(rng), self.symmetric, rng)?,
        };
        let board = filling.board()?;
        let is_new = best.is_none_or(|best| best.board != board);
        (is_new && self.is_promising(&board)).then_some((board, filling))
    }

    /// The percentages of clue cells at which the grade is most common. More clues make easier
    /// puzzles, and large boards need more.
    fn percentages(&self) -> RangeInclusive<usize> {
        match (self.grade, self.side) {
            (_, ..=7) => 30..=45,
            (Grade::Easy | Grade::Medium, ..=10) => 37..=45,
            (Grade::Hard, ..=10) => 32..=40,
            (_, ..=10) => 30..=36,
            (Grade::Easy | Grade::Medium, _) => 42..=45,
            _ => 38..=45,
        }
    }

    fn clues(&self, rng: &mut Rng) -> usize {
        let (cells, (least, most)) = (self.side.pow(2), self.percentages().into_inner());
        let paired = self.symmetric && self.side.is_multiple_of(2);
        let counts = (cells * least).div_ceil(100)..=cells * most / 100;
        let counts: Vec<_> = counts.filter(|count| !paired || count % 2 == 0).collect();
        counts[rng.index(counts.len())]
    }

    /// A far quicker test than the techniques, where the vector solver applies: the board must have
    /// one solution, and a board that search settles in a few nodes is seldom hard.
    fn is_promising(&self, board: &Board) -> bool {
        match vector::uniqueness(board) {
            Uniqueness::Proved { nodes } => {
                self.side < LEAST_SIDE_FOR_NODES || nodes >= LEAST_NODES[self.grade as usize]
            }
            Uniqueness::Refuted => false,
            Uniqueness::Unknown => true,
        }
    }

    fn measure(
        &self,
        board: Board,
        filling: Filling,
        budget: &Budget,
    ) -> Result<Candidate, Stopped> {
        let Model { system, cells, .. } = Model::new(&board);
        let mut state = State::new(&system).expect("the filling is a solution");
        let needed = techniques::exhaust(&mut state, self.grade, budget)?;
        let ranges = cells.iter().zip(state.ranges());
        let open: Vec<_> =
            ranges.filter(|(_, range)| range.is_open()).map(|(&cell, _)| cell).collect();
        let (distance, focus) = match (open.len(), self.grade as usize - needed as usize) {
            (0, 0) => (Distance::Reached, cells),
            (0, grades) => (Distance::TooEasy { grades }, cells),
            (open_cells, _) => (Distance::Stuck { open_cells }, open),
        };
        Ok(Candidate { filling, board, distance, focus })
    }
}
