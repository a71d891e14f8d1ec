//! What work on a difference system costs, and where it stops.

use sumgrid::difference::System;
use sumgrid::{Budget, Stopped};

use crate::difference::Plain;

#[test]
fn a_count_that_outgrows_its_memory_stops_but_solutions_still_come() {
    let budget = Budget::default().with_max_memory(1 << 20);
    let from_tables = budget.clone().with_method("ideals".parse().unwrap());
    for plain in [Plain::plane_partitions(12, 12, 12), Plain::plane_partitions(14, 14, 1 << 25)] {
        let system = plain.system();
        let draws = |budget| Vec::from_iter(system.sample(1, budget).unwrap().take(3));
        assert_eq!(system.count(&budget), Err(Stopped::Memory));
        assert_eq!(draws(&from_tables), [Err(Stopped::Memory)]);
        let solutions = draws(&budget).into_iter().flatten();
        assert_eq!(solutions.filter(|x| system.check(x).is_empty()).count(), 3);
        assert_eq!(system.list(&budget).unwrap().take(3).flatten().count(), 3);
    }
}

#[test]
fn a_fixed_limit_is_no_lack_of_memory() {
    let ring = (0..70).flat_map(|at| [(at, (at + 1) % 70, 1 << 40), ((at + 1) % 70, at, 1 << 40)]);
    let system = Plain { bounds: vec![(0, 1 << 50); 70], edges: ring.collect() }.system();
    assert_eq!(system.count(&Budget::default()), Err(Stopped::OutOfReach));
}

#[test]
fn a_long_chain_in_any_order_takes_steps_in_proportion() {
    let size = 20_011;
    let link = |at| format!("1 <= x{} - x{at} <= 3\n", at + 1);
    let text: String = (0..size).map(|index| link(index * 7_919 % size)).collect();
    let system: System = format!("{text}x0 = 0").parse().unwrap();
    let earliest = system.solve(&Budget::default().with_max_steps(10 * size)).unwrap().unwrap();
    assert!(
        system.names().iter().zip(earliest).all(|(name, value)| name[1..].parse() == Ok(value))
    );
}

#[test]
fn a_strip_takes_steps_in_proportion_to_its_length() {
    let steps = |length: u32| {
        let near = |a: u32, b: u32| format!("-1 <= h{a} - h{b} <= 1\n");
        let rungs = (0..length).map(|at| near(2 * at, 2 * at + 1));
        let text: String = rungs.chain((2..2 * length).map(|at| near(at - 2, at))).collect();
        let (system, budget) =
            (format!("{text}h0 = 0").parse::<System>().unwrap(), Budget::default());
        // By the transfer matrix, for a rung that is level and for one that is not.
        let step = |(level, tilted): (u64, u64), _| {
            ((3 * level + 4 * tilted) % 1009, (2 * level + 4 * tilted) % 1009)
        };
        let (level, tilted) = (1..length).fold((1, 1), step);
        assert_eq!(
            system.count_mod(&1009.into(), &budget),
            Ok(((level + 2 * tilted) % 1009).into())
        );
        budget.steps()
    };
    assert!(steps(1600) < 5 * steps(400));
}

#[test]
fn a_long_count_tells_how_far_it_has_come() {
    let pairs = (0..10).flat_map(|a| {
        (0..10).map(move |b| (a, b, 1_000_003 + 7_919 * ((a * a * 31 + b * b * b) % 89) as i64))
    });
    let system = Plain { bounds: vec![(0, 9_000_000); 10], edges: pairs.collect() }.system();
    let watched = Budget::default();
    let budget = watched.clone().with_interrupt(move || watched.progress() > Some(0.1));
    assert_eq!(system.count(&budget), Err(Stopped::Cancelled));
    assert!(budget.progress() < Some(0.9));
}
