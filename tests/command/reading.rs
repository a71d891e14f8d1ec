//! Refusals that name their flags, and the flags.

use crate::{Shell, run};

#[test]
fn each_reading_has_its_flag() {
    let sized = "2 2\n1 ?\n? 3\n";
    run("beautiful count", sized).exits(2).mentions("--header").mentions("--no-header");
    run("beautiful count --header", sized).exits(0).prints("5\n");
    run("beautiful count --no-header", sized).exits(0).prints("1\n");

    let coded = "Age,Yes,No,Total\n20,x,x,9\n30,x,x,7\n,6,10,16\n";
    run("sums analyze --table", coded).exits(2).mentions("--row-names").mentions("--no-row-names");
    run("sums count --table --row-names", coded).exits(0).prints("7\n");
    run("sums count --row-names", coded).exits(2).mentions("--table");

    let dashed = "-,x,10\nx,x,7\n5,12,17\n";
    run("sums count --table", dashed).exits(2).mentions("--dash zero or --dash unknown");
    run("sums count --table --dash zero", dashed).exits(0).prints("1\n");
    run("sums count --table --dash unknown", dashed).exits(0).prints("6\n");

    let board = "9 5 7 8\n20 . . 3\n30 . . .\n40 3 . .\n";
    run("pinemi count --header --row-names", board).exits(0).prints("1\n");
}

#[test]
fn each_beautiful_grid_gets_its_answer() {
    let grids = "1 ?\n? 2\n\n2 ?\n? 3\n";
    run("beautiful count", grids).exits(0).prints("4\n6\n");
    assert_eq!(run("beautiful list --json", grids).exits(0).records().len(), 10);
    run("beautiful reduce", grids).exits(2).mentions("one grid at a time");
    let shell = Shell::new();
    shell.write("grids", grids).run("beautiful solve grids -o answers", "").exits(0);
    shell.run("beautiful check grids answers", "").exits(0).prints("correct\n\ncorrect\n");
    shell.run("beautiful check grids -", "1 0\n3 2\n\n2 2\n2 3\n").exits(1);
}

#[test]
fn a_file_of_another_family_says_which() {
    for (verb, text, family) in [
        ("pinemi solve", include_str!("../../examples/schedule.txt"), "`sumgrid difference`"),
        ("beautiful count", include_str!("../../examples/sample.in"), "`sumgrid pinemi`"),
        ("beautiful count", include_str!("../../examples/totals.csv"), "--table"),
        ("difference count", include_str!("../../examples/diagonal.txt"), "`sumgrid beautiful`"),
        ("sums count", include_str!("../../examples/small.txt"), "`sumgrid pinemi`"),
        ("sums count --table", include_str!("../../examples/minesweeper.txt"), "`sumgrid sums`"),
        ("pinemi solve", include_str!("../../examples/book.toml"), "`sumgrid pinemi book`"),
    ] {
        run(verb, text).exits(2).mentions(family);
    }
}

#[test]
fn options_take_numbers_as_constraints_do() {
    run("sums count --mod 1e9+7 --threads 2^0", "0 <= x <= 10^10").exits(0).prints("999999938\n");
    run("sums count --mod 100000000000000000000", "0 <= x <= 9").exits(0).prints("10\n");
    let drawn = run("beautiful sample -n 1e1 --max 2*2 --seed 2^5 --json", "1 ?\n? ?").exits(0);
    assert_eq!(drawn.records().len(), 10);
    run("pinemi count --total 2*3 --limit 1e1", ". . .\n. . .\n. . .").exits(0).prints("10+\n");
    run("sums list --limit 1-1", "x = 1").exits(2).mentions("from 1");
    run("sums count --mod 2.5", "x = 1").exits(2).mentions("whole number");
}

#[test]
fn a_search_for_a_gap_keeps_to_the_limits() {
    // With clues on the diagonal, only a search can tell whether a layout has solutions.
    let row = |at: usize, clue: &str| format!("{}{clue}{}\n", ",".repeat(at), ",".repeat(39 - at));
    let sheet = row(0, "") + &String::from_iter((1..40).map(|at| row(at, "5"))) + &row(0, "");
    run("pinemi solve --max-memory 1k", sheet).exits(3).prints("stopped\n");
}
