//! The search over the head, and the tables of the tail.

use std::sync::Arc;

use crate::base::bytes::Bytes;
use crate::engines::portfolio::Work;
use crate::engines::shifted::Shifted;
use crate::{Budget, Stopped};

/// A table takes the square of this in bits.
const MAX_TAIL: u64 = 4096;
/// All tables together take about this much at most.
const MAX_TABLES: Bytes = Bytes(32 << 20);
/// It tells its progress after so much work.
const REPORTS: Work = 1_000_000;

/// What the points of the tail use of one row.
struct Table {
    /// In rising order, and each once.
    rises: Vec<i128>,
    /// End to end, the sets of the points that use less than each of those, and the set of all.
    sets: Vec<u64>,
}

/// The variables of the head and of the tail, and the points of the tail.
fn split(part: &Shifted) -> (Vec<usize>, Vec<usize>, u64) {
    let fitting = (MAX_TABLES.0 * 8 / part.rows.len().max(1) as u64).isqrt();
    let most =
        part.volume().map_or(MAX_TAIL, |volume| volume.isqrt() * 2).min(MAX_TAIL).min(fitting);
    let mut head = part.heaviest_first();
    head.reverse();
    let (mut tail, mut points) = (Vec::new(), 1u64);
    head.retain(|&variable| {
        let more = points.checked_mul(part.widths[variable] + 1).filter(|&more| more <= most);
        more.inspect(|&more| (points = more, tail.push(variable)).1).is_none()
    });
    head.reverse();
    (head, tail, points)
}

#[derive(Clone, Copy)]
pub struct Cost {
    /// What the tables take, and the most that they and the search take together.
    pub tables: Work,
    pub most: Work,
    pub bytes: Bytes,
}

impl Cost {
    pub fn of(part: &Shifted) -> Self {
        let (points, rows) = (split(part).2, part.rows.len() as Work);
        let heads = part.volume().map_or(Work::MAX, |volume| volume / points);
        let (tables, search) = (
            rows * (20 + points * (3 + points / 2048)),
            heads.saturating_mul(rows * (4 + points / 2048)),
        );
        let (points, rows) = (points as usize, rows as usize);
        let bytes = Bytes::of::<u64>(points.div_ceil(64) + 2) * (points + 4) * rows
            + Bytes::of::<[i128; 4]>(points);
        Self { tables, most: tables.saturating_add(search), bytes }
    }
}

/// Steps through the values of the head that some points of the tail complete.
pub struct Search {
    part: Arc<Shifted>,
    head: Vec<usize>,
    tail: Vec<usize>,
    pub points: usize,
    tables: Vec<Table>,
    /// The values of the first variables of the head, or `None` before the start.
    values: Option<Vec<u64>>,
    /// For each row, what those leave it to spare, and how far the other variables can move it.
    slacks: Vec<(i128, i128)>,
    /// The points that complete them.
    set: Vec<u64>,
    pub work: Work,
    next_report: Work,
}

impl Search {
    pub fn new(part: Arc<Shifted>, budget: &Budget) -> Result<Self, Stopped> {
        let (head, tail, points) = split(&part);
        let (points, words) = (points as usize, points.div_ceil(64) as usize);

        let table = |row: usize| {
            budget.step()?;
            let mut rises = vec![0];
            for &variable in &tail {
                let weight =
                    part.columns[variable].iter().find(|it| it.0 == row).map_or(0, |it| it.1);
                let each = (0..=part.widths[variable]).map(|it| part.rise((variable, weight), it));
                rises = each.flat_map(|own| rises.iter().map(move |others| own + others)).collect();
            }
            let mut sorted = Vec::from_iter(rises.into_iter().zip(0..points));
            sorted.sort_unstable_by_key(|it| it.0);
            let (mut rises, mut set) = (Vec::new(), vec![0; words]);
            let mut sets = Vec::with_capacity(words * (points + 1));
            sets.extend(&set);
            for equal in sorted.chunk_by(|a, b| a.0 == b.0) {
                equal.iter().for_each(|&(_, point)| set[point / 64] |= 1 << (point % 64));
                rises.push(equal[0].0);
                sets.extend(&set);
            }
            Ok(Table { rises, sets })
        };
        let tables = (0..part.rows.len()).map(table).collect::<Result<_, _>>()?;
        let slacks = part.rows.iter().map(|row| (row.spare, row.swing)).collect();
        let (set, work) = (vec![0; words], Cost::of(&part).tables);
        Ok(Self {
            part,
            head,
            tail,
            points,
            tables,
            values: None,
            slacks,
            set,
            work,
            next_report: REPORTS,
        })
    }

    /// Accounts for a variable of the head taking a value, or with -1 giving it up. False if a row
    /// can then no longer be met.
    fn account(&mut self, depth: usize, value: u64, sign: i128) -> bool {
        let (part, variable, mut is_possible) = (&self.part, self.head[depth], true);
        for &(row, weight) in &part.columns[variable] {
            let (spare, swing) = &mut self.slacks[row];
            *spare -= sign * part.rise((variable, weight), value);
            *swing -= sign * part.swing((variable, weight));
            is_possible &=
                *spare >= 0 && part.rows[row].leeway.is_none_or(|it| *spare <= it + *swing);
        }
        self.work += 1 + part.columns[variable].len() as Work / 4;
        is_possible
    }

    /// Finds the points of the tail that complete the head. False if there are none.
    fn complete(&mut self) -> bool {
        let words = self.set.len();
        self.set.fill(u64::MAX);
        self.set[words - 1] >>= 64 * words - self.points;
        for ((table, &(spare, _)), row) in self.tables.iter().zip(&self.slacks).zip(&self.part.rows)
        {
            self.work += 3 + self.points as Work / 2048;
            let below = |end: i128| table.rises.partition_point(|&rise| rise < end) * words;
            let (too_low, fitting) =
                (row.leeway.map_or(0, |it| below(spare - it)), below(spare + 1));
            let sets = table.sets[fitting..][..words].iter().zip(&table.sets[too_low..][..words]);
            let mut any = 0;
            for (word, (fitting, too_low)) in self.set.iter_mut().zip(sets) {
                *word &= fitting & !too_low;
                any |= *word;
            }
            if any == 0 {
                return false;
            }
        }
        true
    }

    /// Moves to the next head with a completion, and says whether there is one. After the last it
    /// starts again. It is `None` once the work has passed `limit`.
    pub fn advance(&mut self, limit: Work, budget: &Budget) -> Result<Option<bool>, Stopped> {
        while self.work <= limit {
            budget.step()?;
            if self.work >= self.next_report {
                self.next_report = self.work + REPORTS;
                budget.set_progress(self.progress());
            }
            let is_start = self.values.is_none();
            let mut values = self.values.take().unwrap_or_default();
            let mut next = is_start.then_some(0);
            while next.is_none() {
                let Some(value) = values.pop() else { return Ok(Some(false)) };
                self.account(values.len(), value, -1);
                next = (value < self.part.widths[self.head[values.len()]]).then_some(value + 1);
            }
            let mut is_possible = true;
            while is_possible && values.len() < self.head.len() {
                let value = next.take().unwrap_or(0);
                is_possible = self.account(values.len(), value, 1);
                values.push(value);
            }
            self.values = Some(values);
            if is_possible && self.complete() {
                return Ok(Some(true));
            }
        }
        Ok(None)
    }

    pub fn heads(&self) -> impl Iterator<Item = (usize, u64)> {
        self.head.iter().copied().zip(self.values.iter().flatten().copied())
    }

    /// The variables of the tail, with their values at a point.
    pub fn tails(&self, mut point: usize) -> impl Iterator<Item = (usize, u64)> {
        self.tail.iter().map(move |&variable| {
            let (before, values) = (point, self.part.widths[variable] as usize + 1);
            point /= values;
            (variable, (before % values) as u64)
        })
    }

    /// The points that complete the head.
    pub fn completions(&self) -> impl Iterator<Item = usize> {
        self.set.iter().zip((0..).step_by(64)).flat_map(|(&word, first)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest > 0)
                .map(move |rest| first + rest.trailing_zeros() as usize)
        })
    }

    pub fn count(&self) -> u64 {
        self.set.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn solution(&self, point: usize) -> Vec<i128> {
        let mut values = vec![0; self.part.len()];
        self.heads().chain(self.tails(point)).for_each(|(it, value)| values[it] = value.into());
        values
    }

    /// The share of the heads that it has passed.
    fn progress(&self) -> f64 {
        let heads = Vec::from_iter(self.heads());
        let before = |later: f64, &(variable, value): &(usize, u64)| {
            (value as f64 + later) / (self.part.widths[variable] + 1) as f64
        };
        heads.iter().rfold(0.0, before)
    }

    /// Goes to these values of the head, which have a completion.
    pub fn jump(&mut self, values: &[u64]) {
        self.slacks = self.part.rows.iter().map(|row| (row.spare, row.swing)).collect();
        values.iter().enumerate().for_each(|(depth, &value)| _ = self.account(depth, value, 1));
        self.values = Some(values.to_vec());
        assert!(self.complete(), "it has been found before");
    }
}
