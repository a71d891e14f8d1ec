//! Fillings that meet a template, by large neighbourhood search.
//!
//! A clue cell holds no strokes, so a template is a system of sums in which a free cell ranges from
//! 0 to 3. To vary a filling, the cells where some rows cross some columns are set loose, and the
//! general engine fills them again from a random guess.

use super::climb::Terrain;
use super::filling::Filling;
use super::obstacle::{Demand, Obstacle};
use super::template::{Template, Wish};
use crate::base::rng::Rng;
use crate::engines::cells::search::Outcome;
use crate::engines::cells::{self, Range, State, Sum, System};
use crate::pinemi::{Board, Rule};
use crate::{Budget, Cell, Stopped};

/// How many boards are tried for one puzzle: about a second's worth at 10×10.
const PATIENCE: usize = 6000;
/// The rounds of the general search in which the first filling must be found.
const ROUNDS: u64 = 8;
/// In a generated puzzle, the percentages of cells with a clue, and with 1, 2 and 3 strokes.
const SHARES: [usize; 4] = [38, 34, 18, 10];
/// A move sets loose at least so many rows and columns, and at most so many.
const LOOSE_LINES: (usize, usize) = (2, 5);

pub struct Design<'a> {
    template: &'a Template,
    symmetric: bool,
    /// Its cells are in reading order.
    state: State,
    /// The filling from which the last fresh one was made.
    anchor: Filling,
}

#[cfg(feature = "web")]
impl Template {
    /// What keeps it from being filled at all, whether or not a filling is a good puzzle.
    pub(crate) fn obstacle(
        &self,
        symmetric: bool,
        budget: &Budget,
    ) -> Result<Option<Obstacle>, Stopped> {
        Design::new(self, symmetric, budget).map(Result::err)
    }
}

impl<'a> Design<'a> {
    pub fn new(
        template: &'a Template,
        symmetric: bool,
        budget: &Budget,
    ) -> Result<Result<Self, Obstacle>, Stopped> {
        let (system, demands) = rules(template, symmetric);
        if let Some(state) = State::new(&system) {
            match cells::search::attempt(&state, ROUNDS, budget)? {
                Outcome::Solved(strokes) => {
                    let anchor = filling(template, symmetric, strokes);
                    return Ok(Ok(Self { template, symmetric, state, anchor }));
                }
                Outcome::GaveUp => return Ok(Err(Obstacle::no_filling())),
                Outcome::Impossible => {}
            }
        }
        let conflict = cells::search::minimal_conflict(&system, budget)?;
        Ok(Err(Obstacle::conflict(conflict.into_iter().map(|sum| demands[sum].clone()).collect())))
    }

    /// So many lines, with `own` among them and often its neighbours, as a flag for each.
    fn lines(&self, own: usize, count: usize, rng: &mut Rng) -> Vec<bool> {
        let side = self.side();
        let mut is_loose = vec![false; side];
        for drawn in 0..count {
            let line = match (drawn, rng.index(4)) {
                (0, _) => own,
                (_, 0) => own.saturating_sub(1),
                (_, 1) => (own + 1).min(side - 1),
                _ => rng.index(side),
            };
            let unused = (line..side).chain(0..line).find(|&line| !is_loose[line]);
            is_loose[unused.unwrap_or(line)] = true;
        }
        is_loose
    }

    /// Fills the crossings of so many rows and columns anew, one of which is `cell`.
    fn refill(
        &mut self,
        old: &Filling,
        cell: Cell,
        count: usize,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Filling>, Stopped> {
        let (side, mark) = (self.side(), self.state.mark());
        let (rows, cols) = (self.lines(cell.row, count, rng), self.lines(cell.col, count, rng));
        let is_crossing = |at: usize| rows[at / side] && cols[at % side];
        let mut guess = vec![0.0; side * side];
        for (at, &strokes) in old.strokes.iter().enumerate() {
            if is_crossing(at) || (self.symmetric && is_crossing(side * side - 1 - at)) {
                guess[at] = usual_strokes(self.state.ranges()[at], rng).into();
            } else {
                self.state.set(at, Range::only(strokes.into()));
            }
        }
        let possible = self.state.propagate();
        assert!(possible, "the old filling remains");
        let outcome = cells::search::near(&self.state, &guess, budget);
        self.state.undo(mark);
        Ok(match outcome? {
            Outcome::Solved(strokes) => Some(filling(self.template, self.symmetric, strokes)),
            Outcome::Impossible | Outcome::GaveUp => None,
        })
    }
}

impl Terrain for Design<'_> {
    fn side(&self) -> usize {
        self.template.side()
    }

    fn patience(&self) -> usize {
        PATIENCE
    }

    /// A random walk, whose first move sets all cells loose and whose later ones ever fewer. One
    /// search alone would leave the cells that it fills last to make up for the others.
    fn fresh(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Option<Filling>, Stopped> {
        let (side, mut walker) = (self.side(), self.anchor.clone());
        for count in (LOOSE_LINES.0..=side).rev() {
            let cell = Cell { row: rng.index(side), col: rng.index(side) };
            walker = self.refill(&walker, cell, count, rng, budget)?.unwrap_or(walker);
        }
        self.anchor = walker.clone();
        Ok(Some(walker))
    }

    fn varied(
        &mut self,
        filling: &Filling,
        cell: Cell,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Filling>, Stopped> {
        let (fewest, most) = LOOSE_LINES;
        self.refill(filling, cell, fewest + rng.index(most - fewest + 1), rng, budget)
    }

    fn admits(&self, _: &Board) -> bool {
        true
    }
}

fn filling(template: &Template, symmetric: bool, strokes: Vec<u32>) -> Filling {
    Filling::new(template.side(), symmetric, strokes.into_iter().map(|one| one as u8).collect())
}

/// A value of the range, each as often as in generated puzzles.
fn usual_strokes(range: Range, rng: &mut Rng) -> u32 {
    let share = |value: u32| SHARES[value as usize];
    let (drawn, mut passed) = (rng.index(range.values().map(share).sum()), 0);
    let reaches = |&value: &u32| {
        passed += share(value);
        passed > drawn
    };
    range.values().find(reaches).expect("it lies below the sum")
}

/// The system whose solutions are the template's fillings, and what each of its sums stands for.
fn rules(Template { wishes }: &Template, symmetric: bool) -> (System, Vec<Demand>) {
    let side = wishes.width();
    let range = |wish: &Wish| match wish {
        Wish::Blank => Range { low: 1, high: 3 },
        Wish::Free => Range { low: 0, high: 3 },
        Wish::Clue(_) | Wish::AnyClue => Range::only(0),
    };
    let ranges: Vec<_> = wishes.values().iter().map(range).collect();
    let index = |cell: Cell| cell.row * side + cell.col;
    let (mut sums, mut demands) = (Vec::new(), Vec::new());
    let mut require = |rule: Rule, cells: Vec<usize>, total: Option<u32>| {
        let open = cells.iter().filter(|&&at| ranges[at].high > 0);
        let open = open.map(|at| Cell { row: at / side, col: at % side }).collect();
        let mut sum = Sum::plain(cells, total.unwrap_or(1));
        let (least, most) = sum.reach(&ranges);
        if total.is_none() {
            sum.high = most.max(1);
        }
        demands.push(Demand::Strokes { rule, total, cells: open, least, most });
        sums.push(sum);
    };
    for (cell, &wish) in wishes.cells() {
        let around = wishes.around(cell).map(index).collect();
        match wish {
            Wish::Clue(clue) => require(Rule::Clue(cell), around, Some(clue)),
            Wish::AnyClue => require(Rule::Clue(cell), around, None),
            Wish::Blank | Wish::Free => {}
        }
    }
    let total = Some(side as u32);
    (0..side).for_each(|row| require(Rule::Row(row), (row * side..).take(side).collect(), total));
    (0..side).for_each(|col| {
        require(Rule::Col(col), (col..).step_by(side).take(side).collect(), total);
    });
    for (cell, _) in wishes.cells().filter(|(_, wish)| **wish == Wish::Free) {
        let cells: Vec<_> = wishes.around(cell).chain([cell]).map(index).collect();
        if cells.iter().all(|&cell| ranges[cell].low == 0) {
            sums.push(Sum::weighted(cells.iter().map(|&cell| (cell, 1)), 1, 27));
            demands.push(Demand::NoZero(cell));
        }
    }
    for (cell, _) in wishes.cells().filter(|_| symmetric) {
        let opposite = Cell { row: side - 1 - cell.row, col: side - 1 - cell.col };
        if opposite != cell {
            // If a cell holds no stroke, then a ≤ 3b keeps the opposite one empty too.
            let terms = [(index(cell), 3), (index(opposite), -1)];
            sums.push(Sum::weighted(terms.into_iter(), 0, 9));
            demands.push(Demand::Symmetry { cell, opposite });
        }
    }
    (System::new(ranges, sums), demands)
}
