//! Standard error: notes, errors, and the progress bar that must make way for them.

use std::fmt::Display;
use std::io::Write;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet, Title};
use indicatif::ProgressBar;
use sumgrid::judge::Judgement;
use sumgrid::text::{Doubt, Form, ReadError};

/// It is hidden until the watcher shows it.
pub static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);
static AS_TESTLIB: AtomicBool = AtomicBool::new(false);

/// Makes every error start as testlib's do.
pub fn speak_as_testlib() {
    AS_TESTLIB.store(true, Relaxed);
}

pub fn line(text: &str) {
    // With standard error closed there is nobody left to tell.
    BAR.suspend(|| drop(writeln!(anstream::stderr(), "{text}")));
}

pub fn note(message: impl Display) {
    show(Group::with_title(Level::NOTE.primary_title(message.to_string())));
}

pub fn warn(message: &str) {
    show(Group::with_title(Level::WARNING.primary_title(message)));
}

pub fn error(message: impl Display) {
    show(Group::with_title(error_title(message.to_string())));
}

pub fn usage(error: &clap::Error) {
    if AS_TESTLIB.load(Relaxed) {
        line(&Judgement::fail(error.to_string().trim_end()).to_testlib());
    } else {
        let _ = error.print();
    }
}

/// An error in the named file, with its line and a mark under the fault.
pub fn point_at(file: &str, fault: &ReadError, form: Option<Form>) {
    let place = match fault.column() {
        Some(column) => format!("{file}:{}:{column}", fault.line()),
        None => format!("{file}:{}", fault.line()),
    };
    let advice = match form {
        Some(Form::Sparse) => "; --sparse reads that",
        Some(Form::Latte) => "; --latte reads that",
        Some(Form::Sums) => "; any other constraint is for `sumgrid sums`",
        Some(Form::Table) => "; a table with totals is for `sumgrid sums` with --table",
        Some(Form::Difference) => "; this file holds constraints, for `sumgrid difference`",
        Some(Form::Pinemi) => "; this file holds a Pinemi board, for `sumgrid pinemi`",
        Some(Form::Beautiful) => "; this file holds a beautiful grid, for `sumgrid beautiful`",
        Some(Form::Book) => "; this file describes a book, for `sumgrid pinemi book`",
        _ => "",
    };
    let choice = match fault.doubt() {
        Some(Doubt::Header) => "; --header skips it, and --no-header reads it as cells",
        Some(Doubt::RowNames) => "; --row-names skips them, and --no-row-names reads them as cells",
        Some(Doubt::Headings) => {
            "; --header --row-names skips them, and --no-header reads them as cells"
        }
        Some(Doubt::Value) => "; --let gives a name a number or a list",
        Some(Doubt::Totals) => {
            "; --totals reads as totals what adds up, and --no-totals reads every line as counts"
        }
        Some(Doubt::Dash) => "; say which with --dash zero or --dash unknown",
        _ => "",
    };
    let message = format!("{place}: {}{advice}{choice}", fault.message());
    let Some((text, span)) = fault.excerpt() else { return error(message) };
    let number = usize::try_from(fault.line()).unwrap_or(usize::MAX);
    let snippet =
        Snippet::source(text).line_start(number).annotation(AnnotationKind::Primary.span(span));
    show(error_title(message).element(snippet));
}

fn error_title(message: String) -> Title<'static> {
    if AS_TESTLIB.load(Relaxed) {
        Level::ERROR.no_name().primary_title(Judgement::fail(message).to_testlib())
    } else {
        Level::ERROR.primary_title(message)
    }
}

fn show(group: Group) {
    line(&Renderer::styled().render(&[group]));
}
