//! The forward pass of an AND/OR decision diagram: finds each variable's distinct states, and where
//! each value leads from them. It needs no counts, so several orders can compete through it before any
//! arithmetic is done.

use std::cmp::Reverse;

use super::order::{self, PseudoTree};
use super::step::{Descent, Lane, Reach, Step};
use crate::base::bytes::Bytes;
use crate::base::interner::Interner;
use crate::engines::graph::part::{FALL, Part, RISE};
use crate::{Budget, Stopped};

/// A state's solutions: those with the variable at `low..=high`, and those of the state `rest`.
#[derive(Clone, Copy)]
pub struct Entry {
    pub low: i32,
    pub high: i32,
    /// Where its targets start: for each value, the state of each child.
    pub targets: u32,
    /// Another state of the same layer, in which the variable has one value less, or [`NO_REST`].
    pub rest: u32,
}

pub const NO_REST: u32 = u32::MAX;

pub struct Layer {
    pub variable: usize,
    pub children: Vec<usize>,
    pub entries: Vec<Entry>,
    pub targets: Vec<u32>,
}

impl Layer {
    /// The children's states after a value.
    pub fn after(&self, entry: Entry, value: i32) -> &[u32] {
        &self.targets[entry.targets as usize + (value - entry.low) as usize * self.children.len()..]
            [..self.children.len()]
    }

    /// The states, each after its rest.
    pub fn rests_first(&self) -> Vec<usize> {
        let (mut done, mut order) =
            (vec![false; self.entries.len()], Vec::with_capacity(self.entries.len()));
        for first in 0..done.len() {
            let (start, mut state) = (order.len(), first);
            while done.get(state) == Some(&false) {
                done[state] = true;
                order.push(state);
                state = self.entries[state].rest as usize;
            }
            order[start..].reverse();
        }
        order
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::held(&self.entries) + Bytes::held(&self.targets)
    }
}

/// The states that a variable is reached in.
struct Front {
    variable: usize,
    lanes: Vec<Lane>,
    states: Interner<i32>,
}

/// A variable whose states are partly expanded.
struct Expansion {
    front: Front,
    step: Step,
    layer: Layer,
    below: Vec<Interner<i32>>,
    /// Each value can add a state and a target for each child, in vectors that double.
    per_value: Bytes,
}

/// The forward pass along one plan, which can pause between states.
struct Pass {
    plan: PseudoTree,
    waiting: Vec<Front>,
    current: Option<Expansion>,
    /// Parents before children.
    layers: Vec<Layer>,
    work: usize,
    /// Held by `waiting` and `layers`.
    settled_bytes: Bytes,
}

/// The first round allows this much work for each value of each variable, up to `FIRST_WIDTH`
/// values: enough to finish a part that has a few states for each.
const FIRST_WORK: usize = 4;
const FIRST_WIDTH: i128 = 1000;
/// Each round allows this many times the work of the one before, so the losers cost a fraction.
const GROWTH: usize = 3;

/// Successive halving: runs the candidate orders side by side with growing allowances of work, and
/// drops those that have come least far after each round.
pub struct Passes {
    reach: Reach,
    passes: Vec<Pass>,
    variables: usize,
    /// Whose turn it is, and how much work each may have done by the end of this round.
    turn: usize,
    allowance: usize,
    pub work: usize,
}

impl Passes {
    pub fn new(part: Part) -> Self {
        let passes = order::candidates(&part).into_iter().map(Pass::new).collect();
        let allowance = FIRST_WORK * part.len() * part.widest().min(FIRST_WIDTH) as usize;
        Self { variables: part.len(), reach: Reach::new(part), passes, turn: 0, allowance, work: 0 }
    }

    pub fn bytes(&self) -> Bytes {
        self.reach.bytes + self.passes.iter().map(Pass::bytes).sum()
    }

    /// The layers of the first pass to finish, unless all together have done `limit` before that.
    pub fn advance(
        &mut self,
        limit: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Layer>>, Stopped> {
        while self.work < limit {
            if self.turn == self.passes.len() {
                self.next_round();
            }
            let all: Bytes = self.passes.iter().map(Pass::bytes).sum();
            let (has_rivals, pass) = (self.passes.len() > 1, &mut self.passes[self.turn]);
            let (room, before) = (budget.less(all - pass.bytes()), pass.work);
            let allowance = self.allowance.min(before.saturating_add(limit - self.work));
            let result = pass.advance(allowance, &mut self.reach, &room);
            self.work += pass.work - before;
            budget.set_progress(pass.layers.len() as f64 / self.variables as f64);
            match if has_rivals { budget.if_it_fits(result)? } else { Some(result?) } {
                Some(true) => return Ok(Some(std::mem::take(&mut pass.layers))),
                Some(false) => self.turn += usize::from(pass.work > self.allowance),
                None => drop(self.passes.remove(self.turn)),
            }
        }
        Ok(None)
    }

    fn next_round(&mut self) {
        let rivals = self.passes.len();
        self.passes.sort_by_key(|pass| (Reverse(pass.layers.len()), pass.backlog()));
        self.passes.truncate((rivals * 2).div_ceil(3).min(rivals - 1).max(1));
        (self.turn, self.allowance) = (0, self.allowance.saturating_mul(GROWTH));
    }
}

impl Pass {
    fn new(plan: PseudoTree) -> Self {
        let mut states = Interner::new(0);
        states.intern(&[]);
        let settled_bytes = states.bytes();
        let waiting = vec![Front { variable: plan.root, lanes: Vec::new(), states }];
        Self { plan, waiting, current: None, layers: Vec::new(), work: 0, settled_bytes }
    }

    fn bytes(&self) -> Bytes {
        self.settled_bytes
            + self.current.iter().map(|current| current.bytes() + current.step.bytes()).sum()
    }

    /// How many states of the current variable are still to be expanded.
    fn backlog(&self) -> usize {
        self.current
            .as_ref()
            .map_or(0, |current| current.front.states.len() - current.layer.entries.len())
    }

    /// Works until the pass is done, which gives true, or has used its allowance.
    fn advance(
        &mut self,
        allowance: usize,
        reach: &mut Reach,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let mut scratch = [Vec::new(), Vec::new()];
        loop {
            let Some(mut current) = self.current.take().or_else(|| self.start_next(reach)) else {
                return Ok(true);
            };
            let room = budget.less(self.settled_bytes + reach.bytes + current.step.bytes());
            while current.layer.entries.len() < current.front.states.len() {
                if self.work > allowance {
                    self.current = Some(current);
                    return Ok(false);
                }
                self.work = self.work.saturating_add(current.expand_next(&mut scratch, &room)?);
            }
            let Expansion { step, mut layer, below, .. } = current;
            layer.targets.shrink_to_fit();
            for ((descent, states), &variable) in
                step.descents.into_iter().zip(below).zip(&layer.children)
            {
                self.settled_bytes += states.bytes();
                self.waiting.push(Front { variable, lanes: descent.lanes, states });
            }
            self.settled_bytes += layer.bytes();
            self.layers.push(layer);
        }
    }

    fn start_next(&mut self, reach: &mut Reach) -> Option<Expansion> {
        let front = self.waiting.pop()?;
        self.settled_bytes -= front.states.bytes();
        let step = Step::new(front.variable, &front.lanes, &self.plan, reach);
        let children = self.plan.children[front.variable].clone();
        let new_state = |descent: &Descent| Bytes::of::<i32>(2 * descent.lanes.len() + 8);
        Some(Expansion {
            per_value: step.descents.iter().map(new_state).sum(),
            below: step.descents.iter().map(|descent| Interner::new(descent.lanes.len())).collect(),
            layer: Layer {
                variable: front.variable,
                children,
                entries: Vec::new(),
                targets: Vec::new(),
            },
            front,
            step,
        })
    }
}

impl Expansion {
    fn bytes(&self) -> Bytes {
        self.front.states.bytes()
            + self.layer.bytes()
            + self.below.iter().map(Interner::bytes).sum()
    }

    /// Expands one state, and returns the work done.
    fn expand_next(
        &mut self,
        [inherited, pushed]: &mut [Vec<i32>; 2],
        budget: &Budget,
    ) -> Result<usize, Stopped> {
        let (front, step, layer) = (&self.front, &self.step, &self.layer);
        let state = front.states.get(layer.entries.len());
        let (mut low, mut high) = step.range(state);
        // If the state with one value less exists anyway, it stands for all the other values. This
        // turns sums over long ranges into running sums.
        let mut rest = NO_REST;
        if high - low > 1 && !layer.children.is_empty() {
            for (side, amounts, value) in
                [(FALL, [0, step.width - high + 1], high), (RISE, [low + 1, 0], low)]
            {
                if step.has_lane[side] {
                    step.pushes.apply(state, amounts, pushed);
                    if let Some(found) = front.states.find(pushed) {
                        (low, high, rest) = (value, value, found);
                        break;
                    }
                }
            }
        }

        let (values, children, start) =
            ((high - low + 1).max(0) as usize, layer.children.len(), layer.targets.len());
        budget.step()?;
        budget.allow(self.bytes() + self.per_value * values)?;
        // There are no more states than targets, so the states have numbers too.
        u32::try_from(start as u64 + values as u64 * children as u64)
            .map_err(|_| Stopped::OutOfReach)?;
        let targets = start as u32;
        self.layer.entries.push(Entry { low, high, targets, rest });
        self.layer.targets.resize(start + values * children, 0);
        for (child, (descent, states)) in self.step.descents.iter().zip(&mut self.below).enumerate()
        {
            descent.inherit(state, inherited);
            for (value, target) in
                (low..=high).zip(self.layer.targets[start..].chunks_mut(children))
            {
                descent.pushes.apply(inherited, [value, self.step.width - value], pushed);
                target[child] = states.intern(pushed);
            }
        }
        Ok(1 + values * children)
    }
}
