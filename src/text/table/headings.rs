//! Whether a first row with numbers is a header, and whether the first column names the rows.

use foldhash::HashSet;

use super::family::{Dialect, Extent};
use super::style::Style;
use super::survey::Survey;
use super::title::{Corner, Header, YEARS, are_headings};
use super::word::{Word, counting, rise};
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
    let (is_table, has_names) = (dialect.is_table(), are_names(&column, dialect));
    let has_corner = corner.is_stray() || corner == Word::Empty || (has_names && is_table);
    let rest = &survey.opening[span.start + usize::from(has_corner)..];
    let numbers = Vec::from_iter(rest.iter().filter_map(|word| word.number()));
    let (height, width) = (column.len() as u64, span.len() as u64);
    let is_square = height + 1 == width && !has_totals;

    let is_size = numbers == [height, width] || (numbers == [width] && height == width);
    let is_size = is_size && first.used == numbers.len() && width > 1 && !is_square;
    let is_lone_name = has_names && first.filled == 1 && corner.is_stray();
    if !dialect.is_square() && !has_totals && (is_size || is_lone_name) {
        return Err(Doubt::Header);
    }
    // A row has a blank or a typo, or adds up. Only the totals may lack their heading.
    let takes_slips = dialect.extent == Extent::Counts && has_names;
    let is_label =
        |word: &Word| word.ends().is_some() || word.is_text() || (takes_slips && word.is_stray());
    let has_blank = !rest.iter().all(is_label) || first.used + usize::from(has_totals) < span.end;
    let (rises, has_bounds) = (rise(rest), rest.iter().any(|word| word.is_bound()));
    let are_classes = rises && numbers.is_empty();
    if has_blank || (has_totals && first.used == span.end && adds_up(rest, dialect) && !are_classes)
    {
        return Ok(false);
    }
    if is_table
        && has_names
        && let Some(found) = judge_named_row(survey, corner, rest, dialect)
    {
        return found;
    }
    if dialect.extent == Extent::Counts && corner == Word::Empty && !has_names {
        return Err(Doubt::Headings);
    }
    let has_word = survey.opening.iter().any(|word| word.is_text());
    let is_heading = are_headings(&numbers) || (has_totals && has_corner && rises);
    let numbered = counting(column.clone());
    let is_spaced = first.separator == Separator::Space;
    // Years, or integers above floats.
    let is_unlike_rows = numbers.first() > Some(&1)
        || (!first.has_float && survey.filled().any(|row| row.has_float));
    let has_codes = are_codes(&column, dialect);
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
        _ if has_bounds => doubt_if(are_classes, Doubt::Header),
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

/// What only a table tells of its first row, above rows with names.
fn judge_named_row(
    survey: &Survey,
    corner: Word,
    rest: &[Word],
    dialect: &Dialect,
) -> Option<Result<bool, Doubt>> {
    let numbers = Vec::from_iter(rest.iter().filter_map(|word| word.number()));
    // One row of counts below a header would leave nothing to compare.
    let could_head = survey.filled().count() > 2;
    let are_classes = rise(rest) && rest.iter().any(|word| word.is_bound());
    Some(match dialect.extent {
        _ if rest.iter().any(|word| word.is_text()) => return None,
        _ if corner.is_total() => Ok(false),
        Extent::Totals if survey.span().len() == 2 => {
            doubt_if(numbers.iter().any(|it| YEARS.contains(it)), Doubt::Header)
        }
        Extent::Totals => return None,
        _ if corner == Word::Empty || (could_head && are_classes) => Ok(true),
        _ if could_head && numbers.len() == rest.len() && are_headings(&numbers) => return None,
        _ => doubt_if(could_head || are_headings(&numbers), Doubt::Header),
    })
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
        || (are_names(&column, dialect) && (column.len() > 1 || header.is_some()));
    let rises = codes.is_sorted_by_key(|word| word.ends());
    let could_be_codes = match corner {
        _ if survey.is_packed() || span.len() < 2 => return Ok(false),
        _ if is_sure => return Ok(true),
        _ if dialect.is_square() => return Ok(survey.numbered_side().is_some()),
        Some(Corner::InSeries) => false,
        _ if !has_totals
            && header.is_some_and(|it| it.has_totals)
            && adds_up(&survey.opening[span.start..], dialect) =>
        {
            false
        }
        // Two numbers often rise by accident.
        Some(Corner::Prose) if header.is_some_and(|it| it.is_caption) => {
            is_numbered || (rises && codes.len() > 2)
        }
        Some(_) => rises || column.last() != Some(&Word::Blank),
        // As in `1 | 2 ? ?`.
        None if survey.style == Style::Boxed && is_numbered => true,
        None => has_totals && rises && column.last() == Some(&Word::Empty),
    };
    let is_open = could_be_codes && (span.len() > 2 || has_totals) && are_codes(&column, dialect);
    match dialect.shape {
        Some((_, width)) => Ok(is_open && span.len() == width + 1),
        None => doubt_if(is_open, Doubt::RowNames),
    }
}

/// Whether a column holds different words. The row of totals may lack its name, or have the only word.
fn are_names(column: &[Word], dialect: &Dialect) -> bool {
    let is_table = dialect.is_table();
    // No count is a bound, so there it is a class such as `18-24`, beside which `65+` is no slip.
    let has_classes = dialect.extent == Extent::Counts && column.iter().any(|it| it.is_bound());
    let differ = |column: &[Word]| match column {
        [only] => only.could_be_name(),
        _ => column.iter().all(|it| it.could_be_name()) && column.iter().any(|&it| it != column[0]),
    };
    match column {
        [end, ..] | [.., end] if is_table && end.is_total() => true,
        [others @ .., last] if dialect.has_totals() && last.is_text() => {
            !others.iter().any(|it| matches!(it, Word::Blank | Word::Empty))
        }
        _ if has_classes && column.iter().all(|it| it.number().is_none()) => true,
        [others @ .., Word::Empty] if is_table => differ(others),
        _ => differ(column),
    }
}

/// Whether a column has a different number or class in each row, and not their sum as its total.
fn are_codes(column: &[Word], dialect: &Dialect) -> bool {
    let codes = &column[..column.len().saturating_sub(dialect.has_totals().into())];
    let is_code =
        |it: &&Word| it.ends().is_some() || (dialect.extent == Extent::Counts && it.is_stray());
    let are_different = HashSet::from_iter(codes.iter().filter(is_code)).len() == codes.len();
    // 1 and 2 add up to 3 by accident.
    let adds_up = dialect.has_totals()
        && adds_up(column, dialect)
        && counting(column.to_vec()) < column.len();
    codes.len() > 1 && are_different && !adds_up
}

/// Whether the last of some cells can be the total of the others.
fn adds_up(words: &[Word], dialect: &Dialect) -> bool {
    let ends = Option::<Vec<_>>::from_iter(words.iter().map(|word| word.ends()));
    let Some([parts @ .., [low, high]]) = ends.as_deref() else { return false };
    let sum = |side: usize| parts.iter().map(|it| u128::from(it[side])).sum::<u128>();
    let slack = u128::from(dialect.told.rounding() / 2) * words.len() as u128;
    sum(0) <= u128::from(*high) + slack && u128::from(*low) <= sum(1) + slack
}
