//! The assignment: literals over the cells' bounds, why each holds, and the sums' slack.
//!
//! In the order encoding, a cell that runs from 0 to w has a variable for each of "at least 1" to
//! "at least w". A true variable is a step of *rise* (side 0) and a false one a step of *fall*
//! (side 1). Each sum limits its cells' weighted steps on both sides in the same way. With a
//! negative weight, a cell's rise is the sum's fall.

use smallvec::SmallVec;

use crate::engines::cells::{Range, Slack, Sum, System};

/// Twice the variable, plus the side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal(u32);

impl Literal {
    pub fn new(variable: usize, side: usize) -> Self {
        Self((2 * variable + side) as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn side(self) -> usize {
        self.index() % 2
    }

    pub fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Decision,
    /// A further step of the same cell.
    Step(Literal),
    Sum(u32),
    Clause(u32),
}

#[derive(Clone, Copy)]
pub struct Assignment {
    pub level: u32,
    position: u32,
    pub reason: Reason,
}

#[derive(Clone, Copy)]
struct Cell {
    first_variable: u32,
    width: i32,
    steps: [i32; 2],
}

impl Cell {
    /// The literal for "at least `steps` steps on this side".
    fn literal(self, side: usize, steps: i32) -> Literal {
        debug_assert!((1..=self.width).contains(&steps));
        let offset = if side == 0 { steps - 1 } else { self.width - steps };
        Literal::new(self.first_variable as usize + offset as usize, side)
    }

    fn steps_of(self, literal: Literal) -> i32 {
        let offset = literal.variable() as i32 - self.first_variable as i32;
        if literal.side() == 0 { offset + 1 } else { self.width - offset }
    }
}

/// A cell's true literals on each side are those of its first `steps`, and each slack is its limit
/// less those steps.
pub struct Trail<'a> {
    system: &'a System,
    cells: Vec<Cell>,
    cell_of: Vec<usize>,
    widest: i64,
    /// By sum and side: the weighted steps allowed in all, and those not yet taken.
    limits: Vec<[i64; 2]>,
    slacks: Vec<[i64; 2]>,
    truth: Vec<bool>,
    pub assignments: Vec<Assignment>,
    pub literals: Vec<Literal>,
    /// Where each decision level after 0 starts in `literals`.
    pub levels: Vec<usize>,
}

impl<'a> Trail<'a> {
    /// Every range of `system` starts at 0, and its sums narrow nothing yet.
    pub fn new(system: &'a System) -> Self {
        let (mut cells, mut cell_of) = (Vec::new(), Vec::new());
        for (index, range) in system.ranges.iter().enumerate() {
            cells.push(Cell {
                first_variable: cell_of.len() as u32,
                width: range.high as i32,
                steps: [0, 0],
            });
            cell_of.extend(std::iter::repeat_n(index, range.high as usize));
        }
        let limit = |sum: &Sum| {
            let Slack { spare, excess } = Slack::of(sum, &system.ranges);
            [spare, excess]
        };
        let limits: Vec<_> = system.sums.iter().map(limit).collect();
        Self {
            system,
            widest: system.widest_term(),
            cells,
            slacks: limits.clone(),
            limits,
            truth: vec![false; 2 * cell_of.len()],
            assignments: vec![
                Assignment { level: 0, position: 0, reason: Reason::Decision };
                cell_of.len()
            ],
            cell_of,
            literals: Vec::new(),
            levels: Vec::new(),
        }
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.truth[literal.index()]
    }

    pub fn is_open(&self, variable: usize) -> bool {
        !self.truth[2 * variable] && !self.truth[2 * variable + 1]
    }

    /// Each variable's cell, and the value that it says the cell reaches.
    pub fn meanings(&self) -> impl Iterator<Item = (usize, i32)> {
        let meaning = |(variable, &cell): (usize, &usize)| {
            (cell, self.cells[cell].steps_of(Literal::new(variable, 0)))
        };
        self.cell_of.iter().enumerate().map(meaning)
    }

    pub fn values(&self) -> Vec<u32> {
        self.cells.iter().map(|cell| cell.steps[0] as u32).collect()
    }

    pub fn ranges(&self) -> Vec<Range> {
        let range = |&Cell { width, steps: [rise, fall], .. }| Range {
            low: rise as u32,
            high: (width - fall) as u32,
        };
        self.cells.iter().map(range).collect()
    }

    pub fn variables(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let Cell { first_variable, width, .. } = self.cells[cell];
        (first_variable as usize..).take(width as usize)
    }

    /// The one or two literals that give a cell this value.
    pub fn fixing(&self, cell: usize, value: u32) -> impl Iterator<Item = Literal> + use<> {
        let cell = self.cells[cell];
        let steps = [value as i32, cell.width - value as i32].into_iter().enumerate();
        steps.filter(|&(_, steps)| steps > 0).map(move |(side, steps)| cell.literal(side, steps))
    }

    /// Makes an open literal true, and the lesser steps of its cell with it.
    pub fn assign(&mut self, literal: Literal, mut reason: Reason) {
        debug_assert!(self.is_open(literal.variable()));
        let (index, side) = (self.cell_of[literal.variable()], literal.side());
        let cell = self.cells[index];
        let (before, after) = (cell.steps[side], cell.steps_of(literal));
        self.cells[index].steps[side] = after;
        self.system.each_term_of(index, |sum, weight| {
            self.slacks[sum][turned(side, weight)] -= weight.abs() * i64::from(after - before);
        });
        for steps in (before + 1..=after).rev() {
            let implied = cell.literal(side, steps);
            self.truth[implied.index()] = true;
            self.assignments[implied.variable()] = Assignment {
                level: self.levels.len() as u32,
                position: self.literals.len() as u32,
                reason,
            };
            self.literals.push(implied);
            reason = Reason::Step(literal);
        }
    }

    /// Undoes the levels above `level`, and passes each literal that it frees to `freed`.
    pub fn backtrack(&mut self, level: usize, mut freed: impl FnMut(Literal)) {
        let Some(&start) = self.levels.get(level) else { return };
        self.levels.truncate(level);
        for literal in self.literals.drain(start..) {
            let cell = self.cell_of[literal.variable()];
            self.truth[literal.index()] = false;
            self.cells[cell].steps[literal.side()] -= 1;
            self.system.each_term_of(cell, |sum, weight| {
                self.slacks[sum][turned(literal.side(), weight)] += weight.abs();
            });
            freed(literal);
        }
    }

    /// Applies the sums of a literal's cell. If one is broken, fills `conflict` with true literals
    /// that break it.
    pub fn propagate_sums(&mut self, literal: Literal, conflict: &mut Vec<Literal>) -> bool {
        for (sum, weight) in self.system.terms_of(self.cell_of[literal.variable()]) {
            let side = turned(literal.side(), weight);
            let [slack, opposite] = [self.slacks[sum][side], self.slacks[sum][1 - side]];
            if slack < 0 {
                self.gather(sum, side, None, self.limits[sum][side] + 1, u32::MAX, conflict);
                return false;
            }
            // The two slacks cover all that the open cells can move, so without the opposite one
            // nothing is too wide.
            if slack >= self.widest || opposite == 0 {
                continue;
            }
            for (index, weight) in self.system.sums[sum].terms() {
                let (cell, side) = (self.cells[index], turned(side, weight));
                if weight.abs() * i64::from(cell.width - cell.steps[0] - cell.steps[1]) > slack {
                    let room = if weight == 1 { slack } else { slack / weight.abs() };
                    let forced =
                        cell.literal(1 - side, cell.width - cell.steps[side] - room as i32);
                    self.assign(forced, Reason::Sum(sum as u32));
                }
            }
        }
        true
    }

    /// Adds the true literals that made `sum` force `literal`.
    pub fn explain(&self, literal: Literal, sum: usize, causes: &mut Vec<Literal>) {
        let index = self.cell_of[literal.variable()];
        let weight = self.weight(sum, index);
        let side = turned(1 - literal.side(), weight);
        let refused = self.cells[index].width - self.cells[index].steps_of(literal) + 1;
        let needed = self.limits[sum][side] - weight.abs() * i64::from(refused) + 1;
        let position = self.assignments[literal.variable()].position;
        self.gather(sum, side, Some(index), needed, position, causes);
    }

    fn weight(&self, sum: usize, cell: usize) -> i64 {
        let mut terms = self.system.terms_of(cell);
        terms.find(|&(other, _)| other == sum).expect("the cell is in the sum").1
    }

    /// Adds literals from before `position` that take at least `needed` weighted steps, leaving
    /// out the latest that it can.
    fn gather(
        &self,
        sum: usize,
        side: usize,
        except: Option<usize>,
        needed: i64,
        position: u32,
        causes: &mut Vec<Literal>,
    ) {
        let mut surplus = -needed;
        let mut taken: SmallVec<[(Literal, i64); 32]> = SmallVec::new();
        let position_of = |literal: Literal| self.assignments[literal.variable()].position;
        for (index, weight) in
            self.system.sums[sum].terms().filter(|&(index, _)| Some(index) != except)
        {
            let (cell, side) = (self.cells[index], turned(side, weight));
            let is_earlier = |&steps: &i32| position_of(cell.literal(side, steps)) < position;
            if let Some(steps) = (1..=cell.steps[side]).rfind(is_earlier) {
                taken.push((cell.literal(side, steps), weight.abs()));
                surplus += weight.abs() * i64::from(steps);
            }
        }
        debug_assert!(surplus >= 0, "the earlier literals are reason enough");
        while surplus > 0 {
            let spared = (0..taken.len()).filter(|&at| taken[at].1 <= surplus);
            let Some(latest) = spared.max_by_key(|&at| position_of(taken[at].0)) else { break };
            let (literal, weight) = taken[latest];
            let cell = self.cells[self.cell_of[literal.variable()]];
            surplus -= weight;
            match cell.steps_of(literal) - 1 {
                0 => drop(taken.swap_remove(latest)),
                fewer => taken[latest].0 = cell.literal(literal.side(), fewer),
            }
        }
        causes.extend(taken.iter().map(|&(literal, _)| literal));
    }
}

/// A cell's side as that of a sum in which it has this weight, and the other way round.
fn turned(side: usize, weight: i64) -> usize {
    side ^ usize::from(weight < 0)
}
