//! Bounds of any size on an integer.

use dashu_int::IBig;
use dashu_int::ops::DivEuclid;

/// The least and the greatest that it may be, where there is one.
pub type Bounds = [Option<IBig>; 2];

pub fn shared([low, high]: Bounds, [other_low, other_high]: Bounds) -> Bounds {
    [low.max(other_low), high.into_iter().chain(other_high).min()]
}

pub fn are_crossed(bounds: &Bounds) -> bool {
    matches!(bounds, [Some(low), Some(high)] if low > high)
}

/// Those on x, given those on x times a factor above 0.
pub fn divided([low, high]: Bounds, factor: &IBig) -> Bounds {
    [low.map(|low| -(-low).div_euclid(factor)), high.map(|high| high.div_euclid(factor))]
}
