//! Reads a book file into the design that it asks for.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::ops::Range;

use serde_spanned::Spanned;
use toml_edit::Document;

use super::design::{Chapter, Design, Listed, Order};
use super::keys::{self, Form, Text, Word, members};
use super::messages::{fault, reworded};
use super::prose;
use super::values::Checker;
use crate::pinemi::{Board, GENERATED_SIDES, Generator, Square};
use crate::render::error::MAX_TITLE;
use crate::render::font::Fonts;
use crate::render::format::MAX_CELLS;
use crate::render::words::Words;
use crate::render::{Options, Paper, RenderError};
use crate::text::{ReadError, decoded};

pub const VERSION: i64 = 1;
/// Several times what the IDs of the most puzzles take.
const MAX_BYTES: usize = 4 << 20;
const MAX_COUNT: usize = 10_000;
const MAX_TEXT: usize = 5000;
const MAX_PROSE: usize = 200_000;
/// In points: 125 mm. The example of the rules would not fit on less.
const MIN_LARGE_PRINT_PAPER: f32 = 354.0;
/// Of a word that stands beside each row or column of the example.
const MAX_LETTERS: usize = 2;

/// What comes along with text from a word processor or a web page, and breaks TOML.
const PASTED: [(&[char], &str); 3] = [
    (&['“', '”', '„', '‘', '’'], "TOML takes only straight quotes"),
    (&['\u{A0}'], "this line has a no-break space, which TOML takes only within quotes"),
    (&['`'], "remove the fence of a Markdown code block"),
];

pub fn document(source: impl Read) -> Result<Document<String>, ReadError> {
    let mut bytes = Vec::new();
    let read = decoded(source).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let at = |at: usize, message: &str| fault(&bytes, at..at + 1, message);
    read.map_err(|error| at(bytes.len(), &format!("cannot read on: {error}")))?;
    if bytes.len() > MAX_BYTES {
        return Err(at(MAX_BYTES, "a book file has at most 4 MiB"));
    }
    let text = std::str::from_utf8(&bytes)
        .map_err(|error| at(error.valid_up_to(), "this is not UTF-8; save the file as UTF-8"))?;
    Document::parse(text.to_owned()).map_err(|error| {
        let error = fault(&bytes, error.span().unwrap_or(0..0), error.message());
        let line = text.lines().nth(error.line() as usize - 1).unwrap_or("");
        match PASTED.into_iter().find(|(signs, _)| line.contains(*signs)) {
            Some((_, cause)) => error.adding(cause),
            None => error,
        }
    })
}

/// What the file asks for, and its first text that the PDF's font cannot set.
pub fn design(document: &Document<String>) -> Result<(Design, Option<ReadError>), ReadError> {
    let fonts = Fonts::load().map_err(|error| ReadError::on_line(1, error.to_string()))?;
    let mut check = Checker { source: document.raw().as_bytes(), fonts, unprintable: None };
    // A later version may have any keys, so this comes first.
    if let Some(version) = document.get("version").filter(|item| item.as_integer() != Some(VERSION))
    {
        let message = match version.as_integer() {
            Some(later @ VERSION..) => {
                format!("version {later} needs a later sumgrid; this one reads version {VERSION}")
            }
            _ => format!("expected the number {VERSION}"),
        };
        return check.refuse(version.span().unwrap_or(0..0), message);
    }
    let book: keys::Book = toml_edit::de::from_document(document.clone())
        .or_else(|error| check.refuse(error.span().unwrap_or(0..0), reworded(error.message())))?;
    let defaults = Options::default();
    let paper = check.parsed(book.paper)?.unwrap_or(defaults.paper);
    let is_missing = |key: &&'static str| !book.words.contains_key(&Word(key));
    let design = Design {
        untranslated: Words::KEYS.iter().copied().filter(is_missing).collect(),
        title: check.line(book.title, MAX_TITLE)?.unwrap_or(defaults.title),
        subtitle: check.line(book.subtitle, MAX_TITLE)?,
        author: check.line(book.author, MAX_TITLE)?,
        copyright: check.lines(book.copyright, MAX_TEXT)?.map(|lines| lines.join("\n")),
        language: check.language(book.language)?,
        paper,
        per_page: check.per_page(book.per_page)?,
        seed: check.number(book.seed, 0..=i64::MAX as u64)?,
        has_cover: book.cover.unwrap_or(true),
        has_contents: book.contents.unwrap_or(true),
        has_rules: book.rules.unwrap_or(true),
        has_ids: book.ids.unwrap_or(true),
        has_key: book.key.unwrap_or(true),
        has_lessons: book.lessons.unwrap_or(false),
        has_bookmarks: book.bookmarks.unwrap_or(true),
        is_large_print: large_print(&check, book.large_print, paper)?,
        exclusions: members(book.exclude)
            .into_iter()
            .map(|name| file_name(&check, name))
            .collect::<Result<_, _>>()?,
        words: words(&mut check, book.words)?,
        chapters: chapters(&mut check, members(book.chapter))?,
    };
    refuse_repeats(&check, &design)?;
    Ok((design, check.unprintable))
}

fn large_print(
    check: &Checker,
    value: Option<Spanned<bool>>,
    paper: Paper,
) -> Result<bool, ReadError> {
    match value.filter(|value| *value.get_ref()) {
        Some(value) if paper.points().iter().any(|&side| side < MIN_LARGE_PRINT_PAPER) => check
            .refuse(
                value.span(),
                "large print needs `paper` of at least 5 inches or 125 mm a side",
            ),
        value => Ok(value.is_some()),
    }
}

fn file_name<T>(check: &Checker, member: Spanned<Form<T>>) -> Result<String, ReadError> {
    match (member.span(), member.into_inner()) {
        (_, Form::Text(name)) if !name.is_empty() => Ok(name),
        (span, _) => check.refuse(span, "expected a file's name in quotes"),
    }
}

fn words(check: &mut Checker, mut given: BTreeMap<Word, Text>) -> Result<Words, ReadError> {
    let mut words = Words::default();
    for (key, word) in words.entries() {
        let most = match key {
            "row" | "column" => MAX_LETTERS,
            _ if word.ends_with('.') => MAX_TEXT,
            _ => MAX_TITLE,
        };
        if let Some(new) = check.line(given.remove(&Word(key)), most)? {
            *word = new;
        }
    }
    Ok(words)
}

fn chapters(
    check: &mut Checker,
    members: Vec<Spanned<Form<keys::Chapter>>>,
) -> Result<Vec<Chapter>, ReadError> {
    let (mut chapters, mut numbered, mut cells) = (Vec::new(), 0, 0);
    for member in members {
        let span = member.span();
        let Form::Table(keys) = member.into_inner() else {
            return check.refuse(span, "expected a table, [[chapter]]");
        };
        let is_prose = keys.text.is_some()
            && keys.count.is_none()
            && keys.puzzles.is_none()
            && keys.per_page.is_none();
        numbered += usize::from(!is_prose);
        let chapter = chapter(check, keys, (!is_prose).then_some(numbered))?;
        if chapter.len() == 0 && !is_prose {
            let message = "a chapter needs a `count` of puzzles to make, a list of `puzzles`, or \
                           nothing but a `title` and `text`";
            return check.refuse(span, message);
        }
        cells += chapter.cells();
        if cells > MAX_CELLS {
            return check.refuse(span, RenderError::TooManyCells);
        }
        chapters.push(chapter);
    }
    if numbered == 0 {
        let message = "a book needs a [[chapter]], with a `count` or with `puzzles`";
        return Err(ReadError::on_line(1, message));
    }
    Ok(chapters)
}

fn chapter(
    check: &mut Checker,
    keys: keys::Chapter,
    number: Option<usize>,
) -> Result<Chapter, ReadError> {
    let order = order(check, &keys)?;
    let title = check.line(keys.title, MAX_TITLE)?;
    let text =
        keys.text.map(|text| Spanned::new(text.span(), prose::with_plain_bullets(text.get_ref())));
    check.lines(text.clone(), MAX_PROSE)?;
    let text = text.map_or(Vec::new(), |text| prose::lines(text.get_ref(), number.is_none()));
    let per_page = check.per_page(keys.per_page)?;
    let listed = members(keys.puzzles).into_iter().map(|member| listed(check, member));
    Ok(Chapter { number, title, text, per_page, listed: listed.collect::<Result<_, _>>()?, order })
}

fn order(check: &Checker, keys: &keys::Chapter) -> Result<Option<Order>, ReadError> {
    let keys::Chapter { count, size, grade, symmetric, .. } = keys;
    let Some((count, span)) = check.number(count.clone(), 1..=MAX_COUNT)?.zip(span(count)) else {
        let message = "this key is for puzzles to make, and needs their `count`";
        let stray = span(size).or(span(grade)).or(span(symmetric));
        return stray.map_or(Ok(None), |span| check.refuse(span, message));
    };
    let usual = Generator::new(0);
    let generator = Generator {
        side: check.number(size.clone(), GENERATED_SIDES)?.unwrap_or(usual.side),
        grade: check.parsed(grade.clone())?,
        symmetric: symmetric.clone().map_or(usual.symmetric, Spanned::into_inner),
        ..usual
    };
    Ok(Some(Order { count, generator, span }))
}

fn span<T>(value: &Option<Spanned<T>>) -> Option<Range<usize>> {
    value.as_ref().map(Spanned::span)
}

fn listed(check: &mut Checker, member: Spanned<Form<keys::Listed>>) -> Result<Listed, ReadError> {
    let (span, id, title) = match (member.span(), member.into_inner()) {
        (span, Form::Text(id)) => (span, id, None),
        (_, Form::Table(keys::Listed { id: Some(id), title })) => {
            (id.span(), id.into_inner(), title)
        }
        (span, Form::Table(_)) => return check.refuse(span, "this puzzle needs an `id`"),
        (span, _) => return check.refuse(span, "expected a puzzle ID in quotes"),
    };
    let title = check.line(title, MAX_TITLE)?;
    if !id.trim().starts_with(['p', 'P']) {
        let message = "expected a puzzle ID; `sumgrid pinemi convert --to id` gives a grid's";
        return check.refuse(span, message);
    }
    let board =
        id.trim().parse::<Board>().or_else(|error| check.refuse(span.clone(), error.message()))?;
    if !board.squares().values().contains(&Square::Blank) {
        return check.refuse(span, "this puzzle is already solved; list it without its strokes");
    }
    Ok(Listed { board, title, span })
}

/// Strokes that are drawn as a start do not make another puzzle.
fn refuse_repeats(check: &Checker, design: &Design) -> Result<(), ReadError> {
    let mut seen = HashMap::new();
    for Listed { board, span, .. } in design.chapters.iter().flat_map(|chapter| &chapter.listed) {
        if let Some(first) = seen.insert(board.erased(), span) {
            let line = fault(check.source, first.clone(), "").line();
            return check.refuse(span.clone(), format!("this puzzle is on line {line} too"));
        }
    }
    Ok(())
}
