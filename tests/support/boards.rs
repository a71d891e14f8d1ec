//! Random Pinemi boards and a reference solver, on plain rows with -1 for a blank.
//! They share no code with the library.

#![allow(dead_code, reason = "each test binary and the benchmark uses a part")]

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub type Rows = Vec<Vec<i64>>;

pub struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + (self.0.next_u64() % (high - low + 1) as u64) as i64
    }

    pub fn shuffled(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..len).collect();
        (1..len).for_each(|last| order.swap(last, self.below(last + 1)));
        order
    }
}

pub fn text(rows: &Rows) -> String {
    rows.iter()
        .map(|row| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

pub fn contest(boards: &[Rows]) -> String {
    let labelled = boards.iter().zip(1..).map(|(rows, label)| format!("{label}\n{}", text(rows)));
    format!("{}\n{}", boards.len(), labelled.collect::<String>())
}

pub fn sample() -> Rows {
    let rows = include_str!("../../examples/sample.in").lines().skip(2);
    rows.map(|row| row.split(' ').map(|cell| cell.parse().unwrap()).collect()).collect()
}

fn block_sum(strokes: &Rows, row: usize, col: usize) -> i64 {
    let near = |middle: usize| middle.saturating_sub(1)..strokes.len().min(middle + 2);
    near(row).map(|r| strokes[r][near(col)].iter().sum::<i64>()).sum()
}

/// A solvable board with this many clues, which must leave room for one.
pub fn planted(side: usize, clues: usize, total: i64, dice: &mut Dice) -> Rows {
    loop {
        let mut strokes = vec![vec![1; side]; side];
        // Each line keeps enough blanks to hold its total.
        let (mut room, mut left) = ([0, 1].map(|_| vec![3 * side as i64 - total; side]), clues);
        for (row, col) in
            dice.shuffled(side * side).into_iter().map(|cell| (cell / side, cell % side))
        {
            if left > 0 && room[0][row] >= 3 && room[1][col] >= 3 {
                (strokes[row][col], left) = (0, left - 1);
                room[0][row] -= 3;
                room[1][col] -= 3;
            }
        }
        if left == 0 && fill_lines(&mut strokes, total, dice) {
            let square = |row: usize, col: usize| {
                if strokes[row][col] == 0 { block_sum(&strokes, row, col) } else { -1 }
            };
            return (0..side).map(|row| (0..side).map(|col| square(row, col)).collect()).collect();
        }
    }
}

/// Adds strokes to short rows at random, then moves them within rows from long columns to short
/// ones.
fn fill_lines(strokes: &mut Rows, total: i64, dice: &mut Dice) -> bool {
    let side = strokes.len();
    for row in strokes.iter_mut() {
        if !(row.iter().sum::<i64>()..=3 * row.iter().sum::<i64>()).contains(&total) {
            return false;
        }
        while row.iter().sum::<i64>() < total {
            let cell = &mut row[dice.below(side)];
            *cell += i64::from(matches!(*cell, 1 | 2));
        }
    }
    let mut surplus: Vec<i64> =
        (0..side).map(|col| strokes.iter().map(|row| row[col]).sum::<i64>() - total).collect();
    for _ in 0..100 * side * side {
        let Some(from) = surplus.iter().position(|&extra| extra > 0) else { return true };
        let (row, to) = (&mut strokes[dice.below(side)], dice.below(side));
        if to != from && surplus[to] <= 0 && row[from] > 1 && matches!(row[to], 1 | 2) {
            (row[from], row[to]) = (row[from] - 1, row[to] + 1);
            (surplus[from], surplus[to]) = (surplus[from] - 1, surplus[to] + 1);
        }
    }
    false
}

/// Changes one clue by one, which usually leaves no solution.
pub fn misprint(rows: &mut Rows, dice: &mut Dice) {
    let mut clues: Vec<_> = rows.iter_mut().flatten().filter(|cell| **cell > 0).collect();
    if !clues.is_empty() {
        let which = dice.below(clues.len());
        *clues[which] += [-1, 1][dice.below(2)];
    }
}

/// A board with 25% to 45% clues, which has a misprint one time in three.
pub fn random(side: usize, dice: &mut Dice) -> Rows {
    let clues = side * side * dice.between(25, 45) as usize / 100;
    let mut rows = planted(side, clues, side as i64, dice);
    if dice.below(3) == 0 {
        misprint(&mut rows, dice);
    }
    rows
}

/// Every solution, sorted: tries each arrangement of each row, and tests a clue once the row below
/// it is set.
pub fn solutions(rows: &Rows, total: i64) -> Vec<Rows> {
    let arrangements: Vec<_> = rows.iter().map(|row| arrangements(row, total)).collect();
    let mut found = Vec::new();
    extend(rows, total, &arrangements, &mut vec![vec![0; rows.len()]; rows.len()], 0, &mut found);
    found.sort();
    found
}

/// The strokes of a row in every way that makes the total, with 0 for clues.
fn arrangements(row: &[i64], total: i64) -> Rows {
    let Some((&first, rest)) = row.split_first() else {
        return if total == 0 { vec![vec![]] } else { vec![] };
    };
    let choices = if first < 0 { 1..=total.min(3) } else { 0..=0 };
    let starting = |strokes| {
        arrangements(rest, total - strokes)
            .into_iter()
            .map(move |tail| [vec![strokes], tail].concat())
    };
    choices.flat_map(starting).collect()
}

fn extend(
    rows: &Rows,
    total: i64,
    arrangements: &[Rows],
    strokes: &mut Rows,
    next: usize,
    found: &mut Vec<Rows>,
) {
    let side = rows.len();
    let clues_hold = |strokes: &Rows, row: usize| {
        (0..side).all(|col| rows[row][col] < 0 || rows[row][col] == block_sum(strokes, row, col))
    };
    let column = |strokes: &Rows, col: usize| strokes.iter().map(|row| row[col]).sum::<i64>();
    if next == side {
        if clues_hold(strokes, side - 1) && (0..side).all(|col| column(strokes, col) == total) {
            let merge = |(given, filled): (&Vec<i64>, &Vec<i64>)| {
                given.iter().zip(filled).map(|(a, b)| *a.max(b)).collect()
            };
            found.push(rows.iter().zip(strokes.iter()).map(merge).collect());
        }
        return;
    }
    let blanks_below =
        |col: usize| rows[next + 1..].iter().filter(|row| row[col] < 0).count() as i64;
    for arrangement in &arrangements[next] {
        strokes[next].copy_from_slice(arrangement);
        if (next == 0 || clues_hold(strokes, next - 1))
            && (0..side).all(|col| column(strokes, col) + blanks_below(col) <= total)
        {
            extend(rows, total, arrangements, strokes, next + 1, found);
        }
    }
    strokes[next].fill(0);
}
