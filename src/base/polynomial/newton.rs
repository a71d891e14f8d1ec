//! Quasi-polynomials that take integers to integers, in Newton's form. Moving along them only adds
//! and subtracts, so it works for remainders too.

use std::collections::VecDeque;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::volume::Volume;
use crate::base::bytes::Bytes;
use crate::base::numbers::binomials;
use crate::base::ring::allocated_bytes;
use crate::{Budget, Stopped};

/// From some value on, a count is a quasi-polynomial with this period and at most this degree.
#[derive(Clone, Copy, Debug)]
pub struct Tail {
    pub from: i64,
    pub period: usize,
    pub degree: usize,
}

impl Tail {
    /// So many counts in a row determine it.
    pub fn span(self) -> usize {
        self.period * (self.degree + 1)
    }

    pub fn last(self) -> i64 {
        self.from + self.span() as i64 - 1
    }
}

/// A quasi-polynomial, seen from one point.
#[derive(Clone)]
pub struct Newton {
    point: i64,
    /// For that point and each further one within a period: the value, and its forward differences at
    /// steps of the period. The last is not 0.
    classes: VecDeque<Vec<IBig>>,
}

impl Newton {
    pub fn zero(point: i64) -> Self {
        Self { point, classes: [Vec::new()].into() }
    }

    /// From the values that determine a tail, in their order.
    pub fn of(
        tail: Tail,
        values: impl Iterator<Item = IBig>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (mut classes, mut held) = (vec![Vec::new(); tail.period], Bytes::ZERO);
        for (index, value) in values.take(tail.span()).enumerate() {
            // The differences are up to a bit longer for each degree.
            held += Bytes::of::<IBig>(2) + allocated_bytes(value.bit_len() + tail.degree);
            budget.check_seldom(index).and_then(|()| budget.allow(held))?;
            classes[index % tail.period].push(value);
        }
        for class in &mut classes {
            for order in 1..class.len() {
                budget.step()?;
                subtract_earlier(&mut class[order - 1..], 1);
            }
            drop_last_zeros(class);
        }
        Ok(Self { point: tail.from, classes: classes.into() })
    }

    pub fn tail(&self) -> Tail {
        let terms = self.classes.iter().map(Vec::len).fold(1, usize::max);
        Tail { from: self.point, period: self.classes.len(), degree: terms - 1 }
    }

    pub fn is_zero(&self) -> bool {
        self.classes.iter().all(Vec::is_empty)
    }

    /// Of its longest number.
    pub fn bits(&self) -> usize {
        self.classes.iter().flatten().map(BitTest::bit_len).fold(0, usize::max)
    }

    pub fn bytes(&self) -> Bytes {
        (Bytes::of::<IBig>(2) + allocated_bytes(self.bits())) * self.tail().span()
    }

    /// Its values from its point on.
    pub fn values(mut self) -> impl Iterator<Item = IBig> {
        std::iter::repeat_with(move || {
            let mut class = self.classes.pop_front().expect("a period is not 0");
            let value = class.first().cloned().unwrap_or_default();
            for index in 1..class.len() {
                let (lower, higher) = class.split_at_mut(index);
                lower[index - 1] += &higher[0];
            }
            self.classes.push_back(class);
            value
        })
    }

    /// Moves to the point before, if it has this value there.
    pub fn retreat_to(&mut self, value: &IBig) -> bool {
        let mut class = self.classes.back().expect("a period is not 0").clone();
        for index in (1..class.len()).rev() {
            let (lower, higher) = class.split_at_mut(index);
            lower[index - 1] -= &higher[0];
        }
        let agrees = class.first().unwrap_or(&IBig::ZERO) == value;
        if agrees {
            self.classes.pop_back();
            self.classes.push_front(class);
            self.point -= 1;
        }
        agrees
    }

    /// The same, seen from a later point. By Newton's formula, a difference so many periods on is the
    /// sum of C(periods, k) times the k-th after it.
    pub fn seen_from(&self, point: i64, budget: &Budget) -> Result<Self, Stopped> {
        let (period, distance) = (self.classes.len() as u64, point.abs_diff(self.point));
        let mut classes = VecDeque::new();
        for distance in distance..distance + period {
            let (class, periods) = (&self.classes[(distance % period) as usize], distance / period);
            let weights = Vec::from_iter(binomials(periods.into()).take(class.len()));
            let moved = |order: usize| {
                budget.step()?;
                Ok(class[order..].iter().zip(&weights).map(|(it, weight)| it * weight).sum())
            };
            classes.push_back((0..class.len()).map(moved).collect::<Result<_, Stopped>>()?);
        }
        Ok(Self { point, classes })
    }

    /// The index of the class that has this remainder.
    fn class_of(&self, residue: usize) -> usize {
        (residue as i64 - self.point).rem_euclid(self.classes.len() as i64) as usize
    }

    /// Its leading term along the multiples of the period.
    pub fn volume(&self) -> Volume {
        let class = &self.classes[self.class_of(0)];
        let Some(last) = class.last() else { return Volume::default() };
        let degree = class.len() - 1;
        Volume::new(
            degree,
            RBig::from_parts(last.clone(), UBig::from(self.classes.len()).pow(degree)),
        )
    }

    /// For each power, its coefficients by the point's remainder, over degree! × period^degree. That
    /// is Horner's rule on Newton's form.
    pub fn numerators(&self, budget: &Budget) -> Result<Vec<Vec<IBig>>, Stopped> {
        let Tail { period, degree, .. } = self.tail();
        let mut columns = vec![Vec::with_capacity(period); degree + 1];
        for index in (0..period).map(|residue| self.class_of(residue)) {
            let (mut numerators, mut scale) = (vec![IBig::ZERO], UBig::ONE);
            for order in (0..=degree).rev() {
                budget.step()?;
                numerators[0] += self.classes[index].get(order).unwrap_or(&IBig::ZERO) * &scale;
                if order > 0 {
                    let root = i128::from(self.point) + (index + (order - 1) * period) as i128;
                    numerators.insert(0, IBig::ZERO);
                    for power in 1..numerators.len() {
                        let product = &numerators[power] * root;
                        numerators[power - 1] -= product;
                    }
                    scale *= order * period;
                }
            }
            columns.iter_mut().zip(numerators).for_each(|(column, own)| column.push(own));
        }
        Ok(columns)
    }
}

/// Multiplies a series by 1 − t^step.
pub fn subtract_earlier(values: &mut [IBig], step: usize) {
    for index in (step..values.len()).rev() {
        let (earlier, later) = values.split_at_mut(index);
        later[0] -= &earlier[index - step];
    }
}

pub fn drop_last_zeros(values: &mut Vec<IBig>) {
    values.truncate(values.iter().rposition(|last| !last.is_zero()).map_or(0, |last| last + 1));
}
