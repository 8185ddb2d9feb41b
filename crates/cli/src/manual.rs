//! The commands' help, and `partita completions` and `partita man`, which are made from it.

use std::io::{self, Write};

use clap::builder::StyledStr;
use clap_complete::Shell;
use clap_mangen::Man;
use itertools::Itertools;
use partita_core::Result;

use crate::Context;

/// Stands for a space in an example while clap wraps the help, since a command with a line break in it cannot be pasted.
const FIXED_SPACE: &str = "\u{e000}";

/// Keeps whole the indented lines of each command's examples. Its help must then be `restored`.
pub fn with_whole_examples(command: clap::Command) -> clap::Command {
    let fixed = |line: &str| if line.starts_with(' ') { line.replace(' ', FIXED_SPACE) } else { line.into() };
    let command = match command.get_after_help().map(|text| text.to_string().lines().map(fixed).join("\n")) {
        Some(text) => command.after_help(text),
        None => command,
    };
    command.mut_subcommands(with_whole_examples)
}

pub fn restored(help: &StyledStr) -> StyledStr {
    help.ansi().to_string().replace(FIXED_SPACE, " ").into()
}

pub fn completions(shell: Shell, mut command: clap::Command, context: &Context) -> Result<()> {
    // The generator panics when a write fails, so it is given one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "partita", &mut script);
    context.print(|out| out.write_all(&script))
}

/// One page, with a section for every command.
pub fn man(command: clap::Command, context: &Context) -> Result<()> {
    let mut command = with_whole_examples(command);
    let page = Man::new(command.clone());
    context.print(|out| {
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        writeln!(out, ".SH COMMANDS")?;
        command.get_subcommands_mut().try_for_each(|command| section(command, "partita", out))
    })
}

fn section(command: &mut clap::Command, parent: &str, out: &mut dyn Write) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    if command.has_subcommands() {
        let mut shown = command.get_subcommands_mut().filter(|command| !command.is_hide_set());
        return shown.try_for_each(|command| section(command, &name, out));
    }
    let help = restored(&command.clone().bin_name(&name).term_width(72).render_help()).to_string();
    writeln!(out, ".SS {name}\n.nf")?;
    // `\&` keeps a line that starts with a dot from being read as a request.
    help.lines()
        .try_for_each(|line| writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-")))?;
    writeln!(out, ".fi")
}
