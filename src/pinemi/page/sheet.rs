//! What the editor holds: a board, some of whose cells may be left to the generator.

use serde_json::{Value, json};

use super::messages::Fallible;
use crate::pinemi::picture::drawing::Drawing;
use crate::pinemi::picture::svg;
use crate::pinemi::{Board, Code, GENERATED_SIDES, Square, Template, Wish};
use crate::report::Report;
use crate::report::pinemi::{Notation, converted};
use crate::{Cell, Grid, text};

const ANY_CLUE: &str = "X";
const FREE: &str = "*";
/// Generated puzzles have a clue in over a third of their cells, so a fifth leaves a margin.
const CELLS_A_CLUE: usize = 5;

pub struct Sheet {
    /// It is blank where the generator is to choose.
    pub board: Board,
    cells: Grid<String>,
}

impl Sheet {
    pub fn new(cells: &[&str], total: u32) -> Fallible<Self> {
        let square = |&text: &&str| match text {
            ANY_CLUE | FREE => Ok(Square::Blank),
            _ => text::parse_square(text.as_bytes()).map(Code::square).ok_or("a cell is damaged"),
        };
        let squares: Vec<_> = cells.iter().map(square).collect::<Result<_, _>>()?;
        let rows = squares.chunks(cells.len().isqrt().max(1)).map(<[_]>::to_vec);
        let board = Board::new(&Grid::from_rows(rows).ok_or("the cells make no square")?)?;
        let cells = Grid::from_values(board.side(), cells.iter().map(|&one| one.into()).collect());
        Ok(Self { board: board.with_total(total), cells })
    }

    pub fn of(board: Board) -> Self {
        Self { cells: board.squares().map(Square::to_string), board }
    }

    pub fn of_template(template: &Template) -> Fallible<Self> {
        let cells = template.wishes.map(|wish| match *wish {
            Wish::Blank => Square::Blank.to_string(),
            Wish::Clue(clue) => clue.to_string(),
            Wish::AnyClue => ANY_CLUE.into(),
            Wish::Free => FREE.into(),
        });
        let cells: Vec<_> = cells.values().iter().map(String::as_str).collect();
        Self::new(&cells, template.side() as u32)
    }

    pub fn is_template(&self) -> bool {
        self.cells.values().iter().any(|cell| cell == ANY_CLUE || cell == FREE)
    }

    /// Whether it has an `X` and blanks, but no `*`. The blanks may then be meant as free.
    pub fn is_rigid(&self) -> bool {
        let has = |text: &str| self.cells.values().iter().any(|cell| cell == text);
        has(ANY_CLUE) && has(".") && !has(FREE)
    }

    /// Whether it has the clues of a whole puzzle. One solution does not tell that from a sketch,
    /// as the empty board has one too.
    pub fn is_clued(&self) -> bool {
        let is_clue = |code: &&Code| matches!(code.square(), Square::Clue(_));
        let clues = self.board.codes.values().iter().filter(is_clue).count();
        !self.is_template() && CELLS_A_CLUE * clues >= self.board.side().pow(2)
    }

    /// The template with a clue wherever this board has one, and nowhere else.
    pub fn shape(&self) -> Self {
        let cells = self.board.squares().map(|square| match square {
            Square::Clue(_) => ANY_CLUE.into(),
            _ => Square::Blank.to_string(),
        });
        let blanks = vec![Code::BLANK; cells.values().len()];
        let board = Board::from_codes(self.board.side(), blanks).with_total(self.board.total());
        Self { board, cells }
    }

    /// If nothing else is left to the generator, every blank is.
    pub fn template(&self) -> Fallible<Template> {
        let side = self.board.side();
        if !GENERATED_SIDES.contains(&side) {
            let most = GENERATED_SIDES.end();
            return Err(format!("only boards up to {most}×{most} can be finished").into());
        }
        if self.board.total() as usize != side {
            return Err(format!("only boards with {side} strokes a line can be finished").into());
        }
        let blank = if self.is_template() { Wish::Blank } else { Wish::Free };
        let wish = |(cell, text): (Cell, &String)| match (&text[..], self.board.square(cell)) {
            (ANY_CLUE, _) => Ok(Wish::AnyClue),
            (FREE, _) => Ok(Wish::Free),
            (_, Square::Blank) => Ok(blank),
            (_, Square::Clue(clue)) => Ok(Wish::Clue(clue)),
            (_, Square::Strokes(_)) => Err(format!("erase the strokes in {cell} to finish it")),
        };
        let wishes = self.cells.cells().map(wish).collect::<Result<_, _>>()?;
        Ok(Template { wishes: Grid::from_values(side, wishes) })
    }

    /// An `X` is shaded as a clue is, so that a template shows its shape.
    pub fn drawing(&self) -> Drawing {
        let mut drawing = Drawing::of(&self.board, None);
        let any = self.cells.cells().filter(|(_, text)| *text == ANY_CLUE);
        drawing.shaded.extend(any.map(|(cell, _)| cell));
        drawing
    }

    pub fn record(&self) -> Value {
        json!({
            "id": (!self.is_template()).then(|| self.board.id()),
            "side": self.board.side(),
            "total": self.board.total(),
            "cells": self.cells.values(),
        })
    }

    /// The forms in which it can be taken away. A template has only its text.
    pub fn export(&self) -> Value {
        let board = (!self.is_template()).then_some(&self.board);
        json!({
            "id": board.map(Board::id),
            "text": format!("{}\n", self.cells),
            "svg": board.map(|board| svg::document(&Drawing::of(board, None), "Pinemi")),
            "note": converted(&self.board, Notation::Grid).note(),
        })
    }
}
