//! Finds a table's totals: by their names, and where those leave a choice, by what adds up.

use super::axis::Axis;
use super::figures::{COLUMNS, Entry, Figures, NOUNS, ROWS};
use super::labels::{Totalling, is_series};

/// Both the rows and the columns of a table with fewer cases can add up by chance.
const TOO_MANY_FOR_CHANCE: i128 = 10;

/// Why the totals cannot be told.
#[derive(Debug)]
pub struct Unclear {
    pub row: usize,
    pub why: String,
    /// Whether it would help to be told if there are any.
    pub is_open: bool,
}

/// What an axis of an observed table has.
enum Found {
    Named(Axis),
    /// A line that adds up, though no name says so.
    Unnamed(Axis),
    Nothing,
}

impl Figures {
    fn named_totals(&self, axis: usize) -> impl DoubleEndedIterator<Item = (usize, Totalling)> {
        let last = self.names[axis].len() - 1;
        let ranks = self.names[axis].iter().map(|it| Totalling::of(&it.to_lowercase())).enumerate();
        ranks.filter(move |&(line, rank)| {
            rank.is_sure() || (rank == Totalling::Perhaps && (line == 0 || line == last))
        })
    }

    /// How many totals of one axis are wrong.
    fn misfits(&mut self, axis: usize, reading: &Axis) -> usize {
        self.axes[axis] = reading.clone();
        self.equations().filter(|&it| it.axis != axis && !self.can_hold(it)).count()
    }

    /// The only reading of the names that fits the figures, or else that which comes closest.
    fn best_reading(&mut self, axis: usize) -> Result<(Axis, usize), Unclear> {
        let readings = Axis::readings(&self.names[axis]).into_iter();
        let mut all = Vec::from_iter(readings.map(|it| (self.misfits(axis, &it), it)));
        all.sort_by_key(|it| it.0);
        // A doubt about the grand total is the one to settle first.
        let grand = all.first().map(|it| it.1.grand_total());
        if let Some(rival) =
            all.iter().position(|it| it.0 == 0 && Some(it.1.grand_total()) != grand)
        {
            all.swap(1, rival);
        }
        let noun = NOUNS[axis];
        let named = |reading: &Axis| match reading.grand_total() {
            Some(line) => format!("`{}`", self.names[axis][line]),
            None => "none".into(),
        };
        let why = match &all[..] {
            [(0, one), (0, other), ..] if one.grand_total() == other.grand_total() => format!(
                "`{}` could total the {noun}s before it, or those after it; give each group of {noun}s \
                 its subtotal, or rename it if it holds cells",
                self.names[axis][one.sums()[0].total]
            ),
            [(0, one), (0, other), ..] => format!(
                "the {noun} that totals all others could be {} or {}; call that one `Grand total`, and \
                 any subtotal `Subtotal`",
                named(one),
                named(other)
            ),
            [(misfits, best), ..] => return Ok((best.clone(), *misfits)),
            [] => format!(
                "a total must come first or last, and a subtotal beside its {noun}s; move or remove the \
                 {noun} that is named so, or rename it if it holds cells"
            ),
        };
        let row = self.named_totals(axis).next_back().filter(|_| axis == ROWS).map_or(0, |it| it.0);
        Err(Unclear { row, why, is_open: false })
    }

    /// For a table that has totals along each axis of more than one line. They may be wrong.
    pub fn find_totals(&mut self) -> Result<(), Unclear> {
        // Until its own turn, no line of the other axis may be negative for being a total.
        self.axes = self.axes.each_ref().map(|it| Axis::without_totals(it.len()));
        for axis in [ROWS, COLUMNS] {
            self.axes[axis] = self.best_reading(axis)?.0;
        }
        Ok(())
    }

    /// For a table of counts, which may have totals or none. `told` says which.
    pub fn find_any_totals(&mut self, told: Option<bool>) -> Result<(), Unclear> {
        let bare = self.axes.each_ref().map(|it| Axis::without_totals(it.len()));
        let mut found = [Found::Nothing, Found::Nothing];
        for axis in [ROWS, COLUMNS].into_iter().filter(|_| told != Some(false)) {
            self.axes = bare.clone();
            found[axis] = self.totals_along(axis).map_err(|it| Unclear { is_open: true, ..it })?;
        }
        let cases = self.entries.values().iter().filter_map(|it| it.figure()).map(i128::from);
        let add_up_together = matches!(found, [Found::Unnamed(_), Found::Unnamed(_)])
            && cases.max() >= Some(TOO_MANY_FOR_CHANCE);
        self.axes = bare;
        for (axis, found) in found.into_iter().enumerate() {
            self.axes[axis] = match found {
                Found::Named(own) => own,
                Found::Unnamed(own) if add_up_together || told == Some(true) => own,
                Found::Unnamed(own) if !is_series(&self.names[axis]) => {
                    let (line, noun) = (own.sums()[0].total, NOUNS[axis]);
                    let which = if line == 0 { "first" } else { "last" };
                    let why = format!(
                        "the {which} {noun} is the sum of the others, so it could hold totals or counts"
                    );
                    return Err(Unclear {
                        row: if axis == ROWS { line } else { 0 },
                        why,
                        is_open: true,
                    });
                }
                _ => continue,
            };
        }
        if told == Some(true) && self.axes.iter().all(|it| it.sums().is_empty()) {
            let why = "no first or last row or column is the sum of the others".into();
            return Err(Unclear { row: 0, why, is_open: false });
        }
        Ok(())
    }

    fn totals_along(&mut self, axis: usize) -> Result<Found, Unclear> {
        let (names, len) = (&self.names[axis], self.axes[axis].len());
        // Only the totals may lack a name where all others have one.
        let lacks_name = len > 2 && names.iter().position(String::is_empty) == Some(len - 1);
        if len > 1 && self.named_totals(axis).next().is_some() {
            let (best, misfits) = self.best_reading(axis)?;
            self.axes[axis] = best.clone();
            let Some((row, why)) = self.contradictions().next().filter(|_| misfits > 0) else {
                return Ok(Found::Named(best));
            };
            return Err(Unclear { row, why, is_open: true });
        }
        // Beside zeros, a line would be the total of one that it only repeats.
        let mut is_used = vec![false; len];
        for (cell, _) in self.entries.cells().filter(|it| *it.1 != Entry::Figure(0)) {
            is_used[[cell.row, cell.col][axis]] = true;
        }
        let ends =
            [len - 1, 0].into_iter().filter(|_| is_used.iter().filter(|&&it| it).count() > 2);
        Ok(
            match ends.map(|end| Axis::with_total(len, end)).find(|it| self.misfits(axis, it) == 0)
            {
                Some(own) if lacks_name && own.is_plain() => Found::Named(own),
                Some(own) => Found::Unnamed(own),
                None => Found::Nothing,
            },
        )
    }
}
