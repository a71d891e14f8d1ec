//! Counts the linear extensions of an order, after Kangas, Hankala, Niinimäki and Koivisto: remove a
//! minimal element, split the rest into connected parts, and cache those.
//!
//! It works with the volume of the order polytope, so that parts just multiply. The minimal elements of
//! the whole order are never branched on. Each is integrated out when the first element above it goes,
//! at some value s, which gives a factor s. So a part has a polynomial in u: its volume if all its other
//! elements lie above 1 − u. That takes k + 1 coefficients where k such elements would make 2^k parts.

mod order;

use std::ops::Range;

use dashu_int::ops::BitTest;
use smallvec::SmallVec;

use super::part::{Part, RISE};
use super::set::Set;
use crate::base::bytes::Bytes;
use crate::base::interner::Interner;
use crate::base::numbers::factorial;
use crate::engines::polytope::cones::primes::{Field, Garner};
use crate::engines::portfolio::{Counted, Method, Progress, Turn, Work};
use crate::{Budget, Stopped};
use order::Order;

/// What it takes to remove one element, for each word of a set.
const REMOVAL: Work = 10;
/// It looks at the budget once for so many parts.
const PARTS_PER_STEP: usize = 64;

/// `None` unless the part's variables have one range, each link is x <= y, and it has at most 512.
/// That bounds the depth of the recursion.
pub fn extensions(part: &Part) -> Option<Box<dyn Method>> {
    let is_order = part.widths.iter().all(|&width| width == part.widths[0])
        && part.pushes[RISE].iter().flatten().all(|push| push.slack == 0);
    is_order.then_some(())?;
    Some(match part.len().div_ceil(64) {
        1 => Box::new(Extensions::<1>::new(part)),
        2 => Box::new(Extensions::<2>::new(part)),
        3..=8 => Box::new(Extensions::<8>::new(part)),
        _ => return None,
    })
}

/// Each polynomial lacks the factor u for each element that is branched on. Its coefficients are by
/// power, and then by field.
struct Extensions<const W: usize> {
    order: Order<W>,
    /// The elements that are integrated out.
    lowest: Set<W>,
    fields: Vec<Field>,
    /// 1/k, by k from 1 and by field.
    inverses: Vec<u64>,
    parts: Interner<u64>,
    /// The parts' polynomials end to end, and where each starts.
    volumes: Vec<u64>,
    starts: Vec<usize>,
    /// The sums in hand, and the product.
    sums: Vec<u64>,
    product: Vec<u64>,
    work: Work,
}

impl<const W: usize> Extensions<W> {
    fn new(part: &Part) -> Self {
        let order = Order::of(part);
        let lowest = if part.len() > 1 { order.least(order.all()) } else { Set::EMPTY };
        let fields = Vec::from_iter(Field::covering(factorial(part.len()).bit_len() as u64));
        let inverse = |size| fields.iter().map(move |field| field.inverse(field.of(size as u128)));
        let inverses = (1..=part.len()).flat_map(inverse).collect();
        let (parts, starts, (volumes, sums, product)) =
            (Interner::new(W), vec![0], Default::default());
        Self { order, lowest, fields, inverses, parts, volumes, starts, sums, product, work: 0 }
    }

    /// Where the polynomial of a connected part is. `None` if the allowance has run out.
    fn volume(
        &mut self,
        set: Set<W>,
        allowance: Work,
        budget: &Budget,
    ) -> Result<Option<Range<usize>>, Stopped> {
        if let Some(known) = self.parts.find(&set.0) {
            return Ok(Some(self.starts[known as usize]..self.starts[known as usize + 1]));
        }
        if self.work > allowance {
            return Ok(None);
        }
        let (width, top, branched) = (self.fields.len(), self.sums.len(), set - self.lowest);
        let length = width * (set.len() - branched.len() + 1) as usize;
        self.sums.resize(top + length, 0);
        for first in self.order.least(branched).members() {
            self.work += REMOVAL * W as Work + length as Work / 2;
            let (below, mut factors) =
                (self.order.beyond[first][1] & set, SmallVec::<[_; 8]>::new());
            let mut rest = set - below - Set::of([first]);
            while let Some(piece) = self.order.take_piece(&mut rest) {
                if piece.len() > 1 {
                    let Some(factor) = self.volume(piece, allowance, budget)? else {
                        return Ok(None);
                    };
                    factors.push(factor);
                }
            }
            self.add_product(&mut factors, below.len(), top);
        }
        // The first element lies anywhere above 1 − u, so the sum is integrated.
        let inverses =
            self.fields.iter().cycle().zip(&self.inverses[(branched.len() as usize - 1) * width..]);
        let start = self.volumes.len();
        self.volumes.extend(
            self.sums.drain(top..).zip(inverses).map(|(sum, (field, &by))| field.times(sum, by)),
        );
        self.starts.push(self.volumes.len());
        if (self.parts.intern(&set.0) as usize).is_multiple_of(PARTS_PER_STEP) {
            budget.step()?;
            budget.allow(self.bytes())?;
            self.parts.expect_room(PARTS_PER_STEP)?;
        }
        Ok(Some(start..self.volumes.len()))
    }

    /// Adds some polynomials' product, times a power of s = 1 − u, to the last sum.
    fn add_product(&mut self, factors: &mut [Range<usize>], power: u32, top: usize) {
        let (fields, width, product) = (&self.fields[..], self.fields.len(), &mut self.product);
        factors.sort_unstable_by_key(|it| it.len());
        product.clear();
        match factors.first() {
            Some(first) => product.extend_from_slice(&self.volumes[first.clone()]),
            None => product.extend(fields.iter().map(|field| field.of(1))),
        }
        for factor in factors.iter().skip(1).map(|it| &self.volumes[it.clone()]) {
            let before = product.len();
            product.resize(before + factor.len() - width, 0);
            for at in (0..before).step_by(width).rev() {
                for (index, field) in fields.iter().enumerate() {
                    let own = std::mem::take(&mut product[at + index]);
                    for step in (index..factor.len()).step_by(width) {
                        product[at + step] =
                            field.plus(product[at + step], field.times(own, factor[step]));
                    }
                }
            }
        }
        for _ in 0..power {
            product.resize(product.len() + width, 0);
            for at in (width..product.len()).step_by(width).rev() {
                for (index, field) in (at..).zip(fields) {
                    product[index] = field.minus(product[index], product[index - width]);
                }
            }
        }
        for (sums, terms) in
            self.sums[top..].chunks_exact_mut(width).zip(product.chunks_exact(width))
        {
            for ((sum, &term), field) in sums.iter_mut().zip(terms).zip(fields) {
                *sum = field.plus(*sum, term);
            }
        }
    }
}

impl<const W: usize> Method for Extensions<W> {
    /// After a pause it starts again from the top, and finds in the cache what it has done.
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        self.sums.clear();
        Progress::from(self.volume(self.order.all(), turn.allowance, budget)?).then(|whole| {
            let (orders, whole) = (factorial(self.order.beyond.len()), &self.volumes[whole]);
            let residues = self.fields.iter().enumerate().map(|(index, field)| {
                let at_one = whole[index..]
                    .iter()
                    .step_by(self.fields.len())
                    .fold(0, |sum, &it| field.plus(sum, it));
                field.times(at_one, field.of_big(&orders))
            });
            Ok(Counted::of(Garner::new(self.fields.iter().copied()).combine(residues)))
        })
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> Bytes {
        let lists = [&self.volumes, &self.sums, &self.inverses].map(Bytes::grown);
        self.parts.bytes()
            + Bytes::grown(&self.starts)
            + Bytes::held(&self.order.beyond)
            + lists.into_iter().sum()
    }
}
