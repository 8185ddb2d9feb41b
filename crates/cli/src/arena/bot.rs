//! `partita bot`: trying a bot, being one, and seating one on a server.

use std::io;
use std::path::PathBuf;

use partita_arena::{check, host, supervisor};
use partita_core::Result;
use partita_core::text::counted;
use partita_engines::Computer;

use super::connect;
use super::launch::BotArgs;
use crate::{Context, files, rules};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Try a bot from each seat, and say what is wrong with it
    #[command(
        after_help = "Example:\n  partita examples\n  partita bot check 'python3 examples/bots/bot.py' --rules voronoi-alternate"
    )]
    Check {
        #[command(flatten)]
        bot: BotArgs,
        /// A preset's name or a rules file
        #[arg(long, default_value = "regions")]
        rules: PathBuf,
    },
    /// Play one of the computer's seats as a bot, on stdin and stdout
    #[command(
        after_help = "Example:\n  partita match regions --seat 'exec:partita bot run engine:2' --seat greedy --games 2 --move-ms 200"
    )]
    Run {
        /// random, greedy, mirror, shadow, engine or engine:LEVEL. Or an exploiter: hair, far, key-points, pairing or
        /// policy:A,B,C
        seat: Computer,
        /// Cap each search by its steps and ignore the clock, so that it repeats exactly
        #[arg(long, value_name = "N")]
        nodes: Option<u64>,
    },
    /// Seat a bot in a game on a server, by its invitation link
    Connect(connect::Args),
    /// Watch over a bot for the process that started this one
    #[command(hide = true)]
    Keep { command: Vec<String> },
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Check { bot, rules } => try_out(&bot, &rules, context),
        Command::Run { seat, nodes } => host::serve(seat, nodes, io::stdin().lock(), io::stdout().lock()),
        Command::Connect(args) => connect::run(&args, context),
        Command::Keep { command } => std::process::exit(supervisor::keep(&command).into()),
    }
}

fn try_out(args: &BotArgs, rules: &std::path::Path, context: &Context) -> Result<()> {
    let text = rules::spelled_out(rules)?.to_string();
    let (mut bot, terms) = args.bot(context)?;
    let passed = check::trial(&mut bot, &text, terms, &context.budget())?;
    if !bot.dismiss() {
        context.note("note: the bot did not exit when its stdin closed, so it was ended");
    }
    context.answer(&passed, || {
        format!(
            "{} passes at {}: {} in {}, of which it won {} against random.\nIt starts in {} ms, and its slowest move took {} ms.",
            passed.name.as_deref().unwrap_or("The bot"),
            files::name(rules),
            counted(passed.moves, "legal move"),
            counted(passed.games, "game"),
            passed.wins,
            passed.start_ms,
            passed.slowest_ms,
        )
    })
}
