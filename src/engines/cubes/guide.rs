//! Bounds propagation in floating point, which tells roughly how much a cut takes away.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// No cut lies further out, so that a part prints as text that reads back.
const MAX_CUT: i128 = 1_000_000_000_000_000_000;
/// On wide ranges, propagation can creep on almost without end. It reads at most so many terms.
const MAX_READ: usize = 200_000;
const LOW: usize = 0;
const HIGH: usize = 1;

/// By how much the logarithm of the ranges' volume falls.
pub type Gain = u64;

/// The variable is at most, or else at least, this value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bound {
    pub variable: usize,
    pub is_upper: bool,
    pub value: i64,
}

impl Bound {
    /// Up to this value, and from the next.
    pub fn after(variable: usize, value: i64) -> [Self; 2] {
        [
            Self { variable, is_upper: true, value },
            Self { variable, is_upper: false, value: value + 1 },
        ]
    }
}

/// The terms add up to at most the bound.
struct Inequality {
    terms: Vec<(usize, f64)>,
    bound: f64,
}

pub struct Guide {
    /// Ranges and rows are measured from these least values, so that floats lose little.
    origins: Vec<i128>,
    ranges: Vec<[f64; 2]>,
    rows: Vec<Inequality>,
    /// For each side of each variable, the rows that get tighter as it moves in.
    watchers: Vec<[Vec<usize>; 2]>,
    /// Each variable after its connected group: large groups first, and there the most linked.
    ranking: Vec<(usize, usize)>,
    /// The ranges as they were before each change.
    trail: Vec<(usize, [f64; 2])>,
}

impl Guide {
    /// What one holds for a system of this size.
    pub fn bytes_of(variables: usize, rows: usize, terms: usize) -> Bytes {
        Bytes(320) * variables + Bytes(112) * rows + Bytes(48) * terms + Bytes(48) * MAX_READ
    }

    /// `rows` are terms that add up to at most a bound.
    pub fn new<T: IntoIterator<Item = (usize, i64)>>(
        ranges: &[(i128, i128)],
        rows: impl Iterator<Item = (T, i128)>,
    ) -> Self {
        let row = |(terms, mut bound): (T, i128)| {
            let mut open = Vec::new();
            for (variable, weight) in terms {
                let (low, high) = ranges[variable];
                bound = bound.saturating_sub(low.saturating_mul(weight.into()));
                open.extend((low < high).then_some((variable, weight as f64)));
            }
            (open.len() > 1).then_some(Inequality { terms: open, bound: bound as f64 })
        };
        let rows: Vec<_> = rows.filter_map(row).collect();
        let mut watchers = vec![[Vec::new(), Vec::new()]; ranges.len()];
        for (index, row) in rows.iter().enumerate() {
            for &(variable, weight) in &row.terms {
                watchers[variable][least_side(weight)].push(index);
            }
        }
        Self {
            origins: ranges.iter().map(|range| range.0).collect(),
            ranges: ranges.iter().map(|(low, high)| [0.0, (high - low) as f64]).collect(),
            ranking: ranking(&rows, &watchers),
            rows,
            watchers,
            trail: Vec::new(),
        }
    }

    pub fn bytes(&self) -> Bytes {
        let terms = self.rows.iter().map(|row| row.terms.len()).sum();
        Self::bytes_of(self.len(), self.rows.len(), terms)
    }

    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    /// The group and the variable at this place of the ranking.
    pub fn ranked(&self, rank: usize) -> (usize, usize) {
        self.ranking[rank]
    }

    /// The values after which a variable's range can be cut.
    pub fn cut_values(&self, variable: usize) -> RangeInclusive<i64> {
        let [low, high] = self.ranges[variable].map(|end| self.origins[variable] + end as i128);
        low.clamp(-MAX_CUT, MAX_CUT) as i64..=high.clamp(-MAX_CUT, MAX_CUT) as i64 - 1
    }

    /// Moves to the cube of these cuts.
    pub fn enter(&mut self, cube: &[Bound], budget: &Budget) -> Result<(), Stopped> {
        self.undo(0);
        for &cut in cube {
            budget.step()?;
            self.assume(cut).expect("it held when it was probed");
        }
        Ok(())
    }

    /// What a cut would gain, or `None` if it seems to leave no solution.
    pub fn probe(&mut self, cut: Bound, budget: &Budget) -> Result<Option<Gain>, Stopped> {
        budget.step()?;
        let mark = self.trail.len();
        let gain = self.assume(cut);
        self.undo(mark);
        Ok(gain)
    }

    fn undo(&mut self, mark: usize) {
        for (variable, range) in self.trail.drain(mark..).rev() {
            self.ranges[variable] = range;
        }
    }

    fn assume(&mut self, Bound { variable, is_upper, value }: Bound) -> Option<Gain> {
        let Self { ranges, rows, watchers, trail, origins, .. } = self;
        let (mut gain, mut read) = (0, 0);
        let mut narrow = |ranges: &mut [[f64; 2]], variable: usize, side: usize, end: f64| {
            let before = ranges[variable];
            trail.push((variable, before));
            ranges[variable][side] = end.clamp(before[LOW], before[HIGH]);
            gain += size(before) - size(ranges[variable]);
            (variable, side)
        };
        let end = (i128::from(value) - origins[variable]) as f64;
        let mut moved = VecDeque::from([narrow(ranges, variable, usize::from(is_upper), end)]);
        while let Some((variable, side)) = moved.pop_front().filter(|_| read < MAX_READ) {
            for Inequality { terms, bound } in
                watchers[variable][side].iter().map(|&row| &rows[row])
            {
                read += terms.len();
                let least =
                    |&(other, weight): &(usize, f64)| weight * ranges[other][least_side(weight)];
                let slack = bound - terms.iter().map(least).sum::<f64>();
                if slack < 0.0 {
                    return None;
                }
                for &(other, weight) in terms {
                    let ([low, high], anchored) = (ranges[other], least_side(weight));
                    if weight.abs() * (high - low) > slack {
                        let end = ranges[other][anchored] + (slack / weight).trunc();
                        moved.push_back(narrow(ranges, other, 1 - anchored, end));
                    }
                }
            }
        }
        Some(gain)
    }
}

/// The end of a range at which a term with this weight is least.
fn least_side(weight: f64) -> usize {
    if weight > 0.0 { LOW } else { HIGH }
}

/// The logarithm of a range's values, plus a constant, with 16 bits after the point. A float's bits
/// are close to that, and unlike `log2` the same on every machine.
fn size([low, high]: [f64; 2]) -> Gain {
    (high - low + 1.0).to_bits() >> (f64::MANTISSA_DIGITS - 1 - 16)
}

/// Finds the connected groups by depth-first search, and orders them by their terms.
fn ranking(rows: &[Inequality], watchers: &[[Vec<usize>; 2]]) -> Vec<(usize, usize)> {
    let degree = |variable: usize| watchers[variable].iter().map(Vec::len).sum::<usize>();
    let (mut is_met, mut is_read) = (vec![false; watchers.len()], vec![false; rows.len()]);
    let (mut ranking, mut terms) = (Vec::new(), vec![0; watchers.len()]);
    for (group, total) in terms.iter_mut().enumerate() {
        let mut stack = vec![group];
        while let Some(variable) = stack.pop() {
            if std::mem::replace(&mut is_met[variable], true) {
                continue;
            }
            ranking.push((group, variable));
            *total += degree(variable);
            for &row in watchers[variable].iter().flatten() {
                if !std::mem::replace(&mut is_read[row], true) {
                    stack.extend(rows[row].terms.iter().map(|term| term.0));
                }
            }
        }
    }
    ranking.sort_by_key(|&(group, it)| (Reverse(terms[group]), group, Reverse(degree(it)), it));
    ranking
}
