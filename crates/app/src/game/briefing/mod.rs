//! A game in the player's words: its goal, the rules in force, what is left to play, how each score is
//! made up, and at the end why it was won.
//!
//! Every number is the judge's. Nothing here decides anything.

mod give_take;
mod regions;
#[cfg(test)]
mod tests;
mod voronoi;

use partita_core::text::{counted, listed, short};
use partita_games::{AnyPlaythrough, Game, each_game, leaders};
use partita_geometry::number::to_f64;
use partita_geometry::{Number, Rational};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Briefing {
    goal: String,
    /// A sentence for each rule in force that the goal does not state.
    rules: Vec<String>,
    /// How far the game has come, until it is over.
    progress: Option<String>,
    seats: Vec<SeatBriefing>,
    /// How many of the moves were dealt at random. They are the first.
    dealt: usize,
    /// Why it ended as it did.
    outcome: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
struct SeatBriefing {
    /// The terms of its score, such as "3 regions + 0.5 handicap". Without them it has no score yet.
    sum: Option<String>,
    /// Such as "+ 0.5 handicap", unless it has none.
    handicap: Option<String>,
    /// What it has still to play, such as "4 moves left".
    left: Option<String>,
}

/// What each game says of itself. `names` has a name for each seat.
trait Brief: Game {
    fn goal(&self, names: &[String]) -> String;

    /// Its own rules. The handicap and the opening are common to all games.
    fn rules_in_force(&self, names: &[String]) -> Vec<String>;

    fn handicaps(&self) -> &[Number];

    fn progress(&self) -> String;

    /// A seat's score before its handicap, with its unit.
    fn earned(&self, seat: usize) -> Option<String>;

    fn left(&self, _seat: usize) -> Option<String> {
        None
    }

    /// Why it was won, once it has been played to its end.
    fn outcome(&self, names: &[String]) -> String {
        by_scores(self, names)
    }
}

impl Briefing {
    pub fn of(so_far: &AnyPlaythrough) -> Self {
        each_game!(so_far.game(), game => Self::of_game(game, so_far))
    }

    fn of_game(game: &impl Brief, so_far: &AnyPlaythrough) -> Self {
        let names: Vec<String> = (0..game.seats()).map(|seat| so_far.seat_name(seat)).collect();
        let is_on = so_far.turn().is_some();
        let seat = |seat| SeatBriefing {
            sum: sum(game, seat),
            handicap: handicap(game, seat),
            left: game.left(seat).filter(|_| is_on),
        };
        let outcome = || match (so_far.loser(), game.turn()) {
            (Some(loser), _) if game.seats() == 2 => {
                format!("{} did not finish, and so loses whatever the score.", names[loser])
            }
            (Some(loser), _) => {
                format!("{} is out, and the highest score among the others wins.", names[loser])
            }
            (None, Some(_)) => "The game was cut short, so the scores stand as they were.".into(),
            (None, None) => game.outcome(&names),
        };
        Self {
            goal: game.goal(&names),
            rules: [game.rules_in_force(&names), common_rules(game, &names)].concat(),
            progress: is_on.then(|| game.progress()),
            seats: (0..game.seats()).map(seat).collect(),
            dealt: game.opening().min(so_far.played()),
            outcome: (!is_on).then(outcome),
        }
    }
}

fn common_rules(game: &impl Brief, names: &[String]) -> Vec<String> {
    let handicaps = game.handicaps().iter().zip(names).filter(|(handicap, _)| !handicap.is_zero());
    let handicap =
        |(handicap, name): (&Number, _)| format!("Handicap: {handicap} is added to {name}'s score.");
    let opening = match game.opening() {
        0 => None,
        1 => Some("The first move is dealt at random.".into()),
        count => Some(format!("The first {count} moves are dealt at random.")),
    };
    handicaps.map(handicap).chain(opening).collect()
}

fn handicap(game: &impl Brief, seat: usize) -> Option<String> {
    let handicap = Some(to_f64(&game.handicaps()[seat])).filter(|&handicap| handicap != 0.0)?;
    Some(format!("{} {} handicap", if handicap > 0.0 { '+' } else { '−' }, short(handicap.abs(), 4)))
}

fn sum(game: &impl Brief, seat: usize) -> Option<String> {
    let earned = game.earned(seat)?;
    Some(handicap(game, seat).map_or(earned.clone(), |handicap| format!("{earned} {handicap}")))
}

/// The outcome of a game that the highest score wins.
fn by_scores(game: &impl Brief, names: &[String]) -> String {
    let (scores, winners) = (game.scores(), game.winners());
    let others = (0..game.seats()).filter(|seat| !winners.contains(seat));
    let (&[winner], Some(second)) = (winners.as_slice(), others.max_by_key(|&seat| &scores[seat])) else {
        let level = listed(winners.iter().map(|&seat| &names[seat]));
        return format!("{level} are level at {}.", short(to_f64(&scores[winners[0]]), 4));
    };
    let [high, low] = told_apart([&scores[winner], &scores[second]]);
    let standing = |seat: usize, score: String| match sum(game, seat) {
        Some(sum) => format!("{} scores {score} ({sum})", names[seat]),
        None => format!("{} scores {score}", names[seat]),
    };
    let earned: Vec<Rational> =
        scores.iter().zip(game.handicaps()).map(|(score, handicap)| score - &**handicap).collect();
    let decider = if leaders(&earned) == winners { "" } else { " The handicap decided it." };
    format!("{}, and {}.{decider}", standing(winner, high), standing(second, low))
}

/// Two numbers, with as many digits as it takes to show that they differ.
fn told_apart(pair: [&Rational; 2]) -> [String; 2] {
    let written = |digits| pair.map(|value| short(to_f64(value), digits));
    (4..=15).map(written).find(|[first, second]| first != second).unwrap_or_else(|| written(4))
}

fn left(count: usize, noun: &str) -> String {
    format!("{} left", counted(count, noun))
}
