//! Marginals as JSON, and as a small bar chart for each unknown.

use std::fmt::{self, Display};

use dashu_int::UBig;
use serde::ser::SerializeMap;

use super::answer::Finding;
use super::json::{Object, Text};
use crate::{Distribution, Fraction, Marginals};

/// A chart with more values joins them in runs of 2, 5, 10, 20 and so on.
const MAX_BARS: i128 = 20;
const LONGEST_BAR: u32 = 30;
/// A longer expression, or a cell with longer names, gets a line of its own.
const LONGEST_NAME: usize = 30;

/// Marginals, and how to name their unknowns.
pub struct Charts<K, F> {
    pub marginals: Marginals<K>,
    pub name: F,
    /// By place, that of each expression that is more than a variable. Its chart shows its mean.
    pub denominators: Vec<Option<u64>>,
}

impl<K: Copy, F> Charts<K, F> {
    pub fn new(marginals: Marginals<K>, name: F) -> Self {
        Self { marginals, name, denominators: Vec::new() }
    }

    fn each(&self) -> impl Iterator<Item = (K, &Distribution, Option<u64>)> {
        let denominators = self.denominators.iter().copied().chain(std::iter::repeat(None));
        self.marginals.iter().zip(denominators).map(|((unknown, own), it)| (unknown, own, it))
    }
}

fn value(numerator: i128, denominator: Option<u64>) -> Fraction {
    Fraction::new(numerator.into(), denominator.unwrap_or(1).into())
}

impl<K: Copy, N: Display, F: Fn(K) -> N> Display for Charts<K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_count(f, &self.marginals)?;
        for (unknown, distribution, denominator) in self.each() {
            let name = format!("{:#}", (self.name)(unknown));
            write_chart(f, &name, (distribution, denominator), &self.marginals.count.0)?;
            if let Some(denominator) = denominator.filter(|_| distribution.iter().nth(1).is_some())
            {
                write!(f, "\nmean: {}", distribution.mean().over(denominator).with_decimals())?;
            }
        }
        Ok(())
    }
}

impl<K: Copy, N: Display, F: Fn(K) -> N> Finding for Charts<K, F> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let unknowns = || {
            self.each().map(|(unknown, distribution, denominator)| {
                let entry = move |(numerator, count)| (value(numerator, denominator), Text(count));
                ((self.name)(unknown), Object(move || distribution.iter().map(entry)))
            })
        };
        let means = || {
            self.each().map(|(unknown, distribution, denominator)| {
                ((self.name)(unknown), Text(distribution.mean().over(denominator.unwrap_or(1))))
            })
        };
        object.serialize_entry("count", &Text(self.marginals.count()))?;
        object.serialize_entry("marginals", &Object(unknowns))?;
        object.serialize_entry("means", &Object(means))
    }
}

pub fn write_count<K: Copy>(f: &mut fmt::Formatter<'_>, marginals: &Marginals<K>) -> fmt::Result {
    match marginals.count().to_u64() {
        Some(0) => f.write_str("no solution"),
        Some(1) => f.write_str("1 solution"),
        _ => write!(f, "{} solutions", marginals.count()),
    }
}

/// A share in units of 1/`whole`, to the nearest.
pub fn rounded(part: &UBig, total: &UBig, whole: u32) -> u32 {
    u32::try_from((part * (2 * whole) / total + 1u8) / 2u8).expect("a part is at most the total")
}

/// To a tenth of a percent, and never rounded to none or all.
fn percent(part: &UBig, total: &UBig) -> String {
    match rounded(part, total, 1000) {
        _ if part == total => "100%".into(),
        0 => "<0.1%".into(),
        1000 => ">99.9%".into(),
        tenths => format!("{}.{}%", tenths / 10, tenths % 10),
    }
}

/// A run of values, and the solutions that have one of them.
struct Bar {
    first: i128,
    last: i128,
    count: UBig,
}

fn bars(distribution: &Distribution) -> Vec<Bar> {
    let values = || distribution.iter().map(|(value, _)| value);
    let (low, high) = values().next().zip(values().last()).expect("there is a solution");
    let lengths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)));
    let is_enough = |&length: &i128| high.div_euclid(length) - low.div_euclid(length) < MAX_BARS;
    let length = lengths.into_iter().find(is_enough).expect("one run holds all values");
    let mut bars: Vec<Bar> = Vec::new();
    for (value, count) in distribution.iter() {
        match bars.last_mut().filter(|bar| bar.first.div_euclid(length) == value.div_euclid(length))
        {
            Some(bar) => (bar.last, bar.count) = (value, &bar.count + &count.0),
            None => bars.push(Bar { first: value, last: value, count: count.0.clone() }),
        }
    }
    bars
}

fn write_chart(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    (distribution, denominator): (&Distribution, Option<u64>),
    total: &UBig,
) -> fmt::Result {
    let bars = bars(distribution);
    let label = |bar: &Bar| match bar.first == bar.last {
        true => value(bar.first, denominator).to_string(),
        false => format!("{}..{}", value(bar.first, denominator), value(bar.last, denominator)),
    };
    if let [only] = &bars[..] {
        return write!(f, "\n\n{name} = {}", label(only));
    }
    let is_phrase = denominator.is_some() || name.contains(' ');
    let (heading, name) = if is_phrase && name.chars().count() > LONGEST_NAME {
        (format!("{name}\n"), "")
    } else {
        (String::new(), name)
    };
    let width = bars.iter().map(|bar| label(bar).len()).fold(name.chars().count(), usize::max);
    let tallest = bars.iter().map(|bar| &bar.count).max().expect("there are bars");
    write!(f, "\n\n{heading}{name:>width$}   share  or more")?;
    let mut or_more = total.clone();
    for bar in &bars {
        let (share, tail) = (percent(&bar.count, total), percent(&or_more, total));
        let drawn = "█".repeat(rounded(&bar.count, tallest, LONGEST_BAR) as usize);
        write!(
            f,
            "\n{}",
            format!("{:>width$}  {share:>6}   {tail:>6}  {drawn}", label(bar)).trim_end()
        )?;
        or_more -= &bar.count;
    }
    Ok(())
}
