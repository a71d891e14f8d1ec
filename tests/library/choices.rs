//! Choices and functions, in every verb.

use std::collections::BTreeMap;

use proptest::prelude::*;
use sumgrid::sums::{Analysis, Optimum, System, Violation};
use sumgrid::{Budget, Count};

use crate::boards::Dice;
use crate::models::{Formula, Model, UNIT, fraction};
use crate::sums::{count, parse};
use crate::{assert_uniform, seeded};

fn tally(values: impl Iterator<Item = i128>) -> Vec<(i128, u64)> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_verb_agrees_with_the_rules_as_drawn(seed: u64) {
        let (model, budget) = (Model::random(&mut Dice::new(seed)), &Budget::default());
        let (text, solutions) = (model.text(), model.solutions());
        let system = parse(&text);
        prop_assert_eq!(system.names().len(), model.ranges.len());
        prop_assert_eq!(system.count(budget)?, Count::from(solutions.len() as u64), "{}", text);
        prop_assert_eq!(count(&system.to_string()), solutions.len().to_string(), "{}", system);

        let mut listed: Vec<_> = system.list(budget)?.collect::<Result<_, _>>()?;
        listed.sort_unstable();
        prop_assert_eq!(&listed, &solutions, "{}", text);
        let drawn: Vec<_> = system.sample(seed, budget)?.take(3).collect::<Result<_, _>>()?;
        let found = Vec::from_iter(system.solve(budget)?.into_iter().chain(drawn));
        prop_assert_eq!(found.len(), if solutions.is_empty() { 0 } else { 4 });
        prop_assert!(found.iter().all(|it| solutions.contains(it)), "{}", text);

        let parts = system.split(3.try_into()?, budget)?;
        let in_parts: usize = parts.iter().map(|part| part.list(budget).unwrap().count()).sum();
        prop_assert_eq!(in_parts, solutions.len());

        for point in model.points().iter().step_by(7) {
            let broken = |line: u64| system.check(point).iter().any(|it| matches!(it, Violation::Broken { line: own, .. } if *own == Some(line)));
            for (rule, line) in model.rules.iter().zip(2..) {
                // A line may lean on a variable that an earlier one has fixed.
                let has_fault_above = (2..line).any(broken);
                prop_assert!(has_fault_above || broken(line) != rule.1(point), "{}\n{:?}", text, point);
            }
        }

        let column = |variable: usize| solutions.iter().map(move |it| it[variable]);
        let asked = [seed as usize % model.ranges.len()];
        for of in [None, Some(&asked[..])] {
            for (variable, own) in system.marginals(of, budget)??.iter() {
                let counts = Vec::from_iter(own.iter().map(|(value, count)| (value, count.to_u64().unwrap())));
                prop_assert_eq!(counts, tally(column(variable)), "{}", text);
            }
        }
        match system.analyze(budget)? {
            Analysis::Finite { ranges, .. } => {
                let range = |variable| column(variable).min().unwrap()..=column(variable).max().unwrap();
                prop_assert_eq!(ranges, Vec::from_iter((0..model.ranges.len()).map(range)), "{}", text);
            }
            Analysis::None { conflict, .. } => {
                let lines = Vec::from_iter(conflict.lines());
                let is_met = |point: &Vec<i128>| model.rules.iter().zip(2..).all(|(rule, line)| !lines.contains(&line) || rule.1(point));
                let has_equation = text.contains(" = ") || text.contains(" in {");
                prop_assert!(solutions.is_empty() && (has_equation || !model.points().iter().any(is_met)), "{}\n{}", text, conflict);
            }
            Analysis::Infinite { .. } => prop_assert!(false, "{}", text),
        }
    }

    #[test]
    fn an_expression_has_its_range_and_distribution(seed: u64) {
        let (dice, budget) = (&mut Dice::new(seed), &Budget::default());
        let model = Model::random(dice);
        let (formula, solutions, system) = (Formula::random(dice, model.ranges.len(), 2), model.solutions(), parse(&model.text()));
        let (expression, about) = (system.expression(&formula.text())?, format!("{}\n{}", model.text(), formula.text()));
        let counts = tally(solutions.iter().map(|it| formula.at(it)));
        for (optimum, best) in [(system.minimize(&expression, budget)?, counts.first()), (system.maximize(&expression, budget)?, counts.last())] {
            match (optimum, best) {
                (Optimum::Found { value, solution, .. }, Some(&(best, _))) => {
                    prop_assert_eq!((value.to_string(), formula.at(&solution)), (fraction(best), best), "{}", about);
                    prop_assert!(solutions.contains(&solution), "{}", about);
                }
                (optimum, best) => prop_assert!(optimum == Optimum::None && best.is_none(), "{}", about),
            }
        }
        let marginals = system.distributions(std::slice::from_ref(&expression), budget)??;
        let scale = UNIT / i128::from(expression.denominator());
        let found = marginals.iter().flat_map(|it| it.1.iter()).map(|(value, count)| (value * scale, count.to_u64().unwrap()));
        prop_assert_eq!(Vec::from_iter(found), counts, "{}", about);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// These rules have such small numbers that an end which a larger box does not move is a bound.
    #[test]
    fn choices_need_no_bounds(seed: u64) {
        const FAR: i128 = 90;
        let (dice, budget) = (&mut Dice::new(seed), &Budget::default());
        let mut model = std::iter::repeat_with(|| Model::random(dice)).find(|it| it.ranges.len() <= 2).unwrap();
        let has_floor = dice.below(2) == 0;
        model.ranges.fill([if has_floor { 0 } else { -FAR }, FAR]);
        let text = model.text().replace(&format!("-{FAR}.."), "-inf..").replace(&format!("..{FAR}"), "..inf");
        let (system, solutions) = (parse(&text), model.solutions());
        prop_assert!(system.solve(budget)?.map_or(solutions.is_empty(), |it| model.rules.iter().all(|rule| rule.1(&it))), "{}", text);
        let ends = |variable: usize, radius: i128| {
            let values = solutions.iter().filter(|it| it.iter().all(|value| value.abs() <= radius)).map(|it| it[variable]);
            [values.clone().min(), values.max()]
        };
        match system.analyze(budget)? {
            Analysis::None { .. } => prop_assert!(solutions.is_empty() && system.count(budget)? == 0.into(), "{}", text),
            Analysis::Finite { .. } => prop_assert_eq!(system.count(budget)?, Count::from(solutions.len() as u64), "{}", text),
            Analysis::Infinite { ranges, .. } => {
                prop_assert_eq!(system.count(budget)?, Count::Infinite);
                for (variable, (low, high)) in ranges.into_iter().enumerate() {
                    let (near, far) = (ends(variable, FAR / 2), ends(variable, FAR));
                    prop_assert_eq!([low, high], [0, 1].map(|side| far[side].filter(|_| near[side] == far[side])), "{}", text);
                }
            }
        }
    }
}

#[test]
fn helpers_leave_samples_uniform() {
    for text in [
        "a, b, c in 0..3; a != b; max(a, c) % 2 = 1",
        "x[i] in 1..5 for i in 1..5; alldifferent(x); x[1] < 3",
        "a, b in 1..300; |a - b| >= 292",
    ] {
        let (system, budget) = (parse(text), &Budget::default());
        let mut all = Vec::from_iter(system.list(budget).unwrap().map(Result::unwrap));
        all.sort_unstable();
        assert_uniform(system.sample(1, budget).unwrap().map(Result::unwrap), &all);
    }
}

#[test]
fn known_counts_take_few_steps() {
    let latin = "x[i,j] in 1..5 for i, j in 1..5\n";
    let queens = "q[i] in 1..8 for i in 1..8\n";
    for (text, expected) in [
        (
            format!(
                "{latin}alldifferent(x[i,j] for j in 1..5), alldifferent(x[j,i] for j in 1..5) for i in 1..5"
            ),
            "161280",
        ),
        (
            format!("{latin}x[i,j] != x[i,k] and x[j,i] != x[k,i] for i, j, k in 1..5 if j < k"),
            "161280",
        ),
        (format!("{queens}q[i] != q[j], |q[i] - q[j]| != j - i for i, j in 1..8 if i < j"), "92"),
        (format!("{queens}alldifferent(q); q[i] != i for i in 1..8"), "14833"),
        ("a, b, c, d in 1..10^6; alldifferent(a, b, c, d)".into(), "999994000010999994000000"),
        ("x[i] in 1..6 for i in 1..30; max(x) = 2".into(), "1073741823"),
        ("x, y >= 0; min(x, y) <= 3; x - y = 1".into(), "4"),
        (
            "x in -1..1; y[i] = 0 for i in 1..10; sum(1e18*abs(x + 0*y[i]) for i in 1..10) >= 1"
                .into(),
            "2",
        ),
        (format!("x in 0..9; {}x{} = 1", "abs(".repeat(40), " - 1)".repeat(40)), "5"),
        ("x[i], y[i] in 0..1 for i in 1..1000; max(x) + max(y) <= 0".into(), "1"),
        ("x[i] in 1..2 for i in 1..300; x[i] != x[j] for i in 1..300, j in i+1..300".into(), "0"),
    ] {
        let steps = Budget::default().with_max_steps(2_000_000);
        assert_eq!(parse(&text).count(&steps).unwrap().to_string(), expected, "{text}");
    }
}

#[test]
fn faults_and_conflicts_name_their_indices() {
    let system = parse("x[i] in 1..2 for i in 1..3\nx[i] != x[j] for i, j in 1..3 if i < j");
    let faults = Vec::from_iter(system.check(&[1, 3, 1]).iter().map(ToString::to_string));
    assert_eq!(
        faults,
        [
            "line 1 (i = 2): x[2] <= 2 fails with x[2] = 3",
            "line 2 (i = 1, j = 3): x[1] != x[3] fails with x[1] = 1, x[3] = 1"
        ]
    );
    let conflict = |system: &System| match system.analyze(&Budget::default()).unwrap() {
        Analysis::None { conflict, .. } => conflict.to_string(),
        other => panic!("{other:?}"),
    };
    assert!(conflict(&system).ends_with("\n  line 2 (i = 2, j = 3): x[2] != x[3]"));
    assert!(
        conflict(&parse("t[i] < t[i % 3 + 1] for i in 1..3"))
            .contains("line 1 (i = 3): t[3] <= t[1] - 1")
    );
}
