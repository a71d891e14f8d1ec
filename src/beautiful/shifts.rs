//! The ways to shift the parts, counted and numbered.
//!
//! Adding 1 to every `x` and taking 1 from every `y` leaves the grid as it is, so each grid is
//! counted once by asking that the least `x` be 0. Under a cap, grids are further sorted by their
//! greatest `x`.

use std::collections::BTreeMap;
use std::ops::Range;

use dashu_int::UBig;
use dashu_int::ops::DivRem;

use super::parts::{FREE_COL, FREE_ROW, Part, Parts};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Grid, Stopped};

/// The grids whose greatest `x` is `top`, and in which no `y` exceeds `max - top`.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    pub top: i64,
    pub max: i64,
}

/// The shifts open to one part, and whether the ends of that range put an `x` at 0 and at the top.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub low: i64,
    pub high: i64,
    low_is_zero: bool,
    high_is_top: bool,
}

impl Choice {
    /// Without a layer the part must have both rows and columns.
    pub fn of(part: Part, layer: Option<Layer>) -> Self {
        let Some(Layer { top, max }) = layer else {
            return Self { low: 0, high: part.least, low_is_zero: true, high_is_top: false };
        };
        let by_rows = part.row_spread.map(|spread| (0, top - spread));
        let by_cols = part.col_spread.map(|spread| (part.least + spread - (max - top), part.least));
        let limits = || by_rows.into_iter().chain(by_cols);
        let (low, high) =
            limits().fold((i64::MIN, i64::MAX), |(a, b), (low, high)| (a.max(low), b.min(high)));
        Self {
            low,
            high,
            low_is_zero: by_rows.is_some_and(|(zero, _)| low == zero),
            high_is_top: by_rows.is_some_and(|(_, top)| high == top),
        }
    }

    /// The shifts: all, those without an `x` at 0, without one at the top, and without either.
    pub fn ranges(self) -> [Range<i64>; 4] {
        let (zero, top) = (i64::from(self.low_is_zero), i64::from(self.high_is_top));
        [(0, 0), (zero, 0), (0, top), (zero, top)]
            .map(|(zero, top)| self.low + zero..self.high + 1 - top)
    }

    /// How many shifts each of those ranges has.
    pub fn sizes(self) -> [u64; 4] {
        self.ranges().map(|range| (range.end - range.start).max(0) as u64)
    }
}

/// Equal parts with their number, so that a million alike cost one power.
pub struct Groups(pub Vec<(Part, u64)>);

impl Groups {
    /// A group while it is tallied, and with its stretches of layers under a cap.
    const EACH: Bytes = Bytes(256);

    pub fn of(parts: &Parts, budget: &Budget) -> Result<Self, Stopped> {
        let free = [(FREE_ROW, parts.free_rows as u64), (FREE_COL, parts.free_cols as u64)];
        let mut counts: BTreeMap<_, _> = free.into_iter().filter(|&(_, count)| count > 0).collect();
        for &part in &parts.joined {
            *counts.entry(part).or_default() += 1;
            budget.allow(Self::EACH * counts.len())?;
        }
        Ok(Self(counts.into_iter().collect()))
    }

    pub fn bytes(&self) -> Bytes {
        Self::EACH * self.0.len()
    }

    /// The product of one of the four [`Choice::sizes`] over all parts.
    fn product<R: Ring>(
        &self,
        ring: R,
        layer: Layer,
        which: usize,
        budget: &Budget,
    ) -> Result<R::Value, Stopped> {
        let mut stopped = Ok(());
        let powers = self.0.iter().map_while(|&(part, count)| {
            let power =
                ring.power(Choice::of(part, Some(layer)).sizes()[which].into(), count, budget);
            power.map_err(|error| stopped = Err(error)).ok()
        });
        let product = ring.product(powers, budget);
        stopped.and(product)
    }

    /// The grids in a layer, by inclusion and exclusion.
    pub fn count<R: Ring>(
        &self,
        ring: R,
        layer: Layer,
        budget: &Budget,
    ) -> Result<R::Value, Stopped> {
        let product = |which| self.product(ring, layer, which, budget);
        let mut count = product(0)?;
        ring.add(&mut count, &product(3)?);
        ring.subtract(&mut count, &product(2)?);
        ring.subtract(&mut count, &product(1)?);
        Ok(count)
    }
}

/// ∏(m + 1) − ∏m over the parts' least cells m: all shifts, less those with no `x` at 0.
pub fn count_uncapped<R: Ring>(
    ring: R,
    parts: &Parts,
    budget: &Budget,
) -> Result<R::Value, Stopped> {
    let product = |extra: u128| {
        ring.product(parts.joined.iter().map(|part| ring.of(part.least as u128 + extra)), budget)
    };
    let mut count = product(1)?;
    ring.subtract(&mut count, &product(0)?);
    Ok(count)
}

/// The four products of [`Choice::sizes`] over the parts still to be shifted. Zero factors are
/// counted apart, so that every factor can be divided out again.
#[derive(Clone)]
pub struct Remaining([(UBig, usize); 4]);

impl Remaining {
    pub fn of(choices: &[Choice], budget: &Budget) -> Result<Self, Stopped> {
        let product = |which: usize| {
            let sizes = choices.iter().map(|choice| choice.sizes()[which]);
            let zeros = sizes.clone().filter(|&size| size == 0).count();
            Ok((Exact.product(sizes.filter(|&size| size > 1).map(UBig::from), budget)?, zeros))
        };
        Ok(Self([product(0)?, product(1)?, product(2)?, product(3)?]))
    }

    pub fn remove(&mut self, choice: Choice) {
        for ((product, zeros), size) in self.0.iter_mut().zip(choice.sizes()) {
            if size == 0 { *zeros -= 1 } else { *product /= size }
        }
    }

    /// One of the four products.
    pub fn product(&self, which: usize) -> UBig {
        match &self.0[which] {
            (product, 0) => product.clone(),
            _ => UBig::ZERO,
        }
    }

    /// The ways to shift them, if they must still supply an `x` at 0, or one at the top.
    fn ways(&self, need_zero: bool, need_top: bool) -> UBig {
        let term =
            |which: usize, counts: bool| if counts { self.product(which) } else { UBig::ZERO };
        term(0, true) + term(3, need_zero && need_top) - term(1, need_zero) - term(2, need_top)
    }
}

/// Unranking: the shifts of grid number `index` in a layer, which must be below the layer's count.
pub fn nth(
    parts: &Parts,
    layer: Option<Layer>,
    mut index: UBig,
    budget: &Budget,
) -> Result<Vec<i64>, Stopped> {
    let budget = &budget.reserve(Bytes::of::<(Choice, i64)>(parts.len()))?;
    let choices: Vec<_> = parts.all().map(|part| Choice::of(part, layer)).collect();
    let mut remaining = Remaining::of(&choices, budget)?;
    let (mut need_zero, mut need_top) = (true, layer.is_some());
    let mut shifts = Vec::with_capacity(choices.len());
    for choice in choices {
        budget.step()?;
        remaining.remove(choice);
        let Choice { low, high, .. } = choice;
        // Within each of these runs, every shift leaves the other parts the same number of ways.
        for (first, last) in [(low, low), (low + 1, high - 1), (high.max(low + 1), high)] {
            let still_zero = need_zero && !(first == low && choice.low_is_zero);
            let still_top = need_top && !(first == high && choice.high_is_top);
            let ways = remaining.ways(still_zero, still_top);
            let in_run = &ways * (last - first + 1).max(0) as u64;
            if index < in_run {
                let (offset, rest) = index.div_rem(ways);
                shifts.push(first + i64::try_from(offset).expect("the offset lies within the run"));
                (index, need_zero, need_top) = (rest, still_zero, still_top);
                break;
            }
            index -= in_run;
        }
    }
    assert_eq!(shifts.len(), parts.len(), "the index lies below the layer's count");
    Ok(shifts)
}

/// The lowest shifts of a layer in which some part must reach both 0 and the top.
pub fn lowest(parts: &Parts, layer: Option<Layer>, budget: &Budget) -> Result<Vec<i64>, Stopped> {
    budget.allow(Bytes::of::<i64>(parts.len()))?;
    Ok(parts.all().map(|part| Choice::of(part, layer).low.max(0)).collect())
}

/// The grid that these shifts, one for each part, make.
pub fn grid(parts: &Parts, shifts: &[i64], budget: &Budget) -> Result<Grid<i64>, Stopped> {
    let terms = Bytes::of::<i64>(shifts.len() + parts.height + parts.width);
    budget.allow(terms + Bytes::of::<i64>(parts.height) * parts.width)?;
    let mut places = parts.places();
    let xs: Vec<_> =
        places.by_ref().take(parts.height).map(|(part, offset)| shifts[part] + offset).collect();
    let least = |part: usize| parts.joined.get(part).map_or(0, |part| part.least);
    let ys: Vec<_> = places.map(|(part, offset)| least(part) - shifts[part] + offset).collect();
    let mut cells = Vec::with_capacity(xs.len() * ys.len());
    for x in xs {
        budget.check()?;
        cells.extend(ys.iter().map(|y| x + y));
    }
    Ok(Grid::from_values(parts.width, cells))
}
