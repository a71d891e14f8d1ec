//! A vertex as a dictionary of the simplex method, in integers by Edmonds and Bareiss's pivoting.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::Gcd;

use crate::Budget;
use crate::engines::polytope::cones::Halt;

/// The label of a row that is no inequality, and only describes the lattice.
pub const FREE: u16 = u16::MAX;

/// So many times a parameter that is as large as need be, plus an integer, plus so many times an
/// infinitely small amount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slack {
    pub drift: i128,
    pub whole: i128,
    pub amounts: i128,
}

impl Slack {
    fn times(self, factor: i64) -> Result<Self, Halt> {
        let times = |number: i128| number.checked_mul(factor.into()).ok_or(Halt::Unsuited);
        Ok(Self {
            drift: times(self.drift)?,
            whole: times(self.whole)?,
            amounts: times(self.amounts)?,
        })
    }

    /// The least parameter from which it is not negative, given that it is not so in the end.
    pub fn settled(self) -> i128 {
        if self.whole < 0 { -self.whole.div_euclid(self.drift) } else { 0 }
    }
}

/// One step of the pivoting, from one common denominator to the next.
#[derive(Clone, Copy)]
pub struct Rescaling {
    pub from: i64,
    pub to: i64,
}

impl Rescaling {
    /// What becomes of a number as its row gains `factor` times a row that has `term` there.
    #[inline(always)]
    pub fn apply(self, number: i128, factor: i128, term: i128) -> Result<i128, Halt> {
        // Two numbers of 64 bits need no check, which would be slow.
        let product = |a: i128, b: i128| match (i64::try_from(a), i64::try_from(b)) {
            (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
            _ => a.checked_mul(b),
        };
        let sum = || product(number, self.to.into())?.checked_add(product(factor, term)?);
        let sum = sum().filter(|&sum| sum != i128::MIN).ok_or(Halt::Unsuited)?;
        Ok(match i64::try_from(sum) {
            _ if self.from == 1 => sum,
            Ok(short) => (short / self.from).into(),
            Err(_) => sum / i128::from(self.from),
        })
    }
}

/// A linear function of the points.
#[derive(Clone)]
pub struct Gauge {
    /// Its value at the vertex, what the parameter adds, and what each column adds.
    pub value: IBig,
    pub drift: IBig,
    pub slopes: Vec<i128>,
}

/// The slack of each loose inequality, a row, in terms of those of the tight ones, the columns.
#[derive(Clone)]
pub struct Dictionary {
    /// Row by row.
    pub entries: Vec<i64>,
    /// The rows' slacks where the columns' are 0.
    pub slacks: Vec<Slack>,
    /// The numbers of the inequalities: the columns', and then the rows'.
    pub labels: Vec<u16>,
    pub height: Gauge,
    /// For marginals, the variable that they are of.
    pub level: Option<Gauge>,
    /// The denominator of all these numbers, which is the index of the vertex's cone.
    pub scale: i64,
}

impl Dictionary {
    pub fn width(&self) -> usize {
        self.height.slopes.len()
    }

    pub fn row(&self, row: usize) -> &[i64] {
        &self.entries[row * self.width()..][..self.width()]
    }

    pub fn label(&self, row: usize) -> u16 {
        self.labels[self.width() + row]
    }

    /// After how many steps of the parameter the vertex has moved by a vector of the lattice.
    pub fn period(&self) -> u64 {
        period(self.scale, self.slacks.iter().map(|slack| slack.drift))
    }

    /// The rows that are inequalities.
    pub fn inequalities(&self) -> impl Iterator<Item = usize> {
        (0..self.slacks.len()).filter(|&row| self.label(row) != FREE)
    }

    /// The row that becomes tight first as a column loosens, if any does.
    pub fn ratio_test(&self, column: usize) -> Result<Option<usize>, Halt> {
        let (mut first, mut is_tied) = (None::<(usize, i64)>, false);
        let entries =
            self.inequalities().map(|row| (row, self.entries[row * self.width() + column]));
        for (row, entry) in entries.filter(|&(_, entry)| entry < 0) {
            let order = match first {
                None => Ordering::Less,
                Some((best, its)) if its == entry => self.slacks[row].cmp(&self.slacks[best]),
                Some((best, its)) => {
                    self.slacks[row].times(-its)?.cmp(&self.slacks[best].times(-entry)?)
                }
            };
            is_tied = order.is_eq() || (is_tied && order.is_gt());
            first = if order.is_lt() { Some((row, entry)) } else { first };
        }
        if is_tied { Err(Halt::Tie) } else { Ok(first.map(|(row, _)| row)) }
    }

    /// Exchanges a row and a column.
    pub fn pivot(&mut self, row: usize, column: usize) -> Result<(), Halt> {
        let (width, entry) = (self.width(), self.row(row)[column]);
        let (step, sign) = (Rescaling { from: self.scale, to: entry.abs() }, entry.signum());
        // The column in terms of the row and the other columns.
        let (above, rest) = self.entries.split_at_mut(row * width);
        let (own, below) = rest.split_at_mut(width);
        own.iter_mut().for_each(|entry| *entry *= -sign);
        own[column] = sign * step.from;
        let slack = self.slacks[row].times(-sign)?;
        self.slacks[row] = slack;
        let others =
            (0..).zip(above.chunks_mut(width)).chain((row + 1..).zip(below.chunks_mut(width)));
        for (other, entries) in others.filter(|(_, it)| it[column] != 0 || step.from != step.to) {
            let factor = i128::from(std::mem::take(&mut entries[column]));
            for (entry, &term) in entries.iter_mut().zip(&*own) {
                *entry = entry_of(step.apply((*entry).into(), factor, term.into())?)?;
            }
            let Slack { drift, whole, amounts } = &mut self.slacks[other];
            *drift = step.apply(*drift, factor, slack.drift)?;
            *whole = step.apply(*whole, factor, slack.whole)?;
            *amounts = step.apply(*amounts, factor, slack.amounts)?;
        }
        for Gauge { value, drift, slopes } in
            std::iter::once(&mut self.height).chain(&mut self.level)
        {
            let factor = std::mem::take(&mut slopes[column]);
            for (slope, &term) in slopes.iter_mut().zip(&*own) {
                *slope = step.apply(*slope, factor, term.into())?;
            }
            for (number, term) in [(value, slack.whole), (drift, slack.drift)] {
                *number = (&*number * step.to + IBig::from(factor) * term) / step.from;
            }
        }
        self.labels.swap(column, width + row);
        self.scale = step.to;
        Ok(())
    }

    /// Drops the free rows if the columns describe the lattice without them.
    pub fn shed(&mut self) {
        if self.scale == 1 {
            let kept = Vec::from_iter(self.inequalities());
            self.entries = kept.iter().flat_map(|&row| self.row(row)).copied().collect();
            self.slacks = kept.iter().map(|&row| self.slacks[row]).collect();
            self.labels.retain(|&label| label != FREE);
        }
    }

    /// Replaces the free columns by slacks, taking those of the plainest inequalities.
    pub fn enter_slacks(&mut self, budget: &Budget) -> Result<(), Halt> {
        for column in 0..self.width() {
            budget.step()?;
            let plainness = |&row: &usize| {
                (self.row(row)[column].abs(), self.row(row).iter().filter(|&&it| it != 0).count())
            };
            let rows = self.inequalities().filter(|&row| self.row(row)[column] != 0);
            let row = rows.min_by_key(plainness).expect("the polytope is bounded");
            self.pivot(row, column)?;
        }
        Ok(())
    }

    /// The dual simplex method with Bland's rule. False if there is no vertex.
    pub fn reach_vertex(&mut self, budget: &Budget) -> Result<bool, Halt> {
        loop {
            budget.step()?;
            let broken = self.inequalities().filter(|&row| self.slacks[row] <= Slack::default());
            let Some(row) = broken.min_by_key(|&row| self.label(row)) else { return Ok(true) };
            if self.slacks[row] == Slack::default() {
                return Err(Halt::Tie);
            }
            let raising = (0..self.width()).filter(|&column| self.row(row)[column] > 0);
            let Some(column) = raising.min_by_key(|&column| self.labels[column]) else {
                return Ok(false);
            };
            self.pivot(row, column)?;
        }
    }

    /// A vertex without this inequality and its least slack, if the others imply it.
    pub fn without(&self, label: u16, budget: &Budget) -> Result<Option<(Self, Slack)>, Halt> {
        let place = self.labels.iter().position(|&other| other == label).expect("it is there");
        let (mut trial, width) = (self.clone(), self.width());
        let row = match place.checked_sub(width) {
            Some(row) => row,
            None => {
                let row = trial.ratio_test(place)?.expect("the polytope is bounded");
                trial.pivot(row, place).map(|()| row)?
            }
        };
        trial.labels[width + row] = FREE;
        while let Some(column) = trial.row(row).iter().position(|&entry| entry < 0) {
            budget.step()?;
            let Some(stop) = trial.ratio_test(column)? else { return Ok(None) };
            trial.pivot(stop, column)?;
            if (trial.slacks[row].drift, trial.slacks[row].whole) < (0, 0) {
                return Ok(None);
            }
        }
        let least = trial.slacks[row];
        trial.shed();
        Ok(Some((trial, least)))
    }
}

/// The least common denominator of some numbers over `scale`.
pub fn period(scale: i64, numerators: impl Iterator<Item = i128>) -> u64 {
    let common =
        |factor: u128, it: i128| if factor == 1 { 1 } else { factor.gcd(it.unsigned_abs()) };
    scale as u64 / numerators.fold(scale as u128, common) as u64
}

/// An entry that can be negated.
pub fn entry_of(number: i128) -> Result<i64, Halt> {
    number.try_into().ok().filter(|&entry| entry != i64::MIN).ok_or(Halt::Unsuited)
}
