//! `sumgrid pinemi count`.

use std::num::NonZeroU64;

use clap::Args;
use serde_json::json;

use super::Source;
use super::boards::Boards;
use super::print::Style;
use crate::args::Modulus;
use crate::failure::Failure;
use crate::session::{Ending, Session};

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    source: Source,
    /// Stop at N solutions and print `N+`; 2 tests for uniqueness
    #[arg(long, value_name = "N", conflicts_with = "modulus")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    modulus: Modulus,
}

impl Count {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        Boards::open(&self.source, session)?.answer_each(session, Style::Lines, |entry, budget, page| {
            let (count, at_least) = match self.limit {
                Some(limit) => {
                    let count = entry.board.count_up_to(limit.get(), budget)?;
                    (count.into(), count == limit.get())
                }
                None => (entry.board.count_mod(&self.modulus.get(), budget)?, false),
            };
            match (page.json, at_least) {
                (true, true) => page.record(entry, json!({ "count": count.to_string(), "at_least": true })),
                (true, false) => page.record(entry, json!({ "count": count.to_string() })),
                (false, true) => page.line(format_args!("{count}+")),
                (false, false) => page.line(count),
            }
            Ok(Ending::Answered)
        })
    }
}
