//! Many puzzles in a row, none of them twice.

use std::ops::Range;

use super::seen::Seen;
use super::{GenerateError, Generated, Generator};
use crate::Budget;
use crate::pinemi::Board;

/// Up to this side there are so few puzzles that a run meets some twice and has to replace them.
const CROWDED: usize = 7;

/// The puzzles with some numbers, each with its number. None equals an earlier one, and an error is
/// the last item.
///
/// ```
/// use sumgrid::{Budget, pinemi::Generator};
///
/// let mut generator = Generator::new(7);
/// generator.side = 6;
/// let run = generator.run(11..14, &Budget::default())?.collect::<Result<Vec<_>, _>>()?;
/// assert!(run.iter().map(|(number, _)| *number).eq([11, 12, 13]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Run {
    generator: Generator,
    budget: Budget,
    first_wanted: u64,
    pending: Range<u64>,
    seen: Seen,
}

impl Generator {
    /// The puzzles with these numbers. Runs of adjoining numbers make up the run of them all, so an
    /// order can be shared among machines.
    ///
    /// # Errors
    /// If the side is out of range, or the excluded boards alone pass the budget.
    pub fn run(&self, numbers: Range<u64>, budget: &Budget) -> Result<Run, GenerateError> {
        self.check_side()?;
        // A replacement depends on the puzzles before it, so where it is likely they are made
        // again.
        let is_crowded = self.side <= CROWDED || self.template.is_some();
        let first = if is_crowded { numbers.start.min(1) } else { numbers.start };
        Ok(Run {
            generator: self.clone(),
            budget: budget.reserve(self.excluded.bytes()).map_err(GenerateError::Stopped)?,
            first_wanted: numbers.start,
            pending: first..numbers.end,
            seen: Seen::default(),
        })
    }
}

impl Run {
    /// The numbers still to be made. Up to side 7, and with a template, they start at 1, to rule
    /// out repeats.
    ///
    /// To use several threads, call [`Generator::generate`] on these, and pass each result to
    /// [`Run::accept`] in order.
    pub fn pending(&self) -> Range<u64> {
        self.pending.clone()
    }

    /// Takes what was made for the first pending number, and replaces it if it is a repeat. It
    /// gives `None` for a number that was not asked for.
    ///
    /// # Errors
    /// If that is one, or no replacement is found, or the budget runs out.
    pub fn accept(
        &mut self,
        made: Result<Generated, GenerateError>,
    ) -> Result<Option<(u64, Generated)>, GenerateError> {
        let Some(number) = self.pending.next() else { return Ok(None) };
        let puzzle = made.and_then(|puzzle| self.unrepeated(number, puzzle));
        let puzzle = puzzle.inspect_err(|_| self.pending.start = self.pending.end)?;
        Ok((number >= self.first_wanted).then_some((number, puzzle)))
    }

    fn unrepeated(
        &mut self,
        number: u64,
        mut puzzle: Generated,
    ) -> Result<Generated, GenerateError> {
        let taken = |board: &Board| self.seen.contains(board);
        if taken(&puzzle.board) {
            puzzle = self.generator.generate_unless(number, taken, &self.budget)?;
        }
        self.seen.insert(&puzzle.board, &self.budget).map_err(GenerateError::Stopped)?;
        Ok(puzzle)
    }
}

impl Iterator for Run {
    type Item = Result<(u64, Generated), GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.pending.is_empty() {
            let made = self.generator.generate(self.pending.start, &self.budget);
            if let Some(item) = self.accept(made).transpose() {
                return Some(item);
            }
        }
        None
    }
}
