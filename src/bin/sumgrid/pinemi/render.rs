//! `sumgrid pinemi render`, and the rendering that `generate` shares with it.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use sumgrid::render::{Format, Options, Paper, Puzzle, RenderError};
use sumgrid::report;

use super::boards::Source;
use crate::ending::{Ending, Failure};
use crate::printer::print;
use crate::session::Session;
use crate::{destination, messages};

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

/// A file to render, and how.
pub struct Job {
    pub format: Format,
    options: Options,
}

impl Look {
    /// `None` if the output is no PDF, page or picture, and no option asks for one.
    pub fn job(&self, session: &Session) -> Result<Option<Job>, Failure> {
        let format = match destination::ending(session.output_path.as_deref()).as_deref() {
            Some("pdf") => Format::Pdf,
            Some("html" | "htm") => Format::Html,
            Some("svg") => Format::Svg,
            _ if *self == Self::default() => return Ok(None),
            _ => return Err(needs_file()),
        };
        if session.format == report::Format::Json {
            return Err(Failure::plain("--json does not go with a PDF, a page or a picture"));
        }
        if self.solution && format == Format::Html {
            return Err(Failure::plain("--solution is for a PDF or an SVG; a page is for playing"));
        }
        if format != Format::Pdf && (self.paper.is_some() || self.per_page.is_some() || self.no_key)
        {
            messages::note("--paper, --per-page and --no-key only change a PDF");
        }
        let mut options = Options::default();
        options.title = self.title.clone().unwrap_or(options.title);
        options.paper =
            if self.paper == Some(PaperName::Letter) { Paper::Letter } else { Paper::A4 };
        (options.per_page, options.solution, options.key) =
            (self.per_page, self.solution, !self.no_key);
        format.check(&options).map_err(Failure::plain)?;
        Ok(Some(Job { format, options }))
    }
}

fn needs_file() -> Failure {
    Failure::plain("rendering needs -o with a file that ends in .pdf, .html or .svg")
}

pub fn not_rendered(error: RenderError, session: &Session) -> Result<Ending, Failure> {
    match error {
        RenderError::Stopped(why) => print(session, &report::stopped(why)),
        other => Err(Failure::plain(other)),
    }
}

impl Job {
    pub fn write(&self, puzzles: &[Puzzle], session: &Session) -> Result<Ending, Failure> {
        match self.format.render(puzzles, &self.options, &session.budget) {
            Ok(bytes) => session.write(&bytes),
            Err(error) => not_rendered(error, session),
        }
    }
}

impl Render {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        let job = self.look.job(session)?.ok_or_else(needs_file)?;
        let (source, mut boards, mut cells) = (self.source.open()?, Vec::new(), 0);
        let (name, mut budget) = (source.name.clone(), session.budget.clone());
        for entry in source {
            let entry = entry?;
            name.note(&entry.notes);
            cells += entry.board.side().pow(2);
            boards.push((entry.label, entry.board));
            budget = match job.format.admit(boards.len(), cells, &session.budget) {
                Ok(left) => left,
                Err(error) => return not_rendered(error, session),
            };
        }
        let solve = |(number, board)| {
            let puzzle = Puzzle::new(number, board, &budget)?;
            puzzle.warning().iter().for_each(|warning| messages::warn(warning));
            Ok(puzzle)
        };
        match boards.into_iter().map(solve).collect::<Result<Vec<_>, _>>() {
            Ok(puzzles) => job.write(&puzzles, session),
            Err(error) => not_rendered(error, session),
        }
    }
}
