//! Looks for the slowest of a million random 10×10 boards with 5 to 55 clues, every second one with
//! a misprint.

#[path = "../tests/support/boards.rs"]
mod boards;

use std::hint::black_box;
use std::time::{Duration, Instant};

use sumgrid::Budget;
use sumgrid::pinemi::Board;

const BOARDS: u32 = 1_000_000;

#[derive(Default)]
struct Times {
    total: Duration,
    worst: Duration,
}

impl Times {
    fn record<T>(&mut self, work: impl Fn() -> T) -> T {
        let timed = || {
            let start = Instant::now();
            (black_box(work()), start.elapsed())
        };
        let (result, mut time) = timed();
        // A new record is timed again, so that a pause of the machine does not pass for one.
        if time > self.worst {
            time = (0..3).map(|_| timed().1).fold(time, Duration::min);
        }
        (self.total, self.worst) = (self.total + time, self.worst.max(time));
        result
    }
}

fn main() {
    let seed = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1);
    let (mut dice, budget) = (boards::Dice::new(seed), Budget::default());
    let (mut solving, mut counting) = (Times::default(), Times::default());
    for index in 0..BOARDS {
        let (mut rows, has_misprint) =
            (boards::planted(10, 5 + dice.below(51), 10, &mut dice), index % 2 == 1);
        if has_misprint {
            boards::misprint(&mut rows, &mut dice);
        }
        let board: Board = boards::text(&rows).parse().unwrap();
        let solution = solving.record(|| board.solve(&budget).unwrap());
        let count = counting.record(|| board.count_up_to(2, &budget).unwrap());
        assert_eq!(solution.is_some(), count > 0);
        assert!(solution.map_or(has_misprint, |solution| board.check(&solution).is_empty()));
    }
    for (verb, times) in [("solve", solving), ("count --limit 2", counting)] {
        let mean = times.total / BOARDS;
        println!("{verb}\t{}\t{}", mean.as_secs_f64(), times.worst.as_secs_f64());
    }
}
