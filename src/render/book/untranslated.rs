//! The words that a book in another language still shows in English.

use super::design::{Chapter, Design};
use crate::render::{Format, Puzzle};

pub fn warning(design: &Design, puzzles: &[Puzzle], format: Format) -> Option<String> {
    let primary = design.language().and_then(|tag| tag.split('-').next());
    let keys = design.untranslated.iter().copied();
    let keys: Vec<_> = keys.filter(|key| is_shown(key, design, puzzles, format)).collect();
    let advice = primary.map_or("; if the book is in English, set language = \"en\"", |_| "");
    let is_foreign = primary.is_none_or(|primary| !primary.eq_ignore_ascii_case("en"));
    (is_foreign && !keys.is_empty())
        .then(|| format!("these keys of [words] are still English: {}{advice}", keys.join(", ")))
}

fn is_shown(key: &str, design: &Design, puzzles: &[Puzzle], format: Format) -> bool {
    let is_pdf = format == Format::Pdf;
    let (has_rules, has_lessons) = (design.has_rules || !is_pdf, design.has_lessons && is_pdf);
    let any_chapter = |is: fn(&Chapter) -> bool| design.chapters.iter().any(is);
    let has_other_totals = || !puzzles.iter().all(Puzzle::has_usual_total);
    let has_ungraded = || puzzles.iter().any(|puzzle| puzzle.grade.is_none());
    match key {
        "puzzle" => true,
        "puzzles" => is_pdf && any_chapter(|chapter| chapter.len() > 1),
        "chapter" => {
            is_pdf || any_chapter(|chapter| !chapter.is_prose() && chapter.title.is_none())
        }
        "contents" => is_pdf && design.has_contents,
        "answers" => is_pdf && design.has_key,
        "ungraded" => has_ungraded(),
        "line_total" => has_other_totals(),
        "other_totals" => has_rules && has_other_totals(),
        "promise" => is_pdf && has_rules && !has_ungraded(),
        _ if key == "how_to_play" || key.starts_with("rule_") => has_rules,
        _ if key == "row" || key == "column" || key.starts_with("example") => is_pdf && has_rules,
        // What remains are the grades, and the words of the lessons.
        _ => match key.parse() {
            Ok(grade) => has_lessons || puzzles.iter().any(|puzzle| puzzle.grade == Some(grade)),
            Err(_) => has_lessons,
        },
    }
}
