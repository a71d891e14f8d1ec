//! Where a Pinemi board lies in a sheet, among gaps, padding, frames and numbered rows.

use proptest::prelude::*;
use sumgrid::pinemi::Board;
use sumgrid::text::{PinemiReader, ReadError};
use sumgrid::{Budget, Stopped};

use crate::boards::{self, Dice, Rows};
use crate::pinemi::board;
use crate::seeded;

/// The boards, and all notes as one text.
pub fn boards_in(text: &str) -> Result<(Vec<Board>, String), ReadError> {
    let entries = PinemiReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
    let notes =
        entries.iter().flat_map(|entry| &entry.notes).map(|note| format!("{note}\n")).collect();
    Ok((entries.into_iter().map(|entry| entry.board).collect(), notes))
}

fn sheet(boards: &[Rows], gap: usize) -> String {
    let rows = |rows| boards::text(rows).replace("-1", "").replace(' ', ",");
    let gap = format!("{}\n", ",".repeat(boards[0].len() - 1)).repeat(gap);
    boards.iter().map(rows).collect::<Vec<_>>().join(&gap)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn gaps_between_boards_are_found(seed: u64, gap in 0..4usize) {
        let mut dice = Dice::new(seed);
        let all: Vec<_> = (0..4).map(|_| boards::planted(6, 13, 6, &mut dice)).collect();
        let text = sheet(&all, gap);
        match boards_in(&text) {
            Ok((read, _)) => prop_assert_eq!(read, all.iter().map(board).collect::<Vec<_>>(), "{}", text),
            Err(error) => prop_assert!(error.message().contains("the solutions do not tell"), "{}{}", text, error),
        }
    }
}

#[test]
fn bars_are_strokes_or_a_frame() {
    let strokes = "| 4 |\n| . |\n| || |\n";
    let expected: Board = "I 4 I\nI . I\nI II I".parse().unwrap();
    let in_frame: String = strokes.lines().map(|row| format!("| {row} |\n")).collect();
    let texts = [
        strokes.to_owned(),
        in_frame.clone(),
        format!("+---+\n{in_frame}+---+"),
        strokes.lines().map(|row| format!("│ {} │\n", row.replace(' ', " │ "))).collect(),
        "| A | B | C |\n|---|---|---|\n| \\| | 4 | I |\n| I | | I |\n| I | \\|\\| | I |".into(),
    ];
    for text in texts {
        assert_eq!(boards_in(&text).map(|read| read.0), Ok(vec![expected.clone()]), "{text}");
    }
    // These 15 rows are three boards with strokes at their sides, or five in frames.
    let framed = "| . . 3 |\n| . I . |\n| 3 . . |\n".repeat(5);
    assert_eq!(
        boards_in(&framed),
        Ok((vec![". . 3\n. | .\n3 . .".parse().unwrap(); 5], String::new()))
    );
}

#[test]
fn strokes_at_the_ends_of_a_row_make_no_word_of_its_cells() {
    for text in [
        "|,.,|||\n.,.,.\n.,.,.",
        "|| 12 ||\n||| 0 |\n||| . 12",
        "|\t.\t|||\n|||\t12\t.\n12\t.\t|||",
    ] {
        let expected: Board = text.replace('|', "I").parse().unwrap();
        assert_eq!(boards_in(text), Ok((vec![expected], String::new())), "{text}");
    }
}

#[test]
fn a_sheet_may_be_wider_than_its_boards() {
    let mut dice = Dice::new(3);
    let (small, large) =
        (boards::planted(6, 15, 6, &mut dice), boards::planted(8, 26, 8, &mut dice));
    let (small_text, large_text) =
        (sheet(std::slice::from_ref(&small), 0), sheet(std::slice::from_ref(&large), 0));
    let text = format!("{},,,,,,,\n{large_text}", small_text.replace('\n', ",,\n"));
    let (read, notes) = boards_in(&text).unwrap();
    assert_eq!(read, [board(&small), board(&large)]);
    assert!(notes.contains("skipped 2 empty columns"), "{notes}");
    let with_margin: String = large_text.lines().map(|row| format!(",{row}\n")).collect();
    assert_eq!(boards_in(&format!(",,,,,,,,\n{with_margin}")).unwrap().0, [board(&large)]);
}

#[test]
fn the_search_for_a_gap_knows_the_total() {
    let mut dice = Dice::new(5);
    let mut draw = || loop {
        let rows = boards::planted(6, 9, 9, &mut dice);
        if rows[5].iter().all(|&cell| cell < 0) {
            return rows;
        }
    };
    let all = [draw(), draw()];
    let text = sheet(&all, 1);
    let read = PinemiReader::new(text.as_bytes()).with_total(9).map(|entry| entry.unwrap().board);
    assert!(read.eq(all.iter().map(|rows| board(rows).with_total(9))), "{text}");
}

#[test]
fn a_gap_that_the_solutions_do_not_tell_is_refused() {
    let text = ",,,\n4,,,\n,,,\n,,,4\n,,,\n";
    let read = |total, budget| {
        PinemiReader::new(text.as_bytes()).with_total(total).with_budget(&budget).next().unwrap()
    };
    for total in [1, 6] {
        let error = read(total, Budget::default()).unwrap_err();
        assert!(
            error.message().contains("a gap or a row without clues") && error.stopped().is_none()
        );
    }
    assert!(boards_in(",,,\n,,3,\n,2,,\n,,,4").unwrap_err().message().contains("a gap or"));
    let cancelled = Budget::default();
    cancelled.cancel();
    assert_eq!(read(6, cancelled).unwrap_err().stopped(), Some(Stopped::Cancelled));
}

#[test]
fn a_misprint_between_gaps_is_read_as_it_stands() {
    let mut misprint = boards::sample();
    misprint[3][5] = 15;
    let all = [boards::sample(), misprint, boards::sample()];
    assert_eq!(boards_in(&sheet(&all, 1)).unwrap().0, all.map(|rows| board(&rows)));
}

#[test]
fn a_board_without_a_blank_is_refused() {
    for text in [
        "0 0 3\n0 0 0\n3 0 0",
        "1\n1\n3 0 0\n0 0 0\n3 0 0",
        "2,1,3\n1,1,1\n3,1,2",
        "|| 0 3\n0 0 0\n3 0 0",
        "{\"puzzle\": [[0, 0, 3], [0, 0, 0], [3, 0, 0]]}",
    ] {
        assert!(boards_in(text).unwrap_err().message().contains("0 is a clue"), "{text}");
    }
    assert_eq!(boards_in("0 . 3\n. 0 .\n3 . 0").unwrap().1, "");
}

#[test]
fn numbered_rows_and_columns_are_no_part_of_a_board() {
    let rows = boards::sample();
    let headed = format!("1 2 3 4 5 6 7 8 9 10\n{}", boards::text(&rows));
    assert_eq!(boards_in(&headed).unwrap().0, [board(&rows)]);
    let numbered = sheet(std::slice::from_ref(&rows), 0)
        .lines()
        .zip(1..)
        .map(|(row, number)| format!("{number},{row}\n"))
        .collect::<String>();
    for header in [",1,2,3,4,5,6,7,8,9,10\n", ""] {
        let (read, notes) = boards_in(&format!("{header}{numbered}")).unwrap();
        assert!(read == [board(&rows)] && notes.contains("first column"), "{notes}");
    }
}
