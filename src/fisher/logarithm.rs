//! Logarithms in fixed point. The logarithm of a factorial can pass 10^13, where a float would keep
//! two decimals. These keep 23, and their sums do not depend on the order of the terms.

/// A natural logarithm, in units of 2^-80.
pub type Log = i128;

pub const PLACES: u32 = 80;
/// `ln_factorial` is within so many units of the truth, up to the largest total.
pub const ERROR: Log = 8;
pub const LN_2: Log = ln(2);

const ONE: Log = 1 << PLACES;
/// From here on, the fourth term of Stirling's series is below one unit.
const TABULATED: usize = 1024;

/// The upper half of the product.
const fn times(one: u128, other: u128) -> u128 {
    const LOW: u128 = u64::MAX as u128;
    let (a, b, c, d) = (one >> 64, one & LOW, other >> 64, other & LOW);
    let middle = a * d + ((b * d) >> 64);
    a * c + (middle >> 64) + ((b * c + (middle & LOW)) >> 64)
}

/// 1/3, 1/5, 1/7 and so on, in units of 2^-128.
static RECIPROCALS: [u128; 40] = {
    let (mut table, mut at) = ([0; 40], 0);
    while at < table.len() {
        table[at] = u128::MAX / (2 * at as u128 + 3);
        at += 1;
    }
    table
};

/// The logarithm of a ratio from 1 to 2 in units of 2^-128, by so many terms of the series of artanh.
const fn ln_ratio(above: u64, below: u64, mut terms: usize) -> u128 {
    let (difference, sum) = (((above - below) as u128) << 64, (above + below) as u128);
    let z = ((difference / sum) << 64) + ((difference % sum) << 64) / sum;
    let (square, mut series) = (times(z, z), 0);
    while terms > 0 {
        terms -= 1;
        series = times(series + RECIPROCALS[terms], square);
    }
    2 * (z + times(z, series))
}

/// The logarithms of 64/64 to 128/64, in units of 2^-128.
static LEADING: [u128; 65] = {
    let (mut table, mut at) = ([0; 65], 0);
    while at < table.len() {
        table[at] = ln_ratio(64 + at as u64, 64, RECIPROCALS.len());
        at += 1;
    }
    table
};

/// In units of 2^-122, so that it can still be multiplied by `n`.
const fn fine_ln(n: u64) -> u128 {
    let power = n.ilog2();
    let leading = (n << 6) >> power;
    let fraction = LEADING[leading as usize - 64] + ln_ratio(n << 6, leading << power, 8);
    times(LEADING[64], (power as u128) << 122) + (fraction >> 6)
}

/// For `n` from 1 to 2^40.
pub const fn ln(n: u64) -> Log {
    (fine_ln(n) >> (122 - PLACES)) as Log
}

static FACTORIALS: [Log; TABULATED + 1] = {
    let (mut table, mut sum, mut n) = ([0; TABULATED + 1], 0, 1);
    while n <= TABULATED {
        sum += fine_ln(n as u64) >> 12;
        table[n] = (sum >> (110 - PLACES)) as Log;
        n += 1;
    }
    table
};

/// Stirling's series without its constant.
const fn stirling(n: u64) -> Log {
    let main = times(fine_ln(n), (2 * n as u128 + 1) << (PLACES + 5)) as Log;
    // The second and third terms are below 2^42 units, so a float holds them.
    let inverse = 1.0 / n as f64;
    let small = (inverse * inverse / 1260.0 - 1.0 / 360.0) * inverse * inverse * inverse;
    main - n as Log * ONE + ONE / 12 / n as Log + (small * ONE as f64) as i64 as Log
}

#[inline]
pub fn ln_factorial(n: u64) -> Log {
    const CONSTANT: Log = FACTORIALS[TABULATED] - stirling(TABULATED as u64);
    if n <= TABULATED as u64 { FACTORIALS[n as usize] } else { stirling(n) + CONSTANT }
}

/// Of the product of their factorials.
#[inline]
pub fn ln_factorials(counts: &[u64]) -> Log {
    counts.iter().map(|&count| ln_factorial(count)).sum()
}

#[inline]
pub fn ln_binomial(n: u64, k: u64) -> Log {
    ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k)
}

/// To within 2^-62, besides the float's own rounding. Two halves convert faster than the whole.
#[inline]
pub fn to_float(log: Log) -> f64 {
    let fraction = ((log & (ONE - 1)) >> (PLACES - 62)) as i64;
    (log >> PLACES) as i64 as f64 + fraction as f64 / (1u64 << 62) as f64
}

pub fn from_float(log: f64) -> Log {
    (log * ONE as f64) as Log
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each of these is a difference of two factorials, so they check the series against the products.
    #[test]
    fn equal_products_have_equal_logarithms() {
        let step = |n: u64| ln_factorial(n) - ln_factorial(n - 1);
        let factors = [2, 3, 31, 33, 127, 1023, 1025, 4097, 65_535, 524_288, 999_983, 1_000_000];
        for (a, b) in factors.iter().flat_map(|&a| factors.map(|b| (a, b))) {
            assert!((step(a * b) - step(a) - step(b)).abs() <= 2 * ERROR, "{a} × {b}");
            assert!((step(a * b) - ln(a * b)).abs() <= 2 * ERROR, "{a} × {b}");
        }
        assert!((to_float(ln(10)) - std::f64::consts::LN_10).abs() < 1e-15);
    }
}
