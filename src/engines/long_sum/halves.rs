//! Marginals and draws where a few variables have large weights, by meeting in the middle.
//!
//! Each half of the variables keeps the sums of its first k, for each k, so a pass can go back.

use std::ops::Range;
use std::sync::Arc;

use dashu_int::UBig;

use super::polynomial::{Multiplier, Polynomial};
use super::product::Product;
use crate::base::bytes::Bytes;
use crate::base::ring::Modular;
use crate::base::rng::Rng;
use crate::engines::portfolio::{Histograms, Work};
use crate::engines::shifted::Shifted;
use crate::{Budget, Stopped};

/// No half has more points than fit a word.
const WORDS: Modular = Modular(u64::MAX);

/// Each sum from the least, and the ways to it.
type Sums = [(u128, u64)];

pub struct Halves {
    part: Arc<Shifted>,
    /// For each variable, its weight.
    terms: Vec<(usize, i64)>,
    /// The least and the greatest total.
    limits: [u128; 2],
    variables: [Vec<usize>; 2],
    /// By half and by k.
    sums: [Vec<Polynomial<Modular>>; 2],
    /// For each half, the ways to its last sums before each, and to all.
    before: [Vec<u64>; 2],
}

/// Two halves with about equally many points, and how many that is.
fn split(part: &Shifted) -> ([Vec<usize>; 2], [u64; 2]) {
    let (mut all, mut halves, mut points) =
        (Vec::from_iter(0..part.len()), [vec![], vec![]], [1u64; 2]);
    all.sort_by_key(|&variable| std::cmp::Reverse(part.widths[variable]));
    for variable in all {
        let half = usize::from(points[1] < points[0]);
        halves[half].push(variable);
        points[half] = points[half].saturating_mul(part.widths[variable] + 1);
    }
    (halves, points)
}

impl Halves {
    /// The most work and memory that it takes.
    pub fn cost(part: &Shifted) -> (Work, Bytes) {
        let points = split(part).1.into_iter().fold(0, u64::saturating_add);
        (points.saturating_mul(6), Bytes(points) * 120)
    }

    pub fn new(part: Arc<Shifted>, product: &Product, budget: &Budget) -> Result<Self, Stopped> {
        let (variables, total) = (split(&part).0, product.total);
        let leeway = product.factors[part.len()].above - 1;
        let (mut sums, mut before) =
            ([(); 2].map(|()| vec![Polynomial::one(WORDS)]), [vec![0], vec![0]]);
        for ((variables, sums), before) in variables.iter().zip(&mut sums).zip(&mut before) {
            for &variable in variables {
                budget.step()?;
                let (stride, mut next) =
                    (product.factors[variable].below, Polynomial(sums[sums.len() - 1].0.clone()));
                next.multiply(
                    WORDS,
                    Multiplier::geometric(stride, u128::from(part.widths[variable]) + 1),
                    total,
                );
                sums.push(next);
            }
            sums[sums.len() - 1]
                .0
                .iter()
                .for_each(|(_, ways)| before.push(before[before.len() - 1] + ways));
        }
        let (terms, limits) = (product.terms.clone(), [total.saturating_sub(leeway), total]);
        Ok(Self { part, terms, limits, variables, sums, before })
    }

    fn last(&self, half: usize) -> &Sums {
        &self.sums[half][self.variables[half].len()].0
    }

    /// For each last sum of a half, those of the other that go with it.
    fn partners(&self, half: usize) -> impl Iterator<Item = Range<usize>> {
        let (others, [low, high]) = (self.last(1 - half), self.limits);
        self.last(half).iter().scan(others.len()..others.len(), move |fitting, &(own, _)| {
            while fitting.end > 0 && others[fitting.end - 1].0 + own > high {
                fitting.end -= 1;
            }
            while fitting.start > 0 && others[fitting.start - 1].0 + own >= low {
                fitting.start -= 1;
            }
            Some(fitting.clone())
        })
    }

    /// For each last sum of a half, the ways of the other that go with it.
    fn completions(&self, half: usize) -> impl Iterator<Item = u128> {
        let before = &self.before[1 - half];
        self.partners(half).map(|fitting| u128::from(before[fitting.end] - before[fitting.start]))
    }

    /// For each last sum of the first half, the solutions up to it.
    pub fn running(&self) -> Vec<u128> {
        let each = self
            .last(0)
            .iter()
            .zip(self.completions(0))
            .map(|(own, others)| u128::from(own.1) * others);
        each.scan(0, |all, more| Some(*all + more).inspect(|&next| *all = next)).collect()
    }

    /// A variable's weight, and its values in the order of what they add.
    fn values(&self, variable: usize) -> (u128, impl Iterator<Item = u64>) {
        let (weight, width) = (self.terms[variable].1, self.part.widths[variable]);
        (
            weight.unsigned_abs().into(),
            (0..=width).map(move |it| if weight > 0 { it } else { width - it }),
        )
    }

    pub fn histograms(&self, budget: &Budget) -> Result<Histograms, Stopped> {
        let mut all = Vec::from_iter(
            self.part.widths.iter().map(|&width| vec![UBig::ZERO; width as usize + 1]),
        );
        for half in 0..2 {
            let mut completions = Vec::from_iter(self.completions(half));
            for (&variable, pair) in
                self.variables[half].iter().zip(self.sums[half].windows(2)).rev()
            {
                let ((weight, values), mut earlier) =
                    (self.values(variable), vec![0; pair[0].len()]);
                for (value, times) in values.zip(0..) {
                    budget.step()?;
                    let (mut later, mut count) = (pair[1].0.iter().zip(&completions).peekable(), 0);
                    for (&(sum, ways), earlier) in pair[0].0.iter().zip(&mut earlier) {
                        while later.next_if(|it| it.0.0 < sum + times * weight).is_some() {}
                        // Only sums beyond the total are missing.
                        let Some(&(_, &completions)) = later.peek() else { break };
                        (count, *earlier) =
                            (count + u128::from(ways) * completions, *earlier + completions);
                    }
                    all[variable][value as usize] = count.into();
                }
                completions = earlier;
            }
        }
        Ok(all)
    }

    pub fn draw(&self, running: &[u128], rng: &mut Rng) -> Vec<i128> {
        let drawn = rng.below_wide(running[running.len() - 1] as i128) as u128;
        let first = running.partition_point(|&all| all <= drawn);
        let (own, before) = (self.last(0)[first].0, &self.before[1]);
        let [start, end] = [self.limits[0], self.limits[1] + 1]
            .map(|it| self.last(1).partition_point(|sum| sum.0 + own < it));
        let drawn = before[start] + rng.below(before[end] - before[start]);
        let mut solution = vec![0; self.part.len()];
        for (half, last) in
            [first, before.partition_point(|&all| all <= drawn) - 1].into_iter().enumerate()
        {
            let (mut sum, ways) = self.last(half)[last];
            let mut index = rng.below(ways);
            for (&variable, Polynomial(earlier)) in
                self.variables[half].iter().zip(&self.sums[half]).rev()
            {
                let (weight, mut values) = self.values(variable);
                let value = values.find(|_| {
                    let ways =
                        earlier.binary_search_by_key(&sum, |it| it.0).map_or(0, |at| earlier[at].1);
                    index
                        .checked_sub(ways)
                        .inspect(|&rest| (index, sum) = (rest, sum - weight))
                        .is_none()
                });
                solution[variable] = value.expect("the ways add up").into();
            }
        }
        solution
    }
}
