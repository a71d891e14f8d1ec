//! Sums of powers, in the syntax of Python.

use std::fmt;

use crate::Fraction;

/// A base and an exponent.
pub struct Power<'a>(pub &'a str, pub u64);

impl fmt::Display for Power<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(_, 0) => f.write_str("1"),
            Self(base, 1) => f.write_str(base),
            Self(base, exponent) => write!(f, "{base}**{exponent}"),
        }
    }
}

/// Each term is a power, with its coefficients for one period of the base.
pub fn write_sum<'a>(
    f: &mut impl fmt::Write,
    terms: impl Iterator<Item = (&'a [Fraction], Power<'a>)>,
) -> fmt::Result {
    let mut signs = ["", "-"];
    for (coefficients, power) in terms.filter(|it| !matches!(it.0, [only] if only.0.is_zero())) {
        if let [only] = coefficients {
            f.write_str(signs[usize::from(only.is_negative())])?;
            let (above, below) = (only.numerator().0, only.denominator().0);
            match (power.1, above.is_one()) {
                (0, _) => write!(f, "{above}"),
                (_, true) => write!(f, "{power}"),
                (_, false) => write!(f, "{above}*{power}"),
            }?;
            if !below.is_one() {
                write!(f, "/{below}")?;
            }
        } else {
            let list = Vec::from_iter(coefficients.iter().map(Fraction::to_string)).join(", ");
            write!(f, "{}[{list}][{} % {}]", signs[0], power.0, coefficients.len())?;
            if power.1 > 0 {
                write!(f, "*{power}")?;
            }
        }
        signs = [" + ", " - "];
    }
    if signs[0].is_empty() { f.write_str("0") } else { Ok(()) }
}
