//! Rational numbers of any size.

use std::fmt;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, Sign, UBig};
use dashu_ratio::RBig;

use crate::Natural;

/// A rational number in lowest terms. It prints as `-37/10`, or as `4` if it is whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(pub(crate) RBig);

impl Fraction {
    pub(crate) fn new(numerator: IBig, denominator: UBig) -> Self {
        Self(RBig::from_parts(numerator, denominator))
    }

    pub(crate) fn over(self, divisor: u64) -> Self {
        Self(self.0 / UBig::from(divisor))
    }

    /// Such as `7/2 = 3.5` or `22/7 ≈ 3.143`, or just a whole number.
    pub(crate) fn with_decimals(&self) -> String {
        let (above, below) = (self.numerator().0 * 1000u16, self.0.denominator());
        let relation = if (&above % below).is_zero() { '=' } else { '≈' };
        let thousandths = (above * 2u8 / below + 1u8) / 2u8;
        let decimals = format!("{}.{:03}", &thousandths / 1000u16, &thousandths % 1000u16);
        let decimals = if relation == '=' { decimals.trim_end_matches('0') } else { &decimals };
        match (below.is_one(), self.is_negative()) {
            (true, _) => self.to_string(),
            (_, is_negative) => {
                format!("{self} {relation} {}{decimals}", if is_negative { "-" } else { "" })
            }
        }
    }

    /// `None` unless it is whole, and fits.
    pub(crate) fn as_whole(&self) -> Option<i128> {
        self.0.numerator().try_into().ok().filter(|_| self.0.denominator().is_one())
    }

    /// Whether it is below 0.
    pub fn is_negative(&self) -> bool {
        self.0.sign() == Sign::Negative
    }

    /// The numerator, without its sign.
    pub fn numerator(&self) -> Natural {
        Natural(self.0.numerator().unsigned_abs())
    }

    /// The denominator, which is at least 1.
    pub fn denominator(&self) -> Natural {
        Natural(self.0.denominator().clone())
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
