//! The fewest strokes that a player must take back, which is a MaxSAT problem.

use super::model::Model;
use super::{Board, Square};
use crate::engines::cells::search::Outcome;
use crate::engines::cells::{self, Range, State, Sum, System};
use crate::{Budget, Cell, Grid, Stopped, Verdict};

/// The rounds of the general search in which a nearer solution must be found or ruled out.
const ROUNDS: u64 = 6;

/// Cells without whose strokes a position has a solution. None of them can be spared.
pub struct Mistakes {
    pub cells: Vec<Cell>,
    /// Whether it is proved that no fewer will do.
    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    pub are_fewest: bool,
}

impl Mistakes {
    /// Those of a position without a solution, or `None` if `puzzle` has none either.
    pub fn of(position: &Board, puzzle: &Board, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let played = position.codes.cells().filter(|&(cell, code)| *code != puzzle.codes[cell]);
        let moves = played.map(|(cell, code)| match code.square() {
            Square::Strokes(strokes) => (cell, strokes.into()),
            _ => unreachable!("a player only draws strokes"),
        });
        let play = Play { position, puzzle, moves: moves.collect() };
        let Some(solution) = puzzle.solve(budget)? else { return Ok(None) };
        if puzzle.verdict(budget)? == Verdict::Unique {
            return Ok(Some(Self { cells: play.differing(&solution), are_fewest: true }));
        }
        // A linear search from above. The position itself has no solution, so 1 needs no proof.
        let mut cells = play.irreducible(solution, budget)?;
        let (model, budget) = &Model::within(puzzle, budget)?;
        while cells.len() > 1 {
            match play.within(cells.len() - 1, model, budget)? {
                Outcome::Solved(nearer) => {
                    cells = play.irreducible(model.solution(&nearer), budget)?
                }
                Outcome::Impossible => break,
                Outcome::GaveUp => return Ok(Some(Self { cells, are_fewest: false })),
            }
        }
        Ok(Some(Self { cells, are_fewest: true }))
    }
}

struct Play<'a> {
    position: &'a Board,
    puzzle: &'a Board,
    /// The cells that the player has filled, and their strokes.
    moves: Vec<(Cell, u32)>,
}

impl Play<'_> {
    fn differing(&self, solution: &Grid<u32>) -> Vec<Cell> {
        let wrong = self.moves.iter().filter(|&&(cell, strokes)| solution[cell] != strokes);
        wrong.map(|&(cell, _)| cell).collect()
    }

    /// Keeps the moves that `witness` shares, and puts back each other one that leaves a solution.
    fn irreducible(&self, mut witness: Grid<u32>, budget: &Budget) -> Result<Vec<Cell>, Stopped> {
        let (suspects, mut kept) = (self.differing(&witness), self.position.clone());
        suspects.iter().for_each(|&cell| kept.codes[cell] = self.puzzle.codes[cell]);
        for cell in suspects {
            kept.codes[cell] = self.position.codes[cell];
            if kept.square(cell) != Square::Strokes(witness[cell] as u8) {
                match kept.solve(budget)? {
                    Some(solution) => witness = solution,
                    None => kept.codes[cell] = self.puzzle.codes[cell],
                }
            }
        }
        Ok(self.differing(&witness))
    }

    /// Looks for a solution that differs from at most so many moves.
    fn within(&self, most: usize, model: &Model, budget: &Budget) -> Result<Outcome, Stopped> {
        let (mut ranges, mut sums) = (model.system.ranges.clone(), model.system.sums.to_vec());
        let flags = ranges.len()..ranges.len() + self.moves.len();
        ranges.resize(flags.end, Range { low: 0, high: 1 });
        for (flag, &(cell, strokes)) in flags.clone().zip(&self.moves) {
            // A cell may leave its move, upwards or downwards, only if its flag is 1.
            let cell = model.index(cell);
            let (up, down) = (3 - i64::from(strokes), i64::from(strokes) - 1);
            let strokes = i64::from(strokes);
            if up > 0 {
                sums.push(Sum::weighted([(cell, 1), (flag, -up)].into_iter(), 1 - up, strokes));
            }
            if down > 0 {
                sums.push(Sum::weighted([(cell, 1), (flag, down)].into_iter(), strokes, 3 + down));
            }
        }
        sums.push(Sum::weighted(flags.map(|flag| (flag, 1)), 0, most as i64));
        State::new(&System::new(ranges, sums))
            .map_or(Ok(Outcome::Impossible), |state| cells::search::attempt(&state, ROUNDS, budget))
    }
}
