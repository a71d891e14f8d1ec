//! Costs as the network sorts them: in one word where that tells enough apart, and else in two.

use std::ops::{Add, Shr, Sub};

use crate::fisher::logarithm::Log;
use crate::fisher::margins::Margins;

/// A cost in the units of a [`Scale`].
pub trait Key:
    Copy + Ord + Into<Log> + Add<Output = Self> + Sub<Output = Self> + Shr<u32, Output = Self>
{
    const ZERO: Self;
    const MAX: Self;

    fn of(units: Log) -> Self;
}

impl Key for i64 {
    const ZERO: Self = 0;
    const MAX: Self = Self::MAX;

    fn of(units: Log) -> Self {
        units as Self
    }
}

impl Key for i128 {
    const ZERO: Self = 0;
    const MAX: Self = Self::MAX;

    fn of(units: Log) -> Self {
        units
    }
}

/// Keeps as many places of a cost as leave room for a sum of three.
///
/// Each arc is rounded by half a unit at most. So the keys of paths that tie differ by no more than a
/// unit for each layer, and the error of the logarithms. Keys as close as that are merged. A merged
/// key is that of one of its paths, so among true ties the error does not grow. In one word a unit is
/// at most 2^-60 of the threshold, and in two nothing is rounded.
#[derive(Clone, Copy)]
pub struct Scale<K> {
    shift: u32,
    pub tolerance: K,
    /// The least key of a path that counts.
    pub threshold: K,
}

impl<K: Key> Scale<K> {
    pub fn new(margins: &Margins) -> Self {
        let shift = margins.threshold.max(1).ilog2().saturating_sub(K::MAX.into().ilog2() - 2);
        let rounding = margins.freedom() as Log + 1;
        let tolerance = K::of(rounding + (margins.error() >> shift));
        Self { shift, tolerance, threshold: K::of((margins.threshold >> shift) - rounding) }
    }

    pub fn key(self, cost: Log) -> K {
        K::of((cost + (1 << self.shift) / 2) >> self.shift)
    }

    pub fn cost(self, key: K) -> Log {
        key.into() << self.shift
    }
}

/// The least and the greatest of some keys.
#[derive(Clone, Copy)]
pub struct Span<K> {
    pub least: K,
    pub most: K,
}

impl<K: Key> Span<K> {
    /// Of the empty path.
    pub const END: Self = Self { least: K::ZERO, most: K::ZERO };

    pub fn empty(scale: Scale<K>) -> Self {
        Self { least: scale.threshold, most: K::ZERO }
    }

    /// Takes in the paths of another node, each one arc longer. Neither end passes the threshold, as
    /// it makes no difference by how much a path does.
    pub fn include(&mut self, other: Self, key: K, scale: Scale<K>) {
        self.least = self.least.min(other.least + key);
        self.most = self.most.max(other.most + key).min(scale.threshold);
    }

    /// A key that has some of the span below it, unless the span is one key.
    pub fn pivot(self) -> Option<K> {
        (self.least < self.most).then(|| self.most - ((self.most - self.least) >> 1))
    }
}
