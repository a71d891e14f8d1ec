//! `sumgrid pinemi render`, and the rendering that `generate` shares with it.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sumgrid::Verdict;
use sumgrid::pinemi::Board;
use sumgrid::render::{self, Options, Paper, Puzzle, RenderError};

use super::Source;
use super::boards::Boards;
use crate::failure::Failure;
use crate::session::{Ending, Session};
use crate::verbs::{Answer, Interruption, Printer};

/// A file is built in memory, so it holds at most 10,000 boards of the published size.
const MAX_CELLS: u64 = 1_000_000;

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    look: Look,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Options for -o FILE.pdf, .html or .svg")]
pub struct Look {
    /// The title, as plain text [default: Pinemi]
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// The PDF's paper [default: a4]
    #[arg(long, value_enum, ignore_case = true)]
    paper: Option<PaperName>,
    /// Puzzles on each page of the PDF [default: to suit their size]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<usize>()))]
    per_page: Option<usize>,
    /// Draw the solutions in place of the puzzles, in a PDF or an SVG
    #[arg(long)]
    solution: bool,
    /// Leave out the PDF's answer key
    #[arg(long)]
    no_key: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Pdf,
    Html,
    Svg,
}

/// A file to render, and how.
pub struct Job {
    format: Format,
    options: Options,
}

impl Look {
    /// `None` if the output is no PDF, page or picture, and no option asks for one.
    pub fn job(&self, session: &Session) -> Result<Option<Job>, Failure> {
        let extension =
            session.output_path.as_deref().and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            Some("pdf") => Format::Pdf,
            Some("html" | "htm") => Format::Html,
            Some("svg") => Format::Svg,
            _ if *self == Self::default() => return Ok(None),
            _ => return Err(needs_file()),
        };
        if session.json {
            return Err(Failure::Plain("--json does not go with a PDF, a page or a picture".into()));
        }
        if self.solution && format == Format::Html {
            return Err(Failure::Plain("--solution is for a PDF or an SVG; a page is for playing".into()));
        }
        if format != Format::Pdf && (self.paper.is_some() || self.per_page.is_some() || self.no_key) {
            session.note(format_args!("--paper, --per-page and --no-key only change a PDF"));
        }
        let mut options = Options::default();
        options.title = self.title.clone().unwrap_or(options.title);
        options.paper = if self.paper == Some(PaperName::Letter) { Paper::Letter } else { Paper::A4 };
        (options.per_page, options.solution, options.key) = (self.per_page, self.solution, !self.no_key);
        // A bad title is refused now, and not after minutes of generating.
        let trial = match format {
            Format::Pdf => render::pdf(&[], &options, &session.budget).err(),
            _ => render::html(&[], &options, &session.budget).err(),
        };
        match trial {
            Some(error @ (RenderError::TitleLength | RenderError::Unprintable(_))) => {
                Err(Failure::Plain(error.to_string()))
            }
            _ => Ok(Some(Job { format, options })),
        }
    }
}

fn needs_file() -> Failure {
    Failure::Plain("rendering needs -o with a file that ends in .pdf, .html or .svg".into())
}

impl Job {
    /// Refuses more than one file can hold.
    pub fn admit(&self, boards: u64, cells: u64) -> Result<(), Failure> {
        match self.format {
            Format::Svg if boards > 1 => Err(Failure::Plain("an SVG holds one board; use .pdf or .html for several".into())),
            _ if cells > MAX_CELLS => Err(Failure::Plain(
                "one file holds boards of at most a million cells in all, such as 10,000 of 10×10; split them over several files".into(),
            )),
            _ => Ok(()),
        }
    }

    /// Renders boards under their numbers.
    pub fn run(&self, boards: impl IntoIterator<Item = (u64, Board)>, session: &Session) -> Answer {
        let (budget, mut puzzles) = (&session.budget, Vec::new());
        for (number, board) in boards {
            let puzzle = Puzzle::new(number, board, budget)?;
            match puzzle.verdict() {
                Verdict::Unique => {}
                Verdict::None => {
                    session.warn(format_args!("board {number} has no solution; `sumgrid pinemi analyze` shows why"))
                }
                _ => session.warn(format_args!(
                    "board {number} has several solutions; `sumgrid pinemi analyze` shows where they differ"
                )),
            }
            puzzles.push(puzzle);
        }
        let bytes = match self.format {
            Format::Pdf => render::pdf(&puzzles, &self.options, budget),
            Format::Html => render::html(&puzzles, &self.options, budget).map(String::into_bytes),
            Format::Svg => render::svg(&puzzles[0], &self.options).map(String::into_bytes),
        };
        session.write(&bytes.map_err(|error| match error {
            RenderError::Stopped(stopped) => Interruption::Stopped(stopped),
            other => Failure::Plain(other.to_string()).into(),
        })?)?;
        Ok(Ending::Answered)
    }
}

impl Render {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        let job = self.look.job(session)?.ok_or_else(needs_file)?;
        let (source, mut boards, mut cells) = (Boards::open(&self.source, session)?, Vec::new(), 0);
        let name = source.name.clone();
        for entry in source {
            let entry = entry?;
            entry.notes.iter().for_each(|note| name.note(note, session));
            cells += entry.board.side().pow(2) as u64;
            boards.push((entry.label, entry.board));
            job.admit(boards.len() as u64, cells)?;
        }
        Printer::run(session, |_| job.run(boards, session))
    }
}
