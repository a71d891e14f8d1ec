//! Answers the boards of an input in order, on all cores and within one memory limit.

use std::io;
use std::ops::ControlFlow;

use sumgrid::Budget;
use sumgrid::text::PinemiEntry;

use super::boards::{Boards, Source};
use super::memory::{self, Answer, SharedMemory};
use crate::ending::{Ending, Failure};
use crate::page::Page;
use crate::pipeline;
use crate::printer::Printer;
use crate::session::Session;

/// Up to this side, and with the usual total, no board takes long.
const QUICK_SIDE: usize = 10;
/// Room for a batch of solutions.
const PAGE_BYTES: usize = 1 << 15;

/// How long a verb's reports are. The number is how many quick boards go to a thread at a time;
/// any other board ends its batch.
#[derive(Clone, Copy)]
pub enum Length {
    Short = 128,
    Long = 4,
}

/// Boards that arrived together, and the failure that ended them, if any.
struct Batch {
    entries: Vec<PinemiEntry>,
    failure: Option<Failure>,
}

/// Prints what `answer` adds for each board. A board that runs out of memory is reported and the
/// others go on; one that runs out of time is the last.
pub fn answer_each(
    source: &Source,
    session: &Session,
    length: Length,
    answer: impl Fn(&PinemiEntry, &Budget, &mut Page<Vec<u8>>) -> io::Result<()> + Sync,
) -> Result<Ending, Failure> {
    let (boards, threads) = (source.open()?, session.threads());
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
    let name = boards.name.clone();
    let batches = std::iter::from_fn(|| next_batch(&mut boards, length)).enumerate();
    let work = |(index, Batch { entries, failure })| {
        let mut page = Page::new(Vec::with_capacity(PAGE_BYTES), session.format, index == 0);
        let answered = entries.iter().try_for_each(|entry| match page.summary.ending {
            Ending::OutOfTime => Ok(()),
            _ => memory.answer(entry, &mut page),
        });
        let notes: Vec<_> = entries.into_iter().flat_map(|entry| entry.notes).collect();
        (page, notes, answered.map_err(Failure::from).and(failure.map_or(Ok(()), Err)))
    };
    Printer::run(session, |printer| {
        let flow = pipeline::for_each_in_order(threads, batches, work, |(page, notes, result)| {
            name.note(&notes);
            let result = printer.append(page).and(result);
            if result.is_ok() && !printer.is_done() {
                return ControlFlow::Continue(());
            }
            session.budget.cancel();
            ControlFlow::Break(result)
        });
        flow.break_value().unwrap_or(Ok(()))
    })
}

/// It waits for the first board only.
fn next_batch(boards: &mut Boards, length: Length) -> Option<Batch> {
    let mut next = Some(boards.next()?);
    let mut entries = Vec::with_capacity(length as usize);
    while let Some(entry) = next {
        let entry = match entry {
            Ok(entry) => entry,
            Err(failure) => return Some(Batch { entries, failure: Some(failure) }),
        };
        let (side, total) = (entry.board.side(), entry.board.total());
        entries.push(entry);
        let has_room =
            side <= QUICK_SIDE && total as usize == side && entries.len() < length as usize;
        next = if has_room { boards.next_ready() } else { None };
    }
    Some(Batch { entries, failure: None })
}
