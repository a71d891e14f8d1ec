//! The verbs that beautiful grids, difference systems and sums share.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use sumgrid::Budget;
use sumgrid::report::{self, Puzzle, Refusal};

use crate::asking::{Counting, Expressions, Layout, Objective};
use crate::ending::{Ending, Failure};
use crate::input::Input;
use crate::options::{Draws, Limit, Modulus, Unknowns, example};
use crate::printer::Printer;
use crate::session::Session;

/// The options that say how a family's input is read, and what its help says.
pub trait Family: Args {
    const NAME: &str;
    /// What its file holds.
    const FILE: &str;
    /// Options that only systems and tables take, or else none.
    type OfSystems<A: Args>: Args;

    fn given<A: Args>(options: &Self::OfSystems<A>) -> Option<&A>;

    /// The arguments of an example of this verb.
    fn example(verb: &str) -> &'static str;

    /// How to give an unknown the bound that it lacks.
    fn advice(&self) -> &'static str;

    fn refused(&self, refusal: Refusal) -> Failure {
        match refusal {
            Refusal::Infinite(_) | Refusal::Unbounded(_) => {
                Failure::Plain(format!("{refusal}; {}", self.advice()))
            }
            _ => Failure::plain(refusal),
        }
    }
}

pub fn help<F: Family>(verb: &str) -> String {
    example(&format!("{} {verb} {}", F::NAME, F::example(verb)))
}

#[derive(Args)]
pub struct Source<F: Family> {
    #[arg(help = format!("{} [default: standard input]", F::FILE))]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub reading: F,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb<F: Family> {
    /// Count the solutions: an exact number, 0 or `infinite`
    #[command(after_help = help::<F>("count"))]
    Count {
        #[command(flatten)]
        source: Source<F>,
        #[command(flatten)]
        modulus: Modulus,
        #[command(flatten)]
        counting: F::OfSystems<Counting>,
    },
    /// Print one solution
    #[command(after_help = help::<F>("solve"))]
    Solve {
        #[command(flatten)]
        source: Source<F>,
        #[command(flatten)]
        objective: F::OfSystems<Objective>,
        #[command(flatten)]
        layout: F::OfSystems<Layout>,
    },
    /// Print every solution once
    #[command(after_help = help::<F>("list"))]
    List {
        #[command(flatten)]
        source: Source<F>,
        #[command(flatten)]
        limit: Limit,
        #[command(flatten)]
        layout: F::OfSystems<Layout>,
    },
    /// Draw solutions, exactly uniformly
    #[command(after_help = help::<F>("sample"))]
    Sample {
        #[command(flatten)]
        source: Source<F>,
        #[command(flatten)]
        draws: Draws,
        #[command(flatten)]
        layout: F::OfSystems<Layout>,
        #[command(flatten)]
        counting: F::OfSystems<Counting>,
    },
    /// Show each unknown's least and greatest value, or else what conflicts
    #[command(after_help = help::<F>("analyze"))]
    Analyze {
        #[command(flatten)]
        source: Source<F>,
        #[command(flatten)]
        expressions: F::OfSystems<Expressions>,
    },
    /// Show how many solutions give each unknown each value
    #[command(after_help = help::<F>("marginals"))]
    Marginals {
        #[command(flatten)]
        source: Source<F>,
        #[command(flatten)]
        unknowns: Unknowns<String>,
        #[command(flatten)]
        counting: F::OfSystems<Counting>,
    },
    /// Check a solution, and name each rule that it breaks
    #[command(after_help = help::<F>("check"))]
    Check {
        #[arg(help = format!("{}; `-` is standard input", F::FILE))]
        file: PathBuf,
        /// The solution, in any form that `solve` prints; `-` is standard input
        answer: PathBuf,
        #[command(flatten)]
        reading: F,
    },
}

impl<F: Family> Verb<F> {
    fn source(&self) -> (Option<&Path>, &F) {
        match self {
            Self::Count { source, .. }
            | Self::Solve { source, .. }
            | Self::List { source, .. }
            | Self::Sample { source, .. }
            | Self::Analyze { source, .. }
            | Self::Marginals { source, .. } => (source.file.as_deref(), &source.reading),
            Self::Check { file, reading, .. } => (Some(file), reading),
        }
    }

    pub fn reading(&self) -> &F {
        self.source().1
    }

    /// The puzzles, and for `check` the answers.
    pub fn open(&self) -> Result<(Input, Option<Input>), Failure> {
        match self {
            Self::Check { file, answer, .. } => {
                Input::open_pair(file, answer).map(|(puzzles, answers)| (puzzles, Some(answers)))
            }
            _ => Ok((Input::open(self.source().0)?, None)),
        }
    }

    /// For a file that holds one puzzle.
    pub fn answer<P: Puzzle>(
        &self,
        puzzle: P,
        answer: Option<Input>,
        session: &Session,
    ) -> Result<Ending, Failure> {
        let answer = answer.map(|input| input.read_noted(|source| puzzle.read_answer(source)));
        // Freeing millions of names would only delay the exit, and a timeout with it.
        let puzzles = ManuallyDrop::new([puzzle]);
        self.answer_each(&*puzzles, &Vec::from_iter(answer.transpose()?), session)
    }

    pub fn answer_each<P: Puzzle>(
        &self,
        puzzles: &[P],
        answers: &[Option<P::Answer>],
        session: &Session,
    ) -> Result<Ending, Failure> {
        let budget = &session.whole_budget();
        let mut seeds = None;
        Printer::run(session, |printer| {
            if self.is_pretty() {
                printer.prettify();
            }
            for (index, puzzle) in puzzles.iter().enumerate() {
                let seed =
                    |draws: &Draws| seeds.get_or_insert_with(|| draws.seed.for_each_puzzle())();
                self.print(puzzle, answers.get(index), seed, printer, budget)?;
                // The exit code of `check` vouches for every answer, read or not.
                if printer.is_out_of_time() || (printer.is_done() && answers.is_empty()) {
                    break;
                }
            }
            Ok(())
        })
    }

    fn print<P: Puzzle>(
        &self,
        puzzle: &P,
        answer: Option<&Option<P::Answer>>,
        seed: impl FnOnce(&Draws) -> u64,
        printer: &mut Printer,
        budget: &Budget,
    ) -> Result<(), Failure> {
        let refused = |refusal| self.reading().refused(refusal);
        match self {
            Self::Count { modulus, .. } => {
                printer.print(&report::count(puzzle, &modulus.get(), budget).map_err(refused)?)
            }
            Self::Solve { objective, .. } => match F::given::<Objective>(objective) {
                Some(Objective { maximize: Some(it), .. }) => {
                    printer.print(&report::maximize(puzzle, it, budget).map_err(refused)?)
                }
                Some(Objective { minimize: Some(it), .. }) => {
                    printer.print(&report::minimize(puzzle, it, budget).map_err(refused)?)
                }
                _ => printer.print(&report::solve(puzzle, budget).map_err(refused)?),
            },
            Self::List { limit, .. } => {
                printer.print_all(report::list(puzzle, budget).map_err(refused)?, limit.get())
            }
            Self::Sample { draws, .. } => printer
                .print_all(report::sample(puzzle, seed(draws), budget).map_err(refused)?, draws.n),
            Self::Analyze { .. } => match &Vec::from_iter(self.questions().cloned())[..] {
                [] => printer.print(&report::analyze(puzzle, budget).map_err(refused)?),
                of => printer.print(&report::analyze_of(puzzle, of, budget).map_err(refused)?),
            },
            Self::Marginals { unknowns, .. } => {
                let marginals = report::marginals(puzzle, unknowns.get(), budget);
                printer.print(&marginals.map_err(|refusal| unknowns.refused(refusal, refused))?)
            }
            Self::Check { .. } => {
                let answer = answer.expect("each puzzle has an answer").as_ref();
                printer.print(&report::check(puzzle, answer, budget).map_err(refused)?)
            }
        }
    }

    /// The unknowns and expressions that it asks about.
    pub fn questions(&self) -> impl Iterator<Item = &String> {
        let (of, objective) = match self {
            Self::Solve { objective, .. } => (None, F::given::<Objective>(objective)),
            Self::Analyze { expressions, .. } => {
                (F::given::<Expressions>(expressions).map(|it| &it.of[..]), None)
            }
            Self::Marginals { unknowns, .. } => (unknowns.get(), None),
            _ => (None, None),
        };
        let objective = objective.and_then(|it| it.maximize.as_ref().or(it.minimize.as_ref()));
        of.into_iter().flatten().chain(objective)
    }

    pub fn is_pretty(&self) -> bool {
        match self {
            Self::Solve { layout, .. }
            | Self::List { layout, .. }
            | Self::Sample { layout, .. } => F::given::<Layout>(layout).is_some_and(|it| it.pretty),
            _ => false,
        }
    }

    pub fn counting(&self) -> Option<&Counting> {
        match self {
            Self::Count { counting, .. }
            | Self::Sample { counting, .. }
            | Self::Marginals { counting, .. } => F::given(counting),
            _ => None,
        }
    }
}
