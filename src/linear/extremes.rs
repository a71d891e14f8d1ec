//! The least and the greatest value of each variable of a block, by probing.

use super::part::Sums;
use super::{narrow, search};
use crate::engines::cells::search::Outcome;
use crate::engines::cells::{self, State};
use crate::engines::polytope::branching::Branching;
use crate::engines::polytope::problem::{HIGH, LOW, Problem, Range};
use crate::engines::portfolio::{TUNING, race};
use crate::{Budget, Stopped};

/// A shortcut is given up once it has failed this often.
const FAILURES: u32 = 3;

impl Problem {
    /// The tight range of each wanted variable, or `None` if there is no solution. The others keep
    /// theirs.
    pub fn extremes(
        &self,
        wanted: &[bool],
        budget: &Budget,
    ) -> Result<Option<Vec<Range>>, Stopped> {
        let budget = &budget.reserve(search::bytes(self) + self.working_bytes())?;
        if !self.is_bounded() {
            return probe(self, wanted, &Vec::from_iter(0..self.len()), || {}, budget);
        }
        let part = Sums::of(self);
        let search = |budget: &Budget, rival: &race::Rival| {
            let reading = TUNING.reading(self.len(), self.terms()) / 4;
            let found =
                probe(self, wanted, &part.representatives(), || _ = rival.spend(reading), budget)?;
            let rises = |(tight, own): (Range, &Range)| {
                [tight.low, tight.high].map(|it| i128::from(it - own.low))
            };
            Ok(found.map(|ranges| ranges.into_iter().zip(&self.ranges).map(rises).collect()))
        };
        let rises = race::ranges((&part, wanted.into()), search::per_look(self), search, budget)?;
        let range = |((rises, own), &is_wanted): (([i128; 2], &Range), &bool)| match is_wanted {
            true => Range { low: own.low + rises[LOW] as i64, high: own.low + rises[HIGH] as i64 },
            false => *own,
        };
        Ok(rises.map(|rises| rises.into_iter().zip(&self.ranges).zip(wanted).map(range).collect()))
    }
}

/// It probes at a variable's bound, and then ever further towards the best value seen. What is seen
/// of a variable holds for all with the same representative. `probed` is told of each solution.
fn probe(
    problem: &Problem,
    wanted: &[bool],
    representatives: &[usize],
    probed: impl Fn(),
    budget: &Budget,
) -> Result<Option<Vec<Range>>, Stopped> {
    let Some(first) = problem.solution(budget)? else { return Ok(None) };
    let (mut prober, mut plunger) = (None, Plunger::new(problem));
    let mut seen = Vec::from_iter(first.iter().map(|&value| [value; 2]));
    // How far a variable's range lies above that of its representative.
    let offset = |variable: usize| {
        problem.ranges[variable].low - problem.ranges[representatives[variable]].low
    };
    let see = |seen: &mut [[i64; 2]], solution: Vec<i64>| {
        probed();
        for (variable, value) in solution.into_iter().enumerate() {
            let ([low, high], value) =
                (&mut seen[representatives[variable]], value - offset(variable));
            (*low, *high) = (value.min(*low), value.max(*high));
        }
    };
    see(&mut seen, first);
    let (mut ranges, mut is_done) = (problem.ranges.clone(), vec![false; problem.len()]);
    for (asked, &variable) in representatives.iter().enumerate().filter(|it| wanted[it.0]) {
        let mut ends = [Range::OPEN.low, Range::OPEN.high];
        for (side, inwards) in [(LOW, 1), (HIGH, -1)].into_iter().filter(|_| !is_done[variable]) {
            if ranges[variable].ends()[side] == Some(seen[variable][side]) {
                ends[side] = seen[variable][side];
                continue;
            }
            if let Some((end, solution)) =
                plunger.reach(problem, (variable, side), &seen, budget)?
            {
                ends[side] = end;
                solution.into_iter().for_each(|solution| see(&mut seen, solution));
                continue;
            }
            let prober = match &mut prober {
                Some(prober) => prober,
                none => none.insert(Prober::new(problem, budget)?.expect("there is a solution")),
            };
            // Along a ray of the fractional solutions there are integer ones without end.
            let Some(mut bound) = prober.bound(problem, (variable, side), budget)? else {
                continue;
            };
            let mut stride = 0i64;
            while bound != seen[variable][side] {
                budget.step()?;
                let target = bound + inwards * stride.min((seen[variable][side] - bound).abs() / 2);
                let range = Range { low: bound.min(target), high: bound.max(target) };
                match prober.find(problem, (variable, range), &seen, budget)? {
                    Some(solution) => see(&mut seen, solution),
                    None => (bound, stride) = (target + inwards, stride.saturating_mul(8).max(3)),
                }
            }
            ends[side] = bound;
        }
        if !std::mem::replace(&mut is_done[variable], true) {
            ranges[variable] = Range { low: ends[LOW], high: ends[HIGH] };
        }
        let Range { low, high } = ranges[variable];
        ranges[asked] = Range { low: low + offset(asked), high: high + offset(asked) };
    }
    Ok(Some(ranges))
}

/// Finds the ends of wide ranges by propagation alone, for as long as that succeeds.
struct Plunger {
    state: Option<State>,
    failures_left: u32,
}

/// An end of a range, with a solution unless one has been seen.
type Reached = (i64, Option<Vec<i64>>);

impl Plunger {
    fn new(problem: &Problem) -> Self {
        let state =
            search::as_cells(problem).is_none().then(|| search::for_plunging(problem)).flatten();
        Self { state, failures_left: FAILURES }
    }

    fn reach(
        &mut self,
        problem: &Problem,
        (variable, side): (usize, usize),
        seen: &[[i64; 2]],
        budget: &Budget,
    ) -> Result<Option<Reached>, Stopped> {
        let Some(state) = self.state.as_mut().filter(|_| self.failures_left > 0) else {
            return Ok(None);
        };
        budget.step()?;
        let rise = cells::search::shave(state, variable, side == HIGH);
        let end = problem.ranges[variable].low + i64::from(rise);
        if end == seen[variable][side] {
            return Ok(Some((end, None)));
        }
        // Aiming at ends that are still unseen shows many at once, but fails more often.
        let is_unseen =
            |other: usize| other > variable && seen[other][HIGH] < problem.ranges[other].high;
        let found = cells::search::plunge(state, Some((variable, rise)), is_unseen)
            .or_else(|| cells::search::plunge(state, Some((variable, rise)), |_| false));
        self.failures_left -= u32::from(found.is_none());
        Ok(found.map(|values| (end, Some(narrow::lift(problem, &values)))))
    }
}

/// Answers many questions about one block.
enum Prober {
    /// With how many more aimed searches may give up.
    Narrow(State, u32),
    Wide(Branching),
}

impl Prober {
    /// `None` if the block turns out to have no solution.
    fn new(problem: &Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let Some(system) = search::as_cells(problem) else {
            return Ok(Branching::new(problem, budget)?.map(Self::Wide));
        };
        let Some(mut state) = State::new(&system) else { return Ok(None) };
        Ok(cells::search::tighten_if_large(&mut state, budget)?
            .then_some(Self::Narrow(state, FAILURES)))
    }

    /// A bound that is quick to find, though no solution need reach it. `None` if there is none.
    fn bound(
        &mut self,
        problem: &Problem,
        (variable, side): (usize, usize),
        budget: &Budget,
    ) -> Result<Option<i64>, Stopped> {
        match self {
            Self::Narrow(state, _) => {
                let cells::Range { low, high } = state.ranges()[variable];
                Ok(Some(problem.ranges[variable].low + i64::from([low, high][side])))
            }
            Self::Wide(branching) => {
                let bound = branching.reach(variable, side, budget)?;
                bound.map(|bound| Range::value(bound).ok_or(Stopped::Unbounded)).transpose()
            }
        }
    }

    /// A solution with one variable in a part of its range.
    fn find(
        &mut self,
        problem: &Problem,
        (variable, range): (usize, Range),
        seen: &[[i64; 2]],
        budget: &Budget,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        let (state, failures_left) = match self {
            Self::Narrow(state, failures_left) => (state, failures_left),
            Self::Wide(branching) => {
                // A thin slice needs coordinates of its own.
                let afresh = || problem.with(variable, range).into_solution(budget);
                return branching
                    .find_quickly(Some((variable, range)), budget)?
                    .map_or_else(afresh, Ok);
            }
        };
        let rise = |value: i64| (value - problem.ranges[variable].low) as u32;
        let (mark, rises) =
            (state.mark(), cells::Range { low: rise(range.low), high: rise(range.high) });
        // One solution can show the ends of many variables, if it aims at them.
        let unseen = |(own, seen): (&Range, &[i64; 2])| {
            if seen[HIGH] < own.high { own.width() as f64 } else { 0.0 }
        };
        let aimed = match state.restrict(variable, rises) {
            true if *failures_left == 0 => Outcome::GaveUp,
            true => cells::search::near(
                state,
                &Vec::from_iter(problem.ranges.iter().zip(seen).map(unseen)),
                budget,
            )?,
            false => Outcome::Impossible,
        };
        let found = match aimed {
            Outcome::Solved(values) => Some(values),
            Outcome::Impossible => None,
            Outcome::GaveUp => {
                *failures_left = failures_left.saturating_sub(1);
                cells::search::complete(state, budget)?
            }
        };
        state.undo(mark);
        Ok(found.map(|values| narrow::lift(problem, &values)))
    }
}
