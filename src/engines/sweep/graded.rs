//! Passes that weigh each value, for questions about one sum that then needs no place in the states.
//!
//! The ways to a state are a polynomial with a power for each value of the sum so far. It is held
//! as its value at a power of 2 that keeps the coefficients apart, which is Kronecker's substitution.
//! For the best solution, only the highest power matters.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::layer::Layer;
use super::step::Step;
use crate::base::bytes::Bytes;
use crate::base::marginals::MAX_VALUES;
use crate::engines::portfolio::Work;
use crate::engines::shifted::Shifted;
use crate::{Budget, Distribution, Stopped};

/// With fewer terms, a sum is open too briefly to cost many states.
const MIN_TERMS: usize = 6;
/// A move shifts and adds so many bits for a unit of work.
const BITS_PER_WORK: Work = 1500;

type Tables<'a> = (&'a [Step], &'a [Layer]);

/// A variable that only names the value of a sum of others.
pub struct Grading {
    pub variable: usize,
    /// By variable.
    weights: Vec<i64>,
    /// The variable's rise where all others are 0, and its width.
    start: i128,
    width: u64,
}

fn moves(layers: &[Layer]) -> Work {
    layers.iter().flat_map(|it| &it.spans).map(|it| it.values).fold(0, Work::saturating_add)
}

impl Grading {
    /// If just such a variable is wanted. The part comes without it and its equation.
    pub fn of(part: &Shifted, wanted: &[bool]) -> Option<(Self, Shifted)> {
        let mut asked = (0..part.len()).filter(|&variable| wanted[variable]);
        let variable = asked.next().filter(|_| asked.next().is_none())?;
        let [(index, sign @ (-1 | 1))] = part.columns[variable][..] else { return None };
        let row = if sign < 0 { part.rows[index].clone() } else { part.rows[index].mirrored() };
        let suits = part.rows[index].leeway == Some(0) && row.terms.len() > MIN_TERMS;
        (suits && row.swing <= 16 * MAX_VALUES as i128).then_some(())?;
        let mut weights = vec![0; part.len()];
        row.terms.iter().filter(|it| it.0 != variable).for_each(|it| weights[it.0] = it.1);
        let start = row.terms.iter().map(|&term| part.rise(term, 0)).sum::<i128>() - row.spare;
        Some((
            Self { variable, weights, start, width: part.widths[variable] },
            part.without(index, variable),
        ))
    }

    /// What `distribution` takes, if the part has so many solutions.
    pub fn work(&self, (_, layers): Tables, count: &UBig) -> Work {
        moves(layers).saturating_mul(4 + self.width / 2 * count.bit_len() as Work / BITS_PER_WORK)
    }

    /// How many of the part's solutions give the variable each rise.
    pub fn distribution(
        &self,
        (steps, layers): Tables,
        count: &UBig,
        budget: &Budget,
    ) -> Result<Distribution, Stopped> {
        // Each polynomial is divided by its lowest power. A coefficient that outgrows its bits
        // belongs to a state that leads nowhere.
        let (bits, mut ways, mut falls) = (count.bit_len(), vec![UBig::ONE], vec![0]);
        for (done, (step, layer)) in steps.iter().zip(layers).enumerate() {
            let weight = self.weights[step.variable];
            let longest = ways.iter().map(UBig::bit_len).fold(0, usize::max);
            let each = Bytes(
                (longest as u64 + weight.unsigned_abs() * step.width as u64 * bits as u64) / 6 + 64,
            );
            let mut held = each * ways.len();
            let (next_falls, mut next) =
                (greatest(-weight, layer, &falls), vec![UBig::ZERO; layer.next_states]);
            for (state, value, target) in layer.moves() {
                let power =
                    (next_falls[target] - falls[state] + i128::from(weight * value)) as usize;
                if next[target].is_zero() {
                    held += each + Bytes((power * bits / 8) as u64);
                    budget.allow(held)?;
                }
                budget.check()?;
                match power {
                    0 => next[target] += &ways[state],
                    _ => next[target] += &ways[state] << (power * bits),
                }
            }
            (ways, falls) = (next, next_falls);
            budget.step()?;
            budget.set_progress(done as f64 / steps.len() as f64);
        }
        let least = self.start - falls[0];
        let powers = ways[0].to_chunks(bits).into_vec().into_iter().zip(least..);
        let allowed = powers.filter(|it| (0..=self.width.into()).contains(&it.1));
        Ok(Distribution::new(least.max(0), allowed.map(|it| it.0)))
    }
}

/// The most that a sum can be at each next state, given the weight of the layer's variable.
fn greatest(weight: i64, layer: &Layer, before: &[i128]) -> Vec<i128> {
    let mut next = vec![i128::MIN; layer.next_states];
    for (state, value, target) in layer.moves() {
        next[target] = next[target].max(before[state] + i128::from(weight) * i128::from(value));
    }
    next
}

/// What `best_solution` takes.
pub fn work_for_best((_, layers): Tables) -> Work {
    moves(layers) / 2
}

/// A solution that makes the sum with these weights greatest.
pub fn best_solution(
    weights: &[i64],
    (steps, layers): Tables,
    budget: &Budget,
) -> Result<Vec<i128>, Stopped> {
    budget.allow(layers.iter().map(|it| Bytes::block::<i128>(it.next_states)).sum())?;
    let mut best = vec![vec![0]];
    for (step, layer) in steps.iter().zip(layers) {
        budget.step()?;
        best.push(greatest(weights[step.variable], layer, &best[best.len() - 1]));
    }
    let (mut solution, mut reached) = (vec![0; weights.len()], 0);
    for ((step, layer), pair) in steps.iter().zip(layers).zip(best.windows(2)).rev() {
        let gain = |value: i64| i128::from(weights[step.variable]) * i128::from(value);
        let (state, value, _) = layer
            .moves()
            .find(|&(state, value, to)| {
                to == reached && pair[0][state] + gain(value) == pair[1][to]
            })
            .expect("some move has given that value");
        (solution[step.variable], reached) = (value.into(), state);
    }
    Ok(solution)
}
