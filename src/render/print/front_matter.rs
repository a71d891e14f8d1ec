//! A book's title page, its copyright notice and its contents.

use super::frame::Frame;
use super::layout::Layout;
use super::mark::{FAINT, Mark, Nib};
use super::rules;
use crate::render::book::Design;

/// The size of the headings in the front matter, in ems.
pub const HEADING: f32 = 2.0;

/// A line of the contents.
#[derive(Default)]
pub struct Entry {
    pub number: Option<usize>,
    pub name: String,
    pub summary: String,
}

/// A page, and a baseline on it.
pub type Place = (usize, f32);

/// The title page and its back, as far as the book has them.
pub fn title_leaf(layout: &mut Layout, design: &Design) {
    if design.has_cover {
        title_page(layout, design);
    }
    let notice =
        design.author.as_ref().filter(|_| design.has_cover).map(|name| format!("© {name}"));
    if let Some(notice) = design.copyright.as_ref().or(notice.as_ref()) {
        copyright_page(layout, notice);
    }
    layout.end_spread();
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
    if size >= 6.0 * frame.legibility.reading_cell {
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

/// Returns where each entry ends, as the page numbers are not yet known.
pub fn contents(
    layout: &mut Layout,
    heading: &str,
    entries: impl Iterator<Item = Entry>,
) -> Vec<Place> {
    let frame @ Frame { width, em, .. } = layout.frame;
    layout.start_section(heading);
    layout.bookmark(heading, false);
    layout.heading(heading, HEADING);
    layout.skip(1.0);
    let (style, small) = (frame.type_of(1.1).bold(), frame.type_of(0.9).muted());
    let (left, right) = (2.4 * em, width - 2.8 * em);
    let set = |Entry { number, name, summary }| {
        let label = number.map_or(String::new(), |number| number.to_string());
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
    entries.map(set).collect()
}

/// Ends each entry with the number of the page that has this index.
pub fn number_contents(layout: &mut Layout, entries: impl Iterator<Item = (Place, usize)>) {
    for ((page, y), start) in entries {
        let (at, style) = ((layout.frame.width, y), layout.frame.type_of(1.1).flush_right());
        layout.put_on(page, Mark::Text((start + 1).to_string(), at, style));
    }
}
