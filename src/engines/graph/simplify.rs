//! Turns a bounded system into independent parts: tied variables merged, implied constraints
//! dropped.

use super::adjacency::{Adjacency, postorder};
use super::constraints::{ConstraintGraph, Edge};
use super::implied::drop_implied;
use super::part::{Part, Push};
use crate::base::bytes::Bytes;
use crate::engines::portfolio::{Origin, Place};
use crate::{Budget, Stopped};

/// An edge, as a push from both sides, in the graphs here, and in a search's heap.
const PER_PUSH: Bytes = Bytes(112);
/// A node's range, origin and lists, also as a part of its own.
const PER_NODE: Bytes = Bytes(480);

#[derive(Clone, Debug)]
pub struct Simplified {
    pub parts: Vec<Part>,
    /// Each variable is its lowest value, plus a rise unless it is fixed.
    pub origins: Vec<Origin>,
}

impl Simplified {
    /// `ranges` are the tight bounds of the graph's nodes.
    pub fn of(
        graph: &ConstraintGraph,
        ranges: &[(i128, i128)],
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let nodes = ranges.len();
        let width = |node: usize| ranges[node].1 - ranges[node].0;
        let push = |edge: &Edge| {
            let (from, to) = (edge.left as usize, edge.right as usize);
            let slack = ranges[to].0 + edge.weight - ranges[from].0;
            debug_assert!(slack >= 0, "the lower bounds are a solution");
            // With more slack than that, the ranges alone imply the constraint.
            (slack < width(from)).then_some((from, Push { to, slack }))
        };
        let pushes = graph.edges.iter().filter_map(push);
        budget.allow(
            Bytes::held(&graph.edges) + PER_PUSH * pushes.clone().count() + PER_NODE * nodes,
        )?;

        // Variables on a cycle without slack move as one.
        let tight = pushes.clone().filter(|(_, push)| push.slack == 0);
        let leaders = strong_components(nodes, tight.map(|(from, push)| (from, push.to)));
        let mut rises = vec![Vec::new(); nodes];
        for (from, push) in pushes.filter(|(from, push)| leaders[*from] != leaders[push.to]) {
            rises[leaders[from]].push(Push { to: leaders[push.to], ..push });
        }
        for pushes in &mut rises {
            pushes.sort_unstable_by_key(|push| (push.to, push.slack));
            pushes.dedup_by_key(|push| push.to);
            pushes.shrink_to_fit();
        }
        drop_implied(&mut rises, budget)?;

        let open = (0..nodes).filter(|&node| leaders[node] == node && width(node) > 0);
        let (groups, places) = connected_components(&rises, open);
        let part = |members: Vec<usize>| {
            let mut own: Vec<_> =
                members.iter().map(|&node| std::mem::take(&mut rises[node])).collect();
            for push in own.iter_mut().flatten() {
                push.to = places[push.to].expect("only open variables are pushed").index as usize;
            }
            let lows = members.iter().map(|&node| ranges[node].0).collect();
            Part::new(lows, members.into_iter().map(width).collect(), own)
        };
        let parts = groups.into_iter().map(part).collect();
        let origin = |node: usize| Origin {
            offset: ranges[node].0,
            is_negated: false,
            place: places[leaders[node]],
        };
        Ok(Self { parts, origins: (1..nodes).map(origin).collect() })
    }
}

/// The members of each component that holds one of `seeds`, in breadth-first order, and each node's
/// place among them.
fn connected_components(
    rises: &[Vec<Push>],
    seeds: impl Iterator<Item = usize>,
) -> (Vec<Vec<usize>>, Vec<Option<Place>>) {
    let both_ways =
        |from: usize| rises[from].iter().flat_map(move |push| [(from, push.to), (push.to, from)]);
    let links = Adjacency::new(rises.len(), (0..rises.len()).flat_map(both_ways));
    let (mut groups, mut places) = (Vec::new(), vec![None; rises.len()]);
    for seed in seeds {
        if places[seed].is_some() {
            continue;
        }
        let part = groups.len() as u32;
        places[seed] = Some(Place { part, index: 0 });
        let (mut members, mut visited) = (vec![seed], 0);
        while let Some(&member) = members.get(visited) {
            visited += 1;
            for next in links.of(member) {
                if places[next].is_none() {
                    places[next] = Some(Place { part, index: members.len() as u32 });
                    members.push(next);
                }
            }
        }
        groups.push(members);
    }
    (groups, places)
}

/// For each node, one node that stands for its strongly connected component. Kosaraju's method.
fn strong_components(
    nodes: usize,
    arcs: impl DoubleEndedIterator<Item = (usize, usize)> + Clone,
) -> Vec<usize> {
    const UNSET: usize = usize::MAX;
    let forward = Adjacency::new(nodes, arcs.clone());
    let backward = Adjacency::new(nodes, arcs.map(|(from, to)| (to, from)));
    let finished = postorder(nodes, |node| forward.of(node));
    let (mut leaders, mut reached) = (vec![UNSET; nodes], Vec::new());
    for &leader in finished.iter().rev() {
        reached.push(leader);
        while let Some(node) = reached.pop() {
            if leaders[node] == UNSET {
                leaders[node] = leader;
                reached.extend(backward.of(node));
            }
        }
    }
    leaders
}
