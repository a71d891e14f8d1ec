//! Finds a name such as `x_i` beside `x_1`, which is meant for all of its kind.

use foldhash::HashSet;

use crate::text::ReadError;
use crate::text::error::shown;

/// Each keeps an error ready, so only the first are watched.
const MAX_INDEXED: usize = 10_000;

#[derive(Default)]
pub struct Subscripts {
    /// The patterns of the names whose subscripts are numbers.
    numbered: HashSet<String>,
    /// Those of the names with an index, each with its error.
    indexed: Vec<(String, ReadError)>,
}

impl Subscripts {
    pub fn add(&mut self, name: &str, error: impl FnOnce(String) -> ReadError) {
        let (pattern, has_index) = pattern(name);
        if !has_index {
            self.numbered.extend(pattern.contains('#').then_some(pattern));
        } else if self.indexed.len() < MAX_INDEXED {
            let message = format!(
                "nothing binds the subscript of `{}`, so it would be one more variable; write the \
                 constraint for each number, or rename it",
                shown(name.as_bytes())
            );
            self.indexed.push((pattern, error(message)));
        }
    }

    pub fn expect_bound(&self) -> Result<(), ReadError> {
        let unbound = self.indexed.iter().find(|(pattern, _)| self.numbered.contains(pattern));
        unbound.map_or(Ok(()), |(_, error)| Err(error.clone()))
    }
}

/// A name with `#` for each subscript that is a number or an index, and whether one is an index.
fn pattern(name: &str) -> (String, bool) {
    let mut parts = name.split(|it: char| !it.is_alphanumeric()).filter(|part| !part.is_empty());
    let word = parts.next().unwrap_or_default();
    // As in `x1`, `xi` and `xₖ`, but not `hi` or `pi`.
    let is_short = word.len() == 2 && word.starts_with(['a', 'b', 'c', 'x', 'y', 'z']);
    let is_index = |last: char| "ᵢⱼₖₙ".contains(last) || (is_short && "ijk".contains(last));
    let stem = word.strip_suffix(is_index).filter(|stem| !stem.is_empty());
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
