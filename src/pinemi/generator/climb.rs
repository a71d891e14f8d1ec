//! Hill climbing with restarts, towards a board of the wanted grade.
//!
//! A clue occupies a cell, so clues cannot be taken away one at a time. Instead a random solution
//! is drawn, and its clues are read off and graded. A board that the techniques finish has one
//! solution. Until one has the wanted grade, the solution is varied, where the techniques get stuck
//! if they do. A board of the right grade and the wrong effort is varied anywhere.

use std::ops::RangeInclusive;

use super::filling::Filling;
use crate::base::rng::Rng;
use crate::engines::cells::State;
use crate::pinemi::model::Model;
use crate::pinemi::techniques::{self, Route};
use crate::pinemi::{Board, Grade};
use crate::{Budget, Cell, Grid, Stopped};

/// To explain a board and so learn its effort takes about as long as so many tries.
const TRIES_AN_EFFORT: usize = 20;

/// A puzzle with exactly one solution. Unless a template asks otherwise, it has 30% to 45% clues,
/// and none of them is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub board: Board,
    /// Its solution.
    pub solution: Grid<u32>,
    /// Its grade.
    pub grade: Grade,
    /// The [effort](crate::pinemi::Explanation::effort) of its explanation.
    pub effort: u32,
}

/// Where a climb gets its fillings. A draw that gives `None` still counts as a try.
pub trait Terrain {
    fn side(&self) -> usize;

    /// How many tries one puzzle is worth.
    fn patience(&self) -> usize;

    fn fresh(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Option<Filling>, Stopped>;

    /// A filling that differs from this one at or near `cell`.
    fn varied(
        &mut self,
        filling: &Filling,
        cell: Cell,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Filling>, Stopped>;

    /// Whether the board is allowed, and worth grading.
    fn admits(&self, board: &Board) -> bool;
}

/// What is wanted of a puzzle. `None` is any.
pub struct Goal {
    pub grade: Option<Grade>,
    pub effort: Option<RangeInclusive<u32>>,
}

impl Goal {
    /// How far an effort lies outside the range.
    fn miss(&self, effort: u32) -> u32 {
        let (least, most) = self.effort.clone().map_or((0, u32::MAX), RangeInclusive::into_inner);
        least.saturating_sub(effort).max(effort.saturating_sub(most))
    }
}

/// How far a board is from the goal. Nearer is less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    Reached,
    OtherEffort { miss: u32 },
    TooEasy { grades: usize },
    Stuck { open_cells: usize },
}

#[derive(Clone)]
pub struct Candidate {
    filling: Filling,
    pub board: Board,
    pub distance: Distance,
    /// Where to vary it: the open cells, or if there are none, all blanks.
    pub focus: Vec<Cell>,
}

pub enum Climbed {
    Found(Generated),
    /// Every board of the grade that it met was taken.
    Exhausted,
    /// With the puzzle of the grade that came nearest to the effort.
    OtherEffort(Generated),
    /// With the board that came nearest, if it saw any.
    Missed(Option<Candidate>),
}

/// Looks for a puzzle that meets the goal and is not `taken`.
pub fn climb(
    terrain: &mut impl Terrain,
    goal: &Goal,
    taken: &dyn Fn(&Board) -> bool,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Climbed, Stopped> {
    let (mut best, mut nearest): (Option<Candidate>, Option<Candidate>) = (None, None);
    let (mut tries, mut stale, mut met_taken) = (0, 0, false);
    while tries < terrain.patience() {
        budget.step()?;
        (tries, stale) = (tries + 1, stale + 1);
        // It starts afresh after a try for each cell without gain.
        best = best.filter(|_| stale < terrain.side().pow(2));
        let filling = match &best {
            Some(Candidate { filling, focus, .. }) => {
                terrain.varied(filling, focus[rng.index(focus.len())], rng, budget)?
            }
            None => terrain.fresh(rng, budget)?,
        };
        let Some(filling) = filling else { continue };
        let board = filling.board();
        if best.as_ref().is_some_and(|best| best.board == board) || !terrain.admits(&board) {
            continue;
        }
        let model = Model::new(&board);
        let mut next = measure(board, &model, filling, goal.grade, budget)?;
        if next.distance == Distance::Reached {
            if taken(&next.board) {
                met_taken = true;
                continue;
            }
            let Some(puzzle) = if_fair(&next, &model, budget)? else { continue };
            next.distance = match goal.miss(puzzle.effort) {
                0 => return Ok(Climbed::Found(puzzle)),
                miss => Distance::OtherEffort { miss },
            };
            tries += TRIES_AN_EFFORT;
        }
        if best.as_ref().is_none_or(|best| next.distance < best.distance) {
            if nearest.as_ref().is_none_or(|nearest| next.distance < nearest.distance) {
                nearest = Some(next.clone());
            }
            (best, stale) = (Some(next), 0);
        } else if best.as_ref().is_some_and(|best| next.distance == best.distance) {
            best = Some(next);
        }
    }
    Ok(match nearest {
        Some(next @ Candidate { distance: Distance::OtherEffort { .. }, .. }) => {
            let puzzle = if_fair(&next, &Model::new(&next.board), budget)?;
            Climbed::OtherEffort(puzzle.expect("it was fair before"))
        }
        _ if met_taken => Climbed::Exhausted,
        nearest => Climbed::Missed(nearest),
    })
}

fn measure(
    board: Board,
    Model { system, cells, .. }: &Model,
    filling: Filling,
    grade: Option<Grade>,
    budget: &Budget,
) -> Result<Candidate, Stopped> {
    let mut state = State::new(system).expect("the filling is a solution");
    let needed = techniques::exhaust(&mut state, grade.unwrap_or(Grade::Extreme), budget)?;
    let ranges = cells.iter().zip(state.ranges());
    let open: Vec<_> = ranges.filter(|(_, range)| range.is_open()).map(|(&cell, _)| cell).collect();
    let (distance, focus) = match (open.len(), grade.unwrap_or(needed) as usize - needed as usize) {
        (0, 0) => (Distance::Reached, cells.clone()),
        (0, grades) => (Distance::TooEasy { grades }, cells.clone()),
        (open_cells, _) => (Distance::Stuck { open_cells }, open),
    };
    Ok(Candidate { filling, board, distance, focus })
}

/// The puzzle of a board that the techniques finish, unless that takes too long a supposition.
fn if_fair(
    Candidate { filling, board, .. }: &Candidate,
    model: &Model,
    budget: &Budget,
) -> Result<Option<Generated>, Stopped> {
    let Some(route) = Route::if_fair(&model.system, budget)? else { return Ok(None) };
    let (grade, effort) = route.grade().zip(route.effort()).expect("the techniques finish it");
    Ok(Some(Generated { board: board.clone(), solution: filling.solution(board), grade, effort }))
}
