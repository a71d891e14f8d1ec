//! An order for the variables, and the links that the first few have by way of the others.
//!
//! The variables are eliminated from the last to the first, after Fourier and Motzkin. For differences
//! that is exact in integers too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::engines::graph::part::{Part, RISE};
use crate::{Budget, Stopped};

/// A link in the maps here, in the list, and at both of its sites.
const PER_LINK: Bytes = Bytes(280);
const PER_VARIABLE: Bytes = Bytes(400);

/// Ties fall at random in both.
#[derive(Clone, Copy)]
pub enum Order {
    /// The reverse of the order of minimum degree, which fixes the whole shape first and the details last.
    /// It suits orders.
    Scattered,
    /// Maximum cardinality search, which takes the variable with the most neighbours placed. It suits
    /// walks.
    Compact,
}

pub struct Closure {
    /// For each variable, how many are placed before it.
    pub places: Vec<usize>,
    /// Those that are needed last come first.
    pub links: Vec<Link>,
    pub work: u64,
}

/// The first end is at most the second plus the slack. It is needed while from `first` to `last`
/// variables are placed.
pub struct Link {
    pub ends: [usize; 2],
    pub slack: i128,
    pub first: usize,
    pub last: usize,
}

impl Closure {
    pub fn of(part: &Part, order: Order, rng: &mut Rng, budget: &Budget) -> Result<Self, Stopped> {
        let variables = part.len();
        let mut held = part.links();
        budget.allow(PER_LINK * held + PER_VARIABLE * variables)?;
        // By its lower end, each link's upper end, with its slack and its last stage. No result depends
        // on the order within a map.
        let mut above = vec![HashMap::default(); variables];
        let mut below = vec![Vec::new(); variables];
        for (lower, pushes) in part.pushes[RISE].iter().enumerate() {
            above[lower].extend(pushes.iter().map(|push| (push.to, (push.slack, variables))));
            pushes.iter().for_each(|push| below[push.to].push(lower));
        }
        let ties = match order {
            Order::Scattered => Vec::from_iter((0..variables).map(|_| rng.next_u64())),
            Order::Compact => by_cardinality(part, rng),
        };
        let rank = |variable: usize, degree: usize| match order {
            // The ends of a chain are to go no sooner than its middle.
            Order::Scattered => Reverse((degree.max(4), ties[variable], variable)),
            Order::Compact => Reverse((0, ties[variable], variable)),
        };
        let degree = |it: usize, above: &[HashMap<_, _>], below: &[Vec<_>]| {
            above[it].len() + below[it].len()
        };
        let mut queue =
            BinaryHeap::from_iter((0..variables).map(|it| rank(it, degree(it, &above, &below))));

        let mut closure = Self { places: vec![variables; variables], links: Vec::new(), work: 0 };
        let mut first = variables;
        while let Some(entry @ Reverse((.., variable))) = queue.pop() {
            let is_current = entry == rank(variable, degree(variable, &above, &below));
            if !is_current || closure.places[variable] < variables {
                continue;
            }
            budget.step()?;
            let mut end =
                |ends, (slack, last)| closure.links.push(Link { ends, slack, first, last });
            let uppers = Vec::from_iter(std::mem::take(&mut above[variable]));
            let lowers = std::mem::take(&mut below[variable]);
            for &(upper, link) in &uppers {
                below[upper].retain(|&it| it != variable);
                end([variable, upper], link);
            }
            for &lower in &lowers {
                let link = above[lower].remove(&variable).expect("both ends have it");
                end([lower, variable], link);
                for &(upper, (more, _)) in uppers.iter().filter(|it| it.0 != lower) {
                    // With as much slack as the width, the ranges imply it.
                    let (slack, known) = (link.0 + more, above[lower].get(&upper).copied());
                    if slack < known.map_or(part.widths[lower], |it| it.0) {
                        above[lower].insert(upper, (slack, first - 1));
                        known
                            .map_or_else(|| below[upper].push(lower), |it| end([lower, upper], it));
                        held += 1;
                    }
                }
                budget.allow(PER_LINK * held + PER_VARIABLE * variables)?;
            }
            let neighbours = lowers.iter().copied().chain(uppers.iter().map(|it| it.0));
            queue.extend(neighbours.map(|it| rank(it, degree(it, &above, &below))));
            closure.work += ((lowers.len() + 8) * (uppers.len() + 8)) as u64;
            first -= 1;
            closure.places[variable] = first;
        }
        Ok(closure)
    }

    pub fn bytes(&self) -> Bytes {
        PER_LINK * self.links.len() + PER_VARIABLE * self.places.len()
    }
}

/// For each variable, how many come after it in a maximum cardinality search.
fn by_cardinality(part: &Part, rng: &mut Rng) -> Vec<u64> {
    let (neighbours, mut left) = (part.neighbours(), part.len() as u64);
    let (mut later, mut placed) = (vec![u64::MAX; part.len()], vec![0; part.len()]);
    let mut queue = BinaryHeap::from([(0, 0, rng.index(part.len()))]);
    while let Some((.., variable)) = queue.pop() {
        if later[variable] == u64::MAX {
            left -= 1;
            later[variable] = left;
            for &next in neighbours[variable].iter().filter(|&&it| later[it] == u64::MAX) {
                placed[next] += 1;
                queue.push((placed[next], rng.next_u64(), next));
            }
        }
    }
    later
}
