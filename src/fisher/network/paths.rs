//! The keys of the paths between a node and one end of the network, as a sorted list.

use super::layer::{Arc, Key, Scale, Slices, Span};
use super::mass::Mass;
use super::room::make_room;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// In a node's list, the mass is that of this key and all greater ones. The list ends with
/// `Key::MAX`, for the paths that count however they go on.
#[derive(Clone, Copy)]
pub struct Entry<M> {
    pub key: Key,
    pub mass: M,
}

/// The open part of a neighbour's list, as seen through an arc. Its last entry is not part of it.
pub struct Run<'a, M> {
    pub entries: &'a [Entry<M>],
    pub key: Key,
    pub mass: M,
}

/// The paths of one node, before they are merged.
pub struct Runs<'a, M> {
    pub runs: Vec<Run<'a, M>>,
    /// The mass of those that count however they go on.
    pub settled: M,
}

impl<'a, M: Mass> Runs<'a, M> {
    /// `onward` spans the ways to go on. Paths that count with none of them are left out.
    pub fn new(
        arcs: &[Arc],
        lists: &'a Slices<Entry<M>>,
        onward: Span,
        mut settled: M,
        scale: Scale,
    ) -> Self {
        let mut runs = Vec::with_capacity(arcs.len());
        for &Arc { node, key } in arcs {
            let list = lists.of(node as usize);
            let below =
                |rest: Key| list.partition_point(|it| it.key < scale.threshold - rest - key);
            let (start, end) = (below(onward.most), below(onward.least));
            let mass = M::of_cost(scale.cost(key));
            settled = settled + mass * list[end].mass;
            if start < end {
                runs.push(Run { entries: &list[start..=end], key, mass });
            }
        }
        Self { runs, settled }
    }

    pub fn len(&self) -> usize {
        self.runs.iter().map(|run| run.entries.len() - 1).sum()
    }

    /// Appends the node's list.
    pub fn merge(
        &self,
        list: &mut Vec<Entry<M>>,
        scale: Scale,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        budget.step()?;
        let budget = budget.reserve(Bytes::of::<Entry<M>>(self.len()))?;
        let mut all = Vec::with_capacity(self.len());
        for run in &self.runs {
            all.extend(run.entries.windows(2).map(|it| Entry {
                key: it[0].key + run.key,
                mass: (it[0].mass - it[1].mass) * run.mass,
            }));
        }
        all.sort_unstable_by_key(|it| it.key);
        all.dedup_by(|a, b| {
            a.key - b.key <= scale.tolerance && {
                b.mass = b.mass + a.mass;
                true
            }
        });
        let mut sum = self.settled;
        for it in all.iter_mut().rev() {
            sum = sum + it.mass;
            it.mass = sum;
        }
        make_room(list, all.len() + 1, &budget)?;
        list.extend(all);
        list.push(Entry { key: Key::MAX, mass: self.settled });
        Ok(())
    }

    pub fn join(&self, other: &Self, scale: Scale, budget: &Budget) -> Result<M, Stopped> {
        let (mut a, mut b) = (Vec::new(), Vec::new());
        self.merge(&mut a, scale, budget)?;
        other.merge(&mut b, scale, budget)?;
        let (mut at, mut sum) = (b.len() - 1, self.settled * b[0].mass);
        for it in a.windows(2) {
            while at > 0 && b[at - 1].key + it[0].key >= scale.threshold {
                at -= 1;
            }
            sum = sum + (it[0].mass - it[1].mass) * b[at].mass;
        }
        Ok(sum)
    }
}
