//! LattE's format: `m d+1`, m rows `b -A` for Ax <= b, then `linearity` and `nonnegative` lists.

use std::io::Read;
use std::ops::{Range, RangeInclusive};

use super::tokens::MAX_CONSTANT;
use crate::difference::{Edge, MAX_LINES, MAX_VARIABLES, System};
use crate::text::ReadError;
use crate::text::error::counted;
use crate::text::line::Line;
use crate::text::lines::Lines;

pub fn read<R: Read>(lines: &mut Lines<R>) -> Result<System, ReadError> {
    let Some(line) = lines.next()? else {
        return Err(lines.ended("expected `m d+1`, but the input is empty"));
    };
    let [ref rows, ref columns] = words(&line)[..] else {
        return Err(line.expected(
            line.span(),
            "`m d+1`: the number of rows, and the number of variables plus one",
        ));
    };
    let rows = integer(&line, rows, "the number of rows", 0..=MAX_LINES as i64)? as usize;
    let variables =
        integer(&line, columns, "the number of variables plus one", 2..=MAX_VARIABLES as i64 + 1)?
            as usize
            - 1;
    let mut system = System::default();
    for index in 1..=variables {
        system
            .add_variable(&format!("x{index}"))
            .map_err(|error| line.error(line.span(), error.to_string()))?;
    }
    for done in 0..rows {
        let Some(line) = lines.next()? else {
            return Err(
                lines.ended(format!("the input ends after {} of {rows}", counted(done, "row")))
            );
        };
        system.edges.push(read_row(&line, variables)?);
    }
    read_lists(lines, &mut system)?;
    Ok(system)
}

fn read_row(line: &Line, variables: usize) -> Result<Edge, ReadError> {
    let words = words(line);
    if words.len() != variables + 1 {
        return Err(line.error(
            line.span(),
            format!("expected {} numbers in this row, found {}", variables + 1, words.len()),
        ));
    }
    let weight = integer(line, &words[0], "a constant", -MAX_CONSTANT..=MAX_CONSTANT)?;
    let mut row = Edge { left: 0, right: 0, weight, line: line.number };
    for (word, node) in words[1..].iter().zip(1..) {
        match integer(line, word, "a difference constraint's coefficient", -1..=1)? {
            0 => {}
            -1 if row.left == 0 => row.left = node,
            1 if row.right == 0 => row.right = node,
            _ => {
                return Err(line.error(
                    word.clone(),
                    "this row is no difference constraint: it may hold one 1 and one -1",
                ));
            }
        }
    }
    Ok(row)
}

/// Each list is a keyword, a length and that many numbers, over any number of lines.
fn read_lists<R: Read>(lines: &mut Lines<R>, system: &mut System) -> Result<(), ReadError> {
    let (rows, variables) = (system.edges.len() as i64, system.names().len() as i64);
    // Whether the open list is of rows, and how many numbers it still lacks once its length is
    // read.
    let mut open: Option<(bool, Option<i64>)> = None;
    while let Some(line) = lines.next()? {
        for word in words(&line) {
            open = match (open, line.cell(word.clone())) {
                (None, b"linearity") => Some((true, None)),
                (None, b"nonnegative") => Some((false, None)),
                (None, _) => {
                    return Err(line.expected(
                        word,
                        "`linearity`, `nonnegative` or the end, after the last row",
                    ));
                }
                (Some((of_rows, None)), _) => Some((
                    of_rows,
                    Some(integer(
                        &line,
                        &word,
                        "the length of the list",
                        0..=if of_rows { rows } else { variables },
                    )?),
                )),
                (Some((of_rows, Some(lacking))), _) => {
                    let constraint = if of_rows {
                        let row =
                            system.edges[integer(&line, &word, "a row", 1..=rows)? as usize - 1];
                        Edge { left: row.right, right: row.left, weight: -row.weight, ..row }
                    } else {
                        let right = integer(&line, &word, "a variable", 1..=variables)? as u32;
                        Edge { left: 0, right, weight: 0, line: line.number }
                    };
                    system.push(constraint).map_err(|error| line.error(word, error.to_string()))?;
                    Some((of_rows, Some(lacking - 1)))
                }
            }
            .filter(|&(_, lacking)| lacking != Some(0));
        }
    }
    open.map_or(Ok(()), |_| Err(lines.ended("the input ends before its last list does")))
}

fn words(line: &Line) -> Vec<Range<usize>> {
    let mut words = line.fields(usize::MAX);
    words.truncate(words.iter().rposition(|word| !word.is_empty()).map_or(0, |last| last + 1));
    words
}

fn integer(
    line: &Line,
    word: &Range<usize>,
    what: &str,
    range: RangeInclusive<i64>,
) -> Result<i64, ReadError> {
    let number =
        str::from_utf8(line.cell(word.clone())).ok().and_then(|digits| digits.parse().ok());
    let expected = || {
        line.expected(
            word.clone(),
            format_args!("{what}, from {} to {}", range.start(), range.end()),
        )
    };
    number.filter(|number| range.contains(number)).ok_or_else(expected)
}
