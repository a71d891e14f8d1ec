//! Numbers as constraints spell them: `1_000_000`, `1e9`, `2.5e3` or `7.0`.

/// The length of the number at the start of `text`, and its value or what should stand there.
/// The value is `None` if it is too large for the type.
pub fn scan(text: &str) -> (usize, Result<Option<i128>, &'static str>) {
    let whole = digits(text);
    let fraction = text[whole.len()..].strip_prefix('.').map_or("", digits);
    let mut length = whole.len() + fraction.len() + usize::from(!fraction.is_empty());
    let exponent = exponent(&text[length..]);
    length += exponent.map_or(0, |(length, _)| length);
    if let Some(group) = text[length..].strip_prefix(',').map(digits)
        && (group.len(), length) == (3, whole.len().min(3))
    {
        let what = "a number without commas, or a space after the comma between two constraints";
        return (length + 4, Err(what));
    }
    if exponent.is_none() && fraction.len() > 2 {
        // `7.000` could be seven thousand.
        return (length, Err("a whole number, without a fraction or separators"));
    }
    let fraction = fraction.trim_end_matches('0');
    let shift = exponent.map_or(0, |(_, exponent)| exponent).saturating_sub(fraction.len() as i64);
    let Ok(shift) = u32::try_from(shift.min(u32::MAX.into())) else {
        return (length, Err("a whole number"));
    };
    let append = |value: i128, digit: u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
    let value =
        whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit).try_fold(0, append);
    (length, Ok(value.and_then(|value| value.checked_mul(10i128.checked_pow(shift)?))))
}

/// The digits at the start of `text`, with single underscores between them.
fn digits(text: &str) -> &str {
    let bytes = text.as_bytes();
    let is_part = |at: usize| match bytes[at] {
        b'_' => at > 0 && bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
        byte => byte.is_ascii_digit(),
    };
    &text[..(0..bytes.len()).take_while(|&at| is_part(at)).count()]
}

/// The length and value of an exponent such as `e9` or `E+09`.
fn exponent(text: &str) -> Option<(usize, i64)> {
    let signed = text.strip_prefix(['e', 'E'])?;
    let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    let rest = unsigned.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let number = &signed[..signed.len() - rest.len()];
    (rest.len() < unsigned.len()).then(|| (1 + number.len(), number.parse().unwrap_or(i64::MAX)))
}
