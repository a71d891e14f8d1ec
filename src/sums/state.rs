//! The cells' ranges under bounds propagation, with undo.

use super::{Range, System};

/// How far a sum's total lies above the sum of its lower bounds, and below that of its upper
/// bounds.
#[derive(Clone, Copy, Debug)]
pub struct Slack {
    pub spare: i32,
    pub excess: i32,
}

impl Slack {
    pub fn of(cells: &[usize], total: u32, ranges: &[Range]) -> Self {
        /// A larger total is still too large for any cells after clamping, and no slack wraps.
        const MAX_TOTAL: u32 = 1 << 30;
        let total = total.min(MAX_TOTAL) as i32;
        let add = |bound: fn(Range) -> u8| {
            cells.iter().map(|&cell| i32::from(bound(ranges[cell]))).sum::<i32>()
        };
        Self { spare: total - add(|range| range.low), excess: add(|range| range.high) - total }
    }

    /// The summed width of the cells' ranges.
    pub fn width(self) -> i32 {
        self.spare + self.excess
    }

    pub fn least(self) -> i32 {
        self.spare.min(self.excess)
    }

    /// What the sum leaves of one of its cells' range.
    pub fn narrow(self, range: Range) -> Range {
        debug_assert!(self.least() >= 0, "a broken sum leaves nothing");
        let (low, high) = (i32::from(range.low), i32::from(range.high));
        Range { low: low.max(high - self.excess) as u8, high: high.min(low + self.spare) as u8 }
    }
}

/// Each slack is always that of the current ranges. After `propagate` says true, no cell is wider
/// than the least slack of any of its sums.
#[derive(Clone, Debug)]
pub struct State {
    system: System,
    ranges: Vec<Range>,
    slacks: Vec<Slack>,
    /// A sum with at least this much slack narrows nothing.
    widest: i32,
    /// Each change so far, as the cell and its range before.
    trail: Vec<(usize, Range)>,
    /// The sums that may narrow something.
    pending: Vec<usize>,
}

impl State {
    /// The ranges that the sums' bounds leave, or `None` if they leave none.
    pub fn new(system: &System) -> Option<Self> {
        let mut state = Self::untouched(system);
        state.propagate().then_some(state)
    }

    /// The system's own ranges, before any propagation.
    pub fn untouched(system: &System) -> Self {
        let ranges = system.ranges.clone();
        Self {
            system: system.clone(),
            slacks: system
                .sums
                .iter()
                .map(|sum| Slack::of(&sum.cells, sum.total, &ranges))
                .collect(),
            widest: ranges.iter().map(|range| range.width().into()).fold(0, i32::max),
            ranges,
            trail: Vec::new(),
            pending: (0..system.sums.len()).collect(),
        }
    }

    pub fn is_solved(&self) -> bool {
        !self.ranges.iter().any(|range| range.is_open())
    }

    pub fn system(&self) -> &System {
        &self.system
    }

    pub fn ranges(&self) -> &[Range] {
        &self.ranges
    }

    pub fn slack(&self, sum: usize) -> Slack {
        self.slacks[sum]
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for (cell, before) in self.trail.drain(mark..).rev() {
            let now = std::mem::replace(&mut self.ranges[cell], before);
            for &sum in self.system.sums_of(cell) {
                self.slacks[sum].spare += i32::from(now.low - before.low);
                self.slacks[sum].excess += i32::from(before.high - now.high);
            }
        }
    }

    /// Narrows a cell to the values that it shares with `range`, and propagates. After `false`,
    /// only `undo` makes sense.
    pub fn restrict(&mut self, cell: usize, range: Range) -> bool {
        let before = self.ranges[cell];
        let shared = Range { low: before.low.max(range.low), high: before.high.min(range.high) };
        if shared.low > shared.high {
            return false;
        }
        if shared != before {
            self.set(cell, shared);
        }
        self.propagate()
    }

    /// Narrows a cell to a part of its range, and leaves the consequences to `propagate`.
    pub fn set(&mut self, cell: usize, range: Range) {
        let before = std::mem::replace(&mut self.ranges[cell], range);
        debug_assert!(
            before.low <= range.low && range.low <= range.high && range.high <= before.high
        );
        self.trail.push((cell, before));
        for &sum in self.system.sums_of(cell) {
            let slack = &mut self.slacks[sum];
            let least = slack.least();
            slack.spare -= i32::from(range.low - before.low);
            slack.excess -= i32::from(before.high - range.high);
            let finished = slack.spare == 0 && slack.excess == 0;
            if slack.least() < least.min(self.widest) && !finished {
                self.pending.push(sum);
            }
        }
    }

    /// False if a sum cannot be met.
    pub fn propagate(&mut self) -> bool {
        while let Some(sum) = self.pending.pop() {
            if self.slacks[sum].least() < 0 {
                self.pending.clear();
                return false;
            }
            for member in 0..self.system.sums[sum].cells.len() {
                let cell = self.system.sums[sum].cells[member];
                let range = self.ranges[cell];
                if i32::from(range.width()) > self.slacks[sum].least() {
                    self.set(cell, self.slacks[sum].narrow(range));
                }
            }
        }
        true
    }
}
