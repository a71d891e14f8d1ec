//! What a book file asks for.

use std::ops::Range;

use super::prose::Line;
use crate::pinemi::{Board, Generator};
use crate::render::words::{Words, numbered};
use crate::render::{Paper, Puzzle};

#[derive(Clone, Debug)]
pub struct Design {
    pub title: String,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    /// It keeps its lines.
    pub copyright: Option<String>,
    pub language: Option<String>,
    pub paper: Paper,
    pub per_page: Option<usize>,
    pub seed: Option<u64>,
    pub has_cover: bool,
    pub has_contents: bool,
    pub has_rules: bool,
    pub has_ids: bool,
    pub has_key: bool,
    pub has_lessons: bool,
    pub has_bookmarks: bool,
    pub is_large_print: bool,
    /// The names of the files whose boards it may not have.
    pub exclusions: Vec<String>,
    pub words: Words,
    /// The keys of the words that the file leaves out.
    pub untranslated: Vec<&'static str>,
    pub chapters: Vec<Chapter>,
}

#[derive(Clone, Debug)]
pub struct Chapter {
    /// A chapter of prose has none.
    pub number: Option<usize>,
    pub title: Option<String>,
    pub text: Vec<Line>,
    pub per_page: Option<usize>,
    pub listed: Vec<Listed>,
    pub order: Option<Order>,
}

/// A puzzle that the file names.
#[derive(Clone, Debug)]
pub struct Listed {
    pub board: Board,
    pub title: Option<String>,
    /// Its bytes in the file.
    pub span: Range<usize>,
}

/// Puzzles that are to be made.
#[derive(Clone, Debug)]
pub struct Order {
    pub count: usize,
    /// Its seed is set when they are made, as the file may have none.
    pub generator: Generator,
    pub span: Range<usize>,
}

impl Design {
    pub fn is_reworded(&self) -> bool {
        self.words != Words::default()
    }

    pub fn language(&self) -> Option<&str> {
        self.language.as_deref().or((!self.is_reworded()).then_some("en"))
    }

    /// Each chapter with its own puzzles, out of all the book's.
    pub fn with_puzzles<'a>(&self, mut puzzles: &'a [Puzzle]) -> Vec<(&Chapter, &'a [Puzzle])> {
        let take = |chapter| {
            let own;
            (own, puzzles) = puzzles.split_at(Chapter::len(chapter));
            (chapter, own)
        };
        self.chapters.iter().map(take).collect()
    }
}

impl Chapter {
    /// Its title, or else "Chapter 3".
    pub fn name(&self, words: &Words) -> Option<String> {
        self.title.clone().or(self.number.map(|number| numbered(&words.chapter, number)))
    }

    pub fn is_prose(&self) -> bool {
        self.number.is_none()
    }

    pub fn len(&self) -> usize {
        self.listed.len() + self.order.as_ref().map_or(0, |order| order.count)
    }

    pub fn cells(&self) -> usize {
        let listed = self.listed.iter().map(|listed| listed.board.side().pow(2));
        listed.chain(self.order.iter().map(|order| order.count * order.generator.side.pow(2))).sum()
    }
}
