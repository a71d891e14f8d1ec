//! Everyday shapes take few steps in every verb. The benchmark `cliffs` hunts for more of them.

use sumgrid::sums::{Analysis, System};
use sumgrid::{Budget, Count, MarginalsError};

use crate::sums::{parse, table};

fn joined(count: usize, glue: &str, each: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(each)).join(glue)
}

fn one_sum(count: usize, top: u64, weight: impl Fn(u64) -> u64, limit: &str) -> String {
    let bounds = joined(count, "\n", |at| format!("0 <= x{at} <= {top}"));
    format!(
        "{bounds}\n{} {limit}",
        joined(count, " + ", |at| format!("{}x{at}", weight(at as u64)))
    )
}

/// The steps of `count`, `solve`, `analyze`, a first `sample` and `marginals`, whose answers agree.
fn steps(system: &System, with_marginals: bool) -> Vec<u64> {
    let budgets = [(); 5].map(|()| Budget::default().with_max_steps(20_000_000));
    let count = system.count(&budgets[0]).unwrap();
    let (solution, analysis) =
        (system.solve(&budgets[1]).unwrap(), system.analyze(&budgets[2]).unwrap());
    let drawn = system.sample(1, &budgets[3]).unwrap().next().transpose().unwrap();
    for found in [solution, drawn] {
        assert_eq!(found.map(|it| system.check(&it).len()), (count != Count::from(0)).then_some(0));
    }
    match with_marginals.then(|| system.marginals(None, &budgets[4]).unwrap()) {
        None | Some(Err(MarginalsError::TooManyValues)) => {}
        Some(marginals) => {
            let marginals = marginals.unwrap();
            assert_eq!(Count::Finite(marginals.count().clone()), count);
            let ends = marginals
                .iter()
                .map(|(_, it)| it.iter().next().unwrap().0..=it.iter().last().unwrap().0);
            let ranges =
                if let Analysis::Finite { ranges, .. } = analysis { ranges } else { Vec::new() };
            assert_eq!(ranges, Vec::from_iter(ends));
        }
    }
    budgets.iter().map(Budget::steps).collect()
}

#[test]
fn small_is_instant() {
    let scattered = |at: u64| 1 + (at + 3).pow(9) % 999_999_937;
    for text in [
        one_sum(6, 6, |at| [7793, 4744, 2048, 3192, 7005, 1428][at as usize], "<= 70000; x0 + 2x1 <= 12"),
        one_sum(19, 1, scattered, &format!("= {}", (0..19).step_by(2).map(scattered).sum::<u64>())),
        "0 <= x, y, z <= 10^9; x + y - 2z >= 1; x - 2y + z >= 0; y + z - 2x >= -1".into(),
        "0 <= x, y, z <= 10^9; -3 <= x + y - 2z <= -1; x >= y; -2 <= x + 3y - 4z <= -1".into(),
        "0 <= w, x, y, z <= 10^17; z + 2w - x - 2y >= 2; 3y + z - x - 3w >= -1; 2x + 3y - 5w >= -1; 3y + 3z - 2x - 4w >= -2".into(),
        "0 <= w, x, y, z <= 9999; w + 2x - 3y + z <= 5000; 2w - x + y - 2z <= 777".into(),
        "0 <= w, x, y, z <= 9999; w <= x + 900; x <= y + 50; y <= z + 333; z <= w + 7; w <= y + 400; x <= z + 200".into(),
    ] {
        let steps = steps(&parse(&text), true);
        assert!(steps.iter().all(|&it| it < 100_000), "{steps:?} for {text}");
    }
}

#[test]
fn one_wide_variable_is_not_tried_value_by_value() {
    for text in [
        "0 <= x <= 3; y >= 0; 3000000x + y = 10^7",
        "-2 <= a, b, c <= 2; 0 <= z <= 10^17; 3z - 25*10^15 * (a + b) - 6831131559677186c >= -8884216312552102
         24797122812528239b + 3c - 25*10^15*a - 257328726z <= 5474027041994838",
        "|a| <= 1; 0 <= b <= 3; -2 <= c <= 1; z >= 0; |3c + 112397945437333573b + a + 3z| <= 287326566996357499
         85465312943862239 <= 111103511080437423c - a + 216909257333006524b + 2z <= 85465312943862241",
    ] {
        let (system, budget) = (parse(text), Budget::default().with_max_steps(50_000));
        assert!(system.count(&budget).is_ok(), "{text}");
        assert_eq!(system.list(&budget).unwrap().take(3).flatten().count(), 3, "{text}");
    }
}

#[test]
fn a_quick_count_does_not_earn_a_slow_pass_back() {
    let text = "0 <= a, b, c, d, f, g, h, i, j, k, l <= 3
        2a + b + 3c + d + 4f + 4g + 4h + 4i + 2j + k + 4l <= 40
        30a + 856b + 400c + 444d + 623f + 781g + 786h + 3i + 713j + 457k + 273l <= 8000";
    let steps = steps(&parse(text), true);
    assert!(steps.iter().all(|&it| it <= 10 * steps[0]), "{steps:?}");
}

#[test]
fn thin_is_linear() {
    let shapes: [fn(usize, usize) -> String; 7] = [
        |at, _| format!("x{at} + x{} + x{} <= 7", at + 1, at + 2),
        |at, _| format!("x{at} - x{} + x{} = 2", at + 1, at + 2),
        |at, size| format!("2x{at} + x{} >= 4", (at + 1) % size),
        |at, _| format!("2x{} + {}x0 <= {}", at + 1, 1 + at % 3, 8 + at % 5),
        |at, _| format!("2x{} + x0 - x1 <= 6", at + 2),
        |at, _| format!("2x{} + x{} <= 9", at + 1, at.saturating_sub(20)),
        |at, _| format!("x{at} + 2x{} <= 9; x{at} + x{} >= 2", at + 1, at + 3),
    ];
    for line in shapes {
        let [short, long] = [150, 1500].map(|size| {
            let bounds =
                joined(size + 3, "\n", |at| format!("0 <= x{} <= 4", at * 37 % (size + 3)));
            steps(
                &parse(&format!(
                    "{bounds}\n{}",
                    joined(size, "\n", |at| line(at * 7 % size, size))
                )),
                true,
            )
        });
        let is_linear = short.iter().zip(&long).all(|(short, &long)| long < 20 * (short + 1500));
        assert!(is_linear, "{short:?} and {long:?} for {}", line(0, 9));
    }
}

fn count_within(steps: u64, text: &str) -> String {
    parse(text).count(&Budget::default().with_max_steps(steps)).unwrap().to_string()
}

#[test]
fn symmetry_is_used() {
    // OEIS A001500 and A001501: tables of counts and of 0 or 1 with sums of 3. A002829: cubic graphs.
    let square = |side: usize| table(&vec![3; side], &vec![3; side]);
    assert_eq!(count_within(20_000, &square(8)), "1579060246400");
    let caps = joined(64, "\n", |at| format!("x{}_{} <= 1", at / 8, at % 8));
    assert_eq!(count_within(20_000, &(square(8) + &caps)), "24046189440");
    let edges = |node: usize| {
        let others = (0..12)
            .filter(|&it| it != node)
            .map(|it| format!("e{}_{}", it.min(node), it.max(node)));
        let names = Vec::from_iter(others);
        format!("0 <= {} <= 1; {} = 3", names.join(", "), names.join(" + "))
    };
    assert_eq!(count_within(20_000, &joined(12, "\n", edges)), "11555272575");
    // Every three of ten digits add up to 20 at most.
    let triples = (0..1000)
        .map(|it| [it / 100, it / 10 % 10, it % 10])
        .filter(|it| it.is_sorted_by(|a, b| a < b));
    let triples: String = triples
        .map(|[a, b, c]| format!("0 <= x{a}, x{b}, x{c} <= 9; x{a} + x{b} + x{c} <= 20\n"))
        .collect();
    assert!(steps(&parse(&triples), true).iter().all(|&it| it < 200_000));
    let uneven = steps(&parse(&table(&[4, 4, 3, 6, 5, 3, 8, 7], &[8, 4, 3, 6, 2, 5, 5, 7])), true);
    // Marginals take a pass for each different total of a row.
    assert!(uneven[0] < 20_000 && uneven.iter().all(|&it| it < 20 * uneven[0]), "{uneven:?}");
}

#[test]
fn one_long_sum_is_easy() {
    let parts = |count, total| {
        let names = |glue| joined(count, glue, |at| format!("x{at}"));
        format!("0 <= {}; {} = {total}", names(" <= "), names(" + "))
    };
    // The partitions of 100, and the nearest integer to (n + 3)² / 12.
    assert_eq!(count_within(20_000, &parts(100, 100u64)), "190569292");
    assert_eq!(count_within(20_000, &parts(3, 999_999_997)), "83333333333333333");
    for text in [
        parts(25, 10u64.pow(12)),
        parts(30, 1000) + "; x0 <= x29; x3 <= x7",
        one_sum(55, 1, |at| 1 << at, "<= 12345678901234567"),
        one_sum(200, 10u64.pow(9), |_| 1, "= 6*10^10"),
        one_sum(30, 10u64.pow(15), |at| 3 * at + 2, "<= 10^15"),
        one_sum(300, 3, |at| 1 + at * at % 97, "= 9000"),
    ] {
        let system = parse(&text);
        assert!(system.count(&Budget::default().with_max_steps(50_000)).is_ok());
        let budget = Budget::default().with_max_steps(1_000_000);
        assert!(
            system.check(&system.sample(1, &budget).unwrap().next().unwrap().unwrap()).is_empty()
        );
    }
}

/// Clause learning takes very long on a sum whose weights are large and unrelated.
#[test]
fn a_search_does_not_outlast_the_count() {
    let weight = |at: u64| 1 + (at + 3).pow(9) % 999_999_937;
    let planted: u64 = (0..28).step_by(3).map(weight).sum();
    for (total, is_solvable) in [(planted, true), (planted + 1, false)] {
        let (system, budget) =
            (parse(&one_sum(28, 1, weight, &format!("= {total}"))), Budget::default());
        let solution = system.solve(&budget.with_max_steps(200_000)).unwrap();
        assert_eq!(solution.map(|it| system.check(&it).len()), is_solvable.then_some(0));
    }
}
