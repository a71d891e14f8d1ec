use crate::run;

#[test]
fn every_help_shows_an_example_that_the_manual_shows_too() {
    let (manual, mut commands) =
        (run("manual", "").exits(0).out.replace("\\-", "-"), vec![String::new()]);
    let mut visited = 0;
    while let Some(command) = commands.pop() {
        let help =
            run(&format!("{command} --help"), "").exits(0).mentions("Example:\n  sumgrid ").out;
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .take_while(|line| !line.is_empty());
        let verbs: Vec<_> = listed
            .filter(|line| !line.starts_with("   "))
            .filter_map(|line| line.split_whitespace().next())
            .collect();
        assert!(
            !verbs.is_empty()
                || manual.contains(&format!(".SH \"SUMGRID{}\"", command.to_uppercase())),
            "{command}"
        );
        commands.extend(
            verbs
                .into_iter()
                .filter(|verb| *verb != "help")
                .map(|verb| format!("{command} {verb}")),
        );
        visited += 1;
    }
    assert!(visited > 30, "{visited}");
    run("completions bash", "").exits(0).mentions("--max-memory");
    run("pinemi slove", "").exits(2).mentions("'solve'");
}

#[test]
fn a_verb_without_its_family_names_the_families_that_have_it() {
    let done = run("solve board.txt", "").exits(2);
    for family in ["pinemi", "beautiful", "difference", "sums"] {
        assert!(done.err.contains(&format!("`sumgrid {family} solve`")), "{done:?}");
    }
    for arguments in ["hint", "--json hint", "sums hint"] {
        run(arguments, "").exits(2).mentions("try `sumgrid pinemi hint`\n");
    }
    run("pinemy", "").exits(2).mentions("'pinemi'");
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_terminal_is_told_that_input_is_awaited() {
    let (shell, terminal) = (crate::Shell::new(), std::fs::File::open("/dev/ptmx").unwrap());
    let done = shell.command("sums count --timeout 0.01").stdin(terminal).output().unwrap();
    assert!(done.stderr.starts_with(b"note: waiting for input"), "{done:?}");
    assert_eq!(run("sums count", "0 <= x <= 1").prints("2\n").err, "");
}

#[test]
fn the_command_and_a_page_carry_the_notices_of_what_they_hold() {
    let shell = crate::Shell::new();
    shell.run("pinemi studio -o studio.html", "").exits(0);
    let (command, page) = (run("licenses", "").exits(0).out, shell.read("studio.html"));
    let (_, page) = page.split_once("<script id=\"licenses\"").unwrap();
    let (page, _) = page.split_once("</script").unwrap();
    for holder in ["Timothy A. Davis", "WHATWG", "Tomek Czajka", "Orson Peters"] {
        assert!(command.contains(holder) && page.contains(holder), "{holder}");
    }
    for other in ["krilla", "clap", "SIL Open Font License"] {
        assert!(command.contains(other) && !page.contains(other), "{other}");
    }
}
