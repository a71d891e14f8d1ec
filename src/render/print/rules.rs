//! The rules, with a worked example.

use std::sync::LazyLock;

use super::frame::Frame;
use super::layout::Layout;
use super::mark::{Mark, Point};
use crate::pinemi::{Board, Code};
use crate::render::Puzzle;
use crate::render::words::Words;
use crate::{Budget, Grid};

/// The board that `Words::example_1` and those after it speak of, and its solution.
static EXAMPLE: LazyLock<(Board, Grid<u32>)> = LazyLock::new(|| {
    let rows = [
        [-1, -1, -1, -1, -1],
        [-1, -1, 9, -1, 5],
        [6, 9, -1, -1, -1],
        [-1, -1, 10, 11, -1],
        [4, -1, -1, -1, 5],
    ];
    let board = Board::from_codes(rows.len(), rows.concat().into_iter().map(Code).collect());
    let solution = board.solve(&Budget::default()).ok().flatten().expect("it has a solution");
    (board, solution)
});

/// The example, solved.
pub fn emblem(at: Point, width: f32) -> Mark<'static> {
    Mark::Board(&EXAMPLE.0, Some(&EXAMPLE.1), at, width)
}

/// The names of a board's rows and columns, left of it and above it.
pub fn label_lines(
    layout: &mut Layout,
    (left, top): Point,
    (side, unit): (usize, f32),
    [row, column]: [&str; 2],
) {
    let style = layout.frame.type_in_points((0.3 * unit).min(0.75 * layout.frame.em)).muted();
    for line in 1..=side {
        let offset = unit * (line as f32 - 0.5);
        let (above, beside) = (top - 0.7 * style.size, left - 0.7 * style.size);
        layout.text(format!("{column}{line}"), (left + offset, above), style.centred());
        let at = (beside, top + offset + 0.35 * style.size);
        layout.text(format!("{row}{line}"), at, style.flush_right());
    }
}

/// `ems` is the size of the first heading.
pub fn set(layout: &mut Layout, puzzles: &[Puzzle], words: &Words, ems: f32) {
    let body = layout.frame.type_of(1.0);
    layout.heading(&words.how_to_play, ems);
    layout.bookmark(&words.how_to_play, false);
    for (rule, number) in Puzzle::rules(puzzles, words).iter().zip(1..) {
        layout.item(number, rule, 0.0, body);
    }
    if puzzles.iter().all(|puzzle| puzzle.grade.is_some()) {
        layout.paragraph(&words.promise, 0.0, body);
    }
    layout.skip(1.5);
    layout.keep_together(|layout| {
        layout.heading(&words.example, 1.3);
        layout.paragraph(&words.example_intro, 0.0, body);
        example(layout, words);
        let steps = [&words.example_1, &words.example_2, &words.example_3];
        steps.into_iter().zip(1..).for_each(|(step, number)| layout.item(number, step, 0.0, body));
        layout.keep_together(|layout| {
            layout.item(4, &words.example_4, 0.0, body);
            layout.paragraph(&words.example_end, 0.0, body);
        });
    });
}

/// The puzzle and its solution: side by side, or on narrow paper one below the other.
fn example(layout: &mut Layout, words: &Words) {
    let (Frame { width, height, em, .. }, (board, solution)) = (layout.frame, &*EXAMPLE);
    let side = board.side();
    let labels = layout.measure(&format!("{}{side}", words.row), layout.frame.type_of(0.75)) + em;
    let least = 1.3 * layout.frame.legibility.reading_cell * side as f32;
    let is_stacked = width / 2.0 - 1.5 * labels < least;
    let size = (width / 2.0 - 1.5 * labels).min(height / 4.3).max(least);
    for (solution, place) in [(None, 0.0), (Some(solution), 1.0)] {
        if is_stacked || solution.is_none() {
            layout.make_room(size + 2.5 * em);
            layout.y += size + 2.5 * em;
        }
        let spread = if is_stacked { 0.0 } else { (place - 0.5) * (size + 2.0 * labels) };
        let corner = ((width - size + labels) / 2.0 + spread, layout.y - size);
        layout.put(Mark::Board(board, solution, corner, size));
        label_lines(layout, corner, (side, size / side as f32), [&words.row, &words.column]);
    }
    layout.skip(1.5);
}
