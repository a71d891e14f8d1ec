//! Whole numbers as cells spell them.

/// The value of a run of digits, with or without a plus sign. Beyond `u64` it saturates.
#[inline]
pub fn unsigned(text: &[u8]) -> Option<u64> {
    let digits = text.strip_prefix(b"+").unwrap_or(text);
    let add = |value: u64, digit: &u8| {
        digit
            .is_ascii_digit()
            .then(|| value.saturating_mul(10).saturating_add((digit - b'0').into()))
    };
    digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())
}

/// The value of a cell that holds a whole number from 0 up.
pub fn whole(cell: &[u8]) -> Option<u64> {
    unsigned(without_zero_fraction(cell))
}

/// A whole number as a spreadsheet or a data frame may write it: `7`, `7.0` or `7.00`.
pub fn without_zero_fraction(text: &[u8]) -> &[u8] {
    // `7.000` could be seven thousand, so it stays as it is and is refused.
    let whole =
        [&b".0"[..], b".00", b",0", b",00"].iter().find_map(|zeros| text.strip_suffix(*zeros));
    whole.filter(|whole| whole.last().is_some_and(u8::is_ascii_digit)).unwrap_or(text)
}
