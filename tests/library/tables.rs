//! The forms of a grid, which are the same in every family.

use proptest::prelude::*;
use sumgrid::beautiful::Puzzle;
use sumgrid::pinemi::Board;
use sumgrid::text::{
    PinemiAnswers, PinemiReader, ReadError, read_beautiful, read_beautiful_answer,
};
use sumgrid::{Budget, Grid};

use crate::beautiful::puzzle;
use crate::boards::{self, Dice, Rows};
use crate::dress::dressed;
use crate::pinemi::board;
use crate::{plain, seeded};

/// The boards, and all notes as one text.
fn boards_in(text: &str) -> Result<(Vec<Board>, String), ReadError> {
    let entries = PinemiReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
    let notes =
        entries.iter().flat_map(|entry| &entry.notes).map(|note| format!("{note}\n")).collect();
    Ok((entries.into_iter().map(|entry| entry.board).collect(), notes))
}

/// The grid with `/` between its rows, and all notes as one text.
fn grid_in(text: &str) -> Result<(String, String), ReadError> {
    let (puzzle, notes) = read_beautiful(text.as_bytes())?;
    let rows: Vec<_> = puzzle
        .to_string()
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    Ok((rows.join("/"), notes.iter().map(|note| format!("{note}\n")).collect()))
}

fn planted(dice: &mut Dice) -> Rows {
    let side = 5 + dice.below(4);
    boards::planted(side, side * side * 2 / 5, side as i64, dice)
}

/// A grid with a given in every row and column, so that no edge could be padding.
fn givens(dice: &mut Dice) -> Rows {
    let (height, width) = (2 + dice.below(4), 2 + dice.below(4));
    let mut cell = |row, col| match row == col % height || col == row % width || dice.below(3) == 0
    {
        true => dice.between(2, 40),
        false => -1,
    };
    (0..height).map(|row| (0..width).map(|col| cell(row, col)).collect()).collect()
}

fn sheet(boards: &[Rows], gap: usize) -> String {
    let rows = |rows| boards::text(rows).replace("-1", "").replace(' ', ",");
    let gap = format!("{}\n", ",".repeat(boards[0].len() - 1)).repeat(gap);
    boards.iter().map(rows).collect::<Vec<_>>().join(&gap)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_dressed_grid_is_the_same_or_noted(seed: u64) {
        let mut dice = Dice::new(seed);
        let rows = givens(&mut dice);
        let text = dressed(&rows, &mut dice);
        let (read, notes) = read_beautiful(text.as_bytes()).map_err(|error| TestCaseError::fail(format!("{text}{error}")))?;
        // Under a title, an empty row that makes the grid a square keeps its released reading.
        let is_squared = rows.len() + 1 == rows[0].len() && notes.iter().any(|note| note.to_string().contains("if it is a gap"));
        prop_assert!(read == puzzle(&rows, None) || is_squared, "{}gave\n{}", text, read);
    }

    #[test]
    fn dressed_boards_are_the_same(seed: u64) {
        let mut dice = Dice::new(seed);
        let all: Vec<_> = (0..1 + dice.below(3)).map(|_| planted(&mut dice)).collect();
        let text = all.iter().map(|rows| dressed(rows, &mut dice)).collect::<Vec<_>>().join("\n");
        let read = boards_in(&text).map(|(boards, _)| boards);
        prop_assert_eq!(read, Ok(all.iter().map(board).collect()), "\n{}", text);
    }

    #[test]
    fn dressed_answers_are_the_same(seed: u64) {
        let mut dice = Dice::new(seed);
        let entry = PinemiReader::new(boards::text(&planted(&mut dice)).as_bytes()).next().unwrap()?;
        let solution = entry.board.solve(&Budget::default())?.unwrap();
        let text = dressed(&plain(&solution), &mut dice);
        let mut answers = PinemiAnswers::new(text.as_bytes());
        prop_assert_eq!(answers.answer_to(&entry), Ok(Some(solution.clone())), "\n{}", text);
        prop_assert_eq!(answers.finish(), Ok(()), "\n{}", text);

        let blank = Puzzle::new(solution.height(), solution.width(), [])?;
        let read = read_beautiful_answer(text.as_bytes(), &blank).map(|(grid, _)| grid);
        prop_assert_eq!(read, Ok(Grid::from_rows(plain(&solution))), "\n{}", text);
    }

    #[test]
    fn a_dressed_grid_with_a_bad_cell_is_refused_or_noted(seed: u64, typo in prop::sample::select(&["#", "x", "1O", "*", "2.5", "#REF!"][..])) {
        let mut dice = Dice::new(seed);
        let is_board = dice.below(2) == 0;
        let mut rows = if is_board { planted(&mut dice) } else { givens(&mut dice) };
        let (row, col) = (dice.below(rows.len()), dice.below(rows[0].len()));
        rows[row][col] = 7777;
        let text = dressed(&rows, &mut dice).replace("7777", typo);
        prop_assert!(!is_board || boards_in(&text).is_err(), "{}", text);
        if let Ok((_, notes)) = grid_in(&text) {
            prop_assert!(notes.contains(typo), "{}{}", text, notes);
        }
    }

    #[test]
    fn gaps_between_boards_are_found(seed: u64, gap in 0..4usize) {
        let mut dice = Dice::new(seed);
        let all: Vec<_> = (0..4).map(|_| boards::planted(6, 13, 6, &mut dice)).collect();
        let text = sheet(&all, gap);
        let (read, notes) = boards_in(&text).map_err(|error| TestCaseError::fail(format!("{text}{error}")))?;
        prop_assert!(read == all.iter().map(board).collect::<Vec<_>>() || notes.contains("gap"), "{}", text);
    }
}

#[test]
fn grids_and_their_notes() {
    let cases = [
        ("| 4 |   |\n|---|---|\n|   | 2 |", "4 ?/? 2", ""),
        ("A | B\n--|--\n4 |\n  | 2", "4 ?/? 2", "header `A | B`"),
        ("|A|B|\n|-|-|\n|4|-|\n|-|2|", "4 ?/? 2", "header"),
        ("| - | - |\n| - | - |", "? ?/? ?", ""),
        ("    A B\n  +-----+\n1 | 4 . |\n2 | . 2 |\n  +-----+", "4 ?/? 2", "labels the rows"),
        ("1 . | 3 .\n----+----\n. 2 | . 4", "1 ? 3 ?/? 2 ? 4", ""),
        ("+--+\n|4-|\n|--|\n+--+", "4 ?/? ?", ""),
        ("Grid\n====\n4 ?\n? 2\n----", "4 ?/? 2", "title"),
        ("[[ 4. nan]\n [nan  2.]]", "4 ?/? 2", ""),
        ("[4 ?]\n[? 2]", "4 ?/? 2", ""),
        ("{{4, Null}, {Null, 2}}", "4 ?/? 2", ""),
        ("['4-', '-2']", "4 ?/? 2", ""),
        ("[Easy]\n4 ?\n? 2", "4 ?/? 2", "title"),
        ("   0  1\n0  4  .\n1  .  2", "4 ?/? 2", "labels the rows"),
        ("Row,1,2\n1,4,\n2,,2", "4 ?/? 2", "labels the rows"),
        ("#,A,B\n1,4,\n2,,2", "4 ?/? 2", "labels the rows"),
        (",left,right\nMonday,,\nTuesday,,2", "? ?/? 2", "labels the rows"),
        ("day,apples,pears\n1,4,\n2,,2", "4 ?/? 2", "labels the rows"),
        ("2 3\n4 ? ?\n? 2 1", "4 ? ?/? 2 1", ""),
        ("2\t\n4\t\n\t2", "4 ?/? 2", ""),
        ("4,?,,\n?,2,,", "4 ?/? 2", ""),
        ("A,B,\n1,,\n,2,", "1 ?/? 2", "header"),
        ("Row,A,B,\n1,4,,\n2,,2,", "4 ?/? 2", "labels the rows"),
        ("|   |   |\n| - | - |\n| 4 | ? |\n| ? | 2 |", "4 ?/? 2", ""),
        ("_________\n| 4 | ? |\n| ? | 2 |\n---------", "4 ?/? 2", ""),
        ("┌     ┐\n│ 4 ? │\n│ ? 2 │\n└     ┘", "4 ?/? 2", ""),
        ("  1   2\n+---+---+\n| 4 |   |\n+---+---+\n|   | 2 |\n+---+---+", "4 ?/? 2", "header"),
        ("['?', 4]\n[2, '?']", "? 4/2 ?", ""),
        ("{4, _},\n{_, 2}", "4 ?/? 2", ""),
        ("+-+-+\n|4|2|\n| | |\n+-+-+", "4 2/? ?", "if it is a gap"),
        ("| 1 | 2 | 3 |\n|---|---|---|\n| 0 | 5 | |", "1 2 3/0 5 ?", "if it is a header"),
        // These keep the reading that they have always had.
        ("A,B\n1,4\n2,", "1 4/2 ?", "heading `Row`"),
        ("A,B,C\n1,5,?\n2,?,7", "1 5 ?/2 ? 7", "heading `Row`"),
        ("# A B\n1 5 ?\n2 ? 7", "1 5 ?/2 ? 7", "heading `Row`"),
        (",1,2\n1,5,\n2,,7", "? 1 2/1 5 ?/2 ? 7", "if it is a header"),
        ("My grid\n1 ?\n2 5", "1 ?/2 5", "heading `Row`"),
        (",My grid,\n1,,\n2,5,6", "1 ? ?/2 5 6", "My grid"),
        ("A,B,C\n4,?,\n?,2,", "4 ? ?/? 2 ?", "if it is padding"),
        ("1,2,\n3,4,", "1 2 ?/3 4 ?", "if it is padding"),
        (",1\n,2", "? 1/? 2", "if it is a margin"),
        ("Title,,\n,,\n1,2,3\n4,5,6", "? ? ?/1 2 3/4 5 6", "if it is a gap"),
        ("1,2\n3,4\n,", "1 2/3 4/? ?", "line 3: read this row of only separators as blanks"),
        ("0,1,2\n1,,\n,,5", "0 1 2/1 ? ?/? ? 5", "if it is a header"),
        (",0,1\n0,4,\n1,,2", "? 0 1/0 4 ?/1 ? 2", "remove it and the first column"),
        ("2 2\n1 ?\n? 3", "2 2/1 ?/? 3", "if it is a size line"),
        ("0 # #\n# 1 #", "0", "if it is a blank"),
        ("# 1\n4 ?\n? 2", "4 ?/? 2", "if it is a blank"),
        ("# my grid\n1 ? ?\n? 2 ?", "1 ? ?/? 2 ?", ""),
    ];
    for (text, grid, note) in cases {
        let (read, notes) = grid_in(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(read, grid, "{text}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{text}\n{notes}");
    }
}

#[test]
fn faults_name_their_place_and_cause() {
    let cases = [
        ("0 # #\n# 1 #\n# # 2", (1, Some(3)), "`#` starts a comment"),
        ("1 ? ?\n# 4 5\n? ? 7", (2, Some(1)), "`#` starts a comment"),
        ("# 1 2\n3 4 5\n6 7 8", (1, Some(1)), "`#` starts a comment"),
        ("#12\n345\n678", (1, Some(1)), "`#` starts a comment"),
        ("1 # 3\n4 5 6", (1, Some(3)), "`#` starts a comment"),
        ("xxx\n123", (1, Some(1)), "found `x`"),
        ("***\n123", (1, Some(1)), "found `*`"),
        ("1 2\n---\n3 4", (3, Some(1)), "after the rule on line 2"),
        ("1 2\n- --\n3 4", (2, Some(3)), "found `--`"),
        ("1,2\n,3,", (2, Some(4)), "to end after 2 cells"),
        ("| 1 000 | 2 |\n| 3 | 4 000 |", (1, Some(3)), "found `1 000`"),
        ("| A | B |\n|---|---|\n| 1 | 2 |\n| 3 |", (4, Some(1)), "expected 2 cells"),
        ("Row,1,2\n1,4,\n3,,2", (3, Some(1)), "the row number 2"),
        ("[[1, 2], [3]]", (1, Some(12)), "expected 2 cells"),
        ("[[1, ..., 2]]", (1, Some(6)), "found `...`"),
        ("[[1,, 2]]", (1, Some(5)), "a cell"),
        ("[[1,\n #], [2,\n 3]]", (2, Some(2)), "`#` starts a comment"),
        ("[[[1]]]", (1, Some(3)), "two deep"),
        ("[[1, 2]]\n[[3, 4]]", (2, Some(1)), "after the list"),
        ("[[1, 2],\n [3, 4]", (2, None), "`]`"),
    ];
    for (text, place, cause) in cases {
        let error = grid_in(text).expect_err(text);
        assert!(
            (error.line(), error.column()) == place && error.message().contains(cause),
            "{text}\n{error:?}"
        );
    }
    for text in ["5 # #\n# # 3\n# 2 #", ". . 3\n# . .\n3 . .", "1\n1\n. # 3\n. . .\n3 . ."] {
        assert!(boards_in(text).unwrap_err().message().contains("`#` starts"), "{text}");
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
fn zeros_for_blanks_and_a_counting_row_are_noted() {
    assert!(boards_in("0 0 3\n0 0 0\n3 0 0").unwrap().1.contains("0 is a clue"));
    assert!(boards_in("1\n1\n3 0 0\n0 0 0\n3 0 0").unwrap().1.contains("0 is a clue"));
    assert!(boards_in("0 1 2\n. . .\n3 . .").unwrap().1.contains("if it is a header"));
    assert_eq!(boards_in("0 . 3\n. 0 .\n3 . 0").unwrap().1, "");
}

#[test]
fn numbered_rows_and_columns_are_no_part_of_a_board() {
    let rows = boards::sample();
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

#[test]
fn the_puzzle_settles_the_shape_of_its_answer() {
    for (puzzle, width) in [("1 ? ?\n? 3 4", 3), ("2 ?\n? 4", 2)] {
        let answer =
            read_beautiful_answer(&b"day,low,high\n1,2,3\n2,3,4"[..], &puzzle.parse().unwrap());
        assert_eq!(answer.unwrap().0.unwrap().width(), width);
    }
}

#[test]
fn a_large_grid_is_dressed_like_a_small_one() {
    let row = |index: usize| {
        format!("{},{}7,{}\n", index + 1, "?,".repeat(index), "?,".repeat(599 - index))
    };
    let header: String = (1..=600).map(|col| format!(",c{col}")).collect();
    let text = format!("Row{header},\n{}", (0..600).map(row).collect::<String>());
    let puzzle: Puzzle = text.parse().unwrap();
    assert!(puzzle.givens().all(|(cell, value)| cell.row == cell.col && value == 7));
    assert_eq!((puzzle.height(), puzzle.width(), puzzle.givens().len()), (600, 600, 600));
}
