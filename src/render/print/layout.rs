//! Pages in the making, with text that flows from one to the next.

use super::frame::{Binding, Frame};
use super::mark::{Mark, Nib, Point, Type};
use super::memory::PER_PAGE;
use crate::render::font::Fonts;
use crate::{Budget, Stopped};

#[derive(Default)]
pub struct Page<'a> {
    pub marks: Vec<Mark<'a>>,
    /// The section that it belongs to. A page without one has no running head and no number.
    section: Option<String>,
    /// Whether a heading names the section, so that a running head would only repeat it.
    is_headed: bool,
}

pub struct Bookmark {
    pub text: String,
    pub page: usize,
    /// Whether it stands under the last one that does not.
    pub is_nested: bool,
}

pub struct Layout<'a> {
    pub frame: Frame,
    pub fonts: &'a Fonts,
    pub pages: Vec<Page<'a>>,
    pub bookmarks: Vec<Bookmark>,
    /// How far the last page is filled.
    pub y: f32,
    /// The first puzzle on a page that has fewer than was asked.
    pub first_crowded: Option<u64>,
}

impl<'a> Layout<'a> {
    pub fn new(frame: Frame, fonts: &'a Fonts) -> Self {
        Self { frame, fonts, pages: Vec::new(), bookmarks: Vec::new(), y: 0.0, first_crowded: None }
    }

    /// Counts a step, and tests that the pages so far fit the budget.
    pub fn check(&self, budget: &Budget) -> Result<(), Stopped> {
        budget.step().and(budget.allow(PER_PAGE * self.pages.len()))
    }

    /// The index of the last page.
    pub fn page(&self) -> usize {
        self.pages.len() - 1
    }

    pub fn start_page(&mut self, section: Option<&str>) {
        self.pages.push(Page { section: section.map(String::from), ..Page::default() });
        self.y = 0.0;
    }

    /// Starts a page on which a heading will name the section.
    pub fn start_section(&mut self, section: &str) {
        self.start_page(Some(section));
        self.pages.last_mut().expect("it was just started").is_headed = true;
    }

    /// Lets `set` start a page and fill it, in type up to a fifth smaller if that saves a second.
    pub fn keep_to_one_page(&mut self, set: impl Fn(&mut Self)) {
        let (pages, bookmarks, em) = (self.pages.len(), self.bookmarks.len(), self.frame.em);
        // If no size does, the usual one runs over.
        for scale in [1.0, 0.95, 0.9, 0.85, 0.8, 1.0] {
            self.pages.truncate(pages);
            self.bookmarks.truncate(bookmarks);
            self.frame.em = scale * em;
            set(self);
            if self.pages.len() == pages + 1 {
                break;
            }
        }
        self.frame.em = em;
    }

    /// Moves what `set` adds to a new page, if it runs over this one and would fit there.
    pub fn keep_together(&mut self, set: impl Fn(&mut Self)) {
        let (page, bookmarks, y) = (self.page(), self.bookmarks.len(), self.y);
        let marks = self.pages[page].marks.len();
        for turns in [0, 1, 0] {
            self.pages.truncate(page + 1);
            self.pages[page].marks.truncate(marks);
            self.bookmarks.truncate(bookmarks);
            self.y = y;
            (0..turns).for_each(|_| self.turn_page());
            set(self);
            if self.page() == page + turns || y == 0.0 {
                break;
            }
        }
    }

    fn turn_page(&mut self) {
        self.start_page(self.pages[self.page()].section.clone().as_deref());
    }

    /// Adds an empty page unless the next one lies on the right.
    pub fn end_spread(&mut self) {
        if self.pages.len() % 2 == 1 {
            self.start_page(None);
        }
    }

    /// Goes on to the next page unless this much fits.
    pub fn make_room(&mut self, height: f32) {
        if self.y > 0.0 && self.y + height > self.frame.height {
            self.turn_page();
        }
    }

    pub fn skip(&mut self, ems: f32) {
        self.y += ems * self.frame.em;
    }

    pub fn bookmark(&mut self, text: &str, is_nested: bool) {
        self.bookmarks.push(Bookmark { text: text.into(), page: self.page(), is_nested });
    }

    pub fn put(&mut self, mark: Mark<'a>) {
        self.put_on(self.page(), mark);
    }

    pub fn put_on(&mut self, page: usize, mark: Mark<'a>) {
        self.pages[page].marks.push(mark);
    }

    pub fn text(&mut self, text: impl Into<String>, at: Point, style: Type) {
        self.put(Mark::Text(text.into(), at, style));
    }

    pub fn measure(&self, text: &str, style: Type) -> f32 {
        self.fonts.face(style.is_bold).width(text, style.size)
    }

    /// Breaks earlier than it must where that saves a last line of one short word, or evens out
    /// centred lines.
    pub fn wrap<'t>(&self, text: &'t str, width: f32, style: Type) -> Vec<&'t str> {
        let within = |width| self.fonts.face(style.is_bold).wrap(text, style.size, width);
        let (full, least) = (within(width), if style.anchor == 0.5 { 0.75 } else { 0.15 });
        let words = |lines: &[&str]| lines.iter().flat_map(|line| line.split(' ')).count();
        let narrower = (1..=16).map(|step| within(width * (1.0 - 0.03 * step as f32)));
        let mut narrower =
            narrower.take_while(|lines| lines.len() == full.len() && words(lines) == words(&full));
        let is_even = |lines: &[&str]| match lines {
            [first, .., last] => self.measure(last, style) >= least * self.measure(first, style),
            _ => true,
        };
        let mut best = full.clone();
        while !is_even(&best)
            && let Some(lines) = narrower.next()
        {
            best = lines;
        }
        best
    }

    pub fn height_of(&self, text: &str, width: f32, style: Type) -> f32 {
        self.wrap(text, width, style).len() as f32 * style.leading()
    }

    /// Sets text from `left` to the right margin, and returns the page and the baseline at which it
    /// starts.
    fn flow(&mut self, text: &str, left: f32, style: Type) -> Option<(usize, f32)> {
        let (width, mut start) = (self.frame.width - left, None);
        let lines = self.wrap(text, width, style);
        for (index, line) in lines.iter().enumerate() {
            // A page takes no single line of a paragraph.
            let kept = match (index, lines.len() - index) {
                (0, all @ ..=3) => all,
                (0, _) | (_, 2) => 2,
                _ => 1,
            };
            self.make_room(kept as f32 * style.leading());
            start.get_or_insert((self.page(), self.y + style.size));
            self.text(*line, (left + style.anchor * width, self.y + style.size), style);
            self.y += style.leading();
        }
        start
    }

    /// Sets text from `left` to the right margin.
    pub fn paragraph(&mut self, text: &str, left: f32, style: Type) {
        self.flow(text, left, style);
    }

    /// A paragraph with a bullet or a number hanging before it, at `left`.
    pub fn hang(&mut self, marker: &str, marker_style: Type, text: &str, left: f32, style: Type) {
        let left = left + Self::indent(marker, style);
        if let Some((page, y)) = self.flow(text, left, style) {
            let at = (left - 0.6 * style.size, y);
            self.put_on(page, Mark::Text(marker.into(), at, marker_style.flush_right()));
        }
    }

    /// A numbered rule or step.
    pub fn item(&mut self, number: usize, text: &str, left: f32, style: Type) {
        self.hang(&format!("{number}."), style.bold(), text, left, style);
        self.y += Self::ITEM_GAP * style.size;
    }

    pub fn item_height(&self, number: usize, text: &str, left: f32, style: Type) -> f32 {
        let width = self.frame.width - left - Self::indent(&format!("{number}."), style);
        self.height_of(text, width, style) + Self::ITEM_GAP * style.size
    }

    const ITEM_GAP: f32 = 0.4;

    /// The room for a marker. It is the same up to two digits.
    pub fn indent(marker: &str, style: Type) -> f32 {
        style.size * (0.32 + 0.58 * marker.chars().count().max(3) as f32)
    }

    /// It stays with the lines that follow.
    pub fn heading(&mut self, text: &str, ems: f32) {
        let style = self.frame.type_of(ems).bold();
        self.make_room(style.leading() + 4.0 * self.frame.em);
        self.paragraph(text, 0.0, style);
        self.skip(0.35 * ems);
    }

    /// A centred title over a short rule: as large as `ems`, or else such that it breaks no word
    /// and takes at most that share of the page.
    pub fn title(&mut self, text: &str, ems: f32, share: f32) {
        let Frame { width, height, em, .. } = self.frame;
        let fits = |&style: &Type| {
            text.split(' ').all(|word| self.measure(word, style) <= width)
                && self.height_of(text, width, style) <= share * height
        };
        let style = |ems| self.frame.type_of(ems).bold().centred();
        let sizes =
            std::iter::successors(Some(ems), |ems| Some(0.9 * ems).filter(|&ems| ems > 1.2));
        self.paragraph(text, 0.0, sizes.map(style).find(fits).unwrap_or(style(1.2)));
        self.skip(1.2);
        self.make_room(em);
        let rule = [(width / 2.0 - 2.5 * em, self.y), (width / 2.0 + 2.5 * em, self.y)];
        self.put(Mark::Lines(vec![rule], Nib { width: 0.13 * em, grey: 0, is_round: false }));
        self.skip(1.2);
    }

    /// Gives each page of a section its running head and its number.
    pub fn add_margins(&mut self, title: &str) {
        let Frame { width, height, em, binding, .. } = self.frame;
        let small = self.frame.type_of(0.82).muted();
        // The font's ascent and descent stay within the margins.
        let (baseline, foot) =
            (1.07 * small.size - Frame::HEAD * em, height + Frame::FOOT * em - 0.3 * small.size);
        for page in 0..self.pages.len() {
            let Some(section) = self.pages[page].section.take() else { continue };
            let (heads, anchor) = match binding {
                Binding::Loose => (vec![(title, 0.0, 0.65), (&section[..], 1.0, 0.3)], 0.5),
                Binding::Bound if self.frame.is_verso(page) => (vec![(title, 0.0, 1.0)], 0.0),
                Binding::Bound => (vec![(&section[..], 1.0, 1.0)], 1.0),
            };
            if !self.pages[page].is_headed {
                for (text, anchor, share) in heads {
                    let (text, style) =
                        (self.shortened(text, share * width, small), Type { anchor, ..small });
                    self.put_on(page, Mark::Text(text, (anchor * width, baseline), style));
                }
                let rule = [0.0, width].map(|x| (x, baseline + 0.55 * em));
                self.put_on(page, Mark::Lines(vec![rule], Nib::HAIRLINE));
            }
            let at = (anchor * width, foot);
            self.put_on(page, Mark::Text((page + 1).to_string(), at, Type { anchor, ..small }));
        }
    }

    fn shortened(&self, text: &str, width: f32, style: Type) -> String {
        match self.wrap(text, width - 1.2 * style.size, style)[..] {
            [first, _, ..] => format!("{first} …"),
            _ => text.into(),
        }
    }
}
