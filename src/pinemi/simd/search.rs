//! The depth-first search on a board, and what it finds.

use fearless_simd::{Level, dispatch, prelude::*};
use smallvec::SmallVec;

use super::bounds::{Bounds, FIXED, Rules};
use super::choice::choose;
use super::lanes::checksum;
use super::layout::{SMALL, Stored, UNREACHABLE};
use super::register::{each, largest, transposed};
use crate::Grid;
use crate::pinemi::Board;

/// A search is seldom deeper than this.
const USUAL_DEPTH: usize = 12;

/// The board is too large for this solver, or took too many nodes.
#[derive(Debug, PartialEq, Eq)]
pub struct GaveUp;

#[derive(Debug, PartialEq)]
pub struct Search<const N: usize> {
    side: i8,
    /// The board's codes at first, and then the numbers of the last solution counted.
    cells: Stored<N>,
    count: u64,
    pub nodes: u32,
}

impl<const N: usize> Search<N> {
    /// A search this long is thrashing or has very many solutions. The general engine, which learns
    /// and counts without visiting, takes over. On large boards that pays sooner.
    const MAX_NODES: u32 = if N == SMALL { 10_000 } else { 3000 };

    /// Counts solutions until there are `limit`. The board must fit.
    #[inline(always)]
    pub fn run<S: Simd>(simd: S, board: &Board, limit: u64) -> Self {
        let (side, total) = (board.side() as i8, board.total().min(UNREACHABLE as u32) as i8);
        let mut search = Self { side, cells: Stored::codes(board), count: 0, nodes: 1 };
        let codes = transposed(&each!(k => search.cells.group(simd, k)));
        let (rules, mut bounds) = (Rules::new(&codes, side, total), Bounds::new(&codes));
        let mut untried = SmallVec::<[_; USUAL_DEPTH]>::new();
        loop {
            if propagate(&mut bounds, &rules, search.nodes == 1) {
                let widest = largest(&each!(k => FIXED - bounds.narrowed[k]));
                if widest.simd_gt(0).any_true() {
                    let [highest, lower] = bounds.branch(&choose(&rules, &bounds));
                    untried.push(lower);
                    (bounds, search.nodes) = (highest, search.nodes + 1);
                    continue;
                }
                search.count += 1;
                let rise = bounds.rise();
                let numbers = transposed(&each!(k => codes[k].max(rise[k])));
                for (group, &lanes) in numbers.iter().enumerate() {
                    search.cells.set_group(group, lanes);
                }
            }
            match untried.pop() {
                Some(next) if search.backtrack(limit) => bounds = next,
                _ => return search,
            }
        }
    }

    /// Counts an untried branch as a node. False if the search should end instead.
    #[inline(always)]
    fn backtrack(&mut self, limit: u64) -> bool {
        self.nodes += 1;
        self.count < limit && self.nodes <= Self::MAX_NODES
    }

    pub fn count(&self, limit: u64) -> Result<u64, GaveUp> {
        if self.nodes <= Self::MAX_NODES { Ok(self.count.min(limit)) } else { Err(GaveUp) }
    }

    #[inline(always)]
    pub fn solution(&self) -> Result<Option<Grid<u32>>, GaveUp> {
        if self.count(1)? == 0 {
            return Ok(None);
        }
        Ok(Some(dispatch!(Level::new(), _ => self.cells.to_grid(self.side as usize))))
    }
}

/// Applies every rule until nothing changes. At the root, both sides are new. False if a rule
/// cannot be met.
#[inline(always)]
fn propagate<S: Simd, const N: usize>(
    bounds: &mut Bounds<S, N>,
    rules: &Rules<S, N>,
    mut is_root: bool,
) -> bool {
    // Ranges only narrow, so their checksum shows any change.
    let mut before = checksum(&bounds.narrowed);
    loop {
        bounds.sweep(rules);
        if largest(&bounds.narrowed).simd_gt(FIXED).any_true() {
            return false;
        }
        let after = checksum(&bounds.narrowed);
        if !after.simd_gt(before).any_true() && !is_root {
            return true;
        }
        (before, is_root) = (after, false);
    }
}
