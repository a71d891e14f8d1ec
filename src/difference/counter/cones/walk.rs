//! The vertices of a polytope of differences.
//!
//! Once the constants are perturbed, a vertex's tight links are a spanning tree, rooted at zero.
//! Loosening one of them moves its subtree up or down, until another link is tight.
//!
//! A vertex's parent in the search is reached by loosening its first link that moves a subtree
//! down. That lowers the sum of the values, so all paths lead to the lowest vertex.

use smallvec::SmallVec;

use super::super::graph::{Graph, Link};
use crate::Budget;
use crate::bytes::Bytes;
use crate::cones::{Cone, Found, Halt, Measures, Polytope};
use crate::rng::Rng;
use crate::work::Work;

/// The bits of a value, with room for the sum of a few.
const VALUE_BITS: u32 = 122;
/// A set of variables is the bits of a word.
pub const MAX_VARIABLES: usize = 64;

pub struct Walk {
    graph: Graph,
    /// The graph's, with constants that are scaled by 2^`scale`, and raised by less than that in
    /// all.
    links: Vec<Link>,
    nodes: usize,
    scale: u32,
}

#[derive(Clone, Copy)]
struct Node {
    value: i128,
    parent: u32,
    /// The tight link to the parent.
    link: u32,
}

pub struct Vertex {
    nodes: SmallVec<[Node; 16]>,
}

#[derive(Default)]
pub struct Scratch {
    /// For each node, itself and those above it, without zero.
    paths: Vec<u64>,
    /// The nodes whose links, if loosened, lower their subtrees.
    falling: u64,
    /// For each node, the link that stops its subtree first as it rises, and that link's slack.
    stops: Vec<(i128, u32)>,
}

pub fn measures(graph: &Graph) -> Measures {
    let nodes = graph.nodes();
    Measures {
        dimension: graph.zero(),
        // That of the box around the solutions.
        bits: graph.widths.iter().map(|width| u64::from(i128::BITS - width.leading_zeros())).sum(),
        step: ((graph.links.len() + 2 * nodes) * nodes.isqrt() / 3) as Work,
        repeats_sizes: true,
        bytes: graph.bytes() * 2,
        vertex_bytes: Bytes::of::<(Vertex, f64)>(1) + Bytes::of::<Node>(nodes),
    }
}

/// A point's height is the sum of its values, so a cone's sizes are those of the subtrees.
impl Polytope for Walk {
    type Vertex = Vertex;
    type Scratch = Scratch;

    fn measures(&self) -> Measures {
        measures(&self.graph)
    }

    fn perturb(&mut self, seed: u64, _: &Budget) -> Result<Option<Vertex>, Halt> {
        // The amounts on a path add up to less than a half, so rounding gives the integer vertex.
        let (most, mut rng) = ((1 << (self.scale - 1)) / self.nodes as i128 - 1, Rng::new(seed));
        let raised = |link: &Link| Link {
            slack: (link.slack << self.scale) + 1 + rng.below_wide(most),
            ..*link
        };
        self.links = self.graph.links.iter().map(raised).collect();
        self.lowest().map(Some)
    }

    fn visit(
        &self,
        vertex: Vertex,
        cone: &mut Cone,
        scratch: &mut Scratch,
        stack: &mut Vec<Vertex>,
    ) -> Result<Found, Halt> {
        let nodes = &vertex.nodes[..];
        self.measure(nodes, cone, scratch);
        self.ratio_tests(nodes, scratch)?;
        for node in members(!scratch.falling & u64::MAX >> (MAX_VARIABLES + 1 - self.nodes)) {
            let (slack, link) = scratch.stops[node];
            if self.leads_back(nodes, scratch, node) {
                stack.push(self.pivot(&vertex, &scratch.paths, node, link, slack));
            }
        }
        Ok(Found::Cone)
    }
}

impl Walk {
    pub fn new(graph: Graph) -> Self {
        let slacks = graph.links.iter().map(|link| link.slack.abs());
        let largest = slacks.chain(graph.widths.iter().copied()).fold(1, i128::max);
        Self { nodes: graph.nodes(), graph, links: Vec::new(), scale: VALUE_BITS - largest.ilog2() }
    }

    fn slack(&self, link: &Link, nodes: &[Node]) -> i128 {
        nodes[link.to].value + link.slack - nodes[link.from].value
    }

    /// Bellman and Ford's method.
    fn lowest(&self) -> Result<Vertex, Halt> {
        let zero = self.nodes - 1;
        let mut nodes: SmallVec<[Node; 16]> = SmallVec::from_elem(
            Node { value: i128::MIN, parent: zero as u32, link: u32::MAX },
            self.nodes,
        );
        nodes[zero].value = 0;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (index, link) in self.links.iter().enumerate() {
                let pusher = nodes[link.from].value;
                if pusher > i128::MIN && pusher - link.slack > nodes[link.to].value {
                    assert_ne!(link.to, zero, "there is a solution");
                    nodes[link.to] = Node {
                        value: pusher - link.slack,
                        parent: link.from as u32,
                        link: index as u32,
                    };
                    changed = true;
                }
            }
        }
        let tight = self.links.iter().filter(|link| self.slack(link, &nodes) == 0).count();
        if tight == zero { Ok(Vertex { nodes }) } else { Err(Halt::Tie) }
    }

    fn measure(
        &self,
        nodes: &[Node],
        cone: &mut Cone,
        Scratch { paths, falling, .. }: &mut Scratch,
    ) {
        let zero = self.nodes - 1;
        cone.sizes.clear();
        cone.sizes.resize(zero, 0);
        paths.clear();
        paths.extend((0..self.nodes).map(|node| {
            ancestors(nodes, node).fold(0, |path, above| {
                cone.sizes[above] += 1;
                path | 1 << above
            })
        }));
        let falls = |node: usize| self.links[nodes[node].link as usize].from == node;
        *falling = (0..zero).map(|node| u64::from(falls(node)) << node).sum();
        let rounded = |node: &Node| (node.value + (1 << (self.scale - 1))) >> self.scale;
        cone.apex = nodes.iter().map(rounded).sum();
        // 1 / (1 - q^-s) = -q^s / (1 - q^s).
        cone.is_negative = falling.count_ones() % 2 == 1;
        cone.apex += members(*falling).map(|node| i128::from(cone.sizes[node])).sum::<i128>();
        cone.sizes.sort_unstable();
    }

    /// A link stops the subtrees that hold its first node and not its second. Testing those that
    /// rise finds every tie, as each vertex but the lowest is reached by rising.
    fn ratio_tests(
        &self,
        nodes: &[Node],
        Scratch { paths, falling, stops, .. }: &mut Scratch,
    ) -> Result<(), Halt> {
        stops.clear();
        stops.resize(self.nodes, (i128::MAX, u32::MAX));
        let mut has_tie = false;
        for (index, link) in self.links.iter().enumerate() {
            let slack = self.slack(link, nodes);
            for node in members(paths[link.from] & !paths[link.to] & !*falling) {
                let stop = &mut stops[node];
                has_tie |= slack == stop.0;
                *stop =
                    std::hint::select_unpredictable(slack < stop.0, (slack, index as u32), *stop);
            }
        }
        if has_tie { Err(Halt::Tie) } else { Ok(()) }
    }

    /// Whether the link that stops `top` is the first falling one after it has replaced that of
    /// `top`. The path from it up to `top` is then turned over, so those links change between
    /// rising and falling.
    fn leads_back(
        &self,
        nodes: &[Node],
        Scratch { paths, falling, stops, .. }: &Scratch,
        top: usize,
    ) -> bool {
        let entering = stops[top].1;
        let turned = paths[self.links[entering as usize].from] & !paths[top];
        members(falling ^ turned).all(|node| nodes[node].link > entering)
    }

    fn pivot(
        &self,
        vertex: &Vertex,
        paths: &[u64],
        top: usize,
        entering: u32,
        slack: i128,
    ) -> Vertex {
        let (old, mut next) =
            (&vertex.nodes[..], Vertex { nodes: SmallVec::from_slice(&vertex.nodes) });
        for (node, path) in next.nodes.iter_mut().zip(paths) {
            node.value += std::hint::select_unpredictable(path >> top & 1 == 1, slack, 0);
        }
        let Link { from, to, .. } = self.links[entering as usize];
        let (mut parent, mut link) = (to as u32, entering);
        for node in ancestors(old, from) {
            (next.nodes[node].parent, next.nodes[node].link) = (parent, link);
            (parent, link) = (node as u32, old[node].link);
            if node == top {
                break;
            }
        }
        next
    }
}

/// A node and those above it, without zero.
fn ancestors(nodes: &[Node], node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| Some(nodes[node].parent as usize))
        .take_while(|&node| node + 1 < nodes.len())
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}
