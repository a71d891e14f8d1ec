//! Orders in which to fix the variables, and the tree of independent remainders that each implies.
//!
//! The graph alone does not tell which order is best: sweeping plane partitions from one corner
//! takes thousands of times as many states as from the next. So these are only candidates, which
//! compete.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use crate::engines::graph::part::{FALL, Part, RISE};

/// A pseudo-tree: once a variable is fixed, what is left of its subtree falls apart into its
/// children's subtrees.
pub struct PseudoTree {
    pub root: usize,
    pub children: Vec<Vec<usize>>,
    /// Each variable's number in preorder, and the end of its subtree's numbers.
    spans: Vec<(usize, usize)>,
}

impl PseudoTree {
    fn of(order: &[usize], neighbours: &[Vec<usize>]) -> Self {
        // Backwards, each variable becomes the parent of the finished subtrees that it touches.
        let mut tops: Vec<Option<usize>> = vec![None; order.len()];
        let (mut children, mut sizes) = (vec![Vec::new(); order.len()], vec![1; order.len()]);
        for &variable in order.iter().rev() {
            tops[variable] = Some(variable);
            for &neighbour in &neighbours[variable] {
                let mut member = neighbour;
                while let Some(top) = tops[member].filter(|_| member != variable) {
                    tops[member] = Some(variable);
                    if top == member {
                        children[variable].push(top);
                        sizes[variable] += sizes[top];
                    }
                    member = top;
                }
            }
        }
        let mut spans = vec![(0, order.len()); order.len()];
        for &variable in order {
            let mut next = spans[variable].0 + 1;
            for &child in &children[variable] {
                spans[child] = (next, next + sizes[child]);
                next += sizes[child];
            }
        }
        Self { root: order[0], children, spans }
    }

    /// Which of a variable's children has `other` in its subtree.
    pub fn child_holding(&self, variable: usize, other: usize) -> Option<usize> {
        let (children, number) = (&self.children[variable], self.spans[other].0);
        let index = children.partition_point(|&child| self.spans[child].1 <= number);
        children.get(index).filter(|&&child| self.spans[child].0 <= number).map(|_| index)
    }
}

pub fn candidates(part: &Part) -> Vec<PseudoTree> {
    /// One for each corner of a grid.
    const STARTS: usize = 4;
    let neighbours = part.neighbours();
    let mut orders = Vec::new();
    // Each start is a variable with few neighbours, as far as can be from the earlier starts.
    let mut distances = vec![usize::MAX; part.len()];
    for _ in 0..STARTS.min(part.len()) {
        let rank = |&variable: &usize| {
            (distances[variable] == 0, neighbours[variable].len(), Reverse(distances[variable]))
        };
        let start = (0..part.len()).min_by_key(rank).expect("a part has a variable");
        approach(&mut distances, start, &neighbours);
        orders.push(sweep(start, &neighbours));
    }
    orders.push(tightest_first(part));
    orders.extend(by_elimination(&neighbours));
    orders.dedup();
    orders.iter().map(|order| PseudoTree::of(order, &neighbours)).collect()
}

/// Lowers each distance to the number of steps from `start`.
fn approach(distances: &mut [usize], start: usize, neighbours: &[Vec<usize>]) {
    distances[start] = 0;
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(variable) = queue.pop_front() {
        for &next in &neighbours[variable] {
            if distances[next] > distances[variable] + 1 {
                distances[next] = distances[variable] + 1;
                queue.push_back(next);
            }
        }
    }
}

/// Grows a region from `start`, always by the variable on its border that adds least to the border.
fn sweep(start: usize, neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut unseen: Vec<_> = neighbours.iter().map(Vec::len).collect();
    // When each variable joined the border. The oldest wins a tie, which keeps the border straight.
    let mut joined: Vec<Option<usize>> = vec![None; neighbours.len()];
    let (mut border, mut order, mut clock) = (BTreeSet::new(), Vec::new(), 0);
    let mut newcomers = vec![start];
    loop {
        for variable in newcomers {
            clock += 1;
            joined[variable] = Some(clock);
            border.insert((unseen[variable], clock, variable));
            for &other in &neighbours[variable] {
                unseen[other] -= 1;
                if let Some(since) =
                    joined[other].filter(|&since| border.remove(&(unseen[other] + 1, since, other)))
                {
                    border.insert((unseen[other], since, other));
                }
            }
        }
        let Some((_, _, variable)) = border.pop_first() else { return order };
        order.push(variable);
        newcomers =
            neighbours[variable].iter().copied().filter(|&other| joined[other].is_none()).collect();
    }
}

/// For dense systems: next comes the variable that those before it, and its own range, confine
/// most.
fn tightest_first(part: &Part) -> Vec<usize> {
    // How far each variable can lie below and above the middle of its range, if the others take
    // their middles.
    let mut room: Vec<_> = part.widths.iter().map(|&width| [width, width]).collect();
    let mut heap: BinaryHeap<_> =
        (0..part.len()).map(|variable| Reverse((2 * part.widths[variable], variable))).collect();
    let (mut placed, mut order) = (vec![false; part.len()], Vec::new());
    while let Some(Reverse((_, variable))) = heap.pop() {
        if std::mem::replace(&mut placed[variable], true) {
            continue;
        }
        order.push(variable);
        for side in [RISE, FALL] {
            for push in &part.pushes[side][variable] {
                let left = part.widths[push.to] - part.widths[variable] + 2 * push.slack;
                if left < room[push.to][side] {
                    room[push.to][side] = left;
                    heap.push(Reverse((room[push.to][RISE] + room[push.to][FALL], push.to)));
                }
            }
        }
    }
    order
}

/// For tree-like systems: the reverse of the minimum-degree elimination order.
fn by_elimination(neighbours: &[Vec<usize>]) -> Option<Vec<usize>> {
    /// A system that gets denser than this is not tree-like.
    const MAX_DEGREE: usize = 16;
    neighbours.iter().find(|linked| linked.len() <= MAX_DEGREE)?;
    let mut linked: Vec<BTreeSet<_>> =
        neighbours.iter().map(|linked| linked.iter().copied().collect()).collect();
    let mut waiting: BTreeSet<_> = linked.iter().map(BTreeSet::len).zip(0..).collect();
    let mut order = Vec::new();
    while let Some((degree, variable)) = waiting.pop_first() {
        let clique = (degree <= MAX_DEGREE).then(|| std::mem::take(&mut linked[variable]))?;
        for &member in &clique {
            waiting.remove(&(linked[member].len(), member));
            linked[member].remove(&variable);
            linked[member].extend(clique.iter().filter(|&&other| other != member));
            waiting.insert((linked[member].len(), member));
        }
        order.push(variable);
    }
    order.reverse();
    Some(order)
}
