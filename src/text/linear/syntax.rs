//! A statement as it is written, before its names mean anything. `docs/language.md` has the grammar.

use std::ops::Range;
use std::rc::Rc;

use crate::linear::{Comparison, Function};

pub struct Node<'a> {
    pub kind: Kind<'a>,
    /// Its place in the line.
    pub span: Range<usize>,
}

pub enum Kind<'a> {
    /// A numerator and a denominator.
    Number(i64, i64),
    Infinity,
    Name(&'a str),
    /// A name with subscripts to work out: its text, and each with the text before it.
    Element(&'a str, Vec<(&'a str, Node<'a>)>),
    Negated(Box<Node<'a>>),
    Sum(Vec<Node<'a>>),
    Product(Vec<Node<'a>>),
    /// A factor that divides.
    Divisor(Box<Node<'a>>),
    /// A factor with a space between it and its number, as a unit would have.
    Spaced(Box<Node<'a>>),
    Remainder(Box<[Node<'a>; 2]>),
    Power(Box<[Node<'a>; 2]>),
    Call(Function, Vec<Node<'a>>),
    Length(Box<Node<'a>>),

    // These stand for any number of items.
    /// What joins them, the items that set a pattern, and the last.
    Dots(Joint, Vec<Node<'a>>),
    Each(Box<Node<'a>>, Rc<Loop<'a>>),
    /// The one argument of a function, which may be a list or an array.
    Whole(Box<Node<'a>>),

    /// Dots that have not yet been joined to their items.
    Gap,
    /// What follows `in`, unless it is a list.
    Range(Box<[Node<'a>; 2]>),
    Set(Vec<Node<'a>>),
    AllDifferent(Vec<Node<'a>>),
}

/// What follows an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Compare(Comparison),
    In,
    Comma,
    End,
}

/// One side of a comparison, or one name of a list.
pub type Operand<'a> = (Node<'a>, Joint);

pub struct Loop<'a> {
    pub clauses: Vec<Clause<'a>>,
    /// Those in what it repeats.
    pub inner: Vec<Rc<Loop<'a>>>,
    pub span: Range<usize>,
}

pub enum Clause<'a> {
    /// Some indices, and their domain.
    For(Vec<&'a str>, Node<'a>),
    /// Chains, of which all in one group must hold.
    If(Vec<Vec<Operand<'a>>>),
}

pub struct Statement<'a> {
    pub operands: Vec<Operand<'a>>,
    pub repeat: Option<Rc<Loop<'a>>>,
}

impl<'a> Node<'a> {
    /// The first letters of the first name in it that has a subscript, which is what dots go on with.
    fn stem(&self) -> Option<&'a str> {
        let letters = |name: &'a str| name.split(|it: char| !it.is_alphabetic()).next();
        match &self.kind {
            Kind::Name(name) => letters(name).filter(|stem| stem.len() < name.len()),
            Kind::Element(text, _) => letters(text),
            Kind::Negated(inner) | Kind::Spaced(inner) => inner.stem(),
            Kind::Product(factors) => factors.iter().find_map(Self::stem),
            _ => None,
        }
    }

    /// Whether it goes on with the pattern of another before dots.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_number = |it: &Self| match &it.kind {
            Kind::Negated(inner) => matches!(inner.kind, Kind::Number(..)),
            kind => matches!(kind, Kind::Number(..)),
        };
        self.stem() == other.stem()
            && (self.stem().is_some() || is_number(self) || !is_number(other))
    }

    /// Whether it is one name, or stands for several.
    pub fn is_name(&self) -> bool {
        match &self.kind {
            Kind::Dots(_, items) => items.iter().all(Self::is_name),
            kind => matches!(kind, Kind::Name(_) | Kind::Element(..)),
        }
    }
}

impl Loop<'_> {
    pub fn indices(&self) -> impl Iterator<Item = &str> {
        self.clauses
            .iter()
            .flat_map(|it| if let Clause::For(all, _) = it { &all[..] } else { &[] })
            .copied()
    }
}
