//! `sumgrid pinemi list` and `sample`.

use std::time::{Duration, Instant};

use clap::Args;
use sumgrid::pinemi::Board;
use sumgrid::{Grid, Solutions};

use super::boards::Boards;
use super::print::Style;
use super::{Drawing, Source};
use crate::failure::Failure;
use crate::session::{Ending, Session};
use crate::verbs::{Draws, Limit};

/// Solutions wait at most about this long to be written.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    drawing: Drawing,
}

#[derive(Args)]
pub struct Sample {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    draws: Draws,
    #[command(flatten)]
    drawing: Drawing,
}

impl List {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        stream(&self.source, self.drawing.style(), self.limit.get(), session, |board| board.list(&session.budget))
    }
}

impl Sample {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        let mut seed = self.draws.seed.get(session);
        stream(&self.source, self.drawing.style(), self.draws.n, session, |board| {
            let samples = board.sample(seed, &session.budget);
            // Each board gets its own seed, far from those that a user would try next.
            seed = seed.wrapping_add(1 << 41 | 1);
            samples
        })
    }
}

fn stream(
    source: &Source,
    style: Style,
    limit: u64,
    session: &Session,
    mut solutions: impl FnMut(&Board) -> Solutions<Grid<u32>>,
) -> Result<Ending, Failure> {
    let mut sent = Instant::now();
    Boards::open(source, session)?.answer_in_turn(session, style, |entry, page| {
        let mut ending = None;
        for (_, solution) in (0..limit).zip(solutions(&entry.board)) {
            page.solution(entry, &solution?);
            ending = Some(Ending::Answered);
            if sent.elapsed() > PATIENCE {
                page.send(session)?;
                sent = Instant::now();
            }
        }
        Ok(ending.unwrap_or_else(|| page.no_solution(entry)))
    })
}
