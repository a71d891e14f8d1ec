//! The constraints that are not linear, as they were written.

use super::expression::{Call, Expression, Function, ITEM_SIZE};

/// A bound on several functions becomes at most so many inequalities.
const MAX_PIECES: usize = 256;
/// The inequalities for a longer sum of functions meet in corners that are slower than helpers.
const MAX_CALLS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
    Unequal,
}

impl Comparison {
    pub fn holds<T: Ord>(self, left: &T, right: &T) -> bool {
        match self {
            Self::Below => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::Above => left > right,
            Self::Unequal => left != right,
        }
    }

    /// The least and the greatest that a whole left side may exceed the right by, unless any amount
    /// but 0 will do.
    pub fn limits(self) -> Option<[Option<i128>; 2]> {
        match self {
            Self::Below => Some([None, Some(-1)]),
            Self::AtMost => Some([None, Some(0)]),
            Self::Equal => Some([Some(0); 2]),
            Self::AtLeast => Some([Some(0), None]),
            Self::Above => Some([Some(1), None]),
            Self::Unequal => None,
        }
    }
}

/// Its expressions are gathered and have no denominator.
#[derive(Clone, Debug)]
pub enum Rule {
    /// The difference of the two sides keeps to the limit on coefficients too.
    Compare(Comparison, Box<[Expression; 2]>),
    AllDifferent(Vec<Expression>),
    /// The values rise.
    Among(Box<Expression>, Vec<i64>),
}

impl Rule {
    pub fn expressions(&self) -> &[Expression] {
        match self {
            Self::Compare(_, sides) => &sides[..],
            Self::AllDifferent(all) => all,
            Self::Among(one, _) => std::slice::from_ref(one),
        }
    }

    /// How many terms and values it has.
    pub fn size(&self) -> usize {
        let values = if let Self::Among(_, values) = self { values.len() } else { 0 };
        values + self.expressions().iter().map(|it| ITEM_SIZE + it.size()).sum::<usize>()
    }

    /// In rising order.
    pub fn variables(&self) -> Vec<usize> {
        let mut all = Vec::new();
        self.expressions().iter().for_each(|it| it.visit(&mut |term| all.push(term.0 as usize)));
        all.sort_unstable();
        all.dedup();
        all
    }
}

impl Expression {
    /// Linear expressions that are all at most 0 just if this one is, if a few will do. That takes
    /// a convex one: a maximum is at most a bound if each of its arguments is.
    pub(crate) fn pieces(self) -> Option<Vec<Self>> {
        let is_never_positive = |(weight, call): &(i64, Call)| {
            *weight < 0 && matches!(call.function, Function::Abs | Function::Remainder(_))
        };
        if self.terms.is_empty() && self.constant <= 0 && self.calls.iter().all(is_never_positive) {
            return Some(Vec::new());
        }
        let most = self.calls.iter().map(|it| it.1.arguments.len()).fold(MAX_PIECES, usize::max);
        (self.calls.len() <= MAX_CALLS).then_some(())?;
        let (mut open, mut pieces) = (vec![self], Vec::new());
        while let Some(mut sum) = open.pop() {
            let Some((weight, call)) = sum.calls.pop() else {
                pieces.push(sum);
                continue;
            };
            let (sign, signs) = call.function.as_greatest().filter(|it| it.0 * weight >= 0)?;
            let arguments = Vec::from_iter(
                signs.iter().flat_map(|own| call.arguments.iter().map(move |it| (own, it))),
            );
            (pieces.len() + open.len() + arguments.len() <= most).then_some(())?;
            // Many copies of a long rest would pass the limit on terms.
            (arguments.len() * sum.size() <= MAX_PIECES * most).then_some(())?;
            for (own, argument) in arguments.into_iter().rev() {
                open.push(sum.clone().plus(argument.clone().times((own * sign * weight).into())?)?);
            }
        }
        Some(pieces)
    }
}
