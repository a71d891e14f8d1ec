//! The normal matrix `A D Aᵀ`, where `A` has a row for each sum and `D` a weight for each cell.
//!
//! It is factored as `L P Lᵀ`, by left-looking sparse Cholesky. Only the basic operations are used,
//! in a fixed order, so every processor computes the same bits.

mod pattern;

use crate::engines::cells::System;
use crate::{Budget, Stopped};
use pattern::Pattern;

/// Each diagonal entry grows by this fraction, a little above the rounding errors. That keeps
/// dependent sums solvable. Where they contradict each other it makes their multipliers huge, which
/// is the proof of that.
const REGULARISATION: f64 = 1e-11;
/// Scanning this many rows costs about as much as one binary search.
const SCAN: usize = 16;

pub struct Normal<'a> {
    system: &'a System,
    pattern: Pattern,
    /// `L` and `P`, or after `leverages` the same entries of the inverse.
    entries: Vec<f64>,
    diagonal: Vec<f64>,
}

impl<'a> Normal<'a> {
    pub fn new(system: &'a System, budget: &Budget) -> Result<Self, Stopped> {
        let pattern = Pattern::new(system, budget)?;
        let (entries, diagonal) = (vec![0.0; pattern.rows().len()], vec![0.0; pattern.size()]);
        Ok(Self { system, pattern, entries, diagonal })
    }

    /// Factors the matrix for these weights of the cells, with `ridge` added to its diagonal.
    pub fn factor(&mut self, weights: &[f64], ridge: f64, budget: &Budget) -> Result<(), Stopped> {
        let Self { system, pattern, entries, diagonal } = self;
        // The column in hand, by row. What lies above its diagonal is never read.
        let mut dense = vec![0.0; pattern.size()];
        // Each column's first entry that is not above the row in hand.
        let mut firsts = Vec::from_iter((0..pattern.size()).map(|col| pattern.column(col).start));
        for (col, &sum) in pattern.order.iter().enumerate() {
            budget.check_seldom(col)?;
            for (cell, in_col) in system.sums[sum].terms() {
                let weight = weights[cell] * in_col as f64;
                system.each_term_of(cell, |sum, in_row| {
                    dense[pattern.places[sum]] += weight * in_row as f64;
                });
            }
            let least_pivot = REGULARISATION * dense[col] + ridge;
            dense[col] += least_pivot;
            for earlier in pattern.columns_of(col) {
                let below = firsts[earlier]..pattern.column(earlier).end;
                firsts[earlier] += 1;
                let scale = -entries[below.start] * diagonal[earlier];
                add_to(&mut dense, scale, &pattern.rows()[below.clone()], &entries[below]);
            }
            diagonal[col] = dense[col].max(least_pivot);
            let reciprocal = diagonal[col].recip();
            for at in pattern.column(col) {
                entries[at] = std::mem::take(&mut dense[pattern.rows()[at] as usize]) * reciprocal;
            }
        }
        Ok(())
    }

    /// A column's rows and entries.
    fn column(&self, col: usize) -> (&[u32], &[f64]) {
        (&self.pattern.rows()[self.pattern.column(col)], &self.entries[self.pattern.column(col)])
    }

    /// Multiplies a value for each sum by the inverse, through forward and back substitution.
    pub fn solve(&self, vector: &mut [f64]) {
        let mut dense = Vec::from_iter(self.pattern.order.iter().map(|&sum| vector[sum]));
        for col in 0..dense.len() {
            let ((rows, entries), solved) = (self.column(col), dense[col]);
            add_to(&mut dense, -solved, rows, entries);
        }
        for (col, &sum) in self.pattern.order.iter().enumerate().rev() {
            let (rows, entries) = self.column(col);
            let known = rows.iter().zip(entries).map(|(&row, entry)| entry * dense[row as usize]);
            dense[col] = dense[col] / self.diagonal[col] - known.sum::<f64>();
            vector[sum] = dense[col];
        }
    }

    /// For each cell, `aᵀ (A D Aᵀ)⁻¹ a`, where `a` is its column of `A`. It uses up the factor.
    pub fn leverages(&mut self, budget: &Budget) -> Result<Vec<f64>, Stopped> {
        let (system, size) = (self.system, self.pattern.size());
        let (mut leverages, mut dense) = (vec![0.0; system.ranges.len()], vec![0.0; size]);
        for col in (0..size).rev() {
            budget.check_seldom(col)?;
            self.invert(col);
            // An entry below the diagonal also stands for its mirror image, so `dense` is 0 above.
            let (rows, entries) = self.column(col);
            rows.iter().zip(entries).for_each(|(&row, entry)| dense[row as usize] = 2.0 * entry);
            dense[col] = self.diagonal[col];
            for (cell, in_col) in system.sums[self.pattern.order[col]].terms() {
                system.each_term_of(cell, |sum, in_row| {
                    leverages[cell] +=
                        in_col as f64 * in_row as f64 * dense[self.pattern.places[sum]];
                });
            }
        }
        Ok(leverages)
    }

    /// Takahashi's recurrence turns a column of the factor into the same entries of the inverse,
    /// given the later columns of that. It needs no entry outside the pattern.
    fn invert(&mut self, col: usize) {
        let (rows, factor) = self.column(col);
        let mut column = vec![0.0; rows.len()];
        let mut gathered = Vec::with_capacity(rows.len());
        for (at, &later) in rows.iter().enumerate() {
            let inverse = self.entries_at(later as usize, &rows[at + 1..], &mut gathered);
            column[at] -=
                self.diagonal[later as usize] * factor[at] + dot(inverse, &factor[at + 1..]);
            let below = column[at + 1..].iter_mut().zip(inverse);
            below.for_each(|(value, entry)| *value -= factor[at] * entry);
        }
        self.diagonal[col] = self.diagonal[col].recip() - dot(factor, &column);
        self.entries[self.pattern.column(col)].copy_from_slice(&column);
    }

    /// A column's entries in some of its rows.
    fn entries_at<'b>(&'b self, col: usize, wanted: &[u32], room: &'b mut Vec<f64>) -> &'b [f64] {
        let (rows, entries) = self.column(col);
        if wanted.len() == rows.len() {
            return entries;
        }
        room.clear();
        if col + 1 + rows.len() == self.pattern.size() {
            room.extend(wanted.iter().map(|&row| entries[row as usize - col - 1]));
        } else if SCAN * wanted.len() < rows.len() {
            let entry = |row| entries[rows.binary_search(row).expect("it is filled in")];
            room.extend(wanted.iter().map(entry));
        } else {
            let mut all = rows.iter().zip(entries);
            let entry = |wanted| all.find(|&(row, _)| row == wanted).expect("it is filled in").1;
            room.extend(wanted.iter().map(entry));
        }
        room
    }
}

/// Adds a multiple of a sparse column. One without gaps needs no indices, and vectorises.
fn add_to(dense: &mut [f64], scale: f64, rows: &[u32], entries: &[f64]) {
    match rows.first().map(|&first| &mut dense[first as usize..]) {
        Some(tail) if tail.len() == entries.len() => {
            tail.iter_mut().zip(entries).for_each(|(value, entry)| *value += scale * entry);
        }
        _ => {
            rows.iter().zip(entries).for_each(|(&row, entry)| dense[row as usize] += scale * entry)
        }
    }
}

/// Adds in eight separate lanes, which vectorises without reordering anything.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    let [l0, l1, l2, l3, l4, l5, l6, l7] = lanes;
    let chunks = ((l0 + l4) + (l2 + l6)) + ((l1 + l5) + (l3 + l7));
    a_rest.iter().zip(b_rest).fold(chunks, |sum, (a, b)| sum + a * b)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::engines::cells::{Range, Sum};

    #[test]
    fn solutions_multiply_back_and_give_the_leverages() {
        const RIDGE: f64 = 0.01;
        let (mut rng, budget) = (Rng::new(1), Budget::default());
        for size in 0..60 {
            let sum = |index| {
                let odds = if index % 10 == 9 { 2 } else { 25 };
                let cells = Vec::from_iter((0..2 * size).filter(|_| rng.index(odds) == 0));
                Sum::weighted(cells.into_iter().map(|cell| (cell, [1, -1, 3][cell % 3])), 0, 0)
            };
            let ranges = vec![Range { low: 0, high: 1 }; 2 * size];
            let system = System::new(ranges, (0..size).map(sum).collect());
            let weights = Vec::from_iter((0..2 * size).map(|_| 0.1 + rng.index(20) as f64));
            let mut normal = Normal::new(&system, &budget).unwrap();
            normal.factor(&weights, RIDGE, &budget).unwrap();

            let leverage = |cell: usize| {
                let mut column = vec![0.0; size];
                system.each_term_of(cell, |sum, weight| column[sum] = weight as f64);
                let mut solved = column.clone();
                normal.solve(&mut solved);
                let term = |(cell, weight): (usize, i64)| {
                    weight as f64 * weights[cell] * system.over_sums(cell, &solved)
                };
                for (index, sum) in system.sums.iter().enumerate() {
                    let product = sum.terms().map(term).sum::<f64>() + RIDGE * solved[index];
                    assert!((product - column[index]).abs() < 1e-6);
                }
                system.over_sums(cell, &solved)
            };
            let expected = Vec::from_iter((0..2 * size).map(leverage));
            let found = normal.leverages(&budget).unwrap();
            assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6));
        }
    }
}
