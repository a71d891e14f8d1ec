//! `sumgrid difference`: the verbs of linear systems, for constraints that are all differences.

use clap::Args;

use crate::constraints::Constraints;
use crate::linear::{self, Linear};
use crate::verbs::Family;

pub type Verb = linear::Verb<Constraints>;

impl Family for Constraints {
    const NAME: &str = "difference";
    const FILE: &str = "Constraints such as `0 <= x <= y + 3`";
    type OfSystems<A: Args> = A;

    fn given<A: Args>(options: &A) -> Option<&A> {
        Some(options)
    }

    fn example(verb: &str) -> &'static str {
        match verb {
            "estimate" => "examples/loose.txt --seed 1",
            "list" => "examples/schedule.txt --limit 3",
            "sample" => "examples/schedule.txt -n 2 --seed 1",
            "marginals" => "examples/schedule.txt --of bake",
            "polynomial" | "volume" => "examples/poset.txt --in n",
            "check" => "examples/schedule.txt examples/schedule.ans",
            _ => "examples/schedule.txt",
        }
    }

    fn advice(&self) -> &'static str {
        "add a constraint that gives it one"
    }
}

impl Linear for Constraints {
    const TAKES_ONLY_DIFFERENCES: bool = true;

    fn constraints(&self) -> &Constraints {
        self
    }
}
