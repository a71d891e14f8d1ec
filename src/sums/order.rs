//! The order in which the counter fixes cells. Remainders can only differ in the sums that are begun
//! and not finished, so a good order keeps those few.

use super::System;

/// Each cell's place in the order. Every range of `system` starts at 0.
pub fn ranks(system: &System) -> Vec<usize> {
    let cells = system.ranges.len();
    let candidates = [(0..cells).collect(), greedy(system)];
    let best = candidates.into_iter().min_by_key(|order: &Vec<usize>| cost(system, order)).unwrap_or_default();
    let mut ranks = vec![0; cells];
    best.into_iter().enumerate().for_each(|(rank, cell)| ranks[cell] = rank);
    ranks
}

/// How much of each sum is fixed.
struct Frontier<'a> {
    system: &'a System,
    /// The summed widths of each sum's cells: those that are fixed, and all.
    fixed: Vec<u32>,
    whole: Vec<u32>,
}

impl<'a> Frontier<'a> {
    fn new(system: &'a System) -> Self {
        let whole =
            system.sums.iter().map(|sum| sum.cells.iter().map(|&cell| u32::from(system.ranges[cell].high)).sum());
        Self { system, fixed: vec![0; system.sums.len()], whole: whole.collect() }
    }

    /// Eight times the logarithm of the number of values that the sum's fixed part can have.
    fn variety(&self, sum: usize, fixed: u32) -> i64 {
        let (total, whole) = (self.system.sums[sum].total, self.whole[sum]);
        u64::from(1 + fixed.min(whole - fixed).min(total).min(whole - total).min(200)).pow(8).ilog2().into()
    }

    /// How the variety of all sums grows if this cell is fixed next.
    fn growth(&self, cell: usize) -> i64 {
        let width = u32::from(self.system.ranges[cell].high);
        self.system
            .sums_of(cell)
            .iter()
            .map(|&sum| self.variety(sum, self.fixed[sum] + width) - self.variety(sum, self.fixed[sum]))
            .sum()
    }

    fn fix(&mut self, cell: usize) {
        self.system.sums_of(cell).iter().for_each(|&sum| self.fixed[sum] += u32::from(self.system.ranges[cell].high));
    }
}

/// The greatest variety along the order, and then the summed variety.
fn cost(system: &System, order: &[usize]) -> (i64, i64) {
    let mut frontier = Frontier::new(system);
    let (mut variety, mut greatest, mut summed) = (0, 0, 0);
    for &cell in order {
        variety += frontier.growth(cell);
        frontier.fix(cell);
        (greatest, summed) = (greatest.max(variety), summed + variety);
    }
    (greatest, summed)
}

fn greedy(system: &System) -> Vec<usize> {
    let mut frontier = Frontier::new(system);
    let mut growths: Vec<_> = (0..system.ranges.len()).map(|cell| Some(frontier.growth(cell))).collect();
    let mut order = Vec::new();
    while let Some((_, cell)) = growths.iter().zip(0..).filter_map(|(growth, cell)| Some(((*growth)?, cell))).min() {
        order.push(cell);
        growths[cell] = None;
        frontier.fix(cell);
        for &other in system.sums_of(cell).iter().flat_map(|&sum| &system.sums[sum].cells) {
            growths[other] = growths[other].map(|_| frontier.growth(other));
        }
    }
    order
}
