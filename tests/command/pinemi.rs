use serde_json::json;

use crate::boards::{self, Dice};
use crate::{Shell, run};

pub const UNIQUE: &str = ". . 3\n. . .\n3 . .\n";
pub const UNSOLVABLE: &str = ". . 9\n. . .\n4 . .\n";

#[test]
fn each_layout_gets_its_own_form_of_answer() {
    let contest = format!("2\n7\n{UNSOLVABLE}9\n{UNIQUE}");
    run("pinemi solve", &contest).exits(1).prints("7\nno solution\n9\n2 1 3\n1 1 1\n3 1 2\n");
    run("pinemi solve -", UNIQUE.repeat(2))
        .exits(0)
        .prints("2 1 3\n1 1 1\n3 1 2\n\n2 1 3\n1 1 1\n3 1 2\n");
    run("pinemi solve --pretty", UNIQUE).prints("||  |  3\n |  |  |\n 3  | ||\n");
    assert_eq!(
        run("pinemi solve --json", &contest).records(),
        [
            json!({"label": 7, "solution": null}),
            json!({"label": 9, "solution": [[2, 1, 3], [1, 1, 1], [3, 1, 2]]})
        ]
    );
}

#[test]
fn counts_take_a_limit_a_modulus_and_a_total() {
    let sample = boards::text(&boards::sample());
    run("pinemi count", &sample).exits(0).prints("3\n");
    run("pinemi count", UNSOLVABLE).exits(0).prints("0\n");
    run("pinemi count --limit 3", &sample).prints("3+\n");
    run("pinemi count --limit 4", &sample).prints("3\n");
    run("pinemi count --limit 2 --json", &sample)
        .prints("{\"label\":1,\"count\":\"2\",\"at_least\":true}\n");
    run("pinemi count --mod 2", &sample).prints("1\n");
    run("pinemi count --total 6", ". . .\n".repeat(3)).prints("31\n");
    run("pinemi count --mod 0", &sample).exits(2);
}

#[test]
fn check_reads_whatever_solve_prints() {
    let (shell, mut dice) = (Shell::new(), Dice::new(1));
    let puzzles: Vec<_> = (0..12).map(|index| boards::random(5 + index % 7, &mut dice)).collect();
    for text in [boards::contest(&puzzles), puzzles.iter().map(boards::text).collect()] {
        for form in ["", "--pretty", "--json"] {
            let answers = shell
                .write("boards", &text)
                .run(&format!("pinemi solve boards {form}"), "")
                .exits(1);
            shell.run("pinemi check boards -", answers.out).exits(0).mentions("board 12: correct");
        }
    }
}

#[test]
fn check_says_what_is_wrong() {
    let shell = Shell::new();
    let check = |answer| shell.write("board", UNIQUE).run("pinemi check board -", answer);
    check("1 2 3\n1 1 1\n3 1 2")
        .exits(1)
        .mentions("r1c3: the clue is 3")
        .mentions("c1: the strokes must add up to 3");
    check("1 2 5\n1 1 1\n4 1 2").exits(1).mentions("r1c3: the board gives 3");
    check(". 2 4\n1 1 1\n4 1 2").exits(1).mentions("r1c1");
    check("no solution").exits(1).mentions("has one");
    check("").exits(2).mentions("ends before the answer");
    check("2\n2 1 3\n1 1 1\n3 1 2").exits(2).mentions("labelled 2");
    check("2 1 3\n1 1 1\n3 1 2\n1").exits(2).mentions("<stdin>:4");
}

#[test]
fn answers_come_in_order_on_any_number_of_threads() {
    let mut dice = Dice::new(2);
    let puzzles: Vec<_> = (0..1500)
        .map(|index| boards::random(if index % 97 == 0 { 11 } else { 10 }, &mut dice))
        .collect();
    let answers = |threads| {
        run(&format!("pinemi solve --json --threads {threads}"), boards::contest(&puzzles))
    };
    let one = answers(1);
    assert!(one.records().iter().map(|record| record["label"].as_u64().unwrap()).eq(1..=1500));
    assert!(answers(2).out == one.out && answers(5).out == one.out);
}

#[test]
fn answers_before_a_malformed_board_stand() {
    let text = format!("{UNSOLVABLE}{UNIQUE}. . .\n. x .\n. . .\n{UNIQUE}");
    run("pinemi count", text).exits(2).prints("0\n1\n").mentions("<stdin>:8:3").mentions(". x .");
}

#[test]
fn list_and_sample_stream_solutions() {
    let sample = boards::contest(&[boards::sample()]);
    assert_eq!(run("pinemi list --json", &sample).exits(0).records().len(), 3);
    assert_eq!(run("pinemi list --json --limit 2", &sample).records().len(), 2);
    let drawn = run("pinemi sample -n 9 --seed 1", &sample).exits(0);
    assert_eq!(drawn.out.lines().count(), 9 * 11);
    run("pinemi list", UNSOLVABLE).exits(1).prints("no solution\n");
    run("pinemi sample --json", UNSOLVABLE).exits(1).prints("{\"label\":1,\"solution\":null}\n");
}

#[test]
fn solve_points_to_analyze_which_names_the_repair() {
    run("pinemi solve", UNSOLVABLE).exits(1).mentions("pinemi analyze");
    run("pinemi analyze", ". . 9\n. . .\n3 . .")
        .exits(0)
        .mentions("r1c3: 9 to 3 (one solution)")
        .mentions("as it was read:\n. . 9\n. . .\n3 . .\n");
}

#[test]
fn the_advice_of_analyze_and_mend_ends_at_one_solution() {
    let misprint = include_str!("../../examples/misprint.txt");
    let advice = "Make that change, and run `sumgrid pinemi mend` on the new board";
    assert_eq!(run("pinemi analyze", misprint).mentions("r4c6: 15 to 12").mentions(advice).err, "");
    run("pinemi mend", misprint).exits(0).mentions("r4c6: change the 15 to 12\n").mentions(advice);
    let mut rows: Vec<Vec<_>> =
        misprint.lines().map(|row| row.split_whitespace().map(String::from).collect()).collect();
    let text =
        |rows: &[Vec<String>]| rows.iter().map(|row| row.join(" ") + "\n").collect::<String>();
    for list in ["first_edits", "edits"] {
        let edit = &run("pinemi mend --json", text(&rows)).records()[0][list][0];
        let cell: sumgrid::Cell = edit["cell"].as_str().unwrap().parse().unwrap();
        rows[cell.row][cell.col] = edit["to"].to_string();
    }
    run("pinemi count", text(&rows)).prints("1\n");
}

#[test]
fn a_board_that_runs_out_of_memory_does_not_stop_the_others() {
    let text = format!("{}{}", ". . . . . . . . .\n".repeat(9), ". . . . . .\n".repeat(6));
    for threads in [1, 4] {
        run(&format!("pinemi count --total 17 --max-memory 2M --threads {threads}"), &text)
            .exits(3)
            .prints("stopped\n720\n");
    }
}

#[test]
fn a_run_has_no_repeats_and_can_be_split_and_read_back() {
    // So few such puzzles exist that some come up twice and are replaced.
    let order = "pinemi generate --size 5 --symmetric --grade easy --seed 3";
    let whole = run(&format!("{order} --json -n 150 --threads 3"), "").exits(0);
    let ids: std::collections::BTreeSet<_> =
        whole.records().iter().map(|record| record["id"].as_str().unwrap().to_owned()).collect();
    assert_eq!(ids.len(), 150);
    let halves = ["-n 100 --threads 1", "-n 50 --start 101"]
        .map(|part| run(&format!("{order} --json {part}"), "").out);
    assert_eq!(halves.concat(), whole.out);
    let contest = run(&format!("{order} -n 150"), "").out;
    for text in [&whole.out, &contest, &ids.into_iter().collect::<Vec<_>>().join("\n")] {
        run("pinemi count", text).exits(0).prints(&"1\n".repeat(150));
    }
}

#[test]
fn an_order_that_cannot_be_met_says_what_to_change() {
    run("pinemi generate --size 3 --grade extreme", "")
        .exits(2)
        .prints("")
        .mentions("a larger --size");
    run("pinemi generate --size 50", "").exits(2).mentions("from 3 to 20");
}

#[test]
fn a_hint_is_revealed_in_stages() {
    let position = "|| . 3\n. . .\n3 . .";
    run("pinemi hint --reveal where", position).prints("Look at row 1.\n");
    run("pinemi hint --reveal how", position)
        .prints("Count the strokes that row 1 still needs. Only r1c2 can take them.\n");
    run("pinemi hint", position).exits(0).mentions("so it holds one stroke");
    assert!(!run("pinemi hint --reveal how --json", position).out.contains("narrows"));
    run("pinemi hint", position.replace("||", "|||"))
        .exits(1)
        .prints("The strokes drawn so far fit no solution. Erase r1c1.\n");
}

#[test]
fn explain_ends_with_the_grade_or_the_reason_for_none() {
    run("pinemi explain", UNIQUE).exits(0).mentions("Grade: easy");
    run("pinemi explain", boards::text(&boards::sample())).exits(0).mentions("several solutions");
    assert_eq!(
        run("pinemi explain --json", UNSOLVABLE).exits(1).records()[0]["grade"],
        json!(null)
    );
}
