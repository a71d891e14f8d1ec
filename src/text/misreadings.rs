//! Signs that the figures of a table, though they read, are not what they were read as.

use foldhash::HashSet;

use crate::linear::table::{COLUMNS, Figures, NOUNS, ROWS, Totalling};

/// A row, and what is in doubt there.
type Sign = Option<(usize, String)>;

const SECOND_LABELS: &str = "the first column of figures has a number in every row and no total, \
                             so it could hold more labels; remove it, or write its total as `x`";
const SECOND_HEADER: &str = "below repeated or empty headings, these rising numbers could be more \
                             headings or counts; give each column one heading of its own";
const ONE_LINE: &str = "only one row or column of counts is left beside the headings and totals; part \
                        the cells with commas or tabs, and write no separator within a number";

/// The first column is given but for its total, which is left out while another is not.
pub fn second_labels(figures: &Figures) -> Sign {
    let (last, width) = (figures.entries.height() - 1, figures.entries.width());
    let (body, totals) = figures.entries.values().split_at(width * last);
    let are_labels = figures.axes[ROWS].grand_total() == Some(last)
        && width > 3
        && totals[1..width - 1].iter().any(|it| it.figure().is_some())
        && body.iter().step_by(width).all(|it| it.figure().is_some());
    are_labels.then(|| (0, SECOND_LABELS.into()))
}

/// A last line has an ordinary name, and so much is hidden that no figures show it to be a total.
pub fn unproven_total(figures: &Figures) -> Sign {
    let name = |axis: usize| Some(&figures.names[axis][figures.axes[axis].grand_total()?]);
    // Two whole lines of totals bear each other out.
    let corner = figures.corner().filter(|&it| figures.missing_totals().eq([it]));
    let is_shown = |cell| figures.entries[cell].figure().is_some() || Some(cell) == corner;
    let is_proven = |axis: usize| {
        let mut across =
            figures.equations().filter(|it| it.axis != axis).map(|it| figures.cells(it));
        across.any(|(parts, total)| parts.chain([total]).all(is_shown))
    };
    [ROWS, COLUMNS].into_iter().find_map(|axis| {
        let (own, noun) = (name(axis).filter(|it| !it.is_empty())?, NOUNS[axis]);
        let is_named = Totalling::of(&own.to_lowercase()) > Totalling::No || name(1 - axis) == Some(own);
        let why = format!(
            "the last {noun}, `{own}`, could hold totals or cells; call it `Total`, or add a {noun} \
             `Total` of `?`"
        );
        let row = if axis == ROWS { figures.entries.height() - 1 } else { 0 };
        (!is_named && !is_proven(axis)).then_some((row, why))
    })
}

/// A heading such as `% (n)` or `Mean (SD)` says that the figure before a bracket is no count.
pub fn no_counts(figures: &Figures) -> Sign {
    let says_so = |name: &&String| {
        ["%(", "(sd)"].iter().any(|it| name.to_lowercase().replace(' ', "").contains(it))
    };
    let name = figures.names.iter().flatten().find(says_so)?;
    let row = figures.names[ROWS].iter().position(|it| it == name).unwrap_or(0);
    Some((
        row,
        format!("under `{name}` the figure before a bracket is no count; keep only the counts"),
    ))
}

pub fn second_header(figures: &Figures) -> Sign {
    let inner = figures.axes[COLUMNS].inner();
    let headings = HashSet::from_iter(inner.clone().map(|it| &figures.names[COLUMNS][it][..]));
    let spans = headings != HashSet::from_iter([""])
        && (headings.len() < inner.clone().count() || headings.contains(""));
    let first = inner.map(|it| figures.entries.values()[it].figure());
    (spans && first.is_sorted_by(|a, b| a < b)).then(|| (0, SECOND_HEADER.into()))
}

pub fn one_line(figures: &Figures) -> Sign {
    figures.axes.iter().any(|it| it.inner_len() == 1).then(|| (0, ONE_LINE.into()))
}
