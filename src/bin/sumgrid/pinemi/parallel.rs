//! Answers the boards of an input in order, on all cores and within one memory limit.

use std::io;
use std::ops::ControlFlow;

use sumgrid::Budget;
use sumgrid::report::Format;
use sumgrid::text::{Note, PinemiEntry};

use super::boards::{Boards, Source};
use super::memory::{self, Answer, SharedMemory, Sheet};
use crate::ending::{Ending, Failure};
use crate::page::Page;
use crate::pipeline;
use crate::printer::Printer;
use crate::session::Session;

/// Up to this side, and with the usual total, no board takes long.
const QUICK_SIDE: usize = 10;
/// A lone thread answers so many at a time, while they are still in its cache.
const CACHED_BOARDS: usize = 128;
/// Room for a batch of solutions.
const PAGE_BYTES: usize = 1 << 18;

/// How long a verb's reports are. The number is how many quick boards go to a thread at a time;
/// any other board ends its batch.
#[derive(Clone, Copy)]
pub enum Length {
    Short = 1024,
    Long = 4,
}

/// Boards that arrived together, and the reports on those that are answered.
struct Batch {
    waiting: Vec<PinemiEntry>,
    page: Page<Vec<u8>>,
    notes: Vec<Note>,
    written: io::Result<()>,
}

impl Batch {
    fn new(format: Format, at_top: bool) -> Self {
        let page = Page::new(Vec::with_capacity(PAGE_BYTES), format, at_top);
        Self { waiting: Vec::new(), page, notes: Vec::new(), written: Ok(()) }
    }

    /// Returns the boards, so that the caller can choose when to free them.
    fn answer_waiting(&mut self, memory: &SharedMemory<impl Answer>) -> Vec<PinemiEntry> {
        if self.written.is_ok() && self.page.summary.ending != Ending::OutOfTime {
            self.written = memory.answer(&self.waiting, &mut self.page);
        }
        self.notes.extend(self.waiting.iter().flat_map(|entry| &entry.notes).cloned());
        std::mem::take(&mut self.waiting)
    }
}

/// Prints what `answer` adds for each board. A board that runs out of memory is reported and the
/// others go on; one that runs out of time is the last.
pub fn answer_each(
    source: &Source,
    session: &Session,
    length: Length,
    answer: impl Fn(Sheet, &Budget) -> io::Result<()> + Sync,
) -> Result<Ending, Failure> {
    let (boards, threads) = (source.open(&session.budget)?, session.threads());
    memory::shared(&session.budget, threads, &answer, |memory| {
        answer_batches(boards, length, threads, memory, session)
    })
}

fn answer_batches(
    mut boards: Boards,
    length: Length,
    threads: usize,
    memory: &SharedMemory<impl Answer>,
    session: &Session,
) -> Result<Ending, Failure> {
    let (name, mut to_free) = (boards.name.clone(), Vec::new());
    let batches = (0..).map_while(|index: u64| {
        let (mut batch, mut room) = (Batch::new(session.format, index == 0), length as usize);
        let read = boards.take_while_ready(|entry| {
            room = if is_quick(&entry) { room - 1 } else { 0 };
            batch.waiting.push(entry);
            // With several threads, to answer here would keep the others from the input.
            if threads == 1 && batch.waiting.len() == CACHED_BOARDS {
                to_free = batch.answer_waiting(memory);
                batch.waiting.reserve(CACHED_BOARDS);
            }
            // The allocator is quickest when it gets one board back for each that is read.
            to_free.pop();
            room > 0
        })?;
        Some((batch, read))
    });
    let work = |(mut batch, read): (Batch, _)| {
        batch.answer_waiting(memory);
        (batch.page, batch.notes, batch.written.map_err(Failure::from).and(read))
    };
    Printer::run(session, |printer| {
        let mut print = |(page, notes, result): (_, Vec<Note>, _)| {
            name.note(&notes);
            let result = printer.append(page).and(result);
            if result.is_ok() && !printer.is_done() {
                return ControlFlow::Continue(());
            }
            session.budget.cancel();
            ControlFlow::Break(result)
        };
        // Starting a thread takes longer than answering a quick board, which may be all there is.
        let mut batches = batches.peekable();
        let lone =
            batches.next_if(|(batch, _)| matches!(&batch.waiting[..], [one] if is_quick(one)));
        if let Some(result) = lone.map(work).and_then(|done| print(done).break_value()) {
            return result;
        }
        if batches.peek().is_none() {
            return Ok(());
        }
        pipeline::for_each_in_order(threads, batches, work, print).break_value().unwrap_or(Ok(()))
    })
}

fn is_quick(PinemiEntry { board, .. }: &PinemiEntry) -> bool {
    board.side() <= QUICK_SIDE && board.total() as usize == board.side()
}
