//! Keeps several threads within `--max-memory`, with the answers that one thread would give.
//!
//! An allocator keeps what a thread has freed for that thread, so memory cannot be passed round.
//! The workers therefore share a tenth of the limit. A board that needs more goes to one further
//! thread, which has the whole limit and starts when it is first needed.

use std::sync::LazyLock;
use std::sync::mpsc::{self, Sender};
use std::{io, thread};

use sumgrid::Budget;
use sumgrid::report::Report;
use sumgrid::text::PinemiEntry;

use crate::ending::Ending;
use crate::page::Page;

/// What a verb does: it fills a sheet with the reports about its boards.
pub trait Answer: Fn(Sheet, &Budget) -> io::Result<()> + Sync {}

impl<F: Fn(Sheet, &Budget) -> io::Result<()> + Sync> Answer for F {}

/// A board, the page for its report, and where to send that.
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
                    let sheet = Sheet { entries: &[entry], page: &mut page, large: None };
                    let answered = answer(sheet, whole).map(|()| page);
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
    pub fn answer(&self, entries: &[PinemiEntry], page: &mut Page<Vec<u8>>) -> io::Result<()> {
        (self.answer)(Sheet { entries, page, large: self.large }, &self.share)
    }
}

/// Some boards, and the place for their reports.
pub struct Sheet<'a> {
    entries: &'a [PinemiEntry],
    page: &'a mut Page<Vec<u8>>,
    /// Sends a board to the thread that has the whole limit, unless this one has.
    large: Option<&'a (dyn Fn(Request) + Sync)>,
}

impl<'a> Sheet<'a> {
    /// Adds a report for each board, up to the first that runs out of time.
    pub fn fill<R: Report>(self, report: impl Fn(&'a PinemiEntry) -> R) -> io::Result<()> {
        let Self { entries, page, large } = self;
        for entry in entries {
            let report = report(entry);
            match large {
                Some(send) if Ending::from(report.outcome()) == Ending::OutOfMemory => {
                    retry(entry, page, send)?;
                }
                _ => page.add(&report)?,
            }
            if page.summary.ending == Ending::OutOfTime {
                break;
            }
        }
        Ok(())
    }
}

/// The page goes along with the board, so that the report lands in its place.
fn retry(entry: &PinemiEntry, page: &mut Page<Vec<u8>>, send: &dyn Fn(Request)) -> io::Result<()> {
    let (stand_in, (reply, replies)) = (Page::new(Vec::new(), page.format, false), mpsc::channel());
    send((entry.clone(), std::mem::replace(page, stand_in), reply));
    *page = replies.recv().expect("every request is answered")?;
    Ok(())
}
