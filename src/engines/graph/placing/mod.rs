//! Estimates a part of differences by resample-move (Gilks and Berzuini).
//!
//! The variables are placed one at a time, each uniformly within the range that the earlier ones leave
//! it. The size of that range is the particle's weight. Heat-bath sweeps then move the earlier ones.
//! The links are closed over the variables that are still to come, so no particle meets a dead end.

mod closure;

use std::ops::Range;
use std::sync::Arc;

use super::part::Part;
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::engines::particles::lanes::{Dice, LANES, Lanes, Number, in_narrowest, lanes};
use crate::engines::particles::{Effort, Kernel, Population, Run, Scheme};
use crate::{Budget, Stopped};
use closure::Closure;
pub use closure::Order;

/// With the least effort, so many variables are moved for each that is placed.
const MOVES: usize = 8;

pub struct Placing {
    pub part: Arc<Part>,
    pub order: Order,
}

impl Scheme for Placing {
    /// Each run has an order of its own, so that runs do not share what one order would hide.
    fn run(&self, effort: Effort, rng: &mut Rng, budget: &Budget) -> Result<Run, Stopped> {
        let closure = Closure::of(&self.part, self.order, rng, budget)?;
        let (work, bytes) = (closure.work, closure.bytes());
        let budget = &budget.reserve(bytes)?;
        let run = in_narrowest!(self.part.widest(), self.place(closure, effort, rng, budget))?;
        Ok(Run { work: run.work + work, bytes: run.bytes + bytes, ..run })
    }

    fn bytes(&self) -> Bytes {
        Bytes::ZERO
    }
}

impl Placing {
    fn place<T: Number>(
        &self,
        Closure { places, mut links, .. }: Closure,
        effort: Effort,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Run, Stopped> {
        // The closure should take less work than the particles.
        let (variables, particles) = (self.part.len(), 2 * effort.particles());
        let mut population = Population::<T>::new(particles, variables, 0.0, rng, budget)?;
        let mut sites = vec![Site::default(); variables];
        places.iter().zip(&self.part.widths).for_each(|(&at, &it)| sites[at].width = T::of(it));
        let (mut sizes, mut moves) = (Vec::new(), 0);
        for placed in 1..=variables {
            while let Some(link) = links.pop_if(|link| link.first == placed) {
                let ([lower, upper], last) = (link.ends.map(|it| places[it]), link.last);
                sites[lower].above.push(Link { other: upper, slack: T::of(link.slack), last });
                sites[upper].below.push(Link { other: lower, slack: T::of(link.slack), last });
            }
            sizes.clear();
            let mut newest = HeatBath::of(&mut sites, placed - 1..placed, Some(&mut sizes));
            population.apply(&mut newest, budget)?;
            population.weigh(&sizes, 0.0, placed, rng);
            moves += MOVES * effort.sweeps();
            for _ in 0..(moves / placed).min(2 * effort.sweeps()) {
                population.apply(&mut HeatBath::of(&mut sites, 0..placed, None), budget)?;
            }
            moves %= placed;
        }
        Ok(population.finish(variables, |columns, variable| columns[places[variable]]))
    }
}

#[derive(Clone, Default)]
struct Site<T> {
    width: T,
    /// The placed variables that hold it up, and those that hold it down.
    below: Vec<Link<T>>,
    above: Vec<Link<T>>,
}

#[derive(Clone)]
struct Link<T> {
    other: usize,
    slack: T,
    /// With more variables placed than this, other links imply it.
    last: usize,
}

/// Draws some variables anew, each from the range that the others leave it.
struct HeatBath<'a, T> {
    first: usize,
    sites: &'a [Site<T>],
    operations: usize,
    /// It takes the sizes of those ranges.
    sizes: Option<&'a mut Vec<f32>>,
}

impl<'a, T> HeatBath<'a, T> {
    /// The range ends with the last variable that is placed.
    fn of(sites: &'a mut [Site<T>], range: Range<usize>, sizes: Option<&'a mut Vec<f32>>) -> Self {
        let mut operations = 0;
        for Site { below, above, .. } in &mut sites[range.clone()] {
            below.retain(|link| link.last >= range.end);
            above.retain(|link| link.last >= range.end);
            operations += 14 + 2 * (below.len() + above.len());
        }
        Self { first: range.start, sites: &sites[range], operations, sizes }
    }
}

impl<T: Number> Kernel<T> for HeatBath<'_, T> {
    fn operations(&self) -> usize {
        self.operations
    }

    #[inline(always)]
    fn apply(&mut self, block: &mut [Lanes<T>], dice: &mut Dice) {
        for (index, site) in (self.first..).zip(self.sites) {
            let (mut low, mut high) = ([T::ZERO; LANES], [site.width; LANES]);
            for link in &site.below {
                let other = &block[link.other];
                low = lanes(|at| low[at].max(other[at] - link.slack));
            }
            for link in &site.above {
                let other = &block[link.other];
                high = lanes(|at| high[at].min(other[at] + link.slack));
            }
            let (size, fraction) = (lanes(|at| high[at] - low[at] + T::ONE), dice.roll());
            debug_assert!(size.iter().all(|&size| size > T::ZERO), "the links are closed");
            block[index] = lanes(|at| low[at] + size[at].part(fraction[at]));
            if let Some(sizes) = &mut self.sizes {
                sizes.extend(lanes(|at| size[at].real()));
            }
        }
    }
}
