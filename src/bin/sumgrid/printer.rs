//! Writes reports of any length in bounded memory, and at the timeout leaves no part of a line.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::time::{Duration, Instant};

use sumgrid::Stopped;
use sumgrid::report::{Format, Report};

use crate::ending::{Ending, Failure};
use crate::messages;
use crate::page::Page;
use crate::session::Session;

const BUFFER: usize = 1 << 16;
/// In a stream of reports, one waits about this long for others to join it.
const PATIENCE: Duration = Duration::from_millis(20);

pub struct Printer<'a> {
    page: Page<Buffer<'a>>,
    flushed: Instant,
}

/// Prints one report.
pub fn print(session: &Session, report: &impl Report) -> Result<Ending, Failure> {
    Printer::run(session, |printer| printer.print(report))
}

/// Prints up to `limit` reports.
pub fn print_all(
    session: &Session,
    reports: impl Iterator<Item: Report>,
    limit: u64,
) -> Result<Ending, Failure> {
    Printer::run(session, |printer| printer.print_all(reports, limit))
}

impl<'a> Printer<'a> {
    /// What `verb` has printed stands even if it then fails.
    pub fn run(
        session: &'a Session,
        verb: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<Ending, Failure> {
        let buffer = Buffer { session, bytes: Vec::new(), report_start: 0, long_line: None };
        let mut printer =
            Self { page: Page::new(buffer, session.format, true), flushed: Instant::now() };
        let result = verb(&mut printer);
        printer.flush().and(result)?;
        let summary = printer.page.summary;
        summary.note.iter().filter(|_| !summary.ending.is_stopped()).for_each(messages::note);
        Ok(summary.ending)
    }

    /// Prints text with grids from now on.
    pub fn prettify(&mut self) {
        if self.page.format == Format::Text {
            self.page.format = Format::Pretty;
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.page.summary.ending == Ending::OutOfTime
    }

    /// Whether further reports would be too late, or go unread.
    pub fn is_done(&self) -> bool {
        self.is_out_of_time() || self.page.out.session.output.is_unread()
    }

    pub fn print(&mut self, report: &impl Report) -> Result<(), Failure> {
        self.page.out.report_start = self.page.out.bytes.len();
        if let Err(error) = self.page.add(report) {
            self.page.out.drop_line();
            match error.kind() {
                io::ErrorKind::BrokenPipe => {}
                io::ErrorKind::TimedOut => self.stop(Stopped::Timeout)?,
                _ => return Err(error.into()),
            }
        }
        if self.page.out.bytes.len() > BUFFER || self.page.out.long_line.is_some() {
            self.flush()
        } else {
            Ok(())
        }
    }

    /// Says `stopped` right after what was printed last.
    pub fn stop(&mut self, why: Stopped) -> Result<(), Failure> {
        let Session { budget, task, .. } = self.page.out.session;
        Ok(self.page.stop(why, budget, *task)?)
    }

    pub fn print_all(
        &mut self,
        reports: impl Iterator<Item: Report>,
        limit: u64,
    ) -> Result<(), Failure> {
        for (_, report) in (0..limit).zip(reports) {
            self.print(&report)?;
            if self.flushed.elapsed() > PATIENCE {
                self.flush()?;
            }
            if self.is_done() {
                break;
            }
        }
        Ok(())
    }

    /// Prints reports that another thread has written.
    pub fn append(&mut self, page: Page<Vec<u8>>) -> Result<(), Failure> {
        self.page.summary.add(page.summary.ending, page.summary.note.as_deref());
        debug_assert!(self.page.out.bytes.is_empty());
        self.page.out.bytes = page.out;
        let flushed = self.flush();
        // The next page then takes the same memory, which saves its page faults.
        self.page.out.bytes = Vec::new();
        flushed
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.flushed = Instant::now();
        let is_last = self.is_out_of_time();
        let buffer = &mut self.page.out;
        if is_last {
            // Another thread may still wait for input, and the watcher must not say `stopped`
            // again.
            return Ok(buffer.session.output.close_with(&std::mem::take(&mut buffer.bytes))?);
        }
        Ok(buffer.flush()?)
    }
}

/// Holds short reports whole. A long one goes out line by line, and can be cut short between two.
struct Buffer<'a> {
    session: &'a Session,
    bytes: Vec<u8>,
    report_start: usize,
    /// The start of a line that is too long to hold, and that the timeout could still cut.
    long_line: Option<File>,
}

impl Buffer<'_> {
    /// Sends the first `length` bytes, after the start of their line.
    fn send(&mut self, length: usize) -> io::Result<()> {
        let (output, bytes) = (&self.session.output, &self.bytes[..length]);
        match self.long_line.take() {
            Some(mut start) => {
                start.rewind()?;
                output.send(BufReader::with_capacity(BUFFER, start).chain(bytes))
            }
            None => output.send(bytes),
        }?;
        self.bytes.drain(..length);
        self.report_start = 0;
        Ok(())
    }

    fn drop_line(&mut self) {
        (self.long_line, self.report_start) = (None, 0);
        self.bytes.clear();
    }

    #[cold]
    fn spill(&mut self) -> io::Result<()> {
        let Some(deadline) = self.session.deadline else {
            return self.flush().and_then(|()| self.expect_reader());
        };
        if let Some(last) = self.bytes.iter().rposition(|&byte| byte == b'\n') {
            self.send(last + 1)?;
        } else if let Some(mut file) = self.long_line.take().or_else(|| tempfile::tempfile().ok()) {
            file.write_all(&self.bytes)?;
            self.bytes.clear();
            self.long_line = Some(file);
        } else {
            // A line that may be cut is better than no answer.
            return self.flush().and_then(|()| self.expect_reader());
        }
        if Instant::now() > deadline {
            Err(io::ErrorKind::TimedOut.into())
        } else {
            self.expect_reader()
        }
    }

    fn expect_reader(&self) -> io::Result<()> {
        if self.session.output.is_unread() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }
}

impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.bytes.len() - self.report_start > BUFFER {
            self.spill()?;
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(self.bytes.len())
    }
}
