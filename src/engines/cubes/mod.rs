//! Shares a system's solutions out among cubes, as in cube-and-conquer.
//!
//! A cube is a few cuts, each a bound on one variable. The largest cube is cut in two until there
//! are enough, where a lookahead says that both halves shrink most. The two halves of a cut take
//! each integer once, so the counts add up whatever the lookahead says.

mod guide;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};
use guide::Gain;
pub use guide::{Bound, Guide};

/// The lookahead tries so many variables, and for each so many values, by bisection.
const CANDIDATES: usize = 64;
const PROBES: usize = 8;

/// At most `most` cubes, from the largest. `each` is what the caller will hold for one.
pub fn cubes(
    mut guide: Guide,
    most: usize,
    each: Bytes,
    budget: &Budget,
) -> Result<Vec<Vec<Bound>>, Stopped> {
    let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, Vec::new()))]), Vec::new());
    let mut held = guide.bytes() + each;
    while open.len() + closed.len() < most
        && let Some(Reverse((gain, cube))) = open.pop()
    {
        guide.enter(&cube, budget)?;
        let Some(halves) = best_cut(&mut guide, budget)? else {
            closed.push((gain, cube));
            continue;
        };
        held += each + Bytes::block::<Bound>(4 * (cube.len() + 2));
        budget.allow(held)?;
        open.extend(halves.map(|(more, cut)| Reverse((gain + more, [&cube[..], &[cut]].concat()))));
    }
    budget.allow(held)?;
    closed.extend(open.into_iter().map(|Reverse(cube)| cube));
    closed.sort_unstable();
    Ok(closed.into_iter().map(|(_, cube)| cube).collect())
}

/// The two halves with the greatest product of gains, which is the rule of the solver march.
fn best_cut(guide: &mut Guide, budget: &Budget) -> Result<Option<[(Gain, Bound); 2]>, Stopped> {
    let merit = |halves: &[(Gain, Bound); 2]| u128::from(halves[0].0) * u128::from(halves[1].0);
    let mut best = None;
    let (mut leading_group, mut tried) = (None, 0);
    for rank in 0..guide.len() {
        let (group, variable) = guide.ranked(rank);
        // Each cube counts all other groups again, so cuts stay in the largest while they can.
        if best.is_some() && (tried >= CANDIDATES || leading_group != Some(group)) {
            break;
        }
        let (mut low, mut high) = guide.cut_values(variable).into_inner();
        (leading_group, tried) = (Some(group), tried + usize::from(low <= high));
        for _ in 0..PROBES {
            if low > high {
                break;
            }
            let value = low.midpoint(high);
            let [below, above] = Bound::after(variable, value);
            let gains = [guide.probe(below, budget)?, guide.probe(above, budget)?];
            if let [Some(first), Some(second)] = gains {
                let halves = [(first, below), (second, above)];
                best = [halves].into_iter().chain(best).max_by_key(merit);
            }
            // The half that gains more is the smaller. An empty one gains most.
            if gains[0].unwrap_or(Gain::MAX) > gains[1].unwrap_or(Gain::MAX) {
                low = value + 1;
            } else {
                high = value - 1;
            }
        }
    }
    Ok(best)
}
