//! Chains of givens from one line to another, as evidence for a conflict.

use std::collections::VecDeque;

use foldhash::{HashMap, HashMapExt};

use super::{Given, Puzzle};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// For each line that the search can reach: its place in the map and in the queue, and its given in
/// the chain and in the conflict.
const PER_LINE: Bytes = Bytes(128);

/// By breadth-first search, a shortest chain among `givens` from line `from` to line `to`, which
/// they must connect. Each given shares a row or a column with the next, in turn.
pub fn between(
    puzzle: &Puzzle,
    givens: &[Given],
    [from, to]: [usize; 2],
    budget: &Budget,
) -> Result<Vec<Given>, Stopped> {
    let lines = givens.len().min(puzzle.height() + puzzle.width());
    budget.allow(Bytes::of::<Given>(givens.len()) + PER_LINE * lines)?;
    let mut by_col = givens.to_vec();
    by_col.sort_unstable_by_key(|given| (given.col, given.row));
    let on_line = |line: usize| {
        let (sorted, end) = if line < puzzle.height() { (givens, 0) } else { (&by_col[..], 1) };
        let first = sorted.partition_point(|&given| puzzle.ends(given)[end] < line);
        sorted[first..].iter().copied().take_while(move |&given| puzzle.ends(given)[end] == line)
    };
    let other_end = |given: Given, line: usize| puzzle.ends(given).iter().sum::<usize>() - line;

    // Searching from the far end lets the chain be read off in order.
    let mut onward = HashMap::new();
    let mut queue = VecDeque::from([to]);
    while let Some(line) = queue.pop_front().filter(|&line| line != from) {
        budget.step()?;
        for given in on_line(line) {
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
