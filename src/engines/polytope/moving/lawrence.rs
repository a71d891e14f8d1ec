//! The volume of a polytope by Lawrence's formula, which splits no cone.
//!
//! A simple vertex of height h, whose cone has the index D and whose edges gain the heights s, adds
//! (−h)^d / (D ∏s) to the normalized volume.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_ratio::RBig;

use super::course::Moving;
use super::survey::Survey;
use crate::base::bytes::Bytes;
use crate::base::numbers::factorial;
use crate::engines::polytope::cones::primes::{Field, Garner};
use crate::engines::polytope::cones::{Accumulator, Halt, Polytope, Search};
use crate::engines::polytope::walk::{Node, Walk, add_children};
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

pub struct Lawrence {
    fields: Arc<[Field]>,
    /// In each field, as a numerator and a denominator.
    sums: Vec<[u64; 2]>,
    /// It makes the normalized volume whole.
    denominator: Arc<UBig>,
}

impl Moving {
    /// The walk for the volume of a polytope that is n times one of full dimension.
    pub fn lawrence(
        &self,
        survey: &Survey,
        budget: &Budget,
    ) -> Result<Search<Walk, Lawrence>, Stopped> {
        // It is a sum over simplices, each with the denominators of its d + 1 vertices.
        let (degree, mut product) = (self.dimension(), UBig::ONE);
        for (&period, &vertices) in &survey.periods {
            budget.step()?;
            product *= UBig::from(period).pow(vertices.min(degree as u64 + 1) as usize);
        }
        let denominator = Arc::new(product.gcd(survey.period().pow(degree)));
        let bits = self.bits_of_box(&survey.most_slack(&UBig::ONE))
            + (factorial(degree) * &*denominator).bit_len() as u64;
        let fields = Field::covering(bits).map(|field| budget.step().map(|()| field));
        let fields = fields.collect::<Result<_, _>>()?;
        let blank = Lawrence { fields, sums: Vec::new(), denominator };
        Ok(Search::new(self.walk.clone().with_bits(bits), blank.fork(Bytes::ZERO)))
    }

    /// That of the polytope at n = 1.
    pub fn normalized_volume(&self, Lawrence { fields, sums, denominator }: Lawrence) -> RBig {
        let whole = |(field, [above, below]): (&Field, [u64; 2])| {
            field.times(field.times(above, field.inverse(below)), field.of_big(&denominator))
        };
        let numerator =
            Garner::new(fields.iter().copied()).combine(fields.iter().zip(sums).map(whole));
        RBig::from_parts(numerator.into(), &*denominator * self.stride.pow(self.dimension()))
    }
}

impl Accumulator<Walk> for Lawrence {
    fn fork(&self, _: Bytes) -> Self {
        let sums = self.fields.iter().map(|field| [0, field.of(1)]).collect();
        Self { fields: self.fields.clone(), sums, denominator: self.denominator.clone() }
    }

    fn visit(&mut self, walk: &Walk, node: Node, stack: &mut Vec<Node>) -> Result<Work, Halt> {
        let Node::Vertex(vertex) = node else { unreachable!("it splits no cone") };
        add_children(&vertex, stack)?;
        // The first vertex is the lowest, at 0. The factor D of each height cancels.
        let height = (&vertex.height.drift).unsigned_abs();
        for (&field, sum) in self.fields.iter().zip(&mut self.sums) {
            let depth = field.minus(0, field.scaled_big(&height));
            let edge = |[above, below]: [u64; 2], &slope| {
                [field.times(above, depth), field.times(below, field.signed(slope))]
            };
            let term = vertex
                .height
                .slopes
                .iter()
                .fold([1, vertex.scale as u128].map(|it| field.of(it)), edge);
            if term[1] == 0 {
                return Err(Halt::Tie);
            }
            *sum = field.plus_ratio(*sum, term);
        }
        Ok(walk.measures().visit())
    }

    fn join(&mut self, other: Self) {
        for ((field, sum), own) in self.fields.iter().zip(&mut self.sums).zip(other.sums) {
            *sum = field.plus_ratio(*sum, own);
        }
    }

    fn bytes(&self) -> Bytes {
        Bytes::of::<[u64; 8]>(self.fields.len())
    }
}
