//! Looks for mass that the runs have missed. If all have, they agree with each other.
//!
//! Solutions that lie far from those that the runs have drawn give some variables rare values. A probe
//! keeps one variable to such values, and estimates roughly how much is left.

use std::cmp::Reverse;

use super::part::{Cut, Part};
use crate::base::rng::Rng;
use crate::engines::particles::{Estimator, Tally, Witnesses};
use crate::{Budget, Stopped};

/// So many cuts are probed for each of three reasons.
const PROBES: usize = 5;
/// A cut is worth a probe if it has one in so many of its variable's values.
const WORTH: i128 = 8;
/// A variable is stuck if all but this share of the witnesses at each end have few values.
const RARE: f64 = 0.05;
/// A switch has so many times the median influence.
const SWITCH: u64 = 4;
/// A probe may find so many times the share that the witnesses have in its cut, and this much more.
const TOLERANCE: (f64, f64) = (3.0, 1.0 / 256.0);

/// A cut that holds more than the runs have found there, and the rest of its variable's range. The
/// estimator has runs, and is charged for the work.
pub fn missed(
    part: &dyn Part,
    estimator: &mut Estimator,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<[Cut; 2]>, Stopped> {
    let tally = estimator.tally().expect("it has runs");
    let with_share = |cuts: [Cut; 2]| (tally.typical.share(cuts[0].variable, &cuts[0].range), cuts);
    let suspects = Vec::from_iter(suspects(part, &tally.typical, rng).into_iter().map(with_share));
    let whole = tally.bits();
    for (share, cuts) in suspects {
        let Some(parts) = part.narrowed(&cuts[0], budget)? else { continue };
        let (mut bits, budget) = (0.0, &budget.reserve(parts.bytes())?);
        for part in parts.parts {
            bits += match part.is_free_variable() {
                true => (part.width(0) as f64 + 1.0).log2(),
                false => estimator.glance_at(part.schemes(budget)?, budget)?,
            };
        }
        if (bits - whole).exp2() > TOLERANCE.0 * share + TOLERANCE.1 {
            return Ok(Some(cuts));
        }
    }
    Ok(None)
}

/// Two cuts that part what the heaviest run has found from what the others have.
pub fn disputed(part: &dyn Part, tally: &Tally) -> Option<[Cut; 2]> {
    let (variable, value) = tally.heaviest.parting(&tally.typical)?;
    halves(part, variable, value)
}

/// The cases of the variable of 0 or 1 that has most influence, if from one to so many stand out.
pub fn switch(part: &dyn Part, most: u32) -> Option<[Cut; 2]> {
    let influences = part.influences();
    let median = *influences.clone().select_nth_unstable(influences.len() / 2).1;
    let stands_out = |&it: &usize| part.width(it) == 1 && influences[it] >= SWITCH * median;
    let switches = Vec::from_iter((0..part.variables()).filter(stands_out));
    let best = switches.iter().max_by_key(|&&variable| influences[variable]);
    halves(part, *best.filter(|_| switches.len() <= most as usize)?, 0)
}

/// The values up to this one, and the others, unless either is empty.
fn halves(part: &dyn Part, variable: usize, last: i128) -> Option<[Cut; 2]> {
    let width = part.width(variable);
    let cuts = [0..=last, last + 1..=width].map(|range| Cut { variable, less: None, range });
    (0..width).contains(&last).then_some(cuts)
}

/// The rare values of the variables that have most influence, and of those that are most stuck, and the
/// largest ranges that no witness has.
fn suspects(part: &dyn Part, seen: &Witnesses, rng: &mut Rng) -> Vec<[Cut; 2]> {
    let values = |cut: &Cut| cut.range.end() - cut.range.start() + 1;
    let mut beyond = |trimmed: f64| {
        let mut all = Vec::new();
        for variable in 0..seen.0.len() {
            let [least, greatest] = seen.range(variable, trimmed);
            let above = halves(part, variable, greatest).map(|[rest, rare]| [rare, rest]);
            let sides = halves(part, variable, least - 1).into_iter().chain(above);
            all.extend(sides.filter(|[rare, _]| WORTH * values(rare) > part.width(variable)));
        }
        rng.shuffle(&mut all);
        all
    };
    let (mut rare, mut unseen, influences) = (beyond(RARE), beyond(0.0), part.influences());
    rare.sort_by_key(|[cut, rest]| (Reverse(influences[cut.variable]), values(rest)));
    let mut chosen = Vec::from_iter(rare.drain(..PROBES.min(rare.len())));
    rare.sort_by_cached_key(|[cut, rest]| {
        (values(rest), seen.share(cut.variable, &cut.range) > 0.0)
    });
    unseen.sort_by_key(|[cut, rest]| Reverse(WORTH * values(cut) / values(rest)));
    chosen.extend([rare, unseen].into_iter().flat_map(|all| all.into_iter().take(PROBES)));
    chosen
}
