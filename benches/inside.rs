//! Times a verb of `sums` inside the process, as the peers are timed: without reading or printing.
//!
//! It reads systems that are set apart by empty lines. For each it prints the best of some times in
//! seconds, and then the report as JSON.

use std::io;
use std::time::Instant;

use sumgrid::Budget;
use sumgrid::report::{Report, sums};
use sumgrid::sums::System;

const RUNS: usize = 3;

fn timed<R: Report>(work: impl Fn() -> R) {
    let run = |_| {
        let start = Instant::now();
        (work(), start.elapsed())
    };
    let (report, time) = (0..RUNS).map(run).min_by_key(|&(_, time)| time).unwrap();
    println!("{} {}", time.as_secs_f64(), serde_json::to_string(&report).unwrap());
}

fn main() {
    // A plain `cargo bench` has no systems to give.
    let verbs = ["solve", "marginals"];
    let Some(verb) = std::env::args().find(|word| verbs.contains(&&word[..])) else { return };
    let budget = Budget::default();
    for text in io::read_to_string(io::stdin()).unwrap().split("\n\n") {
        let system: System = text.parse().unwrap();
        match &verb[..] {
            "solve" => timed(|| sums::solve(&system, &budget).unwrap()),
            _ => timed(|| sums::marginals(&system, None, &budget).unwrap()),
        }
    }
}
