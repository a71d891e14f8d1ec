//! Draws solutions of one sum without tables, by exponential tilting (a Boltzmann sampler).
//!
//! Each variable but one is drawn on its own, in proportion to exp(−λ × what it adds). The last takes
//! what is left, and is accepted with that same chance. So each solution comes with the chance
//! exp(−λ × total), whatever λ is. Floats only choose a λ that makes the total likely. The draws
//! are exact, after Canonne, Kamath and Steinke.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::product::Product;
use crate::base::rng::Rng;
use crate::engines::portfolio::Work;
use crate::engines::shifted::Shifted;
use crate::{Budget, Stopped};

/// Drawing one variable.
const PER_VARIABLE: f64 = 12.0;
/// λ is a fraction whose numerator has so many bits.
const RATE_BITS: i32 = 12;
/// With a greater λ, hardly any variable would rise.
const MAX_RATE: f64 = 32.0;

/// A weight, and the most times that it is taken.
type Item = (u128, u128);

pub struct Tilt {
    part: Arc<Shifted>,
    product: Product,
    items: Vec<Item>,
    /// The item that takes what is left.
    last: usize,
    /// λ, as a numerator and a denominator.
    rate: (UBig, UBig),
    /// What a draw is expected to take.
    pub work: Work,
}

/// The logarithm of the sum of an item's weights.
fn log_weight(rate: f64, (weight, most): Item) -> f64 {
    let rate = rate * weight as f64;
    ((-rate * (most + 1) as f64).exp_m1() / (-rate).exp_m1()).ln()
}

/// What an item adds on average.
fn mean(rate: f64, (weight, most): Item) -> f64 {
    let (rate, values) = (rate * weight as f64, (most + 1) as f64);
    let is_level = rate * values < 1e-4;
    weight as f64
        * if is_level {
            most as f64 / 2.0
        } else {
            1.0 / rate.exp_m1() - values / (rate * values).exp_m1()
        }
}

impl Tilt {
    /// The count is above 0.
    pub fn new(part: Arc<Shifted>, product: Product, count: &UBig) -> Self {
        let total = product.total;
        let item = |(index, factor): (usize, &super::product::Factor)| {
            let width = part.widths.get(index).map_or(factor.above - 1, |&width| width.into());
            (factor.below, width.min(total / factor.below))
        };
        let items = Vec::from_iter(product.factors.iter().enumerate().map(item));
        let (mut low, mut high) = (0.01 / (total + 1) as f64, MAX_RATE);
        for _ in 0..2 * RATE_BITS {
            let middle = (low * high).sqrt();
            let is_over = items.iter().map(|&item| mean(middle, item)).sum::<f64>() > total as f64;
            *if is_over { &mut low } else { &mut high } = middle;
        }
        let shift = RATE_BITS - low.log2() as i32;
        let rate = (UBig::from((low * 2f64.powi(shift)) as u64), UBig::ONE << shift as usize);

        let weights = Vec::from_iter(items.iter().map(|&item| log_weight(low, item)));
        let last = (0..items.len())
            .max_by_key(|&it| (weights[it] * 16.0) as u64)
            .expect("there is an item");
        let tries = weights.iter().sum::<f64>() - weights[last] + low * total as f64
            - count.bit_len() as f64 * 2f64.ln();
        let work = (tries.exp().max(1.0) * PER_VARIABLE * items.len() as f64) as Work;
        Self { part, product, items, last, rate, work }
    }

    pub fn draw(&self, rng: &mut Rng, budget: &Budget) -> Result<Vec<i128>, Stopped> {
        loop {
            budget.step()?;
            if let Some(values) = self.try_items(rng).and_then(|taken| self.values(&taken)) {
                return Ok(values);
            }
        }
    }

    /// How often each item is taken.
    fn try_items(&self, rng: &mut Rng) -> Option<Vec<u128>> {
        let (mut left, mut taken) = (self.product.total, vec![0; self.items.len()]);
        for (index, &item) in self.items.iter().enumerate().filter(|it| it.0 != self.last) {
            taken[index] = self.times(item, rng);
            left = left.checked_sub(taken[index] * item.0)?;
        }
        let (weight, most) = self.items[self.last];
        taken[self.last] = left / weight;
        let fits = left % weight == 0 && left / weight <= most;
        (fits && survives(&self.rate.0 * left, &self.rate.1, rng)).then_some(taken)
    }

    /// A geometric draw, cut off.
    fn times(&self, (weight, most): Item, rng: &mut Rng) -> u128 {
        let (rate, scale) = (&self.rate.0 * weight, &self.rate.1);
        if &rate * most <= *scale {
            loop {
                let times = rng.below_wide(most as i128 + 1) as u128;
                if survives(&rate * times, scale, rng) {
                    return times;
                }
            }
        }
        let mut distance = rng.below_big(scale);
        while !survives(distance.clone(), scale, rng) {
            distance = rng.below_big(scale);
        }
        while survives(UBig::ONE, &UBig::ONE, rng) {
            distance += scale;
        }
        // A geometric law has no memory, so its remainders follow it too.
        distance / rate % (most + 1)
    }

    /// The variables' values, unless a chain ends too high.
    fn values(&self, taken: &[u128]) -> Option<Vec<i128>> {
        let mut values = vec![0; self.part.len()];
        for chain in &self.product.chains {
            let mut risen = 0;
            for &variable in chain {
                risen += taken[variable];
                let below_top = u128::from(self.part.widths[variable]).checked_sub(risen)?;
                values[variable] =
                    if self.product.terms[variable].1 > 0 { risen } else { below_top } as i128;
            }
        }
        Some(values)
    }
}

/// True with the chance exp(−above / below), by von Neumann's alternating series.
fn survives(mut above: UBig, below: &UBig, rng: &mut Rng) -> bool {
    while !above.is_zero() {
        let piece = below.min(&above).clone();
        let run =
            (1u64..).take_while(|&k| rng.below(k) == 0 && rng.below_big(below) < piece).count();
        if run % 2 == 1 {
            return false;
        }
        above -= piece;
    }
    true
}
