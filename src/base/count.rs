//! Exact counts.

use std::fmt;
use std::str::FromStr;

use dashu_int::UBig;

/// A non-negative integer of any size, written and parsed in decimal.
///
/// ```
/// use sumgrid::Natural;
///
/// let large: Natural = "340282366920938463463374607431768211456".parse()?;
/// assert!(large > Natural::from(u64::MAX));
/// assert_eq!(large.to_u64(), None);
/// # Ok::<(), sumgrid::ParseNaturalError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub(crate) UBig);

impl Natural {
    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The value in base 256, lowest digit first and without zeros at the end. Other libraries of
    /// big numbers read this in linear time, which decimal does not allow.
    ///
    /// ```
    /// assert_eq!(sumgrid::Natural::from(0x1234).to_le_bytes(), [0x34, 0x12]);
    /// assert!(sumgrid::Natural::from(0).to_le_bytes().is_empty());
    /// ```
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }

    /// The number with these digits in base 256, lowest first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(UBig::from_le_bytes(bytes))
    }
}

impl From<u64> for Natural {
    fn from(value: u64) -> Self {
        Self(value.into())
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_u64() {
            Some(small) => small.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

impl FromStr for Natural {
    type Err = ParseNaturalError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        let decimal = digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| decimal).map(Self).ok_or(ParseNaturalError)
    }
}

/// The text was not a run of decimal digits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a whole number in decimal digits")]
#[non_exhaustive]
pub struct ParseNaturalError;

/// How many solutions a puzzle has. It prints as the number, or as `infinite`.
///
/// ```
/// use sumgrid::Count;
///
/// assert_eq!(Count::from(24).to_string(), "24");
/// assert_eq!(Count::Infinite.to_string(), "infinite");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    /// Exactly this many, or for `count_mod` the remainder of that number.
    Finite(Natural),
    /// Infinitely many.
    Infinite,
}

impl Count {
    pub(crate) fn exactly(number: UBig) -> Self {
        Self::Finite(Natural(number))
    }

    /// The remainder of a finite count. Modulo 0, a number is itself.
    pub(crate) fn reduced(self, modulus: &Natural) -> Self {
        match self {
            Self::Finite(number) if !modulus.0.is_zero() => Self::exactly(number.0 % &modulus.0),
            whole => whole,
        }
    }
}

impl From<u64> for Count {
    fn from(value: u64) -> Self {
        Self::Finite(value.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(number) => number.fmt(f),
            Self::Infinite => f.pad("infinite"),
        }
    }
}
