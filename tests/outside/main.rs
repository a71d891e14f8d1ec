//! Tests that need other programs: browsers for the page, and PDF tools for what is printed.
//!
//! Without those programs they are left out, and say so. With `SUMGRID_ALL_TESTS` set, that is a
//! failure.

mod books;
mod preflight;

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
        ("book", books::sections, "qpdf and poppler-utils"),
        ("prose", books::prose_and_lessons, "poppler-utils"),
        ("printers' rules", preflight::books, "qpdf and poppler-utils"),
        ("bare board", preflight::bare_boards, "qpdf and poppler-utils"),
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
