//! Symmetry. Two rows are *twins* if their variables pair up, with equal widths and weights and the
//! same places in all other rows. Twins can trade their limits, and the count stays the same.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::part::{MAX_SWING, Row, Shifted};

/// A variable in more rows than this pairs only with itself, which keeps comparisons short.
const MAX_PAIRED_ROWS: usize = 16;

/// A row's variable, and its weight there.
type Term = (usize, i64);

pub struct Twins<'a> {
    part: &'a Shifted,
    /// Each row's terms, in an order in which those of twins pair up.
    terms: Vec<Vec<Term>>,
}

impl<'a> Twins<'a> {
    /// A row is compared with at most so many others that look like it.
    pub const TRIES: usize = 8;

    pub fn new(part: &'a Shifted) -> Self {
        let mut terms = Vec::from_iter(part.rows.iter().map(|row| row.terms.clone()));
        for (row, terms) in terms.iter_mut().enumerate() {
            terms.sort_by(|&a, &b| compare(part, (row, a), (row, b)));
        }
        Self { part, terms }
    }

    /// Twins have the same sum of these over their terms.
    pub fn digest(&self, (variable, weight): Term) -> u64 {
        let rows = self.part.columns[variable].len();
        FixedState::default().hash_one((self.part.widths[variable], weight, rows))
    }

    pub fn digest_of_row(&self, row: usize) -> u64 {
        self.terms[row].iter().fold(0, |sum, &term| sum.wrapping_add(self.digest(term)))
    }

    /// Whether two rows are twins among the variables that are left.
    pub fn are(&self, one: usize, other: usize, is_left: impl Fn(usize) -> bool) -> bool {
        let left = |row: usize| self.terms[row].iter().copied().filter(|it| is_left(it.0));
        let (mut these, mut those) = (left(one).peekable(), left(other).peekable());
        // A variable with the same weight in both pairs with itself.
        let is_in = |row: usize, &(variable, weight): &Term| {
            self.part.columns[variable].binary_search(&(row, weight)).is_ok()
        };
        loop {
            let is_pair = match (these.peek(), those.peek()) {
                (None, None) => return true,
                (Some(&a), Some(&b)) => compare(self.part, (one, a), (other, b)).is_eq(),
                _ => false,
            };
            if is_pair {
                these.next();
                those.next();
            } else if these
                .next_if(|it| is_in(other, it))
                .or_else(|| those.next_if(|it| is_in(one, it)))
                .is_none()
            {
                return false;
            }
        }
    }

    /// For each row, the first of its twins that has the same `limits`.
    pub fn classes(&self, limits: impl Fn(&Row) -> (i128, Option<i128>)) -> Vec<usize> {
        let mut alike = HashMap::<_, Vec<usize>>::default();
        let class = |(index, row)| {
            let firsts = alike.entry((self.digest_of_row(index), limits(row))).or_default();
            let mut recent = firsts.iter().rev().take(Self::TRIES).copied();
            recent.find(|&first| self.are(first, index, |_| true)).unwrap_or_else(|| {
                firsts.push(index);
                index
            })
        };
        self.part.rows.iter().enumerate().map(class).collect()
    }

    /// For each variable, the first that a symmetry of the part takes it to. So both rise above their
    /// lower bounds with the same marginals.
    pub fn representatives(&self) -> Vec<usize> {
        let (classes, mut firsts) = (self.classes(|it| (it.spare, it.leeway)), HashMap::default());
        let first = |(variable, column): (usize, &Vec<(usize, i64)>)| {
            let mut places = Vec::from_iter(column.iter().map(|&(row, it)| (classes[row], it)));
            places.sort_unstable();
            *firsts.entry((self.part.widths[variable], places)).or_insert(variable)
        };
        self.part.columns.iter().enumerate().map(first).collect()
    }
}

/// Terms of two rows pair up if this finds them equal.
fn compare(part: &Shifted, one: (usize, Term), other: (usize, Term)) -> Ordering {
    let kind = |(_, (variable, weight)): (usize, Term)| {
        let rows = part.columns[variable].len();
        (rows, part.widths[variable], weight, (rows > MAX_PAIRED_ROWS).then_some(variable))
    };
    let elsewhere = |(row, (variable, _)): (usize, Term)| {
        let column = &part.columns[variable];
        column.iter().filter(move |it| it.0 != row).take_while(|_| column.len() <= MAX_PAIRED_ROWS)
    };
    kind(one).cmp(&kind(other)).then_with(|| elsewhere(one).cmp(elsewhere(other)))
}

impl Shifted {
    /// The same solutions in a box with more symmetry, if there is one. A width that some row
    /// implies, as in a table, is raised to the greatest among variables with the same weights.
    pub fn widened(&self) -> Option<Self> {
        let weights = |column: &Vec<(usize, i64)>| {
            let mut weights = Vec::from_iter(column.iter().map(|it| it.1));
            weights.sort_unstable();
            weights
        };
        let mut greatest = HashMap::<_, u64>::default();
        for (column, &width) in self.columns.iter().zip(&self.widths) {
            greatest.entry(weights(column)).and_modify(|it| *it = width.max(*it)).or_insert(width);
        }
        let widen = |(column, &width): (&Vec<(usize, i64)>, &u64)| {
            let implies = |&(row, weight): &(usize, i64)| {
                self.rows[row].spare / i128::from(weight) <= width.into()
            };
            // Under a negative weight, a row's spare depends on the width.
            let is_implied = column.iter().all(|it| it.1 > 0) && column.iter().any(implies);
            if is_implied { greatest[&weights(column)] } else { width }
        };
        let widths = Vec::from_iter(self.columns.iter().zip(&self.widths).map(widen));
        (widths != self.widths).then_some(())?;
        let mut wide = Self { widths, rows: self.rows.clone(), columns: self.columns.clone() };
        for index in 0..wide.rows.len() {
            let mut swings = wide.rows[index].terms.iter().map(|&term| wide.swing(term));
            wide.rows[index].swing =
                swings.try_fold(0, |all, swing| Some(all + swing).filter(|&it| it <= MAX_SWING))?;
        }
        let classes = |part: &Self| {
            Twins::new(part)
                .classes(|_| (0, None))
                .iter()
                .zip(0..)
                .filter(|it| *it.0 == it.1)
                .count()
        };
        (classes(&wide) < classes(self)).then_some(wide)
    }
}
