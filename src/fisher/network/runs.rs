//! The paths between a node and one end of the network, as sorted runs of keys.

use super::key::{Key, Scale, Span};
use super::layer::{Arc, Arcs};
use super::mass::Mass;
use crate::base::bytes::Bytes;

/// In a node's list, the mass is that of this key and all greater ones, so that any tail is one
/// look-up. A list ends with `K::MAX`, for the paths that count however they go on.
#[derive(Clone, Copy)]
pub struct Entry<K, M> {
    pub key: K,
    pub mass: M,
}

pub type List<K, M> = Box<[Entry<K, M>]>;

/// A piece of a neighbour's list, and the arc that leads there.
#[derive(Clone, Copy)]
pub struct Run<'a, K, M> {
    /// At least two, of which the last only closes the piece.
    entries: &'a [Entry<K, M>],
    key: K,
    mass: M,
}

impl<K: Key, M: Mass> Run<'_, K, M> {
    /// The paths over the arc, each with its own mass.
    ///
    /// The rounding of a tail can be large beside one path's mass. But those errors cancel in a sum
    /// over a tail, and every sum that is taken is one.
    #[inline]
    pub fn paths(self) -> impl Iterator<Item = Entry<K, M>> {
        self.entries.windows(2).map(move |pair| Entry {
            key: pair[0].key + self.key,
            mass: (pair[0].mass - pair[1].mass) * self.mass,
        })
    }
}

pub struct Runs<'a, K, M>(pub Vec<Run<'a, K, M>>);

impl<'a, K: Key, M: Mass> Runs<'a, K, M> {
    /// The paths over these arcs whose fate depends on how they go on, which `onward` spans. Also
    /// gives the mass of those that count in any case.
    pub fn open(
        arcs: &[Arc<K>],
        lists: &'a [List<K, M>],
        onward: Span<K>,
        scale: Scale<K>,
    ) -> (Self, M) {
        let (mut runs, mut settled) = (Vec::with_capacity(arcs.len()), M::ZERO);
        for &Arc { node, key } in arcs {
            let list = &*lists[node as usize];
            let below = |rest: K| {
                let bound = scale.threshold - rest - key;
                if list[0].key >= bound { 0 } else { list.partition_point(|it| it.key < bound) }
            };
            let (start, end) = (below(onward.most), below(onward.least));
            let mass = M::of_cost(scale.cost(key));
            settled = settled + mass * list[end].mass;
            if start < end {
                runs.push(Run { entries: &list[start..=end], key, mass });
            }
        }
        (Self(runs), settled)
    }

    /// The most that `open` takes for any one node.
    pub fn room_for(arcs: &Arcs<K>) -> Bytes {
        Bytes::block::<Run<K, M>>(arcs.most_of_a_node())
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::block::<Run<K, M>>(self.0.len())
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|run| run.entries.len() - 1).sum()
    }

    pub fn mass(&self) -> M {
        let own = |run: &Run<K, M>| run.entries[0].mass - run.entries[run.entries.len() - 1].mass;
        self.0.iter().fold(M::ZERO, |sum, run| sum + own(run) * run.mass)
    }

    /// The least and the greatest key, unless there is no path.
    pub fn span(&self) -> Option<Span<K>> {
        let least = self.0.iter().map(|run| run.entries[0].key + run.key).min()?;
        let most =
            self.0.iter().map(|run| run.entries[run.entries.len() - 2].key + run.key).max()?;
        Some(Span { least, most })
    }

    /// The paths below this key, and the others.
    pub fn split(self, pivot: K) -> [Self; 2] {
        let mut halves = [(); 2].map(|()| Self(Vec::with_capacity(self.0.len())));
        for run in self.0 {
            let open = &run.entries[..run.entries.len() - 1];
            let at = open.partition_point(|it| it.key + run.key < pivot);
            for (half, entries) in halves.iter_mut().zip([&run.entries[..=at], &run.entries[at..]])
            {
                half.0.extend((entries.len() > 1).then_some(Run { entries, ..run }));
            }
        }
        halves
    }
}
