//! `partita match` and `partita tournament`. A match is a tournament of one lineup.

use std::path::{Path, PathBuf};

use partita_arena::bot::START_MS;
use partita_arena::{Format, Hypotheses, Launcher, Plan, Seat, Tournament, play_games};
use partita_core::{Error, Result};
use partita_engines::Deal;
use partita_games::presets;

use super::launch::launcher;
use super::standings;
use crate::{Context, files, rules};

const GAMES: usize = 100;
const GAMES_UNDER_SPRT: usize = 20_000;

#[derive(clap::Args)]
#[command(after_help = "Example:
  partita examples
  partita match regions --seat 'exec:python3 examples/bots/bot.py' --seat engine:2 \\
      --games 4 --move-ms 200 --out games")]
pub struct MatchArgs {
    /// A preset's name or a rules file
    rules: PathBuf,
    /// A player, once for each seat: random, greedy, mirror, shadow, engine, engine:LEVEL or exec:COMMAND.
    /// Or an exploiter: hair, far, key-points, pairing or policy:A,B,C
    #[arg(long = "seat", value_name = "SEAT", required = true)]
    seats: Vec<Seat>,
    /// How many games. The players take each seat of an opening in turn [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The time for a move. A bot that is late forfeits [default: 1000]
    #[arg(long, value_name = "MS")]
    move_ms: Option<u64>,
    /// The time a bot has to get ready for a game, off the clock
    #[arg(long, value_name = "MS", default_value_t = START_MS)]
    start_ms: u64,
    /// Cap the computer's searches by their steps, so that the match repeats exactly
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// How the opening is dealt: random, or fair for one that a short search finds level
    #[arg(long, value_name = "HOW", default_value = "random")]
    deal: Deal,
    /// Stop once it is clear whether the first player is ahead by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = hypotheses, allow_hyphen_values = true)]
    sprt: Option<Hypotheses>,
    /// Keep the results and every game's record in this folder, or resume from it
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Show all that bots read and write, on stderr
    #[arg(long)]
    trace: bool,
}

fn hypotheses(text: &str) -> std::result::Result<Hypotheses, &'static str> {
    let numbers = text.split_once(',').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
    numbers.map(|(a, b)| Hypotheses(a, b)).ok_or("give two Elo differences, such as 0,20")
}

pub fn play_match(args: MatchArgs, context: &Context) -> Result<()> {
    let plan = Plan {
        rules: rules::spelled_out(&args.rules)?,
        players: args.seats.into_iter().map(Into::into).collect(),
        format: Format::RoundRobin,
        games: args.games.unwrap_or(if args.sprt.is_some() { GAMES_UNDER_SPRT } else { GAMES }),
        move_ms: args.move_ms,
        start_ms: args.start_ms,
        nodes: args.nodes,
        seed: context.seed(),
        deal: args.deal,
        sprt: args.sprt,
    };
    let seats = plan.seats()?;
    if plan.players.len() != seats {
        let advice = "give --seat once for each, or use `partita tournament` for more players";
        return Err(Error::invalid(format!("these rules have {seats} seats; {advice}")));
    }
    run(plan, args.out.as_deref(), &launcher(args.trace, context)?, context)
}

#[derive(clap::Args)]
#[command(after_help = r#"The file is JSON. Paths in it start from its own folder:
  {"rules": "regions", "format": "round_robin", "games": 20, "move_ms": 100,
   "players": ["greedy", "engine:2", {"name": "mine", "seat": "exec:python3 bot.py"}]}

Example:
  partita examples
  partita tournament examples/bots/cup.json --picture ratings.png"#)]
pub struct TournamentArgs {
    /// The tournament file
    file: PathBuf,
    /// Keep the results and records in this folder, or resume from it [default: cup-results for cup.json]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Show all that bots read and write, on stderr
    #[arg(long)]
    trace: bool,
}

pub fn tournament(args: TournamentArgs, context: &Context) -> Result<()> {
    let home = args.file.parent().filter(|_| args.file.is_file()).unwrap_or(Path::new(""));
    let place = |error: Error| error.within(files::name(&args.file));
    let named = |name: &str| {
        let path = if presets::named(name).is_some() { name.into() } else { home.join(name) };
        rules::read(&path)
    };
    let mut plan = Plan::read(&files::read_text(&args.file)?, named).map_err(place)?;
    plan.seed = context.seed_or(|| plan.seed);
    plan.check().map_err(place)?;
    let stem = args.file.file_stem().filter(|_| args.file.is_file());
    let out = args.out.or(stem.map(|stem| home.join(format!("{}-results", stem.display()))));
    // Without a folder, bots run in the current one.
    let folder = (home != Path::new("")).then(|| std::path::absolute(home)).transpose();
    let folder = folder.map_err(|error| Error::io(format!("cannot find {}: {error}", home.display())))?;
    let launcher = Launcher { folder, ..launcher(args.trace, context)? };
    run(plan, out.as_deref(), &launcher, context)
}

fn run(plan: Plan, out: Option<&Path>, launcher: &Launcher, context: &Context) -> Result<()> {
    plan.find_programs(launcher)?;
    let mut tournament = Tournament::open(plan.clone(), out)?;
    let (pending, before) = (tournament.pending(), tournament.played());
    if let Some(out) = out.filter(|_| before > 0) {
        context.note(format_args!("Going on from the games in {}: {before} played.", out.display()));
    }
    let progress = context.progress(pending.len() as u64);
    play_games(&plan, &pending, launcher, rayon::current_num_threads(), &context.budget(), |played| {
        progress.inc(1);
        tournament.add(played)
    })?;
    drop(progress);
    let report = tournament.report();
    context.picture(|format| format.image(&report.chart()))?;
    context.answer(&report, || standings::text(&report, out))
}
