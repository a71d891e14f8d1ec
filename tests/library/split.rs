//! A system's parts hold each of its solutions once.

use std::num::NonZeroUsize;

use sumgrid::{Budget, Count, Stopped, difference, sums};

use crate::boards::Dice;
use crate::difference::{Plain, count, count_text};
use crate::shapes::Case;

fn most(parts: usize) -> NonZeroUsize {
    parts.try_into().unwrap()
}

fn counts(system: &difference::System, parts: usize) -> Vec<u128> {
    let parts = system.split(most(parts), &Budget::default()).unwrap();
    parts.iter().map(|part| count(part).parse().unwrap()).collect()
}

#[test]
fn parts_of_differences_share_out_the_solutions() {
    let (mut dice, budget, mut cut) = (Dice::new(1), &Budget::default(), 0);
    for round in 0..400 {
        let (variables, widest) = [(5, 6), (8, 3), (12, 1)][round % 3];
        let (plain, wanted) = (Plain::random(&mut dice, variables, widest), 1 + dice.below(20));
        let parts = plain.system().split(most(wanted), budget).unwrap();
        let mut listed = Vec::new();
        for part in &parts {
            let own: Vec<_> = part.list(budget).unwrap().map(Result::unwrap).collect();
            assert_eq!(count_text(&part.to_string()), own.len().to_string());
            assert!(!own.is_empty(), "{part}");
            listed.extend(own);
        }
        listed.sort();
        assert_eq!(listed, plain.solutions(), "{plain:?}");
        assert_eq!(parts.len(), wanted.min(listed.len()), "{plain:?}");
        cut += usize::from(parts.len() > 1);
    }
    assert!(cut > 100);
}

#[test]
fn parts_of_sums_share_out_the_solutions() {
    let (mut dice, budget, mut cut) = (Dice::new(2), &Budget::default(), 0);
    for _ in 0..400 {
        let (case, wanted) = (Case::random(&mut dice), 1 + dice.below(12));
        let system: sums::System = case.lines.join("\n").parse().unwrap();
        let parts = system.split(most(wanted), budget).unwrap();
        let mut listed = Vec::new();
        for part in &parts {
            let own: Vec<_> = part.list(budget).unwrap().map(Result::unwrap).collect();
            let reread: sums::System = part.to_string().parse().unwrap();
            assert_eq!(reread.count(budget), Ok(Count::from(own.len() as u64)), "{part}");
            listed.extend(own);
        }
        listed.sort();
        assert_eq!(listed, case.solutions(), "{system}");
        assert!(parts.len() <= wanted);
        cut += usize::from(parts.len() > 1);
    }
    assert!(cut > 200);
}

#[test]
fn huge_ranges_add_up() {
    let budget = &Budget::default();
    for text in [
        "-10^18 <= a <= b <= 10^18",
        "0 <= a <= 10^18; 10^18 - 5 <= b - a <= 10^18; 10^18 - 5 <= c - b <= 10^18",
        "10^18 - 3 <= a < b <= 10^18",
    ] {
        let system: difference::System = text.parse().unwrap();
        assert_eq!(counts(&system, 9).iter().sum::<u128>().to_string(), count(&system), "{text}");
        for part in system.split(most(9), budget).unwrap() {
            assert_eq!(count_text(&part.to_string()), count(&part));
        }
    }
}

#[test]
fn no_part_of_a_dense_system_dwarfs_the_others() {
    let mut dice = Dice::new(3);
    let pairs = (0..14).flat_map(|i| (0..14).map(move |j| (i, j)));
    let edges = pairs.map(|(i, j)| (i, j, dice.between(1, 9))).collect();
    let system = Plain { bounds: vec![(0, 14); 14], edges }.system();
    let counts = counts(&system, 64);
    assert_eq!(counts.len(), 64);
    assert!(counts.iter().max().unwrap() * 16 < counts.iter().sum(), "{counts:?}");
}

#[test]
fn endless_solutions_stay_in_one_part() {
    let budget = &Budget::default();
    let parts =
        "0 <= x <= y".parse::<difference::System>().unwrap().split(most(8), budget).unwrap();
    assert_eq!(Vec::from_iter(parts.iter().map(|part| part.count(budget))), [Ok(Count::Infinite)]);
    let unbounded = "2x + 3y >= 0".parse::<sums::System>().unwrap().split(most(8), budget);
    assert_eq!(unbounded.map(|parts| parts.len()), Ok(1));
}

#[test]
fn more_parts_than_fit_are_refused() {
    let budget = &Budget::default().with_max_memory(20 << 20);
    let system: difference::System = "0 <= x <= y <= 10^9".parse().unwrap();
    assert_eq!(system.split(NonZeroUsize::MAX, budget).err(), Some(Stopped::Memory));
}
