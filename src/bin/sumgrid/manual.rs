//! The manual page and shell completions, made from the same definitions as `--help`.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

pub fn completions(shell: Shell, mut root: Command) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "sumgrid", &mut script);
    script
}

/// One page, with a section for each verb.
pub fn page(root: Command) -> io::Result<Vec<u8>> {
    let (mut root, mut page) = (root.disable_help_subcommand(true), Vec::new());
    root.build();
    let man = Man::new(root.clone());
    let opening = [Man::render_title, Man::render_name_section, Man::render_synopsis_section];
    opening.iter().try_for_each(|render| render(&man, &mut page))?;
    writeln!(
        page,
        ".SH DESCRIPTION\nName a family of puzzles, and then one of its verbs. \
         Each verb has a section below."
    )?;
    for family in root.get_subcommands().filter(|family| family.has_subcommands()) {
        writeln!(
            page,
            ".TP\n.B {}\n{}",
            family.get_name(),
            family.get_about().unwrap_or_default()
        )?;
    }
    man.render_options_section(&mut page)?;
    writeln!(page, ".SH \"EXAMPLE AND EXIT CODES\"")?;
    write_example(&root, &mut page)?;
    root.get_subcommands().try_for_each(|family| write_verbs("sumgrid", family, &mut page))?;
    Ok(page)
}

fn write_verbs(parent: &str, command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|verb| write_verbs(&name, verb, page));
    }
    // The options of every verb stand once, at the top.
    let verb = command.clone().mut_args(|option| {
        let is_shared = option.is_global_set() || option.get_id() == "help";
        if is_shared { option.hide(true) } else { option }
    });
    let (man, mut body) = (Man::new(verb), Vec::new());
    for render in
        [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section]
    {
        render(&man, &mut body)?;
    }
    writeln!(page, ".SH \"{}\"", name.to_uppercase())?;
    // Within a verb's section, its headings become paragraph breaks.
    for line in String::from_utf8_lossy(&body).lines().filter(|line| !line.contains(".ds Aq")) {
        writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    write_example(command, page)
}

fn write_example(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(page, ".PP\n.nf\n{}\n.fi", text.replace('-', "\\-"))
}
