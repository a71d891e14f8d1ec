//! `sumgrid pinemi check`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use sumgrid::pinemi::Violation;
use sumgrid::text::{PinemiAnswers, PinemiEntry};
use sumgrid::{Budget, Grid, Stopped};

use super::Total;
use super::boards::Boards;
use super::print::{Page, Style};
use crate::failure::Failure;
use crate::input::Input;
use crate::session::{Ending, Session};
use crate::verbs::FALSE_DENIAL;

#[derive(Args)]
pub struct Check {
    /// The boards; `-` is standard input
    file: PathBuf,
    /// One answer for each board, in any form that `solve` prints; `-` is standard input
    answer: PathBuf,
    #[command(flatten)]
    total: Total,
}

impl Check {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        let (puzzles, Input { name, source, .. }) = Input::open_pair(&self.file, &self.answer)?;
        let mut answers = PinemiAnswers::new(source);
        let boards = Boards::new(puzzles, self.total, session);
        let ending = boards.answer_in_turn(session, Style::Lines, |entry, page| {
            let answer = answers.answer_to(entry).map_err(|error| name.blame(error))?;
            answers.notes().iter().for_each(|note| name.note(note, session));
            Ok(judge(entry, answer.as_ref(), &session.budget, page)?)
        })?;
        if ending != Ending::OutOfTime {
            answers.finish().map_err(|error| name.blame(error))?;
        }
        Ok(ending)
    }
}

fn judge(entry: &PinemiEntry, answer: Option<&Grid<u32>>, budget: &Budget, page: &mut Page) -> Result<Ending, Stopped> {
    let violations = answer.map_or_else(Vec::new, |answer| entry.board.check(answer));
    let mut faults: Vec<_> = violations.iter().map(Violation::to_string).collect();
    if answer.is_none() && entry.board.solve(budget)?.is_some() {
        faults.push(FALSE_DENIAL.into());
    }
    if page.json {
        page.record(entry, json!({ "valid": faults.is_empty(), "faults": faults }));
    } else {
        page.line(format_args!("board {}: {}", entry.label, if faults.is_empty() { "correct" } else { "wrong" }));
        faults.iter().for_each(|fault| page.line(format_args!("  {fault}")));
    }
    Ok(if faults.is_empty() { Ending::Answered } else { Ending::No })
}
