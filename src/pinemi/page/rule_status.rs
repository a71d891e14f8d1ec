//! How each rule stands in a position. It only adds up, and so gives nothing away.

use serde_json::{Value, json};

use super::messages::{Tone, index, say};
use crate::Cell;
use crate::pinemi::{Board, Rule, Square, Violation, wording};
use crate::text::counted;

pub const SOLVED: &str = "Solved. Every row, column and clue adds up.";

struct Standing {
    has: u32,
    empty: u32,
}

impl Standing {
    fn of(position: &Board, rule: Rule) -> Self {
        let mut standing = Self { has: 0, empty: 0 };
        for cell in position.cells_of(rule) {
            match position.square(cell) {
                Square::Strokes(strokes) => standing.has += u32::from(strokes),
                _ => standing.empty += 1,
            }
        }
        standing
    }

    /// For a row or column.
    fn record(&self, total: u32) -> Value {
        let state = match (self.has + self.empty..=self.has + 3 * self.empty).contains(&total) {
            true if self.empty == 0 => "met",
            true => "open",
            false => "broken",
        };
        json!({ "has": self.has, "state": state })
    }

    /// The rest of a sentence about a clue.
    fn against(&self, clue: u32) -> String {
        let Self { has, empty } = *self;
        let (strokes, cells) = (counted(has, "stroke"), counted(empty, "empty cell"));
        match clue.checked_sub(has) {
            None => format!("has {} too many", counted(has - clue, "stroke")),
            Some(0) if empty == 0 => "has all its strokes".into(),
            Some(lacks) if empty == 0 => {
                format!("has only {strokes}, and no empty cell for {lacks} more")
            }
            Some(lacks) if lacks < empty => {
                format!(
                    "has {strokes}, and its {cells} will make at least {}: too many",
                    has + empty
                )
            }
            Some(lacks) if lacks > 3 * empty => {
                format!(
                    "has {strokes}, and its {cells} can make at most {}: too few",
                    has + 3 * empty
                )
            }
            Some(lacks) => format!("has {strokes} and needs {lacks} more in {cells}"),
        }
    }
}

/// The totals of the lines, the state of the whole board, and words about the selected cell.
pub fn look(position: &Board, selected: usize) -> Value {
    let side = position.side();
    let lines = (0..side).map(Rule::Row).chain((0..side).map(Rule::Col));
    let lines = lines.map(|rule| Standing::of(position, rule).record(position.total()));
    let squares = position.squares();
    let empty = squares.values().iter().filter(|&&square| square == Square::Blank).count();
    let broken = if empty == 0 { broken_rules(position) } else { Vec::new() };
    let (state, verdict) = match (empty, &broken[..]) {
        (1.., _) => ("open", Value::Null),
        (0, []) => ("solved", say(Tone::Good, SOLVED)),
        (0, _) => ("wrong", say(Tone::Bad, not_solved(position, &broken))),
    };
    let clues = broken.iter().filter_map(|rule| match *rule {
        Rule::Clue(cell) => Some(index(position, cell)),
        _ => None,
    });
    let selected = Cell { row: selected / side % side, col: selected % side };
    let is_clue = matches!(squares[selected], Square::Clue(_));
    let related = position.cells_of(Rule::Clue(selected)).filter(|_| is_clue);
    json!({
        "state": state,
        "empty": empty,
        "verdict": verdict,
        "lines": lines.collect::<Value>(),
        "broken": clues.collect::<Value>(),
        "situation": situation(position, selected),
        "related": related.map(|cell| index(position, cell)).collect::<Value>(),
    })
}

/// What `check` finds in a full board.
fn broken_rules(position: &Board) -> Vec<Rule> {
    let answer = position.squares().map(|square| match *square {
        Square::Clue(clue) => clue,
        Square::Strokes(strokes) => strokes.into(),
        Square::Blank => unreachable!("the board is full"),
    });
    let rule = |violation| match violation {
        Violation::Sum { rule, .. } => rule,
        _ => unreachable!("the answer is read off the board"),
    };
    position.check(&answer).into_iter().map(rule).collect()
}

fn not_solved(position: &Board, broken: &[Rule]) -> String {
    let name = |&rule: &Rule| match rule {
        Rule::Clue(cell) => wording::rule(rule, position.square(cell)),
        line => wording::rule(line, ""),
    };
    let (rules, verb) = match broken.len() {
        1 => (name(&broken[0]), "does"),
        2..=4 => (wording::list(broken.iter().map(name)), "do"),
        many => (format!("the {many} clues and lines that are marked"), "do"),
    };
    format!("The board is full, but not solved: {rules} {verb} not add up.")
}

fn situation(position: &Board, cell: Cell) -> String {
    if let Square::Clue(clue) = position.square(cell) {
        let standing = Standing::of(position, Rule::Clue(cell));
        return format!("The {clue} at {cell} {}.", standing.against(clue));
    }
    let [across, down] =
        [Rule::Row(cell.row), Rule::Col(cell.col)].map(|rule| Standing::of(position, rule).has);
    let (row, col, total) = (cell.row + 1, cell.col + 1, position.total());
    format!("Row {row} has {across} of {total} strokes, and column {col} has {down}.")
}
