//! The options that not every family takes.

use clap::Args;
use sumgrid::{Budget, Estimate, MethodName};

use crate::options::Seed;

#[derive(Args)]
pub struct Counting {
    /// Tell on standard error, and in the JSON, which method counted each part and what each took
    #[arg(long)]
    pub stats: bool,
    #[arg(long, value_name = "NAME", help = method_help())]
    pub method: Option<MethodName>,
}

impl Counting {
    pub fn applied_to(&self, budget: Budget) -> Budget {
        let budget = self.method.into_iter().fold(budget, Budget::with_method);
        if self.stats { budget.with_stats() } else { budget }
    }
}

#[derive(Args)]
pub struct Estimating {
    /// Go on until the 99% interval reaches no further than this to each side
    #[arg(long, value_name = "PERCENT", default_value = "1%", value_parser = percentage)]
    pub error: f64,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub counting: Counting,
}

/// As a fraction.
fn percentage(text: &str) -> Result<f64, String> {
    let (least, most) = Estimate::ERRORS.into_inner();
    let range = format!("expected a percentage from {}% to {}%", 100.0 * least, 100.0 * most);
    let number = |digits: &str| digits.trim().parse::<f64>().map_err(|_| &range);
    let percent = match text.trim().strip_suffix('%') {
        Some(digits) => number(digits)?,
        None => match number(text)? {
            both @ 0.01..=0.5 => {
                let whole = (100.0 * both) as f32;
                return Err(format!("that could mean {both}% or {whole}%; write one of those"));
            }
            fraction @ ..0.01 => 100.0 * fraction,
            percent => percent,
        },
    };
    Some(percent / 100.0).filter(|error| Estimate::ERRORS.contains(error)).ok_or(range)
}

fn method_help() -> String {
    let names = Vec::from_iter(MethodName::ALL.iter().map(MethodName::to_string));
    format!("Use this method alone on each part: {}", names.join(", "))
}

#[derive(Args)]
pub struct Objective {
    /// Find a solution that makes this expression greatest, such as `x + 2y`
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, conflicts_with = "minimize")]
    pub maximize: Option<String>,
    /// Find a solution that makes this expression least, such as `max(a, b)`
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub minimize: Option<String>,
}

#[derive(Args)]
pub struct Expressions {
    /// Only this unknown or expression, such as `end - start`; repeatable [default: all unknowns]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub of: Vec<String>,
}

#[derive(Args)]
pub struct Layout {
    /// Print each array with two subscripts as a grid
    #[arg(long)]
    pub pretty: bool,
}
