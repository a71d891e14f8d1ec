//! The rows that hold each variable, so that a step in a sparse tableau visits few.

use super::row::BasicRow;

/// A list may also have rows that have lost the variable, and some twice.
#[derive(Default)]
pub struct Columns(Vec<Vec<u32>>);

impl Columns {
    pub fn add(&mut self, variable: usize, row: usize) {
        self.0.resize_with(self.0.len().max(variable + 1), Vec::new);
        let rows = &mut self.0[variable];
        if rows.len() == rows.capacity() {
            rows.sort();
            rows.dedup();
            rows.reserve(rows.len());
        }
        rows.push(row as u32);
    }

    /// About how many rows hold the variable.
    pub fn len(&self, variable: usize) -> usize {
        self.0.get(variable).map_or(0, Vec::len)
    }

    /// In rising order.
    pub fn of(&mut self, variable: usize, rows: &[BasicRow]) -> Vec<usize> {
        let Some(own) = self.0.get_mut(variable) else { return Vec::new() };
        own.sort();
        own.dedup();
        own.retain(|&row| rows[row as usize].coefficient(variable).is_some());
        own.iter().map(|&row| row as usize).collect()
    }
}
