//! Simplifies a problem without changing its solutions: bounds propagation, and the rules of a
//! linear solver's presolve that keep every variable.

use std::collections::VecDeque;
use std::mem::take;

use dashu_int::IBig;
use dashu_int::ops::Gcd;

use crate::engines::polytope::bounds;
use crate::engines::polytope::problem::{HIGH, LOW, Problem, Range, Row};
use crate::{Budget, Stopped};

/// Each round substitutes what the last has fixed.
const MAX_ROUNDS: usize = 8;
/// Bounds can creep round a cycle for ever, so each row is visited about this often at most.
const MAX_VISITS: usize = 64;
/// Room beyond this narrows nothing that a range can hold.
const MAX_ROOM: i128 = 1 << 126;

impl Problem {
    /// `None` if it turns out to have no solution.
    pub fn presolved(mut self, budget: &Budget) -> Result<Option<Self>, Stopped> {
        // Itself, the rows of each variable, and its copy in parts.
        budget.allow(self.bytes() * 5)?;
        if self.ranges.iter().any(|range| range.low > range.high) {
            return Ok(None);
        }
        for _ in 0..MAX_ROUNDS {
            budget.step()?;
            if !self.simplify() || !self.propagate(budget)? {
                return Ok(None);
            }
            let mut terms = self.rows.iter().flat_map(|row| &row.terms);
            if !terms.any(|&(variable, _)| self.ranges[variable].is_fixed()) {
                break;
            }
        }
        self.rows.retain_mut(|row| row.drop_idle_limits(&self.ranges));
        Ok(Some(self))
    }

    /// Brings each row to its lowest terms, and merges those on the same sum. False if one cannot
    /// be met.
    fn simplify(&mut self) -> bool {
        self.rows.iter_mut().for_each(|row| row.reduce(&self.ranges));
        self.rows.sort_by(|a, b| a.terms.cmp(&b.terms));
        self.rows.dedup_by(|row, kept| {
            let is_same = row.terms == kept.terms;
            if is_same {
                kept.limits = bounds::shared(take(&mut kept.limits), take(&mut row.limits));
            }
            is_same
        });
        self.rows.iter().all(|row| !bounds::are_crossed(&row.limits))
    }

    /// False if a row cannot be met.
    fn propagate(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        let mut rows_of = vec![Vec::new(); self.len()];
        for (index, row) in self.rows.iter().enumerate() {
            row.terms.iter().for_each(|&(variable, _)| rows_of[variable].push(index));
        }
        let (mut queue, mut is_queued) =
            (VecDeque::from_iter(0..self.rows.len()), vec![true; self.rows.len()]);
        let (mut visited, most) = (0, MAX_VISITS * (self.terms() + self.rows.len()));
        while let Some(index) = queue.pop_front().filter(|_| visited < most) {
            budget.step()?;
            let row = &self.rows[index];
            (visited, is_queued[index]) = (visited + 1 + row.terms.len(), false);
            let mut wake = |variable: usize| {
                let waiting = rows_of[variable].iter();
                queue.extend(waiting.filter(|&&row| !std::mem::replace(&mut is_queued[row], true)));
            };
            if ![LOW, HIGH].into_iter().all(|side| row.narrow(side, &mut self.ranges, &mut wake)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The least that a term can be.
fn least(coefficient: i64, range: Range) -> Option<i128> {
    let end = range.ends()[if coefficient > 0 { LOW } else { HIGH }]?;
    Some(i128::from(coefficient) * i128::from(end))
}

impl Row {
    /// Substitutes the fixed variables, and divides so that the first coefficient is positive and
    /// all have no common factor.
    fn reduce(&mut self, ranges: &[Range]) {
        let mut fixed = IBig::ZERO;
        self.terms.retain(|&(variable, coefficient)| {
            let range = ranges[variable];
            if range.is_fixed() {
                fixed += i128::from(coefficient) * i128::from(range.low);
            }
            !range.is_fixed()
        });
        self.limits.iter_mut().flatten().for_each(|limit| *limit -= &fixed);
        if self.terms.first().is_some_and(|&(_, coefficient)| coefficient < 0) {
            self.terms.iter_mut().for_each(|(_, coefficient)| *coefficient = -*coefficient);
            self.limits.reverse();
            self.limits.iter_mut().flatten().for_each(|limit| *limit = -&*limit);
        }
        let sizes = self.terms.iter().map(|(_, coefficient)| coefficient.unsigned_abs());
        if let Some(factor @ 2..) = sizes.reduce(Gcd::gcd) {
            self.terms.iter_mut().for_each(|(_, coefficient)| *coefficient /= factor as i64);
            self.limits = bounds::divided(take(&mut self.limits), &factor.into());
        }
    }

    /// One limit as an upper bound: the terms, signed so, and that bound.
    fn upper_bound(
        &self,
        side: usize,
    ) -> Option<(impl Iterator<Item = (usize, i64)> + Clone, IBig)> {
        let sign = if side == HIGH { 1 } else { -1 };
        let terms = self.terms.iter().map(move |&(variable, weight)| (variable, sign * weight));
        Some((terms, self.limits[side].as_ref()? * sign))
    }

    /// Narrows the ranges by one limit, and tells of each that changes. False if it cannot be met.
    fn narrow(&self, side: usize, ranges: &mut [Range], changed: &mut impl FnMut(usize)) -> bool {
        let Some((terms, mut room)) = self.upper_bound(side) else { return true };
        let mut unbounded = 0;
        for (variable, coefficient) in terms.clone() {
            match least(coefficient, ranges[variable]) {
                Some(least) => room -= least,
                None => unbounded += 1,
            }
        }
        if unbounded == 0 && room < IBig::ZERO {
            return false;
        }
        let room = i128::try_from(room).ok().filter(|room| room.unsigned_abs() < MAX_ROOM as u128);
        let Some(room) = room.filter(|_| unbounded <= 1) else { return true };
        for (variable, coefficient) in terms {
            let range = &mut ranges[variable];
            let most = match (least(coefficient, *range), unbounded) {
                (Some(least), 0) => room + least,
                (Some(_), _) => continue,
                (None, _) => room,
            };
            if least(-coefficient, *range).is_none_or(|negated| -negated > most) {
                let size = most.div_euclid(coefficient.abs().into());
                let (side, bound) = if coefficient > 0 { (HIGH, size) } else { (LOW, -size) };
                if range.tighten(side, bound) {
                    changed(variable);
                }
            }
        }
        true
    }

    /// Drops the limits that the ranges imply. False if none is left.
    fn drop_idle_limits(&mut self, ranges: &[Range]) -> bool {
        for side in [LOW, HIGH] {
            let is_idle = self.upper_bound(side).is_some_and(|(mut terms, bound)| {
                let room = terms.try_fold(bound, |room, (variable, coefficient)| {
                    Some(room + least(-coefficient, ranges[variable])?)
                });
                room.is_some_and(|room| room >= IBig::ZERO)
            });
            self.limits[side].take_if(|_| is_idle);
        }
        self.limits.iter().any(Option::is_some)
    }
}
