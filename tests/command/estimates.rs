//! `estimate`, and how `count` points to it.

use crate::limits::hopeless;
use crate::run;

const CHAIN: &str = "0 <= a <= b <= c <= d <= 99";
const LOOSE: &str = include_str!("../../examples/loose.txt");

#[test]
fn every_form_of_input_gets_an_interval_or_its_count() {
    let table = ",,,30\n,,,30\n,,,30\n30,30,30,90\n";
    for (verb, text, count) in [
        ("difference estimate", CHAIN, 4_421_275),
        ("sums estimate --let n=99", "0 <= a <= b <= c <= d <= n", 4_421_275),
        ("sums estimate --table", table, 123_256),
        ("pinemi estimate --total 10", &". . . . .\n".repeat(5), 1_084_851),
    ] {
        run(verb, text).exits(0).prints(&format!("{count}\n"));
        let exact = &run(&format!("{verb} --json"), text).records()[0];
        assert_eq!((&exact["low"], &exact["confidence"]), (&exact["high"], &1.0.into()));

        let forced = format!("{verb} --method monte-carlo --error 5% --seed 1");
        run(&format!("{forced} --stats"), text)
            .mentions(" ± ")
            .mentions("estimated by monte-carlo");
        let record = &run(&format!("{forced} --json"), text).exits(0).records()[0];
        let [low, middle, high] =
            ["low", "estimate", "high"].map(|it| record[it].as_str().unwrap().parse().unwrap());
        assert!((low..=high).contains(&count) && (high - low) * 10 <= middle, "{record}");
        assert_eq!(record["confidence"], 0.99);
    }
    run("difference estimate", "x < y").exits(0).prints("infinite\n").mentions("bound");
}

#[test]
fn the_seed_that_was_drawn_gives_the_same_on_any_threads() {
    let first = run("difference estimate --error 10% --threads 3", LOOSE).exits(0);
    let seed = first.err.split_whitespace().last().unwrap();
    run(&format!("difference estimate --error 10% --threads 1 --seed {seed}"), LOOSE)
        .prints(&first.out);
}

#[test]
fn a_timeout_leaves_the_interval_so_far() {
    let endless = "difference estimate --method monte-carlo --error 0.01% --timeout 2 --json";
    let record = &run(endless, CHAIN).exits(3).mentions("--timeout").records()[0];
    assert_eq!((&record["stopped"], &record["confidence"]), (&"timeout".into(), &0.99.into()));
    run("difference estimate --max-memory 300K", LOOSE).exits(3).prints("stopped\n");
}

#[test]
fn an_error_with_two_readings_is_refused() {
    let with = |error| run(&format!("difference estimate --error {error}"), CHAIN);
    with("0.05").exits(2).mentions("0.05% or 5%");
    for error in ["0%", "51%", "nan%", "one", "1e-9"] {
        with(error).exits(2).mentions("from 0.01% to 50%");
    }
    for error in ["0.01%", "50%", "5", "0.001"] {
        with(error).exits(0);
    }
}

#[test]
fn a_count_that_stops_points_to_estimate() {
    for (verb, text) in [("difference count", LOOSE), ("pinemi count --total 40", &hopeless())] {
        let stopped = run(&format!("{verb} --timeout 0.2"), text).exits(3).prints("stopped\n");
        stopped.mentions("`estimate`");
    }
    let other = run("difference marginals --timeout 0.2", LOOSE).exits(3);
    assert!(!other.err.contains("estimate"), "{other:?}");
}
