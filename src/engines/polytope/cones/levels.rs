//! How many points the cones have at each level, which is the value of one variable.
//!
//! If each point gives t^level × (1 + ε)^height, a cone is a product of geometric series. The edges
//! that do not rise give poles in ε, which cancel in the sum, so the constant term is the answer.
//!
//! Times a common denominator, each cone is a polynomial in t. Where that is shorter than the range,
//! the polynomials are added, and their sum is divided just once.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::primes::{Field, Garner};
use super::{Cone, Measures};
use crate::base::bytes::Bytes;
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

/// A cone whose edges all rise or are level.
struct Upright {
    is_negative: bool,
    level: i64,
    height: i128,
    /// Each edge's rise, and what it adds to the height. The level ones come first.
    edges: Vec<(usize, i128)>,
}

impl Upright {
    fn of(cone: &Cone) -> Self {
        let (mut is_negative, mut level, mut height) =
            (cone.is_negative, cone.level.into(), cone.apex);
        let edge = |(&rise, &size): (&i32, &u64)| {
            let size = i128::from(size);
            if rise < 0 {
                // 1 / (1 − x) = −x⁻¹ / (1 − x⁻¹).
                (is_negative, level, height) =
                    (!is_negative, level - i64::from(rise), height - size);
            }
            (rise.unsigned_abs() as usize, if rise < 0 { -size } else { size })
        };
        let mut edges = Vec::from_iter(cone.rises.iter().zip(&cone.sizes).map(edge));
        edges.sort_unstable();
        Self { is_negative, level, height, edges }
    }

    /// The order of its pole.
    fn flat(&self) -> usize {
        self.edges.partition_point(|edge| edge.0 == 0)
    }

    /// The operations for each power of t.
    fn operations(&self) -> usize {
        let terms = self.flat() + 1;
        2 * terms + (self.edges.len() - self.flat()) * terms * terms
    }
}

pub struct Levels {
    measures: Measures,
    /// The highest level that is wanted. The lowest is 0.
    top: i64,
    cones: Vec<Upright>,
}

/// The factors 1 − t^rise of a common denominator, and the length of a cone times that.
type Denominator = (Vec<usize>, usize);

impl Levels {
    pub fn new(measures: Measures, top: u64) -> Self {
        Self { measures, top: top as i64, cones: Vec::new() }
    }

    pub fn add(&mut self, cone: &Cone) {
        self.cones.extend(Some(Upright::of(cone)).filter(|it| it.level <= self.top));
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::grown(&self.cones)
            + Bytes::block::<(usize, i128)>(self.measures.dimension) * self.cones.len()
    }

    /// From the lowest apex.
    fn length(&self) -> usize {
        (self.top + 1 - self.cones.iter().map(|cone| cone.level).fold(0, i64::min)) as usize
    }

    /// The cheaper of the least common denominator and none, and the work with it.
    fn denominator(&self) -> (Denominator, Work) {
        let mut powers = BTreeMap::<usize, usize>::new();
        for cone in &self.cones {
            for equal in cone.edges[cone.flat()..].chunk_by(|a, b| a.0 == b.0) {
                let power = powers.entry(equal[0].0).or_default();
                *power = (equal.len() + cone.flat()).max(*power);
            }
        }
        let factors =
            Vec::from_iter(powers.into_iter().flat_map(|(rise, power)| vec![rise; power]));
        let (all, degree) = (self.length(), factors.iter().sum::<usize>());
        let with_work = |(factors, length): Denominator| {
            let of = |cone: &Upright| {
                let setup = (cone.edges.len() + 2) * (cone.flat() + 2).pow(2) + 60;
                (setup + cone.operations() * length.min((self.top - cone.level) as usize + 1))
                    as Work
            };
            let operations =
                self.cones.iter().map(of).sum::<Work>() + ((factors.len() + 50) * all) as Work;
            ((factors, length), operations / 6 * self.measures.fields() as Work)
        };
        std::cmp::min_by_key(
            with_work((Vec::new(), all)),
            with_work((factors, all.min(degree + 1))),
            |it| it.1,
        )
    }

    pub fn work(&self) -> Work {
        self.denominator().1
    }

    /// The points at each level.
    pub fn counts(&self, budget: &Budget) -> Result<Vec<UBig>, Stopped> {
        let (fields, (denominator, _)) =
            (Vec::from_iter(Field::covering(self.measures.bits)), self.denominator());
        let numbers = self.length() * (fields.len() + self.measures.dimension + 8);
        budget.allow(
            self.bytes()
                + Bytes::of::<u64>(numbers)
                + Bytes::of::<u64>(fields.len() + 8) * self.length(),
        )?;
        let residues = fields.iter().map(|&field| self.residues(field, &denominator, budget));
        let residues: Vec<_> = residues.collect::<Result<_, _>>()?;
        let garner = Garner::new(fields.into_iter());
        let count = |at: usize| garner.combine(residues.iter().map(|all| all[at]));
        Ok((self.length() - 1 - self.top as usize..self.length()).map(count).collect())
    }

    fn residues(
        &self,
        field: Field,
        (factors, length): &Denominator,
        budget: &Budget,
    ) -> Result<Vec<u64>, Stopped> {
        let mut denominator = vec![0; *length];
        denominator[0] = field.of(1);
        for &rise in factors {
            (rise..*length).rev().for_each(|at| {
                denominator[at] = field.minus(denominator[at], denominator[at - rise])
            });
        }
        let (series, mut sum, mut own) =
            (Series::new(field, self.measures.dimension), vec![0; self.length()], Vec::new());
        for cone in &self.cones {
            budget.step()?;
            let (start, terms) =
                (sum.len() - 1 - (self.top - cone.level) as usize, cone.flat() + 1);
            let length = (sum.len() - start).min(*length);
            // For each power of t, the coefficients of ε from the pole to the constant term.
            let pole = series.pole(cone);
            own.clear();
            own.extend(
                denominator[..length]
                    .iter()
                    .flat_map(|&it| pole.iter().map(move |&term| field.times(it, term))),
            );
            for &(rise, size) in &cone.edges[cone.flat()..] {
                let mut step = series.power(size, terms);
                step.reverse();
                for at in rise..length {
                    let (before, from) = own.split_at_mut(at * terms);
                    let lower = &before[(at - rise) * terms..];
                    from[0] = field.plus(from[0], lower[0]);
                    (1..terms).for_each(|k| {
                        from[k] = field.plus(from[k], field.dot(&step[terms - 1 - k..], lower))
                    });
                }
            }
            sum[start..]
                .iter_mut()
                .zip(own.chunks(terms))
                .for_each(|(sum, own)| *sum = field.plus(*sum, own[terms - 1]));
        }
        for &rise in factors {
            budget.step()?;
            (rise..sum.len()).for_each(|at| sum[at] = field.plus(sum[at], sum[at - rise]));
        }
        Ok(sum)
    }
}

/// Power series in ε.
struct Series {
    field: Field,
    /// 1/1, 1/2, and so on.
    inverses: Vec<u64>,
}

impl Series {
    fn new(field: Field, dimension: usize) -> Self {
        Self {
            field,
            inverses: (1..dimension as u128 + 3).map(|k| field.inverse(field.of(k))).collect(),
        }
    }

    /// The first terms of (1 + ε)^exponent.
    fn power(&self, exponent: i128, terms: usize) -> Vec<u64> {
        let (field, one) = (self.field, self.field.of(1));
        let size = field.of(exponent.unsigned_abs());
        let (mut factor, mut all) =
            (if exponent < 0 { field.minus(0, size) } else { size }, vec![one]);
        for &inverse in &self.inverses[..terms - 1] {
            all.push(field.times(all[all.len() - 1], field.times(factor, inverse)));
            factor = field.minus(factor, one);
        }
        all
    }

    /// The apex over the level edges, times ε for each of those.
    fn pole(&self, cone: &Upright) -> Vec<u64> {
        let (field, terms) = (self.field, cone.flat() + 1);
        let mut below = self.power(0, terms);
        for &(_, size) in &cone.edges[..cone.flat()] {
            let mut edge = self.power(size, terms + 1).split_off(1);
            edge.reverse();
            below = (0..terms).map(|k| field.dot(&edge[terms - 1 - k..], &below)).collect();
        }
        // From the highest term, which suits the dot product.
        let (inverse, mut quotient) = (field.inverse(below[0]), Vec::new());
        for above in self.power(cone.height, terms) {
            quotient.insert(
                0,
                field.times(field.minus(above, field.dot(&quotient, &below[1..])), inverse),
            );
        }
        let is_negative = cone.is_negative != (cone.flat() % 2 == 1);
        quotient
            .iter()
            .rev()
            .map(|&term| if is_negative { field.minus(0, term) } else { term })
            .collect()
    }
}
