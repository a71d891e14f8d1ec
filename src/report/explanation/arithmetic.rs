//! The numbers and products of an explanation.

use std::fmt::{self, Display};

use crate::text::counted;

/// A longer number is shown by so many digits at each end.
const MAX_DIGITS: usize = 80;
const END_DIGITS: usize = 10;
/// A product of more than twice as many powers is shown by these at each end.
const END_POWERS: usize = 4;

/// Where the argument starts, with a cap or without.
pub const LEAST_IS_ZERO: &str = "\
Adding 1 to every x and taking 1 from every y changes no cell, so let the grid's least x be 0.
Then each grid has just one set of x and y. The cells of a row with x = 0 are the y, so no y is negative.";
pub const LEAST_CELL: &str =
    "In a part whose least cell is m, the least x and the least y add up to m.";

/// With the minus sign that the products have.
pub fn typeset(sum: impl Display) -> String {
    sum.to_string().replace('-', "−")
}

pub fn short(number: impl Display) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=MAX_DIGITS => digits,
        length => {
            let (head, tail) = (&digits[..END_DIGITS], &digits[length - END_DIGITS..]);
            format!("{head}…{tail} ({length} digits)")
        }
    }
}

pub fn joined(terms: impl Iterator<Item: Display>, sign: &str) -> String {
    terms.map(|term| term.to_string()).collect::<Vec<_>>().join(sign)
}

/// Writes `1·2·3·4 − 0·1·2·3 = 24` from the least cells. A summary sorts them, and has powers.
pub fn write_product(
    f: &mut fmt::Formatter<'_>,
    mut least: Vec<i64>,
    is_summary: bool,
    count: &str,
) -> fmt::Result {
    if is_summary {
        least.sort_unstable();
    }
    let powers = || least.chunk_by(|one, next| is_summary && one == next);
    let all = powers().count();
    let hidden =
        if is_summary && all > 2 * END_POWERS { END_POWERS..all - END_POWERS } else { 0..0 };
    let product = |extra: i64| {
        let factors = powers().enumerate().filter_map(|(index, equal)| match equal.len() {
            _ if hidden.contains(&index) => (index == hidden.start).then(|| "…".into()),
            1 => Some((equal[0] + extra).to_string()),
            times => Some(format!("{}^{times}", equal[0] + extra)),
        });
        joined(factors, "·")
    };
    write!(f, "  {} − {} = {count}", product(1), product(0))?;
    match powers().take(hidden.end).skip(hidden.start).map(<[_]>::len).sum() {
        0usize => Ok(()),
        parts => write!(
            f,
            "\n\nThe factors are in rising order, and the dots stand for {}.",
            counted(parts, "part")
        ),
    }
}
