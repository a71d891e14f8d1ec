//! A printed book, and what its editor should know before ordering it.

use std::ops::RangeInclusive;

/// What Amazon's printer binds as a paperback.
const BOUND_PAGES: RangeInclusive<usize> = 24..=828;

/// A book's pages, for a printer.
#[derive(Clone, Debug)]
pub struct Interior {
    /// The PDF.
    pub bytes: Vec<u8>,
    /// How many there are. The cover's spine depends on it.
    pub pages: usize,
    /// The first puzzle on a page that has fewer than was asked.
    pub(super) first_crowded: Option<u64>,
}

impl Interior {
    /// Why a printer may not bind it, and where it differs from what was asked.
    pub fn warnings(&self) -> Vec<String> {
        let (least, most) = BOUND_PAGES.into_inner();
        let advice = match self.pages < least {
            true => "add puzzles, or set a lower `per_page`",
            false => "split the book, or set a higher `per_page`",
        };
        let unbound = (!BOUND_PAGES.contains(&self.pages))
            .then(|| format!("printers on demand bind {least} to {most} pages; {advice}"));
        let crowded = self.first_crowded.map(|number| {
            format!("from puzzle {number} on, some pages hold fewer than `per_page`, to keep the digits legible")
        });
        unbound.into_iter().chain(crowded).collect()
    }
}
