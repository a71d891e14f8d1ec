//! What is left of a system once some ranges have narrowed.

use dashu_int::UBig;

use super::{Range, State, Sum, System};
use crate::Distribution;

/// A system of the open cells alone, each counted from its lower bound, so every range starts at 0.
#[derive(Clone, Debug)]
pub struct Residual {
    pub system: System,
    /// For each of its cells, the cell of the original system.
    pub cells: Vec<usize>,
    /// The original cells' ranges.
    pub ranges: Vec<Range>,
}

impl Residual {
    /// `state` must have propagated without conflict.
    pub fn of(state: &State) -> Self {
        debug_assert!((0..state.system().sums.len()).all(|sum| state.slack(sum).least() >= 0));
        let ranges = state.ranges().to_vec();
        let cells: Vec<_> = (0..ranges.len()).filter(|&cell| ranges[cell].is_open()).collect();
        let mut index = vec![None; ranges.len()];
        cells.iter().enumerate().for_each(|(new, &old)| index[old] = Some(new));
        let shifted = |sum: &Sum| {
            let base: i64 =
                sum.terms().map(|(cell, weight)| weight * i64::from(ranges[cell].low)).sum();
            let open = sum.terms().filter_map(|(cell, weight)| Some((index[cell]?, weight)));
            Sum::weighted(open, sum.low - base, sum.high - base)
        };
        let numbered = state.system().sums.iter().enumerate();
        let sums =
            numbered.filter(|&(number, _)| !state.is_entailed(number)).map(|(_, sum)| shifted(sum));
        let widths = cells.iter().map(|&cell| Range { low: 0, high: ranges[cell].width() });
        Self { system: System::new(widths.collect(), sums.collect()), cells, ranges }
    }

    /// This system's fractional values, given the original cells'.
    pub fn lower(&self, values: &[f64]) -> Vec<f64> {
        self.cells.iter().map(|&cell| values[cell] - f64::from(self.ranges[cell].low)).collect()
    }

    /// The original cells' marginals, given this system's and its count.
    pub fn distributions(&self, open: Vec<Vec<UBig>>, count: &UBig) -> Vec<Distribution> {
        let mut open = self.cells.iter().zip(open).peekable();
        let distribution = |(cell, range): (usize, &Range)| {
            let counts = open.next_if(|&(&next, _)| next == cell).map(|(_, counts)| counts);
            Distribution::new(range.low.into(), counts.unwrap_or_else(|| vec![count.clone()]))
        };
        self.ranges.iter().enumerate().map(distribution).collect()
    }

    /// The original cells' values, given this system's.
    pub fn lift(&self, values: &[u32]) -> Vec<u32> {
        let mut lifted: Vec<_> = self.ranges.iter().map(|range| range.low).collect();
        self.cells.iter().zip(values).for_each(|(&cell, value)| lifted[cell] += value);
        lifted
    }
}
