//! The leading term of a count.

use dashu_ratio::RBig;

use crate::Fraction;
use crate::base::numbers::factorial;

/// The leading term of a count, along the multiples of its period. It is 0, of degree 0, if those
/// have no solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Volume {
    degree: usize,
    leading: RBig,
}

impl Volume {
    pub(crate) fn new(degree: usize, normalized: RBig) -> Self {
        Self { degree, leading: normalized / factorial(degree) }
    }

    /// That of the product of two counts.
    pub(crate) fn times(self, other: Self) -> Self {
        let leading = self.leading * other.leading;
        Self { degree: if leading.is_zero() { 0 } else { self.degree + other.degree }, leading }
    }

    /// The power of the parameter.
    pub fn degree(&self) -> usize {
        self.degree
    }

    /// Its coefficient. For n times a polytope, that is the polytope's volume in its own lattice.
    pub fn volume(&self) -> Fraction {
        Fraction(self.leading.clone())
    }

    /// The coefficient times the factorial of the degree. For the order polynomial of a poset, it is
    /// the number of linear extensions.
    pub fn normalized_volume(&self) -> Fraction {
        Fraction(&self.leading * factorial(self.degree))
    }
}
