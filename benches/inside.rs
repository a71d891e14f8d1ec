//! Times work inside the process, as the peers are timed: without reading or printing.
//!
//! For `solve` and `marginals`, it reads systems of sums that are set apart by empty lines. For each
//! it prints the best of some times in seconds, and then the report as JSON. For `pinemi`, it reads
//! boards, and prints one time for all and how many it solved.

use std::io;
use std::time::Instant;

use serde::Serialize;
use sumgrid::Budget;
use sumgrid::report::pinemi::{self, Strokes};
use sumgrid::report::{self, Outcome, Report};
use sumgrid::sums::System;
use sumgrid::text::PinemiReader;

fn timed<R: Serialize>(runs: usize, work: impl Fn() -> R) {
    let run = |_| {
        let start = Instant::now();
        (work(), start.elapsed())
    };
    let (report, time) = (0..runs).map(run).min_by_key(|&(_, time)| time).unwrap();
    println!("{} {}", time.as_secs_f64(), serde_json::to_string(&report).unwrap());
}

fn main() {
    // A plain `cargo bench` has no systems to give.
    let verbs = ["solve", "marginals", "pinemi"];
    let Some(verb) = std::env::args().find(|word| verbs.contains(&&word[..])) else { return };
    let budget = Budget::default();
    if verb == "pinemi" {
        let boards = Vec::from_iter(PinemiReader::new(io::stdin()).map(|it| it.unwrap().board));
        let reports = || pinemi::solve_each(&boards, Strokes::Numbers, &budget);
        return timed(20, || reports().filter(|it| it.outcome() == Outcome::Answered).count());
    }
    for text in io::read_to_string(io::stdin()).unwrap().split("\n\n") {
        let system: System = text.parse().unwrap();
        match &verb[..] {
            "solve" => timed(3, || report::solve(&system, &budget).unwrap()),
            _ => timed(3, || report::marginals(&system, None, &budget).unwrap()),
        }
    }
}
