//! The counts of a polytope that moves with a parameter m, from one walk.
//!
//! A cone keeps its edges, and its apex comes back to the same place in the lattice after some p
//! steps. So at m = r + kp its Todd polynomial is one in k. The sum of the cones with one p is a
//! *wave*, as Sylvester called it.

use std::collections::BTreeMap;
use std::sync::Arc;

use dashu_int::UBig;

use super::primes::Garner;
use super::todd::Todd;
use super::{Accumulator, Cone, Found, Halt, Measures, Polytope, Search};
use crate::base::bytes::Bytes;
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

/// So many cones share one inversion.
const BATCH: usize = 32;

pub struct Waves {
    todd: Arc<[Todd]>,
    measures: Measures,
    /// For each p, the coefficients by field, residue and power of k, times that power's factorial.
    waves: BTreeMap<usize, Vec<u64>>,
    /// The first `waiting` are still to be added.
    cones: Vec<Cone>,
    waiting: usize,
    /// What they take once each p has been met.
    bytes: Bytes,
}

impl Waves {
    /// `periods` is the sum of the p that the cones can have.
    pub fn search<P: Polytope>(
        polytope: P,
        periods: usize,
        budget: &Budget,
    ) -> Result<Search<P, Self>, Stopped> {
        let measures = polytope.measures();
        let terms = Bytes::of::<u64>(measures.dimension + 1) * measures.fields();
        let bytes = Todd::bytes(measures) + (terms + Bytes::of::<[i128; 2]>(BATCH)) * periods;
        let (todd, waves, cones) = (Todd::covering(measures, budget)?, BTreeMap::new(), Vec::new());
        Ok(Search::new(polytope, Self { todd, measures, waves, cones, waiting: 0, bytes }))
    }

    /// Gives the count at any m for which the cones hold and the fields are enough.
    pub fn counts(mut self) -> impl Fn(u64) -> UBig {
        let (terms, fields) = (self.measures.dimension + 1, self.todd.len());
        for (period, wave) in &mut self.waves {
            for (todd, own) in self.todd.iter().zip(wave.chunks_mut(period * terms)) {
                let factors = todd.inverse_factorials[..terms].iter().cycle();
                own.iter_mut().zip(factors).for_each(|(it, &by)| *it = todd.field.times(*it, by));
            }
        }
        let garner = Garner::new(self.todd.iter().map(|it| it.field));
        move |at| {
            garner.combine((0..fields).map(|index| {
                let field = self.todd[index].field;
                let value = |(&period, wave): (&usize, &Vec<u64>)| {
                    let (times, residue) = (at / period as u64, (at % period as u64) as usize);
                    let (own, times) =
                        (&wave[(index * period + residue) * terms..], field.of(times.into()));
                    own[..terms].iter().rfold(0, |sum, &it| field.plus(field.times(sum, times), it))
                };
                self.waves.iter().map(value).fold(0, |sum, it| field.plus(sum, it))
            }))
        }
    }

    fn add_waiting(&mut self) {
        let (cones, terms) = (&self.cones[..self.waiting], self.measures.dimension + 1);
        let (mut room, mut products, mut inverses) = (Vec::new(), Vec::new(), Vec::new());
        for (index, todd) in self.todd.iter().enumerate() {
            products.clear();
            inverses.clear();
            for cone in cones {
                let (product, denominator) = todd.product(&cone.sizes, &mut room);
                products.extend_from_slice(product);
                inverses.push(denominator);
            }
            todd.field.invert_all(&mut inverses);
            for ((cone, product), &inverse) in
                cones.iter().zip(products.chunks(terms.div_ceil(2))).zip(&inverses)
            {
                let length = cone.steps.len() * terms;
                let blank = || vec![0; self.todd.len() * length];
                let wave = self.waves.entry(cone.steps.len()).or_insert_with(blank);
                add(
                    cone,
                    (product, inverse),
                    todd,
                    &mut wave[index * length..][..length],
                    &mut room,
                );
            }
        }
        self.waiting = 0;
    }
}

/// With a centre c + kh, the coefficient of t^d in e^(ct) e^(kht) ∏ g(st) has (kh)^j / j! times that
/// of t^(d − j) in the rest.
fn add(
    cone: &Cone,
    (product, inverse): (&[u64], u64),
    todd: &Todd,
    wave: &mut [u64],
    room: &mut Vec<u64>,
) {
    let (field, degree, half) = (todd.field, cone.sizes.len(), product.len());
    room.resize(2 * half + degree + 1, 0);
    // Those of the centre are over their factorials, and the even ones come first.
    let (powers, weights) = room.split_at_mut(2 * half);
    let drift = field.signed(2 * cone.steps.iter().sum::<i128>());
    let mut weight = field.times(todd.factor, inverse);
    weight = if cone.is_negative { field.minus(0, weight) } else { weight };
    for own in &mut *weights {
        (*own, weight) = (weight, field.times(weight, drift));
    }
    let mut centre = cone.centre();
    for (step, sums) in cone.steps.iter().zip(wave.chunks_mut(degree + 1)) {
        let (base, mut power) = (field.signed(centre), todd.one);
        for (exponent, &factor) in todd.inverse_factorials[..=degree].iter().enumerate() {
            powers[exponent % 2 * half + exponent / 2] = field.times(power, factor);
            power = field.times(power, base);
        }
        for (rest, (sum, &weight)) in sums.iter_mut().zip(&*weights).rev().enumerate() {
            let term = field.dot(&product[half - 1 - rest / 2..], &powers[rest % 2 * half..]);
            *sum = field.plus(*sum, field.times(term, weight));
        }
        centre += 2 * step;
    }
}

impl<P: Polytope> Accumulator<P> for Waves {
    fn fork(&self, _: Bytes) -> Self {
        let (todd, waves, cones) = (self.todd.clone(), BTreeMap::new(), Vec::new());
        Self { todd, waves, cones, waiting: 0, ..*self }
    }

    fn visit(
        &mut self,
        polytope: &P,
        vertex: P::Vertex,
        stack: &mut Vec<P::Vertex>,
    ) -> Result<Work, Halt> {
        self.cones.resize_with(BATCH, Cone::default);
        let (measures, cone) = (polytope.measures(), &mut self.cones[self.waiting]);
        if let Found::Pieces(splitting) = polytope.visit(vertex, cone, stack)? {
            return Ok(measures.step + splitting);
        }
        let residues = cone.steps.len() as Work;
        self.waiting += 1;
        if self.waiting == BATCH {
            self.add_waiting();
        }
        Ok(measures.visit() + measures.polynomial() * (2 + residues) / 2)
    }

    fn flush(&mut self) {
        self.add_waiting();
    }

    fn join(&mut self, other: Self) {
        for (period, wave) in other.waves {
            let totals = self.waves.entry(period).or_insert_with(|| vec![0; wave.len()]);
            let length = wave.len() / self.todd.len();
            for (at, (total, own)) in totals.iter_mut().zip(wave).enumerate() {
                *total = self.todd[at / length].field.plus(*total, own);
            }
        }
    }

    fn bytes(&self) -> Bytes {
        self.bytes
    }
}
