//! Counts a few variables with huge ranges, one bit at a time.
//!
//! Write each variable as 2q + r. Every choice of the bits r leaves a difference system in q with
//! half the ranges, and few of those systems differ, so each is counted once.

use dashu_int::UBig;
use foldhash::HashMap;

use super::super::part::{Part, RISE};
use crate::bytes::Bytes;
use crate::ring::Ring;
use crate::rng::Rng;
use crate::{Budget, Stopped};

/// With more variables than this, the choices of bits alone would take years.
const MAX_VARIABLES: usize = 24;

/// A difference-bound matrix: row i and column j hold the greatest `x[i] - x[j]`. Node 0 is zero,
/// and every lower bound is 0.
type Matrix = Box<[i128]>;

pub struct Halving<V> {
    nodes: usize,
    whole: Matrix,
    counts: HashMap<Matrix, V>,
    pub count: V,
    pub bytes: Bytes,
}

impl<V: Clone + Default> Halving<V> {
    pub fn new(ring: impl Ring<Value = V>, part: &Part, budget: &Budget) -> Result<Self, Stopped> {
        if part.len() > MAX_VARIABLES {
            return Err(Stopped::OutOfReach);
        }
        let nodes = part.len() + 1;
        let width = |node: usize| node.checked_sub(1).map_or(0, |variable| part.widths[variable]);
        let mut whole: Matrix = (0..nodes * nodes)
            .map(|at| if at % (nodes + 1) == 0 { 0 } else { width(at / nodes) })
            .collect();
        for (from, pushes) in part.pushes[RISE].iter().enumerate() {
            pushes.iter().for_each(|push| whole[(from + 1) * nodes + push.to + 1] = push.slack);
        }
        close(&mut whole, nodes);
        let mut halving = Self {
            nodes,
            whole: whole.clone(),
            counts: HashMap::default(),
            count: V::default(),
            bytes: Bytes::ZERO,
        };
        halving.count = halving.count_of(ring, &whole, budget)?;
        Ok(halving)
    }

    /// Recurses once for each bit of the widest range.
    fn count_of(
        &mut self,
        ring: impl Ring<Value = V>,
        matrix: &[i128],
        budget: &Budget,
    ) -> Result<V, Stopped> {
        let (mut count, mut half) =
            (if is_point(matrix) { ring.of(1) } else { V::default() }, matrix.to_vec());
        let mut lows = vec![0; self.nodes];
        for bits in choices(matrix, self.nodes) {
            budget.step()?;
            if halve(matrix, bits, &mut half, &mut lows) {
                match self.counts.get(&half[..]) {
                    Some(known) => ring.add(&mut count, known),
                    None => ring.add(&mut count, &self.count_of(ring, &half, budget)?),
                }
            }
        }
        // A map that is doubling has up to four slots for each entry.
        self.bytes += Bytes::block::<i128>(matrix.len())
            + Bytes::of::<(Matrix, V)>(4)
            + ring.heap_bytes(&count);
        budget.allow(self.bytes)?;
        self.counts.insert(matrix.into(), count.clone());
        Ok(count)
    }
}

impl Halving<UBig> {
    pub fn draw(&self, rng: &mut Rng) -> Vec<i128> {
        let mut index = rng.below_big(&self.count);
        let (mut matrix, mut half) = (self.whole.clone(), self.whole.clone());
        let (mut values, mut lows, mut scale) = (vec![0; self.nodes], vec![0; self.nodes], 1);
        while !is_point(&matrix) {
            for bits in choices(&matrix, self.nodes) {
                if !halve(&matrix, bits, &mut half, &mut lows) {
                    continue;
                }
                if index < self.counts[&half] {
                    (0..self.nodes).for_each(|node| {
                        values[node] += scale * (2 * lows[node] + bit(bits, node))
                    });
                    break;
                }
                index -= &self.counts[&half];
            }
            std::mem::swap(&mut matrix, &mut half);
            scale *= 2;
        }
        values.split_off(1)
    }
}

fn is_point(matrix: &[i128]) -> bool {
    matrix.iter().all(|&gap| gap == 0)
}

/// The choices of a last bit for each node, of which node 0 has none. A single point has no choice.
fn choices(matrix: &[i128], nodes: usize) -> impl Iterator<Item = u32> + use<> {
    (0..if is_point(matrix) { 0 } else { 1 << nodes }).step_by(2)
}

fn bit(bits: u32, node: usize) -> i128 {
    (bits >> node & 1).into()
}

/// Writes the system that these last bits leave, moved down by `lows`. False if it has no solution.
fn halve(matrix: &[i128], bits: u32, half: &mut [i128], lows: &mut [i128]) -> bool {
    // With the size known when compiling, the loops unroll.
    match lows.len() {
        4 => halve_sized(4, matrix, bits, half, lows),
        5 => halve_sized(5, matrix, bits, half, lows),
        6 => halve_sized(6, matrix, bits, half, lows),
        nodes => halve_sized(nodes, matrix, bits, half, lows),
    }
}

#[inline(always)]
fn halve_sized(
    nodes: usize,
    matrix: &[i128],
    bits: u32,
    half: &mut [i128],
    lows: &mut [i128],
) -> bool {
    let (matrix, half, lows) =
        (&matrix[..nodes * nodes], &mut half[..nodes * nodes], &mut lows[..nodes]);
    for i in 0..nodes {
        (0..nodes).for_each(|j| {
            half[i * nodes + j] = (matrix[i * nodes + j] - bit(bits, i) + bit(bits, j)) >> 1
        });
    }
    if !close(half, nodes) {
        return false;
    }
    (0..nodes).for_each(|node| lows[node] = -half[node]);
    for i in 0..nodes {
        (0..nodes).for_each(|j| half[i * nodes + j] += lows[j] - lows[i]);
    }
    true
}

/// Floyd and Warshall's method, so that equal systems have equal matrices. False on a negative
/// cycle.
#[inline(always)]
fn close(matrix: &mut [i128], nodes: usize) -> bool {
    for via in 0..nodes {
        for i in 0..nodes {
            let first_leg = matrix[i * nodes + via];
            for j in (0..nodes).filter(|&j| i != via && j != via) {
                matrix[i * nodes + j] =
                    matrix[i * nodes + j].min(first_leg + matrix[via * nodes + j]);
            }
            if matrix[i * nodes + i] < 0 {
                return false;
            }
        }
    }
    true
}
