//! A run with a round of grades, a range of efforts, or puzzles to exclude.

use std::collections::HashSet;

use proptest::prelude::*;
use sumgrid::pinemi::{Board, Excluded, GenerateError, Generated, Generator, Grade, Square};
use sumgrid::{Budget, Grid};

use crate::seeded;

fn run(generator: &Generator, count: u64) -> Vec<Generated> {
    generator.run(1..count + 1, &Budget::default()).unwrap().map(|made| made.unwrap().1).collect()
}

fn generator(seed: u64, side: usize) -> Generator {
    let mut generator = Generator::new(seed);
    generator.side = side;
    generator
}

fn excluding<'a>(boards: impl IntoIterator<Item = &'a Board>) -> Excluded {
    let mut excluded = Excluded::default();
    boards.into_iter().for_each(|board| excluded.insert(board, &Budget::default()).unwrap());
    excluded
}

/// By transposing it and turning it upside down in turn.
fn orientations(board: &Board) -> Vec<Board> {
    let mut rows: Vec<Vec<Square>> = board.squares().rows().map(<[_]>::to_vec).collect();
    let next = |step| {
        match step % 2 {
            0 => rows.reverse(),
            _ => {
                rows =
                    (0..rows.len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
            }
        }
        Board::new(&Grid::from_rows(rows.clone()).unwrap()).unwrap()
    };
    (0..8).map(next).collect()
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_run_goes_round_its_grades_within_its_effort(seed: u64, least in 25..35u32) {
        let mut generator = generator(seed, 7);
        (generator.grades, generator.effort) = (vec![Grade::Hard, Grade::Medium], Some(least..=least + 2));
        for (made, &grade) in run(&generator, 5).iter().zip(generator.grades.iter().cycle()) {
            let explained = made.board.explain(&Budget::default()).unwrap();
            prop_assert_eq!((explained.grade, explained.effort), (Some(grade), Some(made.effort)));
            prop_assert!((least..=least + 2).contains(&made.effort));
        }
    }

    /// There are so few puzzles of this size that a second run would meet the first one's, turned.
    #[test]
    fn exactly_the_orientations_of_a_board_are_excluded(seed: u64) {
        let mut generator = generator(seed, 4);
        generator.grade = Some(Grade::Easy);
        let all: Vec<_> = run(&generator, 150).into_iter().map(|made| made.board).collect();
        let (earlier, excluded) = (&all[..50], excluding(&all[..50]));
        let banned: HashSet<_> = earlier.iter().flat_map(orientations).collect();
        for board in all.iter().flat_map(orientations) {
            prop_assert_eq!(excluded.contains(&board), banned.contains(&board));
        }
        generator.excluded = excluded.into();
        prop_assert!(run(&generator, 100).iter().all(|made| !banned.contains(&made.board)));
    }
}

#[test]
fn each_volume_from_one_seed_has_puzzles_unlike_the_earlier_ones() {
    let (mut generator, mut earlier) = (generator(1, 10), Vec::<Board>::new());
    for _ in 0..4 {
        for Generated { board, .. } in run(&generator, 5) {
            for other in &earlier {
                let (own, other) = (board.squares(), other.squares());
                assert!(own.cells().filter(|&(cell, square)| *square != other[cell]).count() > 30);
            }
            earlier.push(board);
        }
        generator.excluded = excluding(&earlier).into();
    }
}

#[test]
fn drawn_strokes_do_not_make_another_puzzle() {
    let excluded = excluding([&"|| . 3\n. | .\n3 . .".parse().unwrap()]);
    assert!(excluded.contains(&". . 3\n. . .\n3 . .".parse().unwrap()));
}

#[test]
fn an_effort_out_of_reach_names_the_nearest() {
    let mut generator = generator(1, 3);
    generator.effort = Some(500..=600);
    let Err(GenerateError::Effort(nearest, _)) = generator.generate(1, &Budget::default()) else {
        panic!("it is not refused for its effort");
    };
    generator.effort = Some(nearest..=nearest);
    assert_eq!(run(&generator, 1)[0].effort, nearest);
}
