//! The vertices of a polytope whose pivots are all ±1, by the dictionaries of the simplex method.
//!
//! At a vertex, the slacks of its tight inequalities are coordinates of the integer points, and its
//! cone is where none of them is negative. A point's height is a random positive mix of those of the
//! first vertex, so that is the lowest. A vertex's parent in the search is reached by loosening its
//! first inequality that leads down.

use std::ops::{Add, Mul};

use dashu_int::IBig;
use dashu_int::ops::{DivEuclid, Gcd, UnsignedAbs};

use super::lattice::{Form, Lattice};
use super::problem::{HIGH, LOW, Problem};
use crate::bytes::Bytes;
use crate::cones::{Cone, Halt, Measures, Polytope};
use crate::rng::Rng;
use crate::work::Work;
use crate::{Budget, Stopped};

/// With these limits, no number in a dictionary outgrows its type: each is a sum of at most
/// `MAX_DIMENSION` + 1 first ones, times entries.
const MAX_DIMENSION: usize = 511;
const MAX_ENTRY: i8 = 7;
const CONSTANT_BITS: u32 = 66;
const AMOUNT_BITS: u32 = 46;
const WEIGHT_BITS: u32 = 36;
const MAX_INEQUALITIES: usize = u16::MAX as usize;

/// An integer, plus so many times an infinitely small amount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Slack {
    whole: i128,
    amounts: i64,
}

impl Add for Slack {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { whole: self.whole + other.whole, amounts: self.amounts + other.amounts }
    }
}

impl Mul<i8> for Slack {
    type Output = Self;

    fn mul(self, factor: i8) -> Self {
        Self { whole: self.whole * i128::from(factor), amounts: self.amounts * i64::from(factor) }
    }
}

/// The slack of each loose inequality, a row, in terms of those of the tight ones, the columns.
#[derive(Clone)]
pub struct Dictionary {
    /// Row by row.
    entries: Vec<i8>,
    /// The rows' slacks where the columns' are 0.
    slacks: Vec<Slack>,
    /// The numbers of the inequalities: the columns', and then the rows'.
    labels: Vec<u16>,
    /// What each column adds to the height.
    slopes: Vec<i64>,
    height: i128,
}

impl Dictionary {
    fn width(&self) -> usize {
        self.slopes.len()
    }

    fn row(&self, row: usize) -> &[i8] {
        &self.entries[row * self.width()..][..self.width()]
    }

    fn column(&self, column: usize) -> impl Iterator<Item = (usize, i8)> {
        self.entries.iter().skip(column).step_by(self.width()).copied().enumerate()
    }

    /// The row that becomes tight first as a column loosens, apart from `ignored`.
    fn ratio_test(&self, column: usize, ignored: Option<usize>) -> Result<Option<usize>, Halt> {
        let (mut first, mut is_tied) = (None, false);
        for (row, entry) in self.column(column).filter(|&(row, it)| it < 0 && Some(row) != ignored)
        {
            let order = match first {
                None => std::cmp::Ordering::Less,
                Some((best, -1)) if entry == -1 => self.slacks[row].cmp(&self.slacks[best]),
                Some((best, its)) => (self.slacks[row] * -its).cmp(&(self.slacks[best] * -entry)),
            };
            is_tied = order.is_eq() || (is_tied && order.is_gt());
            first = if order.is_lt() { Some((row, entry)) } else { first };
        }
        match first {
            _ if is_tied => Err(Halt::Tie),
            Some((_, ..-1)) => Err(Halt::Unsuited),
            _ => Ok(first.map(|(row, _)| row)),
        }
    }

    /// Exchanges a row and a column.
    fn pivot(&mut self, row: usize, column: usize) -> Result<(), Halt> {
        let (width, sign) = (self.width(), self.row(row)[column]);
        if sign.abs() != 1 {
            return Err(Halt::Unsuited);
        }
        // The column in terms of the row and the other columns.
        let (above, rest) = self.entries.split_at_mut(row * width);
        let (own, below) = rest.split_at_mut(width);
        own.iter_mut().for_each(|entry| *entry *= -sign);
        own[column] = sign;
        let (slack, mut largest) = (self.slacks[row] * -sign, 0);
        self.slacks[row] = slack;
        let others =
            (0..).zip(above.chunks_mut(width)).chain((row + 1..).zip(below.chunks_mut(width)));
        for (other, entries) in others.filter(|(_, entries)| entries[column] != 0) {
            let factor = std::mem::take(&mut entries[column]);
            for (entry, &term) in entries.iter_mut().zip(&*own) {
                *entry += factor * term;
                largest = largest.max(entry.abs());
            }
            self.slacks[other] = self.slacks[other] + slack * factor;
        }
        let slope = std::mem::take(&mut self.slopes[column]);
        self.slopes.iter_mut().zip(&*own).for_each(|(it, &term)| *it += slope * i64::from(term));
        self.height += i128::from(slope) * slack.whole;
        self.labels.swap(column, width + row);
        if largest > MAX_ENTRY { Err(Halt::Unsuited) } else { Ok(()) }
    }

    fn remove(&mut self, row: usize) {
        let width = self.width();
        self.entries.drain(row * width..(row + 1) * width);
        self.slacks.remove(row);
        self.labels.remove(width + row);
    }

    /// Replaces the free coordinates by slacks, taking those of the plainest inequalities.
    fn enter_slacks(&mut self, budget: &Budget) -> Result<(), Halt> {
        for column in 0..self.width() {
            budget.step()?;
            let terms = |&row: &usize| self.row(row).iter().filter(|&&entry| entry != 0).count();
            let units = self.column(column).filter(|(_, entry)| entry.abs() == 1);
            let row = units.map(|(row, _)| row).min_by_key(terms).ok_or(Halt::Unsuited)?;
            self.pivot(row, column)?;
            self.remove(row);
        }
        Ok(())
    }

    /// The dual simplex method with Bland's rule. False if there is no vertex.
    fn reach_vertex(&mut self, budget: &Budget) -> Result<bool, Halt> {
        loop {
            budget.step()?;
            let broken = (0..self.slacks.len()).filter(|&row| self.slacks[row] < Slack::default());
            let Some(row) = broken.min_by_key(|&row| self.labels[self.width() + row]) else {
                return Ok(true);
            };
            let raising = (0..self.width()).filter(|&column| self.row(row)[column] > 0);
            let Some(column) = raising.min_by_key(|&column| self.labels[column]) else {
                return Ok(false);
            };
            self.pivot(row, column)?;
        }
    }

    /// A vertex without this inequality, if the others imply it.
    fn without(&self, label: u16, budget: &Budget) -> Result<Option<Self>, Halt> {
        let place = self.labels.iter().position(|&other| other == label).expect("it is there");
        let mut trial = self.clone();
        let row = match place.checked_sub(self.width()) {
            Some(row) => row,
            None => {
                let row = trial.ratio_test(place, None)?.expect("the polytope is bounded");
                trial.pivot(row, place).map(|()| row)?
            }
        };
        while let Some(column) = trial.row(row).iter().position(|&entry| entry < 0) {
            budget.step()?;
            let Some(stop) = trial.ratio_test(column, Some(row))? else { return Ok(None) };
            trial.pivot(stop, column)?;
            if trial.slacks[row].whole < 0 {
                return Ok(None);
            }
        }
        trial.remove(row);
        Ok(Some(trial))
    }
}

pub struct Walk {
    /// Its columns are the coordinates of the lattice, and it is not perturbed.
    first: Dictionary,
    measures: Measures,
}

impl Walk {
    /// What is known of the cost before the equations are solved.
    pub fn estimate(problem: &Problem) -> Measures {
        let equations = problem.rows.iter().filter(|row| row.is_equation()).count();
        let inequalities = 2 * (problem.len() + problem.rows.len() - equations);
        measures(problem, problem.len().saturating_sub(equations), inequalities)
    }

    /// False if it is plain without solving the equations that the part is too large.
    pub fn may_suit(problem: &Problem) -> bool {
        Self::estimate(problem).dimension <= MAX_DIMENSION
            && 2 * (problem.len() + problem.rows.len()) <= MAX_INEQUALITIES
    }

    /// `None` if the numbers are too large. There is at least one coordinate.
    pub fn new(
        problem: &Problem,
        lattice: &Lattice,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let (dimension, forms) = (lattice.coordinates.len(), lattice.forms(problem));
        budget
            .allow(lattice.tableau.bytes() * 2 + Bytes::of::<i8>(dimension) * (4 * forms.len()))?;
        Ok((dimension <= MAX_DIMENSION)
            .then(|| Self::of_forms(problem, dimension, &forms))
            .flatten())
    }

    fn of_forms(problem: &Problem, dimension: usize, forms: &[Form]) -> Option<Self> {
        let (mut entries, mut slacks) = (Vec::new(), Vec::new());
        for Form { terms, start, bounds } in forms {
            let sizes = terms.iter().map(|(_, weight)| weight.unsigned_abs());
            let factor = sizes.reduce(Gcd::gcd).map_or(IBig::ONE, IBig::from);
            for (side, sign) in [(LOW, 1i8), (HIGH, -1)] {
                let Some(bound) = &bounds[side] else { continue };
                let whole = i128::try_from(((start - bound) * sign).div_euclid(&factor)).ok()?;
                (whole.unsigned_abs() >> CONSTANT_BITS == 0).then_some(())?;
                slacks.push(Slack { whole, amounts: 0 });
                let row = entries.len();
                entries.resize(row + dimension, 0);
                for (column, weight) in terms {
                    let entry = i8::try_from(weight / &factor * sign).ok();
                    entries[row + column] =
                        entry.filter(|it| (-MAX_ENTRY..=MAX_ENTRY).contains(it))?;
                }
            }
        }
        let labels = std::iter::repeat_n(0, dimension).chain(0..slacks.len() as u16).collect();
        let measures = measures(problem, dimension, slacks.len());
        let slopes = vec![0; dimension];
        Some(Self { first: Dictionary { entries, slacks, labels, slopes, height: 0 }, measures })
    }
}

fn measures(problem: &Problem, dimension: usize, inequalities: usize) -> Measures {
    // Some so many variables decide all the others.
    let bits = problem.ranges.iter().map(|range| u64::BITS - range.width().leading_zeros());
    let mut bits: Vec<_> = bits.map(u64::from).collect();
    bits.sort_unstable();
    let rows = inequalities.saturating_sub(dimension);
    let vertex_bytes = Bytes::of::<Dictionary>(2) + Bytes::of::<u8>(dimension + 40) * (rows + 8);
    Measures {
        dimension,
        bits: bits.iter().rev().take(dimension).sum(),
        step: 20 + (rows * dimension / 4) as Work,
        repeats_sizes: false,
        bytes: vertex_bytes * 4,
        vertex_bytes,
    }
}

impl Polytope for Walk {
    type Vertex = Dictionary;
    type Scratch = ();

    fn measures(&self) -> Measures {
        self.measures
    }

    fn perturb(&mut self, seed: u64, budget: &Budget) -> Result<Option<Dictionary>, Halt> {
        let (mut vertex, mut rng) = (self.first.clone(), Rng::new(seed));
        let mut draw = |bits: u32| 1 + rng.below(1 << bits) as i64;
        vertex.slacks.iter_mut().for_each(|slack| slack.amounts = draw(AMOUNT_BITS));
        vertex.enter_slacks(budget)?;
        if !vertex.reach_vertex(budget)? {
            return Ok(None);
        }
        if vertex.slacks.contains(&Slack::default()) {
            return Err(Halt::Tie);
        }
        // An implied inequality that touches the polytope would cut off many needless corners.
        for label in (0..self.first.slacks.len() as u16).rev() {
            vertex = vertex.without(label, budget)?.unwrap_or(vertex);
        }
        vertex.slopes.fill_with(|| draw(WEIGHT_BITS));
        let inequalities = vertex.labels.len();
        self.measures.step = 20 + ((inequalities - vertex.width()) * vertex.width() / 4) as Work;
        Ok(Some(vertex))
    }

    fn visit(
        &self,
        vertex: &Dictionary,
        cone: &mut Cone,
        (): &mut (),
        stack: &mut Vec<Dictionary>,
    ) -> Result<(), Halt> {
        let Dictionary { slopes, labels, .. } = vertex;
        if slopes.contains(&0) {
            return Err(Halt::Tie);
        }
        // 1 / (1 - q^-s) = -q^s / (1 - q^s).
        let falling = || slopes.iter().filter(|&&slope| slope < 0);
        cone.is_negative = falling().count() % 2 == 1;
        cone.apex = (vertex.height - i128::from(falling().sum::<i64>())) as u128;
        cone.sizes.clear();
        cone.sizes.extend(slopes.iter().map(|slope| slope.unsigned_abs()));
        for (column, &rise) in slopes.iter().enumerate().filter(|&(_, &slope)| slope > 0) {
            let row = vertex.ratio_test(column, None)?.expect("the polytope is bounded");
            let entering = labels[vertex.width() + row];
            let mut others = vertex.row(row).iter().zip(slopes).zip(labels);
            if others.all(|((&entry, &slope), &label)| {
                label > entering || slope + rise * i64::from(entry) >= 0
            }) {
                stack.push(vertex.clone());
                stack.last_mut().expect("it was just pushed").pivot(row, column)?;
            }
        }
        Ok(())
    }
}
