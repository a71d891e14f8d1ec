//! A hint as the page shows it: one step at a time, and each step in stages.

use std::fmt::Display;

use serde_json::{Value, json};

use super::marks::{Marks, Values};
use super::messages::{Reply, Tone, index, pointing, say};
use crate::engines::cells::Range;
use crate::pinemi::{Board, Guidance, Lesson, Model, Rule, Step, Technique, wording};
use crate::report::pinemi::{Hinted, Reveal};
use crate::text::counted;
use crate::{Budget, Cell, Verdict};

/// The command's hint, which also goes on from the player's pencil marks.
pub fn hint(puzzle: &Board, position: &Board, marks: &Marks, budget: &Budget) -> Reply {
    let page = Page(position);
    if let Some(wrong) = marks.wrong(position, budget)? {
        if !wrong.is_empty() {
            return Ok(page.wrong_marks(&wrong));
        }
        if let Some(&(cell, values)) = marks.0.iter().find(|(_, values)| !values.hull().is_open()) {
            return Ok(page.last_mark(cell, values.hull().low));
        }
    }
    let guidance = position.guidance(puzzle, &marks.ranges(), budget)?;
    let mut hinted = Hinted { guidance, reveal: Reveal::Where };
    Ok(match &hinted.guidance {
        Guidance::Steps(lessons) => {
            let model = Model::new(position);
            json!({ "steps": lessons.iter().map(|one| page.step(one, &model)).collect::<Value>() })
        }
        Guidance::Mistake(mistakes) => {
            let (cells, vague) = (mistakes.cells.clone(), hinted.to_string());
            hinted.reveal = Reveal::Value;
            page.mistake(&cells, vague, hinted)
        }
        Guidance::Solved => page.remark(Tone::Good, hinted, None),
        Guidance::Stuck(Verdict::None) => page.remark(Tone::Bad, hinted, None),
        Guidance::Stuck(_) => page.remark(Tone::Plain, hinted, Some("Search")),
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
    let (page, result) = (Page(position), Values::of([solution[cell]]));
    Ok(page.lone_step(vec![page.stage(text, &[], &[cell], None)], [(cell, result)]))
}

/// Makes the records of a hint for this position.
#[derive(Clone, Copy)]
struct Page<'a>(&'a Board);

impl Page<'_> {
    /// `next` names the button that leads to another stage.
    fn stage(
        self,
        text: impl Display,
        rules: &[Rule],
        targets: &[Cell],
        next: Option<&str>,
    ) -> Value {
        let mut said = pointing(say(Tone::Hint, text), self.0, rules, targets);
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

    fn remark(self, tone: Tone, text: impl Display, next: Option<&str>) -> Value {
        let mut said = say(tone, text);
        said["next"] = next.into();
        self.lone_step(vec![said], [])
    }

    /// Where, how, and then the result.
    fn step(self, Lesson { step, method, walk }: &Lesson, model: &Model) -> Value {
        let targets: Vec<_> = step.narrows.iter().map(|(cell, _)| *cell).collect();
        let settles = step.narrows.iter().any(|(_, range)| range.start() == range.end());
        let shows = if walk.is_empty() { "Show result" } else { "Show chain" };
        let look = |next| self.stage(Step::whereabouts([step]), &step.because, &[], Some(next));
        // A single rule that only narrows a cell is too small a step to be worked out alone.
        let mut stages = match step.technique == Technique::Single && !settles {
            true => vec![look(shows)],
            false => {
                vec![look("Show how"), self.stage(method, &step.because, &targets, Some(shows))]
            }
        };
        let named =
            |&(cell, range): &(usize, Range)| (model.cells[cell], Values::of(range.values()));
        let mut supposed = Vec::new();
        for moment in &walk[..walk.len().saturating_sub(1)] {
            let rule = Vec::from_iter(moment.sum.map(|sum| model.rules[sum]));
            let news: Vec<_> = moment.narrows.iter().map(named).collect();
            let cells: Vec<_> = news.iter().map(|(cell, _)| *cell).collect();
            let is_broken = news.is_empty();
            let next = if is_broken { "Show result" } else { "Next link" };
            let mut stage = self.stage(&moment.text, &rule, &cells, Some(next));
            supposed.extend(news);
            stage["supposed"] = self.pairs(supposed.iter().copied());
            stages.push(if is_broken { toned(stage, Tone::Bad) } else { stage });
        }
        stages.push(match walk.last() {
            Some(result) => self.stage(&result.text, &[], &targets, None),
            None => self.stage(&step.text, &step.because, &targets, None),
        });
        let result = step.narrows.iter();
        let result = result.map(|(cell, range)| (*cell, Values::of(range.clone().map(u32::from))));
        json!({ "stages": stages, "result": self.pairs(result) })
    }

    /// Their rows, and then the cells, which are to be erased.
    fn mistake(self, cells: &[Cell], vague: impl Display, exact: impl Display) -> Value {
        let rows: Vec<_> = cells.iter().map(|cell| Rule::Row(cell.row)).collect();
        let stages = [
            self.stage(vague, &rows, &[], Some("Show where")),
            self.stage(exact, &[], cells, None),
        ];
        let stages = stages.map(|stage| toned(stage, Tone::Bad));
        self.lone_step(stages.into(), cells.iter().map(|&cell| (cell, Values::NONE)))
    }

    fn wrong_marks(self, cells: &[Cell]) -> Value {
        const FAULT: &str = "The pencil marks rule out a value that is needed.";
        let mut rows: Vec<_> =
            cells.iter().map(|cell| wording::rule(Rule::Row(cell.row), "")).collect();
        rows.dedup();
        let (rows, names) = (wording::list(rows), wording::list(cells));
        self.mistake(
            cells,
            format!("{FAULT} Look again at {rows}."),
            format!("{FAULT} Erase {names}."),
        )
    }

    fn last_mark(self, cell: Cell, strokes: u32) -> Value {
        let strokes_named = counted(strokes, "stroke");
        let text = format!("Your marks leave {cell} one value, so it holds {strokes_named}.");
        self.lone_step(vec![self.stage(text, &[], &[cell], None)], [(cell, Values::of([strokes]))])
    }
}

fn toned(mut said: Value, tone: Tone) -> Value {
    said["tone"] = tone.name().into();
    said
}
