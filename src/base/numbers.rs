//! Factorials, binomials, divisors and multiples.

use dashu_int::UBig;
use dashu_int::ops::Gcd;

/// In rising order.
pub fn divisors(number: usize) -> impl Iterator<Item = usize> {
    let small = (1..=number.isqrt()).filter(move |&it| number.is_multiple_of(it));
    small.clone().chain(small.rev().filter(move |it| it * it < number).map(move |it| number / it))
}

pub fn lcm(one: UBig, other: &UBig) -> UBig {
    other / (&one).gcd(other) * one
}

/// C(n, 0), C(n, 1), and so on up to C(n, n).
pub fn binomials(n: i128) -> impl Iterator<Item = UBig> {
    let next = move |(k, binomial): &(u128, UBig)| {
        (*k < n as u128).then(|| (k + 1, binomial * (n as u128 - k) / (k + 1)))
    };
    std::iter::successors(Some((0, UBig::ONE)), next).map(|(_, binomial)| binomial)
}

pub fn factorial(number: usize) -> UBig {
    (1..=number).map(UBig::from).product()
}
