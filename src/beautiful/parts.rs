//! The connected parts of a puzzle.
//!
//! Write a cell as `x[row] + y[col]`. Each given joins its row to its column, and within a
//! connected part one number, its *shift*, fixes every term: the least `x` is the shift, and the
//! least `y` is the part's least cell minus the shift.

use super::Puzzle;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// A connected part. A line without givens is a part too, with only rows or only columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    /// The least cell where the part's rows and columns cross.
    pub least: i64,
    /// How far its greatest row lies above its least, if it has rows.
    pub row_spread: Option<i64>,
    pub col_spread: Option<i64>,
}

pub const FREE_ROW: Part = Part { least: 0, row_spread: Some(0), col_spread: None };
pub const FREE_COL: Part = Part { least: 0, row_spread: None, col_spread: Some(0) };

/// Why a puzzle has no solution, by the lines at fault.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// The given with this index disagrees with those before it.
    Cycle(usize),
    /// The givens force the cell where this row and column cross out of range.
    Forced([usize; 2]),
    /// The greatest and least of some rows, and of some columns, lie too far apart for the cap.
    Spread([usize; 2], [usize; 2]),
}

#[derive(Clone, Debug)]
pub struct Parts {
    pub height: usize,
    pub width: usize,
    pub max: Option<i64>,
    /// The parts that have givens.
    pub joined: Vec<Part>,
    pub free_rows: usize,
    pub free_cols: usize,
    /// What all this holds.
    pub bytes: Bytes,
    forest: Forest,
    extents: Vec<Extent>,
}

impl Parts {
    /// Takes time and memory in proportion to the givens.
    pub fn of(puzzle: &Puzzle, budget: &Budget) -> Result<Result<Self, Fault>, Stopped> {
        /// A node, and its half of a part.
        const PER_LINE: Bytes = Bytes(68);
        let (height, width) = (puzzle.height(), puzzle.width());
        let most_nodes = (height + width).min(2 * puzzle.givens.len());
        let bytes = Bytes::of::<u32>(height + width) + PER_LINE * most_nodes;
        budget.allow(bytes)?;
        // Zeroed memory costs nothing until it is touched, so a huge grid with few givens stays
        // cheap.
        let mut forest =
            Forest { slots: vec![0; height + width], nodes: Vec::with_capacity(most_nodes) };
        for (index, &given) in puzzle.givens.iter().enumerate() {
            budget.step()?;
            if !forest.join(puzzle.ends(given), given.value) {
                return Ok(Err(Fault::Cycle(index)));
            }
        }
        let extents = forest.flatten(height);
        let max = puzzle.max().map(i64::from);
        if let Some(fault) = forest.fault(&extents, max) {
            return Ok(Err(fault));
        }

        // With no cell below zero, every term lies within a given of the least, so all fits 64
        // bits.
        let gap = |high: u32, low: u32| forest.gap([high, low]) as i64;
        let part = |&Extent { rows, cols }: &Extent| Part {
            least: gap(rows[1], cols[0]),
            row_spread: Some(gap(rows[0], rows[1])),
            col_spread: Some(gap(cols[0], cols[1])),
        };
        let given_rows = forest.nodes.iter().filter(|node| (node.line as usize) < height).count();
        Ok(Ok(Self {
            height,
            width,
            max,
            joined: extents.iter().map(part).collect(),
            free_rows: height - given_rows,
            free_cols: width - (forest.nodes.len() - given_rows),
            bytes,
            forest,
            extents,
        }))
    }

    pub fn is_infinite(&self) -> bool {
        self.max.is_none() && self.free_rows + self.free_cols > 0
    }

    /// The lines without givens, rows first.
    pub fn free_lines(&self) -> impl Iterator<Item = usize> {
        (0..self.height + self.width).filter(|&line| self.forest.slots[line] == 0)
    }

    /// Every part: the joined ones, then the free lines in order.
    pub fn all(&self) -> impl Iterator<Item = Part> + Clone {
        let free = std::iter::repeat_n(FREE_ROW, self.free_rows)
            .chain(std::iter::repeat_n(FREE_COL, self.free_cols));
        self.joined.iter().copied().chain(free)
    }

    /// How many parts `all` gives.
    pub fn len(&self) -> usize {
        self.joined.len() + self.free_rows + self.free_cols
    }

    /// For each line, its part's index in `all`, and how far its term lies above the least there.
    pub fn places(&self) -> impl Iterator<Item = (usize, i64)> {
        let mut parts_so_far = self.joined.len();
        self.forest.slots.iter().map(move |slot| {
            let Some(index) = slot.checked_sub(1) else {
                parts_so_far += 1;
                return (parts_so_far - 1, 0);
            };
            let node = self.forest.nodes[index as usize];
            let Extent { rows, cols } = self.extents[node.parent as usize];
            let ends = if (node.line as usize) < self.height {
                [index, rows[1]]
            } else {
                [cols[0], index]
            };
            (node.parent as usize, self.forest.gap(ends) as i64)
        })
    }

    /// The widest spread of rows, and of columns, in any part.
    pub fn widest(&self) -> (i64, i64) {
        let widest = |spread: fn(&Part) -> Option<i64>| {
            self.joined.iter().filter_map(spread).fold(0, i64::max)
        };
        (widest(|part| part.row_spread), widest(|part| part.col_spread))
    }
}

/// Weighted union-find over the lines that have givens. A row's level is its `x` and a column's is
/// its `-y`, so a cell is its row's level minus its column's.
#[derive(Clone, Debug)]
struct Forest {
    /// For each line, 1 + the index of its node, or 0 if it has no given.
    slots: Vec<u32>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The level above the parent's. Along a chain of givens it can outgrow 64 bits.
    level: i128,
    parent: u32,
    size: u32,
    line: u32,
}

/// The nodes with the highest and the lowest level among a part's rows, and among its columns.
#[derive(Clone, Copy, Debug)]
struct Extent {
    rows: [u32; 2],
    cols: [u32; 2],
}

impl Forest {
    /// A line's root, and its level above the root's.
    fn find(&mut self, line: usize) -> (usize, i128) {
        if self.slots[line] == 0 {
            self.nodes.push(Node {
                level: 0,
                parent: self.nodes.len() as u32,
                size: 1,
                line: line as u32,
            });
            self.slots[line] = self.nodes.len() as u32;
        }
        let start = self.slots[line] as usize - 1;
        let (mut root, mut level) = (start, 0);
        while self.nodes[root].parent as usize != root {
            level += self.nodes[root].level;
            root = self.nodes[root].parent as usize;
        }
        (self.nodes[start].parent, self.nodes[start].level) = (root as u32, level);
        (root, level)
    }

    /// False if the lines are already joined with another difference.
    fn join(&mut self, [row, col]: [usize; 2], difference: i64) -> bool {
        let ((mut upper, row_level), (mut lower, col_level)) = (self.find(row), self.find(col));
        let mut gap = i128::from(difference) - row_level + col_level;
        if upper == lower {
            return gap == 0;
        }
        if self.nodes[upper].size > self.nodes[lower].size {
            (upper, lower, gap) = (lower, upper, -gap);
        }
        (self.nodes[upper].parent, self.nodes[upper].level) = (lower as u32, gap);
        self.nodes[lower].size += self.nodes[upper].size;
        true
    }

    /// Makes every level relative to its root, and turns each `parent` into the index of its part.
    fn flatten(&mut self, height: usize) -> Vec<Extent> {
        const UNSET: u32 = u32::MAX;
        for index in 0..self.nodes.len() {
            self.find(self.nodes[index].line as usize);
        }
        let mut part_of_root = vec![UNSET; self.nodes.len()];
        let mut extents = Vec::new();
        for index in 0..self.nodes.len() {
            let node = self.nodes[index];
            let part = &mut part_of_root[node.parent as usize];
            if *part == UNSET {
                *part = extents.len() as u32;
                extents.push(Extent { rows: [UNSET; 2], cols: [UNSET; 2] });
            }
            self.nodes[index].parent = *part;
            let extent = &mut extents[*part as usize];
            let [high, low] =
                if (node.line as usize) < height { &mut extent.rows } else { &mut extent.cols };
            if *high == UNSET || node.level > self.nodes[*high as usize].level {
                *high = index as u32;
            }
            if *low == UNSET || node.level < self.nodes[*low as usize].level {
                *low = index as u32;
            }
        }
        extents
    }

    fn gap(&self, [high, low]: [u32; 2]) -> i128 {
        self.nodes[high as usize].level - self.nodes[low as usize].level
    }

    fn fault(&self, extents: &[Extent], max: Option<i64>) -> Option<Fault> {
        let lines = |nodes: [u32; 2]| nodes.map(|node| self.nodes[node as usize].line as usize);
        if let Some(least) =
            extents.iter().map(|part| [part.rows[1], part.cols[0]]).find(|&cell| self.gap(cell) < 0)
        {
            return Some(Fault::Forced(lines(least)));
        }
        let max = i128::from(max?);
        if let Some(most) = extents
            .iter()
            .map(|part| [part.rows[0], part.cols[1]])
            .find(|&cell| self.gap(cell) > max)
        {
            return Some(Fault::Forced(lines(most)));
        }
        let rows = extents.iter().map(|part| part.rows).max_by_key(|&rows| self.gap(rows))?;
        let cols = extents.iter().map(|part| part.cols).max_by_key(|&cols| self.gap(cols))?;
        (self.gap(rows) + self.gap(cols) > max)
            .then(|| Fault::Spread(lines(rows), lines([cols[1], cols[0]])))
    }
}
