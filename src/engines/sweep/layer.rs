//! Where each value of one variable leads from each state, and how weights flow through that.
//!
//! As the variable rises, a state moves along a straight line. Where many states share stretches
//! of a line, each point is followed once, and weights pass by running sums. So a wide variable
//! costs its states and not their product with its values.

use std::borrow::Borrow;
use std::ops::Range;

use super::step::{Layout, Step};
use crate::base::bytes::Bytes;
use crate::base::interner::Interner;
use crate::base::ring::Ring;
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

/// Lines pay once the states have more values than this on average.
const FEW_VALUES: u64 = 4;
/// Finding a state's values, and its line.
const PER_STATE: Work = 1;
const PER_LINE: Work = 5;
/// A state or a point, with its share of the tables.
const PER_ITEM: Bytes = Bytes(48);

pub type States = Interner<u64>;

/// The values that one state allows.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub first: i64,
    pub values: u64,
    /// The point that the first leads to. The others follow it, unless the layer is flat.
    start: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// All values of a state lead to one point, as the variable only closes rows.
    Flat,
    /// Each value of each state has a point of its own.
    Apart,
    Lines,
}

pub struct Layer {
    pub shape: Shape,
    /// By state.
    pub spans: Vec<Span>,
    /// The next state at each point.
    pub points: Vec<u32>,
    pub next_states: usize,
}

/// A layer whose points are numbered, and not yet followed.
pub struct Draft {
    layer: Layer,
    /// On lines, the states in the order of their points.
    order: Vec<u32>,
    pub points: u64,
}

impl Draft {
    /// The most that `new` takes.
    pub fn work(step: &Step, states: &States) -> Work {
        let has_lines = step.width as u64 >= FEW_VALUES && !step.targets.is_empty();
        let forms = (step.checks.len() + step.targets.len()) as Work;
        states.len() as Work * (PER_STATE + forms / 4 + if has_lines { PER_LINE } else { 0 })
    }

    pub fn new(
        (step, layout): (&Step, Layout),
        states: &States,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        budget.allow(PER_ITEM * states.len())?;
        let span = |state| {
            let [first, last] = step.values(layout, states.get(state));
            Span { first, values: (last - first + 1).max(0) as u64, start: 0 }
        };
        let spans = Vec::from_iter((0..states.len()).map(span));
        let values = spans.iter().map(|span| span.values).fold(0, u64::saturating_add);
        let shape = match values > FEW_VALUES * spans.len() as u64 {
            _ if step.targets.is_empty() => Shape::Flat,
            true => Shape::Lines,
            false => Shape::Apart,
        };
        let layer = Layer { shape, spans, points: Vec::new(), next_states: 0 };
        let mut draft = Self { layer, order: Vec::new(), points: 0 };
        if shape == Shape::Lines {
            draft.join(step, layout, states, budget)?;
            return Ok(draft);
        }
        for span in &mut draft.layer.spans {
            span.start = draft.points as u32;
            let points = if shape == Shape::Flat { span.values.min(1) } else { span.values };
            draft.points = draft.points.saturating_add(points);
        }
        Ok(draft)
    }

    /// Numbers the points line by line.
    fn join(
        &mut self,
        step: &Step,
        layout: Layout,
        states: &States,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let mut line = vec![0; layout.words + step.forms().count()];
        budget.allow((PER_ITEM * 2 + Bytes::of::<u64>(3 * line.len())) * states.len())?;
        let (mut lines, mut stretches) = (Interner::new(line.len()), Vec::new());
        let lead = &step.targets[0].form;
        for (span, index) in self.layer.spans.iter().zip(0..).filter(|it| it.0.values > 0) {
            budget.step()?;
            let (state, (kept, moved)) =
                (states.get(index as usize), line.split_at_mut(layout.words));
            step.keep(layout, state, kept);
            // The place on the line at which the variable is 0.
            let origin = lead.base(layout, state).div_euclid(lead.weight);
            for (at_0, form) in moved.iter_mut().zip(step.forms()) {
                // Lines that agree in 64 bits are the same wherever their fields are in range.
                *at_0 =
                    form.base(layout, state).wrapping_sub(form.weight.wrapping_mul(origin)) as u64;
            }
            stretches.push((lines.intern(&line), origin + span.first, index));
        }
        stretches.sort();
        // The line in hand, and the place after its last point so far.
        let (mut line, mut end) = (None, 0);
        for (own, place, state) in stretches {
            let Span { values, .. } = self.layer.spans[state as usize];
            let known = if line == Some(own) { (end - place).max(0) } else { 0 };
            self.layer.spans[state as usize].start = (self.points - known as u64) as u32;
            if known < values as i64 {
                self.order.push(state);
                self.points = self.points.saturating_add(values - known as u64);
                (line, end) = (Some(own), place + values as i64);
            }
        }
        Ok(())
    }

    pub fn bytes(&self) -> Bytes {
        self.layer.bytes() + Bytes::held(&self.order)
    }

    /// Follows each point to its state.
    pub fn finish(
        self,
        (step, layout): (&Step, Layout),
        states: &States,
        budget: &Budget,
    ) -> Result<(Layer, States), Stopped> {
        let points = self.points as usize;
        let budget = &budget.reserve(self.bytes() + Bytes::of::<u32>(points))?;
        let Self { mut layer, order, .. } = self;
        let (mut found, mut next) = (States::new(layout.words), vec![0; layout.words]);
        found.reserve(states.len().min(points));
        layer.points.reserve_exact(points);
        let unordered = 0..if layer.shape == Shape::Lines { 0 } else { states.len() };
        for state in order.into_iter().map(|state| state as usize).chain(unordered) {
            let (span, state) = (layer.spans[state], states.get(state));
            for point in layer.points.len()..layer.stretch(&span).end {
                let value = span.first + (point - span.start as usize) as i64;
                if point % 64 == 0 {
                    budget.step()?;
                    budget.allow(found.bytes())?;
                }
                step.follow(layout, (state, value), &mut next, |_, _| {});
                layer.points.push(found.intern(&next));
            }
        }
        layer.next_states = found.len();
        Ok((layer, found))
    }
}

impl Layer {
    pub fn bytes(&self) -> Bytes {
        Bytes::of::<Self>(2) + Bytes::held(&self.spans) + Bytes::held(&self.points)
    }

    /// How many numbers a pass holds for a moment, besides those of the states.
    pub fn scratch(&self) -> usize {
        if self.shape == Shape::Lines { 2 * self.points.len() } else { 0 }
    }

    /// The points of a span.
    pub fn stretch(&self, span: &Span) -> Range<usize> {
        let points = if self.shape == Shape::Flat { span.values.min(1) } else { span.values };
        span.start as usize..span.start as usize + points as usize
    }

    /// Each state with each of its values, and the next state.
    pub fn moves(&self) -> impl Iterator<Item = (usize, i64, usize)> {
        let stride = usize::from(self.shape != Shape::Flat);
        self.spans.iter().enumerate().flat_map(move |(state, span)| {
            let next = move |index| self.points[span.start as usize + index * stride] as usize;
            (0..span.values).map(move |it| (state, span.first + it as i64, next(it as usize)))
        })
    }

    /// How many values lead to each point of a span.
    pub fn repeats(&self, span: &Span) -> u64 {
        if self.shape == Shape::Flat { span.values } else { 1 }
    }

    /// Tells of each point how many ways lead there, given those that lead to each state.
    pub fn reach<R: Ring>(
        &self,
        ring: R,
        ways: &[R::Value],
        mut visit: impl FnMut(usize, &R::Value),
    ) {
        let spans = self.spans.iter().zip(ways).filter(|(span, _)| span.values > 0);
        if self.shape != Shape::Lines {
            for (span, ways) in spans {
                let repeated = (self.repeats(span) > 1)
                    .then(|| ring.multiply(ways, &ring.of(span.values.into())));
                self.stretch(span)
                    .for_each(|point| visit(point, repeated.as_ref().unwrap_or(ways)));
            }
            return;
        }
        // What sets in at each point, and what ends after it.
        let mut changes = vec![<[R::Value; 2]>::default(); self.points.len()];
        for (span, ways) in spans {
            ring.add(&mut changes[self.stretch(span).start][0], ways);
            ring.add(&mut changes[self.stretch(span).end - 1][1], ways);
        }
        let mut running = R::Value::default();
        for (point, [gained, lost]) in changes.into_iter().enumerate() {
            ring.add(&mut running, &gained);
            visit(point, &running);
            ring.subtract(&mut running, &lost);
        }
    }

    /// The ways that lead to each next state.
    pub fn forward<R: Ring>(&self, ring: R, ways: &[R::Value]) -> Vec<R::Value> {
        let mut next = vec![R::Value::default(); self.next_states];
        self.reach(ring, ways, |point, ways| {
            ring.add(&mut next[self.points[point] as usize], ways)
        });
        next
    }

    /// What each point leads to, among some values by next state.
    pub fn at_points<'a, V: Clone>(
        &'a self,
        values: &'a [V],
    ) -> impl ExactSizeIterator<Item = &'a V> + Clone {
        self.points.iter().map(|&state| &values[state as usize])
    }

    /// The sums of the points' weights before each, and over all.
    pub fn running<R: Ring>(
        ring: R,
        weights: impl ExactSizeIterator<Item: Borrow<R::Value>>,
    ) -> Vec<R::Value> {
        let (mut sums, mut sum) = (Vec::with_capacity(weights.len() + 1), R::Value::default());
        sums.push(sum.clone());
        for weight in weights {
            ring.add(&mut sum, weight.borrow());
            sums.push(sum.clone());
        }
        sums
    }

    /// The weight of all that a state leads to, given the `running` sums.
    pub fn weight<R: Ring>(&self, ring: R, span: &Span, running: &[R::Value]) -> R::Value {
        let Range { start, end } = self.stretch(span);
        let mut weight = running[end].clone();
        ring.subtract(&mut weight, &running[start]);
        match self.repeats(span) {
            ..=1 => weight,
            repeats => ring.multiply(&weight, &ring.of(repeats.into())),
        }
    }
}
