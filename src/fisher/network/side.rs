//! The lists of one layer, of the paths from the first node or of those to the last.

use super::layer::{Arcs, Key, Scale, Span};
use super::mass::Mass;
use super::merge::Merger;
use super::runs::{Entry, List, Runs};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

pub struct Side<M> {
    /// Each has a block of its own, as one vector would need twice the room while it grows.
    pub lists: Vec<List<M>>,
    pub bytes: Bytes,
}

impl<M: Mass> Side<M> {
    /// At an end of the network, where there is one node at most, and only the empty path.
    pub fn end() -> Self {
        let list =
            [(0, M::of_float(1.0)), (Key::MAX, M::ZERO)].map(|(key, mass)| Entry { key, mass });
        Self { lists: vec![list.into()], bytes: Bytes::block::<Entry<M>>(2) }
    }

    /// In proportion to the entries that would cross these arcs.
    pub fn work(&self, arcs: &Arcs) -> f64 {
        self.bytes.0 as f64 * arcs.items.len() as f64 / self.lists.len().max(1) as f64
    }

    /// The side one layer on. Its nodes have these arcs to the present ones, these spans to the far
    /// end, and so much mass that is settled without an arc.
    pub fn extended(
        &self,
        arcs: &Arcs,
        onward: &[Span],
        settled: impl Fn(usize) -> M,
        scale: Scale,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut bytes = Bytes::block::<List<M>>(onward.len());
        budget.allow(bytes)?;
        let mut lists = Vec::with_capacity(onward.len());
        let (mut merger, mut list) = (Merger::new(scale), Vec::new());
        for (node, &span) in onward.iter().enumerate() {
            let (runs, mass) = Runs::open(arcs.of(node), &self.lists, span, scale);
            let mass = mass + settled(node);
            list.clear();
            merger.merge(runs, mass, &mut list, &budget.less(bytes))?;
            list.push(Entry { key: Key::MAX, mass });
            bytes += Bytes::block::<Entry<M>>(list.len());
            budget.allow(bytes + merger.bytes() + Bytes::held(&list))?;
            lists.push(list[..].into());
        }
        Ok(Self { lists, bytes })
    }
}
