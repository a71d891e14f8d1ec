//! Tables with few cells and counts of any size: a depth-first search that holds no memory.
//!
//! The least cost of a table is convex in any one cell, as in every transport problem with convex
//! costs. So the values that still allow a likelier table than the observed one form an interval,
//! and all tables beyond its ends count, as two hypergeometric tails.

use super::hypergeometric::{Direction, Hypergeometric};
use super::logarithm::{Log, from_float, to_float};
use super::margins::Margins;
use super::strip::{Strip, Tail};
use crate::{Budget, Stopped};

pub fn cost_of_tail(margins: &Margins, budget: &Budget) -> Result<Log, Stopped> {
    // The search ends in a strip of three rows and two columns. A 2×2 table gets a row of zeros.
    let mut left = margins.columns.clone();
    if left.len() == 2 {
        left.insert(0, 0);
    }
    let (need, columns) = margins.rows.split_first().expect("there are two rows");
    let tail = Descent { left, nested: &budget.nested() }.fill(
        0,
        *need,
        columns,
        margins.threshold,
        budget,
    )?;
    Ok(margins.threshold - from_float(tail.mass.ln()))
}

struct Descent<'a> {
    /// What each row has left.
    left: Vec<u64>,
    /// For all cells but the first, which alone tells the progress.
    nested: &'a Budget,
}

impl Descent<'_> {
    /// The tail of the ways to give a column what it needs from this row on, and to fill the later
    /// columns.
    fn fill(
        &mut self,
        row: usize,
        need: u64,
        later: &[u64],
        threshold: Log,
        budget: &Budget,
    ) -> Result<Tail, Stopped> {
        let (good, bad) = match self.left[row..] {
            [a, b, c] if later.len() == 1 => {
                let strip = Strip::new([a, b, c], need, threshold);
                return strip.tail(budget);
            }
            [] => return self.fill(0, later[0], &later[1..], threshold, self.nested),
            [good, ref rest @ ..] => (good, rest.iter().sum()),
        };
        let law = Hypergeometric::new(good, bad, need);
        let (mode, mut whole) = (law.mode(), Tail { mass: 0.0, least: Log::MAX });
        let sides =
            [(Direction::Up, Some(mode)), (Direction::Down, law.next(mode, Direction::Down))];
        for (side, (direction, mut next)) in sides.into_iter().enumerate() {
            while let Some(x) = next {
                let cost = law.cost(x);
                self.left[row] = good - x;
                let rest = self.fill(row + 1, need - x, later, threshold - cost, self.nested)?;
                let least = cost + rest.least;
                if least >= threshold && least >= whole.least {
                    let first = to_float(threshold - cost).exp();
                    whole.mass += first * law.tail(x, direction, budget)?;
                    break;
                }
                whole = Tail { mass: whole.mass + rest.mass, least: whole.least.min(least) };
                // The cost grows about as the square of the distance from the mode.
                let share = to_float(least - whole.least) / to_float(threshold - whole.least);
                budget.set_progress((side as f64 + share.max(0.0).sqrt()) / 2.0);
                next = law.next(x, direction);
            }
        }
        self.left[row] = good;
        Ok(whole)
    }
}
