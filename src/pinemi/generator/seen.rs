//! Sets of boards that are not to be made again.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::base::bytes::Bytes;
use crate::pinemi::Board;
use crate::{Budget, Cell, Grid, Stopped};

/// A fingerprint in a B-tree whose nodes are two thirds full.
const PER_BOARD: Bytes = Bytes(32);

/// Boards by fingerprints of 128 bits. A chance match would only replace a puzzle without need.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seen(BTreeSet<[u64; 2]>);

impl Seen {
    pub fn contains(&self, board: &Board) -> bool {
        !self.0.is_empty() && self.0.contains(&fingerprint(board))
    }

    pub fn insert(&mut self, board: &Board, budget: &Budget) -> Result<(), Stopped> {
        budget.allow(self.bytes())?;
        self.0.insert(fingerprint(board));
        Ok(())
    }

    fn bytes(&self) -> Bytes {
        PER_BOARD * self.0.len()
    }
}

fn fingerprint(board: &Board) -> [u64; 2] {
    [false, true].map(|half| {
        let mut hasher = DefaultHasher::new();
        (half, board).hash(&mut hasher);
        hasher.finish()
    })
}

/// Puzzles that were published before. Each stands for its clues, however they are turned or
/// mirrored.
///
/// ```
/// use sumgrid::{Budget, pinemi::Excluded};
///
/// let mut earlier = Excluded::default();
/// earlier.insert(&". . 3\n. . .\n3 . .".parse()?, &Budget::default())?;
/// assert!(earlier.contains(&"3 . .\n. . .\n. . 3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excluded(Seen);

impl Excluded {
    /// Adds a board.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn insert(&mut self, board: &Board, budget: &Budget) -> Result<(), Stopped> {
        self.0.insert(&upright(board), budget)
    }

    /// Whether it holds this puzzle.
    pub fn contains(&self, board: &Board) -> bool {
        self.len() > 0 && self.0.contains(&upright(board))
    }

    pub(super) fn len(&self) -> usize {
        self.0.0.len()
    }

    pub(crate) fn bytes(&self) -> Bytes {
        self.0.bytes()
    }
}

/// The clues alone, in the first of their eight orientations.
fn upright(board: &Board) -> Board {
    let (mut clues, last) = (board.erased(), board.side() - 1);
    let oriented = |flips: u8| {
        let source = |(Cell { row, col }, _)| {
            let [row, col] = if flips & 4 == 0 { [row, col] } else { [col, row] };
            let flip = |at, bit: u8| if flips & bit == 0 { at } else { last - at };
            clues.codes[Cell { row: flip(row, 1), col: flip(col, 2) }]
        };
        clues.codes.cells().map(source).collect::<Vec<_>>()
    };
    let first = (0..8).map(oriented).min().expect("there are eight");
    clues.codes = Grid::from_values(board.side(), first);
    clues
}
