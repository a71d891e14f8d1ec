//! The findings of the verbs that every family has.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap};

use super::answer::{Finding, Format, Frame};
use super::json::{Number, Object, Text};
use crate::{Count, Infinite, Solutions, Stopped};

/// A long list of faults helps nobody.
const MAX_FAULTS: usize = 1000;

/// Why a verb does not apply to a puzzle. Each holds the reason in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// There are infinitely many solutions, so they can be neither listed, drawn nor shared out.
    #[error("{Infinite}: {0}")]
    Infinite(String),
    /// The result would pass a limit on its size.
    #[error("{0}")]
    TooLarge(String),
    /// Something was asked for that is no unknown of the puzzle, nor an expression in them.
    #[error("{0}")]
    NoUnknown(String),
    /// A value of a system of sums passes ±4 × 10^18, or an expression has no best value.
    #[error("{0}")]
    Unbounded(String),
}

/// A solution, or that there is none.
pub struct Solved<S>(pub Option<S>);

impl<S: Display> Display for Solved<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(solution) => solution.fmt(f),
            None => f.write_str("no solution"),
        }
    }
}

impl<S: Display + Serialize> Finding for Solved<S> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("solution", &self.0)
    }

    fn is_no(&self) -> bool {
        self.0.is_none()
    }
}

/// Each solution, or else `None` once.
pub fn or_none<T>(mut solutions: Solutions<T>) -> impl Iterator<Item = Result<Option<T>, Stopped>> {
    let mut is_first = true;
    std::iter::from_fn(move || match (solutions.next(), std::mem::take(&mut is_first)) {
        (None, false) => None,
        (solution, _) => Some(solution.transpose()),
    })
}

pub struct Total {
    pub count: Count,
    /// Counting ended at a limit.
    pub at_least: bool,
    /// Why it is infinite.
    pub why: Option<String>,
}

impl Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count.fmt(f)?;
        if self.at_least { f.write_str("+") } else { Ok(()) }
    }
}

impl Finding for Total {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("count", &Text(&self.count))?;
        if self.at_least { object.serialize_entry("at_least", &true) } else { Ok(()) }
    }

    fn note(&self) -> Option<&str> {
        self.why.as_deref()
    }

    /// Formatting a small board's count would take a twentieth of the time of finding it.
    #[inline]
    fn write_quickly(
        &self,
        frame: Frame,
        format: Format,
        out: &mut impl Write,
    ) -> Option<io::Result<()>> {
        let (Count::Finite(count), None, Format::Text) = (&self.count, frame.heading, format)
        else {
            return None;
        };
        let digits = out.write_all(itoa::Buffer::new().format(count.to_u64()?).as_bytes());
        Some(digits.and_then(|()| out.write_all(&b"+\n"[usize::from(!self.at_least)..])))
    }
}

/// What is wrong with an answer.
#[derive(Default)]
pub struct Checked {
    /// The board that the text names.
    board: Option<u64>,
    faults: Vec<String>,
    /// How many more there are.
    unnamed: usize,
}

impl Checked {
    /// Of the answer `no solution`.
    pub fn denial(solvable: bool) -> Self {
        let fault =
            solvable.then(|| "the answer says `no solution`, but the puzzle has one".into());
        Self { faults: Vec::from_iter(fault), ..Self::default() }
    }

    /// Names every fault, however many.
    pub fn all(faults: Vec<impl Display>) -> Self {
        Self { faults: faults.iter().map(ToString::to_string).collect(), ..Self::default() }
    }

    pub fn of_board(self, label: Option<u64>) -> Self {
        Self { board: label, ..self }
    }

    /// Names a fault, or only counts it if there are many.
    pub fn add(&mut self, fault: impl Display) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(fault.to_string())
        } else {
            self.unnamed += 1
        }
    }

    fn sentences(&self) -> impl Iterator<Item = String> {
        let more = (self.unnamed > 0).then(|| format!("and {} more", self.unnamed));
        self.faults.iter().cloned().chain(more)
    }
}

impl<F: Display> FromIterator<F> for Checked {
    fn from_iter<I: IntoIterator<Item = F>>(faults: I) -> Self {
        let mut checked = Self::default();
        faults.into_iter().for_each(|fault| checked.add(fault));
        checked
    }
}

impl Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = self.board {
            write!(f, "board {label}: ")?;
        }
        f.write_str(if self.is_no() { "wrong" } else { "correct" })?;
        self.sentences().try_for_each(|fault| write!(f, "\n  {fault}"))
    }
}

impl Finding for Checked {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("valid", &!self.is_no())?;
        object.serialize_entry("faults", &self.sentences().collect::<Vec<_>>())
    }

    fn is_no(&self) -> bool {
        !self.faults.is_empty()
    }
}

/// An unknown's key in JSON, and in the alternate form what text calls it.
#[derive(Clone)]
pub struct Name(pub String, pub String);

impl Name {
    pub fn of(name: impl Display) -> Self {
        Self(name.to_string(), format!("{name:#}"))
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if f.alternate() { &self.1 } else { &self.0 })
    }
}

/// An unknown, with its least and greatest value where it has them.
pub struct Span<N, V = i128>(pub N, pub Option<V>, pub Option<V>);

/// A heading, and a line for each unknown, under the alternate form of its name.
pub fn write_ranges<N: Display, V: Number>(
    f: &mut fmt::Formatter<'_>,
    heading: impl Display,
    mut spans: impl Iterator<Item = Span<N, V>>,
) -> fmt::Result {
    heading.fmt(f)?;
    spans.try_for_each(|Span(name, low, high)| match (low, high) {
        (Some(low), Some(high)) if low == high => write!(f, "\n{name:#} = {low}"),
        (Some(low), Some(high)) => write!(f, "\n{low} <= {name:#} <= {high}"),
        (Some(low), None) => write!(f, "\n{low} <= {name:#}"),
        (None, Some(high)) => write!(f, "\n{name:#} <= {high}"),
        (None, None) => write!(f, "\n-inf < {name:#} < inf"),
    })
}

/// An object from each unknown to its least and greatest value.
pub fn ranges<N: Display, V: Number, I: Iterator<Item = Span<N, V>>>(
    spans: impl Fn() -> I,
) -> impl Serialize {
    Object(move || {
        spans().map(|Span(name, low, high)| (name, [low, high].map(|end| end.map(|it| it.json()))))
    })
}
