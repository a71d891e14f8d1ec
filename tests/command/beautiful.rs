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
