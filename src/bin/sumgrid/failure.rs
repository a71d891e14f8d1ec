//! Why a run could not answer, and how that is shown.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use sumgrid::text::ReadError;

#[derive(Debug)]
pub enum Failure {
    /// Bad usage, or a file that cannot be opened or written.
    Plain(String),
    /// Malformed input in the named file.
    Input(String, ReadError),
    /// Whoever reads the output has seen enough.
    ClosedPipe,
}

/// Input errors are converted where their file is known, so a bare one is from writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Plain(format!("cannot write the output: {error}")),
        }
    }
}

impl Failure {
    /// Tells the user, and returns the exit code.
    pub fn report(&self) -> u8 {
        match self {
            Self::ClosedPipe => return 0,
            Self::Plain(message) => tell(Level::ERROR, message),
            Self::Input(file, error) => point_at(file, error),
        }
        2
    }
}

/// Prints a message on standard error.
pub fn tell(level: Level, message: &str) {
    print(&Renderer::styled().render(&[annotate_snippets::Group::with_title(level.primary_title(message))]));
}

fn point_at(file: &str, error: &ReadError) {
    let place = match error.column() {
        Some(column) => format!("{file}:{}:{column}", error.line()),
        None => format!("{file}:{}", error.line()),
    };
    let message = format!("{place}: {}", error.message());
    let Some((text, span)) = error.excerpt() else { return tell(Level::ERROR, &message) };
    let line = usize::try_from(error.line()).unwrap_or(usize::MAX);
    let snippet = Snippet::source(text).line_start(line).annotation(AnnotationKind::Primary.span(span));
    print(&Renderer::styled().render(&[Level::ERROR.primary_title(message).element(snippet)]));
}

/// Prints a line on standard error.
pub fn print(styled: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{styled}");
}
