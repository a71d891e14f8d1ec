//! `sumgrid pinemi hint`.

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use sumgrid::pinemi::{Hint as Found, Rule, Step};
use sumgrid::{Cell, Verdict};

use super::boards::Boards;
use super::print::Style;
use super::{Source, explain};
use crate::failure::Failure;
use crate::json;
use crate::session::{Ending, Session};

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    source: Source,
    /// How much to give away
    #[arg(long, value_enum, default_value_t = Reveal::Value)]
    reveal: Reveal,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Reveal {
    /// Where to look
    Where,
    /// How to reason
    How,
    /// The value
    Value,
}

impl Hint {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        Boards::open(&self.source, session)?.answer_each(session, Style::Reports, |entry, budget, page| {
            let hint = entry.board.hint(budget)?;
            let (status, text, steps) = match &hint {
                Found::Steps(steps) => ("hint", self.text(steps), self.records(steps)),
                Found::Mistake(cells) => ("mistake", self.mistake(cells), Vec::new()),
                Found::Stuck(verdict) => ("stuck", explain::why_stuck(*verdict).into(), Vec::new()),
                _ => ("solved", "The board is solved.".into(), Vec::new()),
            };
            if page.json {
                page.record(entry, json!({ "status": status, "text": text, "steps": steps }));
            } else {
                page.heading(entry);
                page.line(text);
            }
            Ok(if matches!(hint, Found::Mistake(_) | Found::Stuck(Verdict::None)) {
                Ending::No
            } else {
                Ending::Answered
            })
        })
    }

    /// What the stage shows of a step. Only the last step's result is the value.
    fn sentence<'a>(&self, step: &'a Step, is_last: bool) -> &'a str {
        if is_last && self.reveal == Reveal::How { &step.reasoning } else { &step.text }
    }

    fn text(&self, steps: &[Step]) -> String {
        if self.reveal == Reveal::Where {
            return Step::whereabouts(steps);
        }
        let lines: Vec<_> =
            steps.iter().zip(1..).map(|(step, number)| self.sentence(step, number == steps.len())).collect();
        lines.join("\n")
    }

    fn records(&self, steps: &[Step]) -> Vec<Value> {
        let record = |(step, number): (&Step, usize)| {
            let (technique, because) = (step.technique.to_string(), json::names(&step.because));
            match self.reveal {
                Reveal::Where => json!({ "technique": technique, "because": because }),
                Reveal::How if number == steps.len() => {
                    json!({ "technique": technique, "because": because, "text": step.reasoning })
                }
                _ => explain::record(step),
            }
        };
        steps.iter().zip(1..).map(record).collect()
    }

    fn mistake(&self, cells: &[Cell]) -> String {
        let place =
            |cell: &Cell| if self.reveal == Reveal::Where { Rule::Row(cell.row).to_string() } else { cell.to_string() };
        let mut places: Vec<_> = cells.iter().map(place).collect();
        places.dedup();
        let advice = if self.reveal == Reveal::Where { "Look again at" } else { "Erase" };
        format!("The strokes drawn so far fit no solution. {advice} {}.", places.join(", "))
    }
}
