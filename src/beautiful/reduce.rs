//! A difference system with as many solutions as the grid has completions.

use super::Puzzle;
use super::parts::{Part, Parts};
use crate::base::bytes::Bytes;
use crate::difference::{System, SystemError};
use crate::linear::MAX_LINES;
use crate::{Budget, Stopped};

/// A part, and its name in a list and in a map.
const PER_VARIABLE: Bytes = Bytes(256);
/// An inequality and its terms, in lists that double.
const PER_INEQUALITY: Bytes = Bytes(168);

/// The first part's shift is at most the second's, plus this.
type Link = (usize, usize, i64);

impl Puzzle {
    /// A difference system with the same count, also where that is 0 or infinite.
    ///
    /// It has a variable for each connected part, named after the part's first line, which says how
    /// far the part is shifted. The first variable is fixed at 0.
    ///
    /// ```
    /// use sumgrid::{Budget, beautiful::Puzzle};
    ///
    /// let (puzzle, budget): (Puzzle, _) = ("1 ?\n? 2".parse()?, Budget::default());
    /// let system = puzzle.reduce(&budget)??;
    /// assert_eq!(system.to_string(), "r1 = 0\n-1 <= r2 - r1 <= 2");
    /// assert_eq!(system.count(&budget)?, puzzle.count(&budget)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The outer error is for the budget, and the inner for a system that would pass its limits.
    pub fn reduce(&self, budget: &Budget) -> Result<Result<System, SystemError>, Stopped> {
        let Ok(parts) = Parts::of(self, budget)? else { return Ok(impossible()) };
        let (mut system, all) = match self.shifts_of(&parts) {
            Ok(shifts) => shifts,
            Err(error) => return Ok(Err(error)),
        };
        // The constraints are counted first, so that a system past either limit is never built.
        let (mut lines, mut edges) = (1, 2);
        for pair in links(&all, &parts) {
            budget.step()?;
            let linked = pair.iter().flatten().count();
            (lines, edges) = (lines + usize::from(linked > 0), edges + linked);
            if lines > MAX_LINES {
                return Ok(Err(SystemError::TooManyConstraints));
            }
        }
        budget.allow(parts.bytes + PER_VARIABLE * all.len() + PER_INEQUALITY * edges)?;
        let mut links = links(&all, &parts).flatten().flatten();
        let added = links.try_for_each(|(upper, lower, lead)| {
            system.add_constraint(Some(upper), Some(lower), lead)
        });
        Ok(added.map(|()| system))
    }

    /// A system with a variable for each part, of which the first is 0, and those parts.
    fn shifts_of(&self, parts: &Parts) -> Result<(System, Vec<Part>), SystemError> {
        let mut system = System::default();
        let mut all: Vec<Part> = Vec::new();
        // Parts are numbered in the order of their first lines, the joined ones before the free
        // ones.
        let joined = parts.places().enumerate().filter(|(_, (part, _))| *part < parts.joined.len());
        let free = parts.free_lines().zip(parts.joined.len()..);
        let mut unnamed = parts.all();
        for (line, part) in joined.map(|(line, (part, _))| (line, part)).chain(free) {
            if part == all.len() {
                system.add_variable(&self.line(line).to_string())?;
                all.extend(unnamed.next());
            }
        }
        system.add_constraint(None, Some(0), 0)?;
        system.add_constraint(Some(0), None, 0)?;
        Ok((system, all))
    }
}

/// For each pair of parts, how far either's shift can lie above the other's.
fn links(all: &[Part], parts: &Parts) -> impl Iterator<Item = [Option<Link>; 2]> {
    let (max, first_row) = (parts.max, parts.joined.len());
    let first_col = first_row + parts.free_rows;
    let edge =
        move |upper: usize, lower: usize| Some((upper, lower, lead(all[upper], all[lower], max)?));
    // Two free rows share no cell, nor do two free columns.
    let partners =
        move |later: usize| 0..if later < first_col { later.min(first_row) } else { first_col };
    let pairs =
        (0..all.len()).flat_map(move |later| partners(later).map(move |earlier| (later, earlier)));
    pairs.map(move |(later, earlier)| [edge(earlier, later), edge(later, earlier)])
}

/// The cells in one part's rows and another's columns must not fall below 0 or pass the cap.
fn lead(upper: Part, lower: Part, max: Option<i64>) -> Option<i64> {
    let by_zero = lower.row_spread.and(upper.col_spread).map(|_| upper.least);
    let spreads = upper.row_spread.zip(lower.col_spread).zip(max);
    let by_cap = spreads.map(|((rows, cols), max)| max - rows - cols - lower.least);
    by_zero.into_iter().chain(by_cap).min()
}

fn impossible() -> Result<System, SystemError> {
    let mut system = System::default();
    let variable = Some(system.add_variable("impossible")?);
    system.add_constraint(None, variable, -1)?;
    system.add_constraint(variable, None, 0)?;
    Ok(system)
}
