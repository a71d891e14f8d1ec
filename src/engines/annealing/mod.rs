//! Estimates any bounded part by annealing, as in Neal's annealed importance sampling, with resampling.
//!
//! The particles start uniformly in the box of the ranges. A point's *energy* says how far it misses
//! the rows, and it counts as 2^(−β × energy) of a solution. As β rises from 0, only solutions are
//! left. Each stage covers the next, so no weight has a heavy tail.

mod energy;
mod moves;

use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::engines::particles::lanes::{Number, exp2, in_narrowest};
use crate::engines::particles::{Effort, Population, Run, Scheme};
use crate::engines::shifted::Shifted;
use crate::{Budget, Stopped};
use energy::{Energies, Scatter, Slab};
use moves::Metropolis;

/// From one stage to the next, the logarithms of the weights are to spread by so many bits.
const STRIDE: f64 = 1.0;
/// The last stage has this share of solutions.
const ENOUGH_SOLUTIONS: f64 = 0.7;
/// Once the least miss of any row costs so many bits, a larger β changes nothing.
const FROZEN: f32 = 64.0;

/// One of the part's variables: a constant, and coordinates with their weights.
pub type Reading = (i64, Vec<(usize, i64)>);

pub struct Annealing {
    /// A particle has its variables as coordinates, and then the sums of its rows.
    part: Shifted,
    slabs: Vec<Slab>,
    readings: Vec<Reading>,
    /// The pilot finds them.
    stages: Vec<Stage>,
}

struct Stage {
    beta: f32,
    /// The longest step along each axis.
    reaches: Vec<f32>,
}

impl Annealing {
    pub fn of(part: Shifted) -> Self {
        let readings = (0..part.len()).map(|variable| (0, vec![(variable, 1)])).collect();
        Self::in_coordinates(part, readings)
    }

    /// The solutions of `part` stand for those of the real part, one for one.
    pub fn in_coordinates(part: Shifted, readings: Vec<Reading>) -> Self {
        let slabs = part.rows.iter().map(Slab::of).collect();
        Self { part, slabs, readings, stages: Vec::new() }
    }

    fn largest(&self) -> i128 {
        let widths = self.part.widths.iter().map(|&width| width.into());
        self.part.rows.iter().map(|row| row.swing).chain(widths).fold(0, i128::max)
    }

    fn follow<T: Number>(
        &self,
        effort: Effort,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Run, Stopped> {
        let mut cooling = Cooling::<T>::new(self, effort, rng, budget)?;
        self.stages.iter().try_for_each(|stage| cooling.reach(stage))?;
        cooling.finish()
    }

    /// Like `follow`, and makes each stage from the particles of the last.
    fn explore<T: Number>(
        &self,
        effort: Effort,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(Run, Vec<Stage>), Stopped> {
        let (mut cooling, mut stages) = (Cooling::<T>::new(self, effort, rng, budget)?, Vec::new());
        let mut reaches = Vec::from_iter(self.part.widths.iter().map(|&width| width as f32));
        while let Some(beta) = cooling.next_beta()? {
            budget.allow(cooling.population.bytes() + Bytes::held(&reaches) * stages.len())?;
            let stage = Stage { beta, reaches: reaches.clone() };
            cooling.reach(&stage)?;
            cooling.moves.adapt(&mut reaches);
            stages.push(stage);
        }
        Ok((cooling.finish()?, stages))
    }
}

impl Scheme for Annealing {
    fn run(&self, effort: Effort, rng: &mut Rng, budget: &Budget) -> Result<Run, Stopped> {
        in_narrowest!(self.largest(), self.follow(effort, rng, budget))
    }

    fn pilot(&mut self, effort: Effort, rng: &mut Rng, budget: &Budget) -> Result<Run, Stopped> {
        let run;
        (run, self.stages) = in_narrowest!(self.largest(), self.explore(effort, rng, budget))?;
        Ok(run)
    }

    fn bytes(&self) -> Bytes {
        Bytes::of::<[i128; 4]>(self.part.terms() + 4 * self.part.len())
            + Bytes::of::<f32>(self.part.len()) * self.stages.len()
    }
}

/// A run under way.
struct Cooling<'a, T> {
    scheme: &'a Annealing,
    population: Population<T>,
    moves: Metropolis<T>,
    sweeps: usize,
    rng: &'a mut Rng,
    budget: &'a Budget,
}

impl<'a, T: Number> Cooling<'a, T> {
    fn new(
        scheme: &'a Annealing,
        effort: Effort,
        rng: &'a mut Rng,
        budget: &'a Budget,
    ) -> Result<Self, Stopped> {
        let Annealing { part, slabs, .. } = scheme;
        let bits = part.widths.iter().map(|&width| (width as f64 + 1.0).log2()).sum();
        let columns = part.len() + slabs.len();
        let mut population = Population::new(effort.particles(), columns, bits, rng, budget)?;
        population.apply(&mut Scatter { part, rng }, budget)?;
        let (moves, sweeps) = (Metropolis::new(part, slabs), effort.sweeps());
        Ok(Self { scheme, population, moves, sweeps, rng, budget })
    }

    fn energies(&mut self) -> Result<Vec<f32>, Stopped> {
        let found = Vec::with_capacity(self.population.weights().len());
        let mut kernel = Energies { slabs: &self.scheme.slabs, found };
        self.population.apply(&mut kernel, self.budget).map(|()| kernel.found)
    }

    /// `None` if most particles are solutions, or will never be.
    fn next_beta(&mut self) -> Result<Option<f32>, Stopped> {
        let (energies, beta) = (self.energies()?, self.moves.beta);
        let mean_of = |of: &dyn Fn(f64) -> f64| -> f64 {
            let weights = self.population.weights();
            energies.iter().zip(weights).map(|(&it, weight)| weight * of(it.into())).sum()
        };
        let is_frozen = self.scheme.slabs.iter().all(|slab| beta * slab.rate >= FROZEN);
        if is_frozen || mean_of(&|energy| f64::from(energy == 0.0)) >= ENOUGH_SOLUTIONS {
            return Ok(None);
        }
        let mean = mean_of(&|energy| energy);
        let spread = mean_of(&|energy| (energy - mean).powi(2)).sqrt().max(1e-6 * mean);
        // Where the energies are alike, the particles may only be stuck.
        let most = if beta > 0.0 { beta } else { f32::MAX };
        Ok(Some(beta + ((STRIDE / spread) as f32).clamp(beta / 4096.0, most)))
    }

    /// Raises β to that of the stage in equal steps, each with a sweep.
    fn reach(&mut self, stage: &Stage) -> Result<(), Stopped> {
        self.moves.set_reaches(&stage.reaches);
        let whole = stage.beta - self.moves.beta;
        for left in (0..self.sweeps).rev() {
            let beta = stage.beta - whole * (left as f32 / self.sweeps as f32);
            let (rise, mut factors) = (beta - self.moves.beta, self.energies()?);
            let least = factors.iter().copied().fold(f32::MAX, f32::min);
            factors.iter_mut().for_each(|it| *it = exp2(rise * (least - *it)));
            self.population.weigh(
                &factors,
                -f64::from(rise) * f64::from(least),
                usize::MAX,
                self.rng,
            );
            self.moves.beta = beta;
            self.population.apply(&mut self.moves, self.budget)?;
        }
        Ok(())
    }

    /// Drops the particles that are no solutions.
    fn finish(mut self) -> Result<Run, Stopped> {
        let factors = Vec::from_iter(self.energies()?.iter().map(|&it| f32::from(it == 0.0)));
        let Annealing { part, readings, .. } = self.scheme;
        self.population.weigh(&factors, 0.0, part.len(), self.rng);
        Ok(self.population.finish(readings.len(), |columns, variable| {
            let (constant, terms) = &readings[variable];
            // The result fits, whatever the terms do.
            let terms = terms.iter().map(|&(it, weight)| weight.wrapping_mul(columns[it] as i64));
            terms.fold(*constant, i64::wrapping_add).into()
        }))
    }
}
