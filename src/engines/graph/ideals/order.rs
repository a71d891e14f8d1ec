//! Reads a part as an order: every link says x <= y or x < y, once each variable is shifted.

use crate::engines::graph::part::{FALL, Part, RISE};

pub struct Order {
    /// What is added to each rise, to give the *level* that the order speaks of.
    pub shifts: Vec<i128>,
    /// For each variable, those that a link puts at or below it.
    pub below: Vec<Vec<usize>>,
    /// A linear extension: lesser variables come first.
    pub upwards: Vec<usize>,
    /// Stanley's labelling: the lesser of two linked variables comes first exactly if they may be
    /// equal. So variables can share a level exactly if they can join an ideal in this order.
    pub labelled: Vec<usize>,
    /// Runs of levels, from the lowest, within each of which the same variables may lie.
    pub stretches: Vec<Stretch>,
    /// The first and the last level that each variable's own bounds allow.
    bounds: Vec<(i128, i128)>,
}

#[derive(Clone, Copy)]
pub struct Stretch {
    pub start: i128,
    pub length: i128,
}

impl Order {
    /// It tries the variables as they were written, and as counted from either of their bounds.
    pub fn of(part: &Part) -> Option<Self> {
        let from_top = || part.widths.iter().map(|width| -width).collect();
        let candidates = [vec![0; part.len()], part.lows.clone(), from_top()];
        let orders = candidates.into_iter().filter_map(|shifts| Self::shifted(part, shifts));
        orders.min_by_key(|order| order.stretches.len())
    }

    fn shifted(part: &Part, shifts: Vec<i128>) -> Option<Self> {
        let links = || {
            part.pushes[RISE]
                .iter()
                .enumerate()
                .flat_map(|(from, pushes)| pushes.iter().map(move |push| (from, push)))
        };
        // The lesser variable, the greater, and how far apart they must be.
        let gaps = || {
            links().map(|(from, push)| (from, push.to, shifts[push.to] - shifts[from] - push.slack))
        };
        if !gaps().all(|(_, _, gap)| gap == 0 || gap == 1) {
            return None;
        }
        let upwards =
            topological(part.len(), gaps().map(|(lesser, greater, _)| (lesser, greater)))?;
        let by_label =
            |(lesser, greater, gap)| if gap == 0 { (lesser, greater) } else { (greater, lesser) };
        let labelled = topological(part.len(), gaps().map(by_label))?;
        let mut below = vec![Vec::new(); part.len()];
        gaps().for_each(|(lesser, greater, _)| below[greater].push(lesser));

        let own_bounds = |variable: usize| {
            let (low, high) = (shifts[variable], shifts[variable] + part.widths[variable]);
            let own = |side| part.has_own_bound(side, variable);
            (if own(RISE) { low } else { i128::MIN }, if own(FALL) { high } else { i128::MAX })
        };
        let bounds: Vec<_> = (0..part.len()).map(own_bounds).collect();
        let lows = bounds.iter().map(|&(low, _)| low).filter(|&low| low > i128::MIN);
        let ends = bounds.iter().filter_map(|&(_, high)| high.checked_add(1));
        let mut breaks: Vec<_> = lows.chain(ends).collect();
        breaks.sort_unstable();
        breaks.dedup();
        let stretch = |pair: &[i128]| Stretch { start: pair[0], length: pair[1] - pair[0] };
        let stretches = breaks.windows(2).map(stretch).collect();
        Some(Self { shifts, below, upwards, labelled, stretches, bounds })
    }

    pub fn allows(&self, variable: usize, stretch: Stretch) -> bool {
        let (low, high) = self.bounds[variable];
        (low..=high).contains(&stretch.start)
    }

    /// The last stretch, if no variable's own bound ends below it.
    pub fn shared_top(&self) -> Option<Stretch> {
        let last = *self.stretches.last()?;
        self.bounds.iter().all(|&(_, high)| high >= last.start).then_some(last)
    }

    /// How many levels of a stretch can be in use at once.
    pub fn most_levels(&self, stretch: Stretch) -> usize {
        stretch.length.min(self.shifts.len() as i128) as usize
    }
}

/// Kahn's method: the nodes with each arc's first before its second, unless there is a cycle.
fn topological(nodes: usize, arcs: impl Iterator<Item = (usize, usize)>) -> Option<Vec<usize>> {
    let (mut after, mut waiting) = (vec![Vec::new(); nodes], vec![0; nodes]);
    for (first, second) in arcs {
        after[first].push(second);
        waiting[second] += 1;
    }
    let mut order: Vec<_> = (0..nodes).filter(|&node| waiting[node] == 0).collect();
    for done in 0..nodes {
        for &next in &after[*order.get(done)?] {
            waiting[next] -= 1;
            order.extend((waiting[next] == 0).then_some(next));
        }
    }
    Some(order)
}
