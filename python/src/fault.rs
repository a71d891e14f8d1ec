//! The library's errors as Python's exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sumgrid::Stopped;
use sumgrid::pinemi::GenerateError;
use sumgrid::report::Refusal;
use sumgrid::text::{Doubt, Form, ReadError};

mod raised {
    pyo3::import_exception!(sumgrid, ReadError);
    pyo3::import_exception!(sumgrid, Stopped);
}

/// Why a call ended without a result. Unlike an exception, it can be made without Python's lock.
pub enum Fault {
    Stopped(Stopped),
    Read(ReadError),
    Refused(String),
}

pub fn refused(why: impl Display) -> Fault {
    Fault::Refused(why.to_string())
}

impl From<Stopped> for Fault {
    fn from(why: Stopped) -> Self {
        Self::Stopped(why)
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        error.stopped().map_or(Self::Read(error), Self::Stopped)
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        refused(refusal)
    }
}

impl From<GenerateError> for Fault {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Stopped(why) => why.into(),
            other => refused(other),
        }
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Stopped(why) => stopped(why),
            Fault::Read(error) => unread(&error),
            Fault::Refused(why) => PyValueError::new_err(why),
        }
    }
}

fn stopped(why: Stopped) -> PyErr {
    raised::Stopped::new_err(match why {
        Stopped::Cancelled => ("the work took longer than its timeout".into(), "timeout"),
        Stopped::Memory => ("the work needs more memory than max_memory allows".into(), "memory"),
        Stopped::Unsuited => (why.to_string(), "method"),
        Stopped::Unreliable => (why.to_string(), "unreliable"),
        _ => (why.to_string(), "limit"),
    })
}

fn unread(error: &ReadError) -> PyErr {
    let advice = match error.likely_form() {
        Some(Form::Sparse) => "; sparse=True reads that",
        Some(Form::Latte) => "; latte=True reads that",
        Some(Form::Sums) => "; any other constraint is for sumgrid.sums.System",
        Some(Form::Table) => "; a table with totals is for sumgrid.sums.Table",
        _ => "",
    };
    let choice = match error.doubt() {
        Some(Doubt::Header) => "; header=True skips it, and header=False reads it as cells",
        Some(Doubt::RowNames) => {
            "; row_names=True skips them, and row_names=False reads them as cells"
        }
        Some(Doubt::Headings) => {
            "; header=True, row_names=True skips them, and header=False reads them as cells"
        }
        Some(Doubt::Value) => "; let= gives a name a number or a list",
        Some(Doubt::Totals) => {
            "; totals=True reads as totals what adds up, and totals=False reads every line as counts"
        }
        Some(Doubt::Dash) => "; say which with dash='zero' or dash='unknown'",
        _ => "",
    };
    let excerpt = error.excerpt().map(|(text, span)| {
        let characters = |end: usize| text[..end].chars().count();
        (text.to_owned(), characters(span.start), characters(span.end))
    });
    let message = format!("{}{advice}{choice}", error.message());
    raised::ReadError::new_err((message, error.line(), error.column(), excerpt))
}
