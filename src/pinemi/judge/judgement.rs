//! What a judge finds, or why it could not.

use std::{fmt, io};

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::Stopped;
use crate::text::{ReadError, escaped};

/// A judge's finding in a word or two. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// The input is well formed and solvable.
    Valid,
    /// The input is not.
    Invalid,
    /// The output is right.
    Accepted,
    /// The output is well formed, and breaks a rule.
    WrongAnswer,
    /// A token of the output is missing, extra or no integer.
    PresentationError,
    /// The judge reached no verdict.
    Fail,
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::PresentationError => "presentation error",
            Self::Fail => "fail",
        })
    }
}

/// A ruling and its reason. It prints as `ruling: reason`, and serialises as `verdict` and `why`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub(super) ruling: Ruling,
    pub(super) why: String,
}

impl Judgement {
    /// What stands when the judge reaches no verdict.
    pub fn fail(why: impl Into<String>) -> Self {
        Self { ruling: Ruling::Fail, why: why.into() }
    }

    /// The finding.
    pub fn ruling(&self) -> Ruling {
        self.ruling
    }

    /// The reason, in one line.
    pub fn why(&self) -> &str {
        &self.why
    }

    /// As testlib prints it, for the systems that read its first words.
    pub fn to_testlib(&self) -> String {
        let words = match self.ruling {
            Ruling::Valid | Ruling::Accepted => "ok",
            Ruling::WrongAnswer => "wrong answer",
            Ruling::PresentationError => "wrong output format",
            Ruling::Invalid | Ruling::Fail => "FAIL",
        };
        format!("{words} {}", self.why)
    }

    /// As testlib reports it in XML.
    pub fn to_xml(&self) -> String {
        let (outcome, why) = (self.ruling.to_string().replace(' ', "-"), escaped(&self.why));
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><result outcome="{outcome}">{why}</result>"#
        )
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.ruling, self.why)
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(2))?;
        object.serialize_entry("verdict", &format_args!("{}", self.ruling))?;
        object.serialize_entry("why", &self.why)?;
        object.end()
    }
}

/// Why there is no ruling. None of these is the contestant's fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// The test's input is malformed or cannot be read.
    #[error("the test's input is at fault: {0}")]
    Input(ReadError),
    /// The jury's answer is wrong or cannot be read, for this reason.
    #[error("the jury's answer is at fault: {0}")]
    Jury(String),
    /// What is to be judged cannot be read.
    #[error("cannot read what is to be judged: {0}")]
    Unreadable(io::Error),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
