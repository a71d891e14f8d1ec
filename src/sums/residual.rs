//! What is left of a system once some ranges have narrowed.

use super::{Range, State, Sum, System};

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
        let numbered = state.system().sums.iter().enumerate();
        let unfinished = numbered.filter(|&(sum, _)| state.slack(sum).spare > 0);
        let sums = unfinished.map(|(number, sum)| Sum {
            cells: sum.cells.iter().filter_map(|&cell| index[cell]).collect(),
            total: state.slack(number).spare as u32,
        });
        let widths = cells.iter().map(|&cell| Range { low: 0, high: ranges[cell].width() });
        Self { system: System::new(widths.collect(), sums.collect()), cells, ranges }
    }

    /// This system's fractional values, given the original cells'.
    pub fn lower(&self, values: &[f64]) -> Vec<f64> {
        self.cells.iter().map(|&cell| values[cell] - f64::from(self.ranges[cell].low)).collect()
    }

    /// The original cells' values, given this system's.
    pub fn lift(&self, values: &[u8]) -> Vec<u8> {
        let mut lifted: Vec<_> = self.ranges.iter().map(|range| range.low).collect();
        self.cells.iter().zip(values).for_each(|(&cell, value)| lifted[cell] += value);
        lifted
    }
}
