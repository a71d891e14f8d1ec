use serde_json::json;

use crate::{Shell, run};

#[test]
fn analyze_gives_the_cycle_the_unbounded_variable_or_the_ranges() {
    let cycle = run("difference analyze --json", "z = 1\nx < y\n\ny <= x").exits(0).records();
    assert_eq!((&cycle[0]["verdict"], &cycle[0]["conflict"]), (&json!("none"), &json!([2, 4])));
    run("difference analyze", "0 <= x <= y").prints("infinite\nx has no upper bound\n");
    run("difference list", "0 <= x <= y").exits(2).mentions("x has no upper bound");
    run("difference analyze", "0 <= x < y = 3").prints("several\n0 <= x <= 2\ny = 3\n");
}

#[test]
fn check_reads_whatever_solve_prints() {
    let shell = Shell::new();
    for system in ["x = -1000000000000000000\ny = x - 1000000000000000000\nz[1] > y", "x < x"] {
        for form in ["", "--json"] {
            let answer = shell
                .write("system", system)
                .run(&format!("difference solve system {form}"), "")
                .out;
            shell.run("difference check system -", answer).exits(0).prints("correct\n");
        }
    }
    let check =
        |answer| shell.write("system", "0 <= x\nx < y").run("difference check system -", answer);
    check("y = 1\nx = 1").exits(1).mentions("line 2");
    check("x = 1").exits(2).mentions("no value for `y`");
    check("x = 1\nx = 2").exits(2).mentions("set twice");
    check("no solution").exits(1);
}

#[test]
fn a_reduced_grid_is_a_system_with_the_same_count() {
    for (grid, flags, count) in [
        ("0---\n-1--\n--2-\n---3", "", "24\n"),
        ("5 1\n2 ?", "", "0\n"),
        ("?", "", "infinite\n"),
        ("?", "--max 7", "8\n"),
    ] {
        run("difference count", run(&format!("beautiful reduce {flags}"), grid).exits(0).out)
            .prints(count);
    }
    run("beautiful reduce --sparse", "20000 20000 0").exits(2).mentions("four million constraints");
    run("beautiful reduce --sparse", "2000000 2 0").exits(2).mentions("a million variables");
}

#[test]
fn a_fixed_limit_is_named_as_such() {
    let link = |at| format!("0 <= x{at} <= x{} + 1000000000000 <= 9000000000000\n", (at + 1) % 70);
    let done = run("difference count --json", (0..70).map(link).collect::<String>());
    assert!(
        !done
            .exits(3)
            .prints("{\"stopped\":\"limit\"}\n")
            .mentions("24 linked variables")
            .err
            .contains("memory")
    );
}

#[test]
fn the_command_names_the_flag_for_another_form() {
    run("difference count", "1 3\n4 -1 1").exits(2).mentions("--latte");
    run("beautiful count", "2 2\n1\n1 1 5").exits(2).mentions("--sparse");
}

#[test]
fn a_hopeless_count_stops_at_either_limit() {
    let covers = (0..512).flat_map(|set| {
        (0..9).map(move |bit| format!("0 <= s{set} <= s{} <= 1\n", set | 1 << bit))
    });
    let text: String = covers.collect();
    run("difference count --timeout 0.2", &text).exits(3).prints("stopped\n").mentions("--timeout");
    run("difference count --max-memory 5M --json", &text)
        .exits(3)
        .prints("{\"stopped\":\"memory\"}\n")
        .mentions("--max-memory");
}

#[test]
fn let_makes_a_name_a_constant() {
    run("difference count --let n=10^3 --let m=-1", "m <= x <= n").exits(0).prints("1002\n");
    run("difference solve --let n=2", "x = n + 1").exits(0).prints("x = 3\n");
    for (flags, cause) in [
        ("--let n", "such as n=5"),
        ("--let n=1.5", "whole number"),
        ("--let n=1 --let n=2", "twice"),
        ("--let k=1", "`k` is given a value"),
    ] {
        run(&format!("difference count {flags}"), "0 <= x <= n").exits(2).mentions(cause);
    }
}

#[test]
fn doubts_and_other_forms_are_named() {
    run("difference count", "0 <= p, q <= 1").prints("4\n").mentions("note: <stdin>, line 1");
    run("difference count", "x + y <= 3").exits(2).mentions("`sumgrid sums`");
    let shell = Shell::new();
    shell.write("segment.vrep", "2 2\n1 1\n1 -1");
    shell.run("difference count --latte segment.vrep", "").exits(2).mentions("vertices");
}
