//! The formula of a system with a parameter, and its leading term.

use std::fmt::{self, Display};

use serde::ser::SerializeMap;

use super::answer::{Answer, Finding};
use super::json::{Array, Integer, Text};
use super::{Refusal, Report};
use crate::linear::{Parametric, PolynomialError};
use crate::{Budget, Count, Fraction, Polynomial, Series, Stopped, Volume};

/// With more numbers than this in its lists, a formula gives way to a shorter series.
const MAX_LISTED: usize = 100;

/// The quasi-polynomial that equals the count from some value on, or that the count is infinite there.
///
/// # Errors
/// If the formula is too long, or its threshold too large.
pub fn polynomial(system: &Parametric, budget: &Budget) -> Result<impl Report + use<>, Refusal> {
    let words = ("coefficients", "`volume` gives its leading term alone");
    answer(system, system.polynomial(budget).map(|it| it.map(Formula)), words, budget)
}

/// The leading term of that formula, or that the count is infinite.
///
/// # Errors
/// If the system has choices, and [`polynomial`] refuses it.
pub fn volume(system: &Parametric, budget: &Budget) -> Result<impl Report + use<>, Refusal> {
    let words = ("volume", "under these choices, the volume needs that formula");
    answer(system, system.volume(budget).map(|it| it.map(Leading)), words, budget)
}

/// `key` is null in the JSON of an infinite count, and `advice` is for a formula that is too long.
fn answer<F: Finding>(
    system: &Parametric,
    found: Result<Result<F, PolynomialError>, Stopped>,
    (key, advice): (&'static str, &str),
    budget: &Budget,
) -> Result<impl Report + use<F>, Refusal> {
    let finding = match found {
        Ok(Ok(finite)) => Ok(OrInfinite::Finite(finite)),
        Ok(Err(PolynomialError::Infinite { from, is_lasting, unbounded })) => {
            let why = match is_lasting {
                true => format!("for {} >= {from}, {unbounded}", system.parameter()),
                false => format!(
                    "for {} = {from} and ever larger values, {unbounded}",
                    system.parameter()
                ),
            };
            Ok(OrInfinite::Infinite { key, from, why })
        }
        Ok(Err(error @ PolynomialError::TooLong { .. })) => {
            return Err(Refusal::TooLarge(format!("{error}; {advice}")));
        }
        Ok(Err(error)) => return Err(Refusal::TooLarge(error.to_string())),
        Err(stopped) => Err(stopped),
    };
    Ok(Answer::bare(finding).with_stats(budget))
}

enum OrInfinite<F> {
    Finite(F),
    Infinite { key: &'static str, from: i64, why: String },
}

impl<F: Display> Display for OrInfinite<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(finite) => finite.fmt(f),
            Self::Infinite { why, .. } => write!(f, "infinite\n# {why}"),
        }
    }
}

impl<F: Finding> Finding for OrInfinite<F> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        match self {
            Self::Finite(finite) => finite.members(object),
            Self::Infinite { key, from, why } => {
                object.serialize_entry(key, &())?;
                object.serialize_entry("from", &Integer((*from).into()))?;
                object.serialize_entry("count", &Text(Count::Infinite))?;
                object.serialize_entry("why", why)
            }
        }
    }
}

struct Formula(Polynomial);

/// All but the first line is in comments, so that the whole text parses.
impl Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(polynomial) = self;
        let (name, series) = (polynomial.parameter(), polynomial.series());
        let is_long = polynomial.periodic_numbers() > MAX_LISTED.max(series.terms());
        match is_long {
            true => {
                write!(f, "{series}\n# the count is the coefficient of {}**{name}", series.variable)
            }
            false => polynomial.fmt(f),
        }?;
        write!(f, "\n# for {name} >= {}", polynomial.threshold())?;
        if !polynomial.is_threshold_least() {
            f.write_str(", and perhaps for less")?;
        }
        if polynomial.period() > 1 {
            write!(f, "\n# period: {}", polynomial.period())?;
        }
        write!(f, "\n# normalized volume: {}", polynomial.volume().normalized_volume())?;
        if polynomial.period() > 1 && *polynomial.volume() == Volume::default() {
            f.write_str(", as the multiples of the period have no solution")?;
        }
        for (index, entry) in polynomial.h_star().into_iter().flatten().enumerate() {
            write!(f, "{}{entry}", if index == 0 { "\n# h*: " } else { ", " })?;
        }
        match polynomial.steady_terms() {
            Some(terms) if is_long => write!(f, "\n# formula: {terms}"),
            _ if !is_long && polynomial.period() > 1 => write!(f, "\n# series: {series}"),
            _ => Ok(()),
        }
    }
}

fn texts(fractions: &[Fraction]) -> impl serde::Serialize {
    Array(|| fractions.iter().map(Text))
}

impl Finding for Formula {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let Self(polynomial) = self;
        let constituent =
            |residue| Array(move || polynomial.constituent(residue as i64).into_iter().map(Text));
        if polynomial.period() == 1 {
            object.serialize_entry("coefficients", &constituent(0))?;
        }
        object.serialize_entry("from", &Integer(polynomial.threshold().into()))?;
        if !polynomial.is_threshold_least() {
            object.serialize_entry("perhaps_less", &true)?;
        }
        object
            .serialize_entry("normalized_volume", &Text(polynomial.volume().normalized_volume()))?;
        if let Some(entries) = polynomial.h_star() {
            object.serialize_entry("h_star", &texts(entries))?;
        }
        object.serialize_entry("period", &polynomial.period())?;
        object.serialize_entry(
            "constituents",
            &Array(|| (0..polynomial.period()).map(constituent)),
        )?;
        if polynomial.threshold() == 0 {
            object.serialize_entry("series", &Ratio(polynomial.series()))?;
        }
        Ok(())
    }
}

struct Ratio<'a>(&'a Series);

impl serde::Serialize for Ratio<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(2))?;
        object.serialize_entry("numerator", &texts(self.0.numerator()))?;
        object.serialize_entry("denominator", self.0.denominator())?;
        object.end()
    }
}

struct Leading(Volume);

impl Display for Leading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(it) = self;
        write!(
            f,
            "degree: {}\nvolume: {}\nnormalized volume: {}",
            it.degree(),
            it.volume(),
            it.normalized_volume()
        )
    }
}

impl Finding for Leading {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("degree", &self.0.degree())?;
        object.serialize_entry("volume", &Text(self.0.volume()))?;
        object.serialize_entry("normalized_volume", &Text(self.0.normalized_volume()))
    }
}
