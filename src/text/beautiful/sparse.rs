//! Grids as a list of givens.

use std::io::Read;
use std::ops::{Range, RangeInclusive};

use super::cells::{self, DIALECT};
use crate::beautiful::{Given, Puzzle};
use crate::text::error::counted;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::numbers::{unsigned, whole};
use crate::text::table::{Above, Dialect};
use crate::text::{Note, ReadError};

const MAX: u64 = 10_000_000;

pub fn read<R: Read>(lines: &mut Lines<R>) -> Result<(Puzzle, Vec<Note>), ReadError> {
    let mut above = Above::new(Dialect { is_cell: |word| unsigned(word).is_some(), ..DIALECT });
    while above.skip_title(lines)? {}
    let [height, width, promised] = header(lines)?;

    // Each given with its line, which only a clash needs. Nothing is reserved on the header's word.
    let mut givens: Vec<(Given, u64)> = Vec::new();
    while let Some(line) = lines.next()? {
        let (mut position, mut taken) = ([0; 2], 0);
        line.try_fields(|field| {
            match taken % 3 {
                0 if line.cell(field.clone()).is_empty() => return Ok(()),
                0 if givens.len() as u64 == promised => {
                    return Err(line.expected(
                        field,
                        format_args!("the end of the input after {}", counted(promised, "given")),
                    ));
                }
                0 => position[0] = number(&line, field, "a row", 1..=height)?,
                1 => position[1] = number(&line, field, "a column", 1..=width)?,
                _ => {
                    let [row, col] = position.map(|from_one| from_one as u32 - 1);
                    givens.push((
                        Given { row, col, value: cells::given(&line, field)? },
                        line.number,
                    ));
                }
            }
            taken += 1;
            Ok(())
        })?;
        if taken % 3 != 0 {
            return Err(line.expected(line.span(), "three numbers, ROW COL VALUE"));
        }
    }
    if (givens.len() as u64) < promised {
        return Err(lines.ended(format!(
            "the input ends after {} of {promised}",
            counted(givens.len(), "given")
        )));
    }

    givens.sort_unstable_by_key(|&(given, line)| (given.row, given.col, line));
    let clashes = givens
        .windows(2)
        .filter(|pair| pair[0].0.cell() == pair[1].0.cell() && pair[0].0 != pair[1].0);
    if let Some(&[(first, first_line), (second, line)]) = clashes.min_by_key(|pair| pair[1].1) {
        let message = format!(
            "{} is given as {} here, but as {} on line {first_line}",
            first.cell(),
            second.value,
            first.value
        );
        return Err(ReadError::on_line(line, message));
    }
    let mut givens: Vec<_> = givens.into_iter().map(|(given, _)| given).collect();
    givens.dedup();
    givens.shrink_to_fit();
    Ok((Puzzle::from_sorted(height as usize, width as usize, givens), above.notes))
}

/// The numbers of rows, columns and givens, on one line or several.
fn header<R: Read>(lines: &mut Lines<R>) -> Result<[u64; 3], ReadError> {
    const PARTS: [(&str, u64); 3] =
        [("the number of rows", 1), ("the number of columns", 1), ("the number of givens", 0)];
    let (mut numbers, mut taken) = ([0; 3], 0);
    while taken < 3 {
        let Some(line) = lines.next()? else {
            return Err(lines.ended(format!("expected {}, but the input ends", PARTS[taken].0)));
        };
        line.try_fields(|field| {
            match PARTS.get(taken) {
                _ if line.cell(field.clone()).is_empty() => return Ok(()),
                Some(&(what, least)) => numbers[taken] = number(&line, field, what, least..=MAX)?,
                None => {
                    return Err(line.expected(field, "the line to end after the number of givens"));
                }
            }
            taken += 1;
            Ok(())
        })?;
    }
    Ok(numbers)
}

fn number(
    line: &Line,
    field: Range<usize>,
    what: &str,
    range: RangeInclusive<u64>,
) -> Result<u64, ReadError> {
    let number = whole(line.cell(field.clone())).filter(|number| range.contains(number));
    number.ok_or_else(|| {
        line.expected(field, format_args!("{what}, from {} to {}", range.start(), range.end()))
    })
}
