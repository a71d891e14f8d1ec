//! `estimate` as a verb, and coupling from the past. `coverage` tests the intervals themselves.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use sumgrid::report::{self, Outcome, Report};
use sumgrid::sums::System;
use sumgrid::{Budget, Count, Estimate, MethodStatus, Stopped, Unfinished};

use crate::assert_uniform;
use crate::boards::Dice;
use crate::difference::Plain;
use crate::methods::{only, winners};
use crate::sums::{parse, table};

fn assert_holds(estimate: &Estimate, count: &str) {
    let count = Count::Finite(count.parse().unwrap());
    assert!((estimate.low()..=estimate.high()).contains(&count), "{estimate} misses {count}");
    assert_eq!(estimate.confidence(), 0.99);
}

/// No method counts it soon.
fn loose() -> String {
    include_str!("../../examples/loose.txt").into()
}

/// The counts are MacMahon's, and those of A001501 and A000170 in the OEIS.
#[test]
fn published_counts_lie_in_their_intervals() {
    let cubes: System = Plain::plane_partitions(10, 10, 10).system().into();
    let bits = table(&[3; 8], &[3; 8]).replace(">= 0", "in 0..1");
    let queens = "q[i] in 1..8 for i in 1..8; alldifferent(q)
        alldifferent(q[i] + i for i in 1..8); alldifferent(q[i] - i for i in 1..8)";
    for (system, count) in [
        (cubes, "9265037718181937012241727284450000"),
        (parse(&bits), "24046189440"),
        (parse(queens), "92"),
    ] {
        let estimate = system.estimate(0.1, 1, &only("monte-carlo")).unwrap();
        assert_holds(&estimate, count);
        assert!(estimate.error() <= 0.1);
    }
}

#[test]
fn values_of_every_width_are_estimated() {
    for top in [30_000_000_i64, 300_000_000, 100_000_000_000_000_000, 1_000_000_000_000_000_000] {
        for rules in ["x <= y <= z", "x + y <= z", "x + y = z", "900x + 3y <= 997z"] {
            let system = parse(&format!("0 <= x, y, z <= {top}; {rules}"));
            let count = system.count(&Budget::default()).unwrap().to_string();
            assert_holds(&system.estimate(0.02, 1, &only("monte-carlo")).unwrap(), &count);
        }
    }
}

#[test]
fn an_exact_count_is_given_where_it_comes_as_soon() {
    for (text, count) in [
        ("0 <= x < y <= 3", Count::from(6)),
        ("0 <= x < y <= 0", Count::from(0)),
        ("0 <= x < y", Count::Infinite),
        (&format!("{}\n0 <= a, b <= 9; 2a + 2b = 4c + 1; 0 <= c <= 9", loose()), Count::from(0)),
    ] {
        let estimate = parse(text).estimate(0.01, 1, &Budget::default()).unwrap();
        assert_eq!(
            [estimate.low(), estimate.count(), estimate.high()],
            [(); 3].map(|()| count.clone())
        );
        assert_eq!((estimate.error(), estimate.confidence()), (0.0, 1.0));
        assert_eq!(estimate.to_string(), count.to_string());
    }
    let budget = only("cones").with_stats();
    assert_eq!(parse("0 <= x < y <= 3").estimate(0.01, 1, &budget), Ok(Count::from(6).into()));
    assert_eq!(winners(&budget), ["cones"]);
}

#[test]
fn only_the_parts_that_cannot_be_counted_are_estimated() {
    let budget = Budget::default().with_stats();
    let alone = parse(&loose()).estimate(0.05, 1, &Budget::default()).unwrap();
    let both = parse(&(loose() + "0 <= a < b <= 4")).estimate(0.05, 1, &budget).unwrap();
    assert_eq!(winners(&budget), ["ideals", "monte-carlo"]);
    assert_holds(&both, &format!("{}0", alone.count()));
}

#[test]
fn the_errors_of_many_parts_add_up() {
    let system = parse("0 <= x[i] <= y[i] <= 3 for i in 1..60");
    let estimate = system.estimate(0.05, 1, &only("monte-carlo")).unwrap();
    assert_holds(&estimate, &format!("1{:060}", 0));
    assert!((0.03..=0.05).contains(&estimate.error()), "{estimate}");
}

#[test]
fn a_seed_fixes_the_result_whatever_the_threads() {
    for system in [parse(&loose()), parse(&table(&[9; 4], &[9; 4]))] {
        let seen = Arc::new(Mutex::new(HashSet::new()));
        let own = seen.clone();
        // Each thread makes way at each step, so that even on one core all get some work.
        let threads = only("monte-carlo").with_threads(3).with_interrupt(move || {
            own.lock().unwrap().insert(std::thread::current().id());
            std::thread::yield_now();
            false
        });
        let alone = system.estimate(0.1, 5, &only("monte-carlo"));
        assert_eq!(system.estimate(0.1, 5, &threads), alone);
        assert_ne!(system.estimate(0.1, 6, &only("monte-carlo")), alone);
        assert!(seen.lock().unwrap().len() > 1);
    }
}

#[test]
fn an_estimate_that_stops_has_the_interval_so_far() {
    let system = parse("0 <= a <= b <= c <= d <= 99");
    let stopped = |steps| only("monte-carlo").with_max_steps(steps);
    assert_eq!(system.estimate(0.0001, 1, &stopped(50)), Err(Stopped::Steps.into()));

    let budget = stopped(50_000).with_stats();
    let Unfinished { why, so_far, .. } = system.estimate(0.0001, 1, &budget).unwrap_err();
    assert_eq!((why, &so_far), (Stopped::Steps, &budget.estimate_so_far()));
    assert_holds(so_far.as_ref().unwrap(), "4421275");
    assert_eq!(budget.take_stats().unwrap()[0].methods[0].status, MethodStatus::Unfinished);

    let report = report::estimate(&system, 0.0001, 1, &stopped(50_000)).unwrap();
    let (json, so_far) = (serde_json::to_value(&report).unwrap(), so_far.unwrap());
    assert_eq!(report.outcome(), Outcome::Stopped(Stopped::Steps));
    assert_eq!(report.to_string(), so_far.to_string());
    assert_eq!(
        (&json["stopped"], &json["low"]),
        (&"steps".into(), &so_far.low().to_string().into())
    );
}

/// A subset sum with weights of 40 bits has a solution that no random run finds.
#[test]
fn there_is_no_interval_where_the_runs_find_no_solution() {
    let mut dice = Dice::new(1);
    let weights = Vec::from_iter((0..44).map(|_| dice.between(1, 1 << 40)));
    let terms: String =
        weights.iter().enumerate().map(|(at, it)| format!("+ {it}x[{at}]")).collect();
    let total: i64 = weights.iter().step_by(2).sum();
    let system = parse(&format!("x[i] in 0..1 for i in 0..43; 0 {terms} = {total}"));
    assert_eq!(system.estimate(0.5, 1, &only("monte-carlo")), Err(Stopped::Unreliable.into()));
}

#[test]
fn a_count_is_never_an_estimate() {
    for method in ["monte-carlo", "coupling"] {
        assert_eq!(parse("0 <= x < y <= 3").count(&only(method)), Err(Stopped::Unsuited));
    }
}

#[test]
fn coupling_draws_uniformly() {
    let (mut dice, mut tested) = (Dice::new(1), 0);
    let shapes = [Plain::plane_partitions(2, 3, 2), Plain::plane_partitions(1, 2, 9)];
    for plain in shapes.into_iter().chain((0..300).map(|_| Plain::random(&mut dice, 5, 3))) {
        let (all, budget) = (plain.solutions(), only("coupling").with_stats());
        if (2..200).contains(&all.len()) {
            assert_uniform(plain.system().sample(1, &budget).unwrap().map(Result::unwrap), &all);
            tested += usize::from(winners(&budget).contains(&"coupling".into()));
        }
    }
    assert!(tested > 30, "{tested}");
}

/// Chains that run forwards until they meet favour some solutions, and so do draws that are given up.
/// It takes many draws to see a slight bias.
#[test]
fn slow_draws_count_as_much_as_quick_ones() {
    let system = parse("0 <= a, b, c <= 3; a <= b <= c <= a + 1; c <= b + 1");
    let all = Vec::from_iter(system.list(&Budget::default()).unwrap().flatten());
    let mut times = vec![0.0; all.len()];
    for drawn in system.sample(2, &only("coupling")).unwrap().take(20_000 * all.len()) {
        times[all.iter().position(|it| Ok(it) == drawn.as_ref()).unwrap()] += 1.0;
    }
    let statistic: f64 = times.iter().map(|it: &f64| (it - 20_000.0).powi(2) / 20_000.0).sum();
    assert!(statistic < 4.0 * all.len() as f64, "{times:?}");
}

#[test]
fn coupling_takes_ranges_of_any_width() {
    let system = parse("0 <= x <= y <= 10^18 - 1");
    // The greater of two uniform numbers, squared, is uniform.
    let tenth = |it: Result<Vec<i128>, _>| it.unwrap()[1].pow(2) / 10i128.pow(35);
    assert_uniform(system.sample(1, &only("coupling")).unwrap().map(tenth), &Vec::from_iter(0..10));
}

#[test]
fn coupling_draws_where_no_count_is_in_reach() {
    let (system, budget) =
        (Plain::plane_partitions(20, 20, 20).system(), Budget::default().with_stats());
    for drawn in system.sample(1, &budget).unwrap().take(3).map(Result::unwrap) {
        assert!(system.check(&drawn).is_empty());
        // Its volume is near half the box, and two of its corners are frozen.
        assert!((3400..4600).contains(&drawn.iter().sum::<i128>()));
        assert!(drawn.contains(&0) && drawn.contains(&20));
    }
    assert_eq!(winners(&budget), ["coupling"]);
}

#[test]
fn tables_take_over_from_coupling_for_many_draws() {
    let strip = "x[i,j] in 0..4 for i in 1..8, j in 1..30
        |x[i,j] - x[i,j+1]| <= 1 for i in 1..8, j in 1..29
        |x[i,j] - x[i+1,j]| <= 1 for i in 1..7, j in 1..30";
    let (system, budget) = (parse(strip), Budget::default().with_stats());
    let drawn = |budget| Vec::from_iter(system.sample(1, budget).unwrap().take(4000).flatten());
    let forced = only("coupling");
    let (drawn, coupled) = (drawn(&budget), drawn(&forced));
    assert_eq!(winners(&budget), ["coupling"]);
    assert!(drawn[..100] == coupled[..100] && drawn[3999] != coupled[3999]);
    assert!(drawn.iter().all(|it| system.check(it).is_empty()));
}
