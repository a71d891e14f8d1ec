//! The options that all families share.

use std::error::Error;
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use sumgrid::report::Refusal;
use sumgrid::{Natural, text};

use crate::ending::Failure;
use crate::messages;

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
    #[arg(long, global = true, value_name = "N", value_parser = number::<NonZeroUsize>)]
    pub threads: Option<NonZeroUsize>,
    /// Stop the whole run after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Stop work that needs more memory than this, such as 500M or 4G; reading the input is not
    /// counted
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

#[derive(Args)]
pub struct Limit {
    /// Stop after N solutions
    #[arg(long, value_name = "N", value_parser = within(1..=u64::MAX))]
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
    #[arg(short, value_name = "N", default_value_t = 1, value_parser = within(1..=u64::MAX))]
    pub n: u64,
    #[command(flatten)]
    pub seed: Seed,
}

#[derive(Args)]
pub struct Unknowns<N: FromStr<Err: Error + Send + Sync + 'static> + Clone + Send + Sync + 'static>
{
    /// Only this unknown, or in a system this expression; repeatable [default: all unknowns]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, value_parser = N::from_str)]
    of: Vec<N>,
}

impl<N: FromStr<Err: Error + Send + Sync> + Clone + Send + Sync> Unknowns<N> {
    pub fn get(&self) -> Option<&[N]> {
        Some(&self.of[..]).filter(|names| !names.is_empty())
    }

    /// Adds the advice for too many values, and leaves other refusals to the family.
    pub fn refused(&self, refusal: Refusal, otherwise: impl Fn(Refusal) -> Failure) -> Failure {
        match refusal {
            Refusal::TooLarge(_) if self.of.len() == 1 => Failure::Plain(
                "that unknown alone has more than a million values; to get the share of a range, bound it and `count`".into(),
            ),
            Refusal::TooLarge(why) => Failure::Plain(format!("{why}; pick fewer with --of")),
            other => otherwise(other),
        }
    }
}

#[derive(Args)]
pub struct Seed {
    /// Fix the random output [default: drawn, and reported on standard error]
    #[arg(long, value_name = "N", value_parser = number::<u64>)]
    seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            // Short enough to type, and to survive a JSON reader.
            let seed = RandomState::new().hash_one(()) >> 24;
            messages::note(format_args!("drew --seed {seed}"));
            seed
        })
    }

    /// Gives each puzzle of a file its seed, far from those that a user would try next.
    pub fn for_each_puzzle(&self) -> impl FnMut() -> u64 + use<> {
        let mut next = self.get();
        move || {
            let seed = next;
            next = seed.wrapping_add(1 << 41 | 1);
            seed
        }
    }
}

/// No path, or `-`, is standard input or output.
pub fn is_standard(path: Option<&Path>) -> bool {
    path.is_none_or(|path| path == Path::new("-"))
}

/// The end of a `--help`.
pub fn example(arguments: &str) -> String {
    format!("Example:\n  sumgrid {arguments}")
}

/// A number in digits, or as constraints spell it, such as `1e9+7` or `2^20`.
pub fn number<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().or_else(|_| {
        let constant = text::read_constant(text).map_err(|error| error.message().to_owned())?;
        constant.to_string().parse().map_err(|why| format!("{constant} is out of range: {why}"))
    })
}

pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr<Err: Display> + Display + PartialOrd + Clone,
{
    move |text| {
        let beyond = || format!("expected a number from {} to {}", range.start(), range.end());
        Some(number(text)?).filter(|number| range.contains(number)).ok_or_else(beyond)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = number::<f64>(text).ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 10 or 0.5")?;
    // A year is as good as for ever, and no clock overflows on it.
    Ok(Duration::from_secs_f64(seconds.min(365.0 * 86_400.0)))
}

fn size(text: &str) -> Result<u64, &'static str> {
    // The zero admits `.5G`.
    let digits = format!("0{}", text.trim_start().trim_start_matches('+'));
    match parse_size::Config::new().with_binary().parse_size(digits) {
        Ok(bytes @ 1..) => Ok(bytes),
        Err(parse_size::Error::PosOverflow) => Ok(u64::MAX),
        _ => within(1..=u64::MAX)(text).or(Err("expected a size such as 500M, 1.5G or 2GiB")),
    }
}

fn modulus(text: &str) -> Result<Natural, String> {
    let modulus = Some(number(text)?).filter(|modulus| *modulus != Natural::from(0));
    modulus.ok_or_else(|| "expected a whole number from 1".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_units_in_any_spelling() {
        for (text, bytes) in [
            ("4096", 4096),
            ("2^30", 1 << 30),
            ("64k", 64 << 10),
            ("1.5G", 3 << 29),
            ("500 MB", 500 << 20),
            ("2GiB", 2 << 30),
            (".5g", 1 << 29),
            ("99999999T", u64::MAX),
        ] {
            assert_eq!(size(text), Ok(bytes), "{text}");
        }
        for text in ["", "0", "-1G", "G", "5x", "nan"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
