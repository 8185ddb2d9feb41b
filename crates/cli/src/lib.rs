//! The `partita` command: arguments in, text or JSON out. It is a library so that the Python package can hold it too.

mod arena;
mod arrangement;
mod context;
mod examples;
mod files;
mod give_take;
mod manual;
mod play;
mod replay;
mod rules;
mod serve;
mod shards;
mod sites;
mod verify;
mod voronoi;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches, Parser};
use partita_core::Result;

use context::{Context, GlobalOptions};

/// Games that cut up space, played and solved exactly.
#[derive(Parser)]
#[command(name = "partita", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: GlobalOptions,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play in your browser
    Serve(serve::ServeArgs),
    /// Play in the terminal
    Play(play::PlayArgs),
    /// Judge a record and show its position
    Replay(replay::ReplayArgs),
    /// Play a series of games between bots or engines, and rate them
    Match(arena::contest::MatchArgs),
    /// Play a round robin or a gauntlet from a file
    Tournament(arena::contest::TournamentArgs),
    /// Check a bot, run an engine as one, or seat one on a server
    #[command(subcommand)]
    Bot(arena::bot::Command),
    /// Count and list the cells that hyperplanes cut space into
    #[command(subcommand)]
    Arrangement(arrangement::Command),
    /// Score and solve the Voronoi game
    #[command(subcommand)]
    Voronoi(voronoi::Command),
    /// Solve the pebble game on an arrangement
    #[command(subcommand)]
    GiveTake(give_take::Command),
    /// Find catchments and the best next site on a real map
    #[command(subcommand)]
    Sites(Box<sites::Command>),
    /// Recheck a solver's answer in exact arithmetic
    Verify(verify::VerifyArgs),
    /// List the named rules, or print one
    Presets(rules::PresetsArgs),
    /// Write the example files that the help and the docs use
    Examples(examples::ExamplesArgs),
    /// Print the JSON Schema of records
    #[command(after_help = "Example:\n  partita schema > record.schema.json")]
    Schema,
    /// Copy the server's database, even while it runs
    Backup(serve::BackupArgs),
    /// Replace the server's database by a backup
    Restore(serve::RestoreArgs),
    /// Print a shell's completions
    #[command(after_help = "Example:\n  source <(partita completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  partita man > partita.1")]
    Man,
    /// Print the licences of partita and of all that it bundles
    #[command(after_help = "Example:\n  partita licenses > NOTICES.txt")]
    Licenses,
}

fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Serve(args) => serve::run(args, context),
        Command::Play(args) => play::run(args, context),
        Command::Replay(args) => replay::run(args, context),
        Command::Match(args) => arena::contest::play_match(args, context),
        Command::Tournament(args) => arena::contest::tournament(args, context),
        Command::Bot(command) => arena::bot::run(command, context),
        Command::Verify(args) => verify::run(args, context),
        Command::Presets(args) => rules::presets(args, context),
        Command::Completions { shell } => manual::completions(shell, Arguments::command(), context),
        Command::Man => manual::man(Arguments::command(), context),
        Command::Licenses => context.print(|out| out.write_all(include_bytes!("../../../NOTICES.txt"))),
        Command::Examples(args) => examples::run(args, context),
        Command::Schema => rules::schema(context),
        Command::Backup(args) => serve::backup(args, context),
        Command::Restore(args) => serve::restore(args, context),
        Command::Arrangement(command) => arrangement::run(command, context),
        Command::Voronoi(command) => voronoi::run(command, context),
        Command::GiveTake(command) => give_take::run(command, context),
        Command::Sites(command) => sites::run(*command, context),
    }
}

/// Parses a command line without running it, for the fuzzer.
#[cfg(feature = "fuzz")]
pub fn parse<'a>(line: impl Iterator<Item = &'a str>) {
    thread_local!(static COMMAND: std::cell::RefCell<clap::Command> = Arguments::command().into());
    drop(COMMAND.with_borrow_mut(|command| command.try_get_matches_from_mut(line)));
}

/// Runs a command line, and gives its exit status. It takes over the process: its signals, its pool of threads, and
/// perhaps its exit. A host that is not the `partita` program names the `supervisor` that watches over a bot.
pub fn main(line: &[OsString], supervisor: Option<Vec<PathBuf>>) -> u8 {
    let matches = manual::with_whole_examples(Arguments::command()).try_get_matches_from(line);
    let arguments = match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => arguments,
        Err(error) => return context::refuse_usage(&error, line),
    };
    let context = Context::new(arguments.options, supervisor);
    let outcome = context.prepare().and_then(|()| run(arguments.command, &context));
    context.finish(outcome)
}
