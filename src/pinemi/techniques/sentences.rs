//! Sums set against each other in words, with the numbers that a player needs to verify them by eye.

use super::combination::{Combination, Group};
use crate::engines::cells::{Range, State};
use crate::pinemi::Rule;
use crate::pinemi::model::Model;
use crate::pinemi::wording::{self, capitalised, list};

/// Which bound of some cells an argument rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Least,
    Most,
}

impl Bound {
    fn of(self, range: Range) -> i64 {
        i64::from(if self == Self::Least { range.low } else { range.high })
    }

    fn opposite(self) -> Self {
        if self == Self::Least { Self::Most } else { Self::Least }
    }

    fn words(self) -> &'static str {
        if self == Self::Least { "at least" } else { "at most" }
    }
}

pub struct Speaker<'a> {
    pub model: &'a Model,
    pub state: &'a State,
}

impl Speaker<'_> {
    /// The reasoning, and then its result.
    pub fn argue(&self, combination: Combination, narrows: &[(usize, Range)]) -> String {
        let (reasoning, own) = self.combination(combination);
        format!("{reasoning}, so {}.", self.result(narrows, &own))
    }

    /// "row 6 would get at most 5 strokes instead of 6", if `verb` is "would get".
    pub fn breach(&self, sum: usize, verb: &str) -> String {
        let bound = if self.state.slack(sum).spare < 0 { Bound::Least } else { Bound::Most };
        let reached = self.total(&self.state.system().sums[sum].cells, bound);
        let (rule, total) = (self.rule(sum), self.model.total(sum));
        format!("{rule} {verb} {} {} instead of {total}", bound.words(), counted(reached))
    }

    /// The argument, and the target's own cells, which it is about.
    fn combination(&self, combination: Combination) -> (String, Vec<usize>) {
        let Combination { target, source } = combination;
        let (shared, own): (Vec<_>, Vec<_>) =
            target.open_cells(self.state).partition(|&cell| source.covers(cell, self.state));
        let outside: Vec<_> = source
            .open_cells(self.state)
            .filter(|&cell| !target.covers(cell, self.state))
            .collect();
        let slack = combination.slack(self.state);
        // The own cells are either left with little more than their least, or little less than
        // their most.
        let bound = if slack.spare <= slack.excess { Bound::Least } else { Bound::Most };
        if shared.is_empty() {
            return (self.single(target, &own, bound), own);
        }

        let gives = capitalised(&self.needs(source, "needs", "together need"));
        let takes = capitalised(&self.needs(
            target,
            "counts those too and needs",
            "count those too and together need",
        ));
        let (shared_names, own_names) =
            (self.names(&shared, "shared cells"), self.names(&own, "other open cells"));
        let left =
            self.lacking(target) - self.lacking(source) + self.total(&outside, bound.opposite());
        let argument = if outside.is_empty() {
            format!("{gives} in {shared_names}. {takes}, which leaves {left} for {own_names}")
        } else {
            let elsewhere = format!(
                "{} {}",
                self.names(&outside, "other open cells"),
                self.hold(&outside, bound.opposite())
            );
            let verb = if bound == Bound::Least { "must" } else { "can" };
            let inside = format!("{} {} {verb}", bound.words(), self.lacking(target) - left);
            let left = format!("{} {left}", bound.opposite().words());
            format!(
                "{gives}, and {elsewhere}, so {inside} go in {shared_names}. {takes}, which leaves {left} for {own_names}"
            )
        };
        if is_evident(&own, left) {
            (argument, own)
        } else {
            (format!("{argument}; together {}", self.margin(&own, bound, left)), own)
        }
    }

    fn single(&self, rule: Group, cells: &[usize], bound: Bound) -> String {
        let (names, lacking) = (self.names(cells, "open cells"), self.lacking(rule));
        let untouched_clue = rule
            .sums()
            .all(|sum| matches!(self.model.rules[sum], Rule::Clue(_)) && self.drawn(sum) == 0);
        let evident = is_evident(cells, lacking);
        if untouched_clue && evident {
            return format!(
                "{} touches only {names}",
                capitalised(&list(rule.sums().map(|sum| self.rule(sum))))
            );
        }
        let needs =
            format!("{} in {names}", capitalised(&self.needs(rule, "needs", "together need")));
        if evident {
            needs
        } else {
            format!("{needs}. Together {}", self.margin(cells, bound, lacking))
        }
    }

    /// How far these cells can leave their bound, if they are to hold so many strokes.
    fn margin(&self, cells: &[usize], bound: Bound, strokes: i64) -> String {
        let held = self.total(cells, bound);
        let (more, less, change) = match bound {
            Bound::Least => (strokes, held, "add"),
            Bound::Most => (held, strokes, "take away"),
        };
        let (hold, left) = (self.hold(cells, bound), more - less);
        format!("they {hold}, which leaves {more} - {less} = {left} to {change}")
    }

    pub fn rule(&self, sum: usize) -> String {
        wording::rule(self.model.rules[sum], self.model.total(sum))
    }

    /// The strokes in a sum's settled cells.
    fn drawn(&self, sum: usize) -> i64 {
        let ranges =
            self.state.system().sums[sum].cells.iter().map(|&cell| self.state.ranges()[cell]);
        ranges.filter(|range| !range.is_open()).map(|range| i64::from(range.low)).sum()
    }

    fn lacking(&self, group: Group) -> i64 {
        group.sums().map(|sum| i64::from(self.model.total(sum)) - self.drawn(sum)).sum()
    }

    /// "row 3 needs 4 more strokes", or the same for two rules together.
    fn needs(&self, group: Group, singular: &str, plural: &str) -> String {
        let (rules, lacking) = (list(group.sums().map(|sum| self.rule(sum))), self.lacking(group));
        let more = if group.sums().any(|sum| self.drawn(sum) > 0) { " more" } else { "" };
        match group.sums().count() {
            1 => format!(
                "{rules} {singular} {lacking}{more} stroke{}",
                if lacking == 1 { "" } else { "s" }
            ),
            _ => {
                let each: Vec<_> =
                    group.sums().map(|sum| self.lacking(Group::one(sum)).to_string()).collect();
                format!("{rules} {plural} {} = {lacking}{more} strokes", each.join(" + "))
            }
        }
    }

    fn names(&self, cells: &[usize], kind: &str) -> String {
        wording::cells(cells.iter().map(|&cell| self.model.cells[cell]), kind)
    }

    fn total(&self, cells: &[usize], bound: Bound) -> i64 {
        cells.iter().map(|&cell| bound.of(self.state.ranges()[cell])).sum()
    }

    /// "hold at least 4 (r1c2 at least 2)", where the aside recalls what earlier steps found.
    fn hold(&self, cells: &[usize], bound: Bound) -> String {
        let claim = format!(
            "{} {} {}",
            if cells.len() == 1 { "holds" } else { "hold" },
            bound.words(),
            self.total(cells, bound)
        );
        let narrowed: Vec<_> = cells
            .iter()
            .copied()
            .filter(|&cell| bound.of(self.state.ranges()[cell]) == 2)
            .collect();
        match narrowed.len() {
            _ if cells.len() == 1 => claim,
            0 => claim,
            all if all == cells.len() => format!("{claim} (2 each, as found before)"),
            _ => format!(
                "{claim} ({} {} 2)",
                list(narrowed.iter().map(|&cell| self.model.cells[cell])),
                bound.words()
            ),
        }
    }

    /// "r1c1 holds one stroke, and r1c2 and r1c3 hold 1 or 2". `subject` are the cells just named.
    pub fn result(&self, narrows: &[(usize, Range)], subject: &[usize]) -> String {
        let mut sorted = narrows.to_vec();
        sorted.sort_by_key(|&(cell, range)| (range.width(), range.low, cell));
        let clauses = sorted.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            let cells = list(alike.iter().map(|&(cell, _)| self.model.cells[cell]));
            let who = match (alike.len(), alike.len() == subject.len()) {
                (1, true) => "it holds".into(),
                (_, true) => "each holds".into(),
                (1, _) => format!("{cells} holds"),
                _ => format!("{cells} each hold"),
            };
            format!("{who} {}", strokes(alike[0].1))
        });
        clauses.collect::<Vec<_>>().join(", and ")
    }
}

/// Whether it goes without saying how these cells share out so many strokes.
fn is_evident(cells: &[usize], strokes: i64) -> bool {
    cells.len() == 1 || strokes == cells.len() as i64 || strokes == 3 * cells.len() as i64
}

fn counted(strokes: i64) -> String {
    format!("{strokes} stroke{}", if strokes == 1 { "" } else { "s" })
}

pub fn strokes(range: Range) -> String {
    match (range.low, range.high) {
        (1, 1) => "one stroke".into(),
        (2, 2) => "two strokes".into(),
        (3, 3) => "three strokes".into(),
        (low, high) => format!("{low} or {high}"),
    }
}
