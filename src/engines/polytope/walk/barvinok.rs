//! Barvinok's decomposition of a cone into signed unimodular ones.
//!
//! It works on the inequalities, so that the faces which the pieces share count for nothing. A
//! short integer combination of them takes the place of each in turn, which lowers the index.

use dashu_int::IBig;

use super::dictionary::{Dictionary, Gauge, Rescaling, entry_of};
use crate::engines::polytope::basis_reduction::{self, Vector};
use crate::engines::polytope::cones::Halt;

/// The points at which no column is negative. Each column is 0 at the vertex.
#[derive(Clone)]
pub struct SignedCone {
    pub is_negative: bool,
    pub index: i64,
    /// A basis of the linear functions that are whole at integer points. Each has its coefficients
    /// times the index, and its offset: its value at the vertex, in parts of the denominator.
    functions: Vec<Vector>,
    /// For each column, the offset with which it is such a function.
    offsets: Vec<i64>,
    /// Their slopes are times the index, and their values times the denominator.
    height: Gauge,
    level: Option<Gauge>,
    denominator: i64,
}

impl SignedCone {
    pub fn of(vertex: &Dictionary) -> Self {
        let (index, width) = (vertex.scale, vertex.width());
        let function = |row: usize| Vector {
            entries: vertex.row(row).iter().map(|entry| entry.rem_euclid(index)).collect(),
            offset: vertex.slacks[row].whole.rem_euclid(index.into()) as i64,
        };
        Self {
            is_negative: false,
            index,
            functions: basis_reduction::basis((0..vertex.slacks.len()).map(function), width, index),
            offsets: vec![0; width],
            level: vertex.level.clone(),
            height: vertex.height.clone(),
            denominator: index,
        }
    }

    /// The height and the level from the first integer point, once the index is 1.
    pub fn gauges(mut self) -> (Gauge, Option<Gauge>) {
        for Gauge { value, slopes } in std::iter::once(&mut self.height).chain(&mut self.level) {
            let rise = |(&slope, offset): (&i128, &i64)| {
                IBig::from(slope) * (-offset).rem_euclid(self.denominator)
            };
            *value = (slopes.iter().zip(&self.offsets).map(rise).sum::<IBig>() + &*value)
                / self.denominator;
        }
        (self.height, self.level)
    }

    /// Cones of at most half the index, which add up to it.
    pub fn pieces(mut self) -> Result<Vec<Self>, Halt> {
        basis_reduction::shorten(&mut self.functions, self.denominator);
        let candidates = self.functions.iter().map(|function| self.centred(function));
        let size =
            |it: &Vector| it.entries.iter().map(|entry| (entry.abs() as f64).sqrt()).sum::<f64>();
        let candidates = candidates.filter(|it| it.entries.iter().any(|&entry| entry != 0));
        let mut short =
            candidates.min_by(|a, b| size(a).total_cmp(&size(b))).expect("the index is above 1");
        if short.entries.iter().all(|&entry| entry <= 0) {
            short.entries.iter_mut().for_each(|entry| *entry = -*entry);
            short.offset = -short.offset;
        }
        let columns = (0..short.entries.len()).filter(|&column| short.entries[column] != 0);
        columns.map(|column| self.replacing(column, &short)).collect()
    }

    /// A function less the nearest whole multiple of each column.
    fn centred(&self, function: &Vector) -> Vector {
        let (mut offset, index) = (i128::from(function.offset), i128::from(self.index));
        let centred = |(&entry, &own): (&i64, &i64)| {
            let times = (i128::from(entry) + index / 2).div_euclid(index);
            offset = (offset - times * i128::from(own)) % i128::from(self.denominator);
            (i128::from(entry) - times * index) as i64
        };
        let entries = function.entries.iter().zip(&self.offsets).map(centred).collect();
        Vector { entries, offset: offset as i64 }
    }

    fn replacing(&self, column: usize, short: &Vector) -> Result<Self, Halt> {
        let (mut piece, entry) = (self.clone(), short.entries[column]);
        let (step, sign) = (Rescaling { from: self.index, to: entry.abs() }, entry.signum());
        let moved = |at: usize, number: i128, factor: i128| match at == column {
            true => Ok(factor * i128::from(sign)),
            false => step.apply(number, factor, (-sign * short.entries[at]).into()),
        };
        for Vector { entries, .. } in &mut piece.functions {
            let factor = entries[column].into();
            for (at, entry) in entries.iter_mut().enumerate() {
                *entry = entry_of(moved(at, (*entry).into(), factor)?)?;
            }
        }
        for Gauge { slopes, .. } in std::iter::once(&mut piece.height).chain(&mut piece.level) {
            let factor = slopes[column];
            for (at, slope) in slopes.iter_mut().enumerate() {
                *slope = moved(at, *slope, factor)?;
            }
        }
        piece.offsets[column] = short.offset;
        Ok(Self { is_negative: self.is_negative != (sign < 0), index: step.to, ..piece })
    }
}
