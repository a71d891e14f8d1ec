//! `sumgrid pinemi solve`.

use clap::Args;

use super::Source;
use super::boards::Boards;
use super::print::Style;
use crate::failure::Failure;
use crate::session::{Ending, Session};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    source: Source,
    /// Draw the strokes as |, || and |||
    #[arg(long, conflicts_with = "json")]
    pretty: bool,
}

impl Solve {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        let style = Style::Grids { pretty: self.pretty };
        Boards::open(&self.source, session)?.answer_each(session, style, |entry, budget, page| {
            let Some(solution) = entry.board.solve(budget)? else { return Ok(page.no_solution(entry)) };
            page.solution(entry, &solution);
            Ok(Ending::Answered)
        })
    }
}
