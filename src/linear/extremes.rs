//! The least and the greatest value of each variable of a block: by flows if it is a network, and
//! else by probing.

use super::network::Network;
use super::part::Sums;
use super::probers::{Plunger, Prober};
use super::repair::Repairer;
use super::search;
use crate::engines::polytope::problem::{HIGH, LOW, Problem, Range};
use crate::engines::portfolio::{TUNING, race};
use crate::{Budget, Stopped};

impl Problem {
    /// The tight range of each wanted variable, or `None` if there is no solution. The others keep
    /// theirs.
    pub fn extremes(
        &self,
        wanted: &[bool],
        budget: &Budget,
    ) -> Result<Option<Vec<Range>>, Stopped> {
        let budget = &budget.reserve(search::bytes(self) + self.working_bytes())?;
        if let Some(network) = Network::of(self) {
            return network.extremes(wanted, budget);
        }
        if !self.is_bounded() {
            return Probing::ranges(self, (wanted, &Vec::from_iter(0..self.len())), None, budget);
        }
        let part = Sums::of(self);
        let search = |budget: &Budget, rival: &race::Rival| {
            let found =
                Probing::ranges(self, (wanted, &part.representatives()), Some(rival), budget)?;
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

/// What is seen of a variable holds for all with the same representative.
struct Probing<'a> {
    problem: &'a Problem,
    representatives: &'a [usize],
    /// It is told of each solution.
    rival: Option<&'a race::Rival>,
    /// By representative, the least and the greatest value so far.
    seen: Vec<[i64; 2]>,
    repairer: Option<Repairer<'a>>,
    plunger: Plunger,
    /// It is made only if plunging fails.
    prober: Option<Prober>,
}

impl<'a> Probing<'a> {
    fn ranges(
        problem: &'a Problem,
        (wanted, representatives): (&[bool], &'a [usize]),
        rival: Option<&'a race::Rival>,
        budget: &Budget,
    ) -> Result<Option<Vec<Range>>, Stopped> {
        let Some(first) = problem.solution(budget)? else { return Ok(None) };
        let (seen, plunger) =
            (first.iter().map(|&value| [value; 2]).collect(), Plunger::new(problem));
        let repairer = Repairer::new(problem, &first);
        let mut probing =
            Self { problem, representatives, rival, seen, repairer, plunger, prober: None };
        probing.see(first);
        let (mut ranges, mut known) = (problem.ranges.clone(), vec![None; problem.len()]);
        for (asked, &variable) in representatives.iter().enumerate().filter(|it| wanted[it.0]) {
            let [low, high] = match known[variable] {
                Some(ends) => ends,
                None => [probing.end(variable, LOW, budget)?, probing.end(variable, HIGH, budget)?],
            };
            known[variable] = Some([low, high]);
            let own = |end: Option<i64>, open| end.map_or(open, |end| end + probing.offset(asked));
            ranges[asked] =
                Range { low: own(low, Range::OPEN.low), high: own(high, Range::OPEN.high) };
        }
        Ok(Some(ranges))
    }

    /// How far a variable's range lies above that of its representative.
    fn offset(&self, variable: usize) -> i64 {
        self.problem.ranges[variable].low - self.problem.ranges[self.representatives[variable]].low
    }

    fn see(&mut self, solution: Vec<i64>) {
        if let Some(rival) = self.rival {
            rival.spend(TUNING.reading(self.problem.len(), self.problem.terms()) / 4);
        }
        for (variable, value) in solution.into_iter().enumerate() {
            let value = value - self.offset(variable);
            let [low, high] = &mut self.seen[self.representatives[variable]];
            (*low, *high) = (value.min(*low), value.max(*high));
        }
    }

    /// It probes at the variable's bound, and then ever further towards the best value seen. `None`
    /// if there is no bound: along a ray of fractional solutions there are integer ones without end.
    fn end(
        &mut self,
        variable: usize,
        side: usize,
        budget: &Budget,
    ) -> Result<Option<i64>, Stopped> {
        let (problem, inwards) = (self.problem, if side == LOW { 1 } else { -1 });
        if problem.ranges[variable].ends()[side] == Some(self.seen[variable][side]) {
            return Ok(Some(self.seen[variable][side]));
        }
        let mut relaxed = None;
        if let Some(repairer) = self.repairer.as_mut().filter(|it| it.is_worth_trying()) {
            let (end, solution) = repairer.reach(variable, side, budget)?;
            solution.into_iter().for_each(|solution| self.see(solution));
            if end == self.seen[variable][side] {
                return Ok(Some(end));
            }
            relaxed = Some(end);
        }
        if let Some((end, solution)) =
            self.plunger.reach(problem, (variable, side), &self.seen, budget)?
        {
            solution.into_iter().for_each(|solution| self.see(solution));
            return Ok(Some(end));
        }
        let mut prober = match self.prober.take() {
            Some(prober) => prober,
            None => Prober::new(problem, budget)?.expect("there is a solution"),
        };
        let (mut end, mut stride) = (prober.bound(problem, (variable, side), budget)?, 0i64);
        end = end.into_iter().chain(relaxed).max_by_key(|bound| bound * inwards);
        while let Some(bound) = end.filter(|&bound| bound != self.seen[variable][side]) {
            budget.step()?;
            let target =
                bound + inwards * stride.min((self.seen[variable][side] - bound).abs() / 2);
            let range = Range { low: bound.min(target), high: bound.max(target) };
            match prober.find(problem, (variable, range), &self.seen, budget)? {
                Some(solution) => self.see(solution),
                None => (end, stride) = (Some(target + inwards), stride.saturating_mul(8).max(3)),
            }
        }
        self.prober = Some(prober);
        Ok(end)
    }
}
