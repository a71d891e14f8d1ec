//! One coefficient of the product of two sparse polynomials, divided by (1 − t^period)^power.
//!
//! Two terms that fall n periods short of the total add C(n + power − 1, power − 1) times their
//! product. Vandermonde's identity splits that into products of a number for each term. So one pass
//! over both polynomials is enough, with running sums for each remainder of the period.

use dashu_int::UBig;
use foldhash::HashMap;

use super::polynomial::{Polynomial, Power, signed};
use crate::base::bytes::Bytes;
use crate::base::numbers::binomials;
use crate::base::ring::{Exact, Ring};
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

pub struct Denominator {
    pub period: u128,
    pub power: usize,
}

impl Denominator {
    pub fn work<R: Ring, P: Power>(
        &self,
        [one, other]: [&Polynomial<R, P>; 2],
        total: u128,
    ) -> Work {
        let (power, terms) = (self.power as Work, (one.len() + other.len()) as Work);
        // The length of the binomial coefficients.
        let words = power * (total / self.period / power.max(1) as u128 + 4).ilog2() as Work / 64;
        let each = match other.len() {
            1 => {
                let gap = (total / self.period / terms as u128).min(self.power as u128) as Work;
                10 + gap + words * (gap + 8 + if R::EXACT { words } else { 0 }) / 20
            }
            _ => {
                2 + power.saturating_sub(1)
                    * (10 + words + if R::EXACT { words * words / 20 } else { 0 })
            }
        };
        terms.saturating_mul(each)
    }

    /// The periods in a distance, and what is left of it.
    fn split(&self, distance: u128) -> (u128, u128) {
        if self.period == 1 {
            (distance, 0)
        } else {
            (distance / self.period, distance % self.period)
        }
    }

    pub fn coefficient<R: Ring, P: Power>(
        &self,
        ring: R,
        [one, other]: [&Polynomial<R, P>; 2],
        total: u128,
        budget: &Budget,
    ) -> Result<R::Value, Stopped> {
        let (mut count, mut waiting) = (
            R::Value::default(),
            other.0.iter().map(|(power, term)| ((*power).into(), term)).peekable(),
        );
        let (mut sums, mut binomial) =
            (HashMap::<u128, Vec<R::Value>>::default(), Binomial::of(self.power.saturating_sub(1)));
        let is_alone = other.is_one(ring);
        let mut add = |a: &R::Value, b: &R::Value| ring.add(&mut count, &ring.multiply(a, b));
        for (done, (power, own)) in one.0.iter().rev().enumerate() {
            if self.power > 1 || done % 1024 == 0 {
                budget.step()?;
                budget.set_progress(0.5 + 0.5 * done as f64 / one.len() as f64);
            }
            let short = total - (*power).into();
            let (periods, remainder) = self.split(short);
            if self.power == 0 {
                while waiting.next_if(|term| term.0 < short).is_some() {}
                waiting.peek().filter(|term| term.0 == short).inspect(|term| add(own, term.1));
            } else if is_alone {
                if remainder == 0 {
                    add(own, &ring.of_big(binomial.at(periods, budget)?));
                }
            } else {
                while let Some((power, term)) = waiting.next_if(|term| term.0 <= short) {
                    let (periods, remainder) = self.split(power);
                    let sums =
                        sums.entry(remainder).or_insert_with(|| vec![<_>::default(); self.power]);
                    add_multiples(ring, sums, term, periods, budget)?;
                }
                let Some((last, lower)) = sums.get(&remainder).and_then(|it| it.split_last())
                else {
                    continue;
                };
                add(own, last);
                if !lower.is_empty() {
                    budget.allow(
                        (ring.bytes(last) + Bytes::of::<u128>(8)) * self.power * sums.len(),
                    )?;
                    let row = binomials((periods + lower.len() as u128) as i128).skip(1);
                    row.zip(lower.iter().rev()).for_each(|(times, sum)| {
                        add(&ring.multiply(own, &ring.of_big(&times)), sum)
                    });
                }
            }
        }
        Ok(count)
    }
}

/// Adds C(−periods, k) times the term to the k-th sum.
fn add_multiples<R: Ring>(
    ring: R,
    sums: &mut [R::Value],
    term: &R::Value,
    periods: u128,
    budget: &Budget,
) -> Result<(), Stopped> {
    ring.add(&mut sums[0], term);
    let mut size = UBig::ONE;
    for (sum, k) in sums[1..].iter_mut().zip(1u128..) {
        budget.check()?;
        size = size * (periods + k - 1) / k;
        ring.add(sum, &signed(ring, ring.multiply(term, &ring.of_big(&size)), k % 2 == 1));
    }
    Ok(())
}

/// C(n + k, k), for an n that only rises.
struct Binomial {
    k: u128,
    n: u128,
    value: UBig,
    /// That of k, or 0 until it is needed.
    factorial: UBig,
}

impl Binomial {
    fn of(k: usize) -> Self {
        Self { k: k as u128, n: 0, value: UBig::ONE, factorial: UBig::ZERO }
    }

    fn at(&mut self, n: u128, budget: &Budget) -> Result<&UBig, Stopped> {
        let product = |after: u128, count: u128| {
            let mut factors = (after + 1..=after + count).peekable();
            let packed = std::iter::from_fn(|| {
                let mut word = factors.next()?;
                while let Some(factor) = factors.next_if(|&it| word.checked_mul(it).is_some()) {
                    word *= factor;
                }
                Some(word.into())
            });
            Exact.product(packed, budget)
        };
        if self.factorial.is_zero() {
            self.factorial = product(0, self.k)?;
        }
        self.value = match n - self.n {
            gap if 3 * gap < self.k => {
                &self.value * product(self.n + self.k, gap)? / product(self.n, gap)?
            }
            _ => product(n, self.k)? / &self.factorial,
        };
        self.n = n;
        Ok(&self.value)
    }
}
