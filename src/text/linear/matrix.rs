//! The rows `b -A` of a matrix, which say Ax <= b, one number at a time.

use std::ops::{Range, RangeInclusive};

use super::constraints::Location;
use super::scope::Scope;
use crate::linear::{Comparison, Expression, MAX_CONSTANT, Term};
use crate::text::ReadError;
use crate::text::line::Line;
use crate::text::numbers::without_zero_fraction;

/// The sum of a row, which is at most 0. It is kept because a later list can make it an equation.
struct MatrixRow {
    /// Where its terms end among those of all rows.
    end: usize,
    constant: i128,
    line: u64,
}

#[derive(Default)]
pub struct Matrix {
    /// What each column after the first stands for.
    columns: Vec<Expression>,
    rows: Vec<MatrixRow>,
    terms: Vec<Term>,
    /// The row in hand times `denominator`, how many numbers it has had, and its first line.
    sum: Expression,
    denominator: i64,
    filled: usize,
    line: u64,
    /// Whether some row starts with anything but 1, which a list of vertices does not.
    pub has_other_constant: bool,
}

impl Matrix {
    pub fn new(columns: Vec<Expression>) -> Self {
        Self { columns, denominator: 1, ..Self::default() }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn variables(&self) -> usize {
        self.columns.len()
    }

    pub fn is_between_rows(&self) -> bool {
        self.filled == 0
    }

    /// Takes the next entry, which may be a fraction.
    pub fn add(
        &mut self,
        line: &Line,
        word: Range<usize>,
        scope: &mut Scope,
    ) -> Result<(), ReadError> {
        let (numerator, denominator) = fraction(line, word.clone())?;
        if self.filled == 0 {
            self.line = line.number;
            self.has_other_constant |= numerator != denominator;
        }
        if numerator != 0 {
            let too_large =
                || line.error(word, "this row passes 10^18 once its fractions are cleared");
            self.add_entry(numerator, denominator).ok_or_else(too_large)?;
        }
        self.filled += 1;
        if self.filled <= self.columns.len() {
            return Ok(());
        }
        let sum = std::mem::take(&mut self.sum);
        (self.filled, self.denominator) = (0, 1);
        self.terms.extend(&sum.terms);
        self.rows.push(MatrixRow {
            end: self.terms.len(),
            constant: sum.constant,
            line: self.line,
        });
        scope.at_most_zero(sum, &Location::Row(self.line))
    }

    fn add_entry(&mut self, numerator: i64, denominator: i64) -> Option<()> {
        if self.denominator % denominator != 0 {
            self.denominator = self.denominator.checked_mul(denominator)?;
            self.sum = std::mem::take(&mut self.sum).times(denominator.into())?;
        }
        let column = self
            .filled
            .checked_sub(1)
            .map_or(Expression::of_constant(1), |index| self.columns[index].clone());
        let entry =
            column.times(-i128::from(numerator) * i128::from(self.denominator / denominator))?;
        self.sum = std::mem::take(&mut self.sum).plus(entry)?;
        Some(())
    }

    /// Makes a row, counted from 0, an equation.
    pub fn equate(&self, index: usize, scope: &mut Scope) -> Result<(), ReadError> {
        let MatrixRow { end, constant, line } = self.rows[index];
        let start = index.checked_sub(1).map_or(0, |previous| self.rows[previous].end);
        let sum = Expression {
            terms: self.terms[start..end].into(),
            ..Expression::of_constant(constant)
        };
        scope.learn_zero(&sum);
        scope.at_most_zero(sum.negated(), &Location::Row(line))
    }

    /// Bounds a variable, counted from 0, from below by 0.
    pub fn keep_nonnegative(
        &self,
        index: usize,
        line: u64,
        scope: &mut Scope,
    ) -> Result<(), ReadError> {
        scope.compare(
            &Expression::default(),
            Comparison::AtMost,
            &self.columns[index],
            &Location::Row(line),
        )
    }
}

fn fraction(line: &Line, word: Range<usize>) -> Result<(i64, i64), ReadError> {
    // Nearly all of a large matrix.
    if line.text[word.clone()] == *b"0" {
        return Ok((0, 1));
    }
    let all = -MAX_CONSTANT..=MAX_CONSTANT;
    match line.text[word.clone()].iter().position(|&byte| byte == b'/') {
        Some(slash) => Ok((
            integer(line, word.start..word.start + slash, "a numerator", all)?,
            integer(line, word.start + slash + 1..word.end, "a denominator", 1..=MAX_CONSTANT)?,
        )),
        None => Ok((integer(line, word, "a whole number or a fraction", all)?, 1)),
    }
}

pub fn integer(
    line: &Line,
    word: Range<usize>,
    what: &str,
    range: RangeInclusive<i64>,
) -> Result<i64, ReadError> {
    let digits = str::from_utf8(without_zero_fraction(line.cell(word.clone())));
    let number = digits.ok().and_then(|digits| digits.parse().ok());
    number.filter(|number| range.contains(number)).ok_or_else(|| match *range.end() {
        MAX_CONSTANT => line.expected(word, format_args!("{what}, of at most 10^18")),
        most => line.expected(word, format_args!("{what}, from {} to {most}", range.start())),
    })
}
