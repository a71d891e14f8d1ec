//! What the verbs of the families with one puzzle a file have in common.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};

use clap::Args;
use serde_json::{Value, json};
use sumgrid::{Solutions, Stopped, Verdict};

use crate::failure::Failure;
use crate::json::Integer;
use crate::output::Output;
use crate::session::{Ending, Session};

/// A long list of faults helps nobody.
const MAX_FAULTS: usize = 1000;

#[derive(Args)]
pub struct Limit {
    /// Stop after N solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
}

impl Limit {
    pub fn get(&self) -> u64 {
        self.limit.unwrap_or(u64::MAX)
    }
}

#[derive(Args)]
pub struct Draws {
    /// How many solutions to draw
    #[arg(short, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub n: u64,
    #[command(flatten)]
    pub seed: Seed,
}

#[derive(Args)]
pub struct Seed {
    /// Fix the random output [default: drawn, and reported on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn get(&self, session: &Session) -> u64 {
        self.seed.unwrap_or_else(|| {
            // Short enough to type, and to survive a JSON reader.
            let seed = RandomState::new().hash_one(()) >> 24;
            session.note(format_args!("drew --seed {seed}"));
            seed
        })
    }
}

/// Why a verb ends early.
pub enum Interruption {
    Stopped(Stopped),
    Failed(Failure),
}

impl From<Stopped> for Interruption {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl<T: Into<Failure>> From<T> for Interruption {
    fn from(failure: T) -> Self {
        Self::Failed(failure.into())
    }
}

pub type Answer = Result<Ending, Interruption>;

/// How a family prints a solution.
pub trait Solution {
    /// Whole lines.
    fn write_text(&self, out: &mut impl Write) -> io::Result<()>;
    fn write_json(&self, out: &mut impl Write) -> io::Result<()>;
}

/// The buffered output of a verb that answers one puzzle.
pub struct Printer<'a> {
    pub json: bool,
    pub out: BufWriter<&'a Output>,
}

impl<'a> Printer<'a> {
    /// Runs a verb, and prints `stopped` after what it has printed if it hits a limit.
    pub fn run(session: &'a Session, verb: impl FnOnce(&mut Self) -> Answer) -> Result<Ending, Failure> {
        let mut printer = Self { json: session.json, out: BufWriter::with_capacity(1 << 16, &session.output) };
        let ending = match verb(&mut printer) {
            Ok(ending) => ending,
            Err(Interruption::Failed(failure)) => return Err(failure),
            Err(Interruption::Stopped(stopped)) => {
                printer.out.write_all(Ending::from(stopped).stopped_line(session.json).as_bytes())?;
                stopped.into()
            }
        };
        printer.out.flush()?;
        Ok(ending)
    }

    pub fn count(&mut self, count: impl Display) -> Answer {
        // Converted first, so that a timeout during a long conversion leaves no digits behind.
        let count = count.to_string();
        if self.json { writeln!(self.out, "{{\"count\":\"{count}\"}}") } else { writeln!(self.out, "{count}") }?;
        Ok(Ending::Answered)
    }

    pub fn solution(&mut self, solution: Option<&impl Solution>) -> Answer {
        match (solution, self.json) {
            (None, true) => writeln!(self.out, "{{\"solution\":null}}")?,
            (None, false) => writeln!(self.out, "no solution")?,
            (Some(solution), false) => solution.write_text(&mut self.out)?,
            (Some(solution), true) => {
                write!(self.out, "{{\"solution\":")?;
                solution.write_json(&mut self.out)?;
                writeln!(self.out, "}}")?;
            }
        }
        Ok(if solution.is_some() { Ending::Answered } else { Ending::No })
    }

    /// Up to `limit` solutions, with an empty line between them in text.
    pub fn solutions<T, S: Solution>(
        &mut self,
        mut solutions: Solutions<T>,
        limit: u64,
        show: impl Fn(T) -> S,
    ) -> Answer {
        let ending = self.solution(solutions.next().transpose()?.map(&show).as_ref())?;
        for (_, solution) in (1..limit).zip(solutions) {
            if !self.json {
                writeln!(self.out)?;
            }
            self.solution(Some(&show(solution?)))?;
        }
        Ok(ending)
    }

    /// A verdict and the range of each unknown.
    pub fn ranges(&mut self, verdict: Verdict, ranges: impl Iterator<Item = (impl Display, i128, i128)>) -> Answer {
        if self.json {
            write!(self.out, "{{\"verdict\":\"{verdict}\",\"ranges\":{{")?;
            for (index, (name, low, high)) in ranges.enumerate() {
                let comma = if index > 0 { "," } else { "" };
                write!(self.out, "{comma}{}:[{},{}]", json!(name.to_string()), Integer(low), Integer(high))?;
            }
            writeln!(self.out, "}}}}")?;
        } else {
            writeln!(self.out, "{verdict}")?;
            for (name, low, high) in ranges {
                if low == high {
                    writeln!(self.out, "{name} = {low}")
                } else {
                    writeln!(self.out, "{low} <= {name} <= {high}")
                }?;
            }
        }
        Ok(Ending::Answered)
    }

    /// A verdict with its reason, and in JSON the evidence under its own key.
    pub fn reason(&mut self, verdict: Verdict, why: &str, key: &str, evidence: Value) -> Answer {
        if self.json {
            writeln!(self.out, "{}", json!({ "verdict": verdict.to_string(), "why": why, key: evidence }))?;
        } else {
            writeln!(self.out, "{verdict}\n{why}")?;
        }
        Ok(Ending::Answered)
    }

    /// The result of `check`.
    pub fn faults(&mut self, faults: &[impl Display]) -> Answer {
        let mut shown: Vec<_> = faults.iter().take(MAX_FAULTS).map(ToString::to_string).collect();
        if faults.len() > MAX_FAULTS {
            shown.push(format!("and {} more", faults.len() - MAX_FAULTS));
        }
        if self.json {
            writeln!(self.out, "{}", json!({ "valid": faults.is_empty(), "faults": shown }))?;
        } else {
            writeln!(self.out, "{}", if faults.is_empty() { "correct" } else { "wrong" })?;
            shown.iter().try_for_each(|fault| writeln!(self.out, "  {fault}"))?;
        }
        Ok(if faults.is_empty() { Ending::Answered } else { Ending::No })
    }

    /// The result of checking the answer `no solution`.
    pub fn denial(&mut self, solvable: bool) -> Answer {
        self.faults(solvable.then_some(FALSE_DENIAL).as_slice())
    }
}

pub const FALSE_DENIAL: &str = "the answer says `no solution`, but the puzzle has one";
