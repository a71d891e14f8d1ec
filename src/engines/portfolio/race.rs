//! Lets a part's methods work beside a search, so that no search takes much longer than the count.
//!
//! A search cannot pause. So the methods take their turns whenever it looks at its budget, and if
//! they finish first, that budget cancels it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::method::{Counted, Goal, Progress, Turn, Work};
use super::part::Part;
use super::sample;
use super::tuning::TUNING;
use super::turns::Portfolio;
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::{Budget, Stopped};

/// The methods beside a search.
pub struct Rival {
    part: Arc<dyn Part>,
    goal: Goal,
    budget: Budget,
    /// What the search has done, and after how much the methods have their next turn.
    searched: AtomicU64,
    due: AtomicU64,
    state: Mutex<State>,
}

enum State {
    Waiting,
    Counting(Portfolio),
    /// With the work that it took.
    Finished(Result<(Counted, Work), Stopped>),
    Retired,
}

enum Winner<T> {
    Search(T),
    Count(Counted, Work),
}

impl Rival {
    /// Tells of work that the search has done. True if it should stop.
    pub fn spend(&self, work: Work) -> bool {
        let searched = self.searched.load(Relaxed).saturating_add(work);
        self.searched.store(searched, Relaxed);
        searched >= self.due.load(Relaxed) && self.take_turn(searched)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_turn(&self, searched: Work) -> bool {
        let mut state = self.state();
        let mut portfolio = match std::mem::replace(&mut *state, State::Retired) {
            State::Waiting => Portfolio::new(&self.part, &self.goal, None),
            State::Counting(portfolio) => portfolio,
            over => {
                *state = over;
                return matches!(*state, State::Finished(_));
            }
        };
        let most = Turn { allowance: searched / TUNING.search_per_count, to_finish: searched };
        let progress = portfolio.take_turns(most, &self.budget);
        let (due, next) = match self.budget.if_it_fits(progress) {
            Ok(Some(Progress::Paused)) => (searched.saturating_mul(2), State::Counting(portfolio)),
            Ok(Some(Progress::Unsuited) | None) => (Work::MAX, State::Retired),
            Ok(Some(Progress::Counted(counted))) => {
                // Without tables, a solution takes a count for each halving.
                let needs_halving = counted.draw.is_none() && !counted.count.is_zero();
                let counts = if needs_halving { self.part.halvings() / 8 } else { 0 };
                (
                    portfolio.work().saturating_mul(counts),
                    State::Finished(Ok((counted, portfolio.work()))),
                )
            }
            Err(why) => (0, State::Finished(Err(why))),
        };
        self.due.store(due, Relaxed);
        *state = next;
        searched >= due
    }
}

/// `per_look` is what the search does between two looks at its budget.
fn race<T>(
    (part, goal): (&Arc<dyn Part>, Goal),
    per_look: Work,
    search: impl FnOnce(&Budget, &Rival) -> Result<T, Stopped>,
    budget: &Budget,
) -> Result<Winner<T>, Stopped> {
    let room = Bytes(budget.max_memory().0 / TUNING.rival_memory);
    let (alone, readings) = TUNING.search_alone;
    let first = alone + readings * TUNING.reading(part.variables(), part.terms());
    let rival = Arc::new(Rival {
        part: part.clone(),
        goal,
        budget: budget.nested().with_threads(1).with_max_memory(room.0),
        searched: 0.into(),
        due: first.into(),
        state: Mutex::new(State::Waiting),
    });
    let own = rival.clone();
    let found = search(&budget.less(room).or_interrupt(move || own.spend(per_look)), &rival);
    match (found, std::mem::replace(&mut *rival.state(), State::Retired)) {
        (Err(Stopped::Cancelled), State::Finished(finished)) => {
            budget.check()?;
            finished.map(|(counted, work)| Winner::Count(counted, work))
        }
        (found, _) => found.map(Winner::Search),
    }
}

/// A solution, by this search or else drawn after a count. The goal is draws, or the best.
pub fn solution(
    (part, goal): (&Arc<dyn Part>, Goal),
    per_look: Work,
    search: impl FnOnce(&Budget) -> Result<Option<Vec<i128>>, Stopped>,
    budget: &Budget,
) -> Result<Option<Vec<i128>>, Stopped> {
    match race((part, goal), per_look, |budget, _| search(budget), budget)? {
        Winner::Search(found) => Ok(found),
        Winner::Count(counted, work) => {
            let budget = &budget.nested().with_threads(1);
            let draw = sample::draws(part, counted, work, budget)?;
            draw.map(|(mut draw, tables)| draw(&mut Rng::new(0), &budget.less(tables))).transpose()
        }
    }
}

/// The least and the greatest values of the wanted variables, by this search or else from tables.
pub fn ranges(
    (part, wanted): (&Arc<dyn Part>, Arc<[bool]>),
    per_look: Work,
    search: impl FnOnce(&Budget, &Rival) -> Result<Option<Vec<[i128; 2]>>, Stopped>,
    budget: &Budget,
) -> Result<Option<Vec<[i128; 2]>>, Stopped> {
    Ok(match race((part, Goal::Ranges(wanted)), per_look, search, budget)? {
        Winner::Search(found) => found,
        Winner::Count(Counted { marginals: Some(all), count, .. }, _) if !count.is_zero() => {
            Some(all.iter().map(|it| it.ends().unwrap_or_default()).collect())
        }
        Winner::Count(Counted { ranges, count, .. }, _) => {
            assert!(ranges.is_some() || count.is_zero(), "only methods with tables take part");
            ranges
        }
    })
}
