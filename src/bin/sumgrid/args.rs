//! The command line's top level, and the options that all families share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use sumgrid::Natural;

use crate::{beautiful, difference, pinemi};

/// Solves, counts and explains grids ruled by sums, exactly
#[derive(Parser)]
#[command(version, max_term_width = 100, subcommand_value_name = "FAMILY", after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub family: Family,
    #[command(flatten)]
    pub shared: Shared,
}

const AFTER_HELP: &str = "\
Example:
  sumgrid pinemi solve examples/sample.in

Exit codes:
  0  answered
  1  the answer is no: nothing to solve, list or sample, or a checked answer is wrong
  2  bad input or usage
  3  stopped at --timeout or --max-memory";

#[derive(Subcommand)]
pub enum Family {
    /// Pinemi puzzles: every blank takes 1 to 3 strokes, to meet the clues and the line totals
    #[command(subcommand, subcommand_value_name = "VERB", after_help = example("pinemi solve examples/sample.in"))]
    Pinemi(pinemi::Verb),
    /// Beautiful grids: every choice of one cell from each row and column has the same sum
    #[command(subcommand, subcommand_value_name = "VERB", after_help = example("beautiful count examples/diagonal.txt"))]
    Beautiful(beautiful::Verb),
    /// Difference systems: integer variables under constraints such as x <= y + 3
    #[command(subcommand, subcommand_value_name = "VERB", after_help = example("difference count examples/schedule.txt"))]
    Difference(difference::Verb),
    /// Print a completion script for a shell
    #[command(after_help = example("completions bash -o ~/.local/share/bash-completion/completions/sumgrid"))]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = example("manual | man -l -"))]
    Manual,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every verb")]
pub struct Shared {
    /// Write the result to this file, whole or not at all
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Stop the whole run after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Stop work that needs more memory than this, such as 500M or 4G; reading the input is not counted
    #[arg(long, global = true, value_name = "SIZE", default_value = "2GiB", value_parser = size)]
    pub max_memory: u64,
}

#[derive(Args)]
pub struct Modulus {
    /// Print the remainder of the count after division by M
    #[arg(long = "mod", value_name = "M", value_parser = modulus)]
    modulus: Option<Natural>,
}

impl Modulus {
    /// Without the flag it is 0, which leaves a count whole.
    pub fn get(&self) -> Natural {
        self.modulus.clone().unwrap_or_default()
    }
}

/// The end of a `--help`.
pub fn example(arguments: &str) -> String {
    format!("Example:\n  sumgrid {arguments}")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 10 or 0.5")?;
    // A year is as good as for ever, and no clock overflows on it.
    Ok(Duration::from_secs_f64(seconds.min(365.0 * 86_400.0)))
}

fn size(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size such as 500M, 1.5G or 2GiB";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_lowercase();
    let prefix =
        unit.strip_suffix("ib").filter(|prefix| !prefix.is_empty()).or(unit.strip_suffix('b')).unwrap_or(&unit);
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix).ok_or(EXPECTED)?;
    let bytes = number.trim().parse::<f64>().map_err(|_| EXPECTED)? * (1u64 << (10 * power)) as f64;
    if bytes >= 1.0 { Ok(bytes as u64) } else { Err(EXPECTED) }
}

fn modulus(text: &str) -> Result<Natural, &'static str> {
    text.parse().ok().filter(|modulus| *modulus != Natural::from(0)).ok_or("expected a whole number from 1")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_units_in_any_spelling() {
        for (text, bytes) in
            [("4096", 4096), ("64k", 64 << 10), ("1.5G", 3 << 29), ("500 MB", 500 << 20), ("2GiB", 2 << 30)]
        {
            assert_eq!(size(text), Ok(bytes), "{text}");
        }
        for text in ["", "0", "-1G", "G", "5x", "5ib", "nan"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
