//! `sumgrid sums`.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use sumgrid::report::{Refusal, sums as report, table};
use sumgrid::sums::{System, Table};
use sumgrid::text;

use crate::constraints::{Reading, print_terms, refused};
use crate::ending::{Ending, Failure};
use crate::headings::Headings;
use crate::input::Input;
use crate::options::{Draws, Limit, Modulus, Unknowns, example};
use crate::printer::{print, print_all};
use crate::session::Session;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Count the integer solutions, exactly
    #[command(after_help = example("sums count --table examples/totals.csv"))]
    Count {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        modulus: Modulus,
    },
    /// Print one solution
    #[command(after_help = example("sums solve examples/minesweeper.txt"))]
    Solve(Source),
    /// Print every solution once
    #[command(after_help = example("sums list --table examples/suppressed.csv --limit 3"))]
    List {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        limit: Limit,
    },
    /// Draw solutions, exactly uniformly
    #[command(after_help = example("sums sample --table examples/totals.csv -n 2 --seed 1"))]
    Sample {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        draws: Draws,
    },
    /// Show each variable's least and greatest value, or else the lines that conflict
    #[command(after_help = example("sums analyze --table examples/suppressed.csv"))]
    Analyze(Source),
    /// Show how many solutions give each variable each value
    #[command(after_help = example("sums marginals examples/minesweeper.txt --of c1"))]
    Marginals {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        unknowns: Unknowns<String>,
    },
    /// Check a solution, and name each constraint that it breaks
    #[command(after_help = example("sums check --table examples/suppressed.csv examples/suppressed.ans"))]
    Check {
        /// The constraints, or the table; `-` is standard input
        file: PathBuf,
        /// The solution, in any form that `solve` prints; `-` is standard input
        answer: PathBuf,
        #[command(flatten)]
        form: Form,
    },
}

#[derive(Args)]
pub struct Source {
    /// Constraints such as `x + 2y <= 10`, or a table [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    form: Form,
}

#[derive(Args)]
#[command(mut_group("headings", |group| group.requires("table")))]
pub struct Form {
    /// Read a grid whose last column and last row hold the totals; a blank is an unknown from 0 up
    #[arg(long, conflicts_with_all = ["latte", "constants"])]
    table: bool,
    /// What a dash in the table stands for
    #[arg(long, value_enum, requires = "table")]
    dash: Option<Dash>,
    #[command(flatten)]
    headings: Headings,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum Dash {
    /// Nothing was counted
    Zero,
    /// The figure is withheld
    Unknown,
}

enum Puzzle {
    System(System),
    Table(Table),
}

impl Verb {
    fn form(&self) -> &Form {
        match self {
            Self::Count { source, .. }
            | Self::Solve(source)
            | Self::List { source, .. }
            | Self::Sample { source, .. }
            | Self::Analyze(source)
            | Self::Marginals { source, .. } => &source.form,
            Self::Check { form, .. } => form,
        }
    }
}

impl Source {
    fn read(&self) -> Result<Puzzle, Failure> {
        self.form.read(Input::open(self.file.as_deref())?)
    }
}

impl Form {
    /// A table takes no constraints, so it needs other advice.
    fn refused(&self) -> fn(Refusal) -> Failure {
        if !self.table {
            return refused;
        }
        |refusal| match refusal {
            Refusal::Infinite(_) | Refusal::Unbounded(_) => Failure::Plain(format!(
                "{refusal}; give the total of its row, of its column or of the whole table"
            )),
            other => Failure::plain(other),
        }
    }

    fn read(&self, input: Input) -> Result<Puzzle, Failure> {
        if self.table {
            let dash = self.dash.map(|dash| match dash {
                Dash::Zero => text::Dash::Zero,
                Dash::Unknown => text::Dash::Unknown,
            });
            let reader = self.headings.reader().with_dash(dash);
            let input = input.expecting(&[text::Form::Table]);
            return input.read_noted(|source| reader.read_table(source)).map(Puzzle::Table);
        }
        let reader = self.reading.reader(&input, None)?;
        let input = input.expecting(&[text::Form::Difference, text::Form::Sums]);
        input.read_noted(|source| reader.read_sums(source)).map(Puzzle::System)
    }
}

impl Puzzle {
    fn system(&self) -> &System {
        match self {
            Self::System(system) => system,
            Self::Table(table) => table.system(),
        }
    }
}

pub fn run(verb: Verb, session: &Session) -> Result<Ending, Failure> {
    let budget = &session.budget.clone().with_threads(session.threads());
    let refused = verb.form().refused();
    match verb {
        Verb::Count { source, modulus } => {
            let (reading, modulus) = (&source.form.reading, modulus.get());
            let Some(range) = reading.range() else {
                let count = report::count(source.read()?.system(), &modulus, budget);
                return print(session, &count.map_err(refused)?);
            };
            let input = Input::open(source.file.as_deref())?;
            let reader = reading.reader(&input, Some(range.0))?;
            let (name, text) = input.read_whole()?;
            print_terms(session, &name, report::sequence(&reader, &text, range, &modulus, budget))
        }
        Verb::Solve(source) => match &source.read()? {
            Puzzle::System(it) => print(session, &report::solve(it, budget).map_err(refused)?),
            Puzzle::Table(it) => print(session, &table::solve(it, budget).map_err(refused)?),
        },
        Verb::List { source, limit } => match (&source.read()?, limit.get()) {
            (Puzzle::System(it), limit) => {
                print_all(session, report::list(it, budget).map_err(refused)?, limit)
            }
            (Puzzle::Table(it), limit) => {
                print_all(session, table::list(it, budget).map_err(refused)?, limit)
            }
        },
        Verb::Sample { source, draws } => match (&source.read()?, draws.seed.get()) {
            (Puzzle::System(it), seed) => {
                print_all(session, report::sample(it, seed, budget).map_err(refused)?, draws.n)
            }
            (Puzzle::Table(it), seed) => {
                print_all(session, table::sample(it, seed, budget).map_err(refused)?, draws.n)
            }
        },
        Verb::Analyze(source) => {
            print(session, &report::analyze(source.read()?.system(), budget).map_err(refused)?)
        }
        Verb::Marginals { source, unknowns } => {
            let puzzle = source.read()?;
            let marginals = report::marginals(puzzle.system(), unknowns.get(), budget);
            print(session, &marginals.map_err(|refusal| unknowns.refused(refusal, refused))?)
        }
        Verb::Check { file, answer, form } => {
            let (puzzle, answer) = Input::open_pair(&file, &answer)?;
            match &form.read(puzzle)? {
                Puzzle::System(it) => {
                    let answer = answer.read(|source| text::read_sums_answer(source, it))?;
                    print(session, &report::check(it, answer.as_deref(), budget).map_err(refused)?)
                }
                Puzzle::Table(it) => {
                    let answer = answer.read_noted(|source| text::read_table_answer(source, it))?;
                    print(session, &table::check(it, answer.as_ref(), budget).map_err(refused)?)
                }
            }
        }
    }
}
