//! `sumgrid pinemi judge`: the arguments, files and exit codes of contest systems.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Subcommand;
use sumgrid::judge::{self, JudgeError, Judgement, Ruling};
use sumgrid::report::{self, Format};

use crate::destination::cannot_write;
use crate::ending::{Ending, Failure};
use crate::input::Input;
use crate::options::{example, is_standard};
use crate::session::Session;
use crate::{messages, overwrite, printer};

/// Kattis's exit codes. Any other means that the judging itself went wrong.
const ACCEPTED: u8 = 42;
const REJECTED: u8 = 43;

#[derive(Subcommand)]
pub enum Judge {
    /// Validate a contest input, strictly: exit 42 if it is valid and solvable, else 43
    #[command(after_help = example("pinemi judge validate < examples/sample.in"))]
    Validate {
        /// The input [default: standard input]; other words that the judging system passes are
        /// ignored
        #[arg(value_name = "FILE", allow_hyphen_values = true)]
        words: Vec<OsString>,
    },
    /// Check a team's output on standard input, for Kattis and DOMjudge: exit 42 if it is right,
    /// else 43
    #[command(after_help = example("pinemi judge kattis examples/sample.in examples/sample.ans feedback/ < team.out"))]
    Kattis {
        /// The test's input
        input: PathBuf,
        /// The jury's answer
        answer: PathBuf,
        /// Where to write judgemessage.txt
        feedback_dir: PathBuf,
        /// Anything else that the judging system passes is ignored
        #[arg(allow_hyphen_values = true)]
        extra: Vec<OsString>,
    },
    /// Check a team's output as testlib does: exit 0 accepted, 1 wrong answer, 2 presentation
    /// error, 3 judge's fault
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
        /// Ignored, wherever it stands
        #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
        testset: Vec<OsString>,
        /// Ignored, wherever it stands
        #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
        group: Vec<OsString>,
    },
}

/// Whose conventions a verdict follows.
#[derive(Clone, Copy, PartialEq)]
enum System {
    Kattis,
    Testlib,
}

/// The file in which a checker leaves its verdict.
struct Feedback<'a> {
    path: Option<&'a Path>,
    xml: bool,
}

impl Judge {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        match self {
            Self::Validate { words } => {
                let mut files = files_among(&words);
                let (file, None) = (files.next(), files.next()) else {
                    return Err(Failure::plain("validate takes one file at a time"));
                };
                let result = judge::validate(Input::open(file)?.source, &session.budget);
                System::Kattis.conclude(result, session)
            }
            Self::Kattis { input, answer, feedback_dir, extra } => {
                if let Some(file) = extra.iter().map(Path::new).find(|word| word.is_file()) {
                    return Err(Failure::Plain(format!(
                        "kattis reads the team's output from standard input; write `< {}`",
                        file.display()
                    )));
                }
                let feedback =
                    Feedback { path: Some(&feedback_dir.join("judgemessage.txt")), xml: false };
                System::Kattis.check([&input, Path::new("-"), &answer], &feedback, session)
            }
            Self::Testlib { input, team, answer, rest, .. } => {
                let report =
                    rest.first().filter(|first| !first.as_encoded_bytes().starts_with(b"-"));
                let xml = rest.iter().any(|argument| argument.eq_ignore_ascii_case("-appes"));
                let feedback = Feedback { path: report.map(Path::new), xml };
                System::Testlib.check([&input, &team, &answer], &feedback, session)
            }
        }
    }
}

impl System {
    fn check(
        self,
        [input, team, jury]: [&Path; 3],
        feedback: &Feedback,
        session: &Session,
    ) -> Result<Ending, Failure> {
        [input, team, jury].into_iter().try_for_each(|path| overwrite::note_input(Some(path)))?;
        feedback.path.into_iter().try_for_each(overwrite::check_output)?;
        // No earlier verdict outlives a run that breaks off.
        feedback.write(&Judgement::fail(
            "the checker reached no verdict; its standard error says why",
        ))?;
        if is_standard(Some(input)) || is_standard(Some(jury)) {
            return Err(Failure::plain(
                "INPUT and ANSWER must be files: standard input is for the team's output",
            ));
        }
        let (input, jury) = (Input::open(Some(input))?, Input::open(Some(jury))?);
        let result =
            match judge::check(input.source, jury.source, open_team(team)?, &session.budget) {
                Err(JudgeError::Input(error)) => return Err(input.name.blame(error)),
                Err(error @ JudgeError::Jury(_)) => {
                    return Err(Failure::Plain(format!("{}: {error}", jury.name.text)));
                }
                result => result,
            };
        result.iter().try_for_each(|judgement| feedback.write(judgement))?;
        self.conclude(result, session)
    }

    /// Judging systems read the verdict from standard error.
    fn conclude(
        self,
        result: Result<Judgement, JudgeError>,
        session: &Session,
    ) -> Result<Ending, Failure> {
        let judgement = match result {
            Ok(judgement) => judgement,
            Err(JudgeError::Stopped(why)) => {
                return printer::print(session, &report::stopped(why, &session.budget));
            }
            Err(error) => return Err(Failure::plain(error)),
        };
        if session.format == Format::Json {
            let record = serde_json::to_string(&judgement).map_err(Failure::plain)?;
            session.write(format!("{record}\n").as_bytes())?;
        } else {
            messages::line(&if self == Self::Testlib {
                judgement.to_testlib()
            } else {
                judgement.to_string()
            });
        }
        Ok(Ending::Judged(match (self, judgement.ruling()) {
            (Self::Kattis, Ruling::Valid | Ruling::Accepted) => ACCEPTED,
            (Self::Kattis, _) => REJECTED,
            (Self::Testlib, Ruling::Accepted) => 0,
            (Self::Testlib, Ruling::PresentationError) => 2,
            (Self::Testlib, _) => 1,
        }))
    }
}

impl Feedback<'_> {
    fn write(&self, judgement: &Judgement) -> Result<(), Failure> {
        let Some(path) = self.path else { return Ok(()) };
        let text = if self.xml { judgement.to_xml() } else { judgement.to_string() };
        fs::write(path, text + "\n").map_err(|error| cannot_write(path, &error))
    }
}

/// Judging systems pass words such as `--group 1` or `max_n=10`, even where a test is called `1`.
/// A misspelt path is no such word.
fn files_among(words: &[OsString]) -> impl Iterator<Item = &Path> {
    let mut is_value = false;
    words.iter().map(Path::new).filter(move |word| {
        let text = word.to_string_lossy();
        let (is_option, is_setting) = (text.starts_with('-') && text != "-", text.contains('='));
        let follows_option = std::mem::replace(&mut is_value, is_option && !is_setting);
        let has_extension = word.extension().is_some_and(|extension| {
            extension.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic)
        });
        let is_path = has_extension || text.contains(std::path::is_separator);
        (is_path && !is_option && !is_setting)
            || (!follows_option && word.exists() && !word.is_dir())
    })
}

/// A team that wrote no file has written nothing. Any other trouble with the file is not the
/// team's.
fn open_team(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if is_standard(Some(path)) {
        return Ok(Box::new(io::stdin()));
    }
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Box::new(io::empty())),
        Err(error) => Err(Failure::Plain(format!("cannot read {}: {error}", path.display()))),
    }
}
