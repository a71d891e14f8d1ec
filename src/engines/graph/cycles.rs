//! How much a cycle of the constraint graph can weigh, with its edges taken in either direction.

use std::collections::VecDeque;

use super::adjacency::Adjacency;
use super::constraints::Edge;

/// A bound on the size of every simple cycle's weight. Shifting a variable changes no such weight,
/// so it also tries the shifts that leave no constant on a spanning tree.
pub fn heaviest_cycle(edges: &[Edge], nodes: usize) -> i128 {
    bound(edges, &vec![0; nodes]).min(bound(edges, &tree_shifts(edges, nodes)))
}

/// A simple cycle meets each node at two edges at most.
fn bound(edges: &[Edge], shifts: &[i128]) -> i128 {
    let mut heaviest = vec![[0; 2]; shifts.len()];
    for &Edge { left, right, weight, .. } in edges {
        let weight = weight + shifts[right as usize] - shifts[left as usize];
        // An edge at zero is counted there alone. Any other is counted at both its ends.
        let ends = if left == 0 || right == 0 { &[0][..] } else { &[left, right] };
        for &end in ends {
            let [first, second] = &mut heaviest[end as usize];
            *second = weight.abs().max(*second);
            if second > first {
                std::mem::swap(first, second);
            }
        }
    }
    let both = |pair: &[i128; 2]| pair[0] + pair[1];
    both(&heaviest[0]) + heaviest[1..].iter().map(both).sum::<i128>() / 2
}

/// By breadth-first search from zero. What it does not reach is not shifted.
fn tree_shifts(edges: &[Edge], nodes: usize) -> Vec<i128> {
    let ends = |(at, edge): (usize, &Edge)| [(edge.left as usize, at), (edge.right as usize, at)];
    let edges_at = Adjacency::new(nodes, edges.iter().enumerate().flat_map(ends));
    let (mut shifts, mut queue) = (vec![None; nodes], VecDeque::from([(0, 0)]));
    shifts[0] = Some(0);
    while let Some((node, shift)) = queue.pop_front() {
        for Edge { left, right, weight, .. } in edges_at.of(node).map(|at| edges[at]) {
            let (next, sign) = if right as usize == node { (left, 1) } else { (right, -1) };
            let shift = shift + sign * weight;
            if shifts[next as usize].is_none() {
                shifts[next as usize] = Some(shift);
                queue.push_back((next as usize, shift));
            }
        }
    }
    shifts.into_iter().map(|shift| shift.unwrap_or(0)).collect()
}
