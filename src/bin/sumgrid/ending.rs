//! How a run ends, and its exit code.

use std::fmt::Display;
use std::io;

use sumgrid::Stopped;
use sumgrid::report::Outcome;
use sumgrid::text::{Form, ReadError};

use crate::messages;

/// What a run does, as far as that changes what is said when it stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Count,
    Fisher,
    /// Its text is a b-file.
    Sequence,
    Other,
}

impl Task {
    /// The estimate that could stand in for it.
    pub fn advice(self) -> Option<&'static str> {
        match self {
            Self::Count => {
                Some("`estimate` in place of `count` gives the count to 1%, often in seconds")
            }
            Self::Fisher => Some("--estimate gives p with an interval, from random tables"),
            Self::Sequence | Self::Other => None,
        }
    }
}

/// How a run ended, short of a [`Failure`]. Of several endings, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Answered,
    No,
    /// With a judging system's own exit code.
    Judged(u8),
    OutOfReach,
    Unreliable,
    Unsuited,
    OutOfMemory,
    OutOfTime,
}

impl Ending {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::No => 1,
            Self::Judged(code) => code,
            _ => 3,
        }
    }

    pub fn is_stopped(self) -> bool {
        self >= Self::OutOfReach
    }

    pub fn tell(self, task: Task) {
        match self {
            Self::Answered | Self::No | Self::Judged(_) => {}
            Self::OutOfReach => {
                messages::error(format_args!("stopped, as {}", Stopped::OutOfReach))
            }
            Self::Unreliable => messages::error(format_args!(
                "stopped, as {}; if one variable switches between cases, fix it and add up their estimates",
                Stopped::Unreliable
            )),
            Self::Unsuited => messages::error(format_args!(
                "stopped, as {}; --stats without --method names one that does, but `monte-carlo` is only \
                 for `estimate` and `coupling` only for `sample`",
                Stopped::Unsuited
            )),
            Self::OutOfMemory => {
                messages::error("stopped at the memory limit; a larger --max-memory may be enough")
            }
            Self::OutOfTime => {
                messages::error("stopped at the time limit; a larger --timeout may be enough")
            }
        }
        if let Some(advice) = task.advice().filter(|_| self.is_stopped()) {
            messages::note(advice);
        }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Answered => Self::Answered,
            Outcome::No => Self::No,
            Outcome::Stopped(Stopped::Memory) => Self::OutOfMemory,
            Outcome::Stopped(Stopped::OutOfReach) => Self::OutOfReach,
            Outcome::Stopped(Stopped::Unreliable) => Self::Unreliable,
            Outcome::Stopped(Stopped::Unsuited) => Self::Unsuited,
            Outcome::Stopped(_) => Self::OutOfTime,
        }
    }
}

/// Why a run could not answer.
#[derive(Debug)]
pub enum Failure {
    /// Bad usage, or a file that cannot be opened or written.
    Plain(String),
    /// Malformed input, and the form that it seems to be in.
    Input { file: String, error: ReadError, form: Option<Form> },
}

/// Input errors are converted where their file is known, so a bare one is from writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Plain(format!("cannot write the output: {error}"))
    }
}

impl Failure {
    pub const CODE: u8 = 2;

    pub fn plain(message: impl Display) -> Self {
        Self::Plain(message.to_string())
    }

    pub fn tell(&self) {
        match self {
            Self::Plain(message) => messages::error(message),
            Self::Input { file, error, form } => messages::point_at(file, error, *form),
        }
    }
}
