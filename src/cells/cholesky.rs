//! Solves the normal equations of the linear relaxation, by skyline Cholesky factorisation.
//!
//! Each row is stored from its first non-zero entry to the diagonal. That is cheap when short sums
//! come in the order in which they lie and long ones come last, and correct in any order. Only the
//! basic operations are used, in a fixed order, so every processor computes the same bits.

use super::{Sum, System};
use crate::bytes::Bytes;
use crate::{Budget, Stopped};

/// A pivot is raised to this fraction of its first value, a little above the rounding errors.
const PIVOT_FLOOR: f64 = 1e-11;

/// The lower triangle of `A D Aᵀ`, or its Cholesky factor. `A` has a row for each sum.
pub struct Normal {
    /// Row i covers the columns from `firsts[i]` to i, and starts at `entries[starts[i]]`.
    firsts: Vec<usize>,
    starts: Vec<usize>,
    entries: Vec<f64>,
}

impl Normal {
    pub fn new(system: &System) -> Self {
        let first = |(row, sum): (usize, &Sum)| {
            sum.cells.iter().map(|&cell| system.sums_of(cell)[0]).min().unwrap_or(row)
        };
        let firsts: Vec<_> = system.sums.iter().enumerate().map(first).collect();
        let mut starts = vec![0];
        firsts
            .iter()
            .enumerate()
            .for_each(|(row, first)| starts.push(starts[row] + row - first + 1));
        Self { firsts, starts, entries: Vec::new() }
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::of::<f64>(self.starts[self.firsts.len()])
    }

    /// Factors the matrix for these weights of the cells.
    pub fn factor(
        &mut self,
        system: &System,
        weights: &[f64],
        budget: &Budget,
    ) -> Result<(), Stopped> {
        self.entries.clear();
        self.entries.resize(self.starts[self.firsts.len()], 0.0);
        for (cell, weight) in weights.iter().enumerate() {
            let terms = system.terms_of(cell);
            for (earlier, (row, in_row)) in terms.clone().enumerate() {
                for (col, in_col) in terms.clone().take(earlier + 1) {
                    self.entries[self.starts[row] + col - self.firsts[row]] +=
                        weight * in_row as f64 * in_col as f64;
                }
            }
        }
        for (row, &first) in self.firsts.iter().enumerate() {
            budget.check()?;
            let (done, rest) = self.entries.split_at_mut(self.starts[row]);
            let (current, diagonal) = rest.split_at_mut(row - first);
            for col in first..row {
                let shared = first.max(self.firsts[col]);
                let other =
                    &done[self.starts[col] + shared - self.firsts[col]..self.starts[col + 1]];
                let known = dot(&current[shared - first..col - first], &other[..col - shared]);
                current[col - first] = (current[col - first] - known) * other[col - shared];
            }
            // The diagonal holds reciprocals. Its floor keeps dependent sums solvable, and where
            // they contradict each other it makes their multipliers huge, which is the proof of
            // that.
            let pivot = diagonal[0] - dot(current, current);
            diagonal[0] = 1.0 / pivot.max(PIVOT_FLOOR * diagonal[0]).sqrt();
        }
        Ok(())
    }

    /// Forward and back substitution.
    pub fn solve(&self, vector: &mut [f64]) {
        let row = |index: usize| {
            let entries = &self.entries[self.starts[index]..self.starts[index + 1]];
            let (before, diagonal) = entries.split_at(index - self.firsts[index]);
            (self.firsts[index], before, diagonal[0])
        };
        for index in 0..vector.len() {
            let (first, before, reciprocal) = row(index);
            vector[index] = (vector[index] - dot(before, &vector[first..index])) * reciprocal;
        }
        for index in (0..vector.len()).rev() {
            let (first, before, reciprocal) = row(index);
            vector[index] *= reciprocal;
            let solved = vector[index];
            for (value, entry) in vector[first..index].iter_mut().zip(before) {
                *value -= entry * solved;
            }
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
