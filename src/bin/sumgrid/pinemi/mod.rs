//! `sumgrid pinemi`: its verbs and their options.

mod boards;
mod book;
mod convert;
mod explain;
mod generate;
mod judge;
mod memory;
mod parallel;
mod render;
mod studio;

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use sumgrid::report::pinemi::{self as report, Reveal, Strokes};
use sumgrid::text::PinemiAnswers;
use sumgrid::{Budget, Cell};

use crate::asking::Estimating;
use crate::ending::{Ending, Failure, Task};
use crate::extension;
use crate::input::Input;
use crate::options::{Draws, Limit, Modulus, Unknowns, example, number};
use crate::printer::Printer;
use crate::session::Session;
use boards::{Boards, Reading, Source};
use parallel::{Length, answer_each};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Print one solution of each board
    #[command(after_help = example("pinemi solve examples/sample.in --pretty"))]
    Solve {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Count the solutions of each board
    #[command(after_help = example("pinemi count examples/sample.in --limit 2"))]
    Count {
        #[command(flatten)]
        source: Source,
        /// Stop at N solutions and print `N+`; 2 tests for uniqueness
        #[arg(long, value_name = "N", conflicts_with = "modulus", value_parser = number::<NonZeroU64>)]
        limit: Option<NonZeroU64>,
        #[command(flatten)]
        modulus: Modulus,
    },
    /// Estimate each board's count, with a 99% interval, where it is out of exact reach
    #[command(after_help = example("pinemi estimate examples/blank.txt --total 20 --error 5% --seed 1"))]
    Estimate {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        estimating: Estimating,
    },
    /// Print every solution of each board once
    #[command(after_help = example("pinemi list examples/sample.in --limit 2"))]
    List {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        limit: Limit,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Draw solutions of each board, exactly uniformly
    #[command(after_help = example("pinemi sample examples/sample.in -n 2 --seed 1"))]
    Sample {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        draws: Draws,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Show where a board's solutions differ, or why it has none and what would repair it
    #[command(after_help = example("pinemi analyze examples/misprint.txt"))]
    Analyze(Source),
    /// List every edit of one cell that leaves exactly one solution, with the grade that it gives
    #[command(after_help = example("pinemi mend examples/sample.in"))]
    Mend(Source),
    /// Show how many solutions give each blank one, two or three strokes
    #[command(after_help = example("pinemi marginals examples/sample.in"))]
    Marginals {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        unknowns: Unknowns<Cell>,
    },
    /// Check answers against the rules, and name each rule that is broken
    #[command(after_help = example("pinemi check examples/sample.in examples/sample.ans"))]
    Check {
        /// The boards; `-` is standard input
        file: PathBuf,
        /// One answer for each board, in any form that `solve` prints; `-` is standard input
        answer: PathBuf,
        #[command(flatten)]
        reading: Reading,
    },
    /// Solve each board step by step as a person would, and grade it
    #[command(after_help = example("pinemi explain examples/small.txt"))]
    Explain(explain::Explain),
    /// Show how to settle one more cell, from a position with strokes drawn as |, || or |||
    #[command(after_help = example("pinemi hint examples/small.txt --reveal where"))]
    Hint {
        #[command(flatten)]
        source: Source,
        /// How much to give away
        #[arg(long, value_enum, default_value_t = Stage::Value)]
        reveal: Stage,
    },
    /// Make graded puzzles with exactly one solution
    #[command(after_help = example("pinemi generate -n 50 --seed 1 -o book.pdf"))]
    Generate(generate::Generate),
    /// Write the same boards as IDs, grids, CSV or a contest file
    #[command(after_help = example("pinemi convert examples/sample.in --to id"))]
    Convert(convert::Convert),
    /// Make a PDF booklet, a page to play on, or a picture of each board
    #[command(after_help = example("pinemi render examples/small.txt --title \"Puzzle of the week\" -o week.html"))]
    Render(render::Render),
    /// Make the book that a TOML file describes: a PDF for print on demand, or a page to play on
    #[command(after_help = format!("{}\n\n{}", book::FILE_HELP, example("pinemi book examples/book.toml -o book.pdf")))]
    Book(book::Book),
    /// Make a page on which to play new puzzles, open any ID, and design puzzles
    #[command(after_help = example("pinemi studio -o studio.html"))]
    Studio(studio::Studio),
    /// Validate contest inputs and check contestants' outputs
    #[command(subcommand, subcommand_value_name = "ROLE", after_help = example("pinemi judge validate < examples/sample.in"))]
    Judge(judge::Judge),
}

#[derive(Args)]
pub struct Drawing {
    /// Draw the strokes as |, || and |||
    #[arg(long, conflicts_with = "json")]
    pretty: bool,
}

impl Drawing {
    fn strokes(&self) -> Strokes {
        if self.pretty { Strokes::Drawn } else { Strokes::Numbers }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Stage {
    /// Where to look
    Where,
    /// How to reason
    How,
    /// The value
    Value,
}

impl Stage {
    fn reveal(self) -> Reveal {
        match self {
            Self::Where => Reveal::Where,
            Self::How => Reveal::How,
            Self::Value => Reveal::Value,
        }
    }
}

impl Verb {
    /// The formats that it can write, besides plain text.
    pub fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Generate(_) => &["json", "jsonl", "pdf", "html", "svg", "png"],
            Self::Render(_) => &["pdf", "html", "svg", "png"],
            Self::Book(_) => &["pdf", "html", "toml"],
            Self::Explain(_) => &["json", "jsonl", "pdf"],
            Self::Studio(_) => &["html"],
            Self::Convert(verb) if verb.is_to_csv() => &["json", "jsonl", "csv"],
            Self::Solve { drawing, .. }
            | Self::List { drawing, .. }
            | Self::Sample { drawing, .. }
                if drawing.pretty =>
            {
                &[]
            }
            _ => extension::JSON,
        }
    }

    /// The budget with `--stats` and `--method`.
    pub fn budget(&self, budget: Budget) -> Budget {
        match self {
            Self::Estimate { estimating, .. } => estimating.counting.applied_to(budget),
            _ => budget,
        }
    }

    pub fn task(&self) -> Task {
        if let Self::Count { limit: None, .. } = self { Task::Count } else { Task::Other }
    }

    pub fn is_testlib(&self) -> bool {
        matches!(self, Self::Judge(judge::Judge::Testlib { .. }))
    }
}

pub fn run(verb: Verb, session: &Session) -> Result<Ending, Failure> {
    let budget = &session.budget;
    match verb {
        Verb::Solve { source, drawing } => {
            answer_each(&source, session, Length::Short, |sheet, budget| {
                sheet.fill(|entry| report::solve(entry, drawing.strokes(), budget))
            })
        }
        Verb::Count { source, limit, modulus } => {
            let modulus = modulus.get();
            answer_each(&source, session, Length::Short, |sheet, budget| match limit {
                Some(limit) => sheet.fill(|entry| report::count_up_to(entry, limit.get(), budget)),
                None => sheet.fill(|entry| report::count(entry, &modulus, budget)),
            })
        }
        Verb::Estimate { source, estimating: Estimating { error, seed, .. } } => {
            let (mut seeds, whole) = (seed.for_each_puzzle(), &session.whole_budget());
            source.open(budget)?.answer_in_turn(session, Printer::is_done, |entry, printer| {
                printer.print(&report::estimate(entry, error, seeds(), whole))?;
                printer.flush()
            })
        }
        Verb::List { source, limit, drawing } => {
            source.open(budget)?.answer_in_turn(session, Printer::is_done, |entry, printer| {
                printer.print_all(report::list(entry, drawing.strokes(), budget), limit.get())
            })
        }
        Verb::Sample { source, draws, drawing } => {
            let mut seeds = draws.seed.for_each_puzzle();
            source.open(budget)?.answer_in_turn(session, Printer::is_done, |entry, printer| {
                let samples = report::sample(entry, seeds(), drawing.strokes(), budget);
                printer.print_all(samples, draws.n)
            })
        }
        Verb::Analyze(source) => answer_each(&source, session, Length::Long, |sheet, budget| {
            sheet.fill(|entry| report::analyze(entry, budget))
        }),
        Verb::Mend(source) => answer_each(&source, session, Length::Long, |sheet, budget| {
            sheet.fill(|entry| report::mend(entry, budget))
        }),
        Verb::Convert(verb) => verb.run(session),
        Verb::Marginals { source, unknowns } => match unknowns.get() {
            None => answer_each(&source, session, Length::Long, |sheet, budget| {
                sheet.fill(|entry| {
                    report::marginals(entry, None, budget).expect("no cell is asked for")
                })
            }),
            cells => {
                source.open(budget)?.answer_in_turn(session, Printer::is_done, |entry, printer| {
                    let refused =
                        |refusal| Failure::Plain(format!("board {}: {refusal}", entry.label));
                    printer.print(&report::marginals(entry, cells, budget).map_err(refused)?)
                })
            }
        },
        Verb::Check { file, answer, reading } => {
            let (boards, answers) = Input::open_pair(&file, &answer)?;
            check(Boards::new(boards, reading, budget)?, answers, session)
        }
        Verb::Explain(verb) => verb.run(session),
        Verb::Hint { source, reveal } => {
            answer_each(&source, session, Length::Long, |sheet, budget| {
                sheet.fill(|entry| report::hint(entry, reveal.reveal(), budget))
            })
        }
        Verb::Generate(verb) => verb.run(session),
        Verb::Render(verb) => verb.run(session),
        Verb::Book(verb) => verb.run(session),
        Verb::Studio(verb) => verb.run(session),
        Verb::Judge(judge) => judge.run(session),
    }
}

/// It goes on to the end even if nobody reads the output, as the exit code vouches for every
/// answer.
fn check(boards: Boards, answers: Input, session: &Session) -> Result<Ending, Failure> {
    let (may_wait, Input { name, source, .. }) = (answers.is_stream(), answers);
    let mut answers = PinemiAnswers::new(source);
    let ending = boards.answer_in_turn(session, Printer::is_out_of_time, |entry, printer| {
        let answer = answers.answer_to(entry).map_err(|error| name.blame(error))?;
        name.note(answers.notes());
        printer.print(&report::check(entry, answer.as_ref(), &session.budget))?;
        if may_wait { printer.flush() } else { Ok(()) }
    })?;
    if ending != Ending::OutOfTime {
        answers.finish().map_err(|error| name.blame(error))?;
    }
    Ok(ending)
}
