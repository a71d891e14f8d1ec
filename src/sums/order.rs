//! The order in which the counter fixes cells. Remainders can only differ in the sums that are
//! begun and not finished, so a good order keeps those few.

use super::System;
use crate::{Budget, Stopped};

/// No sum's fixed part counts as having more values than this, which keeps a power within 64 bits.
const MAX_VALUES: u32 = 200;
/// Logarithms are whole numbers of this many parts of a bit, which is fine enough to rank cells.
const PARTS_OF_A_BIT: u32 = 8;

/// Each cell's place in the order. Every range of `system` starts at 0.
pub fn ranks(system: &System, budget: &Budget) -> Result<Vec<usize>, Stopped> {
    let cells = system.ranges.len();
    let (given, greedy) = (Vec::from_iter(0..cells), greedy(system, budget)?);
    let best = std::cmp::min_by_key(given, greedy, |order| cost(system, order));
    let mut ranks = vec![0; cells];
    best.into_iter().enumerate().for_each(|(rank, cell)| ranks[cell] = rank);
    Ok(ranks)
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
        let whole = system
            .sums
            .iter()
            .map(|sum| sum.cells.iter().map(|&cell| u32::from(system.ranges[cell].high)).sum());
        Self { system, fixed: vec![0; system.sums.len()], whole: whole.collect() }
    }

    /// The logarithm of the number of values that the sum's fixed part can have.
    fn variety(&self, sum: usize, fixed: u32) -> i64 {
        let (total, whole) = (self.system.sums[sum].total, self.whole[sum]);
        let room = fixed.min(whole - fixed).min(total).min(whole - total);
        u64::from(1 + room.min(MAX_VALUES)).pow(PARTS_OF_A_BIT).ilog2().into()
    }

    /// How the variety of all sums grows if this cell is fixed next.
    fn growth(&self, cell: usize) -> i64 {
        let width = u32::from(self.system.ranges[cell].high);
        let of_sum = |&sum: &usize| {
            self.variety(sum, self.fixed[sum] + width) - self.variety(sum, self.fixed[sum])
        };
        self.system.sums_of(cell).iter().map(of_sum).sum()
    }

    fn fix(&mut self, cell: usize) {
        let width = u32::from(self.system.ranges[cell].high);
        self.system.sums_of(cell).iter().for_each(|&sum| self.fixed[sum] += width);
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

/// Always the cell that adds least variety.
fn greedy(system: &System, budget: &Budget) -> Result<Vec<usize>, Stopped> {
    let mut frontier = Frontier::new(system);
    let mut growths: Vec<_> =
        (0..system.ranges.len()).map(|cell| Some(frontier.growth(cell))).collect();
    let mut order = Vec::new();
    let unfixed = |(cell, growth): (usize, &Option<i64>)| Some(((*growth)?, cell));
    while let Some((_, cell)) = growths.iter().enumerate().filter_map(unfixed).min() {
        budget.step()?;
        order.push(cell);
        growths[cell] = None;
        frontier.fix(cell);
        for &other in system.sums_of(cell).iter().flat_map(|&sum| &system.sums[sum].cells) {
            growths[other] = growths[other].map(|_| frontier.growth(other));
        }
    }
    Ok(order)
}
