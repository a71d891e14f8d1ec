//! `sumgrid pinemi explain`.

use clap::Args;
use sumgrid::Verdict;
use sumgrid::render::{self, Format};
use sumgrid::report::pinemi as report;

use super::boards::Source;
use super::parallel::{Length, answer_each};
use super::render::{Heading, Job, asked_format, not_rendered};
use crate::ending::{Ending, Failure};
use crate::session::Session;

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    source: Source,
    /// Show only the steps beyond single rules, each with the board at that point
    #[arg(long)]
    brief: bool,
    #[command(
        flatten,
        next_help_heading = "Options for -o FILE.pdf, a worked solution with pictures"
    )]
    heading: Heading,
}

impl Explain {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        if asked_format(session) == Some(Format::Pdf) {
            return self.print(session);
        }
        if self.heading != Heading::default() {
            return Err(Failure::plain(
                "--title and --paper need -o with a file that ends in .pdf",
            ));
        }
        answer_each(&self.source, session, Length::Long, |sheet, budget| {
            if self.brief {
                sheet.fill(|entry| report::explain_briefly(entry, budget))
            } else {
                sheet.fill(|entry| report::explain(entry, budget))
            }
        })
    }

    fn print(&self, session: &Session) -> Result<Ending, Failure> {
        let mut options = self.heading.options();
        options.brief = self.brief;
        let job = Job::new(Format::Pdf, options, session)?;
        let printed = job.read(&self.source)?.and_then(|puzzles| {
            let bytes = render::worked_solutions(&puzzles, &job.options, &session.budget)?;
            Ok((bytes, puzzles.iter().any(|puzzle| puzzle.verdict() == Verdict::None)))
        });
        match printed {
            Ok((bytes, true)) => session.write(&bytes).and(Ok(Ending::No)),
            Ok((bytes, false)) => session.write(&bytes),
            Err(error) => not_rendered(error, session),
        }
    }
}
