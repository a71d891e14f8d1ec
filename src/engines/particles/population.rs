//! Weighted particles, and the count that their weights imply.

use fearless_simd::{Level, dispatch};

use super::lanes::{Dice, LANES, Lanes, Number};
use super::scheme::Run;
use super::witnesses::Witnesses;
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::{Budget, Stopped};

/// So many of the last particles are kept, each in proportion to its weight.
const WITNESSES: usize = 64;
/// So many operations on a vector of 32-bit lanes are a unit of work.
const OPERATIONS: u64 = 16;

pub struct Population<T> {
    /// Each particle has so many numbers.
    columns: usize,
    /// Blocks of particles, each with lanes for every column.
    cells: Vec<Lanes<T>>,
    /// They add up to 1, unless all are 0.
    weights: Vec<f64>,
    /// The first ancestor of each.
    founders: Vec<u32>,
    /// The logarithm of the estimated size of the set that they stand for.
    bits: f64,
    dice: Dice,
    operations: u64,
}

/// What is done to each block of particles. A closure would not be compiled for each instruction set.
pub trait Kernel<T> {
    /// Roughly how many operations a block takes, each on all lanes.
    fn operations(&self) -> usize;

    /// It must be inlined.
    fn apply(&mut self, block: &mut [Lanes<T>], dice: &mut Dice);
}

impl<T: Number> Population<T> {
    /// All their numbers are 0, and they stand for a set of 2^`bits` points.
    pub fn new(
        particles: usize,
        columns: usize,
        bits: f64,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        budget.allow(Self::size(particles, columns))?;
        Ok(Self {
            columns,
            cells: vec![[T::ZERO; LANES]; particles / LANES * columns],
            weights: vec![1.0 / particles as f64; particles],
            founders: (0..particles as u32).collect(),
            bits,
            dice: Dice::new(rng),
            operations: 0,
        })
    }

    /// With the lists that a stage makes.
    fn size(particles: usize, columns: usize) -> Bytes {
        (Bytes::of::<T>(columns) + Bytes(48)) * particles
            + Bytes::of::<f32>(WITNESSES + 16) * columns
    }

    pub fn bytes(&self) -> Bytes {
        Self::size(self.weights.len(), self.columns)
    }

    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    pub fn apply(&mut self, kernel: &mut impl Kernel<T>, budget: &Budget) -> Result<(), Stopped> {
        let (level, mut dice) = (Level::new(), self.dice);
        self.operations += (kernel.operations() * self.weights.len() / LANES) as u64 * T::COST;
        for blocks in self.cells.chunks_mut(self.columns * (1 + 256 / kernel.operations())) {
            budget.step()?;
            dispatch!(level, _simd => {
                for block in blocks.chunks_mut(self.columns) {
                    kernel.apply(block, &mut dice);
                }
            });
        }
        self.dice = dice;
        Ok(())
    }

    /// Multiplies each weight by its factor and by 2^`bits`, and resamples once the weights are uneven.
    /// Only the first `live` columns hold anything yet.
    pub fn weigh(&mut self, factors: &[f32], bits: f64, live: usize, rng: &mut Rng) {
        let (mut sum, mut squares) = (0.0, 0.0);
        for (weight, &factor) in self.weights.iter_mut().zip(factors) {
            *weight *= f64::from(factor);
            (sum, squares) = (sum + *weight, squares + *weight * *weight);
        }
        self.bits += bits + sum.log2();
        self.operations += 3 * self.weights.len() as u64;
        if sum > 0.0 {
            self.weights.iter_mut().for_each(|weight| *weight *= sum.recip());
            // The effective sample size has halved.
            if 2.0 * sum * sum < squares * self.weights.len() as f64 {
                self.resample(live.min(self.columns), rng);
            }
        }
    }

    /// Systematic resampling. A particle that survives stays in its place.
    fn resample(&mut self, live: usize, rng: &mut Rng) {
        let particles = self.weights.len();
        let (mut passed, mut taken) = (rng.fraction(), 0);
        let (mut copied, mut free) = (Vec::new(), Vec::new());
        for (particle, weight) in self.weights.iter().enumerate() {
            passed += weight * particles as f64;
            let due = (passed as usize).min(particles);
            match due - std::mem::replace(&mut taken, due) {
                0 => free.push(particle),
                children => copied.extend(std::iter::repeat_n(particle, children - 1)),
            }
        }
        self.operations += (2 * copied.len() * live + 16 * particles) as u64;
        for (from, to) in copied.into_iter().zip(free) {
            self.founders[to] = self.founders[from];
            let [source, target] = [from, to].map(|it| it / LANES * self.columns);
            for column in 0..live {
                self.cells[target + column][to % LANES] = self.cells[source + column][from % LANES];
            }
        }
        self.weights.fill(1.0 / particles as f64);
    }

    /// Every particle with any weight is now a solution. `value` gives its value of one of the part's
    /// variables, from its columns.
    pub fn finish(self, variables: usize, value: impl Fn(&[i128], usize) -> i128) -> Run {
        let mut shares = vec![0.0; self.weights.len()];
        self.founders.iter().zip(&self.weights).for_each(|(&it, own)| shares[it as usize] += own);
        let squares: f64 = shares.iter().map(|share| share * share).sum();

        let mut witnesses = Witnesses(vec![Vec::new(); if squares > 0.0 { variables } else { 0 }]);
        let (mut passed, mut own) = (0.5, Vec::new());
        for (particle, weight) in self.weights.iter().enumerate() {
            passed += weight * WITNESSES as f64;
            while passed >= 1.0 {
                passed -= 1.0;
                let block = &self.cells[particle / LANES * self.columns..][..self.columns];
                own.clear();
                own.extend(block.iter().map(|lanes| lanes[particle % LANES].whole()));
                for (variable, values) in witnesses.0.iter_mut().enumerate() {
                    values.push(value(&own, variable) as f32);
                }
            }
        }
        Run {
            bits: self.bits,
            kinship: if squares > 0.0 { squares } else { 1.0 },
            witnesses,
            work: self.operations / OPERATIONS + (WITNESSES * self.columns) as u64,
            bytes: self.bytes(),
        }
    }
}
