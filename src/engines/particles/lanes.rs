//! Arithmetic on many particles at once, in loops that the compiler turns into vector instructions.
//! Every result is the same on every processor.

use std::f32::consts::LN_2;
use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use crate::base::rng::Rng;

pub const LANES: usize = 32;

pub type Lanes<T> = [T; LANES];

/// `std::array::from_fn` is not always inlined, and would then lose the caller's instruction set.
#[inline(always)]
pub fn lanes<T: Copy + Default>(mut each: impl FnMut(usize) -> T) -> Lanes<T> {
    let mut all = [T::default(); LANES];
    for (lane, own) in all.iter_mut().enumerate() {
        *own = each(lane);
    }
    all
}

/// The integers of a particle. A scheme takes the narrowest that holds its values. They wrap, only
/// because a check for overflow would keep the tests from using vectors.
pub trait Number:
    Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    /// Its work beside that of 32 bits.
    const COST: u64;

    /// The value must fit.
    fn of(value: i128) -> Self;

    fn whole(self) -> i128;

    fn real(self) -> f32;

    /// Or else 0, without a branch.
    fn kept_if(self, condition: bool) -> Self;

    /// Times a fraction of 2^32, rounded down. It is not negative.
    fn part(self, fraction: u32) -> Self;
}

macro_rules! number {
    ($type:ty, $cost:expr, $part:expr) => {
        impl Number for Wrapping<$type> {
            const ZERO: Self = Self(0);
            const ONE: Self = Self(1);
            const COST: u64 = $cost;

            #[inline(always)]
            fn of(value: i128) -> Self {
                debug_assert!(<$type>::try_from(value).is_ok());
                Self(value as $type)
            }

            #[inline(always)]
            fn whole(self) -> i128 {
                self.0.into()
            }

            #[inline(always)]
            fn real(self) -> f32 {
                self.0 as f32
            }

            #[inline(always)]
            fn kept_if(self, condition: bool) -> Self {
                self & -Self(condition.into())
            }

            #[inline(always)]
            fn part(self, fraction: u32) -> Self {
                Self($part(self.0, fraction))
            }
        }
    };
}

number!(i32, 1, |it, by| ((u64::from(it as u32) * u64::from(by)) >> 32) as i32);
number!(i64, 4, |it, by| ((u128::from(it as u64) * u128::from(by)) >> 32) as i64);
number!(i128, 16, |it: i128, by| {
    (it >> 32) * i128::from(by) + ((i128::from(it as u32) * i128::from(by)) >> 32)
});

/// Calls a generic function with the narrowest [`Number`] that holds eight times `$largest`.
macro_rules! in_narrowest {
    ($largest:expr, $on:ident . $function:ident($($argument:expr),*)) => {
        match $largest {
            ..0x1000_0000 => $on.$function::<std::num::Wrapping<i32>>($($argument),*),
            0x1000_0000..0x1000_0000_0000_0000 => $on.$function::<std::num::Wrapping<i64>>($($argument),*),
            _ => $on.$function::<std::num::Wrapping<i128>>($($argument),*),
        }
    };
}
pub(crate) use in_narrowest;

/// Blackman and Vigna's xoshiro128++ in each lane.
#[derive(Clone, Copy)]
pub struct Dice([Lanes<u32>; 4]);

impl Dice {
    pub fn new(rng: &mut Rng) -> Self {
        Self([(); 4].map(|()| lanes(|_| rng.next_u64() as u32)))
    }

    #[inline(always)]
    pub fn roll(&mut self) -> Lanes<u32> {
        let [a, b, c, d] = self.0;
        self.0 = [
            lanes(|at| a[at] ^ d[at] ^ b[at]),
            lanes(|at| b[at] ^ c[at] ^ a[at]),
            lanes(|at| c[at] ^ a[at] ^ (b[at] << 9)),
            lanes(|at| (d[at] ^ b[at]).rotate_left(11)),
        ];
        lanes(|at| a[at].wrapping_add(d[at]).rotate_left(7).wrapping_add(a[at]))
    }
}

/// 2 to a power that is held between −100 and 0, to about seven digits.
#[inline(always)]
pub fn exp2(power: f32) -> f32 {
    /// Adding this rounds to a whole number, which then stands in the lowest bits.
    const ROUND: f32 = 1.5 * (1 << 23) as f32;
    /// Taylor's series of 2^x.
    const SERIES: [f32; 7] =
        [1.0, LN_2, 0.240_226_5, 5.550_411e-2, 9.618_129e-3, 1.333_355_8e-3, 1.540_353e-4];
    let power = power.clamp(-100.0, 0.0);
    let rounded = power + ROUND;
    let rest = power - (rounded - ROUND);
    // Estrin's scheme, as each move waits for the result.
    let (pair, square) = (|at: usize| SERIES[at] + SERIES[at + 1] * rest, rest * rest);
    let series = pair(0) + square * pair(2) + square * square * (pair(4) + square * SERIES[6]);
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_of_two_have_seven_digits() {
        for power in (0..10_000).map(|it| it as f32 / -101.0) {
            let ratio = f64::from(exp2(power)) / f64::from(power).exp2();
            assert!((ratio - 1.0).abs() < 4e-7, "{power}");
        }
        assert_eq!((exp2(0.0), exp2(f32::INFINITY)), (1.0, 1.0));
    }
}
