//! The `sumgrid` command: arguments, files, threads, the clock and progress. Every answer is a
//! report of the library's.

mod beautiful;
mod constraints;
mod destination;
mod difference;
mod ending;
mod input;
mod manual;
mod messages;
mod options;
mod output;
mod page;
mod pinemi;
mod pipeline;
mod printer;
mod session;
mod sums;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use ending::{Ending, Failure};
use options::{Shared, example};
use session::Session;

/// testlib's exit code for a fault of the judge's. Its 2 blames the contestant.
const TESTLIB_FAILURE: u8 = 3;

/// Solves, counts and explains grids ruled by sums, exactly
#[derive(Parser)]
#[command(version, max_term_width = 100, subcommand_value_name = "FAMILY", after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    family: Family,
    #[command(flatten)]
    shared: Shared,
}

const AFTER_HELP: &str = "\
Example:
  sumgrid pinemi solve examples/sample.in

Exit codes:
  0  answered
  1  the answer is no: nothing to solve, list or sample, or a checked answer is wrong
  2  bad input or usage
  3  stopped at --timeout, at --max-memory, or at a fixed limit of the counter";

#[derive(Subcommand)]
#[command(defer = true)]
enum Family {
    /// Pinemi puzzles: every blank takes 1 to 3 strokes, to meet the clues and the line totals
    #[command(subcommand, subcommand_value_name = "VERB", after_help = example("pinemi solve examples/sample.in"))]
    Pinemi(pinemi::Verb),
    /// Beautiful grids: every choice of one cell from each row and column has the same sum
    #[command(subcommand, subcommand_value_name = "VERB", after_help = example("beautiful count examples/diagonal.txt"))]
    Beautiful(beautiful::Verb),
    /// Difference systems: integer variables under constraints such as x <= y + 3
    #[command(subcommand, subcommand_value_name = "VERB", after_help = example("difference count examples/schedule.txt"))]
    Difference(difference::Verb),
    /// Sums: integer variables under any linear constraints, and tables with totals
    #[command(subcommand, subcommand_value_name = "VERB", after_help = example("sums analyze --table examples/suppressed.csv"))]
    Sums(sums::Verb),
    /// Print a completion script for a shell
    #[command(after_help = example("completions bash -o ~/.local/share/bash-completion/completions/sumgrid"))]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = example("manual | man -l -"))]
    Manual,
}

fn main() -> ExitCode {
    let parsed = Cli::try_parse();
    let is_testlib = match &parsed {
        Ok(cli) => matches!(&cli.family, Family::Pinemi(verb) if verb.is_testlib()),
        // Even a command line that did not parse must not get a contestant blamed.
        Err(_) => {
            std::env::args_os().skip_while(|word| word != "judge").any(|word| word == "testlib")
        }
    };
    if is_testlib {
        messages::speak_as_testlib();
    }
    match parsed.map(run) {
        Ok(Ok(ending)) => return ending.code().into(),
        Ok(Err(failure)) => failure.tell(),
        Err(usage) if usage.use_stderr() => messages::usage(&usage),
        Err(help) => {
            // Whoever closed the pipe has seen enough.
            let _ = help.print();
            return ExitCode::SUCCESS;
        }
    }
    if is_testlib { TESTLIB_FAILURE } else { Failure::CODE }.into()
}

fn run(Cli { family, shared }: Cli) -> Result<Ending, Failure> {
    let rendered = if let Family::Pinemi(verb) = &family { verb.rendered_endings() } else { &[] };
    let session = Session::start(shared, rendered)?;
    let result = match family {
        Family::Pinemi(verb) => pinemi::run(verb, &session),
        Family::Beautiful(verb) => beautiful::run(verb, &session),
        Family::Difference(verb) => difference::run(verb, &session),
        Family::Sums(verb) => sums::run(verb, &session),
        Family::Completions { shell } => session.write(&manual::completions(shell, Cli::command())),
        Family::Manual => session.write(&manual::page(Cli::command())?),
    };
    session.finish(result)
}
