//! The `sumgrid` command: arguments, files, threads, the clock, progress and messages.

mod args;
mod beautiful;
mod difference;
mod failure;
mod input;
mod json;
mod output;
mod pinemi;
mod pipeline;
mod session;
mod verbs;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Family};
use failure::Failure;
use session::{Ending, Session};

fn main() -> ExitCode {
    let cli = Cli::parse();
    match run(cli) {
        Ok(ending) => ending.code().into(),
        Err(failure) => failure.report().into(),
    }
}

fn run(cli: Cli) -> Result<Ending, Failure> {
    let session = Session::start(&cli.shared)?;
    let result = match cli.family {
        Family::Pinemi(verb) => pinemi::run(verb, &session),
        Family::Beautiful(verb) => beautiful::run(verb, &session),
        Family::Difference(verb) => difference::run(verb, &session),
    };
    session.finish(result)
}
