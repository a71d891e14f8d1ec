//! The argument under a cap that excludes some completions.

use std::fmt;

use dashu_int::UBig;

use super::arithmetic::{LEAST_CELL, LEAST_IS_ZERO, joined, short};
use super::drawing::{letter, write_table};
use crate::Count;
use crate::beautiful::{Explanation, Layer, Line, Puzzle};

pub fn write(
    f: &mut fmt::Formatter<'_>,
    puzzle: &Puzzle,
    explanation: &Explanation,
    [first, last]: [i64; 2],
    uncapped: &Count,
    count: &str,
) -> fmt::Result {
    let max = puzzle.max().expect("it is capped");
    match uncapped {
        Count::Infinite => writeln!(
            f,
            "Without the cap of {max} there would be infinitely many, as a row or column has no given."
        ),
        finite => writeln!(f, "Without the cap of {max} there would be {}.", short(finite)),
    }?;
    writeln!(
        f,
        "The cap ties the parts together, so no single product gives the count.\n\n\
         {LEAST_IS_ZERO}\n\
         Sort the grids by their greatest x, called t, which is at least {first} and at most {last}.\n\
         The greatest cell is t plus the greatest y, so every x lies from 0 to t and every y from 0 to {max} − t."
    )?;
    if explanation.parts().next().is_some() {
        writeln!(
            f,
            "{LEAST_CELL}\n\
             Call that least x the part's s. Its least y is m − s, and s fixes the whole part.\n\
             For each t, the bounds on its x and y leave s a range."
        )?;
    }
    if !explanation.layers.is_empty() {
        for (index, part) in explanation.parts().enumerate() {
            let [rows, columns] = part.spreads();
            let x = if rows == 0 { "s".into() } else { format!("s + {rows}") };
            let y = part.least().value() + columns;
            writeln!(
                f,
                "In part {}, the greatest x is {x} and the greatest y is {y} − s.",
                letter(index)
            )?;
        }
    }
    if matches!(uncapped, Count::Infinite) {
        f.write_str(
            "A row without a given may have any x within those bounds, and such a column any y.\n",
        )?;
    }
    f.write_str(
        "The product of the ranges' sizes counts the choices, but some x must be 0 and some x must be t.\n\
         So take away the choices with no x at 0 and those with none at t, and add back those with neither",
    )?;
    if explanation.layers.is_empty() {
        return write!(
            f,
            ".\nWith so many factors the products are not shown. Their sum over all t is {count}."
        );
    }
    f.write_str(".\nFor each t, the table has those ranges, which include both ends, and the four products:\n")?;
    write_layers(f, explanation, &free_lines(puzzle), last)
}

/// Rows first.
fn free_lines(puzzle: &Puzzle) -> Vec<Line> {
    let (mut rows, mut columns) = (vec![true; puzzle.height()], vec![true; puzzle.width()]);
    puzzle.givens().for_each(|(cell, _)| (rows[cell.row], columns[cell.col]) = (false, false));
    let rows = (0..rows.len()).filter(|&row| rows[row]).map(Line::Row);
    rows.chain((0..columns.len()).filter(|&col| columns[col]).map(Line::Col)).collect()
}

/// Writes each layer's ranges and products, and their sum. `last` is the greatest top.
fn write_layers(
    f: &mut fmt::Formatter<'_>,
    explanation: &Explanation,
    free: &[Line],
    last: i64,
) -> fmt::Result {
    let Explanation { layers, count: Count::Finite(count), .. } = explanation else {
        unreachable!("a cap makes the count finite")
    };
    let parts = (0..explanation.parts().count()).map(|part| letter(part).to_string());
    let names = parts.chain(free.iter().map(Line::to_string));
    let row = |Layer { top, choices, count }: &Layer| {
        let ranges = choices.iter().map(|(range, _)| format!("{}..{}", range.start(), range.end()));
        let [all, no_zero, no_top, neither] =
            [0, 1, 2, 3].map(|which| joined(choices.iter().map(|(_, sizes)| sizes[which]), "·"));
        let sum = format!("{all} − {no_zero} − {no_top} + {neither} = {count}");
        [top.to_string()].into_iter().chain(ranges).chain([sum]).collect()
    };
    let heading = ["t".into()].into_iter().chain(names).chain(["grids".into()]).collect();
    write_table(f, &Vec::from_iter([heading].into_iter().chain(layers.iter().map(row))), "  ")?;

    let mut terms: Vec<_> = layers.iter().map(|layer| layer.count.0.clone()).collect();
    let shown = layers.last().expect("a completion lies in a layer").top;
    f.write_str("\n\n")?;
    if shown < last {
        let rest = &count.0 - terms.iter().sum::<UBig>();
        writeln!(f, "In the same way, all t above {shown} give {rest} more.")?;
        terms.push(rest);
    }
    match &terms[..] {
        [_] => write!(f, "No other t is possible, so the count is {count}."),
        _ => write!(f, "In all, that is {} = {count}.", joined(terms.iter(), " + ")),
    }
}
