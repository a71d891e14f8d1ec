//! The book file, version 1.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Read;

use toml_edit::Document;

use super::design::{Chapter, Design, Listed, Order};
use super::table::{Field, File, Table, fault};
use crate::pinemi::{Board, GENERATED_SIDES, Generator, Square};
use crate::render::error::MAX_TITLE;
use crate::render::font::Fonts;
use crate::render::format::MAX_CELLS;
use crate::render::words::Words;
use crate::render::{Options, RenderError};
use crate::text::{ReadError, decoded};

pub const VERSION: i64 = 1;
/// Several times what the IDs of the most puzzles take.
const MAX_BYTES: usize = 4 << 20;
const MAX_COUNT: usize = 10_000;
const MAX_TEXT: usize = 5000;
/// Of a word that stands beside each row or column of the example.
const MAX_LETTERS: usize = 2;

/// What comes along with text from a word processor or a web page, and breaks TOML.
const PASTED: [(&[char], &str); 3] = [
    (&['“', '”', '„', '‘', '’'], "TOML takes only straight quotes"),
    (&['\u{A0}'], "this line has a no-break space, which TOML takes only within quotes"),
    (&['`'], "remove the fence of a Markdown code block"),
];

const BOOK_KEYS: &[&str] = &[
    "version",
    "title",
    "subtitle",
    "author",
    "copyright",
    "language",
    "paper",
    "per_page",
    "seed",
    "cover",
    "contents",
    "rules",
    "ids",
    "key",
    "chapter",
    "words",
];
pub const ORDER_KEYS: [&str; 4] = ["count", "size", "grade", "symmetric"];
const CHAPTER_KEYS: &[&str] =
    &["title", "text", "per_page", "puzzles", "count", "size", "grade", "symmetric"];

/// In TOML, a key falls to whichever table was opened last.
fn home(key: &str) -> Option<&'static str> {
    let homes = [
        (BOOK_KEYS, "at the top of the file, above every [[chapter]] and [words]"),
        (CHAPTER_KEYS, "under a [[chapter]]"),
    ];
    homes.into_iter().find(|(keys, _)| keys.contains(&key)).map(|(_, home)| home)
}

/// What the file asks for, and its first text that the PDF's font cannot set.
pub fn contents(source: &Document<String>) -> Result<(Design, Option<ReadError>), ReadError> {
    let fonts = Fonts::load().map_err(|error| ReadError::on_line(1, error.to_string()))?;
    let file = File { source: source.raw(), fonts: &fonts, unprintable: RefCell::default() };
    let design = design(Table::new(&file, source.as_table()))?;
    refuse_repeats(&design, source.raw().as_bytes())?;
    Ok((design, file.unprintable.into_inner()))
}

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

fn design(top: Table) -> Result<Design, ReadError> {
    // A later version may have any keys.
    top.get("version", |field| match field.number(VERSION..=i64::MAX) {
        Ok(VERSION) => Ok(()),
        Ok(later) => Err(field.fault(format_args!(
            "version {later} needs a later sumgrid; this one reads version {VERSION}"
        ))),
        Err(_) => Err(field.expected(format_args!("the number {VERSION}"))),
    })?;
    let top = top.allow(BOOK_KEYS, home)?;
    let (defaults, has) = (Options::default(), |key| Ok(top.get(key, Field::flag)? != Some(false)));
    Ok(Design {
        title: top.get("title", title)?.unwrap_or(defaults.title),
        subtitle: top.get("subtitle", title)?,
        author: top.get("author", title)?,
        copyright: top.get("copyright", |field| Ok(field.lines(MAX_TEXT)?.join("\n")))?,
        language: top.get("language", language)?,
        paper: top.get("paper", Field::parsed)?.unwrap_or(defaults.paper),
        per_page: top.get("per_page", per_page)?,
        seed: top.get("seed", |field| field.number(0..=i64::MAX as u64))?,
        has_cover: has("cover")?,
        has_contents: has("contents")?,
        has_rules: has("rules")?,
        has_ids: has("ids")?,
        has_key: has("key")?,
        words: top.get("words", words)?.unwrap_or_default(),
        chapters: top.get("chapter", chapters)?.filter(|all| !all.is_empty()).ok_or_else(|| {
            ReadError::on_line(1, "a book needs a [[chapter]], with a `count` or with `puzzles`")
        })?,
    })
}

fn title(field: &Field) -> Result<String, ReadError> {
    field.line(MAX_TITLE)
}

fn language(field: &Field) -> Result<String, ReadError> {
    let tag = field.string()?;
    let is_part = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let is_tag =
        tag.split('-').all(is_part) && (2..=3).contains(&tag.find('-').unwrap_or(tag.len()));
    is_tag.then(|| tag.into()).ok_or_else(|| field.expected("a tag such as \"de\" or \"pt-BR\""))
}

fn per_page(field: &Field) -> Result<usize, ReadError> {
    let count = field.number(1..=6).ok().filter(|count| [1, 2, 4, 6].contains(count));
    count.ok_or_else(|| field.expected("the number 1, 2, 4 or 6"))
}

fn words(field: &Field) -> Result<Words, ReadError> {
    let table = field.table().ok_or_else(|| field.expected("a table, [words],"))?;
    let (table, mut words) = (table.allow(Words::KEYS, home)?, Words::default());
    for (key, word) in words.entries() {
        let most = match key {
            "row" | "column" => MAX_LETTERS,
            _ if word.ends_with('.') => MAX_TEXT,
            _ => MAX_TITLE,
        };
        table.get(key, |field| field.line(most))?.into_iter().for_each(|new| *word = new);
    }
    Ok(words)
}

fn chapters(field: &Field) -> Result<Vec<Chapter>, ReadError> {
    let mut cells = 0;
    let admitted = |field: &Field| {
        let chapter = chapter(field)?;
        cells += chapter.cells();
        if cells > MAX_CELLS { Err(field.fault(RenderError::TooManyCells)) } else { Ok(chapter) }
    };
    field.members().iter().map(admitted).collect()
}

fn chapter(field: &Field) -> Result<Chapter, ReadError> {
    let table = field.table().ok_or_else(|| field.expected("a table, [[chapter]],"))?;
    let table = table.allow(CHAPTER_KEYS, home)?;
    let paragraphs = |field: &Field| {
        let lines = field.lines(MAX_TEXT)?;
        let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty());
        Ok(paragraphs.map(|lines| lines.join(" ")).collect())
    };
    let puzzles = |field: &Field| field.members().iter().map(listed).collect();
    let chapter = Chapter {
        title: table.get("title", title)?,
        text: table.get("text", paragraphs)?.unwrap_or_default(),
        per_page: table.get("per_page", per_page)?,
        listed: table.get("puzzles", puzzles)?.unwrap_or_default(),
        order: order(table)?,
    };
    match chapter.len() {
        0 => {
            Err(field.fault("a chapter needs a `count` of puzzles to make, or a list of `puzzles`"))
        }
        _ => Ok(chapter),
    }
}

fn order(table: Table) -> Result<Option<Order>, ReadError> {
    let Some(count) = table.field("count") else {
        let stray = ORDER_KEYS.into_iter().find_map(|key| Some((key, table.field(key)?)));
        return stray.map_or(Ok(None), |(key, field)| {
            Err(field
                .fault(format_args!("`{key}` is for puzzles to make, and needs their `count`")))
        });
    };
    let (span, count) = (count.span.clone(), count.number(1..=MAX_COUNT)?);
    let usual = Generator::new(0);
    let generator = Generator {
        side: table.get("size", |field| field.number(GENERATED_SIDES))?.unwrap_or(usual.side),
        grade: table.get("grade", Field::parsed)?,
        symmetric: table.get("symmetric", Field::flag)?.unwrap_or(usual.symmetric),
        ..usual
    };
    Ok(Some(Order { count, generator, span }))
}

fn listed(field: &Field) -> Result<Listed, ReadError> {
    let (id, title) = match field.table() {
        Some(table) => {
            let table = table.allow(&["id", "title"], |_| None)?;
            let id = table.field("id").ok_or_else(|| field.fault("this puzzle needs an `id`"))?;
            (id, table.get("title", title)?)
        }
        None => (field.clone(), None),
    };
    let text = id.string()?.trim();
    if !text.get(..1).is_some_and(|first| first.eq_ignore_ascii_case("p")) {
        return Err(
            id.fault("expected a puzzle ID; `sumgrid pinemi convert --to id` gives a grid's")
        );
    }
    let board = text.parse::<Board>().map_err(|error| id.fault(error.message()))?;
    if !board.squares().values().contains(&Square::Blank) {
        return Err(id.fault("this puzzle is already solved; list it without its strokes"));
    }
    Ok(Listed { board, title, span: id.span })
}

/// Strokes that are drawn as a start do not make another puzzle.
fn refuse_repeats(design: &Design, source: &[u8]) -> Result<(), ReadError> {
    let mut seen = HashMap::new();
    for Listed { board, span, .. } in design.chapters.iter().flat_map(|chapter| &chapter.listed) {
        let squares = board.squares().map(|&square| match square {
            Square::Strokes(_) => Square::Blank,
            other => other,
        });
        let bare = Board::new(&squares).expect("it has the side and the clues of a board");
        if let Some(first) = seen.insert(bare.with_total(board.total()), span) {
            let line = fault(source, first.clone(), "").line();
            return Err(fault(
                source,
                span.clone(),
                format_args!("this puzzle is on line {line} too"),
            ));
        }
    }
    Ok(())
}
