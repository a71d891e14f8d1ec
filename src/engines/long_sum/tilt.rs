//! Draws solutions of one sum without tables, by exponential tilting (a Boltzmann sampler).
//!
//! Each variable but one is drawn on its own, in proportion to exp(−λ × what it adds). The last takes
//! what is left, and is accepted with that same chance. So each solution comes with the chance
//! exp(−λ × total), whatever λ is. A second rate, μ, does the same for the top of a chain.
//!
//! Floats only choose rates that make a hit likely. The draws are exact, after Canonne, Kamath and
//! Steinke.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::product::{Factor, Product};
use crate::base::rng::Rng;
use crate::engines::portfolio::Work;
use crate::engines::shifted::Shifted;
use crate::{Budget, Stopped};

/// Drawing one variable.
const PER_VARIABLE: f64 = 12.0;
/// The rates are fractions whose numerators have at least so many bits.
const RATE_BITS: i32 = 12;
/// With a greater rate, hardly any variable would rise.
const MAX_RATE: f64 = 32.0;

/// What is drawn: a variable, a step of a chain, or the leeway.
#[derive(Clone, Copy)]
struct Item {
    weight: u128,
    most: u128,
    /// Whether it is a step of the chain whose top is held down by μ.
    is_held: bool,
}

/// λ and μ.
type Rates = [f64; 2];

impl Item {
    fn rate(self, [each, held]: Rates) -> f64 {
        each * self.weight as f64 + if self.is_held { held } else { 0.0 }
    }

    /// The logarithm of the sum of its values' weights.
    fn log_weight(self, rates: Rates) -> f64 {
        ((-self.rate(rates) * (self.most + 1) as f64).exp_m1() / (-self.rate(rates)).exp_m1()).ln()
    }

    fn mean(self, rates: Rates) -> f64 {
        let (rate, values) = (self.rate(rates), (self.most + 1) as f64);
        if rate * values < 1e-4 {
            self.most as f64 / 2.0
        } else {
            1.0 / rate.exp_m1() - values / (rate * values).exp_m1()
        }
    }
}

/// The rate at which a falling function comes to the goal, or else one that is as good as 0.
fn rate_for(goal: u128, least: f64, function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (least, MAX_RATE);
    for _ in 0..RATE_BITS + 6 {
        let middle = (low * high).sqrt();
        *if function(middle) > goal as f64 { &mut low } else { &mut high } = middle;
    }
    low
}

pub struct Tilt {
    part: Arc<Shifted>,
    product: Product,
    items: Vec<Item>,
    /// The item that takes what is left.
    last: usize,
    /// The most that the held items may add up to.
    top: u128,
    /// The numerators of λ and μ, and their denominator.
    rates: [UBig; 2],
    scale: UBig,
    /// What a draw is expected to take.
    pub work: Work,
}

impl Tilt {
    /// The count is above 0.
    pub fn new(part: Arc<Shifted>, product: Product, count: &UBig) -> Self {
        let (total, width) = (product.total, |variable: usize| u128::from(part.widths[variable]));
        let item = |(index, &Factor { below, above })| {
            let most = if index < part.len() { width(index) } else { above - 1 };
            Item { weight: below, most: most.min(total / below), is_held: false }
        };
        let mut items = Vec::from_iter(product.factors.iter().enumerate().map(item));
        let is_capped = |chain: &&Vec<usize>| {
            chain.len() > 1 && product.factors[chain[chain.len() - 1]].above <= total
        };
        let held = product.chains.iter().filter(is_capped).max_by_key(|chain| chain.len());
        held.into_iter().flatten().for_each(|&variable| items[variable].is_held = true);
        let (top, least) = (held.map_or(0, |chain| width(chain[0])), 0.01 / (total + 1) as f64);

        let of_held =
            |rates: Rates| items.iter().filter(|it| it.is_held).map(|it| it.mean(rates)).sum();
        let with = |each: f64| {
            [each, held.map_or(0.0, |_| rate_for(top, least, |it| of_held([each, it])))]
        };
        let added = |rates: Rates| items.iter().map(|it| it.weight as f64 * it.mean(rates)).sum();
        let rates = with(rate_for(total, least, |each| added(with(each))));
        let shift = RATE_BITS - rates[0].log2() as i32;

        let weights = Vec::from_iter(items.iter().map(|item| item.log_weight(rates)));
        let last = (0..items.len())
            .max_by_key(|&it| (weights[it] * 16.0) as u64)
            .expect("there is an item");
        let of_one = rates[0] * total as f64 + rates[1] * top as f64;
        let tries = weights.iter().sum::<f64>() - weights[last] + of_one
            - count.bit_len() as f64 * 2f64.ln();
        let work = (tries.exp().max(1.0) * PER_VARIABLE * items.len() as f64) as Work;
        // Rounding twice keeps a float's last bits, which platforms may differ in, out of the draws.
        let exact = |rate: f64| {
            let own = shift.min(RATE_BITS - rate.max(least).log2() as i32);
            UBig::from((rate * 2f64.powi(own)) as u64) << (shift - own) as usize
        };
        Self {
            rates: rates.map(exact),
            scale: UBig::ONE << shift as usize,
            part,
            product,
            items,
            last,
            top,
            work,
        }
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
        let (mut left, mut room, mut taken) =
            (self.product.total, self.top, vec![0; self.items.len()]);
        for (index, &item) in self.items.iter().enumerate().filter(|it| it.0 != self.last) {
            taken[index] = self.times(item, rng);
            left = left.checked_sub(taken[index] * item.weight)?;
            room = room.checked_sub(if item.is_held { taken[index] } else { 0 })?;
        }
        let Item { weight, most, .. } = self.items[self.last];
        taken[self.last] = left / weight;
        let fits = left % weight == 0 && left / weight <= most;
        (fits && survives(&self.rates[0] * left + &self.rates[1] * room, &self.scale, rng))
            .then_some(taken)
    }

    /// A geometric draw, cut off.
    fn times(&self, Item { weight, most, is_held }: Item, rng: &mut Rng) -> u128 {
        let (rate, scale) =
            (&self.rates[0] * weight + &self.rates[1] * u8::from(is_held), &self.scale);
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
