//! A board part of the way through an explanation, with the last steps marked on it.

use super::layout::Layout;
use super::mark::{Mark, Nib, Point, Type};
use super::rules::label_lines;
use crate::Cell;
use crate::pinemi::picture::drawing::{self, CLUE_SIZE, DIGIT_HEIGHT, Pen};
use crate::pinemi::{Board, Known, Position, Rule, Square, Step};

const EARLIER: u8 = 0x78;
const IN_USE: u8 = 0x38;

#[derive(Clone, Copy)]
pub struct Diagram<'a, 'p> {
    pub board: &'a Board,
    /// After the steps.
    pub position: &'p Position,
    pub steps: &'p [Step],
}

impl<'a> Diagram<'a, '_> {
    /// The room for the numbers of rows and columns, in ems.
    pub const LABELS: f32 = 1.5;

    /// `corner` is that of the board, and `unit` the width of a cell.
    pub fn draw(&self, layout: &mut Layout<'a>, corner: Point, unit: f32) {
        let (Self { board, position, steps }, frame) = (*self, layout.frame);
        let side = board.side();
        let place = |(x, y): Point| (corner.0 + unit * x, corner.1 + unit * y);
        let within = |cell: Cell, x: f32, y: f32| place((cell.col as f32 + x, cell.row as f32 + y));
        let centred = |cell, style: Type| {
            let (x, y) = within(cell, 0.5, 0.5);
            (x, y + DIGIT_HEIGHT * style.size / 2.0)
        };
        layout.put(Mark::Board(board, None, corner, unit * side as f32));
        label_lines(layout, corner, (side, unit), ["", ""]);

        let is_new =
            |cell| steps.iter().flat_map(|step| &step.narrows).any(|(new, _)| *new == cell);
        let (mut strokes, mut boxes) = ([Vec::new(), Vec::new()], Vec::new());
        for (cell, known) in position.0.cells() {
            let (is_new, is_given) = (is_new(cell), board.square(cell) != Square::Blank);
            let is_black = is_new || steps.is_empty();
            match *known {
                Known::Square(Square::Strokes(count)) if !is_given => strokes
                    [usize::from(is_black)]
                .extend(drawing::strokes(cell, count.into()).map(|stroke| stroke.map(place))),
                Known::Either(_) => {
                    let (grey, style) =
                        (if is_black { 0 } else { EARLIER }, frame.type_in_points(0.38 * unit));
                    let style = Type { grey, is_bold: is_new, ..style.centred() };
                    layout.text(known.to_string(), centred(cell, style), style);
                }
                Known::Square(_) => {}
            }
            let ends =
                [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| within(cell, x, y));
            boxes.extend((0..4).filter(|_| is_new).map(|edge| [ends[edge], ends[(edge + 1) % 4]]));
        }
        for (strokes, grey) in strokes.into_iter().zip([EARLIER, 0]) {
            let nib = Nib { width: unit * Pen::Stroke.width(), grey, is_round: true };
            layout.put(Mark::Lines(strokes, nib));
        }

        let (mut arrows, end) = (Vec::new(), side as f32);
        for &rule in steps.iter().flat_map(|step| &step.because) {
            let chevron = |line: usize| {
                let [tip, tail, middle] = [end + 0.2, end + 0.45, line as f32 + 0.5];
                [-0.22, 0.22].map(|wing| [(tip, middle), (tail, middle + wing)])
            };
            match rule {
                Rule::Clue(cell) => {
                    let style = Type {
                        grey: u8::MAX,
                        ..frame.type_in_points(CLUE_SIZE * unit).bold().centred()
                    };
                    layout.put(Mark::Squares(vec![within(cell, 0.0, 0.0)], unit, IN_USE));
                    layout.text(board.square(cell).to_string(), centred(cell, style), style);
                }
                Rule::Row(row) => arrows.extend(chevron(row).map(|wing| wing.map(place))),
                Rule::Col(col) => {
                    arrows.extend(chevron(col).map(|wing| wing.map(|(y, x)| place((x, y)))));
                }
            }
        }
        boxes.append(&mut arrows);
        layout.put(Mark::Lines(boxes, Nib { width: 0.075 * unit, grey: 0, is_round: true }));
    }
}
