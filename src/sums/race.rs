//! Counts one part. The methods that could suit it take turns with doubling allowances, so it costs
//! a few times what the best would alone.

use dashu_int::UBig;

use super::cases::Cases;
use super::lattice::Lattice;
use super::narrow::{self, MAX_COUNTED};
use super::plan::Plan;
use super::problem::Problem;
use super::search;
use super::walk::Walk;
use crate::base::bytes::Bytes;
use crate::base::ring::{Countable, Exact, Ring};
use crate::cones::Sum;
use crate::engines::cells::count::{ComponentCounter as Tally, Goal, LongSumCounter as Spanning};
use crate::engines::cells::{self, State};
use crate::work::{Progress, Work};
use crate::{Budget, Count, Natural, Stopped};

/// About what it takes to set up a small part.
const FIRST_ALLOWANCE: Work = 4096;
/// A method that is unlikely to win gets one in this many parts of an allowance.
const UNLIKELY: Work = 32;
const LESS_LIKELY: Work = 8;
/// From this width on, trying each value is unlikely to win.
const WIDE: u64 = 64;
/// Solving equations or starting a search, for each term.
const SET_UP: Work = 40;
/// A method that knows its cost starts once that is within this many allowances.
const HEAD_START: Work = 4;
/// With more dimensions, cones are not worth waiting for once their rivals are out of memory.
const PROMISING: usize = 30;

#[derive(Clone, Copy)]
pub struct Limits {
    /// What each method may do.
    pub work: Work,
    /// Into how many cases the part may be split.
    pub cases: u64,
}

impl Limits {
    pub const WHOLE: Self = Self { work: Work::MAX, cases: 1 << 20 };
}

/// The method that has counted, where it keeps what marginals and draws need.
pub enum Winner {
    Tally(Box<Tally>),
    Spanning(Box<Spanning>),
    /// It took about this much.
    CountOnly(Work),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Spanning,
    Tally,
    Cones,
    Cases,
}

enum Method {
    Spanning(Box<Spanning>),
    Tally(Box<Tally>),
    Cones(Box<Sum<Walk>>),
    Cases(Cases),
}

struct Entrant {
    kind: Kind,
    /// It gets one in so many parts of each allowance.
    handicap: Work,
    method: Option<Method>,
}

pub struct Race<'a> {
    problem: &'a Problem,
    cells: Option<cells::System>,
    /// For marginals, how many counts they would take one by one.
    values: Option<u64>,
    limits: Limits,
    entrants: Vec<Entrant>,
}

/// The count of any problem whose ranges are bounded.
pub fn count(problem: Problem, budget: &Budget) -> Result<UBig, Stopped> {
    finished(count_within(problem, Limits::WHOLE, budget)?)
}

fn count_within(
    problem: Problem,
    limits: Limits,
    budget: &Budget,
) -> Result<Progress<UBig>, Stopped> {
    match Plan::of_bounded(problem, budget)? {
        Some(plan) => count_plan(&plan, Exact, limits, budget),
        None => Ok(Progress::Counted(UBig::ZERO)),
    }
}

pub fn count_plan(
    plan: &Plan,
    ring: impl Ring,
    limits: Limits,
    budget: &Budget,
) -> Result<Progress<UBig>, Stopped> {
    let (budget, mut counts) = (&budget.less(plan.bytes()), Vec::new());
    for part in &plan.parts {
        match Race::new(&part.problem, None, limits).run(budget)? {
            Progress::Counted((count, _)) if !count.is_zero() => counts.push(ring.of_big(&count)),
            other => return other.then(|_| Ok(UBig::ZERO)),
        }
    }
    let Count::Finite(Natural(count)) = plan.differences.count_in(ring, budget)? else {
        unreachable!("a plan is bounded")
    };
    counts.push(ring.of_big(&count));
    Ok(Progress::Counted(ring.to_big(ring.product(counts.into_iter(), budget)?)))
}

/// The result of work that had no limit.
pub fn finished<V>(progress: Progress<V>) -> Result<V, Stopped> {
    match progress {
        Progress::Counted(result) => Ok(result),
        _ => Err(Stopped::OutOfReach),
    }
}

impl<'a> Race<'a> {
    /// With `values`, it prepares for the marginals of variables that have so many in all.
    pub fn new(problem: &'a Problem, values: Option<u64>, limits: Limits) -> Self {
        let cells = narrow::cells(problem, MAX_COUNTED);
        let (is_narrow, is_wide) = (problem.is_mostly_narrow(), problem.median_width() >= WIDE);
        let unless = |is_unlikely| if is_unlikely { UNLIKELY } else { 1 };
        let has_long_sum =
            cells.as_ref().is_some_and(|system| Spanning::long_sum(system).is_some());
        let for_tally = unless(is_wide).max(if has_long_sum { LESS_LIKELY } else { 1 });
        let entrants = [
            has_long_sum.then_some((Kind::Spanning, 1)),
            cells.is_some().then_some((Kind::Tally, for_tally)),
            Some((Kind::Cones, unless(is_narrow).saturating_mul(values.unwrap_or(1).max(1)))),
        ];
        let entrant = |(kind, handicap)| Entrant { kind, handicap, method: None };
        let entrants = entrants.into_iter().flatten().map(entrant).collect();
        Self { problem, cells, values, limits, entrants }
    }

    /// The same race with just one method.
    #[cfg(test)]
    pub fn only(mut self, kind: Kind) -> Self {
        self.entrants.push(Entrant { kind: Kind::Cases, handicap: 1, method: None });
        self.entrants.retain(|entrant| entrant.kind == kind);
        self.limits.cases *= u64::from(kind == Kind::Cases);
        self
    }

    pub fn run(mut self, budget: &Budget) -> Result<Progress<(UBig, Winner)>, Stopped> {
        let budget = &budget.reserve(self.problem.working_bytes() * 2)?;
        let (mut allowance, mut is_short_of_memory) = (FIRST_ALLOWANCE, false);
        while !self.entrants.is_empty() {
            if allowance > self.limits.work {
                return Ok(Progress::Paused);
            }
            let least = self.entrants.iter().map(|it| it.handicap).fold(Work::MAX, Work::min);
            let mut index = 0;
            while index < self.entrants.len() {
                let mut entrant = self.entrants.remove(index);
                let own = match self.entrants.is_empty() && entrant.kind != Kind::Cones {
                    true => self.limits.work,
                    false => allowance / (entrant.handicap / least),
                };
                let budget = budget.less(self.entrants.iter().map(Entrant::bytes).sum());
                match budget.if_it_fits(self.advance(&mut entrant, own, &budget))? {
                    Some(Progress::Counted(count)) => {
                        return Ok(Progress::Counted((count, entrant.into_winner(allowance))));
                    }
                    Some(Progress::Paused) => {
                        self.entrants.insert(index, entrant);
                        index += 1;
                    }
                    Some(Progress::Unsuited) if entrant.kind == Kind::Cones => {
                        if self.cells.is_none() || !self.problem.is_mostly_narrow() {
                            self.entrants.push(Entrant {
                                kind: Kind::Cases,
                                method: None,
                                ..entrant
                            });
                        }
                    }
                    Some(Progress::Unsuited) => {}
                    None => is_short_of_memory = true,
                }
            }
            let is_hopeless = |it: &Entrant| match it.kind {
                Kind::Cones => Walk::estimate(self.problem).dimension > PROMISING,
                Kind::Tally => it.handicap == UNLIKELY,
                Kind::Spanning | Kind::Cases => false,
            };
            if is_short_of_memory && self.entrants.iter().all(is_hopeless) {
                return Err(Stopped::Memory);
            }
            allowance = allowance.saturating_mul(2);
        }
        Ok(Progress::Unsuited)
    }

    fn advance(
        &self,
        entrant: &mut Entrant,
        allowance: Work,
        budget: &Budget,
    ) -> Result<Progress<UBig>, Stopped> {
        let method = match &mut entrant.method {
            Some(method) => method,
            none => match self.start(entrant.kind, allowance, budget)? {
                Ok(method) => none.insert(method),
                Err(progress) => return Ok(progress),
            },
        };
        let tries = allowance / (30 + self.problem.len() as Work / 8);
        let count = match method {
            Method::Spanning(it) => {
                it.advance(tries, allowance.saturating_mul(HEAD_START), budget)?
            }
            Method::Tally(tally) => tally.advance(tries, budget)?,
            Method::Cones(sum) => return sum.advance(allowance, budget),
            Method::Cases(cases) => {
                // Each case gets an equal part of the allowance.
                let share = (allowance / cases.len()).saturating_mul(HEAD_START);
                let work = if allowance == Work::MAX { allowance } else { share };
                let limits = Limits { work, cases: self.limits.cases / cases.len() };
                return cases.advance(self.problem, |case| match work < FIRST_ALLOWANCE {
                    true => Ok(Progress::Paused),
                    false => count_within(case, limits, budget),
                });
            }
        };
        Ok(count.map_or(Progress::Paused, Progress::Counted))
    }

    /// A method, or how its turn ends without one.
    fn start(
        &self,
        kind: Kind,
        allowance: Work,
        budget: &Budget,
    ) -> Result<Result<Method, Progress<UBig>>, Stopped> {
        let problem = self.problem;
        let cells = || self.cells.as_ref().expect("the part is narrow enough");
        // One propagation can creep through a whole range.
        let creeping = if kind == Kind::Tally { problem.median_width() } else { 0 };
        let set_up = SET_UP * problem.terms() as Work + creeping;
        Ok(match kind {
            _ if allowance < set_up.min(self.limits.work) => Err(Progress::Paused),
            Kind::Spanning => match State::new(cells()) {
                Some(state) => Ok(Method::Spanning(Spanning::new(&state).into())),
                None => Err(Progress::Counted(UBig::ZERO)),
            },
            Kind::Tally => {
                let goal = if self.values.is_some() { Goal::Marginals } else { Goal::Count };
                Ok(Method::Tally(Tally::new(cells(), goal).into()))
            }
            Kind::Cones if !Walk::may_suit(problem) => Err(Progress::Unsuited),
            Kind::Cones if allowance < Walk::estimate(problem).least_work() => {
                Err(Progress::Paused)
            }
            Kind::Cones => match Lattice::of(problem, budget)? {
                None => Err(Progress::Counted(UBig::ZERO)),
                Some(lattice) if lattice.coordinates.is_empty() => {
                    Err(Progress::Counted(search::solve(problem, budget)?.is_some().into()))
                }
                Some(lattice) => match Walk::new(problem, &lattice, budget)? {
                    Some(walk) => Ok(Method::Cones(Sum::new(walk, budget)?.into())),
                    None => Err(Progress::Unsuited),
                },
            },
            Kind::Cases => {
                Cases::new(problem, self.limits.cases).ok_or(Progress::Unsuited).map(Method::Cases)
            }
        })
    }
}

impl Entrant {
    fn bytes(&self) -> Bytes {
        match &self.method {
            Some(Method::Spanning(spanning)) => spanning.bytes(),
            Some(Method::Tally(tally)) => tally.bytes(),
            Some(Method::Cones(sum)) => sum.bytes(),
            Some(Method::Cases(_)) | None => Bytes::ZERO,
        }
    }

    fn into_winner(self, work: Work) -> Winner {
        match self.method {
            Some(Method::Spanning(spanning)) => Winner::Spanning(spanning),
            Some(Method::Tally(tally)) => Winner::Tally(tally),
            _ => Winner::CountOnly(work),
        }
    }
}
