//! Merges and joins runs. Keys are spread smoothly, so their leading bits nearly sort them.

use super::key::{Key, Scale, Span};
use super::mass::Mass;
use super::room::make_room;
use super::runs::{Entry, Runs};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// Runs are split until a piece has no more paths than this, so that it is sorted within the cache.
const PIECE: usize = 8192;
/// The most paths of a piece that look up their tails, between two looks at the budget.
const LOOK_UPS: usize = 1 << 20;
/// Beyond so many paths in one bucket, insertion is slower than a general sort.
const CROWD: u32 = 256;

/// Equal parts of a span of keys.
#[derive(Clone, Copy)]
struct Buckets<K> {
    least: K,
    shift: u32,
    count: usize,
}

impl<K: Key> Buckets<K> {
    /// At most twice so many.
    fn new(span: Span<K>, about: usize) -> Self {
        let width = (span.most - span.least).into();
        let shift = (width / about as i128).max(1).ilog2();
        Self { least: span.least, shift, count: (width >> shift) as usize + 1 }
    }

    #[inline]
    fn of(self, key: K) -> usize {
        ((key - self.least) >> self.shift).into() as usize
    }
}

pub struct Merger<K, M> {
    scale: Scale<K>,
    /// The list of the piece in hand.
    list: Vec<Entry<K, M>>,
    /// Where each bucket starts in it.
    starts: Vec<u32>,
}

impl<K: Key, M: Mass> Merger<K, M> {
    pub fn new(scale: Scale<K>) -> Self {
        Self { scale, list: Vec::new(), starts: Vec::new() }
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::held(&self.list) + Bytes::held(&self.starts)
    }

    fn clear_starts(&mut self, count: usize, budget: &Budget) -> Result<(), Stopped> {
        self.starts.clear();
        make_room(&mut self.starts, count, Bytes::held(&self.list), budget)?;
        self.starts.resize(count, 0);
        Ok(())
    }

    /// Leaves the paths in `list`, in order, with equal keys merged and with the masses of tails.
    fn sort(
        &mut self,
        runs: &Runs<K, M>,
        span: Span<K>,
        mut tail: M,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let (length, buckets) = (runs.len(), Buckets::new(span, runs.len()));
        self.clear_starts(buckets.count, budget)?;
        self.list.clear();
        make_room(&mut self.list, length + 1, Bytes::held(&self.starts), budget)?;
        self.list.resize(length, Entry { key: K::ZERO, mass: M::ZERO });
        let (list, starts) = (&mut self.list[..], &mut self.starts[..]);
        for run in &runs.0 {
            run.paths().for_each(|path| starts[buckets.of(path.key)] += 1);
        }
        let (mut sum, mut crowd) = (0, 0);
        for start in starts.iter_mut() {
            (*start, sum, crowd) = (sum, sum + *start, crowd.max(*start));
        }
        for path in runs.0.iter().flat_map(|run| run.paths()) {
            let start = &mut starts[buckets.of(path.key)];
            list[*start as usize] = path;
            *start += 1;
        }
        if crowd > CROWD {
            list.sort_unstable_by_key(|path| path.key);
        }
        let (mut kept, tolerance) = (0, self.scale.tolerance);
        for next in 0..length {
            let (path, mut at) = (list[next], kept);
            while at > 0 && list[at - 1].key > path.key + tolerance {
                at -= 1;
            }
            if at > 0 && list[at - 1].key >= path.key - tolerance {
                list[at - 1].mass = list[at - 1].mass + path.mass;
            } else {
                let mut moving = path;
                list[at..=kept].iter_mut().for_each(|it| std::mem::swap(it, &mut moving));
                kept += 1;
            }
        }
        self.list.truncate(kept);
        self.list.push(Entry { key: K::MAX, mass: M::ZERO });
        for entry in self.list.iter_mut().rev() {
            tail = tail + entry.mass;
            entry.mass = tail;
        }
        Ok(())
    }

    /// Appends the list of these paths without its end, given the mass of all greater keys.
    pub fn merge(
        &mut self,
        runs: Runs<K, M>,
        tail: M,
        whole: &mut Vec<Entry<K, M>>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        budget.step()?;
        let Some(span) = runs.span() else { return Ok(()) };
        if let Some(pivot) = span.pivot()
            && runs.len() > PIECE
        {
            let budget = &budget.reserve(runs.bytes() * 2)?;
            let [low, high] = runs.split(pivot);
            self.merge(low, tail + high.mass(), whole, budget)?;
            return self.merge(high, tail, whole, budget);
        }
        self.sort(&runs, span, tail, &budget.less(Bytes::held(whole)))?;
        make_room(whole, self.list.len(), self.bytes(), budget)?;
        whole.extend_from_slice(&self.list[..self.list.len() - 1]);
        Ok(())
    }

    /// The mass of the pairs of one path from each side whose keys together reach the threshold.
    ///
    /// Long paths are many, and meet the threshold beside short ones, which are few. So each piece
    /// sorts only the side with fewer paths, and those of the other look up their tails in it.
    pub fn join(
        &mut self,
        one: Runs<K, M>,
        other: Runs<K, M>,
        budget: &Budget,
    ) -> Result<M, Stopped> {
        budget.step()?;
        let (few, many) = if one.len() <= other.len() { (one, other) } else { (other, one) };
        let (Some(own), Some(span)) = (few.span(), many.span()) else { return Ok(M::ZERO) };
        let threshold = self.scale.threshold;
        if let Some(pivot) = span.pivot()
            && (few.len() > PIECE || many.len() > LOOK_UPS)
        {
            let budget = &budget.reserve((few.bytes() + many.bytes()) * 2)?;
            let ([low, high], [short, long]) = (many.split(pivot), few.split(threshold - pivot));
            let certain = high.mass() * long.mass();
            return Ok(certain + self.join(low, long, budget)? + self.join(high, short, budget)?);
        }
        self.sort(&few, own, M::ZERO, budget)?;

        // The buckets are for the keys that the other side asks for. Most hold no entry.
        let asked = Span { least: threshold - span.most, most: threshold - span.least };
        let buckets = Buckets::new(asked, many.len().min(4 * self.list.len()));
        self.clear_starts(buckets.count + 1, budget)?;
        let (list, starts) = (&self.list[..], &mut self.starts[..]);
        for (entry, after) in list.iter().zip(1..).take_while(|(it, _)| it.key <= asked.most) {
            starts[if entry.key < asked.least { 0 } else { buckets.of(entry.key) + 1 }] = after;
        }
        starts.iter_mut().fold(0, |before, start| {
            *start = before.max(*start);
            *start
        });
        let mut sum = M::ZERO;
        for run in &many.0 {
            let mut part = M::ZERO;
            for path in run.paths() {
                let wanted = threshold - path.key;
                let bucket = buckets.of(wanted);
                let mut at = starts[bucket] as usize;
                // The first step takes no branch, and a second is rare.
                at += usize::from(list[at].key < wanted);
                if list[at].key < wanted {
                    at +=
                        list[at..starts[bucket + 1] as usize].partition_point(|it| it.key < wanted);
                }
                part = part + path.mass * list[at].mass;
            }
            sum = sum + part;
        }
        Ok(sum)
    }
}
