//! Gathers marginals or ranges from one pass or several.
//!
//! Sorting puts other variables in a step's place, so such a step tells nothing. Another pass then
//! starts with the row of a variable that is still pending. One variable speaks for all that a
//! symmetry takes it to.

use super::backward;
use super::forward::{Forward, Ways};
use super::layer::Layer;
use super::step::Step;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::engines::portfolio::{Histograms, Work};
use crate::engines::shifted::Twins;
use crate::{Budget, Stopped};

pub struct Survey {
    /// For each wanted variable, its representative.
    representatives: Vec<Option<usize>>,
    /// By representative.
    is_pending: Vec<bool>,
    histograms: Histograms,
    ranges: Vec<[i128; 2]>,
    pub bytes: Bytes,
}

impl Survey {
    pub fn new(twins: &Twins, wanted: &[bool]) -> Self {
        let (all, mut is_pending) = (twins.representatives(), vec![false; wanted.len()]);
        let asked =
            all.into_iter().zip(wanted).map(|(first, &is_wanted)| is_wanted.then_some(first));
        let representatives = Vec::from_iter(asked);
        representatives.iter().flatten().for_each(|&first| is_pending[first] = true);
        let (histograms, ranges) = (vec![Vec::new(); wanted.len()], vec![[0; 2]; wanted.len()]);
        Self { representatives, is_pending, histograms, ranges, bytes: Bytes::ZERO }
    }

    /// The representative of a variable, if that is pending.
    pub fn pending(&self, variable: usize) -> Option<usize> {
        self.representatives[variable].filter(|&first| self.is_pending[first])
    }

    /// What `take` takes.
    pub fn work(&self, forward: &Forward) -> Work {
        let words = forward.count().map_or(0, |count| count.as_words().len() as Work);
        let each = |(step, layer): (&Step, &Layer)| {
            let sums = (layer.points.len() + layer.spans.len()) as Work * (2 + words / 8);
            let is_telling = words > 0 && !step.is_mixed && self.pending(step.variable).is_some();
            let products = if is_telling { backward::products(step, layer) } else { 0 };
            products.saturating_mul(3 + words * words / 40).saturating_add(sums)
        };
        let (steps, layers) = forward.tables();
        steps.iter().zip(layers).map(each).fold(0, Work::saturating_add)
    }

    /// Takes what a finished pass tells. There is a solution.
    pub fn take(&mut self, forward: &Forward, budget: &Budget) -> Result<(), Stopped> {
        let Self { representatives, is_pending, histograms, ranges, bytes } = self;
        let mut claim = |step: &Step| {
            let first = representatives[step.variable].filter(|_| !step.is_mixed);
            first.filter(|&first| std::mem::take(&mut is_pending[first]))
        };
        let Ways::Kept(ways) = &forward.ways else {
            let found =
                |step: &Step, ends| claim(step).into_iter().for_each(|first| ranges[first] = ends);
            return backward::ranges(forward.tables(), found, budget);
        };
        let wanted = forward.tables().0.iter().filter(|it| representatives[it.variable].is_some());
        *bytes = Exact.bytes(&forward.count().expect("the ways are kept"))
            * wanted.map(|it| 2 * it.width as usize + 2).sum();
        budget.allow(*bytes + forward.bytes())?;
        backward::histograms(forward.tables(), ways, claim, histograms, budget)
    }

    pub fn ranges(&self) -> Vec<[i128; 2]> {
        self.representatives
            .iter()
            .map(|first| first.map_or([0; 2], |it| self.ranges[it]))
            .collect()
    }

    pub fn histograms(&self) -> Histograms {
        let own =
            |first: &Option<usize>| first.map_or(Vec::new(), |it| self.histograms[it].clone());
        self.representatives.iter().map(own).collect()
    }
}
