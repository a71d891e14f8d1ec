//! The `sumgrid` command: arguments, files, threads, the clock and progress. Every answer is a
//! report of the library's.

mod asking;
mod beautiful;
mod constraints;
mod destination;
mod difference;
mod ending;
mod extension;
mod headings;
mod input;
mod linear;
mod manual;
mod messages;
mod options;
mod output;
mod overwrite;
mod page;
mod pinemi;
mod pipeline;
mod printer;
mod session;
mod sums;
mod tables;
mod verbs;
mod watch;

use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{CommandFactory, Parser, Subcommand};
use sumgrid::{Budget, report};

use ending::{Ending, Failure, Task};
use options::{Shared, example};
use session::Session;

/// testlib's exit code for a fault of the judge's. Its 2 blames the contestant.
const TESTLIB_FAILURE: u8 = 3;
const LICENSES: &str = concat!(
    include_str!("../../../notices/command.txt"),
    "\nIt also holds the font Noto Sans, under this licence.\n\n",
    include_str!("../../render/fonts/OFL.txt"),
);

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
  3  stopped at --timeout, at --max-memory or at a fixed limit, or no estimate can be trusted";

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
    /// Print the licences of sumgrid and of the libraries and the font that it holds
    #[command(after_help = example("licenses -o NOTICES.txt"))]
    Licenses,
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
        Err(usage) if usage.use_stderr() => match misplaced_verb(&usage) {
            Some(advice) => messages::error(advice),
            None => messages::usage(&usage),
        },
        Err(help) => {
            // Whoever closed the pipe has seen enough.
            let _ = help.print();
            return ExitCode::SUCCESS;
        }
    }
    if is_testlib { TESTLIB_FAILURE } else { Failure::CODE }.into()
}

/// Names the families of a verb that came without one, or with one that lacks it.
fn misplaced_verb(usage: &clap::Error) -> Option<String> {
    let verb = usage.get(ContextKind::InvalidSubcommand)?.to_string();
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let families = root.get_subcommands().filter(|family| family.find_subcommand(&verb).is_some());
    let commands: Vec<_> =
        families.map(|family| format!("`sumgrid {} {verb}`", family.get_name())).collect();
    (!commands.is_empty()).then(|| {
        format!("`{verb}` must follow a family that has it; try {}", commands.join(" or "))
    })
}

fn run(Cli { family, shared }: Cli) -> Result<Ending, Failure> {
    let written = match &family {
        Family::Pinemi(verb) => verb.extensions(),
        Family::Beautiful(_) | Family::Difference(_) | Family::Sums(_) => extension::JSON,
        Family::Completions { .. } | Family::Manual | Family::Licenses => &[],
    };
    let budget = Budget::default();
    let (budget, task) = match &family {
        Family::Pinemi(verb) => (verb.budget(budget), verb.task()),
        Family::Difference(verb) => (verb.budget(budget), verb.task()),
        Family::Sums(verb) => (verb.budget(budget), verb.task()),
        _ => (budget, Task::Other),
    };
    let session = Session::start(shared, budget, written, task)?;
    let result = match family {
        Family::Pinemi(verb) => pinemi::run(verb, &session),
        Family::Beautiful(verb) => beautiful::run(verb, &session),
        Family::Difference(verb) => verb.run(&session),
        Family::Sums(verb) => verb.run(&session),
        Family::Completions { shell } => session.write(&manual::completions(shell, Cli::command())),
        Family::Manual => session.write(&manual::page(Cli::command())?),
        Family::Licenses => session.write(LICENSES.as_bytes()),
    };
    // A reader may have searched, to tell where a board lies.
    let stopped =
        if let Err(Failure::Input { error, .. }) = &result { error.stopped() } else { None };
    let result = stopped
        .map_or(result, |why| printer::print(&session, &report::stopped(why, &session.budget)));
    session.finish(result)
}
