//! Barvinok's decomposition of a cone into signed unimodular ones.
//!
//! It works on the inequalities, so that the faces which the pieces share count for nothing. A
//! short integer combination of them takes the place of each in turn, which lowers the index.

use dashu_int::IBig;

use super::dictionary::{Dictionary, Gauge, Rescaling, entry_of, period};
use crate::engines::polytope::basis_reduction::{self, Vector, remainder};
use crate::engines::polytope::cones::Halt;

/// The points at which no column is negative. Each column is 0 at the vertex.
#[derive(Clone)]
pub struct SignedCone {
    pub is_negative: bool,
    pub index: i64,
    /// A basis of the linear functions that are whole at integer points. Each has its coefficients
    /// times the index, and its offsets: its value at the vertex and what the parameter adds, in parts
    /// of the denominator.
    functions: Vec<Vector>,
    /// For each column, the offsets with which it is such a function.
    offsets: Vec<[i64; 2]>,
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
            offsets: [vertex.slacks[row].whole, vertex.slacks[row].drift]
                .map(|it| remainder(it, index)),
        };
        Self {
            is_negative: false,
            index,
            functions: basis_reduction::basis((0..vertex.slacks.len()).map(function), width, index),
            offsets: vec![[0; 2]; width],
            level: vertex.level.clone(),
            height: vertex.height.clone(),
            denominator: index,
        }
    }

    /// The height and the level from the first integer point, once the index is 1.
    pub fn gauges(mut self) -> (Gauge, Option<Gauge>) {
        let rises = Vec::from_iter(self.rises(0));
        for Gauge { value, slopes, .. } in std::iter::once(&mut self.height).chain(&mut self.level)
        {
            *value = (dot(slopes, &rises) + &*value) / self.denominator;
        }
        (self.height, self.level)
    }

    /// How far each column rises from the vertex to the first integer point, or with 1, how much
    /// further at a step of the parameter. Both are in parts of the denominator, and modulo that.
    fn rises(&self, offset: usize) -> impl Iterator<Item = i64> {
        self.offsets.iter().map(move |it| (-it[offset]).rem_euclid(self.denominator))
    }

    /// What the height of the first integer point gains at each step of the parameter, for one period.
    pub fn steps(&self, steps: &mut Vec<i128>) -> Result<(), Halt> {
        let (mut rises, gains) = (Vec::from_iter(self.rises(0)), Vec::from_iter(self.rises(1)));
        let usual = (dot(&self.height.slopes, &gains) + &self.height.drift) / self.denominator;
        let usual = i128::try_from(usual).map_err(|_| Halt::Unsuited)?;
        for _ in 0..period(self.denominator, gains.iter().map(|&it| it.into())) {
            let mut step = usual;
            for ((rise, gain), &slope) in rises.iter_mut().zip(&gains).zip(&self.height.slopes) {
                // Once a column has risen by a whole step, the point before it is the first.
                *rise -= self.denominator - gain;
                match *rise < 0 {
                    true => *rise += self.denominator,
                    false => step = step.saturating_sub(slope),
                }
            }
            steps.push(step);
        }
        Ok(())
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
            short.offsets = short.offsets.map(|offset| -offset);
        }
        let columns = (0..short.entries.len()).filter(|&column| short.entries[column] != 0);
        columns.map(|column| self.replacing(column, &short)).collect()
    }

    /// A function less the nearest whole multiple of each column.
    fn centred(&self, function: &Vector) -> Vector {
        let (mut short, index) = (function.clone(), self.index);
        for (entry, own) in short.entries.iter_mut().zip(&self.offsets) {
            let (rest, times) = (entry.rem_euclid(index), entry.div_euclid(index));
            let is_high = rest >= index - index / 2;
            let times = i128::from(times) + i128::from(is_high);
            *entry = if is_high { rest - index } else { rest };
            for (offset, &own) in short.offsets.iter_mut().zip(own).filter(|it| *it.1 != 0) {
                *offset =
                    remainder(i128::from(*offset) - times * i128::from(own), self.denominator);
            }
        }
        short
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
        piece.offsets[column] = short.offsets;
        Ok(Self { is_negative: self.is_negative != (sign < 0), index: step.to, ..piece })
    }
}

fn dot(slopes: &[i128], rises: &[i64]) -> IBig {
    slopes
        .iter()
        .zip(rises)
        .filter(|it| *it.1 != 0)
        .map(|(&slope, &rise)| IBig::from(slope) * rise)
        .sum()
}
