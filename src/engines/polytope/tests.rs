//! Both searches against brute force, and the cones on several threads.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::branching::Branching;
use super::cones::{Cone, Found, Groups, Halt, Measures, Polytope};
use super::lattice::Lattice;
use super::points::Points;
use super::problem::{Problem, Range, Row};
use crate::Budget;
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::engines::portfolio::{Progress, Work};

fn between(rng: &mut Rng, low: i64, high: i64) -> i64 {
    low + rng.below(high.abs_diff(low) + 1) as i64
}

/// Its rows hold near one point.
fn random_problem(rng: &mut Rng, max_width: i64) -> Problem {
    let range = |rng: &mut Rng| {
        let low = between(rng, -3, 3);
        Range { low, high: low + between(rng, 1, max_width) }
    };
    let ranges = Vec::from_iter((0..2 + rng.index(4)).map(|_| range(rng)));
    let near = Vec::from_iter(ranges.iter().map(|range| between(rng, range.low, range.high)));
    let weights = [&[1, -1][..], &[1, -1, 2, -3, 5], &[6, -10, 15, 1]][rng.index(3)];
    let row = |rng: &mut Rng| {
        let first = rng.index(near.len() - 1);
        let last = first + 1 + rng.index(near.len() - first - 1);
        let weight = |rng: &mut Rng| weights[rng.index(weights.len())];
        let terms = Vec::from_iter((first..=last).map(|variable| (variable, weight(rng))));
        let total = terms.iter().map(|&(it, weight)| weight * near[it]).sum::<i64>();
        let low = total - between(rng, -1, 4) / 2 + i64::from(rng.index(9) == 0);
        let limits = match rng.index(4) {
            0 => [Some(low), None],
            1 => [None, Some(total)],
            2 => [Some(low), Some(low + between(rng, 0, max_width))],
            _ => [Some(low.max(total)); 2],
        };
        Row { terms, limits: limits.map(|limit| limit.map(Into::into)) }
    };
    Problem { rows: (0..1 + rng.index(4)).map(|_| row(rng)).collect(), ranges }
}

fn brute_force(problem: &Problem) -> Vec<Vec<i64>> {
    let mut points = vec![Vec::new()];
    for range in &problem.ranges {
        let longer =
            |point: Vec<i64>| (range.low..=range.high).map(move |it| [&point[..], &[it]].concat());
        points = points.into_iter().flat_map(longer).collect();
    }
    let meets = |point: &[i64], Row { terms, limits: [low, high] }: &Row| {
        let total = terms.iter().map(|&(it, weight)| weight * point[it]).sum::<i64>().into();
        low.iter().all(|low| *low <= total) && high.iter().all(|high| total <= *high)
    };
    points.retain(|point| problem.rows.iter().all(|row| meets(point, row)));
    points
}

#[test]
fn branches_and_slices_list_each_point_once() {
    let (mut rng, budget) = (Rng::new(3), Budget::default());
    for _ in 0..1000 {
        let problem = random_problem(&mut rng, 4);
        let mut branching = Branching::new(&problem, &budget).unwrap();
        let mut listed =
            Vec::from_iter(std::iter::from_fn(|| branching.as_mut()?.next(&budget).unwrap()));
        listed.sort();
        assert_eq!(listed, brute_force(&problem), "{problem:?}");

        let lattice = Lattice::of(&problem, &budget).unwrap();
        let mut slices = lattice.map(|it| Points::new(it, problem.len(), &budget).unwrap());
        let mut sliced =
            Vec::from_iter(std::iter::from_fn(|| slices.as_mut()?.next(&budget).unwrap()));
        sliced.sort();
        assert_eq!(sliced, listed, "{problem:?}");
    }
}

/// A binary tree of vertices without cones, whose leaves may halt in the first perturbation.
struct Tree {
    seed: u64,
    leaves: AtomicU32,
    halt: fn(u32) -> Option<Halt>,
}

impl Polytope for Tree {
    type Vertex = u32;

    fn measures(&self) -> Measures {
        Measures { dimension: 1, bits: 1, step: 5000, repeats_sizes: false, vertex_bytes: Bytes(4) }
    }

    fn perturb(&mut self, seed: u64, _: &Budget) -> Result<Option<u32>, Halt> {
        self.seed = seed;
        Ok(Some(0))
    }

    fn visit(&self, depth: u32, _: &mut Cone, stack: &mut Vec<u32>) -> Result<Found, Halt> {
        if depth < 8 {
            stack.extend([depth + 1; 2]);
        } else if let Some(halt) =
            (self.halt)(self.leaves.fetch_add(1, Relaxed)).filter(|_| self.seed == 0)
        {
            return Err(halt);
        }
        Ok(Found::Pieces(0))
    }
}

fn finishes(halt: fn(u32) -> Option<Halt>) -> bool {
    let budget = Budget::default().with_threads(4);
    let mut sum = Groups::search(Tree { seed: 0, leaves: 0.into(), halt }, &budget).unwrap();
    matches!(sum.advance(Work::MAX, &budget), Ok(Progress::Counted(_)))
}

#[test]
fn it_does_not_matter_which_halt_a_thread_meets_first() {
    assert!(finishes(|leaf| Some(if leaf == 0 { Halt::Tie } else { Halt::Unsuited })));
    assert!(finishes(|leaf| Some(if leaf == 0 { Halt::Unsuited } else { Halt::Tie })));
}

#[test]
#[should_panic = "one worker"]
fn a_panic_in_one_worker_ends_them_all() {
    finishes(|leaf| if leaf == 100 { panic!("one worker") } else { None });
}
