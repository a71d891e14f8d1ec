//! What goes into the search on a board, and what comes out.

use fearless_simd::{Level, dispatch};

use super::layout::{SMALL, Stored, UNREACHABLE};
use crate::Grid;
use crate::pinemi::Board;

/// A search is seldom deeper than this.
pub const USUAL_DEPTH: usize = 12;

/// The board is too large for this solver, or took too many nodes.
#[derive(Debug, PartialEq, Eq)]
pub struct GaveUp;

#[derive(Debug, PartialEq)]
pub struct Search<const G: usize> {
    pub side: i8,
    pub total: i8,
    /// The board's codes at first, and then the numbers of the last solution counted.
    pub cells: Stored<G>,
    pub count: u64,
    pub nodes: u32,
}

impl<const G: usize> Search<G> {
    /// A search this long is thrashing or has very many solutions. The general engine, which learns
    /// and counts without visiting, takes over. On large boards that pays sooner.
    const MAX_NODES: u32 = if G == SMALL { 10_000 } else { 3000 };

    /// At its root. The board must fit.
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let (side, total) = (board.side() as i8, board.total().min(UNREACHABLE as u32) as i8);
        Self { side, total, cells: Stored::codes(board), count: 0, nodes: 1 }
    }

    /// Counts an untried branch as a node. False if the search should end instead.
    #[inline(always)]
    pub fn backtrack(&mut self, limit: u64) -> bool {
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
