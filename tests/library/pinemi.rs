use std::collections::BTreeSet;

use proptest::prelude::*;
use sumgrid::pinemi::{Analysis, Board, BoardError, Rule, Square, Violation};
use sumgrid::{Budget, Cell, Count, Grid, Stopped};

use crate::boards::{self, Dice, Rows};
use crate::{assert_uniform, plain, rules, seeded};

pub fn board(rows: &Rows) -> Board {
    boards::text(rows).parse().unwrap()
}

fn grid(rows: &Rows) -> Grid<u32> {
    Grid::from_rows(rows.iter().map(|row| row.iter().map(|&value| value as u32))).unwrap()
}

fn assert_matches_brute_force(rows: &Rows, total: i64) {
    let (board, budget) = (board(rows).with_total(total as u32), Budget::default());
    let expected = boards::solutions(rows, total);
    assert_eq!(board.count(&budget), Ok(Count::from(expected.len() as u64)), "\n{board}");
    assert_eq!(board.count_up_to(2, &budget), Ok(expected.len().min(2) as u64), "\n{board}");
    match board.solve(&budget).unwrap() {
        Some(solution) => assert!(expected.contains(&plain(&solution)), "\n{board}"),
        None => assert!(expected.is_empty(), "\n{board}"),
    }
    let mut listed: Vec<_> =
        board.list(&budget).map(|solution| plain(&solution.unwrap())).collect();
    listed.sort();
    assert_eq!(listed, expected, "\n{board}");
    let drawn: Vec<_> =
        board.sample(1, &budget).take(3).map(|solution| plain(&solution.unwrap())).collect();
    assert_eq!(drawn.len(), if expected.is_empty() { 0 } else { 3 }, "\n{board}");
    assert!(drawn.iter().all(|solution| expected.contains(solution)), "\n{board}");
    match board.analyze(&budget).unwrap() {
        Analysis::Finite { count, values, .. } => {
            assert_eq!(
                (count, values.len()),
                (
                    Some((expected.len() as u64).into()),
                    rows.iter().flatten().filter(|&&cell| cell < 0).count()
                )
            );
            for (cell, values) in values {
                let taken: BTreeSet<_> =
                    expected.iter().map(|solution| solution[cell.row][cell.col] as u8).collect();
                assert!(taken.into_iter().eq(values), "{cell}\n{board}");
            }
        }
        Analysis::None { .. } => assert!(expected.is_empty(), "\n{board}"),
    }
    assert!(expected.iter().all(|solution| board.check(&grid(solution)).is_empty()));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_boards_match_brute_force(seed: u64, side in 3..=10usize) {
        assert_matches_brute_force(&boards::random(side, &mut Dice::new(seed)), side as i64);
    }

    #[test]
    fn other_totals_match_brute_force(seed: u64, side in 3..=5usize, extra in 0..=4i64) {
        let total = (side as i64 + extra).min(2 * side as i64 - 2);
        assert_matches_brute_force(&boards::planted(side, side - 1, total, &mut Dice::new(seed)), total);
    }

    #[test]
    fn check_rejects_any_change_of_one_cell(seed: u64, row in 0..10usize, col in 0..10usize, change in 1..4u32) {
        let board = board(&boards::planted(10, 38, 10, &mut Dice::new(seed)));
        let mut answer = board.solve(&Budget::default()).unwrap().unwrap();
        answer[Cell { row, col }] += change;
        prop_assert!(!board.check(&answer).is_empty());
    }
}

#[test]
fn boards_beyond_the_vector_solver_match_brute_force() {
    let mut dice = Dice::new(3);
    for _ in 0..2 {
        // With this many clues a row has few arrangements, so brute force reaches side 16.
        let mut rows = boards::planted(16, 125, 16, &mut dice);
        for _ in 0..2 {
            let without_tables = board(&rows).count(&Budget::default().with_max_memory(0));
            assert_eq!(without_tables, Err(Stopped::Memory), "the vector solver took it");
            assert_matches_brute_force(&rows, 16);
            boards::misprint(&mut rows, &mut dice);
        }
    }
}

#[test]
fn the_contest_sample_has_three_solutions() {
    assert_eq!(board(&boards::sample()).count(&Budget::default()), Ok(Count::from(3)));
}

#[test]
fn no_clue_or_total_wraps() {
    let (sample, budget) = (boards::sample(), Budget::default());
    for offset in [31, 32, 64, 128, 256, 65_536, 1 << 29] {
        let mut rows = sample.clone();
        rows[0][1] += offset;
        assert_eq!(board(&rows).solve(&budget), Ok(None), "clue + {offset}");
        assert_eq!(
            board(&sample).with_total(10 + offset as u32).solve(&budget),
            Ok(None),
            "total + {offset}"
        );
    }
    assert_eq!(board(&sample).with_total(u32::MAX).solve(&budget), Ok(None));
    assert_eq!(board(&sample).with_total(0).solve(&budget), Ok(None));
}

#[test]
fn drawn_strokes_are_givens() {
    let count = |text: &str| {
        text.parse::<Board>().unwrap().with_total(6).count(&Budget::default()).unwrap()
    };
    assert_eq!(count("| . .\n. . .\n. . ."), Count::from(8));
    assert_eq!(count("II . .\n. . .\n. . ."), Count::from(15));
    assert_eq!(count("||| ||| .\n. . .\n. . ."), Count::from(0));
}

#[test]
fn check_names_each_broken_rule() {
    let rows = boards::sample();
    let mut answer = boards::solutions(&rows, 10).remove(0);
    answer[9][9] = 4;
    let places: Vec<_> = board(&rows).check(&grid(&answer));
    assert!(matches!(
        places[..],
        [
            Violation::Strokes { cell: Cell { row: 9, col: 9 }, found: 4, .. },
            Violation::Sum { rule: Rule::Row(9), expected: 10, .. },
            Violation::Sum { rule: Rule::Col(9), expected: 10, .. },
        ]
    ));
    assert!(matches!(
        board(&rows).check(&grid(&vec![vec![1; 3]; 3]))[..],
        [Violation::Size { expected: (10, 10), found: (3, 3), .. }]
    ));
}

#[test]
fn bad_squares_make_no_board() {
    let new = |rows: Vec<Vec<Square>>| Board::new(&Grid::from_rows(rows).unwrap());
    assert_eq!(new(vec![vec![Square::Blank; 2]; 2]), Err(BoardError::Shape));
    assert_eq!(new(vec![vec![Square::Blank; 4]; 3]), Err(BoardError::Shape));
    assert_eq!(
        new(vec![vec![Square::Strokes(4); 3]; 3]),
        Err(BoardError::Value(Cell { row: 0, col: 0 }))
    );
}

#[test]
fn a_cancelled_budget_is_not_an_answer() {
    let budget = Budget::default();
    budget.cancel();
    assert_eq!(board(&boards::sample()).solve(&budget), Err(Stopped::Cancelled));
}

#[test]
fn conflicts_are_minimal_and_repairs_complete() {
    let (mut dice, mut unsolvable) = (Dice::new(4), 0);
    for side in [5, 6, 7, 8].repeat(8) {
        let mut rows = boards::planted(side, side * side / 3, side as i64, &mut dice);
        boards::misprint(&mut rows, &mut dice);
        let Ok(Analysis::None { conflict, repairs, .. }) = board(&rows).analyze(&Budget::default())
        else {
            continue;
        };
        unsolvable += 1;
        let (named, ranges): (Vec<_>, _) = (conflict.rules().collect(), rules::open_ranges(&rows));
        assert!(!rules::can_hold(&rows, &named, &ranges), "{conflict}");
        for dropped in 0..named.len() {
            assert!(
                rules::can_hold(
                    &rows,
                    &[&named[..dropped], &named[dropped + 1..]].concat(),
                    &ranges
                ),
                "{conflict}"
            );
        }
        let mut expected = Vec::new();
        for (clue, _) in
            Grid::from_rows(rows.clone()).unwrap().cells().filter(|(_, value)| **value >= 0)
        {
            for to in 0..=24 {
                let mut changed = rows.clone();
                changed[clue.row][clue.col] = to.into();
                let count = board(&changed).count_up_to(2, &Budget::default()).unwrap();
                expected.extend((count > 0).then_some((count, clue, to)));
            }
        }
        expected.sort();
        assert!(
            repairs
                .iter()
                .map(|repair| (2 - u64::from(repair.unique), repair.clue, repair.to))
                .eq(expected)
        );
    }
    assert!(unsolvable > 20);
}

#[test]
fn boards_without_clues_match_the_oeis() {
    // A257493, A134646 and A172645.
    for (side, total, count) in [(6, 8, 202_410), (6, 9, 16_214_000), (6, 12, 3_680_774_301u64)] {
        let (empty, budget) =
            (board(&vec![vec![-1; side]; side]).with_total(total), Budget::default());
        assert_eq!(empty.count(&budget), Ok(count.into()));
        assert_eq!(empty.count_up_to(count + 1, &budget), Ok(count));
        assert_eq!(empty.count_up_to(count - 1, &budget), Ok(count - 1));
    }
}

#[test]
fn samples_are_uniform() {
    let mut one_clue = vec![vec![-1; 4]; 4];
    one_clue[0][0] = 5;
    for (rows, total) in [(vec![vec![-1; 3]; 3], 6), (vec![vec![-1; 4]; 4], 6), (one_clue, 6)] {
        let drawn = board(&rows).with_total(total).sample(1, &Budget::default());
        assert_uniform(
            drawn.map(|solution| plain(&solution.unwrap())),
            &boards::solutions(&rows, total.into()),
        );
    }
}

/// Boards of this size need the relaxation and the searches after it.
#[test]
fn large_boards_are_solved_and_their_counts_equal_their_listings() {
    let (mut dice, budget) = (Dice::new(5), Budget::default());
    for (side, percent) in
        [(16, 20), (16, 30), (20, 33), (24, 38), (30, 42), (30, 25), (36, 30), (36, 20)]
    {
        let board =
            board(&boards::planted(side, side * side * percent / 100, side as i64, &mut dice));
        assert_eq!(board.check(&board.solve(&budget).unwrap().unwrap()), []);
        if percent >= 33 || side == 16 {
            let listed: BTreeSet<_> = board.list(&budget).take(500).map(Result::unwrap).collect();
            assert!(listed.iter().all(|solution| board.check(solution).is_empty()));
            assert_eq!(board.count(&budget).unwrap().min(500.into()), (listed.len() as u64).into());
        }
    }
}

#[test]
fn huge_boards_take_few_steps() {
    let mut dice = Dice::new(6);
    for (side, percent) in [(50, 20), (50, 35), (70, 30), (70, 40), (100, 45)] {
        let mut rows = boards::planted(side, side * side * percent / 100, side as i64, &mut dice);
        for is_misprinted in [false, true] {
            let board = board(&rows);
            match board.solve(&Budget::default().with_max_steps(20_000)).unwrap() {
                Some(solution) => assert_eq!(board.check(&solution), []),
                None => assert!(is_misprinted),
            }
            boards::misprint(&mut rows, &mut dice);
        }
    }
}
