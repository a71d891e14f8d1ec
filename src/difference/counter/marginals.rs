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
use crate::bytes::Bytes;
use crate::difference::part::Part;
use crate::ring::Exact;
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
        (widths().count() as Work, widths().map(|width| width + 1).sum::<i128>());
    let start = |kind, part: Arc<Part>| {
        let has_many_levels = part.widest() > values * part.len() as i128;
        Box::new(match kind {
            Kind::Ideals if !has_many_levels => {
                Entrant::Tables(Box::new(Levels::new(part, wanted)))
            }
            Kind::Diagram => Entrant::Tables(Box::new(Flows::new(part, wanted))),
            Kind::Elimination => Entrant::Tables(Box::new(Backward::new(part, wanted))),
            // Fixing a variable decides its literals, so its values together cost about one count.
            Kind::Literals => Entrant::Probe(counter(kind, Exact, part), variables),
            _ => Entrant::Probe(counter(kind, Exact, part), values as Work),
        })
    };
    race(kinds, part.clone(), start, budget).map(|(tallies, _)| tallies)
}

enum Entrant<'a> {
    Tables(Box<dyn Method<Tallies> + 'a>),
    /// A counter, and how many counts the marginals would take it.
    Probe(Box<dyn Method<UBig>>, Work),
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
            Self::Probe(method, counts) => {
                method.advance(allowance / *counts, budget)?.then(|_| Ok(None))
            }
        }
    }

    fn bytes(&self) -> Bytes {
        match self {
            Self::Tables(method) => method.bytes(),
            Self::Probe(method, _) => method.bytes(),
        }
    }

    fn is_promising(&self) -> bool {
        match self {
            Self::Tables(method) => method.is_promising(),
            Self::Probe(method, _) => method.is_promising(),
        }
    }
}
