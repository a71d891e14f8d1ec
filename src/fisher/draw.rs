//! Random tables with given totals, under independence.

use super::hypergeometric::mode;
use super::logarithm::{Log, ln_factorial, ln_factorials, to_float};
use super::margins::Margins;
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::{Budget, Stopped};

/// Dealing so many items takes about as long as drawing one cell.
const ITEMS_PER_CELL: u64 = 16;
/// Up to this far from the mode, a product of ratios is quicker than the logarithms.
const NEAR: u64 = 64;

pub struct Dealer<'a> {
    margins: &'a Margins,
    /// The row of each item, if the items are few enough to deal. Otherwise the cells are drawn one
    /// by one, as Patefield does.
    items: Vec<usize>,
    /// A count for each row.
    counts: Vec<u64>,
}

impl<'a> Dealer<'a> {
    pub fn new(margins: &'a Margins, budget: &Budget) -> Result<Self, Stopped> {
        let (total, mut items) = (margins.rows.iter().sum::<u64>(), Vec::new());
        if total <= ITEMS_PER_CELL * margins.freedom() as u64 {
            budget.allow(Bytes(total) * size_of::<usize>())?;
            items.reserve_exact(total as usize);
            for (row, &count) in margins.rows.iter().enumerate() {
                items.resize(items.len() + count as usize, row);
            }
        }
        Ok(Self { margins, items, counts: vec![0; margins.rows.len()] })
    }

    pub fn cost_of_next(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Log, Stopped> {
        let of_cells = if self.items.is_empty() {
            self.by_cells(rng, budget)
        } else {
            self.by_items(rng, budget)
        };
        Ok(self.margins.base + of_cells?)
    }

    fn by_items(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Log, Stopped> {
        let (mut cost, mut undealt) = (0, &mut self.items[..]);
        for &column in &self.margins.columns {
            budget.step()?;
            for at in 0..column as usize {
                undealt.swap(at, at + rng.index(undealt.len() - at));
                self.counts[undealt[at]] += 1;
            }
            let dealt;
            (dealt, undealt) = undealt.split_at_mut(column as usize);
            cost += dealt
                .iter()
                .map(|&row| ln_factorial(std::mem::take(&mut self.counts[row])))
                .sum::<Log>();
        }
        Ok(cost)
    }

    fn by_cells(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Log, Stopped> {
        self.counts.copy_from_slice(&self.margins.rows);
        let mut cost = 0;
        for &column in &self.margins.columns {
            budget.step()?;
            let (mut need, mut below) = (column, self.counts.iter().sum());
            for left in &mut self.counts {
                below -= *left;
                let x = hypergeometric(*left, below, need, rng);
                (*left, need, cost) = (*left - x, need - x, cost + ln_factorial(x));
            }
        }
        Ok(cost)
    }
}

/// By Stadlober's ratio of uniforms, whose time does not grow with the counts.
fn hypergeometric(good: u64, bad: u64, draws: u64, rng: &mut Rng) -> u64 {
    let (least, most) = (draws.saturating_sub(bad), draws.min(good));
    if least == most {
        return least;
    }
    let float = |count: u64| count as i64 as f64;
    let (all, mode) = (float(good + bad), mode(good, bad, draws));
    let mean = float(draws) * float(good) / all;
    let variance = mean * float(bad) * (all - float(draws)) / (all * (all - 1.0));
    // The constants are 2 √(2/e) and 3 − 2 √(3/e), rounded up.
    let width = 1.7156 * (variance + 0.5).sqrt() + 0.899;
    let cells = |x| [x, good - x, draws - x, bad + x - draws];
    let rise = |x| {
        let [a, b, c, d] = cells(x).map(float);
        b * c / ((a + 1.0) * (d + 1.0))
    };
    loop {
        let height = 1.0 - rng.fraction();
        let place = mean + 0.5 + width * (rng.fraction() - 0.5) / height;
        let x = place as u64;
        if place < 0.0 || x < least || x > most {
            continue;
        }
        let beside_mode = if x.abs_diff(mode) > NEAR {
            to_float(ln_factorials(&cells(mode)) - ln_factorials(&cells(x))).exp()
        } else {
            (mode..x).map(rise).product::<f64>() / (x..mode).map(rise).product::<f64>()
        };
        if height * height <= beside_mode {
            return x;
        }
    }
}
