//! Multiples of variables and of functions of them, and a constant.

use dashu_int::ops::Gcd;
use smallvec::{SmallVec, smallvec};

use crate::base::bytes::Bytes;

/// The limit on each number in an expression, and on each product.
pub const MAX_CONSTANT: i64 = 1_000_000_000_000_000_000;

/// An expression of its own counts as so many terms against their limit.
pub const ITEM_SIZE: usize = 4;

/// A variable's index, and its coefficient.
pub type Term = (u32, i64);

/// An expression in the variables of one system, from [`System::expression`](super::System::expression).
// Each addend is at most 10^18 and there are under 10^9, so no constant nears the range of its type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Expression {
    /// A variable may occur more than once, until they are gathered.
    pub(crate) terms: SmallVec<[Term; 2]>,
    pub(crate) calls: Vec<(i64, Call)>,
    pub(crate) constant: i128,
    /// It divides all the rest, and is above 0.
    pub(crate) denominator: i64,
}

/// Its arguments are gathered, and have no denominator.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Call {
    pub function: Function,
    pub arguments: Vec<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Function {
    Abs,
    Min,
    Max,
    /// From 0 up to less than this.
    Remainder(i64),
}

impl Default for Expression {
    fn default() -> Self {
        Self::of_constant(0)
    }
}

fn limited(value: i128) -> Option<i64> {
    (value.unsigned_abs() <= MAX_CONSTANT as u128).then_some(value as i64)
}

/// The least common multiple of two denominators. Here and below, `None` is beyond the limit.
fn common(one: i64, other: i64) -> Option<i64> {
    limited(i128::from(one / (one as u64).gcd(other as u64) as i64) * i128::from(other))
}

/// Leaves one of each in rising order, with the sum of its weights, which may be 0.
pub fn merged<T: Ord>(mut weighted: Vec<(T, i64)>) -> Option<Vec<(T, i64)>> {
    weighted.sort_unstable();
    let mut totals = Vec::<(T, i128)>::new();
    for (item, weight) in weighted {
        match totals.last_mut().filter(|last| last.0 == item) {
            Some(last) => last.1 += i128::from(weight),
            None => totals.push((item, weight.into())),
        }
    }
    totals.into_iter().map(|(item, total)| Some((item, limited(total)?))).collect()
}

impl Expression {
    /// Its values are whole multiples of one over this.
    pub fn denominator(&self) -> u64 {
        self.denominator as u64
    }

    pub(crate) fn of_constant(constant: i128) -> Self {
        Self { terms: SmallVec::new(), calls: Vec::new(), constant, denominator: 1 }
    }

    pub(crate) fn of_variable(index: u32) -> Self {
        Self { terms: smallvec![(index, 1)], ..Self::default() }
    }

    /// There is an argument. Those of a remainder have no denominator.
    pub(crate) fn of_call(function: Function, arguments: Vec<Self>) -> Option<Self> {
        if let (Function::Min | Function::Max, [only]) = (function, &arguments[..]) {
            return Some(only.clone());
        }
        let (arguments, denominator) = Self::cleared(arguments)?;
        let call = Call { function, arguments };
        let whole = match call.value(&|_| None) {
            Some(constant) => Self::of_constant(constant),
            None => Self { calls: vec![(1, call)], ..Self::default() },
        };
        whole.over(denominator.into())
    }

    /// Their gathered numerators over a common denominator, and that.
    pub(crate) fn cleared(all: Vec<Self>) -> Option<(Vec<Self>, i64)> {
        let denominator = all.iter().map(|it| it.denominator).try_fold(1, common)?;
        let numerator = |it: Self| it.widened(denominator)?.numerator().gathered();
        Some((all.into_iter().map(numerator).collect::<Option<_>>()?, denominator))
    }

    pub(crate) fn numerator(self) -> Self {
        Self { denominator: 1, ..self }
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.terms.is_empty() && self.calls.is_empty()
    }

    /// Its value, if it is a whole constant.
    pub(crate) fn as_whole(&self) -> Option<i128> {
        (self.is_constant() && self.denominator == 1).then_some(self.constant)
    }

    /// Tells of each term, also within calls.
    pub(crate) fn visit(&self, visit: &mut impl FnMut(Term)) {
        self.terms.iter().copied().for_each(&mut *visit);
        self.calls.iter().flat_map(|it| &it.1.arguments).for_each(|it| it.visit(visit));
    }

    /// How many terms it has, with a few for each argument of a call.
    pub(crate) fn size(&self) -> usize {
        let arguments = self.calls.iter().flat_map(|it| &it.1.arguments);
        self.terms.len() + arguments.map(|it| ITEM_SIZE + it.size()).sum::<usize>()
    }

    pub(crate) fn bytes(&self) -> Bytes {
        let arguments = self.calls.iter().flat_map(|it| &it.1.arguments).map(Self::bytes).sum();
        Bytes::of::<Self>(2) + Bytes::of::<Term>(self.terms.len()) + arguments
    }

    pub(crate) fn plus(mut self, mut other: Self) -> Option<Self> {
        if self.denominator != other.denominator {
            let denominator = common(self.denominator, other.denominator)?;
            (self, other) = (self.widened(denominator)?, other.widened(denominator)?);
        }
        self.terms.extend(other.terms);
        self.calls.extend(other.calls);
        self.constant += other.constant;
        Some(if self.is_constant() { self.reduced() } else { self })
    }

    pub(crate) fn minus(&self, other: &Self) -> Option<Self> {
        self.clone().plus(other.clone().negated())
    }

    fn weights(&mut self) -> impl Iterator<Item = &mut i64> {
        self.terms.iter_mut().map(|it| &mut it.1).chain(self.calls.iter_mut().map(|it| &mut it.0))
    }

    pub(crate) fn negated(mut self) -> Self {
        self.weights().for_each(|weight| *weight = -*weight);
        Self { constant: -self.constant, ..self }
    }

    /// With its numerator multiplied.
    fn scaled(mut self, factor: i128) -> Option<Self> {
        if factor.abs() == 1 {
            return Some(if factor < 0 { self.negated() } else { self });
        }
        for weight in self.weights() {
            *weight = limited(factor.checked_mul((*weight).into())?)?;
        }
        Some(Self { constant: limited(self.constant.checked_mul(factor)?)?.into(), ..self })
    }

    /// The same value over a multiple of its denominator.
    fn widened(self, denominator: i64) -> Option<Self> {
        let factor = denominator / self.denominator;
        Some(Self { denominator, ..self.scaled(factor.into())? })
    }

    pub(crate) fn times(mut self, factor: i128) -> Option<Self> {
        if self.denominator == 1 {
            return self.scaled(factor);
        }
        let shared = factor.unsigned_abs().gcd(self.denominator as u128) as i64;
        self.denominator /= shared;
        self.scaled(factor / i128::from(shared))
    }

    /// The divisor is not 0.
    pub(crate) fn over(self, divisor: i128) -> Option<Self> {
        let denominator = limited(divisor.abs().checked_mul(self.denominator.into())?)?;
        Some(Self { denominator, ..self.scaled(divisor.signum())? }.reduced())
    }

    /// Times a numerator and over a denominator, which is not 0.
    pub(crate) fn times_ratio(self, (above, below): (i128, i128)) -> Option<Self> {
        self.times(above)?.over(below)
    }

    /// In lowest terms.
    pub(crate) fn reduced(mut self) -> Self {
        if self.denominator > 1 {
            let start = self.constant.unsigned_abs().gcd(self.denominator as u128) as u64;
            let shared = self.weights().fold(start, |all, it| all.gcd(it.unsigned_abs())) as i64;
            self.weights().for_each(|weight| *weight /= shared);
            self.constant /= i128::from(shared);
            self.denominator /= shared;
        }
        self
    }

    /// With each variable and each call once, in rising order. A variable's coefficient may be 0.
    pub(crate) fn gathered(mut self) -> Option<Self> {
        self.terms.sort_unstable();
        if self.terms.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            self.terms = merged(self.terms.into_vec())?.into();
        }
        if self.calls.len() > 1 {
            let calls = merged(self.calls.into_iter().map(|it| (it.1, it.0)).collect())?;
            self.calls = calls.into_iter().map(|it| (it.1, it.0)).collect();
        }
        Some(self)
    }

    /// Its numerator, if each of its variables has a value and nothing overflows.
    pub(crate) fn value(&self, value_of: &impl Fn(u32) -> Option<i64>) -> Option<i128> {
        let terms = self.terms.iter().map(|&(it, weight)| (weight, value_of(it).map(i128::from)));
        let calls = self.calls.iter().map(|(weight, call)| (*weight, call.value(value_of)));
        terms.chain(calls).try_fold(self.constant, |total, (weight, value)| {
            total.checked_add(value?.checked_mul(weight.into())?).filter(|&it| it != i128::MIN)
        })
    }
}

impl Call {
    pub fn value(&self, value_of: &impl Fn(u32) -> Option<i64>) -> Option<i128> {
        let mut values = self.arguments.iter().map(|it| it.value(value_of));
        let first = values.next()??;
        match self.function {
            Function::Abs => Some(first.abs()),
            Function::Min => values.try_fold(first, |least, it| Some(least.min(it?))),
            Function::Max => values.try_fold(first, |most, it| Some(most.max(it?))),
            Function::Remainder(modulus) => Some(first.rem_euclid(modulus.into())),
        }
    }
}

impl Function {
    /// Unless it is a remainder, it is the first sign times the greatest of its arguments, each taken
    /// with each of the other signs.
    pub fn as_greatest(self) -> Option<(i64, &'static [i64])> {
        match self {
            Self::Abs => Some((1, &[1, -1])),
            Self::Min => Some((-1, &[-1])),
            Self::Max => Some((1, &[1])),
            Self::Remainder(_) => None,
        }
    }
}
