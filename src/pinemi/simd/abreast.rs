//! The search on four small boards at once, each in a seat of the same registers.
//!
//! Every board visits the nodes that it would visit alone, at its own pace. When it is done, the
//! next board takes its seat.

use fearless_simd::{i8x16, i8x64, prelude::*};

use super::bounds::{Bounds, FIXED, RISE, Rules};
use super::choice::choose;
use super::lanes::tally;
use super::layout::{PADDING, SMALL};
use super::register::each;
use super::search::{Search, USUAL_DEPTH};
use super::seats::{SEATS, Seat, Seats};
use crate::pinemi::Board;

const N: usize = 2 * SMALL;

type Registers<S> = [i8x64<S>; N];

/// With empty seats, or in narrower registers that spill to memory, it takes longer than one board
/// after another.
#[inline(always)]
pub fn is_quicker<S: Simd>(_: S, boards: usize) -> bool {
    S::i8s::LEN == i8x64::<S>::LEN && boards >= SEATS
}

#[inline(always)]
pub fn search<S: Simd>(simd: S, boards: &[&Board], limit: u64) -> Vec<Search<SMALL>> {
    let mut searches = Vec::with_capacity(boards.len());
    for board in boards {
        searches.push(Search::new(board));
    }
    let (mut bench, mut waiting) = (Bench::new(simd), 0..searches.len());
    let (mut numbers, mut untried) = ([0; SEATS], [(); SEATS].map(|()| Untried::new()));
    loop {
        for (seat, number) in (Seats::ALL - bench.busy).zip(&mut waiting) {
            bench.admit(seat, &searches[number]);
            numbers[seat.0] = number;
            untried[seat.0].0.clear();
        }
        if bench.busy == Seats::NONE {
            return searches;
        }
        let (rules, busy) = (Rules::new(&bench.codes, bench.sides, bench.totals), bench.busy);
        while bench.busy == busy {
            let Resting { open, solved, broken } = bench.propagate(&rules);
            let lower = bench.branch(open, &rules);
            for seat in open {
                searches[numbers[seat.0]].nodes += 1;
                untried[seat.0].push(seat, &lower);
            }
            for seat in solved | broken {
                let search = &mut searches[numbers[seat.0]];
                if solved.has(seat) {
                    bench.count_solution(seat, search);
                }
                if !untried[seat.0].0.is_empty() && search.backtrack(limit) {
                    untried[seat.0].pop(seat, &mut bench.bounds);
                } else {
                    bench.busy = bench.busy - seat.only();
                }
            }
        }
    }
}

/// What the seats hold. An empty one is swept with the others, to no effect.
struct Bench<S: Simd> {
    codes: Registers<S>,
    sides: i8x64<S>,
    totals: i8x64<S>,
    /// Always on the side of the rises.
    bounds: Bounds<i8x64<S>, N>,
    busy: Seats,
}

/// The seats in which another sweep would tell nothing new.
struct Resting {
    open: Seats,
    solved: Seats,
    broken: Seats,
}

impl<S: Simd> Bench<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let (codes, zero) = ([i8x64::splat(simd, PADDING); N], i8x64::splat(simd, 0));
        Self { codes, sides: zero, totals: zero, bounds: Bounds::new(&codes), busy: Seats::NONE }
    }

    #[inline(always)]
    fn admit(&mut self, seat: Seat, search: &Search<SMALL>) {
        let simd = self.sides.simd;
        seat.put(&each!(k => search.cells.halves(simd, k / 2)[k % 2]), &mut self.codes);
        let (mask, start) = (seat.only().mask(simd), Bounds::new(&self.codes));
        self.bounds.narrowed = each!(k => mask.select(start.narrowed[k], self.bounds.narrowed[k]));
        self.bounds.moved = each!(k => mask.select(start.moved[k], self.bounds.moved[k]));
        self.sides = mask.select(i8x64::splat(simd, search.side), self.sides);
        self.totals = mask.select(i8x64::splat(simd, search.total), self.totals);
        self.busy = self.busy | seat.only();
    }

    /// Sweeps until half the boards are at rest: to serve fewer costs more than to let them wait. A
    /// broken one stays so, as `narrowed` only grows. The sweeps come in pairs, so that all seats
    /// keep to the same side.
    #[inline(always)]
    fn propagate(&mut self, rules: &Rules<i8x64<S>, N>) -> Resting {
        let (bounds, busy) = (&mut self.bounds, self.busy);
        loop {
            // It is so already, but the compiler then knows which thresholds each sweep reads.
            bounds.side = RISE;
            let before = tally(&bounds.moved);
            bounds.sweep(rules);
            bounds.sweep(rules);
            // `FIXED` is all the bits that a range can have.
            let any = bounds.narrowed.iter().fold(bounds.narrowed[0], |a, &b| a | b);
            let broken = busy & Seats::with_any(any.simd_gt(FIXED));
            let moving = (busy & Seats::with_any(tally(&bounds.moved).simd_gt(before))) - broken;
            if 2 * moving.len() <= busy.len() {
                let all = bounds.narrowed.iter().fold(bounds.narrowed[0], |a, &b| a & b);
                let (settled, open) = (busy - moving - broken, Seats::with_any(all.simd_lt(FIXED)));
                return Resting { open: settled & open, solved: settled - open, broken };
            }
        }
    }

    /// Takes the first branch in each of the seats, and returns the others. Those lower an upper
    /// bound, so their rises are the present ones.
    #[inline(always)]
    fn branch(&mut self, open: Seats, rules: &Rules<i8x64<S>, N>) -> [Registers<S>; 2] {
        let cells = choose(rules, &self.bounds, open.mask(self.sides.simd));
        let (rises, [highest, lower]) = (self.bounds.moved, self.bounds.branch(&cells));
        self.bounds = highest;
        [lower.narrowed, rises]
    }

    #[inline(always)]
    fn count_solution(&self, seat: Seat, search: &mut Search<SMALL>) {
        search.count += 1;
        let numbers = each!(k => self.codes[k].max(self.bounds.moved[k]));
        for (group, [even, odd]) in numbers.as_chunks().0.iter().enumerate() {
            search.cells.set_halves(group, (seat.take(even), seat.take(odd)));
        }
    }
}

/// The stack of one seat's branches. Each is `N` halves of what is narrowed, and `N` of the rises.
struct Untried<S: Simd>(Vec<i8x16<S>>);

impl<S: Simd> Untried<S> {
    fn new() -> Self {
        Self(Vec::with_capacity(USUAL_DEPTH * 2 * N))
    }

    #[inline(always)]
    fn push(&mut self, seat: Seat, branch: &[Registers<S>; 2]) {
        self.0.extend(branch.as_flattened().iter().map(|register| seat.take(register)));
    }

    #[inline(always)]
    fn pop(&mut self, seat: Seat, bounds: &mut Bounds<i8x64<S>, N>) {
        let rest = self.0.len() - 2 * N;
        let branch = self.0[rest..].as_chunks().0;
        seat.put(&branch[0], &mut bounds.narrowed);
        seat.put(&branch[1], &mut bounds.moved);
        self.0.truncate(rest);
    }
}
