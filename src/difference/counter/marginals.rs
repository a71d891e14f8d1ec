//! The race for a part's marginals.
//!
//! Three methods get them all in one pass back through their tables. The others could only count
//! again for each value, so they run with a share that is smaller by as many counts as that takes.

use std::sync::Arc;

use dashu_int::UBig;

use super::diagram::Flows;
use super::elimination::Backward;
use super::ideals::Levels;
use super::method::{Method, Progress, Tallies, Work};
use super::race::{ALL, Kind, counter, race};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::difference::part::Part;
use crate::{Budget, Stopped};

/// The tallies of the wanted variables, or `None` if counting each value apart is quicker.
pub fn tallies(
    part: &Arc<Part>,
    wanted: &[bool],
    budget: &Budget,
) -> Result<Option<Tallies>, Stopped> {
    match part.widths[..] {
        [width] => Ok(Some(vec![vec![UBig::ONE; width as usize + 1]])),
        _ => tallies_by(&ALL, part, wanted, budget),
    }
}

pub fn tallies_by(
    kinds: &[Kind],
    part: &Arc<Part>,
    wanted: &[bool],
    budget: &Budget,
) -> Result<Option<Tallies>, Stopped> {
    let widths = || part.widths.iter().zip(wanted).filter(|(_, is)| **is).map(|(width, _)| width);
    let (variables, values) =
        (widths().count() as Work, widths().map(|&width| width as usize + 1).sum::<usize>());
    let start = |kind, part: Arc<Part>| {
        let has_many_levels = part.widest() > values as i128 * part.len() as i128;
        Box::new(match kind {
            Kind::Ideals if !has_many_levels => {
                Entrant::Tables(Box::new(Levels::new(part, wanted)))
            }
            Kind::Diagram => Entrant::Tables(Box::new(Flows::new(part, wanted))),
            Kind::Elimination => Entrant::Tables(Box::new(Backward::new(part, wanted))),
            // Fixing a variable decides its literals, so its values together cost about one count.
            Kind::Literals => {
                Entrant::Probe { counter: counter(kind, Exact, part), counts: variables, values }
            }
            _ => Entrant::Probe {
                counter: counter(kind, Exact, part),
                counts: values as Work,
                values,
            },
        })
    };
    race(kinds, part.clone(), start, budget).map(|(tallies, _)| tallies)
}

enum Entrant<'a> {
    Tables(Box<dyn Method<Tallies> + 'a>),
    /// A counter, how many counts the marginals would take it, and how many values they have.
    Probe {
        counter: Box<dyn Method<UBig>>,
        counts: Work,
        values: usize,
    },
}

impl Method<Option<Tallies>> for Entrant<'_> {
    fn advance(
        &mut self,
        allowance: Work,
        budget: &Budget,
    ) -> Result<Progress<Option<Tallies>>, Stopped> {
        match self {
            Self::Tables(method) => {
                method.advance(allowance, budget)?.then(|found| Ok(Some(found)))
            }
            Self::Probe { counter, counts, values } => counter
                .advance(allowance / *counts, budget)?
                .then(|count| budget.allow(Exact.bytes(&count) * *values).map(|()| None)),
        }
    }

    fn bytes(&self) -> Bytes {
        match self {
            Self::Tables(method) => method.bytes(),
            Self::Probe { counter, .. } => counter.bytes(),
        }
    }

    fn is_promising(&self) -> bool {
        match self {
            Self::Tables(method) => method.is_promising(),
            Self::Probe { counter, .. } => counter.is_promising(),
        }
    }
}
