//! The value of an expression: multiples of variables, a constant, and distances.

use smallvec::{SmallVec, smallvec};

/// The limit on each number in the text, and on each product.
pub const MAX_CONSTANT: i64 = 1_000_000_000_000_000_000;

/// A variable's index, and its coefficient.
pub type Term = (u32, i64);

/// Stands among the terms for the parameter, which is no variable.
pub const PARAMETER: u32 = u32::MAX - 1;
/// The same for `inf` and `∞`.
pub const INFINITY: u32 = u32::MAX;

/// Each addend is at most 10^18 and takes a byte of the line, so no constant nears the range of its
/// type.
#[derive(Clone, Debug, Default)]
pub struct Affine {
    /// A variable may occur more than once.
    pub terms: SmallVec<[Term; 2]>,
    pub constant: i128,
    /// Multiples of absolute values, which hold none of their own.
    pub distances: Vec<(i64, Affine)>,
}

impl Affine {
    pub fn of_constant(constant: i128) -> Self {
        Self { constant, ..Self::default() }
    }

    pub fn of_variable(index: u32) -> Self {
        Self { terms: smallvec![(index, 1)], ..Self::default() }
    }

    pub fn absolute(self) -> Self {
        match self.as_constant() {
            Some(constant) => Self::of_constant(constant.abs()),
            None => Self { distances: vec![(1, self)], ..Self::default() },
        }
    }

    pub fn as_constant(&self) -> Option<i128> {
        (self.terms.is_empty() && self.distances.is_empty()).then_some(self.constant)
    }

    /// Whether it has no variable. It may have the parameter.
    pub fn is_given(&self) -> bool {
        self.distances.is_empty() && self.terms.iter().all(|&(variable, _)| variable == PARAMETER)
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self.terms[..], [(INFINITY, _)])
    }

    pub fn mentions(&self, other: &Self) -> bool {
        self.terms
            .iter()
            .any(|term| term.0 != PARAMETER && other.terms.iter().any(|its| its.0 == term.0))
    }

    pub fn add(&mut self, other: Self) {
        self.terms.extend(other.terms);
        self.constant += other.constant;
        self.distances.extend(other.distances);
    }

    pub fn negated(self) -> Self {
        self.times(-1).expect("a sign changes no size")
    }

    /// `None` if a product passes the limit.
    pub fn times(mut self, factor: i128) -> Option<Self> {
        let product = |value: i128| {
            let fits = |product: &i128| factor.abs() == 1 || product.abs() <= MAX_CONSTANT.into();
            value.checked_mul(factor).filter(fits)
        };
        let weights = self.distances.iter_mut().map(|(weight, _)| weight);
        for coefficient in self.terms.iter_mut().map(|(_, coefficient)| coefficient).chain(weights)
        {
            *coefficient = product((*coefficient).into())? as i64;
        }
        self.constant = product(self.constant)?;
        Some(self)
    }

    /// Sorts the terms, and leaves one for each variable, which may be 0. `None` if a coefficient
    /// passes the limit.
    pub fn gathered(mut self) -> Option<Self> {
        self.terms.sort_unstable();
        let gather = |same: &[Term]| {
            let total: i128 = same.iter().map(|&(_, coefficient)| i128::from(coefficient)).sum();
            (total.abs() <= MAX_CONSTANT.into()).then_some((same[0].0, total as i64))
        };
        if self.terms.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            self.terms =
                self.terms.chunk_by(|a, b| a.0 == b.0).map(gather).collect::<Option<_>>()?;
        }
        Some(self)
    }

    /// The same sum with each variable that has a value replaced by it. `None` if that overflows.
    pub fn with_values(&self, value_of: impl Fn(u32) -> Option<i64>) -> Option<Self> {
        let mut rest = Self { terms: SmallVec::new(), ..self.clone() };
        for &(variable, coefficient) in &self.terms {
            match value_of(variable) {
                Some(value) => {
                    let product = i128::from(coefficient) * i128::from(value);
                    rest.constant = rest.constant.checked_add(product)?;
                }
                None => rest.terms.push((variable, coefficient)),
            }
        }
        Some(rest).filter(|rest| rest.constant != i128::MIN)
    }
}
