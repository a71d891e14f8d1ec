//! Sizes and lists from `--let`, grids, and questions about an expression.

use serde_json::json;

use crate::{Shell, run};

const LATIN: &str = "x[i,j] in 1..n for i, j in 1..n
    alldifferent(x[i,j] for j in 1..n), alldifferent(x[j,i] for j in 1..n) for i in 1..n";

#[test]
fn a_range_of_sizes_gives_a_b_file() {
    run("sums count --let n=0..4", LATIN).exits(0).prints("0 1\n1 1\n2 2\n3 12\n4 576\n");
    run("sums count", LATIN).exits(2).mentions("`n` has no value").mentions("--let");
    run("difference count --let n=3", LATIN).exits(2).mentions("sumgrid sums");
    run("sums count --let a=[1,2] --let n=1..3", "0 <= x <= a[n]")
        .exits(2)
        .mentions("2 3\n")
        .mentions("outside its data");
    run("sums count --let a=[[1],[2,3]]", "x = 1").exits(2).mentions("ragged");
}

#[test]
fn a_pretty_solution_is_a_grid_that_check_reads() {
    let text = "y = 0; t[i,j] = 10*i - j for i, j in 0..1 if i + j < 2";
    let grid = "y = 0\nt =\n   0 -1\n  10  .\n";
    for verb in ["solve", "list", "sample --seed 1"] {
        run(&format!("sums {verb} --pretty"), text).exits(0).prints(grid);
    }
    Shell::new()
        .write("system", text)
        .run("sums check system -", grid)
        .exits(0)
        .prints("correct\n");
}

#[test]
fn a_best_solution_comes_with_its_value() {
    let text = "x[i] in 0..1 for i in 1..3; x[1] + x[2] + x[3] <= 2";
    let best = run("sums solve --json --let v=[3,1.5,2.25] --maximize v1*x[1]+...+v3*x[3]", text);
    assert_eq!(
        best.records(),
        [json!({"solution": {"x[1]": 1, "x[2]": 0, "x[3]": 1}, "value": "21/4"})]
    );
    run("difference solve --minimize -b", "0 <= b <= 4").exits(0).prints("# -b = -4\nb = 4\n");
    let none = run("sums solve --json --maximize x", "0 < x < 1");
    assert_eq!(none.exits(1).records(), [json!({"solution": null, "value": null})]);
    run("sums solve --maximize x", "x >= 0").exits(2).mentions("`x` has no upper bound");
    run("sums solve --maximize x+y", "x = 0").exits(2).mentions("`y` is no variable");
    run("sums solve --table --maximize r1c1", "? ? 3\n? ? 4\n2 5 7")
        .prints("# r1c1 = 2\n2 1 3\n0 4 4\n2 5 7\n");
}

#[test]
fn an_expression_has_a_range_and_a_distribution() {
    let ranges =
        run("difference analyze --json --of b-a --of a/2", "1 <= a <= b <= a + 3").records();
    assert_eq!(ranges[0]["ranges"], json!({"b-a": [0, 3], "a/2": ["1/2", null]}));
    assert_eq!((&ranges[0]["verdict"], &ranges[0]["free"]), (&json!("infinite"), &json!("a")));
    run("sums analyze --of a+b", "a, b >= 0; a + b = 1").prints("several\na+b = 1\n");
    run("sums analyze --of a+b", "a = b = 1").prints("unique\na+b = 2\n");
    run("sums analyze --of a+1", "2a = 1").exits(0).mentions("line 1: 2*a = 1");

    let found = run("sums marginals --json --of a --of (a+b)/2", "a, b in 0..1").records();
    assert_eq!(
        found[0]["marginals"],
        json!({"a": {"0": "2", "1": "2"}, "(a+b)/2": {"0": "1", "1/2": "2", "1": "1"}})
    );
    assert_eq!(found[0]["means"], json!({"a": "1/2", "(a+b)/2": "1/2"}));
    run("sums marginals --of max(a,b)", "a, b in 1..6").mentions("mean: 161/36 ≈ 4.472");
    run("sums marginals --of a*b", "a, b in 1..6").exits(2).mentions("not linear");
}
