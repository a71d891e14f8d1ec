//! The vertices of a polytope of differences.
//!
//! Once the constants are perturbed, a vertex's tight links are a spanning tree, rooted at zero.
//! Loosening one of them moves its subtree up or down, until another link is tight.
//!
//! A node is *falling* if loosening the link to its parent moves it down. A vertex's parent in the
//! search is reached by loosening the link of its first falling node. That lowers the sum of the
//! values, so all paths lead to the lowest vertex.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use crate::Budget;
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::engines::graph::homogeneous::{Graph, Link};
use crate::engines::polytope::cones::{Cone, Found, Halt, Measures, Polytope};
use crate::engines::portfolio::Work;

/// The bits of a value, with room for the sum of a few.
const VALUE_BITS: u32 = 122;
/// A set of variables is the bits of a word.
pub const MAX_VARIABLES: usize = 64;

pub struct Walk {
    graph: Graph,
    /// By node, the graph's links from it. Their constants are scaled by 2^`scale`, and raised by
    /// less than that in all.
    links: Vec<Vec<Link>>,
    scale: u32,
}

#[derive(Clone, Copy)]
struct Node {
    value: i128,
    /// A variable and those below it.
    subtree: u64,
    parent: usize,
}

/// The variables, and then zero.
type Nodes = SmallVec<[Node; 16]>;

pub struct Vertex {
    nodes: Nodes,
    falling: u64,
}

pub fn measures(graph: &Graph) -> Measures {
    let nodes = graph.nodes();
    Measures {
        dimension: graph.zero(),
        // That of the box around the solutions.
        bits: graph.widths.iter().map(|width| u64::from(i128::BITS - width.leading_zeros())).sum(),
        step: ((graph.links.len() + 2 * nodes) * nodes.isqrt() / 3) as Work,
        repeats_sizes: true,

        vertex_bytes: Bytes::of::<(Vertex, f64)>(1) + Bytes::of::<Node>(nodes),
    }
}

/// A point's height is the sum of its values, so a cone's sizes are those of the subtrees.
impl Polytope for Walk {
    type Vertex = Vertex;

    fn measures(&self) -> Measures {
        measures(&self.graph)
    }

    fn perturb(&mut self, seed: u64, _: &Budget) -> Result<Option<Vertex>, Halt> {
        // The amounts on a path add up to less than a half, so rounding gives the integer vertex.
        let most = (1 << (self.scale - 1)) / self.graph.nodes() as i128 - 1;
        let mut rng = Rng::new(seed);
        self.links = vec![Vec::new(); self.graph.nodes()];
        for link in &self.graph.links {
            let slack = (link.slack << self.scale) + 1 + rng.below_wide(most);
            self.links[link.from].push(Link { slack, ..*link });
        }
        self.lowest().map(Some)
    }

    fn visit(
        &self,
        vertex: Vertex,
        cone: &mut Cone,
        stack: &mut Vec<Vertex>,
    ) -> Result<Found, Halt> {
        self.describe(&vertex, cone);
        for top in members(vertex.hopeful_tops()) {
            if let Some(stop) = self.stop(&vertex, top)? {
                let falling = vertex.falling_after(top, stop.from);
                if first(falling) == stop.from {
                    stack.push(Vertex { nodes: vertex.nodes_after(top, stop), falling });
                }
            }
        }
        Ok(Found::Cone)
    }
}

impl Walk {
    pub fn new(graph: Graph) -> Self {
        let slacks = graph.links.iter().map(|link| link.slack.abs());
        let largest = slacks.chain(graph.widths.iter().copied()).fold(1, i128::max);
        Self { graph, links: Vec::new(), scale: VALUE_BITS - largest.ilog2() }
    }

    /// Bellman and Ford's method.
    fn lowest(&self) -> Result<Vertex, Halt> {
        let (zero, links) = (self.graph.zero(), self.links.iter().flatten());
        let unreached = Node { value: i128::MIN, subtree: 0, parent: zero };
        let mut nodes = Nodes::from_elem(unreached, zero + 1);
        nodes[zero].value = 0;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for link in links.clone() {
                let pusher = nodes[link.from].value;
                if pusher > i128::MIN && pusher - link.slack > nodes[link.to].value {
                    assert_ne!(link.to, zero, "there is a solution");
                    nodes[link.to] =
                        Node { value: pusher - link.slack, parent: link.from, ..unreached };
                    changed = true;
                }
            }
        }
        for node in 0..zero {
            let mut above = node;
            while above != zero {
                nodes[above].subtree |= 1 << node;
                above = nodes[above].parent;
            }
        }
        let is_tight = |link: &&Link| nodes[link.from].value == nodes[link.to].value + link.slack;
        let is_simple = links.filter(is_tight).count() == zero;
        if is_simple { Ok(Vertex { nodes, falling: 0 }) } else { Err(Halt::Tie) }
    }

    fn describe(&self, Vertex { nodes, falling }: &Vertex, cone: &mut Cone) {
        let variables = &nodes[..self.graph.zero()];
        let rounded = |node: &Node| (node.value + (1 << (self.scale - 1))) >> self.scale;
        let mut sizes = [0; MAX_VARIABLES];
        let mut turned = 0;
        for (index, (node, size)) in variables.iter().zip(&mut sizes).enumerate() {
            *size = node.subtree.count_ones() as u8;
            turned += u64::from(*size) * (falling >> index & 1);
        }
        // A falling node's size is turned: 1 / (1 - q^-s) = -q^s / (1 - q^s).
        cone.is_negative = falling.count_ones() % 2 == 1;
        cone.apex = variables.iter().map(rounded).sum::<i128>() + i128::from(turned);
        sort_into(&sizes[..variables.len()], &mut cone.sizes);
    }

    /// The ratio test: the link that first stops the subtree of `top` as it rises, with the slack
    /// that it has left. It gives `None` as soon as that link is known to lead to no child, so
    /// the ties that it misses decide nothing.
    fn stop(&self, vertex: &Vertex, top: usize) -> Result<Option<Link>, Halt> {
        let (nodes, subtree) = (&vertex.nodes[..], vertex.nodes[top].subtree);
        let first_falling = first(vertex.falling & !subtree);
        let (mut stop, mut has_tie) = (Link { from: top, to: top, slack: i128::MAX - 1 }, false);
        for from in members(subtree) {
            let before = stop.slack;
            for link in &self.links[from] {
                let left = nodes[link.to].value + link.slack - nodes[from].value;
                let slack = select_unpredictable(holds(subtree, link.to), i128::MAX, left);
                has_tie |= slack == stop.slack;
                (stop.slack, stop.to) = select_unpredictable(
                    slack < stop.slack,
                    (slack, link.to),
                    (stop.slack, stop.to),
                );
            }
            stop.from = select_unpredictable(stop.slack < before, from, stop.from);
            if stop.slack < before && from > first_falling {
                return Ok(None);
            }
        }
        if has_tie { Err(Halt::Tie) } else { Ok(Some(stop)) }
    }
}

impl Vertex {
    /// The rising nodes that could lead to a child. The link that stops a subtree makes one of its
    /// nodes fall, and that must come before the falling nodes outside it.
    fn hopeful_tops(&self) -> u64 {
        let is_hopeful = |node: &Node| first(node.subtree) < first(self.falling & !node.subtree);
        let variables = &self.nodes[..self.nodes.len() - 1];
        let hopeful = variables.iter().rfold(0, |set, node| set << 1 | u64::from(is_hopeful(node)));
        hopeful & !self.falling
    }

    /// Each node from `start` up to below `top`, and its parent.
    fn path(&self, start: usize, top: usize) -> impl Iterator<Item = (usize, usize)> {
        let nodes = &self.nodes[..];
        let step = move |node: usize| (node != top).then(|| (node, nodes[node].parent));
        std::iter::successors(step(start), move |&(_, parent)| step(parent))
    }

    /// The falling nodes once the subtree of `top` hangs from a link of `start`. The path between
    /// the two is turned over, so each of its links passes to its other node.
    fn falling_after(&self, top: usize, start: usize) -> u64 {
        self.path(start, top).fold(self.falling | 1 << start, |falling, (node, parent)| {
            falling & !(1 << parent) | (!self.falling >> node & 1) << parent
        })
    }

    /// The nodes once the subtree of `top` has risen to `stop`, and hangs from it.
    fn nodes_after(&self, top: usize, stop: Link) -> Nodes {
        let (mut next, moved) = (Nodes::from_slice(&self.nodes), self.nodes[top].subtree);
        for (index, node) in next.iter_mut().enumerate() {
            let gained = select_unpredictable(holds(node.subtree, stop.to), moved, 0);
            let has_moved = holds(moved, index);
            node.value += select_unpredictable(has_moved, stop.slack, 0);
            node.subtree =
                select_unpredictable(has_moved, node.subtree, node.subtree & !moved | gained);
        }
        (next[stop.from].parent, next[stop.from].subtree) = (stop.to, moved);
        for (node, parent) in self.path(stop.from, top) {
            (next[parent].parent, next[parent].subtree) = (node, moved & !self.nodes[node].subtree);
        }
        next
    }
}

/// Counting sort, which unlike comparing has no branch to guess. No size passes their number.
fn sort_into(sizes: &[u8], sorted: &mut Vec<u64>) {
    let mut ends = [0u8; MAX_VARIABLES + 1];
    sizes.iter().for_each(|&size| ends[usize::from(size)] += 1);
    (0..sizes.len()).for_each(|size| ends[size + 1] += ends[size]);
    sorted.resize(sizes.len(), 0);
    for &size in sizes {
        ends[usize::from(size)] -= 1;
        sorted[usize::from(ends[usize::from(size)])] = size.into();
    }
}

/// Zero is in no set, and may lie past its bits.
fn holds(set: u64, node: usize) -> bool {
    set.unbounded_shr(node as u32) & 1 == 1
}

/// The first member, or else a number after all variables.
fn first(set: u64) -> usize {
    set.trailing_zeros() as usize
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| first(set));
        set &= set.wrapping_sub(1);
        member
    })
}
