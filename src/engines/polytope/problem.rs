//! A system as the engines see it: ranges, and sums between limits.

use dashu_int::IBig;

use super::bounds::Bounds;
use crate::base::bytes::Bytes;

/// No bound lies further out, so that the difference of two values fits 64 bits.
pub const MAX_VALUE: i64 = 4_000_000_000_000_000_000;
/// The sides of a range, as indices.
pub const LOW: usize = 0;
pub const HIGH: usize = 1;
/// Up to this width, trying each value is usually the best way.
const NARROW: u64 = 15;

/// An open side holds `±i64::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const OPEN: Self = Self { low: -i64::MAX, high: i64::MAX };

    pub const fn only(value: i64) -> Self {
        Self { low: value, high: value }
    }

    /// `None` if it lies too far out.
    pub fn value(value: IBig) -> Option<i64> {
        i64::try_from(value).ok().filter(|value| value.unsigned_abs() <= MAX_VALUE as u64)
    }

    pub fn ends(self) -> [Option<i64>; 2] {
        [self.low, self.high].map(|end| (end.abs() <= MAX_VALUE).then_some(end))
    }

    pub fn is_bounded(self) -> bool {
        self.ends().iter().all(Option::is_some)
    }

    pub fn is_fixed(self) -> bool {
        self.low == self.high
    }

    /// `None` if it is open on both sides.
    pub fn as_row(self, variable: usize) -> Option<Row> {
        let limits = self.ends().map(|end| end.map(IBig::from));
        (self != Self::OPEN).then(|| Row { terms: vec![(variable, 1)], limits })
    }

    pub fn width(self) -> u64 {
        self.high.abs_diff(self.low)
    }

    /// Tightens one side. False if the bound lies too far out to be held.
    pub fn tighten(&mut self, side: usize, bound: i128) -> bool {
        let fits = bound.unsigned_abs() <= MAX_VALUE as u128;
        match side {
            _ if !fits => {}
            LOW => self.low = self.low.max(bound as i64),
            _ => self.high = self.high.min(bound as i64),
        }
        fits
    }
}

/// A sum of distinct variables in rising order, and the least and the greatest that it may be.
#[derive(Clone, Debug)]
pub struct Row {
    pub terms: Vec<(usize, i64)>,
    pub limits: Bounds,
}

impl Row {
    pub fn is_equation(&self) -> bool {
        self.limits[LOW].is_some() && self.limits[LOW] == self.limits[HIGH]
    }

    pub fn is_met_by(&self, point: &[i64]) -> bool {
        let Self { terms, limits: [low, high] } = self;
        let total: IBig = terms.iter().map(|&(it, weight)| IBig::from(point[it]) * weight).sum();
        low.iter().all(|low| *low <= total) && high.iter().all(|high| total <= *high)
    }
}

/// Of their sizes, or 1 without any.
pub fn median_weight(terms: &[(usize, i64)]) -> u64 {
    let mut sizes = Vec::from_iter(terms.iter().map(|term| term.1.unsigned_abs()));
    sizes.sort_unstable();
    sizes.get(sizes.len().saturating_sub(1) / 2).copied().unwrap_or(1)
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub ranges: Vec<Range>,
    pub rows: Vec<Row>,
}

impl Problem {
    /// Each constraint is some terms, and the least and the greatest that their sum may be.
    pub fn of<'a>(
        variables: usize,
        constraints: impl Iterator<Item = (&'a [(usize, i64)], [Option<i64>; 2])>,
    ) -> Self {
        let (mut ranges, mut rows) = (vec![Range::OPEN; variables], Vec::new());
        for (terms, limits) in constraints {
            // Plain bounds are most of a large system, and need no rows.
            if let &[(variable, 1)] = terms
                && [LOW, HIGH].into_iter().all(|side| {
                    limits[side].is_none_or(|limit| ranges[variable].tighten(side, limit.into()))
                })
            {
                continue;
            }
            let limits = limits.map(|limit| limit.map(IBig::from));
            rows.push(Row { terms: terms.to_vec(), limits });
        }
        Self { ranges, rows }
    }

    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    pub fn terms(&self) -> usize {
        self.rows.iter().map(|row| row.terms.len()).sum()
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::of::<Self>(4)
            + Bytes::of::<Range>(self.len())
            + Bytes::block::<Row>(1) * self.rows.len()
            + Bytes::of::<(usize, i64)>(self.terms())
    }

    /// What an engine may take for copies of it and for lists of fixed length, without counting them.
    pub fn working_bytes(&self) -> Bytes {
        self.bytes() * 12
    }

    /// Its ranges as rows, and then its rows.
    pub fn all_rows(&self) -> impl Iterator<Item = Row> {
        let ranges = self.ranges.iter().enumerate();
        ranges
            .filter_map(|(variable, range)| range.as_row(variable))
            .chain(self.rows.iter().cloned())
    }

    pub fn is_bounded(&self) -> bool {
        self.ranges.iter().all(|range| range.is_bounded())
    }

    pub fn median_width(&self) -> u64 {
        let mut widths: Vec<_> = self.ranges.iter().map(|range| range.width()).collect();
        *widths.select_nth_unstable((self.len() - 1) / 2).1
    }

    pub fn is_mostly_narrow(&self) -> bool {
        self.median_width() <= NARROW
    }

    /// A point within the ranges that is often close to meeting the equations: each variable in
    /// turn rises as far as none overshoots. For a table that is the north-west corner rule.
    pub fn greedy_point(&self) -> Vec<i64> {
        let start = |range: &Range| range.ends().into_iter().flatten().next().unwrap_or(0);
        let mut point = Vec::from_iter(self.ranges.iter().map(start));
        let (mut columns, mut lacks) = (vec![Vec::new(); self.len()], Vec::new());
        for row in self.rows.iter().filter(|row| row.is_equation()) {
            row.terms.iter().for_each(|&(it, weight)| columns[it].push((lacks.len(), weight)));
            let total: IBig =
                row.terms.iter().map(|&(it, weight)| IBig::from(point[it]) * weight).sum();
            lacks.extend(row.limits[LOW].iter().map(|limit| limit - &total));
        }
        for ((value, range), column) in point.iter_mut().zip(&self.ranges).zip(columns) {
            let most = IBig::from(range.high.min(MAX_VALUE) - *value);
            let rise = column.iter().map(|&(row, weight)| &lacks[row] / weight).min();
            if let Some(Ok(rise @ 1..)) = rise.map(|rise| i64::try_from(rise.min(most))) {
                column.iter().for_each(|&(row, weight)| lacks[row] -= IBig::from(rise) * weight);
                *value += rise;
            }
        }
        point
    }

    /// Whether a point within the ranges meets the rows.
    pub fn is_met_by(&self, point: &[i64]) -> bool {
        self.rows.iter().all(|row| row.is_met_by(point))
    }

    /// The same problem with another range for one variable.
    pub fn with(&self, variable: usize, range: Range) -> Self {
        let mut problem = self.clone();
        problem.ranges[variable] = range;
        problem
    }
}
