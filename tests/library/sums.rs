//! Systems of sums, against brute force and known formulas.

use std::collections::BTreeMap;

use sumgrid::sums::{Analysis, Relation, System, SystemError};
use sumgrid::text::ConstraintReader;
use sumgrid::{Budget, Count, MarginalsError, Natural, Stopped};

use crate::boards::Dice;
use crate::shapes::{self, Case};

pub fn parse(text: &str) -> System {
    text.parse().unwrap()
}

pub fn count(text: &str) -> String {
    parse(text).count(&Budget::default()).unwrap().to_string()
}

#[test]
fn every_verb_matches_brute_force() {
    let (mut dice, budget, mut solvable) = (Dice::new(1), Budget::default(), 0);
    for round in 0..1000 {
        let case = if round < 700 { Case::random(&mut dice) } else { shapes::any(&mut dice) };
        let text = case.lines.join("\n");
        let system = parse(&text);
        let expected = case.solutions();
        assert_eq!(system.count(&budget), Ok(Count::from(expected.len() as u64)), "{text}");
        assert_eq!(
            system.count_mod(&7.into(), &budget),
            Ok(Count::from(expected.len() as u64 % 7))
        );
        assert_eq!(parse(&system.to_string()).count(&budget), system.count(&budget), "{text}");
        let mut listed: Vec<_> = system.list(&budget).unwrap().map(Result::unwrap).collect();
        listed.sort();
        assert_eq!(listed, expected, "{text}");
        let solution = system.solve(&budget).unwrap();
        assert_eq!(solution.is_some(), !expected.is_empty(), "{text}");
        let drawn: Vec<_> =
            system.sample(round, &budget).unwrap().take(3).map(Result::unwrap).collect();
        assert_eq!(drawn.len(), if expected.is_empty() { 0 } else { 3 }, "{text}");
        for point in solution.iter().chain(&drawn) {
            assert!(expected.contains(point) && system.check(point).is_empty(), "{text}");
            let moved: Vec<_> = point.iter().map(|value| value + 1).collect();
            assert_eq!(system.check(&moved).is_empty(), expected.contains(&moved), "{text}");
        }
        let marginals = system.marginals(None, &budget).unwrap().unwrap();
        assert_eq!(marginals.count().to_u64(), Some(expected.len() as u64), "{text}");
        for (variable, distribution) in marginals.iter() {
            let mut tally = BTreeMap::new();
            expected.iter().for_each(|point| *tally.entry(point[variable]).or_insert(0) += 1);
            let found = distribution.iter().map(|(value, count)| (value, count.to_u64().unwrap()));
            assert!(found.eq(tally), "{text}");
        }
        match system.analyze(&budget).unwrap() {
            Analysis::Finite { ranges, .. } => {
                for (variable, range) in ranges.into_iter().enumerate() {
                    let values = || expected.iter().map(|point| point[variable]);
                    assert_eq!(range, values().min().unwrap()..=values().max().unwrap(), "{text}");
                }
                solvable += 1;
            }
            analysis => assert!(expected.is_empty(), "{analysis:?} {text}"),
        }
    }
    assert!((600..950).contains(&solvable), "{solvable}");
}

#[test]
fn a_conflict_has_no_solution_and_no_line_to_spare() {
    let (mut dice, budget, mut tested) = (Dice::new(2), Budget::default(), 0);
    while tested < 150 {
        let case = Case::random(&mut dice);
        let analysis = parse(&case.lines.join("\n")).analyze(&budget).unwrap();
        let Analysis::None { conflict, .. } = analysis else { continue };
        let lines: Vec<_> = conflict.lines().map(|line| &case.lines[line as usize - 1]).collect();
        // Within a much larger box, the other lines have a solution.
        let within_box = |spared: Option<&String>| {
            let kept =
                lines.iter().filter(|&&line| Some(line) != spared).map(|line| line.to_string());
            let wide = (0..case.ranges.len()).map(|at| format!("-10^18 <= x{at} <= 10^18"));
            parse(&kept.chain(wide).collect::<Vec<_>>().join("\n")).solve(&budget).unwrap()
        };
        assert_eq!(within_box(None), None, "{conflict}");
        let is_small =
            case.lines.iter().all(|line| !line.contains("0000000*") && !line.contains("9999999*"));
        assert!(
            !is_small || lines.iter().all(|line| within_box(Some(line)).is_some()),
            "{conflict}"
        );
        tested += 1;
    }
}

#[test]
fn few_solutions_in_wide_ranges_take_few_steps() {
    let budget = || Budget::default().with_max_steps(20_000);
    let text = "-33334 <= a, b, c <= 100000; 98279a + 50812b + 12856c = 9734575038; \
                -12205a + 22195b - 88201c = -5980477177";
    assert_eq!(parse(text).marginals(None, &budget()).unwrap().unwrap().count().to_u64(), Some(1));
    // 516, 204 and 843 are multiples of 3, so d is one in three values.
    let plane = parse("-3333334 <= a, b, c, d <= 10^7; 516a - 204b - 843c - 752d = 1201625892");
    let Ok(Analysis::Finite { ranges, .. }) = plane.analyze(&budget()) else { panic!() };
    assert_eq!((*ranges[3].start(), *ranges[0].end()), (-3_333_333, 10_000_000));
}

pub fn table(rows: &[u128], columns: &[u128]) -> String {
    let line = |cells: Vec<String>, total| {
        format!("{0} >= 0; {1} = {total}\n", cells.join(", "), cells.join(" + "))
    };
    let name = |row, col| format!("x{row}_{col}");
    let across = rows
        .iter()
        .enumerate()
        .map(|(row, total)| line((0..columns.len()).map(|col| name(row, col)).collect(), total));
    let down = columns
        .iter()
        .enumerate()
        .map(|(col, total)| line((0..rows.len()).map(|row| name(row, col)).collect(), total));
    across.chain(down).collect()
}

#[test]
fn tables_follow_macmahons_formula() {
    for t in (0..12).chain([100, 12_345, 3_000_000_000]) {
        let choose_four = |n: u128| (n * (n - 1) / 2) * ((n - 2) * n.saturating_sub(3) / 2) / 6;
        let expected: u128 = (2..=4).map(|k| choose_four(t + k)).sum();
        assert_eq!(count(&table(&[t; 3], &[t; 3])), expected.to_string(), "{t}");
    }
}

#[test]
fn published_counts() {
    // Eye and hair colour, from Diaconis and Efron; and semi-magic squares, OEIS A001496 and A003438.
    assert_eq!(count(&table(&[220, 215, 93, 64], &[108, 286, 71, 127])), "1225914276768514");
    assert_eq!(count(&table(&[5; 4], &[5; 4])), "40176");
    assert_eq!(count(&table(&[3; 5], &[3; 5])), "153040");
    let change = |total| format!("p, n, d, q, h >= 0; p + 5n + 10d + 25q + 50h = {total}");
    assert_eq!(count(&change(100)), "292");
    assert_eq!(count(&change(100_000)), "66793412685001");
    // Magic squares, OEIS A093199; and the knapsack cuww1 at its Frobenius number and after.
    let diagonals = "x0_0 + x1_1 + x2_2 + x3_3 = 6; x0_3 + x1_2 + x2_1 + x3_0 = 6";
    assert_eq!(count(&(table(&[6; 4], &[6; 4]) + diagonals)), "4736");
    let knapsack =
        |total| format!("a, b, c, d, e >= 0; 12223a + 12224b + 36674c + 61119d + 85569e = {total}");
    assert_eq!([count(&knapsack(89_643_481)), count(&knapsack(89_643_482))], ["0", "1"]);
}

#[test]
fn skew_polytopes_are_counted_at_any_size() {
    // Pick's theorem for the triangle with legs of 5k and 3k, and the 3×3 magic squares of sum 3k.
    let k = 10u128.pow(16);
    assert_eq!(
        count(&format!("x, y >= 0; 3x + 5y <= {}", 15 * k)),
        ((15 * k * k + 9 * k) / 2 + 1).to_string()
    );
    let diagonals = format!("x0_0 + x1_1 + x2_2 = {0}; x0_2 + x1_1 + x2_0 = {0}", 3 * k);
    assert_eq!(
        count(&(table(&[3 * k; 3], &[3 * k; 3]) + &diagonals)),
        (2 * k * k + 2 * k + 1).to_string()
    );
    // Change for a million dollars.
    assert_eq!(
        count("p, n, d, q, h >= 0; p + 5n + 10d + 25q + 50h = 10^8"),
        "66666793333412666685000001"
    );
}

#[test]
fn bounds_may_follow_from_several_rules_together() {
    let n = 10u128.pow(15);
    assert_eq!(count("x + y <= 3; x + y >= -3; x - y <= 3; x - y >= -3"), "25");
    assert_eq!(count("|x| + |y| + |z| <= 2"), "25");
    let simplex =
        format!("x + y + z <= {n}; x + y >= 0; y + z >= 0; x + y + z >= x + z; x + z >= {n} - 1");
    assert_eq!(count(&simplex), (3 * n + 3).to_string());
}

#[test]
fn one_sum_over_all_cells_does_not_join_the_parts() {
    // 60 triples with one or two mines each, and 90 in all: C(60, 30) × 3^60.
    let triple = |at| format!("0 <= a{at}, b{at}, c{at} <= 1; 1 <= a{at} + b{at} + c{at} <= 2\n");
    let all: String = (0..60).map(|at| format!(" + a{at} + b{at} + c{at}")).collect();
    let system = parse(&((0..60).map(triple).collect::<String>() + &format!("0{all} = 90")));
    let modulus = 1_000_000_007;
    let expected = (0..60).fold(118_264_581_564_861_424 % modulus, |count, _| count * 3 % modulus);
    let budget = Budget::default().with_max_steps(20_000);
    assert_eq!(system.count_mod(&modulus.into(), &budget), Ok(expected.into()));
}

#[test]
fn what_suits_no_counter_stops() {
    let skew =
        "0 <= x, y, z <= 10^9; 987654321987654321x - 123456789123456787y <= 555555555555555557z";
    let (system, budget) = (parse(skew), Budget::default());
    assert_eq!(system.count(&budget), Err(Stopped::OutOfReach));
    assert_eq!(system.marginals(None, &budget), Ok(Err(MarginalsError::TooManyValues)));
    let holds = |it: Vec<i128>| {
        987654321987654321 * it[0] - 123456789123456787 * it[1] <= 555555555555555557 * it[2]
    };
    assert_eq!(
        system.sample(1, &budget).unwrap().take(9).flatten().map(holds).filter(|&it| it).count(),
        9
    );
    // A later part without a solution settles it. Only a search shows that this one has none.
    let odd_cycle =
        "0 <= a, b, c, d, e <= 1; a + b = 1; b + c = 1; c + d = 1; d + e = 1; e + a = 1";
    assert_eq!(count(&format!("{skew}; {odd_cycle}")), "0");
    // With a narrow variable it is a few cases of what suits the cones.
    let switched = "x, y, z >= 0; 0 <= on <= 1; x + y + z + 10^18 * on = 10^18";
    assert_eq!(count(switched), ((10u128.pow(18) + 1) * (10u128.pow(18) + 2) / 2 + 1).to_string());
    let hard = parse(&table(&[1000; 8], &[1000; 8]));
    assert_eq!(hard.count(&budget.with_max_steps(3000)), Err(Stopped::Steps));
}

#[test]
fn a_system_is_built_or_read() {
    let mut system = System::default();
    let (x, y) = (system.add_variable("x").unwrap(), system.add_variable("y").unwrap());
    system.add_constraint(&[(y, -1), (x, 1), (x, 1)], Relation::AtMost, i64::MIN).unwrap();
    system.add_constraint(&[(x, 1), (x, -1)], Relation::Equal, 0).unwrap();
    assert_eq!(system.to_string(), format!("2*x - y <= {}\n0 = 0", i64::MIN));
    assert_eq!(
        system.add_constraint(&[(2, 1)], Relation::Equal, 0),
        Err(SystemError::UnknownVariable)
    );
    assert_eq!(
        system.add_constraint(&[(x, i64::MIN)], Relation::Equal, 0),
        Err(SystemError::Coefficient)
    );
    assert_eq!(parse("0 <= x + y <= inf; z = 2y").to_string(), "x + y >= 0\n2*y - z = 0");

    let latte = "1 4\n10 -1 -2 -3\nlinearity 1 1\nnonnegative 3 1 2 3";
    let (system, _) =
        ConstraintReader::default().with_latte(None).read_sums(latte.as_bytes()).unwrap();
    assert_eq!(system.count(&Budget::default()), Ok(Count::Finite(Natural::from(14))));
}

#[test]
fn a_conflict_names_each_line_once() {
    for (text, lines, first_words) in [
        ("3x - 3y = 1", &[1][..], "no integers meet this constraint"),
        ("0 <= a < b <= 0", &[1], "these constraints add up to"),
        ("a <= b\nz >= 0\nb < a", &[1, 3], "these constraints add up to"),
        ("n = 5\nb >= a + n\nb <= a + 4", &[1, 2, 3], "no integers meet all"),
    ] {
        let Ok(Analysis::None { conflict, .. }) = parse(text).analyze(&Budget::default()) else {
            panic!("{text}")
        };
        assert_eq!(Vec::from_iter(conflict.lines()), lines);
        assert!(conflict.to_string().starts_with(first_words), "{conflict}");
    }
}
