//! Each engine on its own against brute force, on systems without any geometry.

use super::learning::Learner;
use super::outcome::Outcome;
use super::residual::Residual;
use super::*;
use crate::Budget;
use crate::rng::Rng;

/// Sums over random cells, with totals from a hidden solution, one of which may be off by one.
fn random_system(rng: &mut Rng) -> System {
    let ranges: Vec<_> = (0..4 + rng.index(6)).map(|_| rng.below(2) as u8).collect();
    let ranges: Vec<_> =
        ranges.into_iter().map(|low| Range { low, high: low + rng.below(4) as u8 }).collect();
    let hidden: Vec<_> = ranges
        .iter()
        .map(|range| u32::from(range.low) + rng.below(u64::from(range.width()) + 1) as u32)
        .collect();
    let sum = |_| {
        let cells: Vec<_> = (0..ranges.len()).filter(|_| rng.below(2) == 0).collect();
        Sum {
            total: cells.iter().map(|&cell| hidden[cell]).sum::<u32>()
                + u32::from(rng.below(8) == 0),
            cells,
        }
    };
    let sums = (0..ranges.len() / 2 + 1).map(sum).collect();
    System::new(ranges, sums)
}

fn brute_force(system: &System) -> Vec<Vec<u8>> {
    let longer = |points: Vec<Vec<u8>>, range: &Range| {
        points
            .iter()
            .flat_map(|point| range.values().map(move |value| [&point[..], &[value]].concat()))
            .collect()
    };
    let mut points = system.ranges.iter().fold(vec![vec![]], longer);
    points.retain(|point| {
        system.sums.iter().all(|sum| {
            sum.cells.iter().map(|&cell| u32::from(point[cell])).sum::<u32>() == sum.total
        })
    });
    points
}

fn assert_marginals(system: &System, points: &[Vec<u8>]) {
    let found = super::marginals(system, &Budget::default()).unwrap();
    assert_eq!(found.is_some(), !points.is_empty());
    for (cell, distribution) in found.iter().flat_map(|(_, cells)| cells).enumerate() {
        let with = |value: u8| points.iter().filter(|point| point[cell] == value).count() as u64;
        let expected = system.ranges[cell].values().map(|value| (value.into(), with(value)));
        let counts = distribution.iter().map(|(value, count)| (value, count.to_u64().unwrap()));
        assert!(counts.eq(expected.filter(|&(_, count)| count > 0)), "cell {cell} of {system:?}");
    }
}

/// In a table, rows and columns can trade places, some from the start and some only later.
#[test]
fn marginals_credit_the_right_cell_where_parts_share_an_entry() {
    let mut rng = Rng::new(2);
    for _ in 0..300 {
        let (height, width) = (2 + rng.index(2), 3);
        let mut ranges = vec![Range { low: 0, high: 2 }; height * width];
        for _ in 0..rng.index(3) {
            let low = rng.index(2) as u8;
            ranges[rng.index(height * width)] = Range { low, high: low + 1 + rng.index(2) as u8 };
        }
        let point: Vec<_> = ranges.iter().map(|range| range.low + rng.index(2) as u8).collect();
        let rows = (0..height).map(|row| (row * width..(row + 1) * width).collect());
        let cols = (0..width).map(|col| (col..height * width).step_by(width).collect());
        let sum = |cells: Vec<usize>| Sum {
            total: cells.iter().map(|&cell| u32::from(point[cell])).sum(),
            cells,
        };
        let system = System::new(ranges, rows.chain(cols).map(sum).collect());
        assert_marginals(&system, &brute_force(&system));
    }
}

#[test]
fn every_engine_matches_brute_force() {
    let (mut rng, budget, mut reflected, mut dived) = (Rng::new(1), Budget::default(), 0, 0);
    for _ in 0..1500 {
        let system = random_system(&mut rng);
        let expected = brute_force(&system);
        assert_eq!(count(&system, &budget), Ok(expected.len().into()), "{system:?}");
        assert_marginals(&system, &expected);
        let mut lister = Lister::new(&system);
        let mut listed: Vec<_> = std::iter::from_fn(|| lister.next(&budget).unwrap()).collect();
        listed.sort();
        assert_eq!(listed, expected, "{system:?}");

        let Some(mut state) = State::new(&system) else { continue };
        let residual = Residual::of(&state);
        match Learner::new(&residual.system, &vec![1.0; residual.cells.len()])
            .search(u64::MAX, &budget)
            .unwrap()
        {
            Outcome::Solved(values) => {
                assert!(expected.contains(&residual.lift(&values)), "{system:?}")
            }
            _ => assert!(expected.is_empty(), "{system:?}"),
        }

        let Some(centre) = relaxation::tighten(&mut state, &budget).unwrap() else {
            assert!(expected.is_empty(), "{system:?}");
            continue;
        };
        assert!(expected.iter().all(|point| {
            point.iter().zip(state.ranges()).all(|(value, range)| range.values().contains(value))
        }));
        let residual = Residual::of(&state);
        if let Some(values) =
            reflection::search(&residual.system, &residual.lower(&centre), 100, &mut rng, &budget)
                .unwrap()
        {
            assert!(expected.contains(&residual.lift(&values)), "{system:?}");
            reflected += 1;
        }
        if let Some(values) = diving::search(state, centre, 2, &mut rng, &budget).unwrap() {
            assert!(expected.contains(&values), "{system:?}");
            dived += 1;
        }
    }
    assert!(reflected > 500 && dived > 200, "{reflected} and {dived}");
}

#[test]
fn the_relaxation_sees_what_no_single_sum_does() {
    // a + b = 2 and a + b + c + d = 2 leave nothing for c and d.
    let sums = vec![Sum { cells: vec![0, 1], total: 2 }, Sum { cells: vec![0, 1, 2, 3], total: 2 }];
    let mut state = State::new(&System::new(vec![Range { low: 0, high: 2 }; 4], sums)).unwrap();
    assert!(state.ranges()[2].is_open());
    relaxation::tighten(&mut state, &Budget::default()).unwrap().unwrap();
    assert_eq!(state.ranges()[2..], [Range::only(0); 2]);
}
