//! `sumgrid pinemi judge`: an input validator and two output checkers for contest systems.

mod checker;
mod report;
mod tokens;
mod validate;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use crate::args::example;
use crate::failure::Failure;
use crate::session::{Ending, Session};
use crate::verbs::{Answer, Printer};
use checker::Judgement;
use report::Report;

/// Kattis's exit codes. Any other means that the judging itself went wrong.
const ACCEPTED: u8 = 42;
const REJECTED: u8 = 43;
/// testlib's exit code for that. Its 2 blames the contestant, so no failure may use it.
pub const TESTLIB_FAILURE: u8 = 3;

#[derive(Subcommand)]
pub enum Judge {
    /// Validate a contest input on standard input, strictly: exit 42 if it is valid and solvable, else 43
    #[command(after_help = example("pinemi judge validate < examples/sample.in"))]
    Validate(Extra),
    /// Check a team's output on standard input, for Kattis and DOMjudge: exit 42 if it is right, else 43
    #[command(after_help = example("pinemi judge kattis examples/sample.in examples/sample.ans feedback/ < team.out"))]
    Kattis {
        /// The test's input
        input: PathBuf,
        /// The jury's answer
        answer: PathBuf,
        /// Where to write judgemessage.txt
        feedback_dir: PathBuf,
        #[command(flatten)]
        extra: Extra,
    },
    /// Check a team's output as testlib does: exit 0 accepted, 1 wrong answer, 2 presentation error, 3 judge's fault
    #[command(after_help = example("pinemi judge testlib examples/sample.in team.out examples/sample.ans"))]
    Testlib {
        /// The test's input
        input: PathBuf,
        /// The team's output
        #[arg(value_name = "OUTPUT")]
        team: PathBuf,
        /// The jury's answer
        answer: PathBuf,
        /// A file for the verdict, and then anything else that the judging system passes
        #[arg(value_name = "REPORT", allow_hyphen_values = true)]
        rest: Vec<OsString>,
    },
}

#[derive(Args)]
pub struct Extra {
    /// Anything else that the judging system passes is ignored
    #[arg(allow_hyphen_values = true)]
    extra: Vec<OsString>,
}

impl Judge {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        Printer::run(session, |printer| match self {
            Self::Validate(Extra { extra }) => {
                if let Some(file) = extra.iter().map(Path::new).find(|path| path.is_file()) {
                    session.note(format_args!("{} is not read: validate reads standard input", file.display()));
                }
                match validate::fault(io::stdin().lock(), &session.budget)? {
                    None => conclude(printer, session, ACCEPTED, "valid", "every board is well formed and solvable"),
                    Some(fault) => conclude(printer, session, REJECTED, "invalid", &fault),
                }
            }
            Self::Kattis { input, answer, feedback_dir, .. } => {
                let report = Report { path: Some(&feedback_dir.join("judgemessage.txt")), xml: false };
                let (judgement, reason) = report.of(|| checker::judge(&input, &answer, io::stdin(), session))?;
                let code = if judgement == Judgement::Accepted { ACCEPTED } else { REJECTED };
                conclude(printer, session, code, judgement.name(), &reason)
            }
            Self::Testlib { input, team, answer, rest } => {
                let report = Report {
                    path: rest.first().filter(|first| !first.as_encoded_bytes().starts_with(b"-")).map(Path::new),
                    xml: rest.iter().any(|argument| argument.eq_ignore_ascii_case("-appes")),
                };
                let (judgement, reason) = report.of(|| checker::judge(&input, &answer, open_team(&team)?, session))?;
                conclude(printer, session, judgement as u8, judgement.name(), &reason)
            }
        })
    }
}

/// Judging systems read the verdict from standard error.
fn conclude(printer: &mut Printer, session: &Session, code: u8, verdict: &str, reason: &str) -> Answer {
    if printer.json {
        session.write(format!("{}\n", serde_json::json!({ "verdict": verdict, "why": reason })).as_bytes())?;
    } else {
        crate::failure::print(&format!("{verdict}: {reason}"));
    }
    Ok(Ending::Judged(code))
}

/// A team that wrote no file has written nothing. Any other trouble with the file is not the team's.
fn open_team(path: &Path) -> Result<Box<dyn Read>, Failure> {
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(_) if path == Path::new("-") => Ok(Box::new(io::stdin())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Box::new(io::empty())),
        Err(error) => Err(Failure::Plain(format!("cannot read {}: {error}", path.display()))),
    }
}
