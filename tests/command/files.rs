//! What `-o` does.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::Command;

use crate::Shell;
use crate::limits::hopeless;
use crate::pinemi::{UNIQUE, UNSOLVABLE};

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let shell = Shell::new();
    shell.write("out", "before");
    shell.run("pinemi count -o out", format!("{UNIQUE}x")).exits(2);
    shell.run("pinemi count -o out --total 40 --timeout 0.1", hopeless()).exits(3);
    assert_eq!(shell.read("out"), "before");
    shell.run("pinemi solve -o out", UNSOLVABLE).exits(1).prints("");
    assert_eq!(shell.read("out"), "no solution\n");
    assert_eq!(std::fs::read_dir(shell.path("")).unwrap().count(), 2, "a draft was left behind");
    shell.run("pinemi solve -o missing/out", UNIQUE).exits(2).mentions("missing/out");
    shell.run("pinemi solve -o new/", UNIQUE).exits(2).mentions("directory");
    shell.run("pinemi solve absent", "").exits(2).mentions("absent");
    shell.run("pinemi solve p10rk2c7f2aqj", "").exits(2).mentions("standard input");
}

#[test]
fn no_input_is_written_over() {
    let shell = Shell::new();
    shell.write("in", UNIQUE).write("other", UNIQUE).write("p2.svg", UNIQUE.repeat(2));
    symlink("in", shell.path("soft")).unwrap();
    symlink("in", shell.path("soft.pdf")).unwrap();
    fs::hard_link(shell.path("in"), shell.path("hard")).unwrap();
    fs::hard_link(shell.path("in"), shell.path("judgemessage.txt")).unwrap();
    for (arguments, code) in [
        ("pinemi solve in -o ./in", 2),
        ("pinemi solve in -o soft", 2),
        ("pinemi solve soft -o in", 2),
        ("pinemi solve in -o hard", 2),
        ("pinemi solve -o stdin", 2),
        ("pinemi generate --from in -o in", 2),
        ("pinemi check other in -o in", 2),
        ("pinemi book in -o soft.pdf", 2),
        ("pinemi render p2.svg -o p{}.svg", 2),
        ("beautiful check in other -o in", 2),
        ("difference count in --let n=1..2 -o in", 2),
        ("sums solve --table in -o in", 2),
        ("pinemi judge kattis in other .", 2),
        ("pinemi judge testlib in other other in", 3),
        ("pinemi judge testlib other in other soft", 3),
        ("pinemi judge testlib other other in hard", 3),
        ("pinemi judge testlib -o in other in other", 3),
    ] {
        shell.run(arguments, UNIQUE).exits(code).mentions("both an input and the output");
        assert_eq!([shell.read("in"), shell.read("stdin")], [UNIQUE; 2], "{arguments}");
    }
    assert!(shell.read("p2.svg") == UNIQUE.repeat(2) && !shell.path("p1.svg").exists());
    let appended = fs::File::options().append(true).open(shell.path("in")).unwrap();
    let done = shell.command("pinemi count in").stdout(appended).output().unwrap();
    assert_eq!((done.status.code(), &shell.read("in")[..]), (Some(2), UNIQUE));
    shell.run("pinemi count in -o stdin", "").exits(0);
    shell.run("difference count /dev/null -o /dev/null", "").mentions("expected a constraint");
}

#[test]
#[cfg(target_os = "linux")]
fn a_stream_named_as_the_output_is_not_replaced() {
    let shell = Shell::new();
    shell.write("board", UNIQUE);
    symlink("/dev/stdout", shell.path("link")).unwrap();
    for name in ["/dev/stdout", "link"] {
        let log = fs::File::options().append(true).open(shell.write("log", "before\n").path("log"));
        let mut command = shell.command(&format!("pinemi count board -o {name}"));
        assert!(command.stdout(log.unwrap()).status().unwrap().success());
        assert_eq!(shell.read("log"), "before\n1\n");
    }
}

#[test]
fn links_are_followed_even_where_they_dangle() {
    let shell = Shell::new();
    fs::create_dir(shell.path("folder")).unwrap();
    symlink("folder/second", shell.path("first")).unwrap();
    symlink("target", shell.path("folder/second")).unwrap();
    for (board, count) in [(UNIQUE, "1\n"), (UNSOLVABLE, "0\n")] {
        shell.run("pinemi count -o first", board).exits(0);
        assert_eq!(shell.read("folder/target"), count);
        assert!(shell.path("first").is_symlink() && shell.path("folder/second").is_symlink());
    }
    symlink("loop", shell.path("loop")).unwrap();
    shell.run("pinemi count -o loop", UNIQUE).exits(2).mentions("cannot write loop");
}

#[test]
fn a_replaced_file_keeps_its_owner_and_mode() {
    let shell = Shell::new();
    let path = shell.write("out", "before").path("out");
    fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away. For others the mode is what is tested.
    let _ = chown(&path, Some(1234), Some(5678));
    let describe =
        || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = describe();
    shell.run("pinemi count -o out", UNIQUE).exits(0);
    assert_eq!((describe(), shell.read("out")), (before, "1\n".into()));
}

#[test]
fn text_is_never_written_under_another_formats_name() {
    let shell = Shell::new();
    for arguments in [
        "pinemi generate -o x.xlsx",
        "pinemi generate --json -o x.jsonl.GZ",
        "pinemi render -o x.jpg",
        "pinemi explain -o x.png",
        "pinemi solve -o x.pdf",
        "beautiful count -o x.docx",
        "manual -o x.1.gz",
        "manual -o x.json",
        "pinemi generate -o x.eps",
        "pinemi generate -o x.csv",
        "pinemi generate -o x.toml",
        "pinemi generate --json -o x.svg",
        "pinemi explain -o x.htm",
        "pinemi solve -o x{}.svg",
        "pinemi solve --pretty -o x.json",
        "pinemi convert --to id -o x.csv",
        "pinemi convert --to csv -o x.tsv",
        "pinemi convert --to csv --json -o x.csv",
        "sums count -o x.xml",
    ] {
        shell.run(arguments, UNIQUE).exits(2).mentions("does not write .");
    }
    assert_eq!(fs::read_dir(shell.path("")).unwrap().count(), 1, "a file was written");
    for name in ["x.txt", "x.out", "x.ans", "x.in", "x.1", "x"] {
        shell.run(&format!("pinemi count -o {name}"), UNIQUE).exits(0);
        assert_eq!(shell.read(name), "1\n");
    }
    shell.run("pinemi convert --to csv -o x.csv", UNIQUE).exits(0);
    assert_eq!(shell.read("x.csv").matches(',').count(), 6);
    symlink("y.png", shell.path("link.svg")).unwrap();
    shell.run("pinemi render -o link.svg", UNIQUE).exits(2).mentions("link to a .png");
    symlink("y.xlsx", shell.path("link.txt")).unwrap();
    shell.run("pinemi solve -o link.txt", UNIQUE).exits(2).mentions("does not write .xlsx");
}

#[test]
fn a_json_file_holds_json() {
    let (shell, two) = (Shell::new(), UNIQUE.repeat(2));
    let record = |label| format!("{{\"label\":{label},\"count\":\"1\"}}\n");
    shell.run("pinemi count -o x.json", UNIQUE).exits(0);
    shell.run("pinemi count -o x.json", &two).exits(2).mentions(".jsonl");
    shell.run("pinemi generate -n 2 --size 6 --json -o x.json", "").exits(2).mentions(".jsonl");
    shell.run("pinemi count -o x.json --total 40 --timeout 0.1", hopeless()).exits(3);
    assert_eq!(shell.read("x.json"), record(1));
    shell.run("pinemi count -o x.jsonl", &two).exits(0);
    assert_eq!(shell.read("x.jsonl"), record(1) + &record(2));
    shell.run("beautiful solve --sparse -o long.json", "300 300 0").exits(0);
    assert!(serde_json::from_str::<serde_json::Value>(&shell.read("long.json")).is_ok());
}

#[test]
fn a_timeout_needs_no_temporary_folder() {
    let shell = Shell::new();
    shell.write("grid", "300 300 0");
    let mut command = shell.command("beautiful solve --sparse grid --json --timeout 100");
    let done = command.env("TMPDIR", shell.path("absent")).output().unwrap();
    assert!(done.status.success() && done.stdout.len() > 180_000 && done.stdout.ends_with(b"}\n"));
}

#[test]
fn a_timeout_covers_opening_a_named_pipe() {
    let shell = Shell::new();
    assert!(Command::new("mkfifo").arg(shell.path("pipe")).status().unwrap().success());
    shell.run("pinemi count -o pipe --timeout 0.01", UNIQUE).exits(3).mentions("--timeout");
    shell.run("pinemi count pipe --timeout 0.01", "").exits(3).prints("stopped\n");
}
