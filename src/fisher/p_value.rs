//! A probability that may be far smaller than any float.

use std::f64::consts::LN_10;
use std::fmt;

use super::logarithm::{Log, ln, to_float};

/// A p-value, which is above 0 and at most 1. It prints with 10 significant digits, as
/// `0.7826849390` or, below 0.0001, as `2.378830296e-18`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PValue {
    ln: Log,
}

impl PValue {
    pub(super) fn of_cost(cost: Log) -> Self {
        // Rounding can put a sum of all tables to either side of 1.
        Self { ln: if to_float(cost) < 1e-13 { 0 } else { -cost } }
    }

    /// The value as a float, which loses digits below 10^-308 and is 0 below 10^-324.
    pub fn to_f64(self) -> f64 {
        to_float(self.ln).exp()
    }

    /// The logarithm to base 10, which is always finite.
    pub fn log10(self) -> f64 {
        to_float(self.ln) / LN_10
    }
}

impl fmt::Display for PValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut power = self.ln.div_euclid(ln(10));
        let mut digits = (to_float(self.ln.rem_euclid(ln(10))).exp() * 1e9).round() as u64;
        if digits >= 10_000_000_000 {
            (digits, power) = (digits / 10, power + 1);
        }
        let (first, rest) = (digits / 1_000_000_000, digits % 1_000_000_000);
        f.pad(&match power {
            0 => format!("{first}.{rest:09}"),
            -4..0 => format!("0.{}{digits}", "0".repeat((-1 - power) as usize)),
            _ => format!("{first}.{rest:09}e{power}"),
        })
    }
}

impl fmt::Debug for PValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PValue({self})")
    }
}
