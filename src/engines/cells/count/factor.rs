//! Generating functions: power series with natural coefficients, cut off at some length.

use dashu_int::UBig;

use crate::base::ring::{Exact, Ring};
use crate::{Budget, Stopped};

/// A series whose constant term is not 0.
#[derive(PartialEq)]
pub enum Factor<'a, V> {
    Terms(&'a [V]),
    /// 1 + z^stride + z^(2·stride) + …, with so many terms.
    Geometric {
        stride: usize,
        values: usize,
    },
}

impl<V: Clone + Default + PartialEq> Factor<'_, V> {
    /// Its degree plus 1.
    pub fn len(&self) -> usize {
        match *self {
            Self::Terms(terms) => terms.len(),
            Self::Geometric { stride, values } => {
                stride.saturating_mul(values - 1).saturating_add(1)
            }
        }
    }

    /// The first `length` terms of its product with `series`, or all if there are fewer.
    pub fn multiply(
        &self,
        ring: impl Ring<Value = V>,
        mut series: Vec<V>,
        length: usize,
        budget: &Budget,
    ) -> Result<Vec<V>, Stopped> {
        let length = length.min(series.len().saturating_add(self.len() - 1));
        budget.step()?;
        match *self {
            Self::Geometric { stride, values } => {
                series.resize(length, V::default());
                accumulate(ring, &mut series, stride);
                differentiate(ring, &mut series, stride.saturating_mul(values));
                Ok(series)
            }
            Self::Terms(terms) => {
                let mut product = vec![V::default(); length];
                for (degree, term) in (0..length).zip(terms).filter(|it| *it.1 != V::default()) {
                    budget.check()?;
                    for (sum, other) in product[degree..].iter_mut().zip(&series) {
                        ring.add(sum, &ring.multiply(term, other));
                    }
                }
                Ok(product)
            }
        }
    }
}

impl<'a> Factor<'a, UBig> {
    /// Each degree below `end` whose coefficient may not be 0, with that coefficient.
    pub fn terms(&self, end: usize) -> impl Iterator<Item = (usize, &'a UBig)> + use<'a> {
        static ONE: UBig = UBig::ONE;
        let (terms, stride) = match *self {
            Self::Terms(terms) => (Some(terms), 1),
            Self::Geometric { stride, .. } => (None, stride),
        };
        let degrees = (0..self.len().min(end)).step_by(stride);
        degrees.map(move |degree| (degree, terms.map_or(&ONE, |terms| &terms[degree])))
    }

    /// The series that it was multiplied by to give `product`, to the same length.
    pub fn divide(&self, mut product: Vec<UBig>, budget: &Budget) -> Result<Vec<UBig>, Stopped> {
        budget.step()?;
        match *self {
            Self::Geometric { stride, values } => {
                accumulate(Exact, &mut product, stride.saturating_mul(values));
                differentiate(Exact, &mut product, stride);
            }
            Self::Terms(terms) => {
                for degree in 0..product.len() {
                    budget.check()?;
                    let (done, later) = product.split_at_mut(degree + 1);
                    done[degree] /= &terms[0];
                    let quotient = &done[degree];
                    if !quotient.is_zero() {
                        later
                            .iter_mut()
                            .zip(&terms[1..])
                            .for_each(|(rest, term)| *rest -= quotient * term);
                    }
                }
            }
        }
        Ok(product)
    }
}

/// Divides by 1 - z^lag.
fn accumulate<R: Ring>(ring: R, series: &mut [R::Value], lag: usize) {
    for degree in lag..series.len() {
        let (before, from) = series.split_at_mut(degree);
        ring.add(&mut from[0], &before[degree - lag]);
    }
}

/// Multiplies by 1 - z^lag.
fn differentiate<R: Ring>(ring: R, series: &mut [R::Value], lag: usize) {
    for degree in (lag..series.len()).rev() {
        let (before, from) = series.split_at_mut(degree);
        ring.subtract(&mut from[0], &before[degree - lag]);
    }
}
