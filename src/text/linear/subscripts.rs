//! Finds a name that would be one more variable by mistake, such as `x_i`, `x` or `x1` beside `x_1`.

use foldhash::{HashMap, HashSet};

use super::sum::{PARAMETER, Term};
use crate::text::ReadError;
use crate::text::error::shown;

/// Each keeps an error ready, so only the first are watched.
const MAX_INDEXED: usize = 10_000;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";

const POWER: &str = "looks like a power, which is not linear; if it is a name, write a subscript";
const RESPELLED: &str = "is another spelling of an earlier name, so it would be one more \
                         variable; spell both alike, or rename one";
const VECTOR: &str = "shares no constraint with another variable, so it could stand for all the \
                      names that number it; write the constraint for each, or rename it";

#[derive(Default)]
pub struct Subscripts {
    /// How many names with numbers for subscripts have each pattern.
    numbered: HashMap<String, usize>,
    /// The plain spellings of those names.
    spellings: HashSet<String>,
    /// The patterns of the names with an index, each with its error.
    indexed: Vec<(String, ReadError)>,
    /// The same for the variables of one letter that are so far only bounded.
    letters: HashMap<u32, (String, ReadError)>,
}

impl Subscripts {
    /// Takes a new variable.
    pub fn add(
        &mut self,
        variable: u32,
        name: &str,
        error: impl Fn(String) -> ReadError,
    ) -> Result<(), ReadError> {
        let refusal = |cause: &str| error(format!("`{}` {cause}", shown(name.as_bytes())));
        if !name.is_ascii() && name.contains(|it| SUPERSCRIPTS.contains(it)) {
            return Err(refusal(POWER));
        }
        let (pattern, has_index) = pattern(name);
        if has_index && self.indexed.len() < MAX_INDEXED {
            let message = format!(
                "nothing binds the subscript of `{}`, so it would be one more variable; write the \
                 constraint for each number, or rename it",
                shown(name.as_bytes())
            );
            self.indexed.push((pattern, error(message)));
        } else if !has_index && pattern.contains('#') {
            *self.numbered.entry(pattern).or_default() += 1;
            if !self.spellings.insert(plain_spelling(name)) {
                return Err(refusal(RESPELLED));
            }
        } else if name.len() == 1 {
            self.letters.insert(variable, (pattern + " #", refusal(VECTOR)));
        }
        Ok(())
    }

    /// Takes the terms of a constraint.
    pub fn link(&mut self, terms: &[Term]) {
        if !self.letters.is_empty() && terms.get(1).is_some_and(|term| term.0 != PARAMETER) {
            terms.iter().for_each(|&(variable, _)| self.accept(variable));
        }
    }

    /// Records that a variable is meant as one of its own.
    pub fn accept(&mut self, variable: u32) {
        self.letters.remove(&variable);
    }

    pub fn expect_bound(&self) -> Result<(), ReadError> {
        let count = |pattern: &str| self.numbered.get(pattern).copied().unwrap_or(0);
        let unbound = self.indexed.iter().find(|(pattern, _)| count(pattern) > 0);
        let is_vector = |pattern: &str| count(pattern) + count(&format!("{pattern} #")) > 1;
        let vectors = self.letters.values().filter(|(pattern, _)| is_vector(pattern));
        let vector = vectors.min_by_key(|(_, error)| (error.line(), error.column()));
        unbound.or(vector).map_or(Ok(()), |(_, error)| Err(error.clone()))
    }
}

/// What `x1`, `x_1`, `x[1]` and `x₁` share, but not `x[-1]` or `_x1`.
fn plain_spelling(name: &str) -> String {
    let mut plain = String::with_capacity(name.len() + 1);
    let (mut previous, mut is_parted) = ('_', false);
    for (at, symbol) in name.char_indices() {
        if "_[](){},".contains(symbol) && at > 0 && !(symbol == '_' && at + 1 == name.len()) {
            is_parted = true;
            continue;
        }
        if std::mem::take(&mut is_parted) || (symbol.is_numeric() && previous.is_alphabetic()) {
            plain.push(' ');
        }
        let digit = SUBSCRIPTS.chars().zip('0'..).find(|&(lowered, _)| lowered == symbol);
        plain.push(digit.map_or(symbol, |(_, digit)| digit));
        previous = symbol;
    }
    plain
}

/// A name with `#` for each subscript that is a number or an index, and whether one is an index.
fn pattern(name: &str) -> (String, bool) {
    let mut parts = name.split(|it: char| !it.is_alphanumeric()).filter(|part| !part.is_empty());
    let word = parts.next().unwrap_or_default();
    // As in `xi`, `xij` and `xₖ`, but not `hi` or `pi`.
    let is_short = word.starts_with(['a', 'b', 'c', 'x', 'y', 'z'])
        && ["i", "j", "k", "ij", "ijk"].contains(&&word[1..]);
    let stem =
        if is_short { &word[..1] } else { word.trim_end_matches(['ᵢ', 'ⱼ', 'ₖ', 'ₙ']) };
    let stem = Some(stem).filter(|stem| (1..word.len()).contains(&stem.len()));
    let mut has_index = stem.is_some();
    let stem = stem.unwrap_or(word.trim_end_matches(char::is_numeric));
    let mut pattern = String::from(stem) + if stem.len() < word.len() { " #" } else { "" };
    for part in parts {
        let is_number = part.chars().all(char::is_numeric);
        let is_index = !is_number && (part.chars().count() == 1 || ["ij", "ijk"].contains(&part));
        pattern.extend([" ", if is_number || is_index { "#" } else { part }]);
        has_index |= is_index;
    }
    (pattern, has_index)
}
