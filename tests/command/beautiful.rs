use serde_json::json;

use crate::{Shell, run};

#[test]
fn an_infinite_set_is_counted_and_solved_but_not_listed() {
    let grid = "1 ?\n? ?\n";
    run("beautiful count --mod 7", grid).exits(0).prints("infinite\n").mentions("row r2");
    run("beautiful solve", grid).exits(0).prints("1 0\n1 0\n");
    run("beautiful list", grid).exits(2).mentions("--max");
    run("beautiful sample", grid).exits(2).mentions("--max");
    assert_eq!(run("beautiful list --max 1 --json", grid).exits(0).records().len(), 3);
}

#[test]
fn no_solution_is_a_count_and_a_verdict_but_no_answer() {
    let grid = "1 1 ?\n1 2 ?\n? ? ?\n";
    run("beautiful count", grid).exits(0).prints("0\n");
    run("beautiful analyze", grid)
        .exits(0)
        .mentions("1 + 1 = 2")
        .mentions("1 + 2 = 3")
        .mentions("as it was read:\n1 1");
    for verb in ["solve", "list", "sample"] {
        run(&format!("beautiful {verb}"), grid).exits(1).prints("no solution\n");
    }
}

#[test]
fn large_numbers_are_strings_in_json_and_check_reads_them() {
    let shell = Shell::new();
    let big = "1000000000000000000";
    for (grid, flags) in
        [(format!("0 {big}\n{big} ?"), ""), ("2 1\n2\n1 1 12\n2 1 34".into(), "--sparse")]
    {
        for form in ["", "--json"] {
            let answer = shell
                .write("grid", &grid)
                .run(&format!("beautiful solve grid {flags} {form}"), "")
                .out;
            shell
                .run(&format!("beautiful check grid - {flags}"), answer)
                .exits(0)
                .prints("correct\n");
        }
    }
    assert_eq!(
        run("beautiful solve --json", format!("7 {big}")).records(),
        [json!({"solution": [[7, big]]})]
    );
    shell
        .write("grid", "1 ?\n? 1")
        .run("beautiful check grid -", "1 3\n-1 1")
        .exits(1)
        .mentions("r2c1: -1 is below zero");
}

#[test]
fn a_seed_fixes_samples_and_a_drawn_seed_is_reported() {
    let first = run("beautiful sample -n 5", "9 ?\n? 9");
    let seed = first.err.split_whitespace().last().unwrap();
    run(&format!("beautiful sample -n 5 --seed {seed}"), "9 ?\n? 9").prints(&first.out);
}

#[test]
fn a_huge_grid_is_counted_but_not_printed() {
    let grid = "10000000 10000000\n1\n1 1 5\n";
    run("beautiful count --sparse", grid).prints("infinite\n");
    run("beautiful solve --sparse", grid).exits(2).mentions("25 million");
    run("beautiful count --sparse --max 9 --max-memory 1M --json", grid)
        .exits(3)
        .prints("{\"stopped\":\"memory\"}\n");
}

#[test]
fn explain_answers_each_grid() {
    let grids = "5 ? 7\n? 3 ?\n4 ? ?\n\n5 1\n2 ?\n\n1000000000000000000 ?\n1000000000000000000 ?\n";
    let records = run("beautiful explain --json", grids).exits(0).records();
    let [finite, none, infinite] = &records[..] else { panic!("{records:?}") };
    let parts = json!([{"rows": [1, 3], "columns": [1, 3], "least": 4}, {"rows": [2], "columns": [2], "least": 3}]);
    assert_eq!(finite, &json!({"count": "8", "parts": parts}));
    assert_eq!([&none["count"], &none["parts"]], [&json!("0"), &json!([])]);
    assert_eq!(none["conflict"], json!(["r2c1", "r1c2", "r1c1"]));
    assert_eq!([&infinite["count"], &infinite["free"]], ["infinite", "c2"]);
    assert_eq!(infinite["parts"][0]["least"], "1000000000000000000");
    run("beautiful explain", grids)
        .exits(0)
        .mentions("5·4 − 4·3 = 8\n\nThere is no completion.")
        .mentions("2 + 1 − 5 = −2")
        .mentions("column 2 has no given");
}

#[test]
fn explain_takes_the_options_of_count_or_says_why_not() {
    let grid = "2 2\n2\n1 1 1\n2 2 1\n";
    run("beautiful explain --sparse --max 1", grid)
        .exits(0)
        .mentions("There is 1 completion.")
        .mentions("would be 3");
    run("beautiful explain --sparse --max 2", grid).exits(0).mentions("the cap changes nothing");
    run("beautiful explain --sparse --max 0", grid).exits(0).mentions("above the cap");
    run("beautiful explain --sparse --mod 7", grid).exits(2).mentions("`count --mod`");
    run("beautiful explain --sparse --max-memory 1M", "10000000 10000000\n0\n")
        .exits(3)
        .prints("stopped\n");
    let diagonal: String = (1..=9000).map(|at| format!("{at} {at} {at}\n")).collect();
    run(
        "beautiful explain --sparse --max 1e7 --timeout 0.2 --json",
        format!("9000 9000\n9000\n{diagonal}"),
    )
    .exits(3)
    .prints("{\"stopped\":\"timeout\"}\n");
}
