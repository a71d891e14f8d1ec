//! Difference systems against brute force and formulas.

use dashu_int::UBig;
use proptest::prelude::*;
use sumgrid::difference::{Analysis, System};
use sumgrid::{Budget, Count, Verdict};

use crate::boards::Dice;
use crate::{assert_uniform, beautiful, seeded};

/// Bounds on each variable, and `(i, j, w)` for `x[i] <= x[j] + w`.
#[derive(Clone, Debug)]
pub struct Plain {
    pub bounds: Vec<(i64, i64)>,
    pub edges: Vec<(usize, usize, i64)>,
}

impl Plain {
    pub fn random(dice: &mut Dice, most: usize, widest: i64) -> Self {
        let variables = 1 + dice.below(most);
        let bounds = (0..variables).map(|_| dice.between(-2, 1)).collect::<Vec<_>>();
        let bounds =
            bounds.into_iter().map(|low| (low, low + dice.between(widest / 2, widest))).collect();
        let mut edges = Vec::new();
        for _ in 0..dice.below(3 * variables) {
            let (i, j, weight) =
                (dice.below(variables), dice.below(variables), dice.between(-1, widest / 2 + 1));
            edges.push((i, j, weight));
            edges.extend((dice.below(12) == 0).then_some((j, i, -weight)));
        }
        Self { bounds, edges }
    }

    pub fn plane_partitions(rows: usize, cols: usize, largest: i64) -> Self {
        let below = (cols..rows * cols).map(|cell| (cell, cell - cols, 0));
        let beside =
            (0..rows * cols).filter(|cell| cell % cols > 0).map(|cell| (cell, cell - 1, 0));
        Self { bounds: vec![(0, largest); rows * cols], edges: below.chain(beside).collect() }
    }

    pub fn system(&self) -> System {
        let bounds = self
            .bounds
            .iter()
            .enumerate()
            .map(|(i, (low, high))| format!("{low} <= x{i} <= {high}\n"));
        bounds
            .chain(self.edges.iter().map(|(i, j, w)| format!("x{i} <= x{j} + {w}\n")))
            .collect::<String>()
            .parse()
            .unwrap()
    }

    /// Every solution, sorted, by trying each value of each variable in turn.
    pub fn solutions(&self) -> Vec<Vec<i128>> {
        self.bounds.iter().enumerate().fold(vec![vec![]], |partial, (last, &(low, high))| {
            let longer = partial.iter().flat_map(|x: &Vec<i128>| {
                (low..=high).map(move |value| [&x[..], &[value.into()]].concat())
            });
            let holds = |x: &Vec<i128>| {
                self.edges.iter().all(|&(i, j, w)| i.max(j) != last || x[i] <= x[j] + i128::from(w))
            };
            longer.filter(holds).collect()
        })
    }
}

pub fn count(system: &sumgrid::sums::System) -> String {
    system.count(&Budget::default()).unwrap().to_string()
}

fn assert_samples_are_solutions(system: &System, seed: u64) {
    let drawn = system.sample(seed, &Budget::default()).unwrap().take(5);
    assert_eq!(drawn.filter(|x| system.check(x.as_ref().unwrap()).is_empty()).count(), 5);
}

pub fn count_text(text: &str) -> String {
    count(&text.parse::<System>().unwrap())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_verb_matches_brute_force(seed: u64, (most, widest) in prop_oneof![Just((5, 6)), Just((8, 3)), Just((12, 1))]) {
        let plain = Plain::random(&mut Dice::new(seed), most, widest);
        let (system, expected, budget) = (plain.system(), plain.solutions(), Budget::default());
        prop_assert_eq!(count(&system), expected.len().to_string());
        prop_assert_eq!(count_text(&system.to_string()), expected.len().to_string());
        prop_assert_eq!(system.count_mod(&6.into(), &budget)?, Count::from(expected.len() as u64 % 6));
        let mut listed = system.list(&budget)?.collect::<Result<Vec<_>, _>>()?;
        listed.sort();
        prop_assert_eq!(&listed, &expected);
        prop_assert_eq!(system.solve(&budget)?.is_some_and(|x| expected.contains(&x) && system.check(&x).is_empty()), !expected.is_empty());
        let drawn = system.sample(seed, &budget)?.take(5).collect::<Result<Vec<_>, _>>()?;
        prop_assert_eq!(drawn.len(), if expected.is_empty() { 0 } else { 5 });
        prop_assert!(drawn.iter().all(|x| expected.contains(x)));
        match system.analyze(&budget)? {
            Analysis::Finite { ranges, .. } => for (variable, range) in ranges.into_iter().enumerate() {
                prop_assert!(range.eq(expected.iter().map(|x| x[variable]).collect::<std::collections::BTreeSet<_>>()));
            },
            Analysis::None { conflict, .. } => {
                let cycle: String = conflict.to_string().lines().skip(1).map(|line| format!("{}\n", line.split_once(": ").unwrap().1)).collect();
                prop_assert_eq!((expected.len(), count_text(&format!("{cycle}y = 0"))), (0, "0".into()));
            }
            other => prop_assert!(false, "{:?}", other),
        }
    }

    #[test]
    fn without_bounds_a_system_is_empty_or_infinite(seed: u64) {
        let plain = Plain::random(&mut Dice::new(seed), 4, 1);
        // Weights are at least -1, so a solvable system has a solution within this box.
        let solvable = !Plain { bounds: vec![(0, 3); plain.bounds.len()], ..plain.clone() }.solutions().is_empty();
        let text = plain.edges.iter().map(|(i, j, w)| format!("x{i} - x{j} <= {w}\n")).collect::<String>() + "x0 >= 0";
        let (system, budget) = (text.parse::<System>()?, Budget::default());
        prop_assert_eq!(system.count(&budget)?, if solvable { Count::Infinite } else { 0.into() });
        prop_assert_eq!(system.analyze(&budget)?.verdict(), if solvable { Verdict::Infinite } else { Verdict::None });
        prop_assert_eq!(system.solve(&budget)?.is_some_and(|x| system.check(&x).is_empty()), solvable);
        prop_assert_eq!(system.list(&budget).is_err(), solvable);
    }

    #[test]
    fn a_reduced_grid_keeps_its_count(seed: u64, max in prop::option::of(0..30u32)) {
        let puzzle = beautiful::puzzle(&beautiful::random_givens(&mut Dice::new(seed), 6, 6), max);
        let budget = Budget::default();
        prop_assert_eq!(count_text(&puzzle.reduce(&budget)??.to_string()), puzzle.count(&budget)?.to_string());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Limits lie near multiples of one unit, so that the polynomials' pieces are both long and
    /// very short.
    #[test]
    fn wide_trees_match_a_sum_over_their_values(seed: u64) {
        let (mut dice, variables) = (Dice::new(seed), 7);
        let parents: Vec<_> = (1..variables).map(|child| child - 1 - dice.below(child.min(3))).collect();
        let mut near = |low, high| 4000 * dice.between(low, high) + dice.between(-2, 2);
        let bounds: Vec<_> = (0..variables).map(|_| (0, near(4, 8))).collect();
        let reaches: Vec<_> = parents.iter().map(|_| (near(0, 6), near(1, 6))).collect();
        let mut ways: Vec<_> = bounds.iter().map(|&(_, high)| vec![1u128; high as usize + 1]).collect();
        let mut edges = Vec::new();
        for child in (1..variables).rev() {
            let (parent, (below, above)) = (parents[child - 1], reaches[child - 1]);
            edges.extend([(parent, child, below), (child, parent, above)]);
            let sums: Vec<_> = [0].iter().chain(&ways[child]).scan(0, |sum, ways| { *sum += ways; Some(*sum) }).collect();
            let before = |value: i64| sums[value.clamp(0, sums.len() as i64 - 1) as usize];
            ways[parent].iter_mut().zip(0..).for_each(|(ways, value)| *ways *= before(value + above + 1) - before(value - below));
        }
        let (system, expected, budget) = (Plain { bounds, edges }.system(), ways[0].iter().sum::<u128>(), Budget::default());
        prop_assert_eq!(count(&system), expected.to_string());
        prop_assert_eq!(system.count_mod(&1000.into(), &budget)?, Count::from((expected % 1000) as u64));
        assert_samples_are_solutions(&system, seed);
    }

    /// Parts this wide are counted by cones, and the closed form for grids checks them.
    #[test]
    fn wide_reduced_grids_keep_their_count(diagonal in prop::collection::vec(0..1_000_000i64, 2..=4), max in prop::option::of(1_000_000..2_000_000u32)) {
        let row = |at: usize| (0..diagonal.len()).map(|col| if col == at { diagonal[at] } else { -1 }).collect();
        let (puzzle, budget) = (beautiful::puzzle(&(0..diagonal.len()).map(row).collect(), max), Budget::default());
        let system = puzzle.reduce(&budget)??;
        prop_assert_eq!(system.count(&budget)?, puzzle.count(&budget)?);
        assert_samples_are_solutions(&system, 1);
    }
}

#[test]
fn plane_partitions_follow_macmahon() {
    for (a, b, c) in [(2, 2, 1000), (3, 5, 4), (5, 5, 5), (2, 9, 30), (6, 6, 6)] {
        // The product of (i + j + c - 1) / (i + j - 1), by the exponent of each prime.
        let exponent = |prime: u128, mut number: u128| {
            std::iter::from_fn(|| number.is_multiple_of(prime).then(|| number /= prime)).count()
                as i32
        };
        let cells = || (1..=a).flat_map(|i| (1..=b).map(move |j| i + j - 1));
        let primes = (2..a + b + c).filter(|&n| (2..n).all(|d| n % d != 0));
        let expected: u128 = primes
            .map(|p: u128| {
                p.pow(cells().map(|h| exponent(p, h + c) - exponent(p, h)).sum::<i32>() as u32)
            })
            .product();
        assert_eq!(
            count(&Plain::plane_partitions(a as usize, b as usize, c as i64).system()),
            expected.to_string()
        );
    }
}

#[test]
fn ideals_count_on_both_sides_of_a_double_word() {
    let budget = Budget::default().with_method("ideals".parse().unwrap());
    // A chain of 65 whose first half has a lower top, so that its levels make two stretches.
    let mut are_large = Vec::new();
    for top in 60..75 {
        let mut ways = vec![UBig::ZERO; top + 1];
        ways[0] = UBig::ONE;
        for own_top in (0..65).map(|at| if at < 32 { 55 } else { top }) {
            (1..=own_top).for_each(|value| ways[value] = &ways[value] + &ways[value - 1]);
        }
        let expected: UBig = ways.iter().sum();
        let chain = String::from_iter((0..65).map(|at| format!("x{at} <= ")));
        let system: System = format!("0 <= {chain} {top}; x31 <= 55").parse().unwrap();
        assert_eq!(system.count(&budget).unwrap().to_string(), expected.to_string());
        are_large.push(expected > u128::MAX.into());
    }
    assert!(are_large.contains(&true) && are_large.contains(&false));
}

#[test]
fn huge_ranges_and_long_chains_follow_their_formulas() {
    // C(10^18 + 4, 4), and C(10,000 + 3, 3).
    let expected = "41666666666666667083333333333333334791666666666666668750000000000000001";
    assert_eq!(count_text("0 <= a <= b <= c <= d <= 1000000000000000000"), expected);
    let chain: String = (0..10_000).map(|i| format!("x{i} <= ")).collect();
    assert_eq!(
        count_text(&format!("0 <= {chain} 3")),
        (10_003u64 * 10_002 * 10_001 / 6).to_string()
    );
    // C(997^4 + 30, 30) is 1 modulo the prime 997, by Lucas's theorem.
    let wide: String = (0..30).map(|i| format!("x{i} <= ")).collect();
    let wide: System = format!("0 <= {wide} 988053892081").parse().unwrap();
    assert_eq!(wide.count_mod(&997.into(), &Budget::default()), Ok(1.into()));
    let far: String =
        (0..20).map(|i| format!("x{} = x{i} + 1000000000000000000\n", i + 1)).collect();
    let system: System =
        format!("-1000000000000000000 <= x0 <= 1000000000000000000\n{far}").parse().unwrap();
    assert_eq!(count(&system), "2000000000000000001");
    assert_eq!(system.solve(&Budget::default()).unwrap().unwrap()[20], 19 * 10i128.pow(18));
}

#[test]
fn samples_are_uniform() {
    let tree =
        Plain { bounds: vec![(0, 2); 4], edges: vec![(1, 0, 0), (0, 2, 1), (2, 0, 1), (3, 2, 0)] };
    let mut core_with_tail = Plain::plane_partitions(2, 2, 3);
    core_with_tail.bounds.push((0, 2));
    core_with_tail.edges.push((4, 1, 0));
    let halved = Plain { bounds: vec![(0, 120); 3], edges: vec![(0, 1, 1), (1, 2, 0), (2, 0, 0)] };
    for plain in [tree, core_with_tail, Plain::plane_partitions(2, 3, 3), halved] {
        assert_uniform(
            plain.system().sample(1, &Budget::default()).unwrap().map(Result::unwrap),
            &plain.solutions(),
        );
    }
}

#[test]
fn samples_of_a_wide_tree_are_uniform() {
    // The hub is the least of four uniform values, which gives each event its chance.
    let star: System =
        "0 <= hub\nhub <= a <= 1000000000\nhub <= b <= 1000000000\nhub <= c <= 1000000000"
            .parse()
            .unwrap();
    let mut tallies = [0; 4];
    for drawn in star.sample(1, &Budget::default()).unwrap().take(2000).map(Result::unwrap) {
        let events = [
            drawn[0] > 500_000_000,
            drawn[1] < drawn[2],
            drawn[3] > 500_000_000,
            drawn[0] % 2 == 0,
        ];
        tallies.iter_mut().zip(events).for_each(|(tally, event)| *tally += i32::from(event));
    }
    let expected = [2000 / 16, 1000, 2000 * 31 / 48, 1000];
    assert!(
        tallies.iter().zip(expected).all(|(tally, expected)| (tally - expected).abs() < 70),
        "{tallies:?}"
    );
}

#[test]
fn a_large_count_goes_through_bytes() {
    // (2^40)^4 is a 1 after 20 zero bytes.
    let system = Plain { bounds: vec![(1, 1 << 40); 4], edges: vec![] }.system();
    let Ok(Count::Finite(count)) = system.count(&Budget::default()) else { panic!() };
    assert_eq!(count.to_le_bytes(), [&[0; 20][..], &[1]].concat());
    assert_eq!(sumgrid::Natural::from_le_bytes(&count.to_le_bytes()), count);
}
