//! The names of variables: a word, and subscripts such as `[3]`, `(1,2)` or `_{4}`.

use std::borrow::Cow;

/// With an argument these are no names, as their meaning would be lost in silence.
const FUNCTIONS: [&str; 20] = [
    "abs", "ceil", "cos", "exists", "exp", "floor", "gcd", "lcm", "ln", "log", "max", "min", "mod",
    "not", "pow", "round", "sign", "sin", "sqrt", "sum",
];

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The length in bytes of the name at the start of `text`. Spaces may stand around a subscript.
pub fn length(text: &str) -> usize {
    if !text.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        return 0;
    }
    let mut rest = text.trim_start_matches(is_in_word);
    let word = &text[..text.len() - rest.len()];
    loop {
        let closer = match rest.bytes().next() {
            Some(b'[') => ']',
            Some(b'(') if !is_keyword(word) => ')',
            Some(b'{') if text[..text.len() - rest.len()].ends_with('_') => '}',
            _ => break,
        };
        match rest[1..].split_once(closer) {
            Some((inside, after)) if inside.split(',').all(is_subscript) => rest = after,
            _ => break,
        }
    }
    text.len() - rest.len()
}

fn is_keyword(word: &str) -> bool {
    FUNCTIONS.iter().chain(&["and", "or"]).any(|keyword| word.eq_ignore_ascii_case(keyword))
}

fn is_subscript(text: &str) -> bool {
    let word = text.trim_matches(' ').trim_start_matches('-');
    !word.is_empty() && word.chars().all(is_in_word)
}

pub fn is_valid(name: &str) -> bool {
    !name.is_empty() && length(name) == name.len() && !name.contains(' ')
}

/// What all spellings of a name share. As in LaTeX, `x_{1}` is `x_1`.
pub fn key(name: &str) -> Cow<'_, str> {
    match name.split_once('{').and_then(|(stem, rest)| Some((stem, rest.split_once('}')?))) {
        Some((stem, (inside, after))) if inside.chars().all(is_in_word) => {
            [stem, inside, after].concat().into()
        }
        _ => name.into(),
    }
}

/// The words in a name's parentheses. If one is a name too, `h(i)` is meant as many variables, or
/// as a function.
pub fn arguments(name: &str) -> impl Iterator<Item = &str> {
    let lists = name.split('(').skip(1).filter_map(|rest| rest.split(')').next());
    let words = lists.flat_map(|list| list.split(',')).map(|word| word.trim_start_matches('-'));
    words.filter(|word| is_valid(word))
}
