//! Writes a grid in a random mix of the forms that people use.

use crate::boards::{Dice, Rows};

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

fn spelled(rows: &Rows, blank: &str) -> Vec<Vec<String>> {
    let cell = |&value: &i64| if value < 0 { blank.to_owned() } else { value.to_string() };
    rows.iter().map(|row| row.iter().map(cell).collect()).collect()
}

/// Puts a header above the cells and perhaps labels before them.
fn add_header(cells: &mut Vec<Vec<String>>, corners: &[&str], dice: &mut Dice) {
    let stem = pick(dice, &["", "", "Col", "c"]);
    let heading = |col: usize| match stem {
        "" => char::from(b'A' + col as u8).to_string(),
        _ => format!("{stem}{}", col + 1),
    };
    let mut header: Vec<_> = (0..cells[0].len()).map(heading).collect();
    if dice.below(2) == 0 {
        header.insert(0, pick(dice, corners).into());
        let first = dice.below(2);
        cells.iter_mut().zip(first..).for_each(|(row, label)| row.insert(0, label.to_string()));
    }
    cells.insert(0, header);
}

fn separated(rows: &Rows, dice: &mut Dice) -> Vec<String> {
    let separator = pick(dice, &[" ", "   ", ",", ", ", ";", "\t"]);
    let is_spaced = separator.starts_with(' ');
    let blank = pick(dice, &[".", "?", "_", "-", "", "", ""][..if is_spaced { 4 } else { 7 }]);
    let (mut cells, mut above) = (spelled(rows, blank), Vec::new());
    let has_blank = rows.iter().flatten().any(|&value| value < 0);
    let is_padded = !is_spaced && !blank.is_empty() && has_blank && dice.below(3) == 0;
    match dice.below(4) {
        0 => add_header(&mut cells, &["Row", ""], dice),
        1 if !is_spaced => {
            let padding = separator.repeat(rows[0].len() - 1 + usize::from(is_padded));
            above = vec![format!("Puzzle of the week{padding}"), padding];
        }
        _ => {}
    }
    let quote = if !is_spaced && dice.below(4) == 0 { "\"" } else { "" };
    let line = |row: &Vec<String>| {
        let row: Vec<_> = row.iter().map(|cell| format!("{quote}{cell}{quote}")).collect();
        row.join(separator) + if is_padded { separator } else { "" }
    };
    above.into_iter().chain(cells.iter().map(line)).collect()
}

fn markdown(rows: &Rows, dice: &mut Dice) -> Vec<String> {
    let mut cells = spelled(rows, pick(dice, &["", "", ".", "?"]));
    match dice.below(3) {
        0 => cells.insert(0, vec![String::new(); rows[0].len()]),
        _ => add_header(&mut cells, &["Row", "#", ""], dice),
    }
    let space = pick(dice, &[" ", " ", ""]);
    let line =
        |row: &Vec<String>| format!("|{space}{}{space}|", row.join(&format!("{space}|{space}")));
    let mut lines: Vec<_> = cells.iter().map(line).collect();
    lines.insert(1, line(&vec![pick(dice, &["---", ":-:", "--:"]).to_owned(); cells[0].len()]));
    lines
}

fn framed(rows: &Rows, dice: &mut Dice) -> Vec<String> {
    let (wall, dash, joint) = pick(dice, &[("|", "-", "+"), ("│", "─", "┼"), ("║", "═", "╬")]);
    let is_ruled = dice.below(2) == 0;
    let cells = spelled(rows, if is_ruled { pick(dice, &["", "."]) } else { "." });
    let between = if is_ruled { format!(" {wall} ") } else { " ".into() };
    let rule = format!("{joint}{}{joint}", dash.repeat(4 * rows[0].len()));
    let (has_edges, has_lattice) = (is_ruled || dice.below(2) == 0, is_ruled && dice.below(2) == 0);
    let mut lines = Vec::from_iter(has_edges.then(|| rule.clone()));
    for (index, row) in cells.iter().enumerate() {
        lines.push(format!("{wall} {} {wall}", row.join(&between)));
        lines
            .extend((has_lattice || (has_edges && index + 1 == cells.len())).then(|| rule.clone()));
    }
    lines
}

fn listed(rows: &Rows, dice: &mut Dice) -> Vec<String> {
    let cells = spelled(rows, pick(dice, &["None", "null", "nan", "'.'", "\"\""]));
    let comma = pick(dice, &[", ", ",", " ", ",\n  "]);
    let between = pick(dice, &[", ", ",\n ", "\n "]);
    let (open, close) = pick(
        dice,
        &[("[", "]"), ("[\n", ",\n]"), ("array([", "],\n      dtype=object)"), ("grid = [", "];")],
    );
    let rows: Vec<_> = cells.iter().map(|row| format!("[{}]", row.join(comma))).collect();
    format!("{open}{}{close}", rows.join(between)).lines().map(str::to_owned).collect()
}

/// The grid, whose blanks are -1, as some person might write it.
pub fn dressed(rows: &Rows, dice: &mut Dice) -> String {
    let form = pick(dice, &[separated, separated, markdown, framed, listed]);
    let mut lines = form(rows, dice);
    match dice.below(6) {
        0 => lines.insert(0, "# from the magazine".into()),
        1 => lines.insert(0, "Sunday special".into()),
        2 => lines = [vec!["```".into()], lines, vec!["```".into()]].concat(),
        _ => {}
    }
    let ending = pick(dice, &["\n", "\n", "\r\n", "\n\n"]);
    let text = lines.join(ending) + ending;
    if dice.below(8) == 0 { text.replace(' ', "\u{a0}") } else { text }
}
