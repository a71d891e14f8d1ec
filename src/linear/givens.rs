//! The numbers and lists that a system was read with. A question about it can use them too.

use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;

use crate::Fraction;

/// Data for constraints: numbers, or lists of equal length. [`read_list`](crate::text::read_list)
/// makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    /// The length at each depth.
    pub(crate) shape: Vec<usize>,
    /// Each as a numerator and a denominator, with the last index running fastest.
    pub(crate) entries: Vec<(i64, i64)>,
}

#[derive(Clone, Debug, Default)]
pub struct Givens {
    /// The names that the caller gave a value. They are no variables.
    pub constants: HashMap<String, i64>,
    pub lists: HashMap<String, Arc<List>>,
}

/// As [`read_list`](crate::text::read_list) reads it.
impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spell(&self.shape, &self.entries))
    }
}

fn spell(shape: &[usize], entries: &[(i64, i64)]) -> String {
    let Some((&length, inner)) = shape.split_first() else {
        return Fraction::new(entries[0].0.into(), (entries[0].1 as u64).into()).to_string();
    };
    let each = entries.len() / length.max(1);
    let items = (0..length).map(|index| spell(inner, &entries[index * each..][..each]));
    format!("[{}]", Vec::from_iter(items).join(", "))
}
