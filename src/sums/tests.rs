//! Each method on its own, against brute force and against the others.

use dashu_int::UBig;

use super::branching::Branching;
use super::problem::{Problem, Range, Row};
use super::race::{Kind, Limits, Race, Winner};
use super::sample::Sampler;
use crate::Budget;
use crate::base::rng::Rng;
use crate::work::Progress;

fn between(rng: &mut Rng, low: i64, high: i64) -> i64 {
    low + rng.below(high.abs_diff(low) + 1) as i64
}

/// Its rows hold near one point. With `intervals`, each is a run of ones, so all pivots are ±1.
fn random_problem(rng: &mut Rng, max_width: i64, intervals: bool) -> Problem {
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
        let weight = |rng: &mut Rng| if intervals { 1 } else { weights[rng.index(weights.len())] };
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

fn count_by(kind: Kind, problem: &Problem, budget: &Budget) -> Option<UBig> {
    match Race::new(problem, None, Limits::WHOLE).only(kind).run(budget).unwrap() {
        Progress::Counted((count, _)) => Some(count),
        _ => None,
    }
}

#[test]
fn every_method_counts_like_brute_force() {
    let (mut rng, mut suited) = (Rng::new(1), [0; 4]);
    for round in 0..1500 {
        let problem = random_problem(&mut rng, 4, round % 3 == 0);
        let (expected, budget) = (brute_force(&problem).len(), Budget::default());
        let kinds = [Kind::Spanning, Kind::Tally, Kind::Cones, Kind::Cases];
        for (kind, suited) in kinds.into_iter().zip(&mut suited) {
            let count = count_by(kind, &problem, &budget);
            assert!(count.is_some() || kind == Kind::Spanning, "{kind:?} {problem:?}");
            assert!(count.iter().all(|count| *count == expected.into()), "{kind:?} {problem:?}");
            *suited += usize::from(count.is_some());
        }
    }
    assert!(suited.iter().all(|&times| times > 700), "{suited:?}");
}

#[test]
fn cones_and_the_search_agree_beyond_brute_force() {
    let mut rng = Rng::new(2);
    for round in 0..400 {
        let problem = random_problem(&mut rng, 40, round % 2 == 0);
        let budget = Budget::default().with_threads(1 + round % 3);
        let [cones, tally] = [Kind::Cones, Kind::Tally].map(|it| count_by(it, &problem, &budget));
        assert_eq!(cones.unwrap(), tally.unwrap(), "{problem:?}");
    }
}

#[test]
fn branch_and_bound_lists_each_point_once() {
    let (mut rng, budget) = (Rng::new(3), Budget::default());
    for _ in 0..1000 {
        let problem = random_problem(&mut rng, 4, false);
        let mut branching = Branching::new(&problem, &budget).unwrap();
        let mut listed =
            Vec::from_iter(std::iter::from_fn(|| branching.as_mut()?.next(&budget).unwrap()));
        listed.sort();
        assert_eq!(listed, brute_force(&problem), "{problem:?}");
    }
}

#[test]
fn halving_and_rejection_draw_uniformly() {
    let (mut rng, budget, mut tested) = (Rng::new(4), Budget::default(), 0);
    while tested < 24 {
        let problem = random_problem(&mut rng, 5, false);
        let points = brute_force(&problem);
        if !(3..9).contains(&points.len()) {
            continue;
        }
        // With no work to spare, it halves until the simplices hold nothing but solutions.
        let work = [0, 1_000_000][tested % 2];
        let mut sampler = Sampler::Counted(points.len().into(), Winner::CountOnly(work));
        let mut times = vec![0; points.len()];
        for _ in 0..100 * points.len() {
            let drawn = sampler.draw(&problem, &mut rng, &budget).unwrap();
            times[points.binary_search(&drawn).expect("it is a solution")] += 1;
        }
        assert!(times.iter().all(|times| (55..150).contains(times)), "{times:?} {problem:?}");
        tested += 1;
    }
}
