//! Tests that need other programs: browsers for the page, and PDF tools for what is printed.
//!
//! Without those programs they are left out, and say so. With `SUMGRID_ALL_TESTS` set, that is a
//! failure.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const SUMGRID: &str = env!("CARGO_BIN_EXE_sumgrid");

fn find(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    names
        .iter()
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
        .find(|path| path.is_file())
}

fn output(command: &mut Command) -> String {
    let done = command.output().unwrap();
    let (out, err) = (String::from_utf8_lossy(&done.stdout), String::from_utf8_lossy(&done.stderr));
    assert!(done.status.success(), "{command:?} failed:\n{out}\n{err}");
    out.into_owned()
}

fn page() -> Option<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let browser =
        |variable, names| env::var_os(variable).map(PathBuf::from).or_else(|| find(names));
    let chromium = browser("CHROMIUM", &["chromium", "chromium-browser", "google-chrome"])?;
    let firefox = browser("FIREFOX", &["firefox-esr", "firefox"])?;
    let webkit = find(&["xvfb-run"]).and(find(&["WebKitWebDriver"]))?;
    let node = find(&["node"]).filter(|_| root.join("node_modules/axe-core").is_dir())?;
    let files = ["play", "hints", "taps", "keeping", "studio", "setting", "firefox", "webkit"];
    output(
        Command::new(node)
            .arg("--test")
            .args(files.map(|name| format!("tests/browser/{name}.test.js")))
            .current_dir(root)
            .envs([("SUMGRID", SUMGRID.into()), ("CHROMIUM", chromium), ("FIREFOX", firefox)])
            .env("WEBKIT", webkit),
    );
    Some(())
}

fn booklet() -> Option<()> {
    let (qpdf, pdftotext, pdffonts) =
        (find(&["qpdf"])?, find(&["pdftotext"])?, find(&["pdffonts"])?);
    let folder = tempfile::tempdir().unwrap();
    let (file, title) = (folder.path().join("book.pdf"), "Café <b>Ελλάδα</b> Россия");
    let order = ["pinemi", "generate", "-n", "7", "--seed", "1"];
    let records = output(Command::new(SUMGRID).args(order).arg("--json"));
    for (options, pages) in [
        ("", 4),
        ("--paper letter --per-page 1 --no-key", 8),
        ("--per-page 6 --solution", 3),
        ("--paper a5", 10),
    ] {
        output(
            Command::new(SUMGRID)
                .args(order)
                .args(options.split_whitespace())
                .args(["--title", title, "-o"])
                .arg(&file),
        );
        output(Command::new(&qpdf).arg("--check").arg(&file));
        let text = output(Command::new(&pdftotext).arg(&file).arg("-"));
        assert_eq!(text.matches('\u{c}').count(), pages, "{options}");
        let has_key = !options.contains("--no-key") && !options.contains("--solution");
        assert_eq!(text.contains("Answers"), has_key, "{options}");
        let ids = records.lines().map(|record| {
            serde_json::from_str::<serde_json::Value>(record).unwrap()["id"]
                .as_str()
                .unwrap()
                .to_owned()
        });
        for expected in
            [title, "How to play", "Puzzle 7", "extreme"].map(String::from).into_iter().chain(ids)
        {
            assert!(text.contains(&expected), "no {expected} with {options}");
        }
        let fonts = output(Command::new(&pdffonts).arg(&file));
        assert_eq!(
            (fonts.lines().count(), fonts.matches("yes yes yes").count()),
            (4, 2),
            "fonts are not embedded:\n{fonts}"
        );
    }
    Some(())
}

/// A word on a page, with its left and right ends and the height of its line.
struct Word {
    text: String,
    ends: [f64; 2],
    height: f64,
}

fn pages(pdftotext: &Path, file: &Path) -> Vec<Vec<Word>> {
    let word = |line: &str| {
        let parts: Vec<_> = line.split('"').collect();
        let [left, top, right, bottom] = [1, 3, 5, 7].map(|at| parts[at].parse::<f64>().unwrap());
        let text = parts[8][1..].trim_end_matches("</word>").into();
        Word { text, ends: [left, right], height: bottom - top }
    };
    let words =
        |page: &str| page.lines().filter(|line| line.contains("<word ")).map(word).collect();
    let boxes = output(Command::new(pdftotext).arg("-bbox").arg(file).arg("-"));
    boxes.split("<page ").skip(1).map(words).collect()
}

fn text(page: &[Word]) -> String {
    page.iter().map(|word| &word.text[..]).collect::<Vec<_>>().join(" ")
}

fn books() -> Option<()> {
    /// Noto Sans's line, in ems.
    const LINE: f64 = 1.362;
    let (qpdf, pdftotext) = (find(&["qpdf"])?, find(&["pdftotext"])?);
    let folder = tempfile::tempdir().unwrap();
    let make = |description: &str, name: &str| {
        let (source, file) = (folder.path().join("source.toml"), folder.path().join(name));
        fs::write(&source, description).unwrap();
        output(Command::new(SUMGRID).args(["pinemi", "book"]).arg(source).arg("-o").arg(&file));
        file
    };
    let whole = |file: &Path| pages(&pdftotext, file).iter().map(|page| text(page)).collect();
    let (english, german) =
        (include_str!("../examples/book.toml"), include_str!("../examples/buch.toml"));
    let long = "Donaudampfschifffahrtsgesellschaft ".repeat(5);
    let cramped = format!(
        "title = '{long}'\nauthor = '{long}'\npaper = '4x6in'\nseed = 1\n\
         [[chapter]]\ntitle = '{long}'\ntext = '{}'\ncount = 3\nsize = 12",
        long.repeat(9)
    );
    for (description, width) in [(english, 432.0), (german, 419.53), (&cramped, 288.0)] {
        let file = make(description, "book.pdf");
        output(Command::new(&qpdf).arg("--check").arg(&file));
        let pages = pages(&pdftotext, &file);
        assert_eq!(pages.len() % 2, 0);
        for (index, word) in pages
            .iter()
            .enumerate()
            .flat_map(|(index, page)| page.iter().map(move |word| (index, word)))
        {
            let mut margins = [word.ends[0], width - word.ends[1]];
            margins.rotate_left(index % 2);
            let is_fit = margins[0] > 53.9 && margins[1] > 26.9 && word.height > 6.99 * LINE;
            assert!(is_fit, "{} on page {}", word.text, index + 1);
        }
        let pinned = fs::read_to_string(make(description, "pinned.toml")).unwrap();
        let texts: [Vec<_>; 2] = [whole(&file), whole(&make(&pinned, "pinned.pdf"))];
        assert_eq!(texts[0], texts[1]);
    }

    let file = make(english, "book.pdf");
    let book: Vec<_> = whole(&file);
    assert!(book[0].contains("The puzzle desk") && book[1].contains("© 2026"));
    let contents = output(
        Command::new(&pdftotext).args(["-layout", "-f", "3", "-l", "3"]).arg(&file).arg("-"),
    );
    let outline = output(Command::new(&qpdf).args(["--json", "--json-key=outlines"]).arg(&file));
    let outline: serde_json::Value = serde_json::from_str(&outline).unwrap();
    let parts = outline["outlines"].as_array().unwrap();
    assert_eq!(parts.len(), 9);
    for part in &parts[1..] {
        let (title, page) =
            (part["title"].as_str().unwrap(), part["destpageposfrom1"].as_u64().unwrap());
        let entry = contents.lines().find(|line| line.contains(title)).unwrap();
        assert!(entry.ends_with(&format!(" {page}")) && book[page as usize - 1].contains(title));
    }
    let translated = whole(&make(german, "buch.pdf")).join(" ");
    let english = ["Puzzle", "Puzzles", "easy", "Chapter", "Contents", "Answers", "the", "r1"];
    assert_eq!(translated.split(' ').find(|word| english.contains(word)), None);
    let off = "cover = false\ncontents = false\nrules = false\nids = false\nkey = false";
    let bare: Vec<_> = whole(&make(&format!("{off}\n[[chapter]]\ncount = 1"), "bare.pdf"));
    assert!(bare.len() == 2 && bare[1].contains("Puzzle 1") && !bare[1].contains("p1"), "{bare:?}");
    Some(())
}

fn worked_solution() -> Option<()> {
    let (pdftotext, folder) = (find(&["pdftotext"])?, tempfile::tempdir().unwrap());
    let board = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/techniques/supposition.txt");
    let (file, squeezed) =
        (folder.path().join("worked.pdf"), |text: &str| text.replace([' ', '\n'], ""));
    let explain = |options: &[&str]| {
        output(Command::new(SUMGRID).args(["pinemi", "explain"]).arg(&board).args(options))
    };
    let record: serde_json::Value = serde_json::from_str(&explain(&["--json"])).unwrap();
    for options in [&["--paper", "a5"][..], &["--brief"]] {
        explain(&[options, &["-o", file.to_str().unwrap()]].concat());
        let printed = squeezed(&output(Command::new(&pdftotext).arg("-raw").arg(&file).arg("-")));
        for step in record["steps"].as_array().unwrap() {
            let is_shown = options != ["--brief"] || step["technique"] != "single";
            assert_eq!(
                printed.contains(&squeezed(step["text"].as_str().unwrap())),
                is_shown,
                "{step}"
            );
        }
    }
    Some(())
}

fn main() {
    // A filter, or a runner that lists tests, is after other tests.
    if env::args().skip(1).any(|argument| argument == "--list" || !argument.starts_with('-')) {
        return;
    }
    let tests = [
        (
            "page",
            page as fn() -> _,
            "Chromium, Firefox, WebKitWebDriver, Xvfb, Node.js and `npm ci`",
        ),
        ("booklet", booklet, "qpdf and poppler-utils"),
        ("book", books, "qpdf and poppler-utils"),
        ("worked solution", worked_solution, "poppler-utils"),
    ];
    for (name, test, needs) in tests {
        if test().is_some() {
            println!("the {name} tests passed");
        } else {
            println!("the {name} tests were left out: they need {needs}");
            assert!(env::var_os("SUMGRID_ALL_TESTS").is_none(), "SUMGRID_ALL_TESTS is set");
        }
    }
}
