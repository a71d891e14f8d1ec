//! The `sumgrid` command: arguments, files, threads, the clock, progress and messages.

mod args;
mod beautiful;
mod difference;
mod failure;
mod input;
mod json;
mod manual;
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
    let code = match Cli::try_parse() {
        Ok(cli) => run(cli).map(Ending::code).map_err(|failure| failure.report()),
        Err(usage) => {
            let _ = usage.print();
            Err(usage.exit_code() as u8)
        }
    };
    // Even a command line that did not parse must not get a contestant blamed.
    let is_testlib = || std::env::args_os().skip_while(|word| word != "judge").any(|word| word == "testlib");
    code.unwrap_or_else(|code| if code != 0 && is_testlib() { pinemi::TESTLIB_FAILURE } else { code }).into()
}

fn run(cli: Cli) -> Result<Ending, Failure> {
    let session = Session::start(&cli.shared)?;
    let result = match cli.family {
        Family::Pinemi(verb) => pinemi::run(verb, &session),
        Family::Beautiful(verb) => beautiful::run(verb, &session),
        Family::Difference(verb) => difference::run(verb, &session),
        Family::Completions { shell } => manual::completions(shell, &session),
        Family::Manual => manual::page(&session),
    };
    session.finish(result)
}
