use crate::boards::{self, Dice};
use crate::{Shell, run};

/// The sample's input and a jury's answer in files, and another right answer.
fn contest() -> (Shell, String) {
    let answers: Vec<_> = boards::solutions(&boards::sample(), 10)
        .iter()
        .map(|rows| format!("1\n{}", boards::text(rows)))
        .collect();
    let shell = Shell::new();
    shell.write("in", boards::contest(&[boards::sample()])).write("ans", &answers[0]);
    (shell, answers[1].clone())
}

#[test]
fn both_checkers_judge_by_the_rules() {
    let (shell, right) = contest();
    let outputs = [
        (right.clone(), 0, "right"),
        (format!("\u{feff}{}", right.replace('\n', " \r\n").trim_end()), 0, "right"),
        (right.replacen('1', "2", 1), 1, "label"),
        (right.replacen("\n3", "\n2", 1), 1, "r1c2"),
        (right.replacen(" 1 ", " 4 ", 1), 1, "1, 2 or 3 strokes, not 4"),
        (right.replacen("\n3", "\n-3", 1), 1, "r1c1"),
        (right.replacen("\n3", "\n4294967299", 1), 1, "r1c1"),
        (right.replacen("\n3", &format!("\n{}", "9".repeat(100)), 1), 1, "r1c1"),
        (right.replacen("\n3", "\n3.0", 1), 2, "`3.0` on line 2"),
        (format!("{right}7"), 2, "after the last board"),
        (right[..50].into(), 2, "ends before"),
        ("1\nno solution".into(), 2, "integer"),
    ];
    for (output, code, reason) in outputs {
        shell
            .write("out", &output)
            .run("pinemi judge testlib in out ans report --testset tests", "")
            .exits(code)
            .mentions(reason);
        shell
            .run("pinemi judge kattis in ans . float_tolerance 1e-6 -x", &output)
            .exits(if code == 0 { 42 } else { 43 });
        assert!(
            shell.read("judgemessage.txt").contains(reason)
                && shell.read("report").contains(reason)
        );
    }
    shell.run("pinemi judge testlib in absent ans report -appes", "").exits(2);
    assert!(shell.read("report").contains("<result outcome=\"presentation-error\">"));
}

#[test]
fn testlib_gets_its_own_words_and_its_options_anywhere() {
    let (shell, right) = contest();
    shell.write("ok", &right).write("wa", right.replacen("\n3", "\n2", 1)).write("pe", "");
    let cases = [
        ("ok ans", 0, "ok "),
        ("wa ans", 1, "wrong answer "),
        ("pe ans", 2, "wrong output format "),
        ("ok wa", 3, "FAIL "),
    ];
    for (files, code, words) in cases {
        let arguments = format!("in {files} report -appes");
        for at in 0..=5 {
            let mut arguments: Vec<_> = arguments.split(' ').collect();
            arguments.insert(at, "--testset tests --group 1");
            let done = shell
                .write("report", "")
                .run(&format!("pinemi judge testlib {}", arguments.join(" ")), "");
            assert!(done.code == code && done.err.starts_with(words), "{arguments:?}: {done:?}");
            assert!(shell.read("report").contains("<result outcome="), "{arguments:?}");
        }
    }
    for arguments in ["in ok", "absent ok ans", "ans ok ans"] {
        assert!(
            shell
                .run(&format!("pinemi judge testlib {arguments}"), "")
                .exits(3)
                .err
                .starts_with("FAIL ")
        );
    }
}

#[test]
fn every_file_may_be_utf16() {
    let (shell, right) = contest();
    let wide = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    shell
        .write("in", wide(&shell.read("in")))
        .write("ans", wide(&shell.read("ans")))
        .write("out", wide(&right));
    shell.run("pinemi judge testlib in out ans", "").exits(0);
}

/// DOMjudge builds in a chroot that has no sumgrid, and unpacks the bundled one without its run bit.
#[test]
#[cfg(unix)]
fn the_example_problem_needs_no_sumgrid_on_the_path() {
    let problem = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/problem/pinemi");
    for (role, input) in [("input", "in"), ("output", "ans")] {
        let (shell, _) = contest();
        let run = |script| {
            let text =
                std::fs::read(format!("{problem}/{role}_validators/sumgrid/{script}")).unwrap();
            let mut command = std::process::Command::new("/bin/sh");
            command.arg(shell.write(script, text).path(script)).args(["in", "ans", "."]);
            command.env("PATH", "/usr/bin:/bin").current_dir(shell.path(""));
            command.stdin(std::fs::File::open(shell.path(input)).unwrap());
            command.output().unwrap().status.code()
        };
        assert_eq!(run("build"), Some(0), "{role}, with nothing bundled");
        shell.write("sumgrid", std::fs::read(env!("CARGO_BIN_EXE_sumgrid")).unwrap());
        assert_eq!([run("build"), run("run")], [Some(0), Some(42)], "{role}");
    }
}

#[test]
fn any_bytes_get_a_verdict() {
    let ((shell, right), mut dice) = (contest(), Dice::new(1));
    for _ in 0..60 {
        let mut bytes = right.clone().into_bytes();
        (0..3).for_each(|_| bytes.insert(dice.below(right.len()), dice.below(256) as u8));
        assert!([42, 43].contains(&shell.run("pinemi judge kattis in ans .", bytes).code));
    }
}

#[test]
fn the_judges_own_faults_are_never_the_contestants() {
    let (shell, right) = contest();
    shell
        .write("out", "garbage")
        .write("bad-ans", right.replacen("\n3", "\n2", 1))
        .write("long-ans", right + "1")
        .write("bad-in", "2\n1\n-1");
    for (input, answer) in [
        ("in", "bad-ans"),
        ("in", "long-ans"),
        ("in", "absent"),
        ("bad-in", "ans"),
        ("absent", "ans"),
        ("-", "ans"),
    ] {
        shell.write("report", "accepted").write("judgemessage.txt", "accepted");
        shell.run(&format!("pinemi judge testlib {input} out {answer} report"), "").exits(3);
        shell.run(&format!("pinemi judge kattis {input} {answer} ."), "garbage").exits(2);
        assert!(
            shell.read("report").starts_with("fail")
                && shell.read("judgemessage.txt").starts_with("fail")
        );
    }
    shell.run("pinemi judge testlib in out", "").exits(3);
    shell.run("pinemi judge kattis in ans absent", "garbage").exits(2);
}

#[test]
fn validate_takes_one_spelling_only() {
    let text = boards::contest(&[boards::sample(), boards::sample()]);
    run("pinemi judge validate extra --flag", &text).exits(42);
    run("pinemi judge validate", boards::contest(&vec![boards::sample(); 100])).exits(42);
    let faults = [
        (text.replacen(' ', "  ", 1), "line 3"),
        (text.replacen(' ', "\t", 1), "one space"),
        (text.replace('\n', "\r\n"), "line feed"),
        (text.trim_end().into(), "line 23"),
        (format!("{text}\n"), "end of the input"),
        (format!("\u{feff}{text}"), "line 1"),
        (text.replacen(" 9", " 09", 1), "`09`"),
        (text.replacen(" 9", " +9", 1), "`+9`"),
        (text.replacen("\n2\n", "\n3\n", 1), "label 2"),
        (text.replacen(" 9", " 1", 1), "board 1 has no solution"),
        (boards::contest(&vec![boards::sample(); 101]), "1 to 100"),
        (String::new(), "input ends"),
    ];
    for (text, reason) in faults {
        run("pinemi judge validate", text).exits(43).mentions(reason);
    }
}

#[test]
fn a_named_file_never_gets_the_verdict_of_standard_input() {
    let (shell, right) = contest();
    let good = shell.write("bad", "x\n").write("1", "x\n").read("in");
    for (words, code) in [
        ("bad", 43),
        ("--group 1 bad", 43),
        ("--strict ./bad", 43),
        ("--group 1", 42),
        ("absent.in", 2),
        ("data/absent", 2),
        ("in bad", 2),
        ("--testset tests max_n=10 0.5", 42),
    ] {
        shell.run(&format!("pinemi judge validate {words}"), &good).exits(code);
    }
    shell.run("pinemi judge validate in", "x\n").exits(42);
    shell.run("pinemi judge kattis in ans . bad", right).exits(2).mentions("`< bad`");
}
