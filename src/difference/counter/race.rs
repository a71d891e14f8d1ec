//! Lets the methods take turns with growing allowances of work, until one has the count.
//!
//! Some know their cost in advance and start when their turn covers it. The others just work. The
//! part's shape only says which of those gets the larger share, so a wrong guess costs a factor and
//! never the answer.

use std::sync::Arc;

use dashu_int::UBig;

use super::super::part::Part;
use super::cones::Cones;
use super::diagram::Diagram;
use super::elimination::Elimination;
use super::graph::Graph;
use super::ideals::Ideals;
use super::literals::Literals;
use super::method::{Headroom, Method, Progress, Sampler, Work};
use super::pieces::Pieces;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::{Budget, Stopped};

/// The first allowance is this, and some more for each variable and link, which any method must
/// at least read.
const FIRST_TURN: Work = 50_000;
const FIRST_TURN_PER_ITEM: Work = 50;
const GROWTH: Work = 2;
/// Up to this allowance the shares are equal. After it, the favourite gets so many times more.
const EQUAL_SHARES: Work = 200_000;
const FAVOUR: Work = 32;
/// With more links than this for each variable a part is dense. A grid has fewer.
const DENSE: usize = 4;
/// Beyond this width, tables with an entry for each value are seldom the best.
const WIDE: i128 = 1000;
/// How long methods that promise nothing go on alone, and how long once another has run out of
/// memory, which the user can mend.
const LAST_CHANCE: Work = 500_000_000;
const LAST_CHANCE_AFTER_MEMORY: Work = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ideals,
    Pieces,
    Diagram,
    Elimination,
    Literals,
    Cones,
}

/// In the order of their turns: those that settle their cases quickest come first.
pub const ALL: [Kind; 6] =
    [Kind::Ideals, Kind::Pieces, Kind::Diagram, Kind::Elimination, Kind::Literals, Kind::Cones];

/// A boxed method of this kind. A function could not give both a counter and a sampler.
macro_rules! start {
    ($kind:expr, $ring:expr, $part:expr, $keep:expr) => {
        match $kind {
            Kind::Ideals => Box::new(Ideals::new($ring, $part, $keep)),
            Kind::Pieces => Box::new(Pieces::new($ring, $part)),
            Kind::Diagram => Box::new(Diagram::new($ring, $part, $keep)),
            Kind::Elimination => Box::new(Elimination::new($ring, $part, $keep)),
            Kind::Literals => Box::new(Literals::new($ring, Graph::of(&$part))),
            Kind::Cones => Box::new(Cones::new($ring, Graph::of(&$part))),
        }
    };
}

pub fn count<R: Ring>(
    ring: R,
    part: Part,
    budget: &Budget,
) -> Result<(R::Value, Option<Headroom>), Stopped> {
    if let [width] = part.widths[..] {
        return Ok((ring.of(width as u128 + 1), Some(Headroom::of_range(width))));
    }
    let start = |kind, part| counter(kind, ring, part);
    race(&ALL, part.into(), start, budget).map(|(count, mut winner)| (count, winner.headroom()))
}

pub fn counter<R: Ring>(kind: Kind, ring: R, part: Arc<Part>) -> Box<dyn Method<R::Value>> {
    start!(kind, ring, part, false)
}

pub fn sampler(part: Part, budget: &Budget) -> Result<Box<dyn Sampler>, Stopped> {
    match part.widths[..] {
        [width] => Ok(Box::new(Alone(width + 1))),
        _ => sampler_by(&ALL, part, budget),
    }
}

pub fn sampler_by(
    kinds: &[Kind],
    part: Part,
    budget: &Budget,
) -> Result<Box<dyn Sampler>, Stopped> {
    let start = |kind, part: Arc<Part>| -> Box<dyn Sampler> { start!(kind, Exact, part, true) };
    // With more threads another method could win, and a seed would give other samples.
    race(kinds, part.into(), start, &budget.clone().with_threads(1)).map(|(_, sampler)| sampler)
}

/// Of the methods that cannot know their cost, the likeliest to win.
fn favourite(part: &Part) -> Kind {
    match (part.widest() > WIDE, part.links() > DENSE * part.len()) {
        (true, _) => Kind::Cones,
        (false, true) => Kind::Literals,
        (false, false) => Kind::Diagram,
    }
}

struct Entrant<M: ?Sized> {
    kind: Kind,
    /// It is made at its first turn, which most never get.
    method: Option<Box<M>>,
}

pub fn race<V, M: Method<V> + ?Sized>(
    kinds: &[Kind],
    part: Arc<Part>,
    start: impl Fn(Kind, Arc<Part>) -> Box<M>,
    budget: &Budget,
) -> Result<(V, Box<M>), Stopped> {
    let favourite = favourite(&part);
    let mut entrants: Vec<_> =
        kinds.iter().map(|&kind| Entrant::<M> { kind, method: None }).collect();
    let mut allowance = FIRST_TURN + FIRST_TURN_PER_ITEM * (part.len() + part.links()) as Work;
    let (equal_shares, mut lacked_memory) = (allowance.max(EQUAL_SHARES), false);
    loop {
        let mut index = 0;
        while index < entrants.len() {
            let Entrant { kind, method } = entrants.remove(index);
            let held =
                entrants.iter().flat_map(|entrant| &entrant.method).map(|method| method.bytes());
            // Starting takes a copy of the part, as a graph.
            let Some(room) = budget.if_it_fits(budget.less(held.sum()).reserve(part.bytes()))?
            else {
                lacked_memory = true;
                continue;
            };
            let is_guessing =
                matches!(kind, Kind::Diagram | Kind::Literals | Kind::Cones) && kind != favourite;
            let share = if is_guessing {
                allowance.min(equal_shares).max(allowance / FAVOUR)
            } else {
                allowance
            };
            let mut method = method.unwrap_or_else(|| start(kind, part.clone()));
            let progress = budget.if_it_fits(method.advance(share, &room));
            match progress? {
                Some(Progress::Counted(count)) => {
                    budget.set_progress(0.0);
                    return Ok((count, method));
                }
                Some(Progress::Paused) => {
                    entrants.insert(index, Entrant { kind, method: Some(method) });
                    index += 1;
                }
                Some(Progress::Unsuited) => {}
                None => lacked_memory = true,
            }
        }
        let is_promising =
            entrants.iter().flat_map(|entrant| &entrant.method).any(|method| method.is_promising());
        let (last_chance, cause) = match lacked_memory {
            true => (LAST_CHANCE_AFTER_MEMORY, Stopped::Memory),
            false => (LAST_CHANCE, Stopped::OutOfReach),
        };
        if entrants.is_empty() || (!is_promising && allowance > last_chance) {
            return Err(cause);
        }
        allowance = allowance.saturating_mul(GROWTH);
    }
}

/// A variable without links, which has so many values.
struct Alone(i128);

impl Method<UBig> for Alone {
    fn advance(&mut self, _: Work, _: &Budget) -> Result<Progress<UBig>, Stopped> {
        Ok(Progress::Counted((self.0 as u128).into()))
    }

    fn bytes(&self) -> Bytes {
        Bytes::ZERO
    }
}

impl Sampler for Alone {
    fn draw(&mut self, rng: &mut Rng, _: &Budget) -> Result<Vec<i128>, Stopped> {
        Ok(vec![rng.below_wide(self.0)])
    }
}
