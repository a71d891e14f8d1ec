//! A difference system with as many solutions as the grid has completions.

use super::Puzzle;
use super::parts::{Part, Parts};
use crate::difference::{MAX_LINES, System, SystemError};
use crate::{Budget, Stopped};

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
        Ok(match Parts::of(self, budget)? {
            Ok(parts) => self.shifts_of(&parts),
            Err(_) => impossible(),
        })
    }

    fn shifts_of(&self, parts: &Parts) -> Result<System, SystemError> {
        let mut system = System::default();
        let mut all: Vec<Part> = Vec::new();
        // Parts are numbered in the order of their first lines, the joined ones before the free ones.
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

        // The cells in one part's rows and another's columns must not fall below 0 or pass the cap.
        let lead = |upper: Part, lower: Part| {
            let by_zero = lower.row_spread.and(upper.col_spread).map(|_| upper.least);
            let spreads = upper.row_spread.zip(lower.col_spread).zip(parts.max);
            by_zero.into_iter().chain(spreads.map(|((rows, cols), max)| max - rows - cols - lower.least)).min()
        };
        let mut lines = 1;
        for (later, earlier) in (0..all.len()).flat_map(|later| (0..later).map(move |earlier| (later, earlier))) {
            let before = system.constraints.len();
            for (upper, lower) in [(earlier, later), (later, earlier)] {
                lead(all[upper], all[lower])
                    .map_or(Ok(()), |weight| system.add_constraint(Some(upper), Some(lower), weight))?;
            }
            lines += usize::from(system.constraints.len() > before);
            if lines > MAX_LINES {
                return Err(SystemError::TooManyConstraints);
            }
        }
        Ok(system)
    }
}

fn impossible() -> Result<System, SystemError> {
    let mut system = System::default();
    let variable = Some(system.add_variable("impossible")?);
    system.add_constraint(None, variable, -1)?;
    system.add_constraint(variable, None, 0)?;
    Ok(system)
}
