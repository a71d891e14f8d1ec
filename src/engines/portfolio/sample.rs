//! Draws solutions exactly uniformly: from the winner's tables, or else by halving and rejection.

use std::sync::Arc;

use dashu_int::UBig;

use super::count::finish;
use super::method::{Counted, Draw, Goal, Progress, Turn, Work};
use super::part::{Cut, Envelope, Origin, Part, Parts};
use super::tuning::TUNING;
use super::turns::Portfolio;
use crate::base::bytes::Bytes;
use crate::base::ring::Modular;
use crate::base::rng::Rng;
use crate::{Budget, Solutions, Stopped};

/// A draw for each part.
struct Sampler {
    draws: Vec<Draw>,
    origins: Vec<Origin>,
    /// What the tables leave.
    budget: Budget,
}

impl Sampler {
    fn draw(&mut self, rng: &mut Rng) -> Result<Vec<i128>, Stopped> {
        self.budget.step()?;
        let each = self.draws.iter_mut().map(|draw| draw(rng, &self.budget));
        let values = each.collect::<Result<Vec<_>, _>>()?;
        Ok(self.origins.iter().map(|it| it.value(|part, index| values[part][index])).collect())
    }
}

impl Parts {
    /// `None` if there is no solution.
    pub fn sample(
        self,
        seed: u64,
        budget: &Budget,
    ) -> Result<Option<Solutions<Vec<i128>>>, Stopped> {
        let parts = self.parts.iter().filter(|part| !part.is_free_variable()).count();
        let prepare = |part: &Arc<dyn Part>, budget: &Budget| match without_count(part, budget)? {
            Some(draw) => Ok(Some((draw, part.working_bytes()))),
            None => by_methods(part, parts, budget),
        };
        // With more threads another method could win, and a seed would give other samples.
        let sampler = self.sampler(prepare, &budget.clone().with_threads(1))?;
        let mut rng = Rng::new(seed);
        Ok(sampler.map(|mut it| Solutions::new(move || it.draw(&mut rng).map(Some))))
    }

    fn sampler(
        self,
        mut prepare: impl FnMut(&Arc<dyn Part>, &Budget) -> Result<Option<(Draw, Bytes)>, Stopped>,
        budget: &Budget,
    ) -> Result<Option<Sampler>, Stopped> {
        let mut draws = Vec::new();
        let visit = |_, part: &Arc<dyn Part>, budget: &Budget| {
            let Some((draw, tables)) = prepare(part, budget)? else { return Ok(None) };
            draws.push(draw);
            Ok(Some(tables))
        };
        let left = self.visit_all(visit, budget)?;
        Ok(left.map(|left| Sampler { draws, origins: self.origins, budget: left.nested() }))
    }
}

/// How to draw from one of so many parts, unless it has no solution.
fn by_methods(
    part: &Arc<dyn Part>,
    parts: usize,
    budget: &Budget,
) -> Result<Option<(Draw, Bytes)>, Stopped> {
    let (counted, work) = finish(part, &Goal::Draws { needs_count: false }, budget)?;
    let each = (counted.is_stopgap && budget.method().is_none()).then_some(counted.draw_work);
    Ok(draws(part, counted, work, budget)?.map(|(draw, bytes)| match each {
        Some(each) => (until_counted(part.clone(), draw, (each, work), parts), bytes),
        None => (draw, bytes),
    }))
}

/// Goes on with slow draws of so much work each, and lets the methods try for tables again whenever
/// those have taken far more than the last try. That depends on the number of draws alone. The tables
/// get the memory of one in so many parts.
fn until_counted(
    part: Arc<dyn Part>,
    mut draw: Draw,
    (each, mut tried): (Work, Work),
    parts: usize,
) -> Draw {
    let mut spent: Work = 0;
    Box::new(move |rng, budget| {
        spent = spent.saturating_add(each);
        if spent / TUNING.runs_per_count / 2 > tried {
            tried = spent / TUNING.runs_per_count;
            let room = budget.clone().with_max_memory(budget.max_memory().0 / (parts + 1) as u64);
            let mut portfolio = Portfolio::new(&part, &Goal::Draws { needs_count: true }, None);
            let progress = portfolio.take_turns(Turn { allowance: tried, to_finish: spent }, &room);
            if let Some(Progress::Counted(counted)) = budget.if_it_fits(progress)? {
                tried = Work::MAX;
                if let Some((quicker, _)) = counted.draw.filter(|_| counted.draw_work < each) {
                    draw = quicker;
                }
            }
        }
        draw(rng, budget)
    })
}

/// The count, and unless that is 0, how to draw.
fn with_count(
    part: &Arc<dyn Part>,
    budget: &Budget,
) -> Result<(UBig, Option<(Draw, Bytes)>), Stopped> {
    let (counted, work) = finish(part, &Goal::Draws { needs_count: true }, budget)?;
    Ok((counted.count.clone(), draws(part, counted, work, budget)?))
}

/// How to draw after a count that took this much work, unless it is 0.
pub(super) fn draws(
    part: &Arc<dyn Part>,
    Counted { count, draw, .. }: Counted,
    work: Work,
    budget: &Budget,
) -> Result<Option<(Draw, Bytes)>, Stopped> {
    match draw {
        _ if count.is_zero() => Ok(None),
        Some(own) => Ok(Some(own)),
        None => fallback(part, count, work + TUNING.recount, budget).map(Some),
    }
}

/// How many points can be drawn and tested with this much work.
fn trials(part: &dyn Part, work: Work) -> u64 {
    1 + work / (2 * part.variables() as Work + 2)
}

/// A solution, unless so many trials all miss.
fn hit(
    envelope: &mut dyn Envelope,
    trials: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<i128>>, Stopped> {
    for _ in 0..trials {
        budget.step()?;
        if let Some(solution) = envelope.try_point(rng) {
            return Ok(Some(solution));
        }
    }
    Ok(None)
}

/// `None` also if making it takes more than this work.
fn envelope_within(
    part: &dyn Part,
    work: Work,
    budget: &Budget,
) -> Result<Option<Box<dyn Envelope>>, Stopped> {
    let looks = work / (TUNING.envelope_look * part.variables() as Work);
    Ok(budget.within(looks, |budget| part.envelope(budget))?.0.flatten())
}

fn by_rejection(mut envelope: Box<dyn Envelope>) -> Draw {
    Box::new(move |rng, budget| {
        Ok(hit(&mut *envelope, u64::MAX, rng, budget)?.expect("the trials do not run out"))
    })
}

/// Rejection, if it hits sooner than a count ends. The probes have a seed of their own, so they bias
/// no draw.
fn without_count(part: &Arc<dyn Part>, budget: &Budget) -> Result<Option<Draw>, Stopped> {
    if !part.may_skip_counting() || budget.method().is_some() {
        return Ok(None);
    }
    let (mut rng, (probes, most)) = (Rng::new(0), TUNING.probes);
    let (mut envelope, mut rival) =
        (None, Some(Portfolio::new(part, &Goal::Remainder(Modular(u64::MAX)), None)));
    let least = TUNING.first_turn + TUNING.reading(part.variables(), part.terms());
    for work in std::iter::successors(Some(least), |work| Some(work * 2).filter(|&it| it <= most)) {
        let progress = rival
            .as_mut()
            .map(|it| budget.if_it_fits(it.take_turns(Turn::of(work), &budget.nested())));
        match progress.transpose()?.flatten() {
            Some(Progress::Counted(_)) => return Ok(None),
            Some(Progress::Paused) => {}
            _ => rival = None,
        }
        let affordable = if 2 * work > most { Work::MAX } else { work };
        let made = envelope
            .take()
            .map_or_else(|| envelope_within(&**part, affordable, budget), |it| Ok(Some(it)));
        let Some(mut own) = made? else { continue };
        let mut hits = 0;
        while hits < probes && hit(&mut *own, trials(&**part, work), &mut rng, budget)?.is_some() {
            hits += 1;
        }
        if hits == probes {
            return Ok(Some(by_rejection(own)));
        }
        envelope = Some(own);
    }
    Ok(None)
}

/// For a part whose count took this much work: rejection if a draw takes no more, a list if that takes
/// no more than a few draws by halving, or else halving.
fn fallback(
    part: &Arc<dyn Part>,
    count: UBig,
    work: Work,
    budget: &Budget,
) -> Result<(Draw, Bytes), Stopped> {
    if count.is_one() {
        let mut lister = part.clone().lister();
        assert!(lister.advance(budget)?, "there is one solution");
        let only = lister.values().to_vec();
        return Ok((Box::new(move |_, _| Ok(only.clone())), part.bytes()));
    }
    // An envelope must take much less than the halvings that it could save. With ranges of 0 and 1,
    // those soon get quick.
    let saved = work.saturating_mul(part.halvings() - part.variables() as u64);
    let axis = match envelope_within(&**part, saved / 8, budget)? {
        Some(envelope) if envelope.volume() <= &count * trials(&**part, work) => {
            return Ok((by_rejection(envelope), part.working_bytes()));
        }
        envelope => envelope.and_then(|envelope| envelope.longest_axis()),
    };
    if let Some(listed) =
        by_listing(part, &count, work.saturating_mul(TUNING.listed_draws), budget)?
    {
        return Ok(listed);
    }
    let axis = axis.unwrap_or_else(|| {
        let variable = (0..part.variables()).max_by_key(|&variable| part.width(variable));
        let variable = variable.expect("there is a variable");
        Cut { variable, less: None, range: 0..=part.width(variable) }
    });
    let (part, bytes) = (part.clone(), part.bytes());
    let draw = move |rng: &mut Rng, budget: &Budget| {
        half(&*part, &axis, (&count, work), rng, budget)?.draw(rng)
    };
    Ok((Box::new(draw), bytes))
}

/// Draws from a list of all solutions, unless that takes more than so much work.
fn by_listing(
    part: &Arc<dyn Part>,
    count: &UBig,
    most: Work,
    budget: &Budget,
) -> Result<Option<(Draw, Bytes)>, Stopped> {
    let values = usize::try_from(count * part.variables()).ok();
    let Some(values) = values.filter(|&it| it as Work <= most / TUNING.listed_value) else {
        return Ok(None);
    };
    let list = |budget: &Budget| {
        let (mut lister, budget) =
            (part.clone().lister(), budget.reserve(Bytes::of::<i128>(values))?);
        let mut all = Vec::with_capacity(values);
        while lister.advance(&budget)? {
            all.extend_from_slice(lister.values());
        }
        Ok(all)
    };
    let (listed, each) =
        (budget.if_it_fits(budget.within(most / TUNING.listing_look, list))?, part.variables());
    Ok(listed.and_then(|it| it.0).map(|all| {
        let draw = move |rng: &mut Rng, _: &Budget| {
            Ok(all[rng.index(values / each) * each..][..each].to_vec())
        };
        (Box::new(draw) as Draw, Bytes::of::<i128>(values))
    }))
}

/// Halves an axis, and keeps one half in proportion to its count.
fn half(
    part: &dyn Part,
    axis: &Cut,
    (count, work): (&UBig, Work),
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Sampler, Stopped> {
    let (low, high) = axis.range.clone().into_inner();
    let middle = low + (high - low) / 2;
    let within = |range| part.narrowed(&Cut { range, ..*axis }, budget);

    let mut product = UBig::ONE;
    let prepare = |part: &Arc<dyn Part>, budget: &Budget| {
        with_count(part, budget).map(|(count, draw)| (product *= count, draw).1)
    };
    let lower = within(low..=middle)?.map_or(Ok(None), |it| it.sampler(prepare, budget))?;
    let in_lower = if lower.is_some() { product } else { UBig::ZERO };
    let drawn = rng.below_big(count);
    if let Some(lower) = lower.filter(|_| drawn < in_lower) {
        return Ok(lower);
    }

    let upper = within(middle + 1..=high)?.expect("this half has a solution");
    let parts = upper.parts.len();
    let is_connected = parts == 1 && upper.parts[0].constraints() > 0;
    let prepare = |part: &Arc<dyn Part>, budget: &Budget| match is_connected {
        true => fallback(part, count - &in_lower, work, budget).map(Some),
        false => by_methods(part, parts, budget),
    };
    Ok(upper.sampler(prepare, budget)?.expect("this half has a solution"))
}

#[cfg(test)]
impl Parts {
    /// The fallback for one part, as if its count had taken this much work.
    pub fn draws_by_fallback(self, work: Work) -> impl FnMut(&mut Rng) -> Vec<i128> {
        let prepare = |part: &Arc<dyn Part>, budget: &Budget| {
            fallback(part, finish(part, &Goal::Count, budget)?.0.count, work, budget).map(Some)
        };
        let mut sampler = self.sampler(prepare, &Budget::default()).unwrap().unwrap();
        move |rng| sampler.draw(rng).unwrap()
    }
}
