//! `sumgrid pinemi solve`.

use clap::Args;

use super::boards::Boards;
use super::{Drawing, Source};
use crate::failure::Failure;
use crate::session::{Ending, Session};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    drawing: Drawing,
}

impl Solve {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        let ending = Boards::open(&self.source, session)?.answer_each(
            session,
            self.drawing.style(),
            |entry, budget, page| {
                let Some(solution) = entry.board.solve(budget)? else { return Ok(page.no_solution(entry)) };
                page.solution(entry, &solution);
                Ok(Ending::Answered)
            },
        )?;
        if ending == Ending::No {
            session.note("`sumgrid pinemi analyze` shows why a board has no solution, and which clue to change");
        }
        Ok(ending)
    }
}
