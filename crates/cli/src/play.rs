//! `partita play`: a game in the terminal.
//!
//! The talk goes to stderr and the result to stdout. The record and the picture are written after
//! every move, so however the program ends, the game so far is kept.

use std::collections::BTreeMap;
use std::io;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::{Duration, Instant};

use partita_arena::Seat;
use partita_arena::bot::{Bot, Deadline, Halt, MOVE_MS, START_MS, seed_of};
use partita_core::{Budget, Error, Result, seeded};
use partita_draw::Depict;
use partita_engines::{Computer, Deal};
use partita_games::record::{End, Reason};
use partita_games::{AnyPlaythrough, Game, record};

use crate::{Context, arena, files, replay, rules};

#[derive(clap::Args)]
#[command(
    after_help = "At the prompt, type a move, or hint, show, undo, resign or quit. --time is for each of the \
    moves of the computer and of bots.\n\nExample:\n  partita play voronoi --seat greedy --seat engine --out game.json --picture board.png"
)]
pub struct PlayArgs {
    /// A preset's name, a rules file, or a record to go on from
    rules: PathBuf,
    /// Who plays each seat, in order: human, random, greedy, mirror, shadow, engine, engine:LEVEL or
    /// exec:COMMAND. Or an exploiter: hair, far, key-points, pairing or policy:A,B,C [default: human, then engine]
    #[arg(long = "seat", value_name = "SEAT")]
    seats: Vec<SeatArg>,
    /// Write the record to this file
    #[arg(long, value_name = "RECORD")]
    out: Option<PathBuf>,
    /// Cap each search by its steps, so that it repeats exactly
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// How the opening is dealt: random, or fair for one that a short search finds level
    #[arg(long, value_name = "HOW", default_value = "random")]
    deal: Deal,
}

#[derive(Clone)]
enum SeatArg {
    Human,
    Machine(Seat),
}

impl FromStr for SeatArg {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text == "human" { Ok(Self::Human) } else { text.parse().map(Self::Machine) }
    }
}

pub fn run(args: PlayArgs, context: &Context) -> Result<()> {
    let place = |error: Error| error.within(files::name(&args.rules));
    if let Some(text) = args.rules.is_file().then(|| files::read_text(&args.rules)).transpose()?
        && record::is_record(&text)
    {
        return play(AnyPlaythrough::from_record(&text, None).map_err(place)?, &args, context);
    }
    play(AnyPlaythrough::from_rules(&rules::read(&args.rules)?).map_err(place)?, &args, context)
}

fn play(mut so_far: AnyPlaythrough, args: &PlayArgs, context: &Context) -> Result<()> {
    let count = so_far.game().seats();
    let default = |seat| if seat == 0 { Ok(SeatArg::Human) } else { "engine".parse() };
    let seats = if args.seats.is_empty() {
        (0..count).map(default).collect::<Result<_>>()?
    } else {
        args.seats.clone()
    };
    if seats.len() != count {
        return Err(Error::invalid(format!("these rules have {count} seats; give --seat once for each")));
    }
    args.deal.play(&mut so_far, context.fresh_seed(), &Budget::default())?;
    for entry in so_far.record().moves.iter().take(so_far.game().opening()) {
        context.note(format_args!("Dealt: {}", entry.0.play));
    }
    let (start, offset) = (Instant::now(), so_far.elapsed());
    let mut terminal =
        Terminal { so_far, args, context, turns: Vec::new(), bots: BTreeMap::new(), start, offset };
    terminal.start_bots(&seats)?;
    loop {
        terminal.save()?;
        let goes_on = match terminal.so_far.turn().map(|seat| (seat, &seats[seat])) {
            Some((seat, SeatArg::Human)) => terminal.ask(seat)?,
            Some((seat, SeatArg::Machine(Seat::Computer(computer)))) => {
                terminal.think(seat, *computer).map(|()| true)?
            }
            Some((seat, SeatArg::Machine(Seat::Program(_)))) => terminal.ask_bot(seat).map(|()| true)?,
            None => false,
        };
        if !goes_on {
            terminal.bots.values_mut().for_each(|bot| bot.end(&terminal.so_far));
            return replay::show(&terminal.so_far, context);
        }
    }
}

struct Terminal<'a> {
    so_far: AnyPlaythrough,
    args: &'a PlayArgs,
    context: &'a Context,
    /// How many moves had been made before each of the people's.
    turns: Vec<usize>,
    /// By seat.
    bots: BTreeMap<usize, Bot>,
    start: Instant,
    /// The game's time at `start`.
    offset: u64,
}

impl Terminal<'_> {
    fn save(&self) -> Result<()> {
        self.context.picture(|format| format.image(&self.so_far.game().picture()))?;
        self.args.out.as_ref().map_or(Ok(()), |out| files::write(out, self.so_far.record_text().as_bytes()))
    }

    /// The game's time, where its rules use time.
    fn now(&self) -> Option<u64> {
        self.so_far
            .game()
            .timeout()
            .map(|_| self.offset.saturating_add(self.start.elapsed().as_millis() as u64))
    }

    fn budget(&self) -> Budget {
        let left = self
            .so_far
            .game()
            .timeout()
            .zip(self.now())
            .map(|((end, _), now)| end.saturating_sub(now) as f64 / 1000.0);
        let asked = self.context.time().or(self.args.nodes.is_none().then_some(1.0));
        let time = asked.into_iter().chain(left.map(|left| left / 2.0)).reduce(f64::min);
        Budget::new(self.context.seed())
            .with_time(time.map(Duration::from_secs_f64))
            .with_work(self.args.nodes)
    }

    /// Plays a move, or the pass that it became by coming late.
    fn make(&mut self, seat: usize, text: &str, why: Option<String>) -> Result<()> {
        let now = self.now();
        let late = self.so_far.game().timeout().filter(|&(deadline, _)| Some(deadline) < now);
        match &late {
            Some((deadline, pass)) => self.so_far.play(pass, Some(*deadline))?,
            None => self.so_far.play_text(text, now)?,
        }
        (self.start, self.offset) = (Instant::now(), self.so_far.elapsed());
        let (name, scores) = (self.so_far.seat_name(seat), replay::scores(&self.so_far));
        let played = if late.is_some() { "ran out of time, and passes" } else { text };
        self.context.note(format_args!("{}. {name}: {played}   [{scores}]", self.so_far.played()));
        why.or_else(|| self.so_far.game().remark())
            .inspect(|remark| self.context.note(format_args!("   {remark}")));
        Ok(())
    }

    fn think(&mut self, seat: usize, computer: Computer) -> Result<()> {
        let choice = computer.choose(&self.so_far, &self.budget())?;
        self.make(seat, &choice.play.to_string(), choice.why)
    }

    /// Starts each bot on the game as it stands, off the clock.
    fn start_bots(&mut self, seats: &[SeatArg]) -> Result<()> {
        for (seat, who) in seats.iter().enumerate() {
            if let SeatArg::Machine(Seat::Program(program)) = who {
                self.bots.insert(seat, Bot::new(&arena::launch::launcher(false, self.context)?, program));
                self.start_bot(seat)?;
            }
        }
        Ok(())
    }

    fn start_bot(&mut self, seat: usize) -> Result<()> {
        let Some(bot) = self.bots.get_mut(&seat).filter(|_| self.so_far.turn().is_some()) else {
            return Ok(());
        };
        let seed = seed_of(&mut seeded(self.context.seed(), seat as u64));
        let started = bot.start(self.so_far.game(), seat, seed, START_MS, &Budget::new(0));
        self.start = Instant::now();
        started.map(drop).or_else(|halt| self.forfeit(seat, halt))
    }

    fn ask_bot(&mut self, seat: usize) -> Result<()> {
        let limit = self.context.time().map_or(MOVE_MS, |time| (time * 1000.0).ceil() as u64);
        let left =
            self.so_far.game().timeout().zip(self.now()).map(|((end, _), now)| end.saturating_sub(now));
        let bot = self.bots.get_mut(&seat).expect("it was started with the game");
        match bot.turn(&self.so_far, Deadline::new(limit, left), &Budget::new(0)) {
            Ok((play, _)) => self.make(seat, &play.to_string(), None),
            Err(halt) => self.forfeit(seat, halt),
        }
    }

    fn forfeit(&mut self, seat: usize, halt: Halt) -> Result<()> {
        self.context.note(format_args!("{} {}", self.so_far.seat_name(seat), halt.foul()?));
        self.so_far.end(End { reason: Reason::Forfeit, seat: Some(seat), ms: None })
    }

    /// Reads and obeys one line. False when the person has left.
    fn ask(&mut self, seat: usize) -> Result<bool> {
        if io::stdin().is_terminal() {
            let example =
                self.so_far.game().random_move(&mut seeded(0, 0)).map(|play| format!(" (such as `{play}`)"));
            let example = example.ok().filter(|_| self.turns.is_empty()).unwrap_or_default();
            eprint!("{}{example}> ", self.so_far.seat_name(seat));
        }
        let Some(line) = io::stdin().lines().next() else { return Ok(false) };
        let line = line.map_err(|error| Error::io(format!("cannot read a move: {error}")))?;
        let (line, played) = (line.trim_start_matches('\u{feff}').trim(), self.so_far.played());
        let outcome = match line.to_lowercase().as_str() {
            "" => Ok(()),
            "quit" | "exit" => return Ok(false),
            "help" | "?" => Err(Error::syntax("type a move, or hint, show, undo, resign or quit")),
            "show" => {
                self.context.note(self.so_far.game().position());
                Ok(())
            }
            "hint" => self.hint(),
            "undo" => self.undo(),
            "resign" => self.so_far.end(End { reason: Reason::Resign, seat: Some(seat), ms: self.now() }),
            _ => self.make(seat, line, None).map(|()| self.turns.push(played)),
        };
        if let Err(error) = outcome {
            self.context.note(error);
        }
        Ok(true)
    }

    fn hint(&self) -> Result<()> {
        let choice = "engine".parse::<Computer>()?.choose(&self.so_far, &self.budget())?;
        self.context.note(format_args!("Try `{}`. {}", choice.play, choice.why.unwrap_or_default()));
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let moves = self.turns.pop().ok_or_else(|| Error::impossible("there is no move of yours to undo"))?;
        // Within a bot's game the moves only grow, so it is given a new one.
        self.bots.values_mut().for_each(|bot| bot.end(&self.so_far));
        self.so_far = AnyPlaythrough::replay(self.so_far.record(), moves)?;
        (self.start, self.offset) = (Instant::now(), self.so_far.elapsed());
        self.context.note(format_args!("Back to before move {}.", moves + 1));
        (0..self.so_far.game().seats()).try_for_each(|seat| self.start_bot(seat))
    }
}
