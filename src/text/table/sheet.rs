//! Where a square lies in a sheet, among gaps and empty columns.

use std::cmp::Reverse;
use std::io::Read;

use super::above::Above;
use super::family::{Extent, Family};
use super::filler::Filler;
use super::outline::{Column, Outline};
use super::rows::{self, Area};
use super::survey::Survey;
use crate::text::error::counted;
use crate::text::lines::Lines;
use crate::text::{Doubt, Note, ReadError};

/// A sheet in which a board could lie in more places is too empty to search.
const MAX_PLACES: usize = 64;
const GAP: &str = "this row of only separators could be a gap or a row without clues, and the \
                   solutions do not tell; remove it, or write its blanks as `.`";
const PADDING: &str = "an empty column beside this board could be padding or a column without \
                       clues; remove its separators, or write its blanks as `.`";

#[derive(Clone, Copy, PartialEq, Eq)]
struct Placement {
    top: usize,
    left: usize,
    side: usize,
}

struct Sheet<'a> {
    survey: &'a Survey,
    rows: &'a [Outline],
    sides: std::ops::RangeInclusive<usize>,
    names: Option<usize>,
}

pub fn area<R: Read, F: Family>(
    lines: &mut Lines<R>,
    survey: &Survey,
    above: &mut Above,
    has_names: bool,
    filler: &Filler<F>,
) -> Result<Area, ReadError> {
    let Extent::Square { least, most } = above.dialect.extent else {
        unreachable!("it is a square")
    };
    let (rows, width, span) = (&survey.rows[..], survey.width, survey.span());
    let sheet = Sheet {
        survey,
        rows,
        sides: least..=most.min(width),
        names: has_names.then_some(span.start),
    };
    let has_gaps =
        !above.is_labelled && !survey.style.has_walls() && survey.filled().next().is_some();
    let gap = rows.iter().take_while(|row| row.is_empty() && has_gaps).count();
    let is_headed = above.is_headed();
    if has_names {
        let named =
            rows[gap..survey.paragraph().max(gap)].iter().take_while(|row| !row.is_empty()).count();
        let side = survey.numbered_side().unwrap_or(named.max(span.len().max(1) - 1));
        let left = span.start + 1;
        return Ok(sheet.area(Placement {
            top: gap,
            left,
            side: side.min(width.saturating_sub(left)),
        }));
    }
    let mut places = Vec::from_iter((0..=gap).flat_map(|top| sheet.places(top)));
    places.retain(|it| !is_headed || (it.left <= span.start && it.left + it.side >= span.end));
    let leaves_boards = sheet.tilings();
    if places.iter().any(|place| leaves_boards[place.top + place.side]) {
        places.retain(|place| leaves_boards[place.top + place.side]);
    }
    if let Some(&full) = places.iter().find(|&&place| sheet.is_full(place)) {
        return Ok(sheet.area(full));
    }
    let place = match places[..] {
        // Reading the rows will show what is wrong with them.
        [] => Placement { top: gap, left: 0, side: width },
        [only] => only,
        _ => sheet.only_solvable(lines, places, filler)?,
    };
    if place.side < width && !is_headed {
        let columns = counted(width - place.side, "empty column");
        let message = format!("skipped {columns} beside the board");
        above.notes.push(Note::new(rows[place.top].line, message));
    }
    Ok(sheet.area(place))
}

fn refusal<R: Read>(lines: &mut Lines<R>, line: u64, why: &str) -> ReadError {
    lines.error_on(line, why).doubting(Doubt::Layout)
}

impl Sheet<'_> {
    fn area(&self, Placement { top, left, side }: Placement) -> Area {
        let columns = (0..self.survey.width).map(|column| match column {
            _ if Some(column) == self.names => Column::Names,
            _ if (left..left + side).contains(&column) => Column::Cells,
            _ => Column::Padding,
        });
        let rows = top..self.rows.len().min(top + side.max(1));
        Area { rows, columns: columns.collect() }
    }

    fn rows_of(&self, place: Placement) -> &[Outline] {
        &self.rows[place.top..place.top + place.side]
    }

    /// Whether it has no empty cell, so that nothing beside it is a blank.
    fn is_full(&self, place: Placement) -> bool {
        self.rows_of(place).iter().all(|row| row.filled == place.side)
    }

    fn is_break(&self, index: usize) -> bool {
        self.rows.get(index).is_none_or(|row| row.is_empty() || row.gap > self.survey.spacing())
    }

    /// The squares from this row down that hold every cell of their rows. One that is narrower than
    /// the sheet ends at a gap, unless no row uses more.
    fn places(&self, top: usize) -> Vec<Placement> {
        let (width, used) = (self.survey.width, self.survey.span());
        let (mut start, mut end, mut places) = (width, 0, Vec::new());
        for (side, row) in (1..=*self.sides.end()).zip(&self.rows[top..]) {
            (start, end) = (start.min(row.margin), end.max(row.used));
            let is_bounded = side == width || side >= used.len() || self.is_break(top + side);
            if self.sides.contains(&side)
                && is_bounded
                && (end > 0 || used.is_empty() && side == width)
            {
                let lefts = end.saturating_sub(side)..=start.min(width - side);
                places.extend(lefts.take(MAX_PLACES).map(|left| Placement { top, left, side }));
            }
        }
        places
    }

    /// For each row, whether it and those below it make whole boards and gaps.
    fn tilings(&self) -> Vec<bool> {
        let (rows, misfit) = (self.rows, self.survey.misfit);
        let goes_on =
            self.survey.is_cut || misfit.is_some_and(|row| row.filled > 1 && !row.first.is_stray());
        let mut is_whole = vec![true; rows.len() + 1];
        for top in (0..rows.len()).rev() {
            is_whole[top] = (goes_on && top + self.sides.end() > rows.len())
                || (rows[top].is_empty() && is_whole[top + 1])
                || self.places(top).iter().any(|place| is_whole[top + place.side]);
        }
        is_whole
    }

    /// Of several places, the one where the board has solutions.
    fn only_solvable<R: Read, F: Family>(
        &self,
        lines: &mut Lines<R>,
        mut places: Vec<Placement>,
        filler: &Filler<F>,
    ) -> Result<Placement, ReadError> {
        let end = places.iter().map(|place| place.top + place.side).max().unwrap_or(0);
        let Some(empty) = self.rows[..end].iter().find(|row| row.is_empty()) else {
            places
                .retain(|place| self.rows.len().is_multiple_of(place.side) && !self.survey.is_cut);
            return match places[..] {
                [only] => Ok(only),
                _ => Err(refusal(lines, self.rows[0].line, PADDING)),
            };
        };
        // Columns are padding only if the board has no solution with them.
        places.sort_by_key(|place| Reverse(place.side));
        for places in
            places.chunk_by(|a, b| a.side == b.side).take_while(|_| places.len() <= MAX_PLACES)
        {
            let mut solvable = Vec::new();
            for &place in places {
                let mut filler = filler.clone();
                lines.ahead(|lines| {
                    rows::read(lines, self.survey, &self.area(place), &mut filler)
                })?;
                let verdict = filler.family.has_solutions(place.side);
                let has_solutions =
                    verdict.map_err(|why| refusal(lines, empty.line, GAP).stopping(why))?;
                solvable.extend(has_solutions.then_some(place));
                if solvable.len() > 1 {
                    return Err(refusal(lines, empty.line, GAP));
                }
            }
            if let [only] = solvable[..] {
                return Ok(only);
            }
        }
        // A misprint has no solution anywhere, but gaps may mark it off all the same.
        let is_marked_off = |place: &&Placement| {
            place.side == self.survey.width
                && self.is_break(place.top + place.side)
                && !self.rows_of(**place).iter().any(Outline::is_empty)
        };
        match Vec::from_iter(places.iter().filter(is_marked_off))[..] {
            [&only] => Ok(only),
            _ => Err(refusal(lines, empty.line, GAP)),
        }
    }
}
