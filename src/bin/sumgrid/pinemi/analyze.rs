//! `sumgrid pinemi analyze`.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use sumgrid::pinemi::{Analysis, Board, Conflict, Repair, Square};
use sumgrid::{Cell, Count};

use super::Source;
use super::boards::Boards;
use super::print::{Page, Style};
use crate::failure::Failure;
use crate::json;
use crate::session::{Ending, Session};

pub fn run(source: &Source, session: &Session) -> Result<Ending, Failure> {
    Boards::open(source, session)?.answer_each(session, Style::Reports, |entry, budget, page| {
        let analysis = entry.board.analyze(budget)?;
        if page.json {
            page.record(entry, record(&analysis));
            return Ok(Ending::Answered);
        }
        page.heading(entry);
        page.line(analysis.verdict());
        match &analysis {
            Analysis::None { conflict, repairs, .. } => print_conflict(&entry.board, conflict, repairs, page),
            Analysis::Finite { count, values, .. } => print_values(&entry.board, count.as_ref(), values, page),
        }
        Ok(Ending::Answered)
    })
}

fn record(analysis: &Analysis) -> Value {
    let verdict = analysis.verdict().to_string();
    match analysis {
        Analysis::None { conflict, repairs, .. } => {
            let repair =
                |repair: &Repair| json!({ "clue": repair.clue.to_string(), "to": repair.to, "unique": repair.unique });
            json!({
                "verdict": verdict,
                "count": "0",
                "why": conflict.to_string(),
                "conflict": json::names(conflict.rules()),
                "repairs": repairs.iter().map(repair).collect::<Value>(),
            })
        }
        Analysis::Finite { count, values, .. } => {
            let values: Map<_, _> = values.iter().map(|(cell, values)| (cell.to_string(), json!(values))).collect();
            json!({ "verdict": verdict, "count": count.as_ref().map(Count::to_string), "values": values })
        }
    }
}

fn print_conflict(board: &Board, conflict: &Conflict, repairs: &[Repair], page: &mut Page) {
    page.line(conflict);
    page.line(if repairs.is_empty() {
        "No change of one clue repairs the board."
    } else {
        "Each of these changes repairs the board:"
    });
    let squares = board.squares();
    for Repair { clue, to, unique, .. } in repairs {
        let result = if *unique { "one solution" } else { "several solutions" };
        page.line(format_args!("  {clue}: {} to {to} ({result})", squares[*clue]));
    }
}

fn print_values(board: &Board, count: Option<&Count>, values: &BTreeMap<Cell, Vec<u8>>, page: &mut Page) {
    let mut drawn = board.squares().map(Square::to_string);
    for (&cell, values) in values {
        drawn[cell] = if let [strokes] = values[..] { Square::Strokes(strokes).to_string() } else { "?".into() };
    }
    let open: Vec<_> = values.iter().filter(|(_, values)| values.len() > 1).collect();
    if open.is_empty() {
        page.line("The one solution:");
    } else {
        let solutions =
            count.map_or_else(|| "solutions, too many to count quickly,".into(), |count| format!("{count} solutions"));
        page.line(format_args!("The {solutions} differ in {} of the {} blanks, marked ?:", open.len(), values.len()));
    }
    page.line(drawn);
    for (cell, values) in open {
        page.line(format_args!("{cell}: {}", values.iter().map(u8::to_string).collect::<Vec<_>>().join(" or ")));
    }
}
