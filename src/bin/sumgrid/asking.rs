//! The options that only systems and tables take.

use clap::Args;
use sumgrid::MethodName;

#[derive(Args)]
pub struct Counting {
    /// Tell on standard error, and in the JSON, which method counted each part and what each took
    #[arg(long)]
    pub stats: bool,
    #[arg(long, value_name = "NAME", help = method_help())]
    pub method: Option<MethodName>,
}

fn method_help() -> String {
    let names = Vec::from_iter(MethodName::ALL.iter().map(MethodName::to_string));
    format!("Count each part by this method alone: {}", names.join(", "))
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
