//! Turns a bounded system into independent parts: tied variables merged, implied constraints dropped.

use super::implied::drop_implied;
use super::part::{Part, Push};
use super::{Constraint, System};
use crate::{Budget, Stopped};

#[derive(Clone, Debug)]
pub struct Simplified {
    pub parts: Vec<Part>,
    /// Each variable's lowest value, and unless it is fixed, the part and the place there that hold its rise.
    origins: Vec<(i128, Option<(usize, usize)>)>,
}

impl Simplified {
    /// `ranges` are the tight bounds of the system's nodes.
    pub fn of(system: &System, ranges: &[(i128, i128)], budget: &Budget) -> Result<Self, Stopped> {
        let width = |node: usize| ranges[node].1 - ranges[node].0;
        let push = |rule: &Constraint| {
            let (from, to) = (rule.left as usize, rule.right as usize);
            let slack = ranges[to].0 + i128::from(rule.weight) - ranges[from].0;
            // With more slack than that, the ranges alone imply the constraint.
            (slack < width(from)).then_some((from, Push { to, slack }))
        };
        let pushes = || system.constraints.iter().filter_map(push);

        // Variables on a cycle without slack move as one.
        let leaders = strong_components(
            ranges.len(),
            pushes().filter(|(_, push)| push.slack == 0).map(|(from, push)| (from, push.to)),
        );
        let mut rises = vec![Vec::new(); ranges.len()];
        for (from, push) in pushes().filter(|(from, push)| leaders[*from] != leaders[push.to]) {
            rises[leaders[from]].push(Push { to: leaders[push.to], ..push });
        }
        for pushes in &mut rises {
            pushes.sort_unstable_by_key(|push| (push.to, push.slack));
            pushes.dedup_by_key(|push| push.to);
        }
        drop_implied(&mut rises, budget)?;

        let whole = Part::new((0..ranges.len()).map(width).collect(), rises);
        let neighbours = whole.neighbours();
        let (mut places, mut parts) = (vec![None; ranges.len()], Vec::new());
        for first in (0..ranges.len()).filter(|&node| leaders[node] == node && width(node) > 0) {
            if places[first].is_some() {
                continue;
            }
            places[first] = Some((parts.len(), 0));
            let (mut members, mut visited) = (vec![first], 0);
            while let Some(&member) = members.get(visited) {
                visited += 1;
                for &next in &neighbours[member] {
                    places[next].get_or_insert_with(|| {
                        members.push(next);
                        (parts.len(), members.len() - 1)
                    });
                }
            }
            parts.push(whole.restricted(&members, |node| places[node].map(|(_, place)| place)));
        }
        Ok(Self { parts, origins: (1..ranges.len()).map(|node| (ranges[node].0, places[leaders[node]])).collect() })
    }

    /// The system's solution, given the rise at each place of each part.
    pub fn solution(&self, rise: impl Fn(usize, usize) -> i128) -> Vec<i128> {
        self.origins.iter().map(|&(low, place)| low + place.map_or(0, |(part, place)| rise(part, place))).collect()
    }
}

/// For each node, one node that stands for its strongly connected component. Kosaraju's method.
fn strong_components(nodes: usize, arcs: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let (mut forward, mut backward) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
    for (from, to) in arcs {
        forward[from].push(to);
        backward[to].push(from);
    }
    let (mut seen, mut finished, mut path) = (vec![false; nodes], Vec::new(), Vec::new());
    for root in 0..nodes {
        path.extend((!std::mem::replace(&mut seen[root], true)).then_some(root));
        while let Some(&node) = path.last() {
            match forward[node].pop() {
                Some(next) => path.extend((!std::mem::replace(&mut seen[next], true)).then_some(next)),
                None => finished.extend(path.pop()),
            }
        }
    }
    let mut leaders = vec![usize::MAX; nodes];
    for &leader in finished.iter().rev() {
        path.push(leader);
        while let Some(node) = path.pop() {
            if leaders[node] == usize::MAX {
                leaders[node] = leader;
                path.append(&mut backward[node]);
            }
        }
    }
    leaders
}
