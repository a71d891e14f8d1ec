//! Adds up the cones of all vertices, on any number of threads, in turns.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use dashu_int::UBig;

use super::super::graph::Graph;
use super::super::method::Work;
use super::primes::{self, Field};
use super::todd::{Groups, Series};
use super::walk::{Polytope, Scratch, Tie, Vertex};
use crate::bytes::Bytes;
use crate::{Budget, Stopped};

/// A thread does about this much before it shares out what it has found.
const BATCH: Work = 20_000;
/// The power sums of one thread take up to this much, which holds every group of 13 variables.
const MAX_GROUP_BYTES: Bytes = Bytes(32 << 20);

pub struct Sum {
    graph: Graph,
    series: Vec<Series>,
    seed: u64,
    polytope: Polytope,
    pool: Pool,
}

/// What the threads share.
struct Pool {
    /// Vertices whose subtrees of the search are still to be visited.
    unvisited: Vec<Vertex>,
    /// How many threads are at work on others.
    busy: usize,
    /// The constant term so far, in each field.
    totals: Vec<u64>,
    work: Work,
    /// The shares of the search that are done.
    done: f64,
    halt: Option<Halt>,
}

enum Halt {
    Tie,
    Stopped(Stopped),
}

/// The count is at most the volume of the box, and so at most 2 to this power.
fn bits(graph: &Graph) -> u64 {
    graph.widths.iter().map(|width| u64::from(i128::BITS - width.leading_zeros())).sum()
}

/// Visiting one vertex, and the Todd polynomial of one group.
pub fn unit_costs(graph: &Graph) -> (Work, Work) {
    let (nodes, fields) = (graph.nodes() as Work, Field::needed(bits(graph)) as Work);
    let walking = (graph.links.len() as Work + 2 * nodes) * nodes.isqrt() / 3;
    (walking + fields * nodes / 3, fields.saturating_mul(nodes * nodes) / 3)
}

impl Sum {
    pub fn new(graph: Graph, budget: &Budget) -> Result<Self, Stopped> {
        budget.allow(Self::fixed_bytes(&graph))?;
        let series = |field| budget.step().map(|()| Series::new(field, graph.zero()));
        let series: Vec<_> =
            Field::covering(bits(&graph)).into_iter().map(series).collect::<Result<_, _>>()?;
        let (seed, polytope, pool) = start(&graph, 0, series.len());
        Ok(Self { graph, series, seed, polytope, pool })
    }

    fn fixed_bytes(graph: &Graph) -> Bytes {
        graph.bytes() * 2 + Bytes::of::<[u64; 8]>(graph.nodes() + 4) * Field::needed(bits(graph))
    }

    pub fn bytes(&self) -> Bytes {
        Self::fixed_bytes(&self.graph) + self.vertex_bytes() * self.pool.unvisited.capacity()
    }

    fn vertex_bytes(&self) -> Bytes {
        Bytes::of::<u8>(Vertex::bytes(self.graph.nodes()))
    }

    pub fn work(&self) -> Work {
        self.pool.work
    }

    /// The count, unless it takes more than `allowance` in all.
    pub fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Option<UBig>, Stopped> {
        loop {
            let (pool, changed) =
                (Mutex::new(std::mem::replace(&mut self.pool, Pool::new(0))), Condvar::new());
            let room = budget.less(Self::fixed_bytes(&self.graph));
            room.on_threads(|| self.work_through(&pool, &changed, allowance, &room));
            self.pool = pool.into_inner().unwrap_or_else(PoisonError::into_inner);
            match self.pool.halt.take() {
                Some(Halt::Stopped(why)) => return Err(why),
                Some(Halt::Tie) => {
                    (self.seed, self.polytope, self.pool) =
                        start(&self.graph, self.seed + 1, self.series.len())
                }
                None if !self.pool.unvisited.is_empty() => return Ok(None),
                None => {
                    let fields = self.series.iter().map(|series| series.field);
                    return Ok(Some(primes::combine(fields.zip(self.pool.totals.iter().copied()))));
                }
            }
        }
    }

    /// One thread's part: it takes a vertex, searches below it for a batch, and puts the rest back.
    fn work_through(
        &self,
        pool: &Mutex<Pool>,
        changed: &Condvar,
        allowance: Work,
        budget: &Budget,
    ) {
        let (degree, (visit, polynomial)) = (self.graph.zero(), unit_costs(&self.graph));
        // Half the memory is for the groups, whose vectors double.
        let group_bytes = Bytes::of::<u64>((self.series.len() + 1) * (degree + 4)) * 2;
        let room = MAX_GROUP_BYTES.0.min(budget.max_memory().0 / (2 * budget.threads() as u64));
        let (mut groups, mut totals) =
            (Groups::new(&self.series, degree), vec![0; self.series.len()]);
        let (mut scratch, mut stack) = (Scratch::default(), Vec::new());
        let is_over = |pool: &Pool| pool.halt.is_some() || pool.work > allowance;
        let mut shared = lock(pool);
        loop {
            let must_wait =
                |pool: &mut Pool| pool.unvisited.is_empty() && pool.busy > 0 && !is_over(pool);
            shared = changed.wait_while(shared, must_wait).unwrap_or_else(PoisonError::into_inner);
            if is_over(&shared) || shared.unvisited.is_empty() {
                break;
            }
            stack.extend(shared.unvisited.pop());
            shared.busy += 1;
            drop(shared);

            let (mut work, mut done, mut halt) = (0, 0.0, budget.step().err().map(Halt::Stopped));
            while work < BATCH && halt.is_none() {
                let Some(vertex) = stack.pop() else { break };
                let (waiting, known) = (stack.len(), groups.len());
                halt = self
                    .polytope
                    .visit(&vertex, &mut scratch, &mut stack)
                    .err()
                    .map(|Tie| Halt::Tie);
                groups.add(&scratch.cone);
                work += visit + polynomial * (groups.len() - known) as Work;
                done += if stack.len() == waiting { vertex.share } else { 0.0 };
                if (group_bytes * groups.len()).0 > room {
                    groups.drain_into(&mut totals);
                }
            }

            shared = lock(pool);
            shared.unvisited.append(&mut stack);
            let held = self.vertex_bytes() * shared.unvisited.capacity() * 2;
            shared.halt =
                shared.halt.take().or(halt).or(budget.allow(held).err().map(Halt::Stopped));
            (shared.busy, shared.work, shared.done) =
                (shared.busy - 1, shared.work + work, shared.done + done);
            budget.set_progress(shared.done);
            changed.notify_all();
        }
        let is_wanted = shared.halt.is_none();
        drop(shared);
        if is_wanted {
            groups.drain_into(&mut totals);
            for ((series, total), own) in self.series.iter().zip(&mut lock(pool).totals).zip(totals)
            {
                *total = series.field.plus(*total, own);
            }
        }
    }
}

impl Pool {
    fn new(fields: usize) -> Self {
        Self {
            unvisited: Vec::new(),
            busy: 0,
            totals: vec![0; fields],
            work: 0,
            done: 0.0,
            halt: None,
        }
    }
}

/// The first seed from this one whose lowest vertex is simple, and the search from there.
fn start(graph: &Graph, seed: u64, fields: usize) -> (u64, Polytope, Pool) {
    let simple = |seed| {
        let polytope = Polytope::new(graph, seed);
        let unvisited = vec![polytope.lowest().ok()?];
        Some((seed, polytope, Pool { unvisited, ..Pool::new(fields) }))
    };
    (seed..).find_map(simple).expect("almost every seed is generic")
}

fn lock(pool: &Mutex<Pool>) -> MutexGuard<'_, Pool> {
    pool.lock().unwrap_or_else(PoisonError::into_inner)
}
