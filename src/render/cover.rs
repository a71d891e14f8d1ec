//! A booklet's first page: the title, the rules and a worked example.

use std::collections::BTreeMap;

use super::Puzzle;
use super::drawing::Drawing;
use super::paper::{Area, Sheet, Type};
use crate::pinemi::{Board, Code};
use crate::{Budget, Stopped};

const EXAMPLE: [[i32; 5]; 5] = [
    [-1, -1, -1, -1, -1],
    [-1, -1, 9, -1, 5],
    [6, 9, -1, -1, -1],
    [-1, -1, 10, 11, -1],
    [4, -1, -1, -1, 5],
];
const EXAMPLE_WIDTH: f32 = 160.0;
const EXAMPLE_STEPS: usize = 4;

pub fn draw(
    sheet: &mut Sheet,
    area: Area,
    title: &str,
    puzzles: &[Puzzle],
    budget: &Budget,
) -> Result<(), Stopped> {
    let fonts = sheet.fonts;
    let (left, width, middle) = (area.left + 24.0, area.width - 48.0, area.left + area.width / 2.0);
    let lines = |size: f32| fonts.bold.wrap(title, size, width).len() as f32;
    let size = [44.0, 34.0, 26.0, 20.0]
        .into_iter()
        .find(|&size| size * lines(size) <= 80.0)
        .unwrap_or(14.0);
    let top = area.top + 62.0 - 0.69 * size * lines(size);
    let mut y =
        sheet.paragraph(title, (middle, top), width, Type::new(&fonts.bold, size).centred());
    sheet.lines([[(middle - 30.0, y + 10.0), (middle + 30.0, y + 10.0)]], 1.5, 0, false);
    y = sheet.paragraph(
        &contents(puzzles),
        (middle, y + 20.0),
        width,
        Type::new(&fonts.regular, 12.0).muted().centred(),
    );

    let (heading, body) = (Type::new(&fonts.bold, 15.0), Type::new(&fonts.regular, 11.0));
    y = sheet.paragraph("How to play", (left, y.max(area.top + 150.0) + 16.0), width, heading)
        + 4.0;
    y = numbered(sheet, rules(puzzles), (left, y), width, body);
    if puzzles.iter().all(|puzzle| puzzle.grade.is_some()) {
        y = sheet.paragraph(
            "Every puzzle has exactly one solution, and logic alone finds it.",
            (left, y),
            width,
            body,
        );
    }

    y = sheet.paragraph("An example", (left, y + 20.0), width, heading) + 4.0;
    let intro = "Here each row and column holds 5 strokes. The name r2c3 means row 2, column 3.";
    y = sheet.paragraph(intro, (left, y), width, body) + 24.0;
    let example =
        Board::from_codes(EXAMPLE.len(), EXAMPLE.concat().into_iter().map(Code).collect());
    let (label, unit) =
        (Type::new(&fonts.regular, 8.0).muted(), EXAMPLE_WIDTH / EXAMPLE.len() as f32);
    for (x, solution) in
        [(middle - EXAMPLE_WIDTH - 26.0, None), (middle + 34.0, example.solve(budget)?)]
    {
        sheet.board(&Drawing::of(&example, solution.as_ref()), (x, y), EXAMPLE_WIDTH);
        for line in 1..=EXAMPLE.len() {
            let offset = unit * (line as f32 - 0.5);
            sheet.text(&format!("c{line}"), (x + offset, y - 6.0), label.centred());
            sheet.text(&format!("r{line}"), (x - 6.0, y + offset + 3.0), label.flush_right());
        }
    }
    let steps =
        example.hints(budget)?.into_iter().flatten().take(EXAMPLE_STEPS).map(|step| step.text);
    y = numbered(sheet, steps, (left, y + EXAMPLE_WIDTH + 18.0), width, body);
    sheet.paragraph(
        "Go on in this way to reach the solution on the right.",
        (left, y),
        width,
        body,
    );
    Ok(())
}

fn numbered(
    sheet: &mut Sheet,
    items: impl IntoIterator<Item = String>,
    (left, mut top): (f32, f32),
    width: f32,
    style: Type,
) -> f32 {
    for (item, number) in items.into_iter().zip(1..) {
        sheet.text(
            &format!("{number}."),
            (left, top + style.size),
            Type { face: &sheet.fonts.bold, ..style },
        );
        top = sheet.paragraph(&item, (left + 18.0, top), width - 18.0, style) + 4.0;
    }
    top
}

/// "12 puzzles: 5 easy, 7 hard".
fn contents(puzzles: &[Puzzle]) -> String {
    let mut grades = BTreeMap::new();
    puzzles.iter().for_each(|puzzle| *grades.entry(puzzle.grade).or_insert(0) += 1);
    let count =
        if puzzles.len() == 1 { "1 puzzle".into() } else { format!("{} puzzles", puzzles.len()) };
    let graded: Option<Vec<_>> =
        grades.into_iter().map(|(grade, count)| Some(format!("{count} {}", grade?))).collect();
    graded.map_or_else(|| count.clone(), |graded| format!("{count}: {}", graded.join(", ")))
}

fn rules(puzzles: &[Puzzle]) -> [String; 3] {
    let total = puzzles[0].board.total();
    let lines = if puzzles.iter().all(|puzzle| puzzle.board.total() == total) {
        format!("Each row and each column holds {total} strokes in all.")
    } else {
        "Each row and each column holds as many strokes as it has cells, unless the puzzle names another number.".into()
    };
    [
        "Draw one, two or three strokes in every white cell.".into(),
        format!("{lines} Shaded cells hold none."),
        "A number tells how many strokes lie in the cells that touch it, diagonals included."
            .into(),
    ]
}
