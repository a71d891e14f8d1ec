//! Maps a stream on several threads, in order and in bounded memory.
//!
//! There is no reader or writer thread. Each worker takes the next item, works on it, and then
//! hands on whatever results have become due, so that every core stays busy whichever stage is
//! slowest.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How many results for each thread may wait behind a slow item.
const BACKLOG: usize = 4;

struct Outbox<R, F, B> {
    waiting: BTreeMap<usize, R>,
    due: usize,
    consume: F,
    stop: Option<B>,
}

/// Calls `consume` on `work(item)` for each item in order, until it breaks.
pub fn for_each_in_order<T, R: Send, B: Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    consume: impl FnMut(R) -> ControlFlow<B> + Send,
) -> ControlFlow<B> {
    let inbox = Mutex::new(items.fuse().enumerate());
    let outbox = Mutex::new(Outbox { waiting: BTreeMap::new(), due: 0, consume, stop: None });
    let room = Condvar::new();
    let worker = || {
        loop {
            let Some((index, item)) = lock(&inbox).next() else { return };
            let result = work(item);
            let mut outbox = lock(&outbox);
            outbox.deliver(index, result);
            room.notify_all();
            let outbox = room.wait_while(outbox, |outbox| {
                outbox.stop.is_none() && outbox.waiting.len() > BACKLOG * threads
            });
            if outbox.unwrap_or_else(PoisonError::into_inner).stop.is_some() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    lock(&outbox).stop.take().map_or(ControlFlow::Continue(()), ControlFlow::Break)
}

impl<R, B, F: FnMut(R) -> ControlFlow<B>> Outbox<R, F, B> {
    fn deliver(&mut self, index: usize, result: R) {
        self.waiting.insert(index, result);
        while self.stop.is_none()
            && let Some(result) = self.waiting.remove(&self.due)
        {
            self.due += 1;
            self.stop = (self.consume)(result).break_value();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
