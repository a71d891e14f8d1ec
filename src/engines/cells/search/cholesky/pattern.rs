//! Symbolic factorisation: the order of the sums, and which entries of the factor can be non-zero.
//!
//! Approximate minimum degree (AMD) eliminates short sums first. That keeps most columns short, and
//! leaves a full triangle at the end, where the long sums meet.

use std::ops::Range;

use crate::base::bytes::Bytes;
use crate::engines::cells::System;
use crate::{Budget, Stopped};

/// For each pair of sums that share a cell: its place in our list, and in AMD's copies of that.
const PER_LINK: Bytes = Bytes::of::<usize>(5);
/// For each entry: its value, its row and its column.
const PER_ENTRY: Bytes = Bytes(16);

/// Lists, end to end.
struct Lists<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    fn span(&self, list: usize) -> Range<usize> {
        self.starts[list]..self.starts[list + 1]
    }

    fn end_list(&mut self) {
        self.starts.push(self.items.len());
    }
}

/// The entries below the diagonal, numbered column by column, from the top down.
pub struct Pattern {
    /// The sum of each row, and the row of each sum.
    pub order: Vec<usize>,
    pub places: Vec<usize>,
    by_column: Lists<u32>,
    by_row: Lists<u32>,
}

impl Pattern {
    pub fn new(system: &System, budget: &Budget) -> Result<Self, Stopped> {
        let links = links(system, budget)?;
        let budget = budget.less(Bytes::held(&links.items));
        let size = system.sums.len();
        let (order, places, _) =
            amd::order(size, &links.starts, &links.items, &amd::Control::default())
                .expect("the links are a square matrix");

        // A row has an entry in each column on the paths from its links up the elimination tree.
        let (mut parents, mut last_row) = (vec![usize::MAX; size], vec![usize::MAX; size]);
        let mut by_row = Lists::new();
        for (row, &sum) in order.iter().enumerate() {
            for &other in &links.items[links.span(sum)] {
                let mut col = places[other];
                while col < row && last_row[col] != row {
                    by_row.items.push(col as u32);
                    (last_row[col], parents[col]) = (row, parents[col].min(row));
                    col = parents[col];
                }
            }
            by_row.end_list();
            budget.check_seldom(by_row.starts.len())?;
            budget.allow(PER_ENTRY * by_row.items.len())?;
        }
        by_row.items.shrink_to_fit();
        Ok(Self { order, places, by_column: transposed(&by_row), by_row })
    }

    pub fn size(&self) -> usize {
        self.order.len()
    }

    /// The numbers of a column's entries.
    pub fn column(&self, col: usize) -> Range<usize> {
        self.by_column.span(col)
    }

    /// The row of each entry.
    pub fn rows(&self) -> &[u32] {
        &self.by_column.items
    }

    /// The columns that have an entry in a row.
    pub fn columns_of(&self, row: usize) -> impl Iterator<Item = usize> {
        self.by_row.items[self.by_row.span(row)].iter().map(|&col| col as usize)
    }
}

/// For each sum: itself and those that share a cell with it, in order.
fn links(system: &System, budget: &Budget) -> Result<Lists<usize>, Stopped> {
    let (mut links, mut last_linked) = (Lists::new(), vec![usize::MAX; system.sums.len()]);
    for (index, sum) in system.sums.iter().enumerate() {
        for &other in sum.cells.iter().flat_map(|&cell| system.sums_of(cell)).chain([&index]) {
            if std::mem::replace(&mut last_linked[other], index) != index {
                links.items.push(other);
            }
        }
        links.items[links.starts[index]..].sort_unstable();
        links.end_list();
        budget.check_seldom(index)?;
        budget.allow(PER_LINK * links.items.len())?;
    }
    Ok(links)
}

/// A counting sort, so each new list is in order.
fn transposed(square: &Lists<u32>) -> Lists<u32> {
    let size = square.starts.len() - 1;
    let (mut starts, mut items) = (vec![0; size + 1], vec![0; square.items.len()]);
    square.items.iter().for_each(|&item| starts[item as usize] += 1);
    (0..size).for_each(|list| starts[list + 1] += starts[list]);
    for list in (0..size).rev() {
        for &item in &square.items[square.span(list)] {
            starts[item as usize] -= 1;
            items[starts[item as usize]] = list as u32;
        }
    }
    Lists { starts, items }
}
