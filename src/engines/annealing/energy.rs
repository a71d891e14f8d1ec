//! The rows as penalties, and the particles' start in the box.

use crate::base::rng::Rng;
use crate::engines::particles::Kernel;
use crate::engines::particles::lanes::{Dice, LANES, Lanes, Number, lanes};
use crate::engines::polytope::problem::median_weight;
use crate::engines::shifted::{Row, Shifted};

/// A row, whose sum is counted from the least that the box allows.
pub struct Slab {
    pub limits: [i128; 2],
    /// The energy of missing it by 1. A step of a typical variable costs about 1 in each row, so that no
    /// row freezes the particles before the others hold.
    pub rate: f32,
}

impl Slab {
    pub fn of(Row { terms, spare, leeway, .. }: &Row) -> Self {
        Self {
            limits: [leeway.map_or(0, |it| spare - it), *spare],
            rate: 1.0 / median_weight(terms) as f32,
        }
    }
}

/// How far a value lies outside its limits.
#[inline(always)]
pub fn miss<T: Number>(value: T, [low, high]: [T; 2]) -> T {
    (low - value).max(value - high).max(T::ZERO)
}

/// Draws each particle uniformly from the box.
pub struct Scatter<'a> {
    pub part: &'a Shifted,
    pub rng: &'a mut Rng,
}

impl<T: Number> Kernel<T> for Scatter<'_> {
    fn operations(&self) -> usize {
        80 * self.part.len() + 6 * self.part.terms()
    }

    #[inline(always)]
    fn apply(&mut self, block: &mut [Lanes<T>], _: &mut Dice) {
        let (coordinates, sums) = block.split_at_mut(self.part.widths.len());
        for (coordinate, width) in coordinates.iter_mut().zip(&self.part.widths) {
            *coordinate = lanes(|_| T::of(self.rng.below(width + 1).into()));
        }
        for (sum, Row { terms, .. }) in sums.iter_mut().zip(&self.part.rows) {
            *sum = [T::of(terms.iter().map(|&term| self.part.rise(term, 0)).sum()); LANES];
            for &(coordinate, weight) in terms {
                let (values, weight) = (&coordinates[coordinate], T::of(weight.into()));
                *sum = lanes(|at| sum[at] + weight * values[at]);
            }
        }
    }
}

/// Finds the energy of each particle. It is 0 just for a solution.
pub struct Energies<'a> {
    pub slabs: &'a [Slab],
    pub found: Vec<f32>,
}

impl<T: Number> Kernel<T> for Energies<'_> {
    fn operations(&self) -> usize {
        60 + 7 * self.slabs.len()
    }

    #[inline(always)]
    fn apply(&mut self, block: &mut [Lanes<T>], _: &mut Dice) {
        let mut energy = [0.0; LANES];
        for (sum, slab) in block[block.len() - self.slabs.len()..].iter().zip(self.slabs) {
            let limits = [T::of(slab.limits[0]), T::of(slab.limits[1])];
            energy = lanes(|at| energy[at] + slab.rate * miss(sum[at], limits).real());
        }
        self.found.extend(energy);
    }
}
