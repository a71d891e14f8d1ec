use serde_json::json;

use crate::{Shell, run};

#[test]
fn analyze_gives_the_cycle_the_unbounded_variable_or_the_ranges() {
    let cycle = run("difference analyze --json", "z = 1\nx < y\n\ny <= x").exits(0).records();
    assert_eq!((&cycle[0]["verdict"], &cycle[0]["conflict"]), (&json!("none"), &json!([2, 4])));
    run("difference analyze", "0 <= x < y")
        .prints("infinite\nx has no upper bound\n0 <= x\n1 <= y\n");
    let open = run("difference analyze --json", "x <= 3; y < z").records();
    assert_eq!(open[0]["ranges"], json!({"x": [null, 3], "y": [null, null], "z": [null, null]}));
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
            .mentions("too many corners")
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
        ("--let k=1", "`k` is to be a constant"),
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

#[test]
fn a_b_file_holds_only_terms_and_comments() {
    for family in ["difference", "sums"] {
        let count = format!("{family} count --let n=0..1");
        run(&count, "0 <= x; n*x <= 3").exits(0).prints("# 0 infinite\n1 4\n");
        let endless = run(&format!("{count}000000000000 --timeout 0.1"), "0 <= x <= n").exits(3);
        assert!(endless.out.starts_with("0 1\n") && endless.out.ends_with("\n# stopped\n"));
        // The input never ends, so the watcher has to end the process.
        let shell = Shell::new();
        let mut child = shell.command(&format!("{count} --timeout 0.01")).spawn().unwrap();
        let _open = child.stdin.take();
        assert_eq!(child.wait_with_output().unwrap().stdout, b"# stopped\n");
    }
}

#[test]
fn a_range_gives_a_line_for_each_value() {
    run("difference count --let n=-1..2", "0 <= x <= y <= n").prints("-1 0\n0 1\n1 3\n2 6\n");
    run("difference count --let n=1..3 --let m=2 --mod 5", "0 <= m*x <= 2^n")
        .prints("1 2\n2 3\n3 0\n");
    let terms = run("difference count --let n=3..3 --json", "x >= n").records();
    assert_eq!(terms, [json!({"let": {"n": 3}, "count": "infinite"})]);
    run("difference count --let n=18..19", "1 <= x <= 10^n")
        .exits(2)
        .mentions("n is 19 here")
        .prints("18 1000000000000000000\n");
    for arguments in [
        "solve --let n=1..2",
        "count --let n=1..2 --let m=1..2",
        "count --let n=2..1",
        "count --let n=1-3",
        "count --let n=1:3",
    ] {
        run(&format!("difference {arguments}"), "m <= x <= n").exits(2).mentions("range");
    }
}

#[test]
fn a_polynomial_is_text_that_parses_or_json() {
    let pairs = "1 <= a <= b <= k";
    run("difference polynomial --in k", pairs)
        .prints("k**2/2 + k/2\n# for k >= 0\n# normalized volume: 1\n# h*: 0, 1\n");
    let late = run("difference polynomial --in n --let k=3 --json", "k <= x <= n").records();
    assert_eq!(
        late,
        [
            json!({"coefficients": ["-2", "1"], "from": 2, "normalized_volume": "1", "period": 1, "constituents": [["-2", "1"]]})
        ]
    );
    run("difference polynomial --in n", "0 <= x <= n; x <= 2n + 10^6; x <= 3n + 10^7")
        .mentions("# for n >= 0\n");
    let unchecked = "0 <= x <= 10^18*n; x != 5";
    run("sums polynomial --in n", unchecked).mentions(", and perhaps for less\n");
    assert_eq!(run("sums polynomial --in n --json", unchecked).records()[0]["perhaps_less"], true);
    run("difference polynomial --in n", "x >= n")
        .exits(0)
        .prints("infinite\n# for n >= 0, x has no upper bound\n");
    run("difference polynomial --in k --let k=1", pairs)
        .exits(2)
        .mentions("the polynomial's variable");
}

#[test]
fn marginals_are_charts_or_json_in_every_family() {
    let found = run("difference marginals --of b --json", "0 <= a < b <= 2").records();
    assert_eq!(
        found,
        [json!({"count": "3", "marginals": {"b": {"1": "1", "2": "2"}}, "means": {"b": "5/3"}})]
    );
    run("difference marginals", "1 <= a <= 2000")
        .mentions("1..199")
        .mentions("2000    0.1%     0.1%");
    run("difference marginals", "x < x").exits(0).prints("no solution\n");
    run("difference marginals", "0 <= x <= 10^9").exits(2).mentions("--of");
    run("difference marginals --of y", "x = 1").exits(2).mentions("`y` is no variable");
    run("beautiful marginals", "1 ?\n? ?").exits(2).mentions("--max");
    run("beautiful marginals --of R1C2", "1 ?\n? 2").mentions("4 solutions").mentions("25.0%");
    run("pinemi marginals --total 4", ". . .\n. . .\n. . .").mentions("67/33/- 67/33/- 67/33/-");
    run("pinemi marginals --of r1c3", ". . 3\n. . .\n3 . .").exits(2).mentions("r1c3 is a clue");
}
