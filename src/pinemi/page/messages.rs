//! What the page says, and what it points at while it does.

use std::error::Error;
use std::fmt::Display;

use serde_json::{Value, json};

use crate::Cell;
use crate::pinemi::{Board, Rule};

pub type Fallible<T> = Result<T, Box<dyn Error>>;
pub type Reply = Fallible<Value>;

#[derive(Clone, Copy)]
pub enum Tone {
    Plain,
    Hint,
    Good,
    Bad,
}

pub fn index(board: &Board, cell: Cell) -> usize {
    cell.row * board.side() + cell.col
}

pub fn say(tone: Tone, text: impl Display) -> Value {
    let tone = ["plain", "hint", "good", "bad"][tone as usize];
    json!({ "tone": tone, "text": text.to_string() })
}

/// Adds the rules that the words name, the cells that those count, and the cells that are meant.
pub fn pointing(mut said: Value, board: &Board, rules: &[Rule], targets: &[Cell]) -> Value {
    let (mut clues, mut lines) = (Vec::new(), Vec::new());
    for &rule in rules {
        match rule {
            Rule::Clue(cell) => clues.push(index(board, cell)),
            Rule::Row(row) => lines.push(row),
            Rule::Col(col) => lines.push(board.side() + col),
        }
    }
    let counted = rules.iter().flat_map(|&rule| board.cells_of(rule));
    said["clues"] = clues.into();
    said["lines"] = lines.into();
    said["cells"] = counted.map(|cell| index(board, cell)).collect();
    said["targets"] = targets.iter().map(|&cell| index(board, cell)).collect();
    said
}
