//! Why a count has no formula, and the limits on one.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::base::polynomial::Tail;
use crate::linear::Unbounded;
use crate::{Natural, Stopped};

/// Those of all constituents together.
pub const MAX_COEFFICIENTS: u64 = 1_000_000;
/// About 300 million digits.
const MAX_BITS: u64 = 1_000_000_000;

/// Why a count has no polynomial, or no volume.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PolynomialError {
    /// There are infinitely many solutions at ever larger values.
    #[non_exhaustive]
    #[error("the count is infinite {}", if *.is_lasting { format!("from {from} on") } else { format!("at {from}, and at ever larger values") })]
    Infinite {
        /// One of those values, which is not negative.
        from: i64,
        /// Whether it is the least, and all after it are such values too. That is so for differences.
        is_lasting: bool,
        /// A variable that lacks a bound there.
        unbounded: Unbounded,
    },
    /// Its threshold, or a value that must be counted, passes the limits on numbers.
    #[error("the constants pass 4 × 10^18 before the polynomial is determined")]
    TooLarge,
    /// It would have more than a million coefficients, or about 300 million digits.
    #[non_exhaustive]
    #[error(
        "the formula is too long, as it calls for a period of {period} and a degree of {degree}"
    )]
    TooLong {
        /// That of some of the vertices. The least period is seldom shorter.
        period: Natural,
        /// At most this.
        degree: usize,
    },
}

/// Why the work on a formula ends without one.
pub enum Miss {
    Stopped(Stopped),
    Refused(PolynomialError),
    /// The count is infinite at this value, and at ever larger ones.
    Infinite(i64),
    /// The work was limited, and has run out.
    Spent,
}

impl From<Stopped> for Miss {
    fn from(why: Stopped) -> Self {
        Self::Stopped(why)
    }
}

/// A tail, unless its formula passes a limit.
pub fn within_limits(from: impl TryInto<i64>, period: UBig, degree: usize) -> Result<Tail, Miss> {
    let span = &period * (degree + 1);
    // Each coefficient is over about degree! × period^degree.
    if span > MAX_COEFFICIENTS.into() || &span * degree * span.bit_len() > MAX_BITS.into() {
        return Err(Miss::Refused(PolynomialError::TooLong { period: Natural(period), degree }));
    }
    let from =
        from.try_into().ok().filter(|from| from.checked_add(MAX_COEFFICIENTS as i64).is_some());
    let period = period.try_into().expect("it is short");
    Ok(Tail { from: from.ok_or(Miss::Refused(PolynomialError::TooLarge))?, period, degree })
}
