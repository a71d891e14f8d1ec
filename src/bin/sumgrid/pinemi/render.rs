//! `sumgrid pinemi render`, and the rendering that other verbs share with it.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sumgrid::render::{Format, Options, Paper, Puzzle, RenderError};
use sumgrid::{Budget, report};

use super::boards::Source;
use crate::ending::{Ending, Failure};
use crate::printer::print;
use crate::session::Session;
use crate::{destination, extension, messages, overwrite};

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    look: Look,
}

#[derive(Args, Default, PartialEq)]
pub struct Heading {
    /// The title, as plain text [default: Pinemi]
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// The PDF's paper: a4, a5, letter, or a size such as 6x9in or 170x240mm [default: a4]
    #[arg(long)]
    paper: Option<Paper>,
}

#[derive(Args, Default, PartialEq)]
#[command(
    next_help_heading = "Options for -o FILE.pdf, FILE.html, or 'NAME-{}.pdf', .svg or .png for each board"
)]
pub struct Look {
    #[command(flatten)]
    heading: Heading,
    /// Puzzles on each page of the PDF [default: to suit their size]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<usize>()))]
    per_page: Option<usize>,
    /// Draw the solutions in place of the puzzles, in a PDF or a picture
    #[arg(long)]
    solution: bool,
    /// Leave out the PDF's answer key
    #[arg(long)]
    no_key: bool,
}

/// What to render, and how.
pub struct Job<'a> {
    pub options: Options,
    format: Format,
    session: &'a Session,
}

impl Heading {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.title = self.title.clone().unwrap_or(options.title);
        options.paper = self.paper.unwrap_or(options.paper);
        options
    }
}

impl Look {
    /// `None` if the output is no PDF, page or picture, and no option asks for one.
    pub fn job<'a>(&self, session: &'a Session) -> Result<Option<Job<'a>>, Failure> {
        let Some(format) = asked_format(session) else {
            return if *self == Self::default() { Ok(None) } else { Err(needs_file()) };
        };
        if self.solution && format == Format::Html {
            return Err(Failure::plain(
                "--solution is for a PDF or a picture; a page is for playing",
            ));
        }
        if format != Format::Pdf
            && (self.heading.paper.is_some() || self.per_page.is_some() || self.no_key)
        {
            messages::note("--paper, --per-page and --no-key only change a booklet");
        }
        if format == Format::Png && self.heading.title.is_some() {
            messages::note("a PNG has no title");
        }
        let mut options = self.heading.options();
        (options.per_page, options.solution, options.key) =
            (self.per_page, self.solution, !self.no_key);
        Job::new(format, options, session).map(Some)
    }
}

/// The format that the ending of `-o` names.
pub fn asked_format(session: &Session) -> Option<Format> {
    match extension::of(session.output_path.as_deref())? {
        "pdf" if session.pattern.is_some() => Some(Format::BarePdf),
        "pdf" => Some(Format::Pdf),
        "html" => Some(Format::Html),
        "svg" => Some(Format::Svg),
        "png" => Some(Format::Png),
        _ => None,
    }
}

fn needs_file() -> Failure {
    Failure::plain("rendering needs -o with a file that ends in .pdf, .html, .svg or .png")
}

pub fn not_rendered(error: RenderError, session: &Session) -> Result<Ending, Failure> {
    match error {
        RenderError::Stopped(why) => print(session, &report::stopped(why, &session.budget)),
        other => Err(Failure::plain(other)),
    }
}

impl<'a> Job<'a> {
    pub fn new(format: Format, options: Options, session: &'a Session) -> Result<Self, Failure> {
        format.check(&options).map_err(Failure::plain)?;
        Ok(Self { format, options, session })
    }

    /// What so many boards leave of the budget, if they can all be held and rendered.
    pub fn admit(&self, boards: usize, cells: usize) -> Result<Budget, RenderError> {
        // Pictures of their own are limited as a booklet of them would be.
        let format = self.session.pattern.as_ref().map_or(self.format, |_| Format::Pdf);
        format.admit(boards, cells, &self.session.budget)
    }

    /// Reads, numbers and solves the boards, and warns of those that are unfit to publish.
    pub fn read(&self, source: &Source) -> Result<Result<Vec<Puzzle>, RenderError>, Failure> {
        let (mut labels, mut boards, mut cells) = (Vec::new(), Vec::new(), 0);
        let mut budget = self.session.budget.clone();
        for entry in source.open(&self.session.budget)?.noted() {
            let entry = entry?;
            cells += entry.board.side().pow(2);
            labels.push(entry.label);
            boards.push(entry.board);
            budget = match self.admit(boards.len(), cells) {
                Ok(left) => left,
                Err(error) => return Ok(Err(error)),
            };
        }
        Puzzle::renumber(&mut labels).iter().for_each(|warning| messages::warn(warning));
        let solve = |(number, board)| {
            let puzzle = Puzzle::new(number, board, &budget)?;
            puzzle.warning().iter().for_each(|warning| messages::warn(warning));
            Ok(puzzle)
        };
        Ok(labels.into_iter().zip(boards).map(solve).collect())
    }

    pub fn write(&self, puzzles: &[Puzzle]) -> Result<Ending, Failure> {
        let pattern = self.session.pattern.as_deref();
        let name = |puzzle: &Puzzle| {
            Some(PathBuf::from(pattern?.replace("{}", &puzzle.number().to_string())))
        };
        puzzles.iter().filter_map(name).try_for_each(|name| overwrite::check_output(&name))?;
        for file in puzzles.chunks(pattern.map_or(usize::MAX, |_| 1)) {
            match (self.format.render(file, &self.options, &self.session.budget), name(&file[0])) {
                (Ok(bytes), Some(name)) => destination::write_whole(&name, &bytes)?,
                (Ok(bytes), None) => return self.session.write(&bytes),
                (Err(error), _) => return not_rendered(error, self.session),
            }
        }
        if puzzles.is_empty() {
            Err(Failure::plain(RenderError::NoPuzzles))
        } else {
            Ok(Ending::Answered)
        }
    }
}

impl Render {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        let job = self.look.job(session)?.ok_or_else(needs_file)?;
        match job.read(&self.source)? {
            Ok(puzzles) => job.write(&puzzles),
            Err(error) => not_rendered(error, session),
        }
    }
}
