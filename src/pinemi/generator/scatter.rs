//! Fillings whose clues may lie anywhere.

use std::ops::RangeInclusive;

use super::climb::Terrain;
use super::filling::Filling;
use crate::base::rng::Rng;
use crate::pinemi::simd::{self, Uniqueness};
use crate::pinemi::{Board, Code, Grade};
use crate::{Budget, Cell, Stopped};

/// How many boards are tried for one puzzle, times their cells: a few seconds' worth.
const PATIENCE: usize = 20_000_000;
/// A smaller board takes about as long to try as one of this side.
const SMALLEST_COST: usize = 6;
/// By grade, the fewest nodes of the vector solver at which a board is worth grading. Tuned for the
/// most puzzles a second at 10×10.
const LEAST_NODES: [u32; 5] = [0, 0, 7, 11, 15];
/// On smaller boards, even the hardest puzzles take few nodes.
const LEAST_SIDE_FOR_NODES: usize = 9;

pub struct Scatter {
    pub side: usize,
    pub symmetric: bool,
    /// Without one, any will do.
    pub grade: Option<Grade>,
}

impl Scatter {
    /// The percentages of clue cells at which the grade is most common. More clues make easier
    /// puzzles, and large boards need more.
    fn percentages(&self) -> RangeInclusive<usize> {
        match (self.grade, self.side) {
            (_, ..=7) | (None, ..=10) => 30..=45,
            (Some(Grade::Easy | Grade::Medium), ..=10) => 37..=45,
            (Some(Grade::Hard), ..=10) => 32..=40,
            (_, ..=10) => 30..=36,
            (Some(Grade::Easy | Grade::Medium), _) => 42..=45,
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
        match simd::uniqueness(board) {
            Uniqueness::Proved { nodes } => {
                let least = self.grade.map_or(0, |grade| LEAST_NODES[grade as usize]);
                self.side < LEAST_SIDE_FOR_NODES || nodes >= least
            }
            Uniqueness::Refuted => false,
            Uniqueness::Unknown => true,
        }
    }
}

impl Terrain for Scatter {
    fn side(&self) -> usize {
        self.side
    }

    fn patience(&self) -> usize {
        PATIENCE / self.side.max(SMALLEST_COST).pow(2)
    }

    fn fresh(&mut self, rng: &mut Rng, _: &Budget) -> Result<Option<Filling>, Stopped> {
        Ok(Filling::random(self.side, self.clues(rng), self.symmetric, rng))
    }

    fn varied(
        &mut self,
        filling: &Filling,
        cell: Cell,
        rng: &mut Rng,
        _: &Budget,
    ) -> Result<Option<Filling>, Stopped> {
        Ok(filling.varied(cell, rng))
    }

    fn admits(&self, board: &Board) -> bool {
        !board.codes.values().contains(&Code(0)) && self.is_promising(board)
    }
}
