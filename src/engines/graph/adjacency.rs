//! A list for each node of a graph, stored end to end: compressed sparse rows.

use std::ops::Index;

pub struct Adjacency {
    /// The list of node i is `items[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Adjacency {
    /// By counting sort, so each list keeps the order of `entries`, which are nodes with an item.
    pub fn new(
        nodes: usize,
        entries: impl DoubleEndedIterator<Item = (usize, usize)> + Clone,
    ) -> Self {
        let mut starts = vec![0; nodes + 1];
        entries.clone().for_each(|(node, _)| starts[node] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let mut items = vec![0; starts[nodes] as usize];
        for (node, item) in entries.rev() {
            starts[node] -= 1;
            items[starts[node] as usize] = item as u32;
        }
        Self { starts, items }
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, node: usize) -> impl Iterator<Item = usize> {
        self[node].iter().map(|&item| item as usize)
    }
}

impl Index<usize> for Adjacency {
    type Output = [u32];

    fn index(&self, node: usize) -> &[u32] {
        &self.items[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}

/// The nodes in the order in which depth-first search finishes them.
pub fn postorder<I: Iterator<Item = usize>>(nodes: usize, next: impl Fn(usize) -> I) -> Vec<usize> {
    let (mut seen, mut finished, mut path) =
        (vec![false; nodes], Vec::with_capacity(nodes), Vec::new());
    let mut enter =
        |node: usize| (!std::mem::replace(&mut seen[node], true)).then(|| (node, next(node)));
    for root in 0..nodes {
        path.extend(enter(root));
        while let Some((_, untried)) = path.last_mut() {
            match untried.next() {
                Some(next) => path.extend(enter(next)),
                None => finished.extend(path.pop().map(|(node, _)| node)),
            }
        }
    }
    finished
}
