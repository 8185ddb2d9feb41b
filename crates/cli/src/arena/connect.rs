//! `partita bot connect`: a bot in a seat of a game on a server.

use std::fs::File;
use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};

use partita_arena::Foul;
use partita_arena::bot::{Bot, Deadline, Halt, Terms, seed_of, stopped};
use partita_core::{Budget, Error, ErrorKind, Result};
use partita_games::record::{Entry, Record};
use partita_games::{AnyPlaythrough, Game};
use serde::de::IgnoredAny;
use serde_json::json;

use super::launch::BotArgs;
use super::link::{Connection, Link, Table};
use crate::{Context, files};

const SECRET_BYTES: usize = 24;
/// The longest name that the server takes.
const NAME_LENGTH: usize = 40;
/// A bot is told to use at most one part in this many of its clock.
const CLOCK_PARTS: u64 = 15;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  partita bot connect 'http://192.168.1.20:7278/game/ID#TOKEN' 'python3 bot.py' --stay"
)]
pub struct Args {
    /// The link that invites a player to the game
    link: Link,
    #[command(flatten)]
    bot: BotArgs,
    /// Stay for rematches, until Ctrl-C
    #[arg(long)]
    stay: bool,
    /// Keep the seat's secret in this file, so that a later run can take the seat again
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let ((bot, terms), secret) = (args.bot.bot(context)?, secret(args.key.as_deref())?);
    context.fresh_seed();
    let budget = context.budget();
    let mut connection = Connection::new(args.link.clone(), &secret, context, &budget);
    let table = connection.next()?.ok_or_else(stopped)?;
    Guest { args, context, budget: &budget, connection, bot, terms, table }.visit()
}

/// A new secret, or the one in a file, which is made if it is missing.
fn secret(key: Option<&Path>) -> Result<String> {
    let mut bytes = [0; SECRET_BYTES];
    getrandom::fill(&mut bytes).map_err(|error| Error::io(format!("cannot make a secret: {error}")))?;
    let fresh = hex::encode(bytes);
    let Some(path) = key else { return Ok(fresh) };
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path).and_then(|mut file| writeln!(file, "{fresh}")) {
        Ok(()) => Ok(fresh),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            let kept = files::read_text(path)?.trim().to_owned();
            let not_a_key = |_| Error::invalid(format!("{} is not a key; name a new file", path.display()));
            hex::decode_to_slice(&kept, &mut bytes).map(|()| kept).map_err(not_a_key)
        }
        Err(error) => Err(Error::cannot_write(path, error)),
    }
}

fn at_fault(foul: &Foul, outcome: &str) -> Error {
    Error::wrong(ErrorKind::Bot, format!("{outcome}, since the bot {foul}"))
}

/// Brings a game up to a later record of it, judging only the moves that are new.
fn catch_up(so_far: &mut AnyPlaythrough, record: &str) -> Result<()> {
    let moves = partita_core::json::read::<Record<IgnoredAny>>(record)?.moves;
    if !moves.starts_with(&so_far.record().moves) {
        *so_far = AnyPlaythrough::from_record(record, Some(0))?;
    }
    for (Entry(entry), number) in moves.iter().zip(1..).skip(so_far.played()) {
        so_far.play_text(&entry.play, entry.ms).map_err(|error| error.in_move(number))?;
    }
    Ok(())
}

struct Guest<'a> {
    args: &'a Args,
    context: &'a Context,
    budget: &'a Budget,
    connection: Connection<'a>,
    bot: Bot,
    terms: Terms,
    /// The latest.
    table: Table,
}

impl Guest<'_> {
    fn visit(&mut self) -> Result<()> {
        loop {
            let seat = self.sit()?;
            let foul = self.play(seat)?;
            while self.table.summary.turn.is_some() {
                self.connection.act(json!({ "type": "resign" }));
                self.await_change()?;
            }
            if let Some(foul) = foul {
                return Err(at_fault(&foul, "the game is resigned"));
            }
            let so_far = AnyPlaythrough::from_record(&self.table.record, None)?;
            self.bot.end(&so_far);
            let mut answer = json!(so_far.state());
            answer["seat"] = seat.into();
            self.context.answer(&answer, || so_far.status())?;
            while self.args.stay && self.table.rematch.is_none() {
                let Some(table) = self.connection.next()? else { return Ok(()) };
                self.table = table;
            }
            let Some(rematch) = self.table.rematch.take().filter(|_| self.args.stay) else { return Ok(()) };
            self.connection.follow(rematch);
            self.await_change()?;
        }
    }

    fn await_change(&mut self) -> Result<()> {
        self.table = self.connection.next()?.ok_or_else(stopped)?;
        Ok(())
    }

    /// Starts the bot and only then takes a seat, so that its start is on no clock, and a bot that
    /// cannot start leaves the seat open.
    fn sit(&mut self) -> Result<usize> {
        let so_far = AnyPlaythrough::from_record(&self.table.record, None)?;
        let (mut started, mut name) = (None, None);
        loop {
            let own = self.table.seat_of("you");
            let open = self.table.seat_of("open").filter(|_| self.table.summary.turn.is_some());
            let seat = own.or(open).ok_or_else(|| Error::impossible("this game has no open seat"))?;
            if own.is_none() && self.args.link.invitation.is_none() {
                return Err(Error::invalid(
                    "this link is for spectators; an invitation ends in # and a token",
                ));
            }
            if started != Some(seat) {
                // Somebody else may have taken the seat that it was started for.
                self.bot.end(&so_far);
                let seed = seed_of(&mut self.budget.rng(seat as u64));
                name = match self.bot.start(so_far.game(), seat, seed, self.terms.start_ms, self.budget) {
                    Ok(name) => name,
                    Err(halt) => return Err(at_fault(&halt.foul()?, "nothing was played")),
                };
                started = Some(seat);
            }
            if own.is_some() {
                self.context.note(format_args!("Playing as {}.", so_far.game().seat_name(seat)));
                return Ok(seat);
            }
            let name: String = name.as_deref().unwrap_or("Bot").chars().take(NAME_LENGTH).collect();
            self.connection
                .act(json!({ "type": "join", "invitation": self.args.link.invitation, "name": name }));
            self.await_change()?;
        }
    }

    /// Plays until the game is over, or the bot commits a foul.
    fn play(&mut self, seat: usize) -> Result<Option<Foul>> {
        // It is kept to be sent again after a break: a bot is asked once for each move.
        let mut chosen: Option<(u64, String)> = None;
        let mut so_far = AnyPlaythrough::from_record(&self.table.record, Some(0))?;
        while let Some(turn) = self.table.summary.turn {
            let revision = self.table.revision;
            if self.table.takeback.as_ref().is_some_and(|asked| asked.undecided.contains(&seat)) {
                // A bot may rely on its game's moves only growing.
                self.connection.act(json!({ "type": "consent", "agree": false, "revision": revision }));
            } else if turn == seat && !self.table.waiting {
                if chosen.as_ref().is_none_or(|(of, _)| *of != revision) {
                    catch_up(&mut so_far, &self.table.record)?;
                    match self.choose(&so_far, seat) {
                        Ok(play) => chosen = Some((revision, play)),
                        Err(halt) => return halt.foul().map(Some),
                    }
                }
                let play = chosen.as_ref().map(|(_, play)| play);
                self.connection.act(json!({ "type": "move", "play": play, "revision": revision }));
            }
            self.await_change()?;
        }
        Ok(None)
    }

    fn choose(&mut self, so_far: &AnyPlaythrough, seat: usize) -> std::result::Result<String, Halt> {
        let of_clock = self.table.clocks.as_ref().and_then(|clocks| Some(clocks.get(seat)? / CLOCK_PARTS));
        // A fifth of the turn is left for the network.
        let left = self.table.ms_left.map(|ms| ms - ms / 5).into_iter().chain(of_clock).min();
        Ok(self.bot.turn(so_far, Deadline::new(self.terms.move_ms, left), self.budget)?.0.to_string())
    }
}
