//! Streams the boards of a file through a verb, in order and on all cores.

use std::io::Read;
use std::ops::ControlFlow;
use std::sync::{PoisonError, RwLock};

use sumgrid::text::{PinemiEntry, PinemiReader};
use sumgrid::{Budget, Stopped};

use super::print::{Page, Style};
use super::{Source, Total};
use crate::failure::Failure;
use crate::input::{Input, Name};
use crate::pipeline;
use crate::session::{Ending, Session};
use crate::verbs::{Answer, Interruption};

/// Boards up to the published size go to a thread this many at a time; any other board goes alone.
const BATCH: usize = 128;

/// The boards of one input, with `--total` applied.
pub struct Boards {
    pub name: Name,
    reader: PinemiReader<Box<dyn Read + Send>>,
    total: Total,
}

impl Boards {
    pub fn new(input: Input, total: Total, session: &Session) -> Self {
        let input = input.tracked(&session.bar);
        Self { name: input.name, reader: PinemiReader::new(input.source), total }
    }

    pub fn open(source: &Source, session: &Session) -> Result<Self, Failure> {
        Ok(Self::new(Input::open(source.file.as_deref())?, source.total, session))
    }

    /// Boards that are ready now, and the failure that ends them, if any.
    fn next_batch(&mut self) -> Option<(Vec<PinemiEntry>, Option<Failure>)> {
        let mut entries = Vec::with_capacity(BATCH);
        loop {
            let entry = match self.next() {
                None => return (!entries.is_empty()).then_some((entries, None)),
                Some(Err(failure)) => return Some((entries, Some(failure))),
                Some(Ok(entry)) => entry,
            };
            let quick = entry.board.side() <= 10 && entry.board.total() as usize == entry.board.side();
            entries.push(entry);
            if !quick || entries.len() == BATCH || !self.reader.has_buffered_text() {
                return Some((entries, None));
            }
        }
    }

    /// Writes `answer`'s page for each board. A board that runs out of memory is reported and the
    /// others go on; one that runs out of time is the last.
    pub fn answer_each(
        mut self,
        session: &Session,
        style: Style,
        answer: impl Fn(&PinemiEntry, &Budget, &mut Page) -> Result<Ending, Stopped> + Sync,
    ) -> Result<Ending, Failure> {
        let (name, threads) = (self.name.clone(), session.threads());
        let memory = SharedMemory::new(session, threads);
        let mut batches = std::iter::from_fn(|| self.next_batch()).enumerate();
        let mut overall = Ending::Answered;
        let flow = pipeline::for_each_in_order(
            threads,
            &mut batches,
            |(index, (entries, failure))| {
                let mut page = Page::new(session, style, index == 0);
                let ending = memory.answer_batch(&entries, &mut page, &answer);
                let notes: Vec<_> = entries.into_iter().flat_map(|entry| entry.notes).collect();
                (page, ending, notes, failure)
            },
            |(mut page, ending, notes, failure)| {
                notes.iter().for_each(|note| name.note(note, session));
                overall = overall.max(ending);
                match page.send(session).err().or(failure) {
                    None if ending != Ending::OutOfTime => ControlFlow::Continue(()),
                    failure => {
                        session.budget.cancel();
                        ControlFlow::Break(failure)
                    }
                }
            },
        );
        flow.break_value().flatten().map_or(Ok(overall), Err)
    }

    /// Like `answer_each` on one thread, for verbs that read or write more as they go.
    pub fn answer_in_turn(
        mut self,
        session: &Session,
        style: Style,
        mut answer: impl FnMut(&PinemiEntry, &mut Page) -> Answer,
    ) -> Result<Ending, Failure> {
        let mut page = Page::new(session, style, true);
        let mut overall = Ending::Answered;
        while let Some((entries, failure)) = self.next_batch() {
            let answered = entries.iter().try_for_each(|entry| {
                if overall != Ending::OutOfTime {
                    entry.notes.iter().for_each(|note| self.name.note(note, session));
                    overall = overall.max(match answer(entry, &mut page) {
                        Ok(ending) => ending,
                        Err(Interruption::Stopped(stopped)) => page.stopped(entry, stopped),
                        Err(Interruption::Failed(failure)) => return Err(failure),
                    });
                }
                Ok(())
            });
            page.send(session).and(answered).and(failure.map_or(Ok(()), Err))?;
            if overall == Ending::OutOfTime {
                break;
            }
        }
        Ok(overall)
    }
}

impl Iterator for Boards {
    type Item = Result<PinemiEntry, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut entry = self.reader.next()?.map_err(|error| self.name.blame(error));
        if let (Ok(entry), Some(total)) = (&mut entry, self.total.total) {
            entry.board = entry.board.clone().with_total(total);
        }
        Some(entry)
    }
}

/// Divides `--max-memory` among threads. A board that its share cannot hold is tried again alone
/// with all of it, so the answers do not depend on the number of threads.
struct SharedMemory<'a> {
    whole: &'a Budget,
    share: Option<Budget>,
    turn: RwLock<()>,
}

impl<'a> SharedMemory<'a> {
    fn new(session: &'a Session, threads: usize) -> Self {
        let share = (threads > 1).then(|| session.budget.clone().with_max_memory(session.max_memory / threads as u64));
        Self { whole: &session.budget, share, turn: RwLock::new(()) }
    }

    fn answer_batch(
        &self,
        entries: &[PinemiEntry],
        page: &mut Page,
        answer: impl Fn(&PinemiEntry, &Budget, &mut Page) -> Result<Ending, Stopped>,
    ) -> Ending {
        let mut overall = Ending::Answered;
        let mut together = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        for entry in entries {
            let mut result = answer(entry, self.share.as_ref().unwrap_or(self.whole), page);
            if result == Err(Stopped::Memory) && self.share.is_some() {
                drop(together);
                let alone = self.turn.write();
                result = answer(entry, self.whole, page);
                drop(alone);
                together = self.turn.read().unwrap_or_else(PoisonError::into_inner);
            }
            overall = overall.max(result.unwrap_or_else(|stopped| page.stopped(entry, stopped)));
            if overall == Ending::OutOfTime {
                break;
            }
        }
        overall
    }
}
