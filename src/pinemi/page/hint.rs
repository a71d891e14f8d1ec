//! A hint as the page shows it: one step at a time, and each step in stages.

use std::fmt::Display;

use serde_json::{Value, json};

use super::marks::{Marks, Values};
use super::messages::{Reply, Tone, index, pointing, say};
use crate::engines::cells::Range;
use crate::pinemi::{Board, Guidance, Lesson, Model, Rule, Step, Technique, wording};
use crate::report::pinemi::{Hinted, Reveal, WRONG_STROKES, erasures};
use crate::text::counted;
use crate::{Budget, Cell, Verdict};

const WRONG_MARKS: &str = "The pencil marks rule out a value that is needed.";

/// The command's hint, which also goes on from the player's pencil marks.
pub fn hint(puzzle: &Board, position: &Board, marks: &Marks, budget: &Budget) -> Reply {
    let page = Page(position);
    if !marks.0.is_empty()
        && let Some(wrong) = marks.wrong(position, budget)?
    {
        if !wrong.is_empty() {
            return Ok(page.mistake(WRONG_MARKS, &wrong));
        }
        if let Some(&(cell, values)) = marks.0.iter().find(|(_, values)| !values.hull().is_open()) {
            let strokes = values.hull().low;
            let text = format!(
                "Your marks leave {cell} one value, so it holds {}.",
                counted(strokes, "stroke")
            );
            return Ok(page.settle(text, cell, strokes));
        }
    }
    let guidance = position.guidance(puzzle, &marks.ranges(), budget)?;
    let hinted = Hinted { guidance, reveal: Reveal::Value };
    let remark = |tone, next| page.lone_step(vec![page.stage(tone, &hinted, &[], &[], next)], []);
    Ok(match &hinted.guidance {
        Guidance::Steps(lessons) => {
            let model = Model::new(position);
            json!({ "steps": lessons.iter().map(|one| page.step(one, &model)).collect::<Value>() })
        }
        Guidance::Mistake(mistakes) => page.mistake(WRONG_STROKES, &mistakes.cells),
        Guidance::Solved => remark(Tone::Good, None),
        Guidance::Stuck(Verdict::None) => remark(Tone::Bad, None),
        Guidance::Stuck(_) => remark(Tone::Plain, Some("Search")),
    })
}

/// Where the techniques end: a cell that is forced all the same, or else a free choice.
pub fn reveal(position: &Board, marks: &Marks, budget: &Budget) -> Reply {
    let (model, budget) = &Model::within(position, budget)?;
    let found = position.values(model, budget)?.zip(marks.solution(model, budget)?);
    let (values, solution) = found.ok_or("the position has no solution")?;
    let fewest = values.iter().min_by_key(|(_, values)| values.len());
    let (&cell, values) = fewest.ok_or("the board is full")?;
    let strokes = counted(solution[cell], "stroke");
    let text = match values[..] {
        [_] => format!("A search shows that {cell} holds {strokes}."),
        _ => format!(
            "No empty cell is forced, so the choice is yours: {cell} has {} strokes in different \
             solutions. You could draw {strokes}.",
            wording::list(values)
        ),
    };
    Ok(Page(position).settle(text, cell, solution[cell]))
}

/// Makes the records of a hint for this position.
#[derive(Clone, Copy)]
struct Page<'a>(&'a Board);

impl Page<'_> {
    /// `next` names the button that leads to another stage.
    fn stage(
        self,
        tone: Tone,
        text: impl Display,
        rules: &[Rule],
        targets: &[Cell],
        next: Option<&str>,
    ) -> Value {
        let mut said = pointing(say(tone, text), self.0, rules, targets);
        said["next"] = next.into();
        said
    }

    fn pairs(self, cells: impl IntoIterator<Item = (Cell, Values)>) -> Value {
        cells.into_iter().map(|(cell, values)| json!([index(self.0, cell), values.0])).collect()
    }

    fn lone_step(
        self,
        stages: Vec<Value>,
        result: impl IntoIterator<Item = (Cell, Values)>,
    ) -> Value {
        json!({ "steps": [{ "stages": stages, "result": self.pairs(result) }] })
    }

    /// Gives a cell's value at once.
    fn settle(self, text: String, cell: Cell, strokes: u32) -> Value {
        let stage = self.stage(Tone::Hint, text, &[], &[cell], None);
        self.lone_step(vec![stage], [(cell, Values::of([strokes]))])
    }

    /// Where, how, and then the result.
    fn step(self, Lesson { step, method, walk }: &Lesson, model: &Model) -> Value {
        let targets: Vec<_> = step.narrows.iter().map(|(cell, _)| *cell).collect();
        let settles = step.narrows.iter().any(|(_, range)| range.start() == range.end());
        let shows = if walk.is_empty() { "Show result" } else { "Show chain" };
        let stage = |text: &str, rules: &[Rule], targets: &[Cell], next| {
            self.stage(Tone::Hint, text, rules, targets, next)
        };
        let look = |next| stage(&Step::whereabouts([step]), &step.because, &[], Some(next));
        // A single rule that only narrows a cell is too small a step to be worked out alone.
        let mut stages = match step.technique == Technique::Single && !settles {
            true => vec![look(shows)],
            false => {
                vec![look("Show how"), stage(method, &step.because, &targets, Some(shows))]
            }
        };
        let named =
            |&(cell, range): &(usize, Range)| (model.cells[cell], Values::of(range.values()));
        let mut supposed = Vec::new();
        for moment in &walk[..walk.len().saturating_sub(1)] {
            let rule = Vec::from_iter(moment.sum.map(|sum| model.rules[sum]));
            let news: Vec<_> = moment.narrows.iter().map(named).collect();
            let cells: Vec<_> = news.iter().map(|(cell, _)| *cell).collect();
            let (tone, next) = if news.is_empty() {
                (Tone::Bad, "Show result")
            } else {
                (Tone::Hint, "Next link")
            };
            let mut link = self.stage(tone, &moment.text, &rule, &cells, Some(next));
            supposed.extend(news);
            link["supposed"] = self.pairs(supposed.iter().copied());
            stages.push(link);
        }
        stages.push(match walk.last() {
            Some(result) => stage(&result.text, &[], &targets, None),
            None => stage(&step.text, &step.because, &targets, None),
        });
        let result = step.narrows.iter();
        let result = result.map(|(cell, range)| (*cell, Values::of(range.clone().map(u32::from))));
        json!({ "stages": stages, "result": self.pairs(result) })
    }

    /// Their rows, and then the cells, which are to be erased.
    fn mistake(self, fault: &str, cells: &[Cell]) -> Value {
        let rows: Vec<_> = cells.iter().map(|cell| Rule::Row(cell.row)).collect();
        let text = |reveal| format!("{fault} {}", erasures(cells, reveal));
        let stages = vec![
            self.stage(Tone::Bad, text(Reveal::Where), &rows, &[], Some("Show where")),
            self.stage(Tone::Bad, text(Reveal::Value), &[], cells, None),
        ];
        self.lone_step(stages, cells.iter().map(|&cell| (cell, Values::NONE)))
    }
}
