//! Probabilities, as floats where those suffice.

use std::ops::{Add, Mul, Sub};

use crate::fisher::logarithm::{LN_2, Log, from_float, to_float};

pub trait Mass:
    Copy + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    const ZERO: Self;

    fn of_cost(cost: Log) -> Self;
    fn of_float(value: f64) -> Self;
    fn cost(self) -> Log;
}

impl Mass for f64 {
    const ZERO: Self = 0.0;

    fn of_cost(cost: Log) -> Self {
        to_float(-cost).exp()
    }

    fn of_float(value: f64) -> Self {
        value
    }

    fn cost(self) -> Log {
        -from_float(self.ln())
    }
}

/// A float with an exponent of its own, which does not underflow.
#[derive(Clone, Copy, PartialEq)]
pub struct Wide {
    /// From 1 to 2, or 0.
    mantissa: f64,
    exponent: i64,
}

/// 0 if that is too small for a float.
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023).max(0) as u64) << 52)
}

impl Wide {
    fn new(value: f64, exponent: i64) -> Self {
        if value <= 0.0 {
            return Self::ZERO;
        }
        let own = (value.to_bits() >> 52) as i64 - 1023;
        Self { mantissa: value * power_of_two(-own), exponent: exponent + own }
    }

    fn in_units_of(self, exponent: i64) -> f64 {
        self.mantissa * power_of_two(self.exponent - exponent)
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let top = self.exponent.max(other.exponent);
        Self::new(self.in_units_of(top) + other.in_units_of(top), top)
    }
}

impl Sub for Wide {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let top = self.exponent.max(other.exponent);
        Self::new(self.in_units_of(top) - other.in_units_of(top), top)
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Mass for Wide {
    const ZERO: Self = Self { mantissa: 0.0, exponent: i64::MIN / 4 };

    fn of_cost(cost: Log) -> Self {
        Self::new(f64::of_cost(cost % LN_2), -(cost / LN_2) as i64)
    }

    fn of_float(value: f64) -> Self {
        Self::new(value, 0)
    }

    fn cost(self) -> Log {
        self.mantissa.cost() - Log::from(self.exponent) * LN_2
    }
}
