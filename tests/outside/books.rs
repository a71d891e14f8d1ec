//! What a book's pages say, and in which order.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{SUMGRID, find, output};

pub fn make(folder: &Path, description: &str, name: &str) -> PathBuf {
    let (source, file) = (folder.join("source.toml"), folder.join(name));
    fs::write(&source, description).unwrap();
    output(Command::new(SUMGRID).args(["pinemi", "book"]).arg(source).arg("-o").arg(&file));
    file
}

/// The lines of each page, in the order in which they were set.
fn pages(pdftotext: &Path, file: &Path) -> Vec<String> {
    let text = output(Command::new(pdftotext).arg("-raw").arg(file).arg("-"));
    text.split_terminator('\u{c}').map(String::from).collect()
}

pub fn sections() -> Option<()> {
    let (qpdf, pdftotext) = (find(&["qpdf"])?, find(&["pdftotext"])?);
    let folder = tempfile::tempdir().unwrap();
    let make = |description: &str, name: &str| make(folder.path(), description, name);
    let whole = |file: &Path| pages(&pdftotext, file);
    let (english, german) =
        (include_str!("../../examples/book.toml"), include_str!("../../examples/buch.toml"));

    let file = make(english, "book.pdf");
    let book: Vec<_> = whole(&file);
    assert!(book[0].contains("The puzzle desk") && book[1].contains("© 2026"));
    let contents = output(
        Command::new(&pdftotext).args(["-layout", "-f", "3", "-l", "3"]).arg(&file).arg("-"),
    );
    let outline = output(Command::new(&qpdf).args(["--json", "--json-key=outlines"]).arg(&file));
    let outline: serde_json::Value = serde_json::from_str(&outline).unwrap();
    let parts = outline["outlines"].as_array().unwrap();
    assert_eq!(parts.len(), 11);
    for part in &parts[1..] {
        let (title, page) =
            (part["title"].as_str().unwrap(), part["destpageposfrom1"].as_u64().unwrap());
        let entry = contents.lines().find(|line| line.contains(title)).unwrap();
        assert!(entry.ends_with(&format!(" {page}")) && book[page as usize - 1].contains(title));
    }
    let translated = whole(&make(german, "buch.pdf")).join(" ");
    let english = ["Puzzle", "Puzzles", "easy", "Chapter", "Contents", "Answers", "the", "r1"];
    assert_eq!(translated.split_whitespace().find(|word| english.contains(word)), None);
    let off = "cover = false\ncontents = false\nrules = false\nids = false\nkey = false\nbookmarks = false";
    let file = make(&format!("{off}\n[[chapter]]\ncount = 1"), "bare.pdf");
    let (bare, objects) = (whole(&file), output(Command::new(&qpdf).arg("--json").arg(&file)));
    assert!(!objects.contains("/Outlines"));
    assert!(bare.len() == 2 && bare[1].contains("Puzzle 1") && !bare[1].contains("p1"), "{bare:?}");
    Some(())
}

pub fn prose_and_lessons() -> Option<()> {
    let (pdftotext, folder) = (find(&["pdftotext"])?, tempfile::tempdir().unwrap());
    let lines: String = (1..=100).map(|number| format!("Line {number}\n")).collect();
    let description = format!(
        "paper = 'a5'\nlessons = true\n\
         [[chapter]]\ntext = 'For you'\n\
         [[chapter]]\ntitle = 'Preface'\ntext = '''\n{lines}- Pencil\n- Tea\n1) Paper\n2) Eraser'''\n\
         [[chapter]]\nsize = 6\ncount = 2\n\
         [[chapter]]\ntitle = 'Thanks'\ntext = 'To all'"
    );
    let book = pages(&pdftotext, &make(folder.path(), &description, "book.pdf"));
    let page_of = |line: &str| {
        // The contents name the sections too.
        let has = |page: &String| !page.contains("Contents") && page.lines().any(|it| it == line);
        book.iter().position(has).unwrap_or_else(|| panic!("no {line} in {book:?}"))
    };
    let order = [
        "For you",
        "Line 1",
        "Line 100",
        "How to play",
        "Techniques",
        "Chapter 1",
        "To all",
        "Answers",
    ];
    assert!(order.map(page_of).is_sorted_by(|one, next| one < next), "{:?}", order.map(page_of));
    assert!(book[page_of("For you") + 2].contains("Contents"));
    assert!((1..=100).map(|number| page_of(&format!("Line {number}"))).is_sorted());
    let text = book.concat().replace('\n', " ");
    assert!(["Pencil", "•", "Eraser", "2)"].iter().all(|word| text.contains(word)));
    assert!(!text.contains("Chapter 2"));
    for id in ["p11agpmcx0q341efmf2j4", "p11ane3b4tck80mpztwb2", "p119ep38p31hm1cv1xeth"] {
        let board: sumgrid::pinemi::Board = id.parse().unwrap();
        let explanation = board.explain(&sumgrid::Budget::default()).unwrap();
        assert!(text.contains(&explanation.steps[0].text), "{id}");
    }
    Some(())
}
