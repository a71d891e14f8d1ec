//! `sumgrid pinemi explain`.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use sumgrid::Verdict;
use sumgrid::pinemi::{Explanation, Step};

use super::Source;
use super::boards::Boards;
use super::print::Style;
use crate::failure::Failure;
use crate::json;
use crate::session::{Ending, Session};

pub fn run(source: &Source, session: &Session) -> Result<Ending, Failure> {
    Boards::open(source, session)?.answer_each(session, Style::Reports, |entry, budget, page| {
        let Explanation { verdict, steps, grade, .. } = entry.board.explain(budget)?;
        let mut uses = BTreeMap::new();
        steps.iter().for_each(|step| *uses.entry(step.technique).or_insert(0) += 1);
        if page.json {
            let uses: Map<_, _> =
                uses.iter().map(|(technique, &times)| (technique.to_string(), Value::from(times))).collect();
            let (grade, steps) = (grade.map(|grade| grade.to_string()), steps.iter().map(record).collect::<Value>());
            page.record(
                entry,
                json!({ "verdict": verdict.to_string(), "grade": grade, "techniques": uses, "steps": steps }),
            );
        } else {
            page.heading(entry);
            let width = steps.len().to_string().len();
            for (step, number) in steps.iter().zip(1..) {
                page.line(format_args!("{number:>width$}. [{}] {}", step.technique, step.text));
            }
            page.line(grade.map_or_else(|| why_stuck(verdict).into(), |grade| format!("Grade: {grade}")));
            if !uses.is_empty() {
                let uses: Vec<_> = uses.iter().map(|(technique, times)| format!("{technique} {times}")).collect();
                page.line(format_args!("Steps: {}", uses.join(", ")));
            }
        }
        Ok(if verdict == Verdict::None { Ending::No } else { Ending::Answered })
    })
}

pub fn why_stuck(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::None => "The board has no solution; `sumgrid pinemi analyze` shows why.",
        Verdict::Unique => "The techniques end here. The board has one solution, but it takes more than they can do.",
        _ => {
            "The techniques end here. The board has several solutions; `sumgrid pinemi analyze` shows where they differ."
        }
    }
}

pub fn record(step: &Step) -> Value {
    let narrows: Map<_, _> =
        step.narrows.iter().map(|(cell, range)| (cell.to_string(), json!([range.start(), range.end()]))).collect();
    json!({ "technique": step.technique.to_string(), "because": json::names(&step.because), "narrows": narrows, "text": step.text })
}
