//! The count of a polytope. Cones with the same sizes share their Todd polynomial, so each only adds
//! to the power sums of its centre.

use std::sync::Arc;

use dashu_int::UBig;

use super::primes::Garner;
use super::todd::Todd;
use super::{Accumulator, Cone, Found, Halt, Measures, Polytope, Search};
use crate::base::bytes::Bytes;
use crate::base::interner::Interner;
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

/// The power sums of one thread take up to this much, which holds every group of a difference
/// system with 13 variables.
const MAX_GROUP_BYTES: Bytes = Bytes(32 << 20);
/// Where sizes do not repeat, groups only share an inversion, and do best to stay in the cache.
const FEW_GROUP_BYTES: Bytes = Bytes(128 << 10);

pub type ConeSum<P> = Search<P, Groups>;

/// Some cones, by their sizes.
pub struct Groups {
    todd: Arc<[Todd]>,
    measures: Measures,
    room: Bytes,
    sizes: Interner<u64>,
    /// By group, field and power.
    power_sums: Vec<u64>,
    /// The constant term of the cones that are in no group any more, in each field.
    totals: Vec<u64>,
    cone: Cone,
}

impl Groups {
    pub fn search<P: Polytope>(polytope: P, budget: &Budget) -> Result<ConeSum<P>, Stopped> {
        let measures = polytope.measures();
        let todd = Todd::covering(measures, budget)?;
        Ok(Search::new(polytope, Self::new(todd, measures, Bytes::ZERO)))
    }

    fn new(todd: Arc<[Todd]>, measures: Measures, room: Bytes) -> Self {
        let (sizes, totals) = (Interner::new(measures.dimension), vec![0; todd.len()]);
        Self { todd, measures, room, sizes, power_sums: Vec::new(), totals, cone: Cone::default() }
    }

    pub fn count(&self) -> UBig {
        Garner::new(self.todd.iter().map(|it| it.field)).combine(self.totals.iter().copied())
    }

    fn add_cone(&mut self) {
        let (cone, degree) = (&self.cone, self.measures.dimension);
        let terms = degree / 2 + 1;
        let (group, length) = (self.sizes.intern(&cone.sizes) as usize, self.todd.len() * terms);
        self.power_sums.resize(self.sizes.len() * length, 0);
        let (centre, is_odd) = (cone.centre(), degree % 2 == 1);
        let is_negative = cone.is_negative != (is_odd && centre < 0);
        let by_field = self.power_sums[group * length..].chunks_mut(terms);
        for (todd, sums) in self.todd.iter().zip(by_field) {
            let field = todd.field;
            let centre = field.scaled(centre.unsigned_abs());
            let (square, first) =
                (field.times(centre, centre), if is_odd { centre } else { todd.one });
            let mut power = if is_negative { field.minus(0, first) } else { first };
            for sum in sums {
                *sum = field.plus(*sum, power);
                power = field.times(power, square);
            }
        }
    }

    /// Adds the groups' constant term to the totals, and forgets them.
    fn drain(&mut self) {
        let (fields, degree, mut room) = (self.todd.len(), self.measures.dimension, Vec::new());
        for (index, (todd, total)) in self.todd.iter().zip(&mut self.totals).enumerate() {
            let (field, mut sum) = (todd.field, [0, todd.one]);
            let by_group = self.power_sums.chunks(degree / 2 + 1).skip(index).step_by(fields);
            for (group, sums) in by_group.enumerate() {
                let (product, denominator) = todd.product(self.sizes.get(group), &mut room);
                let factors = todd.inverse_factorials[degree % 2..].iter().step_by(2);
                product.iter_mut().zip(factors).for_each(|(it, &by)| *it = field.times(*it, by));
                sum = field.plus_ratio(sum, [field.dot(product, sums), denominator]);
            }
            let term = field.times(sum[0], field.times(todd.factor, field.inverse(sum[1])));
            *total = field.plus(*total, term);
        }
        (self.sizes, self.power_sums) = (Interner::new(degree), Vec::new());
    }
}

impl<P: Polytope> Accumulator<P> for Groups {
    fn fork(&self, room: Bytes) -> Self {
        let most = if self.measures.repeats_sizes { MAX_GROUP_BYTES } else { FEW_GROUP_BYTES };
        Self::new(self.todd.clone(), self.measures, room.min(most))
    }

    fn visit(
        &mut self,
        polytope: &P,
        vertex: P::Vertex,
        stack: &mut Vec<P::Vertex>,
    ) -> Result<Work, Halt> {
        let (known, visit) = (self.sizes.len(), polytope.measures().visit());
        if let Found::Pieces(splitting) = polytope.visit(vertex, &mut self.cone, stack)? {
            return Ok(visit + splitting);
        }
        self.add_cone();
        let groups = self.sizes.len();
        // With room for the vectors to double.
        let held = self.power_sums.len() + groups * (self.measures.dimension + 4);
        if Bytes::of::<u64>(held) * 2 > self.room {
            self.drain();
        }
        Ok(visit + if groups > known { self.measures.polynomial() } else { 0 })
    }

    fn flush(&mut self) {
        self.drain();
    }

    fn join(&mut self, other: Self) {
        for ((todd, total), own) in self.todd.iter().zip(&mut self.totals).zip(other.totals) {
            *total = todd.field.plus(*total, own);
        }
    }

    fn bytes(&self) -> Bytes {
        Todd::bytes(self.measures)
    }
}
