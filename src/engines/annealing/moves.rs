//! Metropolis moves of one coordinate at a time.

use super::energy::{Slab, miss};
use crate::engines::particles::Kernel;
use crate::engines::particles::lanes::{Dice, LANES, Lanes, Number, exp2, lanes};
use crate::engines::shifted::Shifted;

/// The share of moves that should be accepted.
const ACCEPTED: f32 = 0.4;

/// One move of each particle along each axis.
pub struct Metropolis<T> {
    pub beta: f32,
    axes: Vec<Axis<T>>,
    effects: Vec<Effect<T>>,
    /// The moves along each axis since the reaches were set.
    tried: usize,
}

struct Axis<T> {
    width: T,
    /// So many of the effects are its own.
    effects: usize,
    /// Its longest step.
    reach: T,
    accepted: Lanes<u32>,
}

/// That of a step on one row.
struct Effect<T> {
    column: usize,
    weight: T,
    limits: [T; 2],
    rate: f32,
}

impl<T: Number> Metropolis<T> {
    pub fn new(part: &Shifted, slabs: &[Slab]) -> Self {
        let effect = |&(row, weight): &(usize, i64)| {
            let Slab { limits, rate, .. } = slabs[row];
            let (column, weight) = (part.len() + row, T::of(weight.into()));
            Effect { column, weight, limits: limits.map(T::of), rate }
        };
        let axes = part.widths.iter().zip(&part.columns).map(|(&width, column)| {
            let width = T::of(width.into());
            Axis { width, effects: column.len(), reach: width, accepted: [0; LANES] }
        });
        let effects = part.columns.iter().flatten().map(effect).collect();
        Self { beta: 0.0, axes: axes.collect(), effects, tried: 0 }
    }

    pub fn set_reaches(&mut self, reaches: &[f32]) {
        for (axis, reach) in self.axes.iter_mut().zip(reaches) {
            axis.reach = T::of((reach.round() as i128).min(axis.width.whole()));
            axis.accepted = [0; LANES];
        }
        self.tried = 0;
    }

    /// Lengthens those along which most moves were accepted, and shortens the others.
    pub fn adapt(&self, reaches: &mut [f32]) {
        for (axis, reach) in self.axes.iter().zip(reaches) {
            let accepted =
                axis.accepted.iter().map(|&it| it as f32).sum::<f32>() / self.tried as f32;
            *reach = (*reach * (accepted + 0.1) / (ACCEPTED + 0.1)).max(1.0).min(axis.width.real());
        }
    }
}

impl<T: Number> Kernel<T> for Metropolis<T> {
    fn operations(&self) -> usize {
        50 * self.axes.len() + 16 * self.effects.len()
    }

    #[inline(always)]
    fn apply(&mut self, block: &mut [Lanes<T>], dice: &mut Dice) {
        self.tried += LANES;
        let mut effects = &self.effects[..];
        for (index, axis) in self.axes.iter_mut().enumerate() {
            let own;
            (own, effects) = effects.split_at(axis.effects);
            // The lowest of the bits choose the direction, and the highest whether to go.
            let (value, fraction, bits) = (block[index], dice.roll(), dice.roll());
            // Each proposal is as likely as its reverse. A flip that never rested would only alternate.
            let steps = if axis.width == T::ONE {
                lanes(|at| (T::ONE - value[at] - value[at]).kept_if(bits[at] & 7 > 0))
            } else {
                lanes(|at| {
                    let size = T::ONE + axis.reach.part(fraction[at]);
                    let step = size - (size + size).kept_if(bits[at] & 1 > 0);
                    step.kept_if(miss(value[at] + step, [T::ZERO, axis.width]) == T::ZERO)
                })
            };
            let mut rise = [0.0; LANES];
            for &Effect { column, weight, limits, rate } in own {
                let sum = &block[column];
                let more =
                    |at: usize| miss(sum[at] + weight * steps[at], limits) - miss(sum[at], limits);
                rise = lanes(|at| rise[at] + rate * more(at).real());
            }
            let chance = lanes(|at| exp2(-self.beta * rise[at]));
            let drawn = lanes(|at| ((bits[at] >> 9) as i32 as f32 + 0.5) / (1 << 23) as f32);
            let steps = lanes(|at| steps[at].kept_if(drawn[at] < chance[at]));
            axis.accepted =
                lanes(|at| axis.accepted[at].wrapping_add((steps[at] != T::ZERO).into()));
            block[index] = lanes(|at| value[at] + steps[at]);
            for &Effect { column, weight, .. } in own {
                block[column] = lanes(|at| block[column][at] + weight * steps[at]);
            }
        }
    }
}
