//! The last three rows of the last two columns, in constant time for each value of the first cell.
//!
//! That value leaves a 2×2 block, of which two tails count. From one value to the next, the block
//! gains one draw, and a recurrence carries each tail along.

use super::hypergeometric::{Direction, Hypergeometric};
use super::logarithm::{Log, to_float};
use crate::{Budget, Stopped};

/// A carried tail is summed afresh once its error may have reached so many roundings.
const MAX_WEAR: f64 = 8192.0;
/// A carried probability this close to the threshold is compared by its logarithm.
const DOUBT: f64 = 1e-9;

/// Of some ways to complete a table.
pub struct Tail {
    /// The probability of those that count, as a multiple of the threshold's. Each adds at most 1,
    /// so a float holds it however small p is.
    pub mass: f64,
    /// The least cost of any.
    pub least: Log,
}

pub struct Strip {
    first: Hypergeometric,
    /// The totals of the block's rows.
    rows: [u64; 2],
    threshold: Log,
}

/// The upper tail of a block.
#[derive(Clone, Copy)]
struct Carried {
    /// Its likeliest table, by rows, and the mass of that.
    cells: [f64; 4],
    term: f64,
    sum: f64,
    /// The sum of all values that `sum` has had, as they have been scaled since.
    wear: f64,
}

/// How many steps from 0 keep a property that holds at first and then never again.
fn reach(most: u64, holds: impl Fn(u64) -> bool) -> u64 {
    if holds(most) {
        return most;
    }
    let (mut good, mut bad) = (0, most);
    while bad - good > 1 {
        let middle = (2 * good + 1).min(good.midpoint(bad));
        *(if holds(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}

impl Strip {
    pub fn new([first, a, b]: [u64; 3], need: u64, threshold: Log) -> Self {
        Self { first: Hypergeometric::new(first, a + b, need), rows: [a, b], threshold }
    }

    fn block(&self, x: u64) -> Hypergeometric {
        Hypergeometric::new(self.rows[0], self.rows[1], self.first.draws - x)
    }

    fn least_with(&self, x: u64) -> Log {
        let block = self.block(x);
        self.first.cost(x) + block.cost(block.mode())
    }

    /// The greatest cost. As costs are convex, it is at a corner of the polygon of tables.
    fn most(&self) -> Log {
        let (first, [a, b]) = (self.first, self.rows);
        let corners = [0, first.draws.saturating_sub(a), first.draws.saturating_sub(b), u64::MAX];
        let most_with = |x: u64| {
            let block = self.block(x);
            first.cost(x) + block.cost(block.least()).max(block.cost(block.most()))
        };
        corners
            .map(|x| most_with(x.clamp(first.least(), first.most())))
            .into_iter()
            .fold(0, Log::max)
    }

    pub fn tail(mut self, budget: &Budget) -> Result<Tail, Stopped> {
        budget.step()?;
        let (first, threshold) = (self.first, self.threshold);
        let (mut best, mut least) = (first.mode(), self.least_with(first.mode()));
        for direction in [Direction::Up, Direction::Down] {
            while let Some((x, cost)) = first.next(best, direction).map(|x| (x, self.least_with(x)))
                && cost < least
            {
                (best, least) = (x, cost);
            }
        }
        if least >= threshold {
            return Ok(Tail { mass: to_float(threshold).exp(), least });
        }
        let low = best - reach(best - first.least(), |by| self.least_with(best - by) < threshold);
        let high = best + reach(first.most() - best, |by| self.least_with(best + by) < threshold);
        if (low, high) == (first.least(), first.most()) && self.most() < threshold {
            return Ok(Tail { mass: 0.0, least });
        }
        let mut mass = 0.0;
        for (end, direction) in [(high, Direction::Up), (low, Direction::Down)] {
            if let Some(x) = first.next(end, direction) {
                mass +=
                    to_float(threshold - first.cost(x)).exp() * first.tail(x, direction, budget)?;
            }
            // The lower tails are the upper ones with the rows exchanged.
            self.rows.reverse();
            let mut carried = None;
            for x in (low..=high).rev() {
                carried = match carried.and_then(|tail| self.carry(tail, x)) {
                    None => self.sum_afresh(x, budget)?,
                    kept => kept,
                };
                mass += carried.map_or(0.0, |tail| tail.sum);
                if (high - x) % 1024 == 1023 {
                    let side = f64::from(direction == Direction::Down);
                    budget.set_progress((side + (high - x) as f64 / (high - low) as f64) / 2.0);
                    budget.step()?;
                }
            }
        }
        Ok(Tail { mass, least })
    }

    /// `None` if the tail is empty. The block's mode does not count.
    fn sum_afresh(&self, x: u64, budget: &Budget) -> Result<Option<Carried>, Stopped> {
        let (block, threshold) = (self.block(x), self.threshold - self.first.cost(x));
        let mode = block.mode();
        let last = mode + reach(block.most() - mode, |by| block.cost(mode + by) < threshold);
        let Some(start) = block.next(last, Direction::Up) else { return Ok(None) };
        let term = to_float(threshold - block.cost(start)).exp();
        let sum = term * block.tail(start, Direction::Up, budget)?;
        Ok(Some(Carried { cells: block.cells(start).map(|it| it as f64), term, sum, wear: 0.0 }))
    }

    /// Whether the table counts, whose mass is about `term`.
    #[inline]
    fn counts(&self, term: f64, x: u64, cell: f64) -> bool {
        if (term - 1.0).abs() > DOUBT {
            return term < 1.0;
        }
        self.first.cost(x) + self.block(x).cost(cell as u64) >= self.threshold
    }

    /// The tail at `x` from that at `x + 1`, unless it has become empty or inexact.
    #[inline]
    fn carry(&self, tail: Carried, x: u64) -> Option<Carried> {
        let Carried { cells: [mut a, mut b, mut c, mut d], mut term, mut sum, mut wear } = tail;
        let gain = (x + 1) as i64 as f64 / (self.first.good - x) as i64 as f64;
        // With one more draw, the first cell reaches `a` if it had, or if that draw takes it there.
        let per_draw = 1.0 / (a + c + 1.0);
        let scale = gain * (b + d) * per_draw;
        term *= gain * d / (c + 1.0);
        (c, d) = (c + 1.0, d - 1.0);
        sum = sum * scale + term * a * per_draw;
        wear = wear * scale + sum;
        while !self.counts(term, x, a) {
            if b * c == 0.0 {
                return None;
            }
            sum -= term;
            term *= b * c / ((a + 1.0) * (d + 1.0));
            [a, b, c, d] = [a + 1.0, b - 1.0, c - 1.0, d + 1.0];
        }
        loop {
            let before = term * (a * d / ((b + 1.0) * (c + 1.0)));
            if !self.counts(before, x, a - 1.0) {
                let cells = [a, b, c, d];
                return (wear < MAX_WEAR * sum).then_some(Carried { cells, term, sum, wear });
            }
            (term, sum) = (before, sum + before);
            [a, b, c, d] = [a - 1.0, b + 1.0, c + 1.0, d - 1.0];
        }
    }
}
