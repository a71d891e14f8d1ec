//! The lists of one layer, of the paths from the first node or of those to the last.

use super::key::{Key, Scale, Span};
use super::layer::Arcs;
use super::mass::Mass;
use super::merge::Merger;
use super::runs::{Entry, List, Runs};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

pub struct Side<K, M> {
    /// Each has a block of its own, as one vector would need twice the room while it grows.
    pub lists: Vec<List<K, M>>,
    pub bytes: Bytes,
}

impl<K: Key, M: Mass> Side<K, M> {
    /// At an end of the network, where there is one node at most, and only the empty path.
    pub fn end() -> Self {
        let list =
            [(K::ZERO, M::of_float(1.0)), (K::MAX, M::ZERO)].map(|(key, mass)| Entry { key, mass });
        Self { lists: vec![list.into()], bytes: Bytes::block::<Entry<K, M>>(2) }
    }

    /// In proportion to the entries that would cross these arcs.
    pub fn work(&self, arcs: &Arcs<K>) -> f64 {
        self.bytes.0 as f64 * arcs.items.len() as f64 / self.lists.len().max(1) as f64
    }

    /// The side one layer on. Its nodes have these arcs to the present ones, these spans to the far
    /// end, and so much mass that is settled without an arc.
    pub fn extended(
        &self,
        arcs: &Arcs<K>,
        onward: &[Span<K>],
        settled: impl Fn(usize) -> M,
        scale: Scale<K>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let budget = budget.reserve(Runs::<K, M>::room_for(arcs))?;
        let mut bytes = Bytes::block::<List<K, M>>(onward.len());
        budget.allow(bytes)?;
        let mut lists = Vec::with_capacity(onward.len());
        let (mut merger, mut list) = (Merger::new(scale), Vec::new());
        for (node, &span) in onward.iter().enumerate() {
            let (runs, mass) = Runs::open(arcs.of(node), &self.lists, span, scale);
            let mass = mass + settled(node);
            list.clear();
            merger.merge(runs, mass, &mut list, &budget.less(bytes))?;
            list.push(Entry { key: K::MAX, mass });
            bytes += Bytes::block::<Entry<K, M>>(list.len());
            budget.allow(bytes + merger.bytes() + Bytes::held(&list))?;
            lists.push(list[..].into());
        }
        Ok(Self { lists, bytes })
    }
}
