//! `explain` for a beautiful grid: the argument in sentences, and its JSON.

mod arithmetic;
mod capped;
mod drawing;

use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Report;
use super::answer::{Answer, Finding};
use super::beautiful::{conflict_members, free_members};
use super::json::{Array, Integer, Text};
use crate::Budget;
use crate::beautiful::{Conflict, Explanation, Line, MAX_FACTORS, Part, Puzzle, Reason};
use crate::text::counted;
use arithmetic::{LEAST_CELL, LEAST_IS_ZERO, short, typeset};
use drawing::letter;

/// A grid with a longer side gets a summary. This one fits a terminal, and its parts the alphabet.
const MAX_DRAWN_SIDE: usize = 16;
/// A summary spells out no sum of more givens.
const MAX_TERMS: usize = 9;

const TERMS: &str = "A grid is beautiful exactly when each cell is x + y, with an x for its row and a y for its column.";
const CANCELLING: &str =
    "To check such a sum, write each given as x + y: all cancels but the least cell's own x and y.";

/// Why the count of a beautiful grid is what it is. The text of a large grid is a summary, but the
/// JSON has every part.
pub fn explain<'a>(puzzle: &'a Puzzle, budget: &Budget) -> impl Report + use<'a> {
    Answer::bare(puzzle.explain(budget).map(|explanation| Explained { puzzle, explanation }))
}

struct Explained<'a> {
    puzzle: &'a Puzzle,
    explanation: Explanation,
}

impl Explained<'_> {
    fn is_drawn(&self) -> bool {
        self.puzzle.height().max(self.puzzle.width()) <= MAX_DRAWN_SIDE
    }

    fn write_conflict(&self, f: &mut fmt::Formatter<'_>, conflict: &Conflict) -> fmt::Result {
        f.write_str("There is no completion.\n\n")?;
        let givens = conflict.givens().count();
        if givens > MAX_TERMS && !self.is_drawn() {
            return write!(
                f,
                "The grid has {givens} givens that cannot hold together. `analyze` lists them, and adds them up."
            );
        }
        if givens > 1 {
            writeln!(f, "{TERMS}")?;
            writeln!(
                f,
                "So two sets of cells have the same sum if they use each row and column equally often,\n\
                 and one cell of them follows from the others by subtraction."
            )?;
        }
        write!(f, "Here {}.", typeset(conflict))?;
        if self.is_drawn() {
            f.write_str("\n\nThe givens at fault are in square brackets:\n")?;
            drawing::write_marked(f, self.puzzle, conflict.givens())?;
        }
        Ok(())
    }

    fn write_parts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = || self.explanation.parts();
        let count = parts().count();
        writeln!(f, "{TERMS}")?;
        if count == 0 {
            return f.write_str("This grid has no givens.");
        }
        writeln!(
            f,
            "Each given ties its row to its column, and these ties make {}.",
            counted(count, "part")
        )?;
        f.write_str("The givens fix every cell in which a row and a column of one part cross.")?;
        if self.is_drawn() {
            f.write_str("\nEach row and column is shown with the letter of its part")?;
            let fixed: usize = parts().map(|part| part.cells().count()).sum();
            let has_implied = fixed > self.puzzle.givens().len();
            f.write_str(if has_implied { ", and fixed blanks are in brackets:\n" } else { ":\n" })?;
            drawing::write_parts(f, self.puzzle, &self.explanation)?;
        }
        f.write_str("\n")?;
        // A summary names all parts that a table of layers can have.
        let named = if self.is_drawn() { count } else { count.min(MAX_FACTORS) };
        let mut has_sum = false;
        for (index, part) in parts().take(named).enumerate() {
            write!(f, "\nPart {}", letter(index))?;
            if !self.is_drawn() {
                write!(
                    f,
                    " has {} and {}. It",
                    counted(part.rows().len(), "row"),
                    counted(part.columns().len(), "column")
                )?;
            }
            let least = part.least();
            f.write_str(" has the least cell ")?;
            match least.givens().len() {
                1 => write!(f, "{least}, which is given."),
                terms if terms > MAX_TERMS && !self.is_drawn() => {
                    write!(f, "{} = {}, by a chain of {terms} givens.", least.cell(), least.value())
                }
                _ => {
                    has_sum = true;
                    write!(f, "{}.", typeset(least))
                }
            }?;
        }
        if named < count {
            write!(
                f,
                "\nThis summary leaves out {}, which the JSON has.",
                counted(count - named, "more part")
            )?;
        }
        if has_sum { write!(f, "\n{CANCELLING}") } else { Ok(()) }
    }

    fn write_product(&self, f: &mut fmt::Formatter<'_>, count: &str) -> fmt::Result {
        if self.explanation.parts().count() == 1 {
            f.write_str(
                "One part holds every row and column, so the givens fix the whole grid.\n",
            )?;
            f.write_str("For parts with least cells m, the count is the product of all m + 1 less that of all m:\n\n")?;
        } else {
            writeln!(f, "{LEAST_IS_ZERO}\n{LEAST_CELL}")?;
            f.write_str(
            "So the part's least x is one of the m + 1 numbers from 0 to m, and it fixes the whole part.\n\
             The parts choose freely, so the product of all m + 1 counts the choices.\n\
             But some x must be 0. Without the 0 each part has m choices, so the product of all m is taken away:\n\n",
        )?;
        }
        let least = self.explanation.parts().map(|part| part.least().value());
        arithmetic::write_product(f, least.collect(), !self.is_drawn(), count)?;
        match self.puzzle.max() {
            Some(max) => write!(
                f,
                "\n\nNone of these grids has a cell above {max}, so the cap changes nothing."
            ),
            None => Ok(()),
        }
    }
}

fn write_free(f: &mut fmt::Formatter<'_>, line: Line) -> fmt::Result {
    let (kind, number) = match line {
        Line::Row(row) => ("row", row + 1),
        Line::Col(col) => ("column", col + 1),
    };
    write!(
        f,
        "No givens disagree, and they force no cell below zero, so there is a completion.\n\
         But {kind} {number} has no given. Adding 1 to all its cells gives another completion, again and again.\n\
         A given in each row and column, or a cap on the cells, makes the count finite."
    )
}

impl Display for Explained<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = &short(&self.explanation.count);
        let mut begin = |many: &str| {
            match many {
                "1" => f.write_str("There is 1 completion.\n\n"),
                _ => write!(f, "There are {many} completions.\n\n"),
            }?;
            self.write_parts(f)?;
            f.write_str("\n\n")
        };
        match &self.explanation.reason {
            Reason::Conflict(conflict) => self.write_conflict(f, conflict),
            Reason::Free(line) => begin("infinitely many").and_then(|()| write_free(f, *line)),
            Reason::Product => begin(count).and_then(|()| self.write_product(f, count)),
            Reason::Capped { tops, uncapped } => {
                begin(count)?;
                capped::write(
                    f,
                    self.puzzle,
                    &self.explanation,
                    [*tops.start(), *tops.end()],
                    uncapped,
                    count,
                )
            }
        }
    }
}

impl Finding for Explained<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("count", &Text(&self.explanation.count))?;
        object.serialize_entry("parts", &Array(|| self.explanation.parts().map(PartRecord)))?;
        match &self.explanation.reason {
            Reason::Conflict(conflict) => conflict_members(conflict, object),
            Reason::Free(line) => free_members(*line, object),
            Reason::Product | Reason::Capped { .. } => Ok(()),
        }
    }
}

struct PartRecord<'a>(Part<'a>);

impl Serialize for PartRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(3))?;
        object.serialize_entry("rows", &Array(|| self.0.rows().map(|row| row + 1)))?;
        object.serialize_entry("columns", &Array(|| self.0.columns().map(|col| col + 1)))?;
        object.serialize_entry("least", &Integer(self.0.least().value().into()))?;
        object.end()
    }
}
