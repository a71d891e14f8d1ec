//! `sumgrid pinemi generate`.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use serde_json::json;
use sumgrid::pinemi::{Board, GenerateError, Generated, Generator, Grade, Square};

use super::render::{Job, Look};
use crate::failure::Failure;
use crate::session::{Ending, Session};
use crate::verbs::{Answer, Interruption, Printer, Seed};
use crate::{json, pipeline};

const GRADES: [Grade; 5] = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert, Grade::Extreme];
/// Up to this side there are so few puzzles that a run meets some twice and has to replace them.
const CROWDED: usize = 7;
const MAX_NUMBER: u64 = 1_000_000_000_000;

#[derive(Args)]
pub struct Generate {
    /// How many puzzles to make
    #[arg(short, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=10_000_000))]
    n: u64,
    /// The grade of every puzzle [default: each of the five in turn]
    #[arg(long, value_parser = grade())]
    grade: Option<Grade>,
    /// The side of the boards, up to 20; every grade exists from 6
    #[arg(long, value_name = "N", default_value_t = 10)]
    size: usize,
    /// Make the clue cells symmetric under a half turn
    #[arg(long)]
    symmetric: bool,
    /// Begin at puzzle K of the seed's run; up to --size 7 the earlier ones are made again, to rule out repeats
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u64).range(1..=MAX_NUMBER))]
    start: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    look: Look,
}

fn grade() -> impl TypedValueParser<Value = Grade> {
    let names = PossibleValuesParser::new(GRADES.map(|grade| grade.to_string()));
    names.try_map(|name| GRADES.into_iter().find(|grade| grade.to_string() == name).ok_or("no such grade"))
}

impl Generate {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        if let Some(job) = self.look.job(session)? {
            return Printer::run(session, |_| self.render(&job, session));
        }
        Printer::run(session, |printer| {
            self.for_each(session, |label, puzzle| {
                let count = (label == self.start).then_some(self.n);
                Ok(session.write(
                    if printer.json { record(label, &puzzle) } else { contest(count, label, &puzzle.board) }.as_bytes(),
                )?)
            })
        })
    }

    /// Easiest first, and numbered in that order.
    fn render(&self, job: &Job, session: &Session) -> Answer {
        job.admit(self.n, self.n * self.size.min(20).pow(2) as u64)?;
        let mut puzzles = Vec::new();
        self.for_each(session, |_, puzzle| {
            puzzles.push(puzzle);
            Ok(())
        })?;
        puzzles.sort_by_key(|puzzle| puzzle.grade);
        job.run((self.start..).zip(puzzles.into_iter().map(|puzzle| puzzle.board)), session)
    }

    /// Makes the puzzles on all cores, and hands them on in order.
    fn for_each(
        &self,
        session: &Session,
        mut take: impl FnMut(u64, Generated) -> Result<(), Interruption> + Send,
    ) -> Answer {
        let mut generator = Generator::new(self.seed.get(session));
        (generator.side, generator.grade, generator.symmetric) = (self.size, self.grade, self.symmetric);
        // A replacement depends on the puzzles before it, so on crowded sizes they are made again.
        let numbers = if self.size <= CROWDED { 1 } else { self.start }..self.start + self.n;
        session.bar.set_length(numbers.end - numbers.start);
        let hashers = [RandomState::new(), RandomState::new()];
        let fingerprint = |board: &Board| hashers.each_ref().map(|hasher| hasher.hash_one(board));
        let mut seen = HashSet::new();
        let mut accept = |number, made: Result<Generated, GenerateError>| {
            let taken = |board: &Board| seen.contains(&fingerprint(board));
            let puzzle = match made {
                Ok(repeat) if taken(&repeat.board) => generator.generate_unless(number, taken, &session.budget),
                first => first,
            };
            let puzzle = puzzle.map_err(|error| self.advise(&error, !seen.is_empty()))?;
            seen.insert(fingerprint(&puzzle.board));
            session.bar.inc(1);
            if number >= self.start { take(number, puzzle) } else { Ok(()) }
        };
        let make = |number| (number, generator.generate(number, &session.budget));
        let flow = pipeline::for_each_in_order(session.threads(), numbers, make, |(number, made)| {
            accept(number, made)
                .inspect_err(|_| session.budget.cancel())
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or(Ok(Ending::Answered), Err)
    }

    fn advise(&self, error: &GenerateError, some_made: bool) -> Interruption {
        let mut changes = vec![if self.size < 10 { "a larger --size" } else { "a smaller --size" }, "another --grade"];
        changes.extend(self.symmetric.then_some("no --symmetric"));
        changes.extend(some_made.then_some("a smaller -n"));
        match error {
            GenerateError::Stopped(stopped) => (*stopped).into(),
            GenerateError::Side => Failure::Plain(format!("{error}; change --size")).into(),
            _ => Failure::Plain(format!("{error}; try {}", changes.join(", or "))).into(),
        }
    }
}

fn number(square: &Square) -> i64 {
    if let Square::Clue(clue) = *square { clue.into() } else { -1 }
}

fn record(label: u64, puzzle: &Generated) -> String {
    let record = json!({
        "label": label,
        "id": puzzle.board.id(),
        "grade": puzzle.grade.to_string(),
        "puzzle": json::rows(&puzzle.board.squares(), |square| number(square).into()),
        "solution": json::rows(&puzzle.solution, |&number| number.into()),
    });
    format!("{record}\n")
}

/// A board in a contest file, after the number of boards if it is the first.
fn contest(count: Option<u64>, label: u64, board: &Board) -> String {
    let mut text: String = count.into_iter().chain([label]).map(|number| format!("{number}\n")).collect();
    for (cell, square) in board.squares().cells() {
        let _infallible = write!(text, "{}{}", number(square), if cell.col + 1 < board.side() { ' ' } else { '\n' });
    }
    text
}
