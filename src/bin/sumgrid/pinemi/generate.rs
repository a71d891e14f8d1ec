//! `sumgrid pinemi generate`.

use std::ops::{ControlFlow, Range, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sumgrid::pinemi::{GenerateError, Generated, Generator, Grade, Run, Template};
use sumgrid::render::Puzzle;
use sumgrid::report;
use sumgrid::text::read_template;

use super::boards::excluded;
use super::render::{Job, Look, not_rendered};
use crate::ending::{Ending, Failure};
use crate::input::Input;
use crate::messages::BAR;
use crate::options::{Seed, number, within};
use crate::pipeline;
use crate::printer::Printer;
use crate::session::Session;

const MAX_NUMBER: u64 = 1_000_000_000_000;

#[derive(Args)]
pub struct Generate {
    /// How many puzzles to make
    #[arg(short, value_name = "N", default_value_t = 1, value_parser = within(1..=10_000_000u64))]
    n: u64,
    /// The grade of every puzzle, or a list to go round, such as easy,easy,hard [default: each of
    /// the five in turn]
    #[arg(long, value_delimiter = ',', value_parser = grade())]
    grade: Vec<Grade>,
    /// Only puzzles of such an effort, such as 60..70 or 200..; without --grade, any grade will do
    #[arg(long, value_name = "LEAST..MOST", value_parser = effort)]
    effort: Option<RangeInclusive<u32>>,
    /// None of the boards in these files or pinned books, however turned or mirrored
    #[arg(long, value_name = "FILE", num_args = 1..)]
    exclude: Vec<PathBuf>,
    /// The side of the boards, up to 20; every grade exists from 4, or if symmetric from 5
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = number::<usize>)]
    size: usize,
    /// Finish this design: a number is that clue, X a clue of any value, . a blank, and * is left
    /// to the generator; without --grade, any grade will do
    #[arg(long, value_name = "TEMPLATE", conflicts_with = "size")]
    from: Option<PathBuf>,
    /// Make the clue cells symmetric under a half turn
    #[arg(long)]
    symmetric: bool,
    /// Begin at puzzle K of the seed's run; up to --size 7, and with --from, the earlier ones are
    /// made again, to rule out repeats
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = within(1..=MAX_NUMBER))]
    start: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    look: Look,
}

fn grade() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(Grade::ALL.iter().map(Grade::to_string)).try_map(|name| name.parse())
}

/// `60..70`, `60..`, `..70` or `65`.
fn effort(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let ends = ["..=", "..", "-", "–"].into_iter().find_map(|mark| text.split_once(mark));
    let (least, most) = ends.unwrap_or((text, text));
    let end = |end: &str, open| if end.is_empty() { Ok(open) } else { number(end.trim()) };
    match (end(least, 0), end(most, u32::MAX)) {
        (Ok(least), Ok(most)) if least <= most && !text.is_empty() => Ok(least..=most),
        _ => Err("expected the least and the most effort, as in 60..70, 200.. or ..50"),
    }
}

impl Generate {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        let job = self.look.job(session)?;
        let read = |path: &PathBuf| Input::open(Some(path))?.read_noted(read_template);
        let template = self.from.as_ref().map(read).transpose()?;
        let mut generator = Generator::new(self.seed.get());
        generator.side = template.as_ref().map_or(self.size, Template::side);
        (generator.grades, generator.effort) = (self.grade.clone(), self.effort.clone());
        (generator.symmetric, generator.template) = (self.symmetric, template);
        let run = excluded(&self.exclude, &session.budget)?
            .map_err(GenerateError::Stopped)
            .and_then(|excluded| {
                generator.excluded = Arc::new(excluded);
                generator.run(self.numbers(), &session.budget)
            });
        let run = match run {
            Ok(run) => run,
            Err(GenerateError::Stopped(why)) => return not_rendered(why.into(), session),
            Err(error) => return Err(self.advise(&error, false)),
        };
        match job {
            Some(job) => self.render(&job, (&generator, run), session),
            None => Printer::run(session, |printer| {
                self.for_each((&generator, run), session, printer, |number, puzzle, printer| {
                    printer.print(&report::pinemi::generated(number, puzzle, &self.numbers()))?;
                    printer.flush()
                })
            }),
        }
    }

    fn numbers(&self) -> Range<u64> {
        self.start..self.start + self.n
    }

    fn render(
        &self,
        job: &Job,
        order: (&Generator, Run),
        session: &Session,
    ) -> Result<Ending, Failure> {
        let (boards, mut puzzles) = (self.n as usize, Vec::new());
        if let Err(error) = job.admit(boards, boards.saturating_mul(order.0.side.pow(2))) {
            return not_rendered(error, session);
        }
        let ending = Printer::run(session, |printer| {
            self.for_each(order, session, printer, |_, puzzle, _| {
                puzzles.push(puzzle);
                Ok(())
            })
        })?;
        if ending.is_stopped() {
            return Ok(ending);
        }
        // A list of grades is a schedule, and keeps its order.
        job.write(&match self.grade.len() {
            0 | 1 => Puzzle::easiest_first(puzzles, self.start),
            _ => self.numbers().zip(puzzles).map(|(n, made)| Puzzle::generated(n, made)).collect(),
        })
    }

    /// Makes the puzzles on all cores, and hands them on in order.
    fn for_each(
        &self,
        (generator, mut run): (&Generator, Run),
        session: &Session,
        printer: &mut Printer,
        mut take: impl FnMut(u64, Generated, &mut Printer) -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let pending = run.pending();
        BAR.set_length(pending.end - pending.start);
        let make = |number| generator.generate(number, &session.budget);
        let flow = pipeline::for_each_in_order(session.threads(), pending.clone(), make, |made| {
            let some_made = run.pending().start > pending.start;
            let (result, goes_on) = match run.accept(made) {
                Ok(Some((number, puzzle))) => (take(number, puzzle, printer), true),
                Ok(None) => (Ok(()), true),
                Err(GenerateError::Stopped(why)) => (printer.stop(why), false),
                Err(error) => (Err(self.advise(&error, some_made)), false),
            };
            BAR.inc(1);
            if goes_on && result.is_ok() && !printer.is_done() {
                return ControlFlow::Continue(());
            }
            session.budget.cancel();
            ControlFlow::Break(result)
        });
        flow.break_value().unwrap_or(Ok(()))
    }

    fn advise(&self, error: &GenerateError, some_made: bool) -> Failure {
        match error {
            GenerateError::Side => return Failure::Plain(format!("{error}; change --size")),
            GenerateError::Template(_) => return Failure::plain(error),
            GenerateError::Effort(..) => {
                return Failure::Plain(format!("{error}; change --effort, --grade or --size"));
            }
            _ => {}
        }
        let mut changes = vec![
            if self.size < 10 { "a larger --size" } else { "a smaller --size" },
            "another --grade",
        ];
        changes.extend(self.symmetric.then_some("no --symmetric"));
        changes.extend(some_made.then_some("a smaller -n"));
        Failure::Plain(format!("{error}; try {}", changes.join(", or ")))
    }
}
