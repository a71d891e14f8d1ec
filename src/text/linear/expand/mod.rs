//! The stage between the parser and the system. It gives indices their values, and works out what
//! each part of a statement comes to.

mod dots;
mod loops;
mod names;

use std::ops::Range;

use super::affine::INFINITY;
use super::scope::Scope;
use super::syntax::{Kind, Node};
use crate::linear::{Expression, Function, ITEM_SIZE, MAX_CONSTANT, MAX_TERMS, SystemError};
use crate::text::ReadError;
use crate::text::line::Line;
pub use loops::Domain;

pub type Expanded = Result<Expression, ReadError>;

pub struct Expander<'a, 'b, 'c> {
    pub line: Line<'a>,
    pub scope: &'b mut Scope<'c>,
    /// With their values, the innermost last.
    pub indices: Vec<(&'a str, i64)>,
    /// Whether a name must have a value here, as in a subscript.
    needs_values: bool,
    /// Whether a name here could be a unit.
    is_spaced: bool,
    /// Whether a loop is running, whose forecast has covered those within it.
    in_loop: bool,
    /// The terms and items of the constraint in hand, so far.
    size: usize,
    /// Room to spell a name in.
    spelling: String,
}

impl<'a, 'b, 'c> Expander<'a, 'b, 'c> {
    pub fn new(line: Line<'a>, scope: &'b mut Scope<'c>) -> Self {
        let (indices, spelling) = Default::default();
        Self {
            line,
            scope,
            indices,
            needs_values: false,
            is_spaced: false,
            in_loop: false,
            size: 0,
            spelling,
        }
    }

    pub fn value(&mut self, node: &Node<'a>) -> Expanded {
        let found = match &node.kind {
            &Kind::Number(value, 1) => Some(Expression::of_constant(value.into())),
            &Kind::Number(value, scale) => Expression::of_constant(value.into()).over(scale.into()),
            Kind::Infinity => Some(Expression::of_variable(INFINITY)),
            Kind::Name(_) | Kind::Element(..) => return self.named(node),
            Kind::Negated(inner) => Some(self.value(inner)?.negated()),
            Kind::Spaced(inner) => {
                let was_spaced = std::mem::replace(&mut self.is_spaced, true);
                let value = self.value(inner);
                self.is_spaced = was_spaced;
                return value;
            }
            Kind::Sum(addends) => {
                let mut sum = Some(Expression::default());
                self.spread(addends, &mut |addend| {
                    sum = sum.take().and_then(|it| it.plus(addend))
                })?;
                sum
            }
            Kind::Product(factors) => return self.product(factors, &node.span),
            Kind::Power(sides) => return self.power(sides, &node.span),
            Kind::Remainder(sides) => return self.remainder(sides, &node.span),
            Kind::Call(function, arguments) => {
                let arguments = self.all(arguments)?;
                return self.call(*function, arguments, &node.span);
            }
            Kind::Length(list) => Some(Expression::of_constant(self.list(list)?.len() as i128)),
            _ => return Err(self.line.expected(node.span.clone(), "a name or a number")),
        };
        found.ok_or_else(|| self.too_large(&node.span))
    }

    /// Tells of each item that some nodes stand for.
    fn spread(
        &mut self,
        nodes: &[Node<'a>],
        take: &mut dyn FnMut(Expression),
    ) -> Result<(), ReadError> {
        nodes.iter().try_for_each(|node| match &node.kind {
            Kind::Dots(_, items) => self.dots(items, &node.span, take),
            Kind::Each(item, repeat) => self.rounds(repeat, &mut |this| {
                this.grow(ITEM_SIZE, &node.span)?;
                this.value(item).map(&mut *take)
            }),
            Kind::Whole(array) => self.whole(array, take),
            _ => self.value(node).map(&mut *take),
        })
    }

    /// The items that some nodes stand for.
    pub fn all(&mut self, nodes: &[Node<'a>]) -> Result<Vec<Expression>, ReadError> {
        let mut all = Vec::new();
        self.spread(nodes, &mut |item| all.push(item)).map(|()| all)
    }

    /// Counts so many terms against their limit, before they are made.
    fn grow(&mut self, terms: usize, span: &Range<usize>) -> Result<(), ReadError> {
        self.size += terms;
        let too_many = || self.line.error(span.clone(), SystemError::TooManyTerms.to_string());
        (self.size <= MAX_TERMS).then_some(()).ok_or_else(too_many)
    }

    /// Works where only names with values may stand.
    fn with_values<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let needed_values = std::mem::replace(&mut self.needs_values, true);
        let found = work(self);
        self.needs_values = needed_values;
        found
    }

    /// The value of a constant, as a numerator and a denominator.
    pub fn constant(&mut self, node: &Node<'a>) -> Result<(i64, i64), ReadError> {
        if let Some(value) = self.plainly(node) {
            return Ok((value, 1));
        }
        let value = self.with_values(|this| this.value(node))?;
        self.fraction(&value, &node.span)
    }

    fn fraction(&self, value: &Expression, span: &Range<usize>) -> Result<(i64, i64), ReadError> {
        match value.is_constant() && value.constant.abs() <= MAX_CONSTANT.into() {
            true => Ok((value.constant as i64, value.denominator)),
            false => Err(self.too_large(span)),
        }
    }

    /// A shortcut for most subscripts, which only add indices and numbers.
    fn plainly(&self, node: &Node) -> Option<i64> {
        match &node.kind {
            &Kind::Number(value, 1) => Some(value),
            Kind::Name(word) => self.index(word),
            Kind::Negated(inner) => Some(-self.plainly(inner)?),
            Kind::Sum(addends) => addends.iter().try_fold(0, |sum, addend| {
                Some(sum + self.plainly(addend)?).filter(|it: &i64| it.abs() <= MAX_CONSTANT)
            }),
            _ => None,
        }
    }

    /// The constant factors are multiplied first, so that the other is scaled once.
    fn product(&mut self, factors: &[Node<'a>], span: &Range<usize>) -> Expanded {
        let (mut product, mut scale) = (self.value(&factors[0])?, Expression::of_constant(1));
        for (before, factor) in factors.iter().zip(&factors[1..]) {
            let (above, below) = match &factor.kind {
                Kind::Divisor(divisor) => match self
                    .value(divisor)
                    .map(|it| self.scope.value(&it))?
                {
                    Some((0, _)) => return Err(self.line.error(span.clone(), "this divides by 0")),
                    Some((above, below)) => (below, above),
                    None => return Err(self.not_linear(span, "a division by a variable")),
                },
                _ => {
                    let is_joined = !self.line.text[before.span.end..factor.span.start]
                        .iter()
                        .any(|it| *it != b' ');
                    let factor = self.value(factor)?;
                    if is_joined
                        && matches!(before.kind, Kind::Divisor(_))
                        && self.scope.value(&factor).is_some()
                    {
                        let message = "the last factor could stand above the `/` or below it; write parentheses";
                        return Err(self.line.error(span.clone(), message));
                    }
                    self.take_factor(&mut product, factor, span)?
                }
            };
            scale = scale.times_ratio((above, below)).ok_or_else(|| self.too_large(span))?;
        }
        let scaled = product.times_ratio((scale.constant, scale.denominator.into()));
        scaled.ok_or_else(|| self.too_large(span))
    }

    /// Of a product and a factor, it leaves the one with variables, and gives the other's value.
    fn take_factor(
        &self,
        product: &mut Expression,
        mut factor: Expression,
        span: &Range<usize>,
    ) -> Result<(i128, i128), ReadError> {
        if product.is_constant() || self.scope.value(&factor).is_none() {
            std::mem::swap(product, &mut factor);
        }
        self.scope.value(&factor).ok_or_else(|| self.not_linear(span, "a product of two variables"))
    }

    fn power(&mut self, [base, exponent]: &[Node<'a>; 2], span: &Range<usize>) -> Expanded {
        let (base, exponent) = (self.value(base)?, self.value(exponent)?);
        let (Some(base), Some(exponent)) = (self.scope.value(&base), self.scope.value(&exponent))
        else {
            return Err(self.not_linear(span, "a power of a name"));
        };
        let (above, below) = match exponent {
            (_, 2..) => return Err(self.line.error(span.clone(), "an exponent is a whole number")),
            (..0, _) if base.0 == 0 => {
                return Err(self.line.error(span.clone(), "this divides by 0"));
            }
            (..0, _) => (base.1, base.0),
            _ => base,
        };
        let raised = |it: i128| it.checked_pow(exponent.0.unsigned_abs().try_into().ok()?);
        let power = || Expression::of_constant(1).times_ratio((raised(above)?, raised(below)?));
        power().ok_or_else(|| self.too_large(span))
    }

    fn remainder(&mut self, [dividend, modulus]: &[Node<'a>; 2], span: &Range<usize>) -> Expanded {
        let value = self.value(dividend)?.reduced();
        match self.constant(modulus).map_err(|error| error.adding("a comment starts with #"))? {
            (modulus @ 1.., 1) if value.denominator == 1 => {
                self.call(Function::Remainder(modulus), vec![value], span)
            }
            (1.., 1) => Err(self.line.expected(dividend.span.clone(), "whole numbers before `%`")),
            _ => Err(self.line.expected(modulus.span.clone(), "a whole number from 1 after `%`")),
        }
    }

    fn call(
        &mut self,
        function: Function,
        arguments: Vec<Expression>,
        span: &Range<usize>,
    ) -> Expanded {
        if arguments.is_empty() || arguments.iter().any(Expression::has_infinity) {
            let fault = if arguments.is_empty() { "has no items" } else { "takes no infinity" };
            return Err(self.line.error(span.clone(), format!("this function {fault}")));
        }
        self.grow(ITEM_SIZE * arguments.len(), span)?;
        let call = Expression::of_call(function, arguments).ok_or_else(|| self.too_large(span))?;
        // A distance keeps its names, so that a fault can show them.
        match self.scope.value(&call).filter(|_| function != Function::Abs) {
            Some(value) => {
                Expression::of_constant(1).times_ratio(value).ok_or_else(|| self.too_large(span))
            }
            None => Ok(call),
        }
    }

    #[cold]
    fn not_linear(&self, span: &Range<usize>, what: &str) -> ReadError {
        let error = self.line.error(span.clone(), format!("{what} is not linear"));
        match self.scope.parameter() {
            Some(name) => {
                error.adding(format_args!("a polynomial needs constants of the form a*{name} + b"))
            }
            None => error,
        }
    }

    #[cold]
    pub fn too_large(&self, span: &Range<usize>) -> ReadError {
        self.line.expected(span.clone(), "a constant of at most 10^18")
    }
}
