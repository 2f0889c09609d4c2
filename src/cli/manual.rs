//! Shell completions and the man page, both made from the definition of the arguments.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};

use super::arguments::{Arguments, EXAMPLES};

pub fn completions(shell: Shell) -> io::Result<u8> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "changeline", &mut script);
    io::stdout().write_all(&script).map(|()| 0)
}

/// Writes one page with a section for each command, where `Man::render` would refer to other pages.
pub fn man_page() -> io::Result<u8> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let whole = Man::new(program.clone());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    for command in program.get_subcommands() {
        let mut heading = Roff::new();
        heading.control(
            "SH",
            [&format!("CHANGELINE {}", command.get_name().to_uppercase())[..]],
        );
        heading.text([roman(format!(
            "{}.",
            command.get_about().unwrap_or_default()
        ))]);
        heading.control("PP", []).to_writer(&mut page)?;
        let mut sections = Vec::new();
        let man = Man::new(command.clone());
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        for line in String::from_utf8_lossy(&sections).lines() {
            if !line.starts_with(".SH") {
                writeln!(page, "{line}")?;
            }
        }
    }
    let mut examples = Roff::new();
    examples.control("SH", ["USAGE"]).control("nf", []);
    examples.text([roman(EXAMPLES)]).control("fi", []);
    examples.to_writer(&mut page)?;
    io::stdout().write_all(&page).map(|()| 0)
}
