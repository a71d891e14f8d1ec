//! Rough numbers of states, which only choose among orders.

use std::ops::{Add, Sub};

/// The bits of a float below those that a logarithm keeps.
const DROPPED_BITS: u32 = 40;
/// Far beyond any table, and far below the end of the floats.
const HOPELESS: f64 = 1e200;

/// A logarithm, read off a float's bits so that it is the same on every platform.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Log(i64);

impl Log {
    pub const ONE: Self = Self(0);

    pub fn of(number: f64) -> Self {
        Self(((number.to_bits() - 1f64.to_bits()) >> DROPPED_BITS) as i64)
    }

    pub fn number(self) -> f64 {
        let Self(log) = self.clamp(Self::ONE, Self::of(HOPELESS));
        f64::from_bits(1f64.to_bits() + ((log as u64) << DROPPED_BITS))
    }
}

impl Add for Log {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Log {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// How many values a field takes.
#[derive(Clone, Copy, Default)]
pub struct Variety {
    /// From its least to its greatest.
    pub values: i64,
    /// To fill the variables that it depends on.
    pub ways: Log,
}

impl Variety {
    pub fn log(self) -> Log {
        Log::of(self.values as f64).min(self.ways)
    }
}

/// How many times fewer states there are once these fields are sorted.
pub fn saving(fields: impl Iterator<Item = Variety> + Clone) -> Log {
    let values = fields.clone().map(|it| it.log().number()).fold(1.0, f64::max);
    let multisets = |all: f64, (before, _)| all * (values + before as f64) / (before + 1) as f64;
    let sorted = fields.clone().enumerate().fold(1.0, multisets);
    (fields.fold(Log::ONE, |all, it| all + it.log()) - Log::of(sorted)).max(Log::ONE)
}
