//! `sumgrid pinemi`: its verbs and their options.

mod analyze;
mod boards;
mod check;
mod count;
mod explain;
mod generate;
mod hint;
mod judge;
mod list;
mod print;
mod render;
mod solve;

use std::path::PathBuf;

use clap::{Args, Subcommand};

use crate::args::example;
use crate::failure::Failure;
use crate::session::{Ending, Session};
pub use judge::TESTLIB_FAILURE;

#[derive(Subcommand)]
pub enum Verb {
    /// Print one solution of each board
    #[command(after_help = example("pinemi solve examples/sample.in --pretty"))]
    Solve(solve::Solve),
    /// Count the solutions of each board
    #[command(after_help = example("pinemi count examples/sample.in --limit 2"))]
    Count(count::Count),
    /// Print every solution of each board once
    #[command(after_help = example("pinemi list examples/sample.in --limit 2"))]
    List(list::List),
    /// Draw solutions of each board, exactly uniformly
    #[command(after_help = example("pinemi sample examples/sample.in -n 2 --seed 1"))]
    Sample(list::Sample),
    /// Show where a board's solutions differ, or why it has none and what would repair it
    #[command(after_help = example("pinemi analyze examples/misprint.txt"))]
    Analyze(Source),
    /// Check answers against the rules, and name each rule that is broken
    #[command(after_help = example("pinemi check examples/sample.in examples/sample.ans"))]
    Check(check::Check),
    /// Solve each board step by step as a person would, and grade it
    #[command(after_help = example("pinemi explain examples/small.txt"))]
    Explain(Source),
    /// Show how to settle one more cell, from a position with strokes drawn as |, || or |||
    #[command(after_help = example("pinemi hint examples/small.txt --reveal where"))]
    Hint(hint::Hint),
    /// Make graded puzzles with exactly one solution
    #[command(after_help = example("pinemi generate -n 50 --seed 1 -o book.pdf"))]
    Generate(generate::Generate),
    /// Make a PDF booklet, a page to play on, or an SVG picture
    #[command(after_help = example("pinemi render examples/small.txt --title \"Puzzle of the week\" -o week.html"))]
    Render(render::Render),
    /// Validate contest inputs and check contestants' outputs
    #[command(subcommand, subcommand_value_name = "ROLE", after_help = example("pinemi judge validate < examples/sample.in"))]
    Judge(judge::Judge),
}

#[derive(Args)]
pub struct Source {
    /// A contest file, bare grids, puzzle IDs or JSON [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    total: Total,
}

#[derive(Args, Clone, Copy)]
pub struct Total {
    /// The strokes in each row and column [default: the board's side]
    #[arg(long, value_name = "T")]
    total: Option<u32>,
}

#[derive(Args)]
pub struct Drawing {
    /// Draw the strokes as |, || and |||
    #[arg(long, conflicts_with = "json")]
    pretty: bool,
}

impl Drawing {
    fn style(&self) -> print::Style {
        print::Style::Grids { pretty: self.pretty }
    }
}

pub fn run(verb: Verb, session: &Session) -> Result<Ending, Failure> {
    match verb {
        Verb::Solve(verb) => verb.run(session),
        Verb::Count(verb) => verb.run(session),
        Verb::List(verb) => verb.run(session),
        Verb::Sample(verb) => verb.run(session),
        Verb::Analyze(source) => analyze::run(&source, session),
        Verb::Check(verb) => verb.run(session),
        Verb::Explain(source) => explain::run(&source, session),
        Verb::Hint(verb) => verb.run(session),
        Verb::Generate(verb) => verb.run(session),
        Verb::Render(verb) => verb.run(session),
        Verb::Judge(judge) => judge.run(session),
    }
}
