//! The destination, shared with the watcher thread, which may have to end it.

use std::io::{self, BufRead, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::destination::Destination;
use crate::messages::BAR;

/// A pipe takes a write of up to this size whole or not at all.
const ATOMIC_WRITE: usize = 4096;

/// An unbuffered sink. Before it is opened and after it is closed, it drops what it gets.
#[derive(Default)]
pub struct Output {
    destination: Mutex<Option<Destination>>,
    is_timed: bool,
    /// Two lines of JSON are no JSON document.
    takes_one_line: bool,
    has_line: AtomicBool,
    /// Whether the process may be ended while a write waits.
    may_be_cut: AtomicBool,
    shares_terminal: AtomicBool,
    is_unread: AtomicBool,
    writes: AtomicU64,
}

impl Output {
    pub fn new(is_timed: bool, takes_one_line: bool) -> Self {
        Self { is_timed, takes_one_line, ..Self::default() }
    }

    pub fn open(&self, destination: Destination) {
        let is_terminal =
            matches!(destination, Destination::Standard) && io::stdout().is_terminal();
        self.shares_terminal.store(is_terminal, Relaxed);
        self.may_be_cut.store(self.is_timed && destination.may_stall(), Relaxed);
        *self.lock() = Some(destination);
    }

    /// Whether the pipe's reader has gone. That is no error, so it never changes a verdict.
    pub fn is_unread(&self) -> bool {
        self.is_unread.load(Relaxed)
    }

    /// A number that grows while output flows.
    pub fn writes(&self) -> u64 {
        self.writes.load(Relaxed)
    }

    /// Writes all of `text`, with nothing between.
    pub fn send(&self, text: impl BufRead) -> io::Result<()> {
        self.making_way(|| self.send_to(&mut self.lock(), text))
    }

    /// Writes the last of the output. A file stays as it was.
    pub fn close_with(&self, text: &[u8]) -> io::Result<()> {
        self.making_way(|| {
            let mut destination = self.lock();
            // To have stopped is the news, and not that a second record says so.
            let text = if self.takes_one_line { &[] } else { text };
            self.send_to(&mut destination.take(), text)
        })
    }

    pub fn commit(&self) -> io::Result<()> {
        self.lock().take().map_or(Ok(()), Destination::commit)
    }

    fn lock(&self) -> MutexGuard<'_, Option<Destination>> {
        self.destination.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn making_way<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.shares_terminal.load(Relaxed) { BAR.suspend(write) } else { write() }
    }

    fn starts_second_line(&self, piece: &[u8]) -> bool {
        self.has_line.swap(piece.ends_with(b"\n"), Relaxed)
            || piece[..piece.len() - 1].contains(&b'\n')
    }

    fn send_to(
        &self,
        destination: &mut Option<Destination>,
        mut text: impl BufRead,
    ) -> io::Result<()> {
        while let Some(open) = destination
            && let rest @ [_, ..] = text.fill_buf()?
        {
            let piece = if self.may_be_cut.load(Relaxed) { first_lines(rest) } else { rest };
            if self.takes_one_line && self.starts_second_line(piece) {
                return Err(io::Error::other(
                    "a .json file holds one record, and there are more; use the ending .jsonl",
                ));
            }
            match open.write_all(piece) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                    self.is_unread.store(true, Relaxed);
                    *destination = None;
                }
                result => result?,
            }
            let length = piece.len();
            text.consume(length);
            self.writes.fetch_add(1, Relaxed);
        }
        Ok(())
    }
}

/// As many lines as a pipe takes at once, so that a reader who stalls is left no part of one.
fn first_lines(text: &[u8]) -> &[u8] {
    let Some(piece) = text.get(..ATOMIC_WRITE) else { return text };
    piece.iter().rposition(|&byte| byte == b'\n').map_or(piece, |last| &piece[..=last])
}
