//! Visits all vertices, on any number of threads, in turns.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Halt, Polytope};
use crate::base::bytes::Bytes;
use crate::engines::portfolio::{Progress, Work};
use crate::{Budget, Stopped};

/// A thread does about this much before it shares out what it has found.
const BATCH: Work = 20_000;
/// Few vertices have more children, and no cone has more pieces.
const USUAL_CHILDREN: usize = 30;

/// What is added up over the vertices. Each thread has its own for a turn.
pub trait Accumulator<P: Polytope>: Send + Sync {
    /// An empty one, which may put off its work while that takes less memory than `room`.
    fn fork(&self, room: Bytes) -> Self;

    /// Adds a vertex, puts its children on the stack, and tells what that took.
    fn visit(
        &mut self,
        polytope: &P,
        vertex: P::Vertex,
        stack: &mut Vec<P::Vertex>,
    ) -> Result<Work, Halt>;

    /// Does the work that it has put off.
    fn flush(&mut self) {}

    /// Adds one that has been flushed.
    fn join(&mut self, other: Self);

    /// Besides its room.
    fn bytes(&self) -> Bytes;
}

pub struct Search<P: Polytope, A> {
    polytope: P,
    total: A,
    /// How many perturbations have been tried.
    seeds: u64,
    /// `None` until the polytope is perturbed.
    pool: Option<Pool<P::Vertex>>,
    /// Under all perturbations.
    work: Work,
}

/// What the threads share.
struct Pool<V> {
    /// Vertices whose subtrees of the search are still to be visited.
    unvisited: Vec<V>,
    /// Their shares of the whole search, if each vertex splits its own among its children.
    shares: Vec<f64>,
    /// How many threads are at work on others.
    busy: usize,

    work: Work,
    /// The shares of the search that are done.
    done: f64,
    halt: Option<Halt>,
}

impl<P: Polytope, A: Accumulator<P>> Search<P, A> {
    pub fn new(polytope: P, empty: A) -> Self {
        Self { polytope, total: empty, seeds: 0, pool: None, work: 0 }
    }

    fn fixed_bytes(&self) -> Bytes {
        self.polytope.measures().vertex_bytes * 5 + self.total.bytes()
    }

    pub fn bytes(&self) -> Bytes {
        let waiting = self.pool.iter().map(|pool| pool.unvisited.capacity()).sum();
        self.fixed_bytes() + self.polytope.measures().vertex_bytes * waiting
    }

    pub fn work(&self) -> Work {
        self.work
    }

    /// Goes on until it has done about `allowance` in all.
    pub fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<A>, Stopped> {
        budget.allow(self.fixed_bytes())?;
        while self.work <= allowance {
            let pool = match self.pool.take().map_or_else(|| self.perturb(budget), Ok) {
                Ok(pool) => pool,
                Err(Halt::Tie) => continue,
                Err(Halt::Unsuited) => return Ok(Progress::Unsuited),
                Err(Halt::Stopped(why)) => return Err(why),
            };
            match self.walk(pool, allowance, budget) {
                Ok(is_done) => return Ok(is_done.then(|| self.take_total()).into()),
                // Which of the two a walk meets first depends on its threads, so both mean the same.
                Err(Halt::Tie | Halt::Unsuited) => {}
                Err(Halt::Stopped(why)) => return Err(why),
            }
        }
        Ok(Progress::Paused)
    }

    fn take_total(&mut self) -> A {
        let empty = self.total.fork(Bytes::ZERO);
        std::mem::replace(&mut self.total, empty)
    }

    fn perturb(&mut self, budget: &Budget) -> Result<Pool<P::Vertex>, Halt> {
        let measures = self.polytope.measures();
        // The first vertex takes about a pivot for each dimension.
        self.work += measures.step * measures.dimension as Work;
        self.seeds += 1;
        self.take_total();
        Ok(Pool::new(self.polytope.perturb(self.seeds - 1, budget)?))
    }

    /// True if all vertices have been visited. The pool is kept unless the walk halts.
    fn walk(
        &mut self,
        pool: Pool<P::Vertex>,
        allowance: Work,
        budget: &Budget,
    ) -> Result<bool, Halt> {
        let pool = Pool { work: self.work, ..pool };
        let (pool, changed) = (Mutex::new(pool), Condvar::new());
        let (polytope, total, room) =
            (&self.polytope, &self.total, budget.less(self.fixed_bytes()));
        let found =
            room.on_threads(|| work_through(polytope, total, (&pool, &changed), allowance, &room));
        let mut pool = pool.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.work = pool.work;
        pool.halt.take().map_or(Ok(()), Err)?;
        found.into_iter().for_each(|own| self.total.join(own));
        Ok(self.pool.insert(pool).unvisited.is_empty())
    }
}

/// One thread's part: it takes a vertex, searches below it for a batch, and puts the rest back.
fn work_through<P: Polytope, A: Accumulator<P>>(
    polytope: &P,
    total: &A,
    (pool, changed): (&Mutex<Pool<P::Vertex>>, &Condvar),
    allowance: Work,
    budget: &Budget,
) -> A {
    let measures = polytope.measures();
    // Half the memory is for the work that is put off.
    let mut own = total.fork(Bytes(budget.max_memory().0 / (2 * budget.threads() as u64)));
    let (mut stack, mut shares) = (Vec::new(), Vec::new());
    let is_over = |pool: &Pool<_>| pool.halt.is_some() || pool.work > allowance;
    let _alarm = Alarm(pool, changed);
    let mut shared = lock(pool);
    loop {
        let must_wait =
            |pool: &mut Pool<_>| pool.unvisited.is_empty() && pool.busy > 0 && !is_over(pool);
        shared = changed.wait_while(shared, must_wait).unwrap_or_else(PoisonError::into_inner);
        if is_over(&shared) || shared.unvisited.is_empty() {
            break;
        }
        stack.extend(shared.unvisited.pop());
        shares.extend(shared.shares.pop());
        shared.busy += 1;
        drop(shared);

        let (mut work, mut done, mut halt) = (0, 0.0, budget.step().err().map(Halt::Stopped));
        while work < BATCH && halt.is_none() {
            let next =
                measures.vertex_bytes * (stack.len() + measures.dimension.min(USUAL_CHILDREN));
            if let Err(why) = budget.allow((next + own.bytes()) * budget.threads()) {
                halt = Some(Halt::Stopped(why));
                break;
            }
            let Some((vertex, share)) = stack.pop().zip(shares.pop()) else { break };
            let waiting = stack.len();
            match own.visit(polytope, vertex, &mut stack) {
                Ok(visit) => work += visit,
                Err(why) => halt = Some(why),
            }
            shares.resize(stack.len(), share / (stack.len() - waiting) as f64);
            done += if stack.len() == waiting { share } else { 0.0 };
        }

        shared = lock(pool);
        shared.unvisited.append(&mut stack);
        shared.shares.append(&mut shares);
        let held = measures.vertex_bytes * shared.unvisited.capacity() * 2;
        shared.halt = shared.halt.take().or(halt).or(budget.allow(held).err().map(Halt::Stopped));
        (shared.busy, shared.work, shared.done) =
            (shared.busy - 1, shared.work + work, shared.done + done);
        budget.set_progress(shared.done);
        changed.notify_all();
    }
    let is_wanted = shared.halt.is_none();
    drop(shared);
    if is_wanted {
        own.flush();
    }
    own
}

/// If its thread panics, it ends the others' wait for that thread's vertices.
struct Alarm<'a, V>(&'a Mutex<Pool<V>>, &'a Condvar);

impl<V> Drop for Alarm<'_, V> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(self.0).halt = Some(Halt::Stopped(Stopped::Cancelled));
            self.1.notify_all();
        }
    }
}

impl<V> Pool<V> {
    fn new(lowest: Option<V>) -> Self {
        let unvisited = Vec::from_iter(lowest);
        Self {
            shares: vec![1.0; unvisited.len()],
            unvisited,
            busy: 0,
            work: 0,
            done: 0.0,
            halt: None,
        }
    }
}

fn lock<V>(pool: &Mutex<Pool<V>>) -> MutexGuard<'_, Pool<V>> {
    pool.lock().unwrap_or_else(PoisonError::into_inner)
}
