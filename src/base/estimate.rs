//! Counts with an interval.

use std::f64::consts::LOG10_2;
use std::fmt;
use std::ops::RangeInclusive;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::count::Count;
use super::stopped::Stopped;

/// An estimate and its bounds have so many digits, and then zeros.
const DIGITS: u32 = 7;

/// A number of solutions with an interval of 99%, or else the exact number. It prints as
/// `1.977e41 ± 0.9%`, or as a [`Count`] does.
///
/// The interval rests on statistics, and is no proof. `docs/estimates.md` says what it assumes.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate(Value);

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Exact(Count),
    Near(Near),
}

/// An estimate that was stopped before its interval was as narrow as was asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{why}")]
#[non_exhaustive]
pub struct Unfinished {
    /// What stopped it.
    pub why: Stopped,
    /// A wider interval, if the runs so far can vouch for one.
    pub so_far: Option<Estimate>,
}

impl From<Stopped> for Unfinished {
    fn from(why: Stopped) -> Self {
        Self { why, so_far: None }
    }
}

/// A number by its logarithm to base 2, and how far its interval reaches, as a share of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Near {
    pub bits: f64,
    pub error: f64,
}

impl Near {
    pub fn exactly(number: &UBig) -> Self {
        let dropped = number.bit_len().saturating_sub(64);
        Self { bits: (number >> dropped).to_f64().value().log2() + dropped as f64, error: 0.0 }
    }

    /// The two are independent.
    pub fn times(self, other: Self) -> Self {
        Self { bits: self.bits + other.bits, error: self.error.hypot(other.error) }
    }

    /// The two are independent, and one is above 0.
    pub fn plus(self, other: Self) -> Self {
        let top = self.bits.max(other.bits);
        let [own, others] = [self, other].map(|it| (it.bits - top).exp2());
        let error = (own * self.error).hypot(others * other.error) / (own + others);
        Self { bits: top + (own + others).log2(), error }
    }

    /// The lower bound, the estimate and the upper bound, and the power of 10 that they are to be
    /// multiplied by. A count is whole, so the bounds are rounded inwards.
    fn decimal(self) -> ([u64; 3], usize) {
        let digits = self.bits * LOG10_2;
        let power = (digits.floor() + 1.0 - f64::from(DIGITS)).max(0.0);
        let value = 10f64.powf(digits - power);
        let middle = value.round().max(1.0);
        let low = (value * (1.0 - self.error)).ceil().clamp(1.0, middle);
        let high = (value * (1.0 + self.error)).floor().max(middle);
        ([low, middle, high].map(|it| it as u64), power as usize)
    }
}

impl Estimate {
    /// The relative errors that can be asked for. Any other is taken as the nearest of these.
    pub const ERRORS: RangeInclusive<f64> = 0.0001..=0.5;

    fn bound(&self, index: usize) -> Count {
        match &self.0 {
            Value::Exact(count) => count.clone(),
            Value::Near(near) => {
                let (bounds, power) = near.decimal();
                Count::exactly(UBig::from(10u8).pow(power) * bounds[index])
            }
        }
    }

    /// The least count in the interval.
    pub fn low(&self) -> Count {
        self.bound(0)
    }

    /// The estimate itself, or the exact count.
    pub fn count(&self) -> Count {
        self.bound(1)
    }

    /// The greatest count in the interval.
    pub fn high(&self) -> Count {
        self.bound(2)
    }

    /// How far the interval reaches to each side, as a share of the estimate. It is 0 just for an exact
    /// count.
    pub fn error(&self) -> f64 {
        self.near().map_or(0.0, |near| near.error)
    }

    /// 0.99, or 1 for an exact count.
    pub fn confidence(&self) -> f64 {
        self.near().map_or(1.0, |_| 0.99)
    }

    pub(crate) fn near(&self) -> Option<Near> {
        if let Value::Near(near) = self.0 { Some(near) } else { None }
    }
}

impl From<Count> for Estimate {
    fn from(count: Count) -> Self {
        Self(Value::Exact(count))
    }
}

#[doc(hidden)]
impl From<Near> for Estimate {
    fn from(near: Near) -> Self {
        Self(Value::Near(near))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let near = match &self.0 {
            Value::Exact(count) => return count.fmt(f),
            Value::Near(near) => near,
        };
        // The error is rounded up to its first digit, or to tenths, and the estimate has finer ones.
        let percent = (100.0 * near.error).max(0.001);
        let places = (-percent.log10()).ceil().max(1.0) as usize;
        match near.decimal() {
            ([_, small @ ..1_000_000, _], 0) => write!(f, "{small}"),
            ([_, leading, _], power) => {
                let rounded = format!("{:.*e}", places + 2, leading as f64);
                let (digits, own) = rounded.split_once('e').expect("it has an exponent");
                write!(f, "{digits}e{}", power + own.parse::<usize>().expect("it is not negative"))
            }
        }?;
        let scale = 10f64.powi(places as i32);
        write!(f, " ± {:.places$}%", (percent * scale).ceil() / scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near(value: f64, error: f64) -> Estimate {
        Near { bits: value.log2(), error }.into()
    }

    #[test]
    fn the_text_never_claims_less_error() {
        assert_eq!(near(1.9771e41, 0.00831).to_string(), "1.977e41 ± 0.9%");
        assert_eq!(near(9.99996e9, 0.0472).to_string(), "1.000e10 ± 4.8%");
        assert_eq!(near(1.234567e20, 0.00021).to_string(), "1.2346e20 ± 0.03%");
        assert_eq!(near(5120.4, 0.0099).to_string(), "5120 ± 1.0%");
    }

    #[test]
    fn the_bounds_are_the_whole_numbers_in_the_interval() {
        let bounds = |it: Estimate| [it.low(), it.count(), it.high()].map(|it| it.to_string());
        assert_eq!(bounds(near(100.2, 0.05)), ["96", "100", "105"]);
        assert_eq!(bounds(near(0.97, 0.02)), ["1", "1", "1"]);
        assert_eq!(bounds(near(2.0000001e9, 0.25)), ["1500001000", "2000000000", "2500000000"]);
    }
}
