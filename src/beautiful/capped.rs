//! Adds up the layers under a cap without visiting each.
//!
//! Between a few breakpoints for each part, every factor of a layer's count is linear in the
//! layer's top. The count is then a polynomial, and a few terms give the sum of a long stretch.

use std::ops::Range;

use dashu_int::UBig;

use super::parts::Parts;
use super::shifts::{Choice, Groups, Layer};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Stopped};

/// The weights of interpolation are big numbers. A modular term costs about as much as this many
/// of their digits, so summing term by term can be cheaper.
const DIGITS_PER_TERM: u64 = 256;

/// The tops of the layers that can hold a grid.
pub fn tops(parts: &Parts, max: i64) -> Range<i64> {
    let (rows, cols) = parts.widest();
    rows..max - cols + 1
}

/// Stretches of tops on each of which the count is one polynomial.
fn stretches(parts: &Parts, groups: &Groups, max: i64) -> Vec<Range<i64>> {
    let tops = tops(parts, max);
    let mut breaks = vec![tops.start, tops.start + 1, tops.end];
    for (part, _) in &groups.0 {
        // Where the range's upper and lower ends change their formulas. The first layer is set
        // apart, as only there can a size's formula, which grows with the top, fall below zero.
        breaks.extend(part.row_spread.map(|spread| part.least + spread + 1));
        breaks.extend(part.col_spread.map(|spread| max - part.least - spread + 1));
    }
    breaks.retain(|top| (tops.start..=tops.end).contains(top));
    breaks.sort_unstable();
    breaks.dedup();
    breaks.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// A stretch's running sums: `sums[k]` counts its first k layers. They cover it all, or determine
/// the rest.
struct Stretch<V> {
    tops: Range<i64>,
    sums: Vec<V>,
}

/// So many running sums, of which none is above `total`, in a vector that doubles.
fn table_bytes<R: Ring>(ring: R, total: &R::Value, sums: usize) -> Bytes {
    (Bytes::of::<R::Value>(1) + ring.bytes(total)) * sums
}

impl<V: Clone + Default> Stretch<V> {
    /// With `keep` false, a stretch that is summed term by term keeps only its total.
    fn sum<R: Ring<Value = V>>(
        ring: R,
        groups: &Groups,
        tops: Range<i64>,
        max: i64,
        keep: bool,
        budget: &Budget,
    ) -> Result<(Self, V), Stopped> {
        let length = (tops.end - tops.start) as u64;
        let sizes = |part, top| Choice::of(part, Some(Layer { top, max })).sizes();
        let varying = groups
            .0
            .iter()
            .filter(|&&(part, _)| sizes(part, tops.start) != sizes(part, tops.end - 1));
        let degree = varying.map(|&(_, count)| count).sum::<u64>() + 1;
        let interpolate =
            degree < length && (R::EXACT || degree * degree / DIGITS_PER_TERM < length);
        let (mut sums, mut total) = (vec![V::default()], V::default());
        for top in tops.clone().take(if interpolate { degree } else { length } as usize) {
            ring.add(&mut total, &groups.count(ring, Layer { top, max }, budget)?);
            if keep || interpolate {
                budget.allow(table_bytes(ring, &total, sums.len()))?;
                sums.push(total.clone());
            }
        }
        let stretch = Self { tops, sums };
        let total = if interpolate { stretch.first_layers(ring, length, budget)? } else { total };
        Ok((stretch, total))
    }

    /// The count of the first `n` layers, by Lagrange's formula. At the points 0 to d its weights
    /// are the integers ±C(n, k) C(n - k - 1, d - k), so it needs no division in the ring.
    fn first_layers<R: Ring<Value = V>>(
        &self,
        ring: R,
        n: u64,
        budget: &Budget,
    ) -> Result<V, Stopped> {
        if let Some(known) = usize::try_from(n).ok().and_then(|n| self.sums.get(n)) {
            return Ok(known.clone());
        }
        let degree = self.sums.len() as u64 - 1;
        let mut weight = (0..degree).try_fold(UBig::ONE, |binomial, k| {
            budget.step().map(|()| binomial * (n - 1 - k) / (k + 1))
        })?;
        let [mut added, mut taken] = [V::default(), V::default()];
        for (k, sum) in (0..).zip(&self.sums) {
            let term = ring.multiply_within(&ring.of_big(&weight), sum, budget)?;
            ring.add(if (degree - k).is_multiple_of(2) { &mut added } else { &mut taken }, &term);
            if k < degree {
                weight = weight * ((n - k) * (degree - k)) / ((n - k - 1) * (k + 1));
            }
        }
        ring.subtract(&mut added, &taken);
        Ok(added)
    }
}

pub fn count<R: Ring>(
    ring: R,
    parts: &Parts,
    max: i64,
    budget: &Budget,
) -> Result<R::Value, Stopped> {
    let groups = Groups::of(parts, budget)?;
    let budget = &budget.reserve(groups.bytes())?;
    let mut count = R::Value::default();
    for tops in stretches(parts, &groups, max) {
        ring.add(&mut count, &Stretch::sum(ring, &groups, tops, max, false, budget)?.1);
    }
    Ok(count)
}

/// Finds the layer of a grid by its number.
pub struct Index {
    max: i64,
    /// Each stretch, with the number of grids before it.
    stretches: Vec<(UBig, Stretch<UBig>)>,
    pub count: UBig,
    pub bytes: Bytes,
}

impl Index {
    pub fn of(parts: &Parts, max: i64, budget: &Budget) -> Result<Self, Stopped> {
        let groups = Groups::of(parts, budget)?;
        let budget = budget.reserve(groups.bytes())?;
        let mut index = Self { max, stretches: Vec::new(), count: UBig::ZERO, bytes: Bytes::ZERO };
        for tops in stretches(parts, &groups, max) {
            let room = budget.less(index.bytes);
            let (stretch, total) = Stretch::sum(Exact, &groups, tops, max, true, &room)?;
            index.bytes += table_bytes(Exact, &total, stretch.sums.len());
            index.stretches.push((index.count.clone(), stretch));
            index.count += total;
        }
        Ok(index)
    }

    /// The layer that holds grid `number`, and the grid's number within it.
    pub fn locate(&self, number: UBig, budget: &Budget) -> Result<(Layer, UBig), Stopped> {
        let (before, stretch) =
            &self.stretches[self.stretches.partition_point(|(before, _)| *before <= number) - 1];
        let number = number - before;
        let (mut low, mut high, mut skipped) =
            (0, stretch.tops.end - stretch.tops.start, UBig::ZERO);
        while high - low > 1 {
            let middle = low.midpoint(high);
            match stretch.first_layers(Exact, middle as u64, budget)? {
                grids if grids <= number => (low, skipped) = (middle, grids),
                _ => high = middle,
            }
        }
        Ok((Layer { top: stretch.tops.start + low, max: self.max }, number - skipped))
    }
}
