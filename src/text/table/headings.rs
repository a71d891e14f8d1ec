//! Whether a first row with numbers is a header, and whether the first column names the rows.

use foldhash::HashSet;

use super::family::{Dialect, Extent};
use super::style::Style;
use super::survey::Survey;
use super::title::{Corner, Header, are_headings};
use super::word::{Word, counting};
use crate::text::Doubt;
use crate::text::line::Separator;

/// Whether the first row is a header. `title` is a line above it that could be one too.
pub fn is_header(
    survey: &Survey,
    title: Option<&Header>,
    dialect: &Dialect,
) -> Result<bool, Doubt> {
    if title.is_some_and(|header| header.corner != Corner::Prose) {
        return Ok(false);
    }
    match (dialect.told.header, judge_first_row(survey, title.is_some(), dialect), dialect.shape) {
        (Some(told), found, _) => Ok(told && (title.is_none() || found != Ok(false))),
        (_, Err(_), Some((height, _))) => Ok(survey.filled().count() == height + 1),
        (_, found, _) => found,
    }
}

fn judge_first_row(survey: &Survey, has_title: bool, dialect: &Dialect) -> Result<bool, Doubt> {
    let (span, has_totals) = (survey.span(), dialect.has_totals());
    let mut rows = survey.filled();
    // Reading them shows what is wrong with rows of different lengths.
    let Some((first, _)) = rows.next().zip(rows.next()).filter(|(a, b)| a.cells == b.cells) else {
        return Ok(false);
    };
    let Some(&corner) = survey.opening.get(span.start).filter(|_| !survey.is_packed()) else {
        return Ok(false);
    };
    let column = Vec::from_iter(survey.column().skip(1));
    let has_names = are_names(&column, has_totals);
    let has_corner = corner.is_stray() || corner == Word::Empty || (has_names && has_totals);
    let rest = &survey.opening[span.start + usize::from(has_corner)..];
    let numbers = Vec::from_iter(rest.iter().filter_map(|word| word.number()));
    let (height, width) = (column.len() as u64, span.len() as u64);
    let is_square = height + 1 == width && !has_totals;

    let is_size = numbers == [height, width] || (numbers == [width] && height == width);
    let is_size = is_size && first.used == numbers.len() && width > 1 && !is_square;
    let is_lone_name = has_names && first.filled == 1 && corner.is_stray();
    if dialect.extent == Extent::Paragraph && (is_size || is_lone_name) {
        return Err(Doubt::Header);
    }
    // A row has a blank or a typo, or adds up. Only the totals may lack their heading.
    let has_blank = rest.iter().any(|word| word.number().is_none() && !word.is_text())
        || first.used + usize::from(has_totals) < span.end;
    let adds_up = numbers.split_last().is_some_and(|(&total, parts)| total == sum(parts));
    if has_blank || (has_totals && first.used == span.end && adds_up) {
        return Ok(false);
    }
    let has_word = survey.opening.iter().any(|word| word.is_text());
    let rises = numbers.is_sorted_by(|a, b| a < b);
    let is_heading = are_headings(&numbers) || (has_totals && has_corner && rises);
    let numbered = counting(column.clone());
    let is_spaced = first.separator == Separator::Space;
    // Years, or integers above floats.
    let is_unlike_rows = numbers.first() > Some(&1)
        || (!first.has_float && survey.filled().any(|row| row.has_float));
    let has_codes = are_codes(&column, has_totals);
    match dialect.extent {
        // Such as `#,1,2` above numbered rows.
        _ if is_heading && corner.is_stray() && numbered > 1 => Ok(true),
        _ if is_heading && has_corner && survey.is_underlined && (has_names || numbered > 1) => {
            Ok(true)
        }
        Extent::Square { .. } if !has_corner => {
            Ok((is_heading || has_word) && survey.paragraph() % span.len() == 1)
        }
        Extent::Square { .. } => {
            // As on a chessboard, the rows may be numbered from below.
            let from_below = counting(column.iter().take(rest.len()).rev().copied());
            let is_numbered = numbered.max(from_below) >= rest.len().max(3);
            Ok(has_word || (is_heading && (has_names || is_numbered)))
        }
        // The title may be the header, and this the first name.
        _ if has_names && has_title && is_spaced => doubt_if(is_heading, Doubt::Header),
        _ if has_names && has_corner => {
            // `North,1,2,3` is as good a row as any.
            let is_sure = is_unlike_rows || has_totals || !corner.is_stray() || corner.is_corner();
            (is_heading && is_sure).then_some(true).ok_or(Doubt::Header)
        }
        _ if has_word => Ok(is_heading || (rises && (!is_square || has_codes))),
        _ if corner.is_stray() || !(is_heading || (rises && numbers.len() > 1)) => Ok(false),
        _ if has_corner => {
            let is_drawn = is_heading && survey.style.has_walls();
            doubt_if(is_drawn || survey.is_underlined || has_codes, Doubt::Headings)
        }
        _ if !is_heading => doubt_if(survey.is_underlined, Doubt::Header),
        _ => {
            // pandas writes commas, and many a small grid starts with `0 1` or `1 2`.
            let is_telling = width > 2 || numbers[0] == 0;
            let is_open =
                has_totals || (numbers[0] == 0 && !is_spaced) || (is_telling && height == width);
            let is_drawn = is_telling && survey.style.has_walls();
            doubt_if(is_drawn || is_unlike_rows || (is_open && !is_square), Doubt::Header)
        }
    }
}

/// Without the doubt, they are cells.
fn doubt_if(is_open: bool, doubt: Doubt) -> Result<bool, Doubt> {
    if is_open { Err(doubt) } else { Ok(false) }
}

/// Whether the first column that is not empty names the rows.
pub fn has_names(
    survey: &Survey,
    header: Option<&Header>,
    dialect: &Dialect,
) -> Result<bool, Doubt> {
    if let Some(told) = dialect.told.row_names {
        return Ok(told);
    }
    let (span, has_totals) = (survey.span(), dialect.has_totals());
    let column = Vec::from_iter(survey.column());
    let codes = &column[..column.len().saturating_sub(has_totals.into())];
    let is_numbered = !codes.is_empty() && counting(codes.to_vec()) == codes.len();
    let lacks_heading = header.is_some_and(|header| header.columns.first() > Some(&span.start));
    let corner = header.map(|header| if lacks_heading { Corner::Vacant } else { header.corner });
    let is_sure = corner == Some(Corner::Vacant)
        || (corner == Some(Corner::Apart) && is_numbered)
        || (are_names(&column, has_totals) && (column.len() > 1 || header.is_some()));
    let rises = codes.is_sorted_by_key(|word| word.number());
    let could_be_codes = match corner {
        _ if survey.is_packed() || span.len() < 2 => return Ok(false),
        _ if is_sure => return Ok(true),
        _ if dialect.is_square() => return Ok(survey.numbered_side().is_some()),
        Some(Corner::InSeries) => false,
        // Two numbers often rise by accident.
        Some(Corner::Prose) if header.is_some_and(|it| it.is_caption) => {
            is_numbered || (rises && codes.len() > 2)
        }
        Some(_) => rises || column.last() != Some(&Word::Blank),
        // As in `1 | 2 ? ?`.
        None if survey.style == Style::Boxed && is_numbered => true,
        None => has_totals && rises && column.last() == Some(&Word::Empty),
    };
    let is_open = could_be_codes && span.len() > 2 && are_codes(&column, has_totals);
    match dialect.shape {
        Some((_, width)) => Ok(is_open && span.len() == width + 1),
        None => doubt_if(is_open, Doubt::RowNames),
    }
}

/// Whether a column holds different words. The row of totals may lack its name, or have the only word.
fn are_names(column: &[Word], has_totals: bool) -> bool {
    match column {
        [.., last] if has_totals && last.is_total() => true,
        [others @ .., last] if has_totals && last.is_text() => {
            !others.iter().any(|it| matches!(it, Word::Blank | Word::Empty))
        }
        [others @ .., Word::Empty] if has_totals => are_names(others, false),
        [only] => only.could_be_name(),
        _ => column.iter().all(|it| it.could_be_name()) && column.iter().any(|&it| it != column[0]),
    }
}

/// Whether a column has a different number in each row, and not their sum as its total.
fn are_codes(column: &[Word], has_totals: bool) -> bool {
    let (codes, total) = column.split_at(column.len().saturating_sub(has_totals.into()));
    let numbers = Vec::from_iter(codes.iter().filter_map(|word| word.number()));
    let are_different = HashSet::from_iter(&numbers).len() == codes.len();
    // 1 and 2 add up to 3 by accident.
    let adds_up =
        total == [Word::Number(sum(&numbers))] && counting(column.to_vec()) < column.len();
    codes.len() > 1 && are_different && !adds_up
}

fn sum(numbers: &[u64]) -> u64 {
    numbers.iter().fold(0, |sum, &number| sum.saturating_add(number))
}
