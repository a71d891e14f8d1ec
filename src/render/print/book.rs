//! A bound book: title, copyright, contents, rules, chapters and answers.

use super::board_pages::{BoardPages, Content};
use super::frame::{Binding, Frame};
use super::layout::Layout;
use super::mark::{FAINT, MIN_CELL, Mark, Nib};
use super::pdf::{self, Imprint};
use super::{memory, rules};
use crate::Budget;
use crate::render::book::{Chapter, Design};
use crate::render::font::Fonts;
use crate::render::words::{Words, numbered};
use crate::render::{Puzzle, RenderError};

/// The size of the headings in the front matter, in ems.
const HEADING: f32 = 2.0;

/// `puzzles` holds those of all chapters, in order.
pub fn book(design: &Design, puzzles: &[Puzzle], budget: &Budget) -> Result<Vec<u8>, RenderError> {
    let (fonts, words) = (Fonts::load()?, &design.words);
    let letters = design.chapters.iter().flat_map(|chapter| &chapter.text).map(String::len).sum();
    let budget = &memory::reserve(puzzles, budget)?.reserve(memory::PER_LETTER * letters)?;
    let mut layout = Layout::new(Frame::new(design.paper, Binding::Bound), &fonts);
    let chapters = design.with_puzzles(puzzles);
    if design.has_cover {
        title_page(&mut layout, design);
    }
    let notice =
        design.author.as_ref().filter(|_| design.has_cover).map(|name| format!("© {name}"));
    if let Some(notice) = design.copyright.as_ref().or(notice.as_ref()) {
        copyright_page(&mut layout, notice);
    }
    layout.end_spread();
    let lines = if design.has_contents { contents(&mut layout, design, &chapters) } else { vec![] };

    let mut starts = Vec::new();
    if design.has_rules {
        starts.push(layout.pages.len());
        layout.keep_to_one_page(|layout| {
            layout.start_section(&words.how_to_play);
            rules::set(layout, puzzles, words, HEADING);
        });
    }
    for (&(chapter, puzzles), number) in chapters.iter().zip(1..) {
        let (section, label) = (&chapter.name(number, words), numbered(&words.chapter, number));
        starts.push(opening(&mut layout, chapter.title.as_ref().map(|_| &label[..]), section));
        introduce(&mut layout, chapter, puzzles, words);
        let (per_page, has_ids) = (chapter.per_page.or(design.per_page), design.has_ids);
        let pages = BoardPages { content: Content::Puzzles, per_page, has_ids, section, words };
        pages.set(&mut layout, puzzles, false, budget)?;
    }
    if design.has_key {
        starts.push(opening(&mut layout, None, &words.answers));
        BoardPages::answers(words).set(&mut layout, puzzles, false, budget)?;
    }
    layout.end_spread();

    for ((page, y), start) in lines.into_iter().zip(starts) {
        let (at, style) = ((layout.frame.width, y), layout.frame.type_of(1.1).flush_right());
        layout.put_on(page, Mark::Text((start + 1).to_string(), at, style));
    }
    let (author, language) = (design.author.as_deref(), design.language());
    pdf::write(layout, &Imprint { title: &design.title, author, language }, budget)
}

fn title_page(layout: &mut Layout, design: &Design) {
    let frame @ Frame { width, height, em, .. } = layout.frame;
    layout.start_page(None);
    layout.y = 0.1 * height;
    layout.title(&design.title, 3.6, 0.27);
    if let Some(subtitle) = &design.subtitle {
        layout.paragraph(subtitle, 0.0, frame.type_of(1.35).muted().centred());
    }
    let (author, style) = (design.author.as_deref().unwrap_or(""), frame.type_of(1.5).centred());
    let foot = 0.95 * height - layout.height_of(author, width, style);
    let size = (0.42 * width).min(foot - layout.y - 4.0 * em);
    if size >= 7.0 * MIN_CELL {
        layout.put(rules::emblem(((width - size) / 2.0, (layout.y + foot - size) / 2.0), size));
    }
    layout.y = layout.y.max(foot);
    layout.paragraph(author, 0.0, style);
}

/// The notice stands at its foot.
fn copyright_page(layout: &mut Layout, notice: &str) {
    let (Frame { width, height, .. }, style) = (layout.frame, layout.frame.type_of(0.85));
    let lines = |line| layout.height_of(line, width, style).max(style.leading());
    let needed: f32 = notice.lines().map(lines).sum();
    layout.start_page(None);
    layout.y = (height - needed - 1.0).max(0.0);
    for line in notice.lines() {
        layout.paragraph(line, 0.0, style);
        layout.y += if line.is_empty() { style.leading() } else { 0.0 };
    }
}

/// Returns the page and the baseline of each entry, as the page numbers are not yet known.
fn contents(
    layout: &mut Layout,
    design: &Design,
    chapters: &[(&Chapter, &[Puzzle])],
) -> Vec<(usize, f32)> {
    let (frame @ Frame { width, em, .. }, words) = (layout.frame, &design.words);
    let plain = |text: &String| (String::new(), text.clone(), String::new());
    let mut entries = Vec::from_iter(design.has_rules.then(|| plain(&words.how_to_play)));
    entries.extend(chapters.iter().zip(1..).map(|(&(chapter, puzzles), number)| {
        let label = chapter.title.as_ref().map_or(String::new(), |_| number.to_string());
        (label, chapter.name(number, words), summary(puzzles, words))
    }));
    entries.extend(design.has_key.then(|| plain(&words.answers)));

    layout.start_section(&words.contents);
    layout.bookmark(&words.contents, false);
    layout.heading(&words.contents, HEADING);
    layout.skip(1.0);
    let (style, small) = (frame.type_of(1.1).bold(), frame.type_of(0.9).muted());
    let (left, right) = (2.4 * em, width - 2.8 * em);
    let set = |(label, name, summary): (String, String, String)| {
        layout.make_room(layout.height_of(&name, right - left, style) + small.leading());
        layout.text(label, (0.0, layout.y + style.size), style.muted());
        let (mut end, mut y) = (left, 0.0);
        for line in layout.wrap(&name, right - left, style) {
            layout.make_room(style.leading());
            (end, y) = (left + layout.measure(line, style), layout.y + style.size);
            layout.text(line, (left, y), style);
            layout.y += style.leading();
        }
        let leader = (0..).map(|dot| right + 0.4 * em * (1.0 - dot as f32));
        let leader = leader.take_while(|&x| x > end + 0.5 * em).map(|x| [(x - 0.01, y), (x, y)]);
        let nib = Nib { width: 0.11 * em, grey: FAINT / 2, is_round: true };
        layout.put(Mark::Lines(leader.collect(), nib));
        let place = (layout.page(), y);
        layout.paragraph(&summary, left, small);
        layout.skip(1.1);
        place
    };
    entries.into_iter().map(set).collect()
}

/// Starts a section on a right-hand page, and returns its index.
fn opening(layout: &mut Layout, label: Option<&str>, title: &str) -> usize {
    layout.end_spread();
    layout.start_section(title);
    layout.bookmark(title, false);
    let (page, style) = (layout.page(), layout.frame.type_of(1.25).muted().centred());
    layout.y = 0.24 * layout.frame.height + label.map_or(style.leading(), |_| 0.0);
    layout.paragraph(label.unwrap_or(""), 0.0, style);
    layout.skip(0.5);
    layout.title(title, 2.8, 0.25);
    page
}

fn introduce(layout: &mut Layout, chapter: &Chapter, puzzles: &[Puzzle], words: &Words) {
    let body = layout.frame.type_of(1.0);
    layout.paragraph(&summary(puzzles, words), 0.0, body.muted().centred());
    layout.skip(3.0);
    let height = |text: &String| layout.height_of(text, layout.frame.width, body);
    let is_short = chapter.text.iter().map(height).sum::<f32>() < 3.5 * body.leading();
    for paragraph in &chapter.text {
        layout.paragraph(paragraph, 0.0, if is_short { body.centred() } else { body });
        layout.skip(0.7);
    }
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
