//! Exactly uniform draws without a count, by Propp and Wilson's coupling from the past.
//!
//! The solutions are a lattice, and the heat bath keeps their order. So once the chains from the
//! least and the greatest solution have met, those from all others have too.

use std::sync::Arc;

use dashu_int::UBig;

use super::part::{Part, RISE};
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::engines::portfolio::{Counted, Goal, Method, Outlook, Progress, Turn, Work};
use crate::{Budget, Stopped};

/// A value and a slack must add up within 64 bits.
const MAX_WIDTH: i128 = 1 << 62;
/// While their sweeps double, the gap between two chains keeps less than the first share if they are
/// closing in, and more than the second if they are stuck.
const CLOSING: f64 = 0.9;
const STUCK: f64 = 0.99;

/// A trial run, which tells whether the chains meet, and how soon. It has a seed of its own, so
/// neither the choice of this method nor giving it up depends on any draw.
pub struct Coupling {
    /// `None` if a range is too wide.
    bath: Option<Arc<HeatBath>>,
    chains: Vec<[i64; 2]>,
    sweeps: u64,
    /// After the last two powers of two.
    gaps: [f64; 2],
}

impl Coupling {
    pub fn new(part: Arc<Part>, _: Goal) -> Self {
        let bath = (part.widest() < MAX_WIDTH).then(|| Arc::new(HeatBath::of(&part)));
        let chains = bath.as_ref().map_or(Vec::new(), |bath| bath.extremes());
        Self { gaps: [f64::INFINITY, gap(&chains)], bath, chains, sweeps: 0 }
    }
}

impl Method for Coupling {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        let Some(bath) = self.bath.clone() else { return Ok(Progress::Unsuited) };
        while !have_met(&self.chains) {
            // Chains that close in on each other are likely to meet.
            let is_closing = self.gaps[1] < CLOSING * self.gaps[0];
            if self.work() >= if is_closing { turn.to_finish } else { turn.allowance } {
                return Ok(Progress::Paused);
            }
            budget.step()?;
            bath.sweep(&mut self.chains, self.sweeps);
            self.sweeps += 1;
            if self.sweeps.is_power_of_two() {
                self.gaps = [self.gaps[1], gap(&self.chains)];
                budget.set_progress(1.0 - self.gaps[1] / gap(&bath.extremes()));
            }
        }
        // A little more than the trial took is enough for most draws.
        let sweeps = self.sweeps + self.sweeps / 3;
        let (draw_work, bytes) = (sweeps * bath.sweep_work(), bath.bytes());
        let draw = move |rng: &mut Rng, budget: &Budget| bath.draw(sweeps, rng.next_u64(), budget);
        let counted = Counted::with_draws(UBig::ONE, bytes, draw);
        Ok(Progress::Counted(Counted { draw_work, is_stopgap: true, ..counted }))
    }

    fn work(&self) -> Work {
        self.bath.as_ref().map_or(0, |bath| self.sweeps * bath.sweep_work())
    }

    /// It holds one copy of the part.
    fn bytes(&self) -> Bytes {
        Bytes::ZERO
    }

    fn outlook(&self) -> Outlook {
        if self.gaps[1] > STUCK * self.gaps[0] { Outlook::Hopeless } else { Outlook::Good }
    }
}

fn have_met(chains: &[[i64; 2]]) -> bool {
    chains.iter().all(|[lower, upper]| lower == upper)
}

fn gap(chains: &[[i64; 2]]) -> f64 {
    chains.iter().map(|[lower, upper]| (upper - lower) as f64).sum()
}

/// Draws each variable in turn from the range that its neighbours leave it.
struct HeatBath {
    sites: Vec<Site>,
    /// For each site in turn: the neighbours that hold it up, and then those that hold it down, with
    /// their slacks.
    links: Vec<(usize, i64)>,
}

struct Site {
    width: i64,
    below: u32,
    above: u32,
}

impl HeatBath {
    fn of(part: &Part) -> Self {
        let mut below = vec![Vec::new(); part.len()];
        for (from, pushes) in part.pushes[RISE].iter().enumerate() {
            pushes.iter().for_each(|push| below[push.to].push((from, push.slack as i64)));
        }
        let (mut sites, mut links) = (Vec::new(), Vec::with_capacity(2 * part.links()));
        for ((below, above), &width) in below.iter().zip(&part.pushes[RISE]).zip(&part.widths) {
            links.extend(below);
            links.extend(above.iter().map(|push| (push.to, push.slack as i64)));
            let [below, above] = [below.len(), above.len()].map(|it| it as u32);
            sites.push(Site { width: width as i64, below, above });
        }
        Self { sites, links }
    }

    fn bytes(&self) -> Bytes {
        Bytes::held(&self.sites) * 3 + Bytes::held(&self.links)
    }

    fn sweep_work(&self) -> Work {
        1 + (2 * self.sites.len() + self.links.len()) as Work / 12
    }

    /// The least and the greatest solution.
    fn extremes(&self) -> Vec<[i64; 2]> {
        self.sites.iter().map(|site| [0, site.width]).collect()
    }

    /// Starts ever further back until the chains have met by the present, with the same random numbers
    /// for the same times. To give up, or to draw those anew, would favour solutions that come quickly.
    fn draw(&self, mut sweeps: u64, seed: u64, budget: &Budget) -> Result<Vec<i128>, Stopped> {
        loop {
            let mut chains = self.extremes();
            for ago in (0..sweeps).rev() {
                budget.step()?;
                self.sweep(&mut chains, seed.wrapping_add(ago));
            }
            if have_met(&chains) {
                return Ok(chains.iter().map(|both| both[0].into()).collect());
            }
            sweeps *= 2;
        }
    }

    /// Both chains take the same fraction of their ranges, which keeps them in order.
    fn sweep(&self, chains: &mut [[i64; 2]], seed: u64) {
        let (mut rng, mut links) = (Rng::new(seed), &self.links[..]);
        for (index, site) in self.sites.iter().enumerate() {
            let (below, rest) = links.split_at(site.below as usize);
            let (above, rest) = rest.split_at(site.above as usize);
            links = rest;
            let (mut low, mut high) = ([0; 2], [site.width; 2]);
            for &(other, slack) in below {
                let [lower, upper] = chains[other];
                low = [low[0].max(lower - slack), low[1].max(upper - slack)];
            }
            for &(other, slack) in above {
                let [lower, upper] = chains[other];
                high = [high[0].min(lower + slack), high[1].min(upper + slack)];
            }
            let (first, further) = (rng.next_u64(), || Rng::stream(seed, index as u64));
            for chain in 0..2 {
                let values = (high[chain] - low[chain] + 1) as u64;
                chains[index][chain] = low[chain] + scaled(values, first, further) as i64;
            }
        }
    }
}

/// The whole part of `values` times a fraction of endless precision, which is exactly uniform. The
/// fraction's further words are drawn only if they could carry into it.
#[inline(always)]
fn scaled(values: u64, first: u64, further: impl FnOnce() -> Rng) -> u64 {
    let product = u128::from(values) * u128::from(first);
    match (product as u64).checked_add(values) {
        Some(_) => (product >> 64) as u64,
        None => with_carry(values, product, further()),
    }
}

#[cold]
fn with_carry(values: u64, product: u128, mut rng: Rng) -> u64 {
    let rest = scaled(values, rng.next_u64(), || rng);
    ((product + u128::from(rest)) >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Without the carry, two of these three remainders would come half as often again as the third.
    #[test]
    fn a_fraction_of_a_huge_range_is_uniform() {
        let (mut rng, mut times) = (Rng::new(1), [0; 3]);
        for index in 0..30_000 {
            times[(scaled(3 << 61, rng.next_u64(), || Rng::stream(2, index)) % 3) as usize] += 1;
        }
        assert!(times.iter().all(|it| (9700..10_300).contains(it)), "{times:?}");
    }
}
