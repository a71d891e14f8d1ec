//! Each method on its own, against brute force and against the others.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::marginals::tallies_by;
use super::method::binomials;
use super::race::{ALL, Kind, counter, race, sampler_by};
use crate::base::ring::{Exact, Modular, Ring};
use crate::base::rng::Rng;
use crate::difference::System;
use crate::difference::part::{Part, RISE};
use crate::difference::paths::Bounds;
use crate::difference::simplify::Simplified;
use crate::{Budget, Stopped};

/// The linked parts of a random system, whose constants are small multiples of `unit`. Those tie
/// often, which makes vertices degenerate and merges variables.
fn random_parts(rng: &mut Rng, most: usize, unit: i64) -> Vec<Part> {
    let (variables, style) = (2 + rng.index(most - 1), rng.below(4));
    let mut between = |low: i64, high: i64| low + rng.below((high - low + 1) as u64) as i64;
    let mut system = System::default();
    (0..variables).for_each(|variable| drop(system.add_variable(&format!("x{variable}"))));
    let mut add = |left, right, weight| system.add_constraint(left, right, weight).unwrap();
    for variable in 0..variables {
        add(None, Some(variable), between(0, 1) * unit);
        add(Some(variable), None, between(2, 3) * unit + between(0, 1));
        for other in 0..variables {
            let weight = match style {
                // An order, a tree, a sparse graph and a dense one.
                0 if other > variable && between(0, 1) == 0 => -between(0, 2) / 2,
                1 if other == variable / 2 || variable == other / 2 => between(0, 2) * unit,
                2 if between(0, 2) == 0 => between(-1, 2) * unit,
                3 => between(0, 3) * unit + between(0, 1),
                _ => continue,
            };
            add(Some(variable), Some(other), if other == variable { 0 } else { weight });
        }
    }
    linked_parts(&system)
}

fn linked_parts(system: &System) -> Vec<Part> {
    let budget = Budget::default();
    let Ok(bounds) = Bounds::of(system, &budget).unwrap() else { return Vec::new() };
    let parts = Simplified::of(system, &bounds.ranges().ok().unwrap(), &budget).unwrap().parts;
    parts.into_iter().filter(|part| part.len() > 1).collect()
}

fn holds(part: &Part, point: &[i128]) -> bool {
    let suits = |(from, &value): (usize, &i128)| {
        let pushes = part.pushes[RISE][from].iter().filter(|push| push.to < point.len());
        (0..=part.widths[from]).contains(&value)
            && pushes.clone().all(|push| value <= point[push.to] + push.slack)
    };
    point.iter().enumerate().all(suits)
}

fn brute_force(part: &Part) -> Vec<Vec<i128>> {
    part.widths.iter().fold(vec![vec![]], |points, &width| {
        let longer = points
            .iter()
            .flat_map(|point| (0..=width).map(move |value| [&point[..], &[value]].concat()));
        longer.filter(|point| holds(part, point)).collect()
    })
}

fn count_by<R: Ring>(
    kinds: &[Kind],
    ring: R,
    part: Part,
    budget: &Budget,
) -> Result<R::Value, Stopped> {
    race(kinds, part.into(), |kind, part| counter(kind, ring, part), budget).map(|(count, _)| count)
}

/// `None` if the part is not of the method's kind, or would take it too long.
fn forced(kind: Kind, part: &Part, budget: &Budget) -> Option<UBig> {
    let budget = budget.clone().with_max_steps(20_000).with_max_memory(8 << 20);
    match count_by(&[kind], Exact, part.clone(), &budget) {
        Err(Stopped::OutOfReach | Stopped::Steps | Stopped::Memory) => None,
        count => Some(count.unwrap()),
    }
}

#[test]
fn every_method_matches_brute_force() {
    let (mut rng, budget, mut uses) = (Rng::new(1), Budget::default(), BTreeMap::new());
    for (most, unit) in [(7, 1), (7, 1), (5, 3), (2, 60)].repeat(150) {
        for part in random_parts(&mut rng, most, unit) {
            let expected = brute_force(&part).len();
            for kind in ALL {
                let Some(count) = forced(kind, &part, &budget) else { continue };
                assert_eq!(count, expected.into(), "{kind:?} on {part:?}");
                assert_eq!(
                    count_by(&[kind], Modular(12), part.clone(), &budget),
                    Ok(expected as u64 % 12)
                );
                *uses.entry(kind as usize).or_insert(0) += 1;
            }
        }
    }
    assert!(uses.len() == ALL.len() && uses.values().all(|&times| times > 50), "{uses:?}");
}

#[test]
fn the_methods_agree_beyond_brute_force_on_any_number_of_threads() {
    let (mut rng, budget, mut compared) = (Rng::new(2), Budget::default(), 0);
    for (most, unit) in [(30, 1), (11, 4), (7, 25), (8, 1_000_000_000_000_000_000)].repeat(25) {
        for part in random_parts(&mut rng, most, unit) {
            let threads = 1 + rng.index(3);
            let counts: Vec<_> = ALL
                .into_iter()
                .filter_map(|kind| {
                    Some((kind, forced(kind, &part, &budget.clone().with_threads(threads))?))
                })
                .collect();
            assert!(counts.windows(2).all(|pair| pair[0].1 == pair[1].1), "{counts:?} on {part:?}");
            for (kind, _) in counts.iter().filter(|_| part.len() < 8) {
                let point = sampler_by(&[*kind], part.clone(), &budget)
                    .unwrap()
                    .draw(&mut rng, &budget)
                    .unwrap();
                assert!(point.len() == part.len() && holds(&part, &point), "{kind:?} on {part:?}");
            }
            compared += counts.len().saturating_sub(1);
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn the_cones_take_as_many_variables_as_a_word_has_bits() {
    let chain = Vec::from_iter((1..=64).map(|variable| format!("x{variable}"))).join(" <= ");
    let (system, budget) = (format!("0 <= {chain} <= 1000").parse().unwrap(), Budget::default());
    let [part] = &linked_parts(&system)[..] else { panic!("a chain is one part") };
    let multisets = binomials(1000 + 64).nth(64);
    assert_eq!(count_by(&[Kind::Cones], Exact, part.clone(), &budget).ok(), multisets);
}

#[test]
fn every_backward_pass_matches_brute_force() {
    let (mut rng, budget, mut uses) = (Rng::new(4), Budget::default(), BTreeMap::new());
    for (most, unit) in [(7, 1), (7, 1), (5, 3)].repeat(150) {
        for part in random_parts(&mut rng, most, unit) {
            let (points, always) = (brute_force(&part), rng.index(part.len()));
            let wanted: Vec<_> =
                (0..part.len()).map(|at| at == always || rng.index(3) > 0).collect();
            let tally = |at: usize| {
                let with = |rise| points.iter().filter(|point| point[at] == rise).count().into();
                (0..=part.widths[at]).filter(|_| wanted[at]).map(with).collect::<Vec<UBig>>()
            };
            let expected: Vec<_> = (0..part.len()).map(tally).collect();
            for kind in [Kind::Ideals, Kind::Diagram, Kind::Elimination] {
                let Ok(found) = tallies_by(&[kind], &part.clone().into(), &wanted, &budget) else {
                    continue;
                };
                assert_eq!(found.as_ref(), Some(&expected), "{kind:?} on {part:?}");
                *uses.entry(kind as usize).or_insert(0) += 1;
            }
        }
    }
    assert!(uses.len() == 3 && uses.values().all(|&times| times > 50), "{uses:?}");
}

/// A chi-squared test that a uniform sampler fails far less than once in a million seeds.
fn assert_uniform(points: &[Vec<i128>], mut draw: impl FnMut() -> Vec<i128>) {
    const EACH: usize = 40;
    let mut seen = vec![0; points.len()];
    (0..EACH * points.len())
        .for_each(|_| seen[points.binary_search(&draw()).expect("a solution")] += 1);
    let statistic: f64 =
        seen.iter().map(|&times| (f64::from(times) - EACH as f64).powi(2) / EACH as f64).sum();
    let freedom = points.len() as f64 - 1.0;
    assert!(statistic < freedom + 6.0 * (2.0 * freedom).sqrt() + 16.0, "{seen:?}");
}

#[test]
fn every_method_samples_uniformly() {
    let (mut rng, budget) = (Rng::new(3), Budget::default());
    // Pieces start at widths whose solutions are too many for this test.
    for kind in ALL.into_iter().filter(|&kind| kind != Kind::Pieces) {
        let mut tested = 0;
        while tested < 8 {
            for part in random_parts(&mut rng, 5, 1) {
                let points = brute_force(&part);
                if part.len() > 2 && points.len() < 150 && forced(kind, &part, &budget).is_some() {
                    let mut sampler = sampler_by(&[kind], part, &budget).unwrap();
                    assert_uniform(&points, || sampler.draw(&mut rng, &budget).unwrap());
                    tested += 1;
                }
            }
        }
    }
}
