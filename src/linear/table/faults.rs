//! What is wrong with an answer to a table, or may be with the table itself, in sentences.

use super::Table;
use super::axis::Sum;
use super::figures::{COLUMNS, Ends, Entry, Equation, Figures, NOUNS, ROWS};
use crate::linear::Conflict;
use crate::linear::source::{Item, Source};
use crate::{Cell, Grid};

/// Such as `from 3 to 7`.
fn spelled(ends: Ends) -> String {
    match ends {
        [Some(low), Some(high)] if low == high => low.to_string(),
        [Some(low), Some(high)] => format!("between {low} and {high}"),
        [Some(low), None] => format!("at least {low}"),
        [None, Some(high)] => format!("at most {high}"),
        [None, None] => "anything".into(),
    }
}

fn are_apart([low, high]: Ends, [other_low, other_high]: Ends) -> bool {
    [low.zip(other_high), other_low.zip(high)].into_iter().flatten().any(|(low, high)| low > high)
}

impl Figures {
    fn ends_of_parts(&self, equation: Equation) -> Ends {
        let add = |sum: Ends, ends: Ends| [0, 1].map(|side| Some(sum[side]? + ends[side]?));
        self.cells(equation).0.map(|cell| self.ends(cell)).fold([Some(0); 2], add)
    }

    /// Whether its parts can add up to its total, as far as their own bounds tell.
    pub fn can_hold(&self, equation: Equation) -> bool {
        !are_apart(self.ends_of_parts(equation), self.ends(self.cells(equation).1))
    }

    /// The totals that contradict their cells or each other, each with its row.
    pub fn contradictions(&self) -> impl Iterator<Item = (usize, String)> {
        let wrong = self.equations().filter(|&it| !self.can_hold(it)).map(|equation| {
            let (name, total) = (self.equation_label(equation), self.cells(equation).1);
            let fault = match (self.ends_of_parts(equation), self.exact(total)) {
                ([Some(sum), None], Some(stated)) => {
                    format!("{name} has {sum} already, above its total of {stated}")
                }
                (sum, _) => {
                    format!("{name} adds up to {}, not {}", spelled(sum), spelled(self.ends(total)))
                }
            };
            (total.row, fault)
        });
        let unequal =
            self.corner().filter(|&it| self.entries[it].figure().is_none()).and_then(|corner| {
                let [rows, columns] =
                    [(COLUMNS, corner.col), (ROWS, corner.row)].map(|(axis, line)| {
                        self.ends_of_parts(Equation {
                            axis,
                            line,
                            sum: self.axes[1 - axis].sums().len() - 1,
                        })
                    });
                let [of_rows, of_columns] = [rows, columns].map(spelled);
                let fault = format!(
                    "the rows' totals add up to {of_rows}, but the columns' to {of_columns}"
                );
                are_apart(rows, columns).then_some((corner.row, fault))
            });
        unequal.into_iter().chain(wrong)
    }

    /// A sentence on the totals that are unknowns, with the row of the first.
    pub fn unknown_totals(&self) -> Option<(usize, String)> {
        let corner = self.blank_corner();
        let mut totals = self.missing_totals().filter(|&it| Some(it) != corner);
        totals.next().map(|cell| match (self.label(cell), totals.count()) {
            (name, 0) => (cell.row, format!("read the total in {name} as an unknown")),
            (name, more) => {
                (cell.row, format!("read the total in {name}, and {more} more, as unknowns"))
            }
        })
    }

    /// A sentence on the subtotals of each axis that has some, with the row of the first.
    pub fn subtotals(&self) -> impl Iterator<Item = (usize, String)> {
        const MOST: usize = 4;
        [ROWS, COLUMNS].into_iter().filter(|&it| self.axes[it].has_subtotals()).map(|axis| {
            let (own, names) = (&self.axes[axis], &self.names[axis]);
            let mut all =
                Vec::from_iter(own.sums().iter().filter(|it| Some(it.total) != own.grand_total()));
            // Those of other subtotals are the easiest to mistake.
            all.sort_by_key(|it| (own.is_inner(it.parts[0]), it.total));
            let told = all.iter().take(MOST).map(|Sum { total, parts }| match parts[..] {
                [first, .., last] => {
                    format!("`{}` of `{}` to `{}`", names[*total], names[first], names[last])
                }
                _ => format!("`{}` of `{}`", names[*total], names[parts[0]]),
            });
            let more = (all.len() > MOST).then(|| format!("and {} more", all.len() - MOST));
            let row = if axis == ROWS { all[0].total } else { 0 };
            (row, format!("read the subtotals {}", Vec::from_iter(told.chain(more)).join(", ")))
        })
    }

    /// A sentence on the lines of totals, with the row of the first.
    pub fn skipped_totals(&self) -> Option<(usize, String)> {
        let label = |axis: usize| match self.axes[axis].sums() {
            [] => None,
            [only] if !self.names[axis][only.total].is_empty() => {
                Some(self.line_label(axis, only.total))
            }
            [only] => Some(format!(
                "the {} {}",
                if only.total == 0 { "first" } else { "last" },
                NOUNS[axis]
            )),
            all => Some(format!("{} {}s", all.len(), NOUNS[axis])),
        };
        let lines = Vec::from_iter([ROWS, COLUMNS].into_iter().filter_map(label));
        let row = self.axes[ROWS].sums().iter().map(|sum| sum.total).min().unwrap_or(0);
        (!lines.is_empty()).then(|| (row, format!("skipped the totals in {}", lines.join(" and "))))
    }
}

impl Table {
    /// An answer may come with its totals or without.
    pub(crate) fn violations(&self, answer: &Grid<i128>) -> Vec<String> {
        let figures = &self.figures;
        let [inner, outer] = [
            figures.axes.each_ref().map(|it| it.inner_len()),
            figures.axes.each_ref().map(|it| it.len()),
        ];
        let whole = match [answer.height(), answer.width()] {
            size if size == outer => answer.clone(),
            size if size == inner => self.with_totals(answer),
            size => {
                let [inner, outer, size] =
                    [inner, outer, size].map(|[rows, cols]| format!("{rows} by {cols}"));
                return vec![format!(
                    "expected {inner} cells, or {outer} with the totals, found {size}"
                )];
            }
        };
        let (mut faults, corner) = (Vec::new(), figures.blank_corner());
        for (cell, &value) in whole.cells().filter(|it| Some(it.0) != corner) {
            let ends = self.ends(cell);
            if are_apart(ends, [Some(value); 2]) {
                let (name, allowed) = (figures.label(cell), spelled(ends));
                faults.push(match figures.entries[cell] {
                    Entry::Figure(_) => format!("{name} is given as {allowed}, not {value}"),
                    Entry::Blank | Entry::Withheld => {
                        format!("{name} is {value}, but an unknown is {allowed}")
                    }
                    Entry::Within(..) => format!("{name} is {value}, but it is given as {allowed}"),
                });
            }
        }
        for equation in figures.equations() {
            let (parts, total) = figures.cells(equation);
            let sum = parts.map(|cell| whole[cell]).fold(0, i128::saturating_add);
            if sum != whole[total] {
                let name = figures.equation_label(equation);
                faults.push(format!("{name} adds up to {sum}, not {}", whole[total]));
            }
        }
        faults
    }

    /// Adds the exact totals to these cells, and their own where there are none.
    fn with_totals(&self, inner: &Grid<i128>) -> Grid<i128> {
        let (figures, mut whole) = (&self.figures, self.cells.map(|_| 0));
        let (inside, totals): (Vec<Cell>, _) =
            self.cells.cells().map(|it| it.0).partition(|&it| figures.is_inner(it));
        inside.into_iter().zip(inner.values()).for_each(|(cell, &value)| whole[cell] = value);
        figures.add_up(&mut whole, |_| true);
        for cell in totals {
            whole[cell] = figures.exact(cell).map_or(whole[cell], i128::from);
        }
        whole
    }

    /// A conflict of its system, in the table's own names.
    pub(super) fn reword(&self, conflict: &mut Conflict) {
        let (figures, all) = (&self.figures, conflict.constraints.len());
        let mut items = conflict.items.iter();
        conflict.constraints.retain_mut(|(_, text)| {
            let Some(&Item::Constraint(index)) = items.next() else {
                unreachable!("a table is linear")
            };
            if let Some(&equation) = self.equations.get(index) {
                let name = figures.equation_label(equation);
                *text = match figures.rounding {
                    1 => format!("{name}: {text}"),
                    _ => format!("{name} adds up to its total"),
                };
                return true;
            }
            let cell = self.unknowns[self.system.constraint(index).terms[0].0];
            *text = text.replace(&figures.key(cell).to_string(), &figures.label(cell));
            self.cells[cell].is_none()
        });
        if conflict.constraints.len() < all {
            let text = format!("each figure is within {} of its value", figures.rounding / 2);
            conflict.constraints.push((Source { line: None, indices: Vec::new() }, text));
        }
    }
}
