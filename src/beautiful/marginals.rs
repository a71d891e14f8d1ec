//! How many completions give each cell each value.
//!
//! A cell is a constant plus the shift of its row's part less that of its column's. So all cells
//! between two kinds of part share one distribution, which is the terms of the count with those two
//! factors replaced by the pairs of shifts that lie so far apart.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::parts::{Part, Parts};
use super::shifts::{Choice, Layer, Remaining};
use super::{Given, Puzzle, Ranges, capped};
use crate::base::bytes::Bytes;
use crate::base::marginals::{MAX_VALUES, without_repeats};
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Cell, Count, Distribution, Marginals, MarginalsError, Natural, Stopped};

/// A count under a cap visits about so many layers for each part, as it interpolates the rest.
const LAYERS_PER_PART: usize = 32;
/// A line's range, and a part with its choice.
const PER_LINE: Bytes = Bytes(160);

/// The cells between two kinds of part.
struct Pair {
    /// One of them.
    cell: Cell,
    /// The least difference of the shifts, and the completions with each from there.
    least: i64,
    counts: Vec<UBig>,
}

impl Puzzle {
    /// The marginals of these cells, or of all blanks in reading order.
    ///
    /// Without a cap they have a closed form. Under a large cap, each value is a count of its own.
    ///
    /// # Errors
    /// If the budget runs out. The inner error is for a grid that has no marginals to give.
    pub fn marginals(
        &self,
        of: Option<&[Cell]>,
        budget: &Budget,
    ) -> Result<Result<Marginals<Cell>, MarginalsError<Cell>>, Stopped> {
        let is_off = |cell: &&Cell| cell.row >= self.height() || cell.col >= self.width();
        if let Some(&stray) = of.into_iter().flatten().find(is_off) {
            return Ok(Err(MarginalsError::NoUnknown(stray)));
        }
        let parts = match Parts::of(self, budget)? {
            Ok(parts) if parts.is_infinite() => return Ok(Err(MarginalsError::Infinite)),
            Ok(parts) => parts,
            Err(_) => return Ok(Ok(Marginals::of_no_solution())),
        };
        let blanks = self.height() as u128 * self.width() as u128 - self.givens.len() as u128;
        let unknowns = match of {
            None if blanks > MAX_VALUES => return Ok(Err(MarginalsError::TooManyValues)),
            None => blanks as usize,
            Some(cells) => cells.len(),
        };
        // Counting each value takes a copy of the givens, which grows by one.
        let input = PER_LINE * (self.height() + self.width())
            + Bytes::of::<(Cell, Distribution, Pair)>(2 * unknowns)
            + Bytes::of::<Given>(2 * self.givens.len());
        let budget = &budget.reserve(parts.bytes + input)?;
        let blanks = self.cells().filter(|(_, given)| given.is_none()).map(|(cell, _)| cell);
        let asked = of.map_or_else(|| blanks.collect(), without_repeats);
        let ranges = Ranges::of(&parts, budget)?;
        let range = |cell| ranges.get(cell).expect("the cell is on the grid").into_inner();
        let size = |cell| (range(cell).1 - range(cell).0 + 1) as u128;
        let values: u128 = asked.iter().copied().map(size).sum();
        if values > MAX_VALUES {
            return Ok(Err(MarginalsError::TooManyValues));
        }
        let count = finite(self.count(budget)?);
        let budget = &budget.reserve(Exact.bytes(&count) * (2 * values as usize))?;

        let all: Vec<_> = parts.all().collect();
        let kinds = |cell| ranges.parts(cell).map(|part| all[part]);
        let mut pairs = BTreeMap::new();
        for &cell in asked.iter().filter(|&&cell| size(cell) > 1) {
            let [row, col] = ranges.parts(cell);
            let fresh = || Pair {
                cell,
                least: -ranges.lead(col, row),
                counts: vec![UBig::ZERO; size(cell) as usize],
            };
            pairs.entry(kinds(cell)).or_insert_with(fresh);
        }
        match layers(&parts) {
            Some(layers) => layers
                .into_iter()
                .try_for_each(|layer| add_layer(&all, layer, &mut pairs, budget))?,
            None => pairs
                .values_mut()
                .try_for_each(|pair| self.count_each_value(pair, range(pair.cell).0, budget))?,
        }
        let distribution = |cell| {
            let counts = if size(cell) > 1 {
                pairs[&kinds(cell)].counts.clone()
            } else {
                vec![count.clone()]
            };
            (cell, Distribution::new(range(cell).0.into(), counts))
        };
        let unknowns = asked.into_iter().map(distribution).collect();
        Ok(Ok(Marginals { count: Natural(count), unknowns }))
    }

    fn count_each_value(&self, pair: &mut Pair, low: i64, budget: &Budget) -> Result<(), Stopped> {
        let (mut fixed, Cell { row, col }) = (self.clone(), pair.cell);
        let at = fixed.givens.partition_point(|given| given.cell() < pair.cell);
        fixed.givens.insert(at, Given { row: row as u32, col: col as u32, value: low });
        for (count, value) in pair.counts.iter_mut().zip(low..) {
            fixed.givens[at].value = value;
            *count = finite(fixed.count(budget)?);
        }
        Ok(())
    }
}

fn finite(count: Count) -> UBig {
    let Count::Finite(Natural(count)) = count else { unreachable!("every line is bounded") };
    count
}

/// The layers that hold the completions, unless they are too many to visit.
fn layers(parts: &Parts) -> Option<Vec<Option<Layer>>> {
    let Some(max) = parts.max else { return Some(vec![None]) };
    let mut tops = capped::tops(parts, max);
    if parts.free_rows == 0 {
        // No x lies above its part's least cell and the spread of its rows.
        let highest = parts.joined.iter().map(|part| part.least + part.row_spread.unwrap_or(0));
        tops.end = highest.map(|top| top + 1).fold(tops.start, i64::max).min(tops.end);
    }
    let is_few = (tops.end - tops.start) as usize <= LAYERS_PER_PART * parts.len();
    is_few.then(|| tops.map(|top| Some(Layer { top, max })).collect())
}

/// By inclusion and exclusion, as the layer's count is.
fn add_layer(
    all: &[Part],
    layer: Option<Layer>,
    pairs: &mut BTreeMap<[Part; 2], Pair>,
    budget: &Budget,
) -> Result<(), Stopped> {
    let choices: Vec<_> = all.iter().map(|&part| Choice::of(part, layer)).collect();
    let whole = Remaining::of(&choices, budget)?;
    let terms: &[_] = if layer.is_some() {
        &[(0, true), (3, true), (1, false), (2, false)]
    } else {
        &[(0, true), (1, false)]
    };
    for (kinds, pair) in pairs {
        let ([row, col], mut others) = (kinds.map(|part| Choice::of(part, layer)), whole.clone());
        others.remove(row);
        others.remove(col);
        for &(which, is_added) in terms {
            let (ways, rows, cols) =
                (others.product(which), &row.ranges()[which], &col.ranges()[which]);
            for (count, apart) in pair.counts.iter_mut().zip(pair.least..) {
                budget.step()?;
                let overlap = rows.end.min(cols.end + apart) - rows.start.max(cols.start + apart);
                let term = &ways * overlap.max(0) as u64;
                if is_added { *count += term } else { *count -= term }
            }
        }
    }
    Ok(())
}
