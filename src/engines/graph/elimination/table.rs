//! The table of one step: for each way to set its scope, the ways to set all that is summed out.
//!
//! Only differences matter, so the axes are the differences along a spanning tree of the scope. An
//! entry's place is then linear in the nodes' values, and the same for any shift of them. That is
//! what keeps the tables of a long strip as small as its first.

use std::ops::RangeInclusive;

use super::plan::Step;
use crate::base::bytes::Bytes;
use crate::base::ring::Ring;
use crate::{Budget, Stopped};

/// How many entries are written between two looks at the budget.
pub const BATCH: usize = 1024;

/// An entry's place is `base` plus each value times its stride, in wrapping arithmetic.
#[derive(Default)]
pub struct Table<V> {
    pub base: usize,
    /// For each node of the step's scope.
    pub strides: Vec<usize>,
    pub entries: Vec<V>,
    pub bytes: Bytes,
}

pub fn moved(place: usize, value: i128, stride: usize) -> usize {
    place.wrapping_add((value as usize).wrapping_mul(stride))
}

/// An input table, as a step sees it.
struct Input<'a, V> {
    table: &'a Table<V>,
    /// For the step's shared nodes, and for its own.
    strides: Vec<usize>,
    stride: usize,
    /// Where its entries lie for the shared nodes' values.
    place: usize,
}

/// The weight of each value of a step's node: the product of the inputs.
pub struct Weights<'a, R: Ring> {
    ring: R,
    inputs: Vec<Input<'a, R::Value>>,
}

impl<'a, R: Ring> Weights<'a, R> {
    pub fn new(ring: R, step: &Step, steps: &[Step], tables: &'a [Table<R::Value>]) -> Self {
        let input = |&index: &usize| {
            let (scope, table) = (&steps[index].scope, &tables[index]);
            let stride = |node: &usize| {
                scope.iter().position(|other| other == node).map_or(0, |at| table.strides[at])
            };
            let strides = step.scope[..step.shared].iter().map(stride).collect();
            Input { table, strides, stride: stride(&step.node), place: 0 }
        };
        Self { ring, inputs: step.inputs.iter().map(input).collect() }
    }

    /// Takes the values of the shared nodes, which must suit the step's matrix.
    pub fn set(&mut self, values: &[i128]) {
        for input in &mut self.inputs {
            let terms = values.iter().zip(&input.strides);
            input.place = terms
                .fold(input.table.base, |place, (&value, &stride)| moved(place, value, stride));
        }
    }

    /// For each input, the place of its entry at a value of the node, and the entry.
    #[inline]
    pub fn entries(&self, value: i128) -> impl DoubleEndedIterator<Item = (usize, &'a R::Value)> {
        self.inputs.iter().map(move |input| {
            let place = moved(input.place, value, input.stride);
            (place, &input.table.entries[place])
        })
    }

    /// Like `add`, but in place of what `sum` held.
    #[inline]
    fn assign(&self, value: i128, sum: &mut R::Value) {
        if let [only] = &self.inputs[..] {
            return sum.clone_from(&only.table.entries[moved(only.place, value, only.stride)]);
        }
        *sum = R::Value::default();
        self.add(value, sum);
    }

    #[inline]
    pub fn add(&self, value: i128, sum: &mut R::Value) {
        let ring = self.ring;
        let entry = |input: &Input<'a, R::Value>| {
            &input.table.entries[moved(input.place, value, input.stride)]
        };
        match &self.inputs[..] {
            [] => ring.add(sum, &ring.of(1)),
            [only] => ring.add(sum, entry(only)),
            [first, second, others @ ..] => {
                let pair = ring.multiply(entry(first), entry(second));
                ring.add(
                    sum,
                    &others
                        .iter()
                        .fold(pair, |product, other| ring.multiply(&product, entry(other))),
                );
            }
        }
    }
}

/// The values that a member of a step's matrix can take, given those of the first few.
#[inline]
pub fn window(step: &Step, member: usize, values: &[i128]) -> RangeInclusive<i128> {
    let (mut low, mut high) = (i128::MIN, i128::MAX);
    for (other, value) in values.iter().enumerate() {
        low = low.max(value - step.matrix.gap(other, member));
        high = high.min(value + step.matrix.gap(member, other));
    }
    debug_assert!(low <= high, "the matrix is closed");
    low..=high
}

/// Visits the values of the scope that suit each other. The other entries stay 0.
struct Summation<'a, R: Ring> {
    ring: R,
    step: &'a Step,
    weights: Weights<'a, R>,
    table: Table<R::Value>,
    values: Vec<i128>,
    /// Running sums of the weights, from the value `first` on. The scope's other nodes only cut
    /// a window out of them.
    sums: Vec<R::Value>,
    first: i128,
    /// The latest of the sums. Those after it are left from the window before.
    total: R::Value,
    unchecked: usize,
    budget: &'a Budget,
}

impl<V: Clone + Default> Table<V> {
    pub fn fill<R: Ring<Value = V>>(
        step: &Step,
        weights: Weights<R>,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (mut base, mut strides, mut size) = (0, vec![0usize; step.scope.len()], 1usize);
        for arm in step.matrix.spanning_tree(&Vec::from_iter(0..step.scope.len())).iter().rev() {
            base = moved(base, -arm.low, size);
            strides[arm.node] = strides[arm.node].wrapping_add(size);
            strides[arm.parent] = strides[arm.parent].wrapping_sub(size);
            size *= arm.values as usize;
        }
        let bytes = Bytes::block::<V>(size);
        budget.allow(bytes)?;
        let table = Self { base, strides, entries: vec![V::default(); size], bytes };
        let (ring, values, sums) = (weights.ring, vec![0], vec![V::default()]);
        let mut summation = Summation {
            ring,
            step,
            weights,
            table,
            values,
            sums,
            first: 0,
            total: V::default(),
            unchecked: 0,
            budget,
        };
        let node = window(step, step.scope.len(), &[0]);
        summation.visit(base, *node.start(), *node.end())?;
        summation.check()?;
        Ok(summation.table)
    }
}

impl<R: Ring> Summation<'_, R> {
    /// With some of the scope set, which puts the entry at `place` and the node in `low..=high`.
    fn visit(&mut self, place: usize, low: i128, high: i128) -> Result<(), Stopped> {
        let (step, member) = (self.step, self.values.len());
        let (node, is_last) = (step.scope.len(), member + 1 == step.scope.len());
        if member == step.shared && !step.inputs.is_empty() {
            self.weights.set(&self.values);
            if member < node {
                self.accumulate(low, high)?;
            }
        }
        if member == node {
            return self.write(place, low, high);
        }
        let (below, above) = (step.matrix.gap(member, node), step.matrix.gap(node, member));
        let (first, last) = window(step, member, &self.values).into_inner();
        self.values.push(0);
        for value in first..last + 1 {
            self.values[member] = value;
            let place = moved(place, value, self.table.strides[member]);
            let (low, high) = (low.max(value - below), high.min(value + above));
            if is_last && step.shared < node {
                self.write(place, low, high)
            } else {
                self.visit(place, low, high)
            }?;
        }
        self.values.pop();
        Ok(())
    }

    fn accumulate(&mut self, low: i128, high: i128) -> Result<(), Stopped> {
        self.first = low;
        // The earlier sums are overwritten, as allocating big numbers takes longer than adding them.
        self.sums.truncate((high - low) as usize + 2);
        for (index, value) in (1..).zip(low..high + 1) {
            if value == low {
                self.weights.assign(value, &mut self.total);
            } else {
                self.weights.add(value, &mut self.total);
            }
            match self.sums.get_mut(index) {
                Some(old) => old.clone_from(&self.total),
                None => self.sums.push(self.total.clone()),
            }
            self.count_work(1)?;
        }
        Ok(())
    }

    #[inline]
    fn write(&mut self, place: usize, low: i128, high: i128) -> Result<(), Stopped> {
        let (ring, entry) = (self.ring, &mut self.table.entries[place]);
        let mut work = 1;
        if self.step.inputs.is_empty() {
            *entry = ring.of((high - low + 1) as u128);
        } else if self.step.shared == self.step.scope.len() {
            (low..high + 1).for_each(|value| self.weights.add(value, entry));
            work += (high - low) as usize;
        } else {
            entry.clone_from(&self.sums[(high + 1 - self.first) as usize]);
            if low > self.first {
                ring.subtract(entry, &self.sums[(low - self.first) as usize]);
            }
        }
        self.table.bytes += ring.heap_bytes(entry);
        self.count_work(work)
    }

    #[inline]
    fn count_work(&mut self, entries: usize) -> Result<(), Stopped> {
        self.unchecked += entries;
        if self.unchecked < BATCH { Ok(()) } else { self.check() }
    }

    fn check(&mut self) -> Result<(), Stopped> {
        self.unchecked = 0;
        let last = self.sums.last().map_or(Bytes::ZERO, |sum| self.ring.heap_bytes(sum));
        let largest = last.max(self.ring.heap_bytes(&self.total));
        self.budget.step()?;
        self.budget.allow(self.table.bytes + Bytes::held(&self.sums) + largest * self.sums.len())
    }
}
