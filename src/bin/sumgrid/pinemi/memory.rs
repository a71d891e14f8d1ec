//! Keeps several threads within `--max-memory`, with the answers that one thread would give.
//!
//! An allocator keeps what a thread has freed for that thread, so memory cannot be passed round.
//! The workers therefore share a tenth of the limit. A board that needs more goes to one further
//! thread, which has the whole limit and starts when it is first needed.

use std::sync::LazyLock;
use std::sync::mpsc::{self, Sender};
use std::{io, thread};

use sumgrid::Budget;
use sumgrid::text::PinemiEntry;

use crate::ending::Ending;
use crate::page::Page;

/// Adds the report about a board to a page.
pub trait Answer: Fn(&PinemiEntry, &Budget, &mut Page<Vec<u8>>) -> io::Result<()> + Sync {}

impl<F: Fn(&PinemiEntry, &Budget, &mut Page<Vec<u8>>) -> io::Result<()> + Sync> Answer for F {}

/// A board, the empty page for its report, and where to send that.
type Request = (PinemiEntry, Page<Vec<u8>>, Sender<io::Result<Page<Vec<u8>>>>);

pub struct SharedMemory<'a, A> {
    answer: &'a A,
    /// For each worker. A lone one has the whole limit, and nobody to turn to.
    share: Budget,
    large: Option<&'a (dyn Fn(Request) + Sync)>,
}

/// Runs `work`, in which so many threads may answer boards at once.
pub fn shared<A: Answer, T>(
    whole: &Budget,
    threads: usize,
    answer: &A,
    work: impl FnOnce(&SharedMemory<A>) -> T,
) -> T {
    if threads == 1 {
        return work(&SharedMemory { answer, share: whole.clone(), large: None });
    }
    thread::scope(|scope| {
        let large = LazyLock::new(|| {
            let (large, requests) = mpsc::channel::<Request>();
            scope.spawn(move || {
                for (entry, mut page, reply) in requests {
                    let answered = answer(&entry, whole, &mut page).map(|()| page);
                    reply.send(answered).expect("the worker waits");
                }
            });
            large
        });
        let send = |request| large.send(request).expect("the thread outlives the workers");
        work(&SharedMemory { answer, share: whole.share(10 * threads), large: Some(&send) })
    })
}

impl<A: Answer> SharedMemory<'_, A> {
    pub fn answer(&self, entry: &PinemiEntry, page: &mut Page<Vec<u8>>) -> io::Result<()> {
        let Some(send) = self.large else { return (self.answer)(entry, &self.share, page) };
        let (length, at_top) = (page.out.len(), page.summary.at_top);
        let before = std::mem::replace(&mut page.summary.ending, Ending::Answered);
        (self.answer)(entry, &self.share, page)?;
        if page.summary.ending == Ending::OutOfMemory {
            let (reply, replies) = mpsc::channel();
            send((entry.clone(), Page::new(Vec::new(), page.format, at_top), reply));
            let again = replies.recv().expect("every request is answered")?;
            page.out.splice(length.., again.out);
            page.summary.ending = Ending::Answered;
            page.summary.add(again.summary.ending, again.summary.note.as_deref());
        }
        page.summary.add(before, None);
        Ok(())
    }
}
