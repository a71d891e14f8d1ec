//! A bound book: its sections in order, within margins that suit its thickness.

use super::board_pages::{BoardPages, Content};
use super::frame::{Frame, Legibility};
use super::front_matter::{self, Entry, HEADING};
use super::interior::Interior;
use super::layout::Layout;
use super::pdf::{self, Imprint};
use super::{lessons, memory, rules};
use crate::Budget;
use crate::render::book::{Chapter, Design, Line};
use crate::render::font::Fonts;
use crate::render::words::{Words, numbered};
use crate::render::{Puzzle, RenderError};

#[derive(Clone, Copy)]
enum Section<'a> {
    Contents,
    Rules,
    Lessons,
    Chapter(&'a Chapter, &'a [Puzzle]),
    Answers,
}

/// `puzzles` holds those of all chapters, in order.
pub fn book(design: &Design, puzzles: &[Puzzle], budget: &Budget) -> Result<Interior, RenderError> {
    let fonts = Fonts::load()?;
    let lines = design.chapters.iter().flat_map(|chapter| &chapter.text);
    let prose = memory::prose(lines.map(|line| line.text.len()));
    let budget = &memory::reserve(puzzles, budget)?.reserve(prose)?;
    let legibility = if design.is_large_print { Legibility::LARGE } else { Legibility::USUAL };
    let frame_for = |pages| Frame::bound(design.paper, legibility, pages);
    // More pages need a wider gutter, which can make yet more pages.
    let (mut frame, mut pages) = (frame_for(0), 0);
    let mut layout = loop {
        let mut layout = Layout::new(frame, &fonts);
        set(&mut layout, design, puzzles, budget).map_err(|error| match error {
            RenderError::NoRoom(puzzle) if pages > 0 => RenderError::Gutter { puzzle, pages },
            other => other,
        })?;
        pages = layout.pages.len();
        frame = frame_for(pages);
        if frame.width >= layout.frame.width {
            break layout;
        }
    };
    layout.bookmarks.retain(|_| design.has_bookmarks);
    let first_crowded = layout.first_crowded;
    let (author, language) = (design.author.as_deref(), design.language());
    let bytes = pdf::write(layout, &Imprint { title: &design.title, author, language }, budget)?;
    Ok(Interior { bytes, pages, first_crowded })
}

/// A dedication, which has no title, comes before the contents, and a preface before the rules.
fn sections<'a>(design: &'a Design, puzzles: &'a [Puzzle]) -> Vec<Section<'a>> {
    let chapters = design.with_puzzles(puzzles).into_iter();
    let mut chapters = chapters.peekable();
    let mut take = |is_next: fn(&Chapter) -> bool| {
        let taken = std::iter::from_fn(|| chapters.next_if(|(chapter, _)| is_next(chapter)));
        taken.map(|(chapter, puzzles)| Section::Chapter(chapter, puzzles)).collect::<Vec<_>>()
    };
    let mut sections = take(|chapter| chapter.is_prose() && chapter.title.is_none());
    sections.extend(design.has_contents.then_some(Section::Contents));
    sections.extend(take(Chapter::is_prose));
    sections.extend(design.has_rules.then_some(Section::Rules));
    sections.extend(design.has_lessons.then_some(Section::Lessons));
    sections.extend(take(|_| true));
    sections.extend(design.has_key.then_some(Section::Answers));
    sections
}

impl Section<'_> {
    /// Its line in the contents.
    fn entry(self, words: &Words) -> Option<Entry> {
        let plain = |name: &str| Entry { name: name.into(), ..Entry::default() };
        Some(match self {
            Self::Contents => return None,
            Self::Rules => plain(&words.how_to_play),
            Self::Lessons => plain(&words.techniques),
            Self::Chapter(chapter, puzzles) => Entry {
                number: chapter.number.filter(|_| chapter.title.is_some()),
                name: chapter.name(words)?,
                summary: summary(puzzles, words),
            },
            Self::Answers => plain(&words.answers),
        })
    }
}

fn set<'a>(
    layout: &mut Layout<'a>,
    design: &'a Design,
    puzzles: &'a [Puzzle],
    budget: &Budget,
) -> Result<(), RenderError> {
    let (words, sections) = (&design.words, sections(design, puzzles));
    front_matter::title_leaf(layout, design);
    let (mut places, mut starts) = (Vec::new(), Vec::new());
    for &section in &sections {
        if !matches!(section, Section::Rules | Section::Lessons) {
            layout.end_spread();
        }
        starts.extend(section.entry(words).map(|_| layout.pages.len()));
        match section {
            Section::Contents => {
                let entries = sections.iter().filter_map(|section| section.entry(words));
                places = front_matter::contents(layout, &words.contents, entries);
            }
            Section::Rules => layout.keep_to_one_page(|layout| {
                layout.start_section(&words.how_to_play);
                rules::set(layout, puzzles, words, HEADING);
            }),
            Section::Lessons => {
                layout.start_section(&words.techniques);
                lessons::set(layout, words, HEADING);
            }
            Section::Chapter(chapter, []) => prose_chapter(layout, chapter, budget)?,
            Section::Chapter(chapter, own) => puzzle_chapter(layout, design, chapter, own, budget)?,
            Section::Answers => {
                opening(layout, "", &words.answers, 0.24);
                BoardPages::answers(words).set(layout, puzzles, false, budget)?;
            }
        }
    }
    layout.end_spread();
    front_matter::number_contents(layout, places.into_iter().zip(starts));
    Ok(())
}

/// Starts a section, with its label and title so far down the page.
fn opening(layout: &mut Layout, label: &str, title: &str, share: f32) {
    layout.start_section(title);
    layout.bookmark(title, false);
    let style = layout.frame.type_of(1.25).muted().centred();
    layout.y = share * layout.frame.height + if label.is_empty() { style.leading() } else { 0.0 };
    layout.paragraph(label, 0.0, style);
    layout.skip(0.5);
    layout.title(title, 2.8, 0.25);
}

fn prose_chapter(
    layout: &mut Layout,
    chapter: &Chapter,
    budget: &Budget,
) -> Result<(), RenderError> {
    match &chapter.title {
        Some(title) => opening(layout, "", title, 0.06),
        // A dedication has no page number.
        None if is_short(layout, &chapter.text) => {
            layout.start_page(None);
            layout.y = 0.24 * layout.frame.height;
            return prose(layout, &chapter.text, true, budget);
        }
        None => layout.start_section(""),
    }
    layout.skip(1.0);
    prose(layout, &chapter.text, false, budget)
}

fn puzzle_chapter<'a>(
    layout: &mut Layout<'a>,
    design: &Design,
    chapter: &Chapter,
    puzzles: &'a [Puzzle],
    budget: &Budget,
) -> Result<(), RenderError> {
    let (words, has_ids) = (&design.words, design.has_ids);
    let section = &chapter.name(words).expect("a chapter of puzzles has a number");
    let label = chapter.number.filter(|_| chapter.title.is_some());
    opening(layout, &label.map_or(String::new(), |n| numbered(&words.chapter, n)), section, 0.24);
    layout.paragraph(&summary(puzzles, words), 0.0, layout.frame.type_of(1.0).muted().centred());
    layout.skip(3.0);
    prose(layout, &chapter.text, is_short(layout, &chapter.text), budget)?;
    let per_page = chapter.per_page.or(design.per_page);
    BoardPages { content: Content::Puzzles, per_page, has_ids, section, words }
        .set(layout, puzzles, false, budget)
}

/// Whether it is a few lines and no list, which look better centred.
fn is_short(layout: &Layout, lines: &[Line]) -> bool {
    let wrapped =
        |line: &Line| layout.wrap(&line.text, layout.frame.width, layout.frame.type_of(1.0)).len();
    lines.iter().take(4).map(wrapped).sum::<usize>() < 4
        && lines.iter().all(|line| line.marker.is_none())
}

fn prose(
    layout: &mut Layout,
    lines: &[Line],
    is_centred: bool,
    budget: &Budget,
) -> Result<(), RenderError> {
    let (body, width) = (layout.frame.type_of(1.0), layout.frame.width);
    for (index, Line { opens_paragraph, depth, marker, text }) in lines.iter().enumerate() {
        layout.check(budget)?;
        layout.skip(if *opens_paragraph && index > 0 { 0.7 } else { 0.0 });
        if text.ends_with(':') {
            // It stays with what it announces.
            layout.make_room(5.0 * body.leading());
        }
        let left = (*depth as f32 * Layout::indent("", body)).min(width / 4.0);
        match marker {
            Some(marker) => layout.hang(marker, body, text, left, body),
            None => layout.paragraph(text, left, if is_centred { body.centred() } else { body }),
        }
    }
    Ok(())
}

/// "Puzzles 13–24 · 8×8 · easy – hard".
fn summary(puzzles: &[Puzzle], words: &Words) -> String {
    fn span<T: Ord + Copy>(
        values: impl Iterator<Item = T> + Clone,
        dash: &str,
        show: impl Fn(T) -> String,
    ) -> Option<String> {
        let (least, most) = (values.clone().min()?, values.max()?);
        Some(if least == most { show(least) } else { [show(least), show(most)].join(dash) })
    }
    let word = if puzzles.len() == 1 { &words.puzzle } else { &words.puzzles };
    let facts = [
        span(puzzles.iter().map(|puzzle| puzzle.number), "–", |number| number.to_string())
            .map(|numbers| numbered(word, numbers)),
        span(puzzles.iter().map(|puzzle| puzzle.board.side()), " – ", |n| format!("{n}×{n}")),
        span(puzzles.iter().filter_map(|puzzle| puzzle.grade), " – ", |grade| {
            words.grade(grade).into()
        }),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}
