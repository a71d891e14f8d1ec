//! Tests that need other programs: a browser for the page, and PDF tools for the booklet.
//!
//! Without those programs they are left out, and say so. With `SUMGRID_ALL_TESTS` set, that is a
//! failure.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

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
    let chromium = env::var_os("CHROMIUM")
        .map(PathBuf::from)
        .or_else(|| find(&["chromium", "chromium-browser", "google-chrome"]))?;
    let mut node = Command::new(
        find(&["node"]).filter(|_| root.join("node_modules/playwright-core").is_dir())?,
    );
    output(
        node.args(["--test", "tests/browser/page.test.js"])
            .current_dir(root)
            .env("SUMGRID", SUMGRID)
            .env("CHROMIUM", chromium),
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
    for (options, pages) in
        [("", 4), ("--paper letter --per-page 1 --no-key", 8), ("--per-page 6 --solution", 3)]
    {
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
        assert_eq!(text.contains("Answers"), options.is_empty(), "{options}");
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

fn main() {
    // A filter, or a runner that lists tests, is after other tests.
    if env::args().skip(1).any(|argument| argument == "--list" || !argument.starts_with('-')) {
        return;
    }
    let tests = [
        ("page", page as fn() -> _, "Chromium, Node.js and `npm ci`"),
        ("PDF", booklet, "qpdf and poppler-utils"),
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
