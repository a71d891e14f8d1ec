//! Counts of components, in a table of fixed size. An entry holds its whole key, so a clash only
//! loses a count and never gives a wrong one.

use std::sync::Mutex;

use crate::base::bytes::Bytes;
use crate::engines::graph::set::Set;

/// The empty set is no component, so it marks a free slot.
#[derive(Clone, Copy)]
pub struct Entry<const W: usize> {
    pub set: Set<W>,
    pub count: u64,
}

impl<const W: usize> Entry<W> {
    pub const FREE: Self = Self { set: Set::EMPTY, count: 0 };
}

/// The slot of a set among so many.
#[inline(always)]
pub fn slot<const W: usize>(set: Set<W>, slots: usize) -> usize {
    (((set.digest() >> 32) * slots as u64) >> 32) as usize
}

/// A cache for all threads. A slot that another thread holds counts as a miss.
pub struct Shared<const W: usize>(Vec<Mutex<Entry<W>>>);

impl<const W: usize> Shared<W> {
    pub const SLOT: Bytes = Bytes::of::<Mutex<Entry<W>>>(1);

    pub fn new(slots: usize) -> Self {
        Self((0..slots.max(1)).map(|_| Mutex::new(Entry::FREE)).collect())
    }

    pub fn slots(&self) -> usize {
        self.0.len()
    }

    /// Takes over what another cache holds.
    pub fn absorb(&self, other: Self) {
        let entries = other.0.into_iter().filter_map(|slot| slot.into_inner().ok());
        entries.filter(|entry| !entry.set.is_empty()).for_each(|entry| self.put(entry));
    }

    #[inline(always)]
    pub fn get(&self, set: Set<W>) -> Option<u64> {
        let entry = self.0[slot(set, self.0.len())].try_lock().ok()?;
        (entry.set == set).then_some(entry.count)
    }

    #[inline(always)]
    pub fn put(&self, entry: Entry<W>) {
        if let Ok(mut slot) = self.0[slot(entry.set, self.0.len())].try_lock() {
            *slot = entry;
        }
    }
}
