//! Chooses among layouts by trying each.

use std::cmp::Reverse;
use std::fmt::Display;
use std::io::Read;

use super::above::Above;
use super::family::{Extent, Family, Merit};
use super::filler::{Filler, Shape};
use super::hashes::Hashes;
use super::layout::{Labels, Layout, Support};
use super::outline::Outline;
use super::rows::{self, Reach};
use super::title::is_row;
use crate::text::ReadError;
use crate::text::lines::Lines;

/// A layout is tried on so many cells, which is all of a grid up to 500×500.
const TRIAL_CELLS: usize = 250_000;

pub struct Choice {
    pub layout: Layout,
    /// Another that people could mean.
    pub rival: Option<Layout>,
    /// Whether the plainest reading had to give way.
    pub is_unusual: bool,
}

/// How well a layout does. The fields are in order of weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The rows after a square are enough for another.
    leaves_no_rest: bool,
    is_usual: bool,
    /// Its blanks are all empty cells, or all written out.
    is_consistent: bool,
    merit: Merit,
    is_stated: bool,
    has_headed_padding: bool,
    /// A square ends at a break in the text, and any other grid is a square.
    is_shapely: bool,
}

struct Trial<F> {
    layout: Layout,
    family: F,
    shape: Shape,
    is_whole: bool,
    hashes: Hashes,
}

pub struct Chooser<'a, F> {
    pub above: &'a Above,
    pub family: &'a F,
    pub name: &'a dyn Display,
}

impl<F: Family> Chooser<'_, F> {
    /// The best of some layouts. If none fits, the error is that of the one that came furthest.
    pub fn choose<R: Read>(
        &self,
        lines: &mut Lines<R>,
        layouts: &[Layout],
    ) -> Result<Choice, ReadError> {
        let plain = |layout| Ok(Choice { layout, rival: None, is_unusual: false });
        if let &[only] = layouts {
            return plain(only);
        }
        let has_gap = layouts.iter().any(|layout| layout.gap > 0);
        let (mut trials, mut errors) = (Vec::new(), Vec::new());
        for &layout in layouts {
            match lines.ahead(|lines| self.try_layout(lines, layout)) {
                // Looking further could keep a solved board waiting for the next.
                (trial, Ok(())) if !has_gap && self.is_beyond_doubt(&trial) => {
                    return plain(layout);
                }
                (trial, Ok(())) => trials.push(trial),
                // Another layout would get round this only by losing a row.
                (trial, Err(error)) if trial.hashes.has_refused && self.is_usual(&trial) => {
                    return Err(error);
                }
                (trial, Err(error)) => errors.extend(self.is_usual(&trial).then_some(error)),
            }
        }
        if let [only] = &trials[..]
            && self.is_usual(only)
        {
            return plain(only.layout);
        }
        let mut ranked = Vec::new();
        for trial in &trials {
            ranked.extend(self.rank(lines, trial)?.map(|rank| (rank, trial)));
        }
        ranked.sort_by_key(|&(rank, _)| Reverse(rank));
        let Some((&(best, chosen), others)) = ranked.split_first() else {
            let furthest = errors.into_iter().rev().max_by_key(ReadError::line);
            return furthest.map_or_else(|| plain(layouts[0]), Err);
        };
        let rival = others.iter().find(|(rank, _)| !best.rules_out(rank));
        Ok(Choice {
            layout: chosen.layout,
            rival: rival.map(|(_, trial)| trial.layout),
            is_unusual: !self.is_usual(chosen),
        })
    }

    /// What the layout found, also if it ends in an error.
    fn try_layout<R: Read>(
        &self,
        lines: &mut Lines<R>,
        layout: Layout,
    ) -> (Trial<F>, Result<(), ReadError>) {
        let mut filler = Filler::new(self.family.clone(), self.above.dialect.extent, self.name);
        let (mut hashes, max_rows) = (self.above.hashes.clone(), TRIAL_CELLS / layout.width.max(1));
        let reach =
            rows::read(lines, self.above, &layout, &mut filler, &mut hashes, max_rows.max(2));
        let is_whole = reach == Ok(Reach::Whole);
        (
            Trial { layout, family: filler.family, shape: filler.shape, is_whole, hashes },
            reach.map(drop),
        )
    }

    /// Whether a header leaves just the layout's padding without headings.
    fn has_headed_padding(&self, layout: &Layout) -> bool {
        self.above.header.as_ref().is_some_and(|header| {
            let columns = (layout.start() + layout.width, layout.padding);
            header.is_certain && layout.padding > 0 && (header.headings, header.padding) == columns
        })
    }

    /// Empty columns are padding where blanks are written out, unless a header names them. One row
    /// is too few to be numbered.
    fn is_usual(&self, Trial { layout, shape, .. }: &Trial<F>) -> bool {
        let columns = layout.start() + layout.width;
        let is_named = self.above.has_header()
            && self.above.header.as_ref().is_some_and(|header| header.headings > columns);
        let is_padding = (shape.spells_blanks && !shape.has_holes && !is_named)
            || self.has_headed_padding(layout);
        layout.support != Support::Unusual
            && layout.margin == 0
            && (layout.padding == 0 || is_padding)
            && (shape.height > 1 || !matches!(layout.labels, Labels::CountingFrom(_)))
    }

    fn is_beyond_doubt(&self, trial: &Trial<F>) -> bool {
        self.is_usual(trial)
            && !trial.shape.is_mixed()
            && trial.family.merit(trial.shape.width) >= Merit::Solvable
    }

    /// `None` for an unusual layout that nothing speaks for.
    fn rank<R: Read>(
        &self,
        lines: &mut Lines<R>,
        trial: &Trial<F>,
    ) -> Result<Option<Rank>, ReadError> {
        let Trial { layout, shape, .. } = trial;
        let (leaves_no_rest, is_shapely) = match self.above.dialect.extent {
            Extent::Rest => (true, trial.is_whole && shape.height == shape.width),
            Extent::Square { least, .. } => lines.ahead(|lines| {
                self.try_layout(lines, *layout).1?;
                self.what_follows(lines, trial, least)
            })?,
        };
        let merit = trial.family.merit(shape.width);
        // A wrong cut of a board can next to never be solved.
        let is_usual = self.is_usual(trial) || merit >= Merit::Solvable;
        let has_a_case =
            leaves_no_rest && (!shape.has_holes || layout.margin + layout.padding == 0);
        Ok((is_usual || has_a_case).then_some(Rank {
            leaves_no_rest,
            is_usual,
            is_consistent: !shape.is_mixed(),
            merit,
            is_stated: layout.support == Support::Stated,
            has_headed_padding: self.has_headed_padding(layout),
            is_shapely,
        }))
    }

    /// Whether the like rows after a square could make another, and whether a break comes first.
    fn what_follows<R: Read>(
        &self,
        lines: &mut Lines<R>,
        Trial { layout, shape, .. }: &Trial<F>,
        least: usize,
    ) -> Result<(bool, bool), ReadError> {
        let (before, cells) = (layout.start(), layout.cells());
        // A gap counts for little if what follows it has empty rows too.
        let mut is_break = layout.gap == 0 || shape.written_rows == shape.height;
        let (mut rows, mut needed) = (0, 0);
        while rows < cells
            && let Some(line) = lines.next()?
        {
            let row = Outline::of(&line, layout.style);
            if (line.is_rule() && layout.style.has_walls())
                || (row.is_empty() && row.cells != cells)
            {
                continue;
            }
            let is_alike = row.cells == cells && layout.style.lacked_by(&line).is_none();
            if !is_alike || !is_row(&line, &self.above.dialect) {
                break;
            }
            is_break &= rows > 0 || row.is_empty() || shape.spacing.breaks_before(row.line);
            if !row.is_empty() {
                needed = row.used.saturating_sub(before).max(least).max(needed);
            }
            rows += 1;
        }
        Ok((rows >= needed, is_break))
    }
}

impl Rank {
    /// Whether the best layout is so much better than another that nobody could mean that one.
    fn rules_out(&self, other: &Self) -> bool {
        (self.leaves_no_rest && !other.leaves_no_rest)
            || (self.is_consistent && !other.is_consistent)
            || (self.merit >= Merit::Solvable && other.merit < Merit::Solvable)
            || (self.is_stated, self.has_headed_padding)
                > (other.is_stated, other.has_headed_padding)
    }
}
