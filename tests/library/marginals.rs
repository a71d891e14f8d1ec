//! Marginals against brute force, and against counts with one unknown fixed.

use std::collections::BTreeMap;

use proptest::prelude::*;
use sumgrid::beautiful::Puzzle;
use sumgrid::difference::System;
use sumgrid::{Budget, Cell, Count, Grid, Marginals, MarginalsError};

use crate::beautiful::{completions, puzzle, random_givens};
use crate::boards::{self, Dice, Rows};
use crate::difference::Plain;
use crate::pinemi::board;
use crate::seeded;

type Table<K> = BTreeMap<(K, i128), u64>;

fn table<K: Copy + Ord>(marginals: &Marginals<K>) -> Table<K> {
    let entries = marginals.iter().flat_map(|(unknown, distribution)| {
        distribution.iter().map(move |(value, count)| ((unknown, value), count.to_u64().unwrap()))
    });
    entries.collect()
}

fn tallied<K: Ord>(values: impl Iterator<Item = (K, i128)>) -> Table<K> {
    let mut table = Table::new();
    values.for_each(|entry| *table.entry(entry).or_insert(0) += 1);
    table
}

fn blanks_tallied(puzzle: &Rows, solutions: &[Rows]) -> Table<Cell> {
    let grid = Grid::from_rows(puzzle.clone()).unwrap();
    let blanks: Vec<_> =
        grid.cells().filter(|(_, value)| **value < 0).map(|(cell, _)| cell).collect();
    let values = |rows: &Rows| {
        blanks.iter().map(|&cell| (cell, rows[cell.row][cell.col].into())).collect::<Vec<_>>()
    };
    tallied(solutions.iter().flat_map(values))
}

/// Each value's count is that of the system with the variable fixed.
fn assert_matches_counts(system: &System, variables: &[usize]) {
    let budget = Budget::default();
    let marginals = system.marginals(Some(variables), &budget).unwrap().unwrap();
    assert_eq!(Count::Finite(marginals.count().clone()), system.count(&budget).unwrap());
    assert!(marginals.iter().map(|(variable, _)| variable).eq(variables.iter().copied()));
    for (variable, distribution) in marginals.iter() {
        for (value, count) in distribution.iter().step_by(1 + distribution.iter().count() / 4) {
            let mut fixed = system.clone();
            fixed.add_constraint(Some(variable), None, value as i64).unwrap();
            fixed.add_constraint(None, Some(variable), -value as i64).unwrap();
            assert_eq!(
                fixed.count(&budget),
                Ok(Count::Finite(count.clone())),
                "{variable} = {value}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn difference_systems_match_brute_force(seed: u64) {
        let plain = Plain::random(&mut Dice::new(seed), 6, 5);
        let (solutions, marginals) = (plain.solutions(), plain.system().marginals(None, &Budget::default())??);
        prop_assert_eq!(marginals.count().to_u64(), Some(solutions.len() as u64));
        prop_assert_eq!(table(&marginals), tallied(solutions.into_iter().flat_map(|point| point.into_iter().enumerate())));
    }

    #[test]
    fn beautiful_grids_match_brute_force(seed: u64, max in prop::option::of(0..=6u32)) {
        let givens = random_givens(&mut Dice::new(seed), 3, 2);
        let puzzle = puzzle(&givens, max);
        match puzzle.marginals(None, &Budget::default())? {
            Ok(marginals) => {
                let all = completions(&givens, max.map_or(12, i64::from));
                prop_assert_eq!(table(&marginals), blanks_tallied(&givens, &all), "\n{}", puzzle);
            }
            Err(error) => prop_assert_eq!((error, puzzle.count(&Budget::default())?), (MarginalsError::Infinite, Count::Infinite)),
        }
    }

    #[test]
    fn boards_match_brute_force(seed: u64, side in 3..=4usize, clues in 0..4usize, extra in 1..3i64) {
        let total = side as i64 + extra;
        let rows = boards::planted(side, clues, total, &mut Dice::new(seed));
        let marginals = board(&rows).with_total(total as u32).marginals(None, &Budget::default())??;
        prop_assert_eq!(table(&marginals), blanks_tallied(&rows, &boards::solutions(&rows, total)));
    }
}

#[test]
fn larger_boards_match_their_listings() {
    let mut dice = Dice::new(1);
    for (side, clues, total) in [(5, 1, 7), (5, 2, 8), (6, 3, 7), (10, 20, 10), (15, 30, 15)] {
        let rows = boards::planted(side, clues, total, &mut dice);
        let (board, budget) = (board(&rows).with_total(total as u32), Budget::default());
        let listed: Vec<_> = board.list(&budget).map(|grid| crate::plain(&grid.unwrap())).collect();
        assert_eq!(
            table(&board.marginals(None, &budget).unwrap().unwrap()),
            blanks_tallied(&rows, &listed)
        );
    }
}

#[test]
fn large_systems_match_counts() {
    let lines = |lines: &mut dyn Iterator<Item = String>| {
        lines.collect::<Vec<_>>().join("\n").parse::<System>().unwrap()
    };
    let near = |(i, j)| format!("|x{i} - x{j}| <= 1");
    let strip = (0..120).flat_map(|i| [(i, i + 3), (i, i / 3 * 3 + (i + 1) % 3)]).map(near);
    assert_matches_counts(
        &lines(&mut std::iter::once("x0 = 0".into()).chain(strip)),
        &[122, 1, 60],
    );
    assert_matches_counts(&Plain::plane_partitions(5, 5, 400).system(), &[12, 0]);
    let tree = (1..200).map(|i| format!("0 <= x{i} <= 9, {}", near((i, i / 3))));
    assert_matches_counts(&lines(&mut tree.into_iter()), &[150, 1, 7]);
    // Only the first variable has few values, so each is counted apart.
    let wide = "0 <= a <= 3; 0 <= b, c, d <= 10^12; |b - c| <= 10^9; |c - d| <= 10^9; |d - b| <= 10^9; a <= b";
    assert_matches_counts(&wide.parse().unwrap(), &[0]);
}

#[test]
fn a_grid_under_a_large_cap_matches_its_listing() {
    let givens = vec![vec![3, -1], vec![-1, -1]];
    let (puzzle, budget) = (puzzle(&givens, Some(150)), Budget::default());
    let listed: Vec<_> =
        puzzle.list(&budget).unwrap().map(|grid| crate::plain(&grid.unwrap())).collect();
    assert_eq!(
        table(&puzzle.marginals(None, &budget).unwrap().unwrap()),
        blanks_tallied(&givens, &listed)
    );
}

#[test]
fn what_has_no_marginals_says_why() {
    let budget = Budget::default();
    let error =
        |text: &str, of| text.parse::<System>().unwrap().marginals(of, &budget).unwrap().err();
    assert_eq!(error("x >= 0", None), Some(MarginalsError::Infinite));
    assert_eq!(error("0 <= x <= 10^6", None), Some(MarginalsError::TooManyValues));
    assert_eq!(error("0 <= x <= 10^6; 0 <= y <= 1", Some(&[1, 1])), None);
    assert_eq!(error("x = 0", Some(&[1])), Some(MarginalsError::NoUnknown(1)));
    let huge = Puzzle::new(5000, 5000, []).unwrap().with_max(1);
    assert_eq!(huge.marginals(None, &budget), Ok(Err(MarginalsError::TooManyValues)));
    let clue = Cell { row: 0, col: 1 };
    assert_eq!(
        board(&boards::sample()).marginals(Some(&[clue]), &budget),
        Ok(Err(MarginalsError::NoUnknown(clue)))
    );
}
