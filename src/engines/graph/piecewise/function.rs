//! Functions on the integers that are a polynomial on each of a few stretches.

use std::iter::successors;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use crate::base::bytes::Bytes;
use crate::base::ring::allocated_bytes;

/// Newton's forward differences at 0: the value at t is the sum of entry k times "t choose k". In
/// this form the coefficients are integers, and a running sum only puts one more in front.
#[derive(Clone)]
pub struct Polynomial(Vec<IBig>);

impl Polynomial {
    const ZERO: Self = Self(Vec::new());

    /// The polynomial that has at 0 what this one has at `origin`, right on its first `length`
    /// values.
    fn moved(&self, origin: i128, length: usize) -> Self {
        let next = |(k, binomial): &(i128, IBig)| {
            (*k < origin).then(|| (k + 1, binomial * (origin - k) / (k + 1)))
        };
        let binomials: Vec<_> = successors(Some((0, IBig::ONE)), next).take(self.0.len()).collect();
        let difference = |order: usize| {
            self.0[order..].iter().zip(&binomials).map(|(c, (_, binomial))| c * binomial).sum()
        };
        Self((0..self.0.len().min(length)).map(difference).collect())
    }

    /// Without coefficients, the polynomial is 0.
    fn at_zero(&self) -> IBig {
        self.0.first().map_or(IBig::ZERO, IBig::clone)
    }

    fn at(&self, t: i128) -> IBig {
        self.moved(t, 1).at_zero()
    }

    fn first_values(mut self, count: usize) -> impl Iterator<Item = IBig> {
        (0..count).map(move |_| {
            let value = self.at_zero();
            (1..self.0.len()).for_each(|k| self.0[k - 1] = &self.0[k - 1] + &self.0[k]);
            value
        })
    }

    pub fn minus(mut self, other: Self, _length: usize) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), IBig::ZERO);
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own -= other);
        while self.0.pop_if(|last| last.is_zero()).is_some() {}
        self
    }

    /// Multiplies enough values to fix the product, and takes their differences.
    pub fn times(self, other: Self, length: usize) -> Self {
        if let [constant] = &self.0[..] {
            return Self(other.0.into_iter().map(|entry| entry * constant).collect());
        }
        let count = (self.0.len() + other.0.len()).saturating_sub(1).min(length);
        let mut values: Vec<_> =
            self.first_values(count).zip(other.first_values(count)).map(|(a, b)| a * b).collect();
        for order in 1..count {
            (order..count).rev().for_each(|k| values[k] = &values[k] - &values[k - 1]);
        }
        Self(values)
    }
}

/// Each piece holds from its start to the next one's, with its start as 0. Below 0 the function is
/// 0.
pub struct Function(Vec<(i128, Polynomial)>);

impl Function {
    pub fn one() -> Self {
        Self(vec![(0, Polynomial(vec![IBig::ONE]))])
    }

    /// The piece that holds `x`, and how far into it that is.
    fn piece(&self, x: i128) -> Option<(&Polynomial, i128)> {
        let (start, polynomial) =
            &self.0[self.0.partition_point(|(start, _)| *start <= x).checked_sub(1)?];
        Some((polynomial, x - start))
    }

    pub fn at(&self, x: i128) -> IBig {
        self.piece(x).map_or(IBig::ZERO, |(polynomial, t)| polynomial.at(t))
    }

    /// Turns the function into its running sums: the value at x adds the old values below both x
    /// and `end`.
    pub fn accumulate(&mut self, end: i128) {
        self.0.push((end, Polynomial::ZERO));
        self.0[0].1.0.insert(0, IBig::ZERO);
        for index in 1..self.0.len() {
            let (start, sums) = &self.0[index - 1];
            let total = sums.at(self.0[index].0 - start);
            self.0[index].1.0.insert(0, total);
        }
    }

    /// Applies `operation` to two functions, each read at x plus its offset, for x from 0 to below
    /// `end`. `admit` sees each new piece's number of coefficients and bytes, and can call the work
    /// off.
    pub fn combine<E>(
        operands: [(&Self, i128); 2],
        end: i128,
        operation: fn(Polynomial, Polynomial, usize) -> Polynomial,
        mut admit: impl FnMut(usize, Bytes) -> Result<(), E>,
    ) -> Result<Self, E> {
        let breaks = operands
            .iter()
            .flat_map(|(function, offset)| function.0.iter().map(move |(start, _)| start - offset));
        let mut starts: Vec<_> =
            breaks.filter(|start| (0..end).contains(start)).chain([0, end]).collect();
        starts.sort();
        starts.dedup();
        let pieces = starts.windows(2).map(|stretch| {
            let (start, length) =
                (stretch[0], usize::try_from(stretch[1] - stretch[0]).unwrap_or(usize::MAX));
            let [first, second] = operands.map(|(function, offset)| {
                let piece = function.piece(start + offset);
                piece.map_or(Polynomial::ZERO, |(polynomial, t)| polynomial.moved(t, length))
            });
            let polynomial = operation(first, second, length);
            let digits = polynomial.0.iter().map(|entry| allocated_bytes(entry.bit_len())).sum();
            // Both vectors may yet double.
            let bytes = Bytes::of::<(i128, Polynomial)>(2)
                + Bytes::of::<IBig>(2 * polynomial.0.len())
                + digits;
            admit(polynomial.0.len(), bytes).map(|()| (start, polynomial))
        });
        pieces.collect::<Result<_, _>>().map(Self)
    }
}
