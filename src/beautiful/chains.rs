//! Chains of givens from one line to another, as evidence for a conflict or for a cell's value.

use std::collections::VecDeque;
use std::fmt;

use foldhash::{HashMap, HashMapExt};

use super::{Given, Puzzle};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// For each line that the search can reach: its place in the map and in the queue, and its given in
/// the chain and in the conflict.
const PER_LINE: Bytes = Bytes(128);

/// Some givens of a puzzle, in reading order, among which to look for chains.
pub struct Chains<'a> {
    puzzle: &'a Puzzle,
    givens: &'a [Given],
    /// The first search sorts them, so that each later one takes only the time of its own part.
    by_col: Vec<Given>,
}

impl<'a> Chains<'a> {
    pub fn among(puzzle: &'a Puzzle, givens: &'a [Given]) -> Self {
        Self { puzzle, givens, by_col: Vec::new() }
    }

    /// The givens of a row, or once a search has sorted them, of a column.
    pub fn on_line(&self, line: usize) -> impl Iterator<Item = Given> {
        let is_row = line < self.puzzle.height();
        let (sorted, end) = if is_row { (self.givens, 0) } else { (&self.by_col[..], 1) };
        let line_of = move |given: &Given| self.puzzle.ends(*given)[end];
        let first = sorted.partition_point(|given| line_of(given) < line);
        sorted[first..].iter().copied().take_while(move |given| line_of(given) == line)
    }

    /// By breadth-first search, a shortest chain from line `from` to line `to`, which the givens
    /// must connect. Each given shares a row or a column with the next, in turn.
    pub fn between(
        &mut self,
        [from, to]: [usize; 2],
        budget: &Budget,
    ) -> Result<Vec<Given>, Stopped> {
        let Self { puzzle, givens, .. } = *self;
        let lines = givens.len().min(puzzle.height() + puzzle.width());
        budget.allow(Bytes::of::<Given>(givens.len()) + PER_LINE * lines)?;
        if self.by_col.is_empty() {
            self.by_col = givens.to_vec();
            self.by_col.sort_unstable_by_key(|given| (given.col, given.row));
        }
        let other_end = |given: Given, line: usize| puzzle.ends(given).iter().sum::<usize>() - line;

        // Searching from the far end lets the chain be read off in order.
        let mut onward = HashMap::new();
        let mut queue = VecDeque::from([to]);
        while let Some(line) = queue.pop_front().filter(|&line| line != from) {
            budget.step()?;
            for given in self.on_line(line) {
                let next = other_end(given, line);
                if next != to && !onward.contains_key(&next) {
                    onward.insert(next, given);
                    queue.push_back(next);
                }
            }
        }
        let mut line = from;
        let step = || onward.get(&line).copied().inspect(|&given| line = other_end(given, line));
        Ok(std::iter::from_fn(step).collect())
    }
}

/// The givens of a chain that are added, and those that are taken away. The terms of all lines but
/// its two ends then cancel.
pub fn signed(chain: &[Given]) -> [Vec<Given>; 2] {
    [0, 1].map(|first| chain.iter().copied().skip(first).step_by(2).collect())
}

pub fn sum(givens: &[Given]) -> i128 {
    givens.iter().map(|given| i128::from(given.value)).sum()
}

/// Writes `r1c1 + r2c2 - r1c2 = 1 + 5 - 2 = 4`.
pub fn equation(f: &mut fmt::Formatter<'_>, added: &[Given], taken: &[Given]) -> fmt::Result {
    let signed = || {
        let signs = std::iter::once("").chain(std::iter::repeat(" + "));
        signs.zip(added).chain(std::iter::repeat(" - ").zip(taken))
    };
    signed().try_for_each(|(sign, given)| write!(f, "{sign}{}", given.cell()))?;
    f.write_str(" = ")?;
    signed().try_for_each(|(sign, given)| write!(f, "{sign}{}", given.value))?;
    write!(f, " = {}", sum(added) - sum(taken))
}
