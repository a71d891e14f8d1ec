//! Every engine stops without a second thread.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sumgrid::difference::System;
use sumgrid::pinemi::{Analysis, GenerateError, Generator};
use sumgrid::{Budget, Cell, MethodName, Stopped, beautiful};

use crate::boards::{self, Dice};
use crate::methods::counters;
use crate::pinemi::board;
use crate::sums::table;

type Job = Box<dyn Fn(&Budget) -> Result<(), Stopped>>;

/// The verbs, and a count by each method.
fn jobs() -> Vec<(String, Job)> {
    let of_method = |method: MethodName| -> (String, Job) {
        let sum = if method.to_string() == "long-sum" { "a + b + c + d <= 20" } else { "" };
        let chain: sumgrid::sums::System =
            format!("0 <= a <= b <= c <= d <= 9\n{sum}").parse().unwrap();
        (
            method.to_string(),
            Box::new(move |budget| chain.count(&budget.clone().with_method(method)).map(drop)),
        )
    };
    let verbs = verbs().into_iter().map(|(name, job)| (name.into(), job));
    verbs.chain(counters().map(of_method)).collect()
}

fn verbs() -> Vec<(&'static str, Job)> {
    let large = || board(&boards::planted(24, 120, 24, &mut Dice::new(1)));
    let empty = || board(&vec![vec![-1; 5]; 5]).with_total(10);
    let made = || Generator::new(1).generate(5, &Budget::default()).unwrap().board;
    let system = || "0 <= a <= b <= d <= 9\n0 <= a <= c <= d".parse::<System>().unwrap();
    let sums = |text: &str| text.parse::<sumgrid::sums::System>().unwrap();
    let (wide, narrow) =
        (move || sums(&table(&[500; 3], &[500; 3])), move || sums(&table(&[3; 4], &[3; 4])));
    let by = |method: &str, budget: &Budget| budget.clone().with_method(method.parse().unwrap());
    let estimate = move |system: &sumgrid::sums::System, budget: &Budget| {
        system.estimate(0.5, 1, &by("monte-carlo", budget)).map(drop).map_err(|it| it.why)
    };
    let diagonal = (0..9).map(|at| (Cell { row: at, col: at }, 5));
    let grid = beautiful::Puzzle::new(9, 9, diagonal).unwrap().with_max(100);
    let explained: beautiful::Puzzle = "5 ? 3\n? 3 ?\n4 ? ?".parse().unwrap();
    vec![
        ("solve", Box::new(move |budget| large().solve(budget).map(drop))),
        ("count", Box::new(move |budget| empty().count(budget).map(drop))),
        ("analyze", Box::new(move |budget| empty().analyze(budget).map(drop))),
        (
            "list",
            Box::new(move |budget| empty().list(budget).take(50).try_for_each(|one| one.map(drop))),
        ),
        ("explain", Box::new(move |budget| made().explain(budget).map(drop))),
        ("grade", Box::new(move |budget| made().grade(budget).map(drop))),
        ("mend", Box::new(|budget| board(&boards::sample()).mend(budget).map(drop))),
        ("difference", Box::new(move |budget| system().count(budget).map(drop))),
        ("split", Box::new(move |budget| system().split(8.try_into().unwrap(), budget).map(drop))),
        ("sums", Box::new(move |budget| narrow().solve(budget).map(drop))),
        ("ranges", Box::new(move |budget| wide().analyze(budget).map(drop))),
        ("marginals", Box::new(move |budget| narrow().marginals(None, budget).map(drop))),
        (
            "sample",
            Box::new(move |budget| wide().sample(1, budget).unwrap().next().unwrap().map(drop)),
        ),
        (
            "coupling",
            Box::new(move |it| {
                system().sample(1, &by("coupling", it)).unwrap().next().unwrap().map(drop)
            }),
        ),
        ("placing", Box::new(move |budget| estimate(&system(), budget))),
        ("annealing", Box::new(move |budget| estimate(&narrow(), budget))),
        ("beautiful", Box::new(move |budget| grid.count(budget).map(drop))),
        ("parts", Box::new(move |budget| explained.explain(budget).map(drop))),
        ("generate", generating(None)),
        ("template", generating(Some(include_str!("../../examples/heart.txt")))),
    ]
}

fn generating(template: Option<&str>) -> Job {
    let mut generator = Generator::new(1);
    generator.template = template.map(|text| text.parse().unwrap());
    Box::new(move |budget| match generator.generate(5, budget) {
        Err(GenerateError::Stopped(why)) => Err(why),
        Err(other) => panic!("{other}"),
        Ok(_) => Ok(()),
    })
}

#[test]
fn a_cap_allows_exactly_its_steps() {
    for (name, job) in jobs() {
        let budget = Budget::default();
        job(&budget).unwrap();
        let steps = budget.steps();
        assert_eq!(job(&budget.clone().with_max_steps(steps)), Ok(()), "{name}");
        assert_eq!(job(&budget.with_max_steps(steps - 1)), Err(Stopped::Steps), "{name}");
    }
}

#[test]
fn an_interrupt_stops_the_work_at_its_first_yes() {
    for (name, job) in jobs() {
        let all = Arc::new(AtomicU64::new(0));
        let counted = all.clone();
        job(&Budget::default().with_interrupt(move || counted.fetch_add(1, Relaxed) == u64::MAX))
            .unwrap();
        // The last call falls within the engine itself, and the first within what prepares for it.
        for yes in [3, all.load(Relaxed) - 1] {
            let calls = AtomicU64::new(0);
            let budget = Budget::default().with_interrupt(move || {
                let before = calls.fetch_add(1, Relaxed);
                assert!(before <= yes, "asked again after a yes");
                before == yes
            });
            assert_eq!(job(&budget), Err(Stopped::Cancelled), "{name}");
        }
    }
}

#[test]
fn a_share_gives_the_whole_budgets_answer_or_none() {
    let empty = board(&vec![vec![-1; 6]; 6]).with_total(12);
    let count = |budget: &Budget| match empty.analyze(budget)? {
        Analysis::Finite { count, .. } => Ok(count),
        Analysis::None { .. } => panic!(),
    };
    let whole = Budget::default().with_max_memory(4 << 20);
    assert_eq!(count(&whole), Ok(Some(3_680_774_301.into())));
    assert_eq!(count(&whole.share(16)), Err(Stopped::Memory));
    assert_eq!(count(&whole.with_max_memory(256 << 10)), Ok(None));
}

/// Callers rely on these, and a callback could take them away unnoticed.
const _: fn() = || {
    fn crosses_threads_and_panics<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    crosses_threads_and_panics::<Budget>();
};
