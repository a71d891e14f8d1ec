//! What the page asks of the library, as JSON. `web/page/protocol.js` has the shapes.
//!
//! Cells are numbered in reading order, and lines with the rows first. This is no public interface:
//! a page always holds the engine of its own release.

mod design;
mod hint;
mod links;
mod marks;
mod messages;
mod pasted;
mod play;
mod request;
mod rule_status;
mod sheet;

use serde_json::{Value, json};

use super::picture::{drawing, svg};
use crate::{Budget, Cell};
use messages::Reply;
use request::Request;

/// A phone's browser may end a page that takes much more.
const MAX_MEMORY: u64 = 512 << 20;

/// The reply to a request, or an object whose `error` is a message for the user.
// Compiled in this crate, what it calls is linked in the order of the calls. Inlined into `web/`, it
// would lie in the order of its symbols, which unused code can change.
#[inline(never)]
pub fn answer(request: &[u8]) -> String {
    let reply = Request::parse(request).and_then(|request| dispatch(&request));
    reply.unwrap_or_else(|error| json!({ "error": error.to_string() })).to_string()
}

fn dispatch(request: &Request) -> Reply {
    let budget = &Budget::default().with_max_memory(MAX_MEMORY);
    match request.text("verb")? {
        // These do not search, so the page waits for them.
        "strokes" => Ok((1..=3).map(strokes).collect()),
        "grades" => Ok(design::grades(request.number("side")?)),
        "open" => Ok(play::open(&request.linked()?)),
        "look" => Ok(rule_status::look(&request.position()?, request.number("selected")?)),
        "draw" => Ok(svg::inline(&request.sheet()?.drawing()).into()),
        "export" => Ok(request.sheet()?.export()),
        // These run in a worker.
        "read" => pasted::read(request.text("text")?, budget),
        "grade" => play::grade(&request.puzzle()?, budget),
        "hint" => hint::hint(&request.puzzle()?, &request.position()?, &request.marks()?, budget),
        "check" => play::check(&request.puzzle()?, &request.position()?, &request.marks()?, budget),
        "reveal" => hint::reveal(&request.position()?, &request.marks()?, budget),
        "vet" => design::vet(&request.sheet()?, budget),
        "generate" => design::generate(request.generator()?, budget),
        "assess" => design::assess(&request.sheet()?, request.is_symmetric(), budget),
        "analyze" => design::analyze(&request.sheet()?.board, budget),
        "mend" => design::mend(&request.sheet()?.board, budget),
        "finish" => design::finish(&request.sheet()?, request.generator()?, budget),
        verb => Err(format!("the engine has no verb `{verb}`").into()),
    }
}

/// The picture of so many strokes in one cell.
fn strokes(count: u32) -> Value {
    let segments: Vec<_> = drawing::strokes(Cell { row: 0, col: 0 }, count).collect();
    svg::inline_strokes(&segments).into()
}
