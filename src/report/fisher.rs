//! `fisher`: the p-value of a table of counts, exact or from random tables.

use std::fmt::{self, Display};

use serde::ser::{Error, SerializeMap};
use serde_json::value::RawValue;

use super::Report;
use super::answer::{Answer, Finding};
use super::json::Integer;
use crate::Budget;
use crate::fisher::{Counts, PValue, Sampled};

/// The two-sided p-value of Fisher's exact test.
pub fn fisher(counts: &Counts, budget: &Budget) -> impl Report + use<> {
    Answer::bare(counts.fisher(budget).map(P))
}

/// That p-value from random tables, with an interval.
pub fn estimate_fisher(counts: &Counts, seed: u64, budget: &Budget) -> impl Report + use<> {
    Answer::bare(counts.estimate_fisher(seed, budget).map(P))
}

struct P<T>(T);

impl<T: Display> Display for P<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p = {}", self.0)
    }
}

impl Finding for P<PValue> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        // JSON's numbers have no least size, but serde's have.
        let digits = self.0.to_string();
        match digits.parse::<f64>() {
            Ok(p) if p.is_normal() => object.serialize_entry("p", &p),
            _ => {
                object.serialize_entry("p", &RawValue::from_string(digits).map_err(Error::custom)?)
            }
        }?;
        object.serialize_entry("log10_p", &self.0.log10())
    }
}

impl Finding for P<Sampled> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let Sampled { p, low, high, draws } = self.0;
        object.serialize_entry("p", &p)?;
        object.serialize_entry("log10_p", &p.log10())?;
        object.serialize_entry("low", &low)?;
        object.serialize_entry("high", &high)?;
        object.serialize_entry("confidence", &Sampled::CONFIDENCE)?;
        object.serialize_entry("draws", &Integer(draws.into()))
    }
}
