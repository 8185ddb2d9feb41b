//! Starting a bot from the command line.

use partita_arena::bot::{Bot, MOVE_MS, START_MS, Terms};
use partita_arena::{Launcher, Program};
use partita_core::{Error, Result};

use crate::Context;

pub fn launcher(trace: bool, context: &Context) -> Result<Launcher> {
    let supervisor = context.supervisor.clone().map_or_else(
        || std::env::current_exe().map(|own| vec![own, "bot".into(), "keep".into(), "--".into()]),
        Ok,
    );
    let supervisor =
        supervisor.map_err(|error| Error::io(format!("cannot find partita's own file: {error}")))?;
    Ok(Launcher { supervisor, folder: None, trace })
}

#[derive(clap::Args)]
pub struct BotArgs {
    /// The command that starts the bot, in quotes or after --
    #[arg(required = true)]
    command: Vec<String>,
    /// The time for a move
    #[arg(long, value_name = "MS", default_value_t = MOVE_MS, value_parser = clap::value_parser!(u64).range(1..=86_400_000))]
    move_ms: u64,
    /// The time to get ready for a game
    #[arg(long, value_name = "MS", default_value_t = START_MS, value_parser = clap::value_parser!(u64).range(1..=86_400_000))]
    start_ms: u64,
    /// Show all that the bot reads and writes, on stderr
    #[arg(long)]
    trace: bool,
}

impl BotArgs {
    pub fn bot(&self, context: &Context) -> Result<(Bot, Terms)> {
        let (launcher, program) = (launcher(self.trace, context)?, Program::from_arguments(&self.command)?);
        launcher.find(&program)?;
        Ok((Bot::new(&launcher, &program), Terms { move_ms: self.move_ms, start_ms: self.start_ms }))
    }
}
