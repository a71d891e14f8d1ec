//! `sumgrid beautiful`.

use clap::{Args, Subcommand};
use sumgrid::beautiful::Puzzle;
use sumgrid::report;
use sumgrid::text::{self, Form};

use crate::ending::{Ending, Failure};
use crate::headings::Headings;
use crate::input::Input;
use crate::options::within;
use crate::printer::{print, print_all};
use crate::session::Session;
use crate::verbs::{self, Family, Source, help};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    #[command(flatten)]
    Shared(verbs::Verb<Reading>),
    /// Show why the count is what it is: the parts, their least cells and the product
    #[command(after_help = help::<Reading>("explain"))]
    Explain {
        #[command(flatten)]
        source: Source<Reading>,
        /// Taken only to be refused with advice
        #[arg(long = "mod", value_name = "M", hide = true)]
        modulus: Option<String>,
    },
    /// Print a difference system with the same count
    #[command(after_help = help::<Reading>("reduce"))]
    Reduce(Source<Reading>),
}

#[derive(Args)]
pub struct Reading {
    /// Read `ROWS COLS`, the number of givens, then `ROW COL VALUE` for each
    #[arg(long, conflicts_with = "headings")]
    sparse: bool,
    /// Allow no cell above U, which makes the count finite
    #[arg(long, value_name = "U", value_parser = within(0..=10_000_000u32))]
    max: Option<u32>,
    #[command(flatten)]
    headings: Headings,
}

impl Family for Reading {
    const NAME: &str = "beautiful";
    const FILE: &str = "Partly filled grids, with ? for a blank and empty lines between them";
    type OfSystems<A: Args> = ();

    fn given<A: Args>((): &()) -> Option<&A> {
        None
    }

    fn example(verb: &str) -> &'static str {
        match verb {
            "count" => "examples/diagonal.txt --mod 1000000007",
            "list" => "examples/diagonal.txt --max 3",
            "sample" => "examples/diagonal.txt -n 2 --seed 1",
            "marginals" => "examples/diagonal.txt --of r4c3",
            "check" => "examples/diagonal.txt examples/diagonal.ans",
            _ => "examples/diagonal.txt",
        }
    }

    fn advice(&self) -> &'static str {
        "--max is needed to cap the cells"
    }
}

impl Reading {
    fn read(&self, input: Input) -> Result<Vec<Puzzle>, Failure> {
        let input = input.expecting(&[Form::Beautiful]);
        let name = input.name.clone();
        let grids = match self.sparse {
            true => vec![input.read(text::read_beautiful_sparse)?],
            false => input.read(|source| self.headings.reader().read_beautiful_all(source))?,
        };
        grids.iter().for_each(|(_, notes)| name.note(notes));
        Ok(grids
            .into_iter()
            .map(|(grid, _)| self.max.into_iter().fold(grid, Puzzle::with_max))
            .collect())
    }
}

pub fn run(verb: Verb, session: &Session) -> Result<Ending, Failure> {
    match verb {
        Verb::Shared(verb) => {
            let (puzzles, answers) = verb.open()?;
            let puzzles = verb.reading().read(puzzles)?;
            let answers = answers.map(|input| read_answers(input, &puzzles)).transpose()?;
            verb.answer_each(&puzzles, &answers.unwrap_or_default(), session)
        }
        Verb::Explain { modulus: Some(_), .. } => Err(Failure::plain(
            "`explain` shows how the whole count comes about; `count --mod` gives its remainder",
        )),
        Verb::Explain { source: Source { file, reading }, .. } => {
            let puzzles = reading.read(Input::open(file.as_deref())?)?;
            let reports = puzzles.iter().map(|puzzle| report::explain(puzzle, &session.budget));
            print_all(session, reports, u64::MAX)
        }
        Verb::Reduce(Source { file, reading }) => match &reading
            .read(Input::open(file.as_deref())?)?[..]
        {
            [puzzle] => {
                print(session, &report::reduce(puzzle, &session.budget).map_err(Failure::plain)?)
            }
            // Their variables would have the same names.
            _ => Err(Failure::plain(
                "several systems would read as one, so reduce one grid at a time",
            )),
        },
    }
}

fn read_answers(
    input: Input,
    puzzles: &[Puzzle],
) -> Result<Vec<Option<sumgrid::Grid<i64>>>, Failure> {
    let name = input.name.clone();
    let answers = input.read(|source| text::read_beautiful_answers(source, puzzles))?;
    answers.iter().for_each(|(_, notes)| name.note(notes));
    Ok(answers.into_iter().map(|(answer, _)| answer).collect())
}
