//! Why the count is what it is.

use std::fmt;
use std::ops::RangeInclusive;

use super::chains::{self, Chains};
use super::parts::{FREE_COL, Parts};
use super::shifts::{self, Choice, Groups};
use super::{Conflict, Given, Line, Puzzle, capped, solve};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Cell, Count, Natural, Stopped};

/// Nobody would check more layers than this by hand, or layers of more parts.
const MAX_LAYERS: usize = 12;
pub const MAX_FACTORS: usize = 8;

/// What [`Puzzle::explain`] finds.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The number of completions.
    pub count: Count,
    /// How it comes about.
    pub reason: Reason,
    /// Under a cap, the first few layers, if there are few parts.
    pub(crate) layers: Vec<Layer>,
    /// The lines that have givens, part by part. A vector for each part would take five times the
    /// memory.
    members: Vec<Member>,
    /// The chains to the parts' least cells, end to end, and where each starts and the last ends.
    links: Vec<Given>,
    starts: Vec<usize>,
}

/// How a count comes about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It is 0, as these givens cannot hold together.
    Conflict(Conflict),
    /// It is infinite, as this line has no given.
    Free(Line),
    /// It is ∏(m + 1) − ∏m over the parts' least cells m. A cap, if there is one, excludes nothing.
    Product,
    /// The cap excludes some completions, so the others are added up in layers.
    #[non_exhaustive]
    Capped {
        /// A layer for each: the difference between the greatest and the least cell of a column.
        tops: RangeInclusive<i64>,
        /// The count without the cap.
        uncapped: Count,
    },
}

/// The completions with one top.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub top: i64,
    /// For each part its least `x`, and then for each line without givens its term, with the
    /// [`Choice::sizes`].
    pub choices: Vec<(RangeInclusive<i64>, [u64; 4])>,
    pub count: Natural,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    part: u32,
    is_row: bool,
    index: u32,
    /// How far its term lies above the least of its kind in the part.
    offset: i64,
}

/// Rows and columns that givens connect. The givens fix every cell in which they cross.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    rows: &'a [Member],
    columns: &'a [Member],
    chain: &'a [Given],
}

/// How a cell follows from givens. It prints as `r3c3 = r3c1 + r1c3 - r1c1 = 4 + 7 - 5 = 6`, or
/// for a given as `r1c1 = 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Derivation<'a>(&'a [Given]);

impl Puzzle {
    /// The count, with the connected parts and their least cells, from which it follows. It takes
    /// about as long as [`count`](Self::count).
    ///
    /// ```
    /// use sumgrid::{Budget, Count, beautiful::{Puzzle, Reason}};
    ///
    /// let puzzle: Puzzle = "5 ? 3\n? 3 ?\n4 ? ?".parse()?;
    /// let explanation = puzzle.explain(&Budget::default())?;
    /// let least: Vec<_> = explanation.parts().map(|part| part.least().to_string()).collect();
    /// assert_eq!(least, ["r3c3 = r3c1 + r1c3 - r1c1 = 4 + 3 - 5 = 2", "r2c2 = 3"]);
    /// assert_eq!(explanation.reason, Reason::Product);
    /// assert_eq!(explanation.count, Count::from(3 * 4 - 2 * 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn explain(&self, budget: &Budget) -> Result<Explanation, Stopped> {
        let parts = match Parts::of(self, budget)? {
            Ok(parts) => parts,
            Err(fault) => {
                return Ok(Explanation::new(
                    0.into(),
                    Reason::Conflict(self.conflict(fault, budget)?),
                ));
            }
        };
        let budget = budget.less(parts.bytes);
        let uncapped = solve::count(Exact, &parts, None, &budget)?;
        let budget = budget.less(held(&uncapped));
        let count = match parts.max {
            None => uncapped.clone(),
            max => solve::count(Exact, &parts, max, &budget)?,
        };
        let budget = budget.less(held(&count));
        let mut explanation = Explanation::new(count, Reason::Product);
        if let Some(max) = parts.max.filter(|_| explanation.count != uncapped) {
            let tops = capped::tops(&parts, max);
            explanation.reason = Reason::Capped { tops: tops.start..=tops.end - 1, uncapped };
            explanation.layers = first_layers(&parts, max, &budget)?;
        } else if let Some(line) = parts.free_lines().next() {
            explanation.reason = Reason::Free(self.line(line));
        }
        explanation.add_parts(self, &parts, &budget)?;
        Ok(explanation)
    }
}

fn held(count: &Count) -> Bytes {
    match count {
        Count::Finite(number) => Exact.heap_bytes(&number.0),
        Count::Infinite => Bytes::ZERO,
    }
}

fn first_layers(parts: &Parts, max: i64, budget: &Budget) -> Result<Vec<Layer>, Stopped> {
    if parts.len() > MAX_FACTORS {
        return Ok(Vec::new());
    }
    let groups = Groups::of(parts, budget)?;
    let layer = |top| {
        let layer = shifts::Layer { top, max };
        let choice = |part| {
            let choice @ Choice { low, high, .. } = Choice::of(part, Some(layer));
            // A column's term falls as its shift rises.
            (if part == FREE_COL { -high..=-low } else { low..=high }, choice.sizes())
        };
        let count = Natural(groups.count(Exact, layer, budget)?);
        Ok(Layer { top, choices: parts.all().map(choice).collect(), count })
    };
    capped::tops(parts, max).take(MAX_LAYERS).map(layer).collect()
}

impl Explanation {
    fn new(count: Count, reason: Reason) -> Self {
        let (layers, members, links, starts) = Default::default();
        Self { count, reason, layers, members, links, starts }
    }

    fn add_parts(
        &mut self,
        puzzle: &Puzzle,
        parts: &Parts,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let (height, joined) = (parts.height, parts.joined.len());
        let lines = height + parts.width - parts.free_rows - parts.free_cols;
        // A chain visits no line twice, so it has fewer givens than its part has lines.
        let budget = &budget.reserve(
            Bytes::of::<Member>(lines)
                + Bytes::of::<Given>(lines - joined)
                + Bytes::of::<usize>(joined + 1),
        )?;
        self.members.reserve_exact(lines);
        self.links.reserve_exact(lines - joined);
        self.starts.reserve_exact(joined + 1);
        for (line, (part, offset)) in parts.places().enumerate() {
            budget.check_seldom(line)?;
            if part < joined {
                let (is_row, index) = (line < height, line.checked_sub(height).unwrap_or(line));
                self.members.push(Member {
                    part: part as u32,
                    is_row,
                    index: index as u32,
                    offset,
                });
            }
        }
        self.members.sort_unstable_by_key(|member| (member.part, !member.is_row, member.index));

        let mut chains = Chains::among(puzzle, &puzzle.givens);
        self.starts.push(0);
        for ([rows, columns], part) in by_part(&self.members).zip(&parts.joined) {
            budget.step()?;
            // Of several least cells, a given is the easiest to check.
            let given = lowest(rows)
                .flat_map(|row| chains.on_line(row))
                .find(|given| given.value == part.least);
            let first = |members| lowest(members).next().expect("offsets count from the least");
            match given {
                Some(given) => self.links.push(given),
                None => self
                    .links
                    .extend(chains.between([first(rows), height + first(columns)], budget)?),
            }
            self.starts.push(self.links.len());
        }
        Ok(())
    }

    /// The connected parts, in the order of their first rows. A line without givens is in none, and
    /// a puzzle without a completion has none.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        by_part(&self.members).zip(self.starts.windows(2)).map(|([rows, columns], ends)| Part {
            rows,
            columns,
            chain: &self.links[ends[0]..ends[1]],
        })
    }
}

/// The rows and the columns of each part.
fn by_part(members: &[Member]) -> impl Iterator<Item = [&[Member]; 2]> {
    let parts = members.chunk_by(|one, next| one.part == next.part);
    parts.map(|part| part.split_at(part.partition_point(|member| member.is_row)).into())
}

fn lowest(members: &[Member]) -> impl Iterator<Item = usize> {
    members.iter().filter(|member| member.offset == 0).map(|member| member.index as usize)
}

impl<'a> Part<'a> {
    /// Its rows, counted from 0, in order.
    pub fn rows(self) -> impl ExactSizeIterator<Item = usize> {
        self.rows.iter().map(|row| row.index as usize)
    }

    /// Its columns, counted from 0, in order.
    pub fn columns(self) -> impl ExactSizeIterator<Item = usize> {
        self.columns.iter().map(|column| column.index as usize)
    }

    /// Its least cell, which need not be given.
    pub fn least(self) -> Derivation<'a> {
        Derivation(self.chain)
    }

    /// Its cells in reading order, with the values that the givens fix.
    pub fn cells(self) -> impl Iterator<Item = (Cell, i64)> {
        let least = self.least().value();
        self.rows.iter().flat_map(move |row| {
            self.columns.iter().map(move |column| {
                let cell = Cell { row: row.index as usize, col: column.index as usize };
                (cell, least + row.offset + column.offset)
            })
        })
    }

    /// How far its greatest `x` lies above its least, and the same for `y`.
    pub(crate) fn spreads(self) -> [i64; 2] {
        [self.rows, self.columns].map(|lines| lines.iter().fold(0, |most, it| it.offset.max(most)))
    }
}

impl Derivation<'_> {
    /// The cell that follows.
    pub fn cell(self) -> Cell {
        Cell { row: self.0[0].cell().row, col: self.0[self.0.len() - 1].cell().col }
    }

    /// Its value.
    pub fn value(self) -> i64 {
        // Each partial sum is a cell of the part, or the difference of two, so it fits.
        self.0.iter().rev().fold(0, |rest, given| given.value - rest)
    }

    /// A shortest chain of givens from the cell's row to its column. The first is added, the second
    /// taken away, and so on in turn.
    pub fn givens(self) -> impl ExactSizeIterator<Item = (Cell, i64)> {
        self.0.iter().map(|given| (given.cell(), given.value))
    }
}

impl fmt::Display for Derivation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = ", self.cell())?;
        let [added, taken] = chains::signed(self.0);
        if taken.is_empty() { self.value().fmt(f) } else { chains::equation(f, &added, &taken) }
    }
}
