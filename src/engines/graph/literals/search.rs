//! One thread's search: the ideals of a set are those without a pivot and those with it.

use dashu_int::UBig;
use fearless_simd::{Level, Simd, dispatch};
use foldhash::HashMap;

use super::cache::{self, Entry, Shared};
use super::poset::{Component, Poset};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::engines::graph::set::Set;
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

/// Components up to this size go to a small cache of the thread's own, which stays near the
/// processor. For them a trip to main memory costs as much as counting again.
const SMALL: u32 = 20;
/// How much is done between two looks at the budget.
const BATCH: Work = 20_000;

/// Why a search ended without a count.
#[derive(Clone, Copy)]
pub enum Halt {
    /// The count has more than 64 bits.
    Overflow,
    Paused,
    Stopped(Stopped),
}

pub struct Search<'a, const W: usize> {
    poset: &'a Poset<W>,
    shared: &'a Shared<W>,
    own: &'a mut [Entry<W>],
    /// The counts of more than 64 bits.
    large: HashMap<Set<W>, UBig>,
    large_bytes: Bytes,
    pub work: Work,
    next_check: Work,
    allowance: Work,
    budget: &'a Budget,
}

impl<'a, const W: usize> Search<'a, W> {
    pub fn new(
        poset: &'a Poset<W>,
        shared: &'a Shared<W>,
        own: &'a mut [Entry<W>],
        allowance: Work,
        budget: &'a Budget,
    ) -> Self {
        let (large, large_bytes) = (HashMap::default(), Bytes::ZERO);
        Self { poset, shared, own, large, large_bytes, work: 0, next_check: 0, allowance, budget }
    }

    /// The ideals of a set. It works in machine words, and only above those in big numbers.
    pub fn count(&mut self, mut set: Set<W>) -> Result<UBig, Halt> {
        let mut product = UBig::ONE;
        while let Some(component) = self.poset.component(set) {
            set = set - component.set;
            if let Some(known) = self.large.get(&component.set) {
                product *= known;
                continue;
            }
            match dispatch!(Level::new(), simd => self.count_small(simd, component.set)) {
                Err(Halt::Overflow) => {
                    let [without, with] = self.poset.branches(component.set, component.pivot);
                    let count = self.count(without)? + self.count(with)?;
                    product *= &count;
                    self.large_bytes += Bytes::of::<(Set<W>, UBig)>(4) + Exact.heap_bytes(&count);
                    self.budget.allow(self.large_bytes).map_err(Halt::Stopped)?;
                    self.large.insert(component.set, count);
                }
                count => product *= count?,
            }
        }
        Ok(product)
    }

    /// The vector level only matters for its instruction that counts bits.
    fn count_small<S: Simd>(&mut self, simd: S, set: Set<W>) -> Result<u64, Halt> {
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut rest, mut product) = (set, 1u64);
                while let Some(component) = self.poset.component(rest) {
                    rest = rest - component.set;
                    let count = self.count_component(simd, component)?;
                    product = product.checked_mul(count).ok_or(Halt::Overflow)?;
                }
                Ok(product)
            },
        )
    }

    #[inline(always)]
    fn count_component<S: Simd>(&mut self, simd: S, component: Component<W>) -> Result<u64, Halt> {
        let Component { set, pivot, degree, degrees } = component;
        let size = set.len();
        if degrees == size * size {
            // A chain.
            return Ok(u64::from(size) + 1);
        }
        if degree == size && degrees == 3 * size - 2 && size <= u64::BITS {
            // A star.
            return Ok((1 << (size - 1)) + 1);
        }
        self.work += Work::from(size) * W as Work / 8 + 2;
        let slot = cache::slot(set, self.own.len());
        let known = match size <= SMALL {
            true => (self.own[slot].set == set).then_some(self.own[slot].count),
            false => self.shared.get(set),
        };
        if let Some(count) = known {
            return Ok(count);
        }
        if self.work >= self.next_check {
            self.check()?;
        }
        let [without, with] = self.poset.branches(set, pivot);
        let count = self.count_small(simd, without)?.checked_add(self.count_small(simd, with)?);
        let entry = Entry { set, count: count.ok_or(Halt::Overflow)? };
        if size <= SMALL {
            self.own[slot] = entry
        } else {
            self.shared.put(entry)
        }
        Ok(entry.count)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        self.next_check = self.work + BATCH;
        self.budget.step().map_err(Halt::Stopped)?;
        if self.work > self.allowance { Err(Halt::Paused) } else { Ok(()) }
    }
}
