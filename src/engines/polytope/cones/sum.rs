//! Adds up the cones of all vertices, on any number of threads, in turns.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use dashu_int::UBig;

use super::primes::{self, Field};
use super::todd::{Groups, Series};
use super::{Cone, Found, Halt, Measures, Polytope};
use crate::base::bytes::Bytes;
use crate::engines::portfolio::{Progress, Work};
use crate::{Budget, Stopped};

/// A thread does about this much before it shares out what it has found.
const BATCH: Work = 20_000;
/// The power sums of one thread take up to this much, which holds every group of a difference
/// system with 13 variables.
const MAX_GROUP_BYTES: Bytes = Bytes(32 << 20);
/// Where sizes do not repeat, groups only share an inversion, and do best to stay in the cache.
const FEW_GROUP_BYTES: Bytes = Bytes(128 << 10);

/// Few vertices have more children, and no cone has more pieces.
const USUAL_CHILDREN: usize = 30;

pub struct ConeSum<P: Polytope> {
    polytope: P,
    series: Vec<Series>,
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
    /// The constant term so far, in each field.
    totals: Vec<u64>,
    work: Work,
    /// The shares of the search that are done.
    done: f64,
    halt: Option<Halt>,
}

impl<P: Polytope> ConeSum<P> {
    pub fn new(polytope: P, budget: &Budget) -> Result<Self, Stopped> {
        let measures = polytope.measures();
        budget.allow(fixed_bytes(measures))?;
        let series = |field| budget.step().map(|()| Series::new(field, measures.dimension));
        let series =
            Field::covering(measures.bits).into_iter().map(series).collect::<Result<_, _>>()?;
        Ok(Self { polytope, series, seeds: 0, pool: None, work: 0 })
    }

    pub fn bytes(&self) -> Bytes {
        let measures = self.polytope.measures();
        let waiting = self.pool.iter().map(|pool| pool.unvisited.capacity()).sum();
        fixed_bytes(measures) + measures.vertex_bytes * waiting
    }

    pub fn work(&self) -> Work {
        self.work
    }

    /// Goes on until it has done about `allowance` in all.
    pub fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<UBig>, Stopped> {
        while self.work <= allowance {
            let pool = match self.pool.take().map_or_else(|| self.perturb(budget), Ok) {
                Ok(pool) => pool,
                Err(Halt::Tie) => continue,
                Err(Halt::Unsuited) => return Ok(Progress::Unsuited),
                Err(Halt::Stopped(why)) => return Err(why),
            };
            match self.walk(pool, allowance, budget) {
                Ok(count) => return Ok(count.into()),
                // Which of the two a walk meets first depends on its threads, so both mean the same.
                Err(Halt::Tie | Halt::Unsuited) => {}
                Err(Halt::Stopped(why)) => return Err(why),
            }
        }
        Ok(Progress::Paused)
    }

    fn perturb(&mut self, budget: &Budget) -> Result<Pool<P::Vertex>, Halt> {
        let measures = self.polytope.measures();
        // The first vertex takes about a pivot for each dimension.
        self.work += measures.step * measures.dimension as Work;
        self.seeds += 1;
        Ok(Pool::new(self.polytope.perturb(self.seeds - 1, budget)?, self.series.len()))
    }

    /// The pool is kept unless the walk halts.
    fn walk(
        &mut self,
        pool: Pool<P::Vertex>,
        allowance: Work,
        budget: &Budget,
    ) -> Result<Option<UBig>, Halt> {
        let pool = Pool { work: self.work, ..pool };
        let (pool, changed) = (Mutex::new(pool), Condvar::new());
        let room = budget.less(fixed_bytes(self.polytope.measures()));
        let (polytope, series) = (&self.polytope, &self.series[..]);
        room.on_threads(|| work_through(polytope, series, (&pool, &changed), allowance, &room));
        let mut pool = pool.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.work = pool.work;
        pool.halt.take().map_or(Ok(()), Err)?;
        let pool = self.pool.insert(pool);
        let residues = series.iter().map(|series| series.field).zip(pool.totals.iter().copied());
        Ok(pool.unvisited.is_empty().then(|| primes::combine(residues)))
    }
}

fn fixed_bytes(measures: Measures) -> Bytes {
    measures.vertex_bytes * 5 + Bytes::of::<[u64; 8]>(measures.dimension + 5) * measures.fields()
}

/// One thread's part: it takes a vertex, searches below it for a batch, and puts the rest back.
fn work_through<P: Polytope>(
    polytope: &P,
    series: &[Series],
    (pool, changed): (&Mutex<Pool<P::Vertex>>, &Condvar),
    allowance: Work,
    budget: &Budget,
) {
    let measures = polytope.measures();
    let (visit, polynomial) = (measures.visit(), measures.polynomial());
    let most = if measures.repeats_sizes { MAX_GROUP_BYTES } else { FEW_GROUP_BYTES };
    // Half the memory is for the groups.
    let room = most.min(Bytes(budget.max_memory().0 / (2 * budget.threads() as u64)));
    let (mut groups, mut totals) = (Groups::new(series, measures.dimension), vec![0; series.len()]);
    let (mut cone, mut stack, mut shares) = (Cone::default(), Vec::new(), Vec::new());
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
            if let Err(why) = budget.allow(next * budget.threads()) {
                halt = Some(Halt::Stopped(why));
                break;
            }
            let Some((vertex, share)) = stack.pop().zip(shares.pop()) else { break };
            let (waiting, known) = (stack.len(), groups.len());
            match polytope.visit(vertex, &mut cone, &mut stack) {
                Ok(Found::Cone) => groups.add(&cone),
                Ok(Found::Pieces(splitting)) => work += splitting,
                Err(why) => halt = Some(why),
            }
            shares.resize(stack.len(), share / (stack.len() - waiting) as f64);
            done += if stack.len() == waiting { share } else { 0.0 };
            work += visit + polynomial * (groups.len() - known) as Work;
            if groups.bytes() > room {
                groups.drain_into(&mut totals);
            }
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
        groups.drain_into(&mut totals);
        for ((series, total), own) in series.iter().zip(&mut lock(pool).totals).zip(totals) {
            *total = series.field.plus(*total, own);
        }
    }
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
    fn new(lowest: Option<V>, fields: usize) -> Self {
        let unvisited = Vec::from_iter(lowest);
        let (shares, totals) = (vec![1.0; unvisited.len()], vec![0; fields]);
        Self { unvisited, shares, busy: 0, totals, work: 0, done: 0.0, halt: None }
    }
}

fn lock<V>(pool: &Mutex<Pool<V>>) -> MutexGuard<'_, Pool<V>> {
    pool.lock().unwrap_or_else(PoisonError::into_inner)
}
