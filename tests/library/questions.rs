//! Best solutions, distributions and growing systems, at sizes where their own engines take over.

use proptest::prelude::*;
use sumgrid::report::{self, Report};
use sumgrid::sums::{Optimum, System};
use sumgrid::text::ConstraintReader;
use sumgrid::{Budget, Natural};

use crate::boards::Dice;
use crate::seeded;
use crate::shapes::Case;
use crate::sums::parse;

fn greatest(system: &System, expression: &str) -> Option<String> {
    let budget = Budget::default().with_max_steps(5_000_000);
    match system.maximize(&system.expression(expression).unwrap(), &budget).unwrap() {
        Optimum::Found { value, solution, .. } => {
            assert!(system.check(&solution).is_empty());
            Some(value.to_string())
        }
        Optimum::Unbounded => Some("unbounded".into()),
        Optimum::None => None,
    }
}

/// Random weights for the variables of a system, and their sum as text.
fn objective(system: &System, dice: &mut Dice) -> (impl Fn(&Vec<i128>) -> i128 + use<>, String) {
    let weights = Vec::from_iter(system.names().iter().map(|_| i128::from(dice.between(-4, 4))));
    let terms =
        system.names().iter().zip(&weights).map(|(name, weight)| format!("{weight}*{name}"));
    let text = Vec::from_iter(terms).join(" + ");
    (move |point: &Vec<i128>| point.iter().zip(&weights).map(|(a, b)| a * b).sum(), text)
}

/// A strip of sums, with up to some thousand solutions.
fn strip(dice: &mut Dice) -> String {
    let [a, b, c] = [(); 3].map(|()| dice.between(-2, 2));
    let sign = ["<=", ">=", "!=", "<="][dice.below(4)];
    format!(
        "x[i] in {}..1 + i % 2 for i in 1..n\nx[i] + {a}*x[i+1] + {b}*x[i+2] {sign} {c} for i in 1..n-2\n{}",
        dice.between(0, 1),
        ["", "x[1] <= x[n]", "|x[i] - x[i+1]| <= 1 for i in 1..n-1", "sum(x) <= n + 2"]
            [dice.below(4)],
    )
}

fn sized(text: &str, size: i64) -> System {
    ConstraintReader::default().with_constant("n", size).read_sums(text.as_bytes()).unwrap().0
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_best_of_any_sums_is_that_of_their_solutions(seed: u64) {
        let dice = &mut Dice::new(seed);
        let case = Case::random(dice);
        let system = parse(&case.lines.join("\n"));
        let (value, text) = objective(&system, dice);
        prop_assert_eq!(greatest(&system, &text), case.solutions().iter().map(value).max().map(|it| it.to_string()), "{}\n{}", case.lines.join("\n"), text);
    }

    #[test]
    fn the_best_of_differences_is_that_of_their_solutions(seed: u64) {
        let dice = &mut Dice::new(seed);
        let mut link = |_| format!("x[{}] <= x[{}] + {}", dice.between(1, 6), dice.between(1, 6), dice.between(-1, 2));
        let system = parse(&format!("x[i] in -1..2 for i in 1..6\n{}", Vec::from_iter((0..9).map(&mut link)).join("\n")));
        let (value, text) = objective(&system, dice);
        let best = system.list(&Budget::default())?.map(|it| value(&it.unwrap())).max();
        prop_assert_eq!(greatest(&system, &text), best.map(|it| it.to_string()), "{}\n{}", system, text);
    }

    #[test]
    fn a_graded_sweep_has_the_distribution_of_the_solutions(seed: u64) {
        let dice = &mut Dice::new(seed);
        let system = sized(&strip(dice), 9);
        let ((value, text), mut counts) = (objective(&system, dice), std::collections::BTreeMap::new());
        system.list(&Budget::default())?.for_each(|it| *counts.entry(value(&it.unwrap())).or_insert(0) += 1);
        let budget = Budget::default().with_method("sweep".parse()?);
        let marginals = system.distributions(&[system.expression(&text)?], &budget)??;
        let found = marginals.iter().flat_map(|it| it.1.iter()).map(|(value, count)| (value, count.to_u64().unwrap()));
        prop_assert_eq!(Vec::from_iter(found), Vec::from_iter(counts), "{}\n{}", system, text);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_knapsack_is_as_full_as_a_table_says(seed: u64) {
        let dice = &mut Dice::new(seed);
        let weights = Vec::from_iter((0..60).map(|_| dice.between(1, 200)));
        let (kind, room) = (dice.below(4), weights.iter().sum::<i64>() as usize / 2);
        let worth = |&weight: &i64| [dice.between(1, 200), weight + 20, weight + dice.between(0, 20), weight / 2 * 2][kind];
        let (values, mut best) = (Vec::from_iter(weights.iter().map(worth)), vec![0; room + 1]);
        for (&weight, value) in weights.iter().zip(&values) {
            (weight as usize..=room).rev().for_each(|used| best[used] = best[used].max(best[used - weight as usize] + value));
        }
        let system = parse(&format!("w = {weights:?}; v = {values:?}\nx[i] in 0..1 for i in 1..60\nsum(w[i]*x[i] for i in 1..60) <= {room}"));
        prop_assert_eq!(greatest(&system, "sum(v[i]*x[i] for i in 1..len(v))"), Some(best[room].to_string()));
    }

    #[test]
    fn a_range_of_sizes_counts_each_size(seed: u64) {
        let (text, budget) = (strip(&mut Dice::new(seed)), &Budget::default());
        let (reader, modulus) = (ConstraintReader::default(), Natural::from(seed % 2 * 97));
        let (terms, _) = report::sequence(&reader, text.as_bytes(), ("n", 1..=36), &modulus, budget)?;
        let alone = (1..=36).map(|size| format!("{size} {}", sized(&text, size).count_mod(&modulus, budget).unwrap()));
        prop_assert_eq!(Vec::from_iter(terms.map(|it| it.unwrap().to_string())), Vec::from_iter(alone), "{}", text);
    }
}

#[test]
fn growing_strips_share_one_count() {
    let text = "a[i,j] in 0..3 for i in 1..n, j in 1..3
        |a[i,j] - a[i+1,j]| <= 1 for i in 1..n-1, j in 1..3
        |a[i,j] - a[i,j+1]| <= 1 for i in 1..n, j in 1..2";
    let (reader, modulus, budget) =
        (ConstraintReader::default(), Natural::default(), Budget::default().with_stats());
    let (terms, _) =
        report::sequence(&reader, text.as_bytes(), ("n", 1..=64), &modulus, &budget).unwrap();
    let terms = Vec::from_iter(terms.map(Result::unwrap));
    assert!(terms.iter().filter(|term| !term.stats().is_empty()).count() <= 16);
    assert_eq!(terms[63].to_string(), format!("64 {}", sized(text, 64).count(&budget).unwrap()));
}

#[test]
fn best_values_without_bounds_and_on_long_chains() {
    let chain = parse("0 <= x[i+1] - x[i] <= 3 for i in 1..20000");
    assert_eq!(greatest(&chain, "x[20001] - x[1]").unwrap(), "60000");
    assert_eq!(greatest(&chain, "x[7]").unwrap(), "unbounded");
    assert_eq!(
        greatest(&parse("x[i] >= 0 for i in 1..8; alldifferent(x)"), "-sum(x)").unwrap(),
        "-28"
    );
    assert_eq!(greatest(&parse("x >= 0; 3x - 7y = 1"), "-x - y").unwrap(), "-7");
    assert_eq!(greatest(&parse("x >= 0; 3x - 7y = 1"), "x - 2y").unwrap(), "unbounded");
    assert_eq!(greatest(&parse("x >= 0; 4x - 6y = 1"), "x"), None);
    let machine = parse(
        "p = [3, 5, 2, 7, 4, 6]; s[i] >= 0 for i in 1..6
        max(s[j] - s[i] - p[i], s[i] - s[j] - p[j]) >= 0 for i, j in 1..6 if i < j",
    );
    assert_eq!(greatest(&machine, "-max(s[i] + p[i] for i in 1..6)").unwrap(), "-27");
    // Fractions fill half of each ring, so only the sweep sees that integers cannot.
    let rings = parse(
        "x[i,j] in 0..1 for i in 1..40, j in 0..4\nx[i,j] + x[i,(j+1)%5] <= 1 for i in 1..40, j in 0..4\nx[i,0] + x[i+1,0] <= 1 for i in 1..39",
    );
    assert_eq!(greatest(&rings, "sum(x)").unwrap(), "80");
}

#[test]
fn plane_partitions_by_volume() {
    let system = parse(
        "p[i,j] in 0..5 for i, j in 1..5\np[i,j] >= p[i+1,j], p[j,i] >= p[j,i+1] for i in 1..4, j in 1..5",
    );
    let marginals = system
        .distributions(&[system.expression("sum(p)").unwrap()], &Budget::default())
        .unwrap()
        .unwrap();
    let (_, by_volume) = marginals.iter().next().unwrap();
    assert!(by_volume.iter().take(6).map(|it| it.1.to_u64().unwrap()).eq([1, 1, 3, 6, 13, 24]));
    assert_eq!(
        (marginals.count().to_u64(), by_volume.mean().to_string()),
        (Some(267_227_532), "125/2".into())
    );
}
