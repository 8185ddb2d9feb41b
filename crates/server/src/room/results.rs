//! A room's results, as standings and as a table. Both count a game by [`Pairing::outcome`].

use partita_core::text::inert;
use partita_core::{Error, ErrorKind, Result};
use partita_games::record::Reason;
use serde::Serialize;
use ts_rs::TS;

use super::state::{Pairing, Room};
use crate::identity::Hash;
use crate::reply::forbidden;
use crate::table::Void;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Playing,
    Void,
    Win,
    Draw,
    Loss,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Ending {
    Void(Void),
    Early(Reason),
    Other(&'static str),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct Tally {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// One for a win and a half for a draw.
    pub points: f64,
}

impl Pairing {
    fn outcome(&self, seat: usize) -> Outcome {
        match self.report.winners[..] {
            _ if self.void.is_some() => Outcome::Void,
            _ if !self.report.over => Outcome::Playing,
            [winner] if winner == seat => Outcome::Win,
            ref winners if winners.contains(&seat) => Outcome::Draw,
            _ => Outcome::Loss,
        }
    }

    /// How it ended, and the seat whose doing that was.
    fn ending(&self) -> (Ending, Option<usize>) {
        match (self.void, self.report.end) {
            (Some(reason), _) => (Ending::Void(reason), None),
            (None, Some(end)) => (Ending::Early(end.reason), end.seat),
            (None, None) => (Ending::Other(if self.report.over { "played_out" } else { "" }), None),
        }
    }
}

impl Room {
    pub(super) fn tally(&self, member: usize) -> Tally {
        let games = self.roster.members[member].games.iter().map(|&game| &self.games[game]);
        let outcomes: Vec<Outcome> =
            games.filter_map(|game| Some(game.outcome(game.seat_of(member)?))).collect();
        let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
        let [wins, draws, losses] = [Outcome::Win, Outcome::Draw, Outcome::Loss].map(count);
        Tally { wins, draws, losses, points: wins as f64 + draws as f64 / 2.0 }
    }

    /// CSV with a row for each player of each game.
    pub fn results(&self, asker: &Hash) -> Result<Vec<u8>> {
        if *asker != self.owner {
            return Err(forbidden("only the room's owner can download its results"));
        }
        self.write_results().map_err(|error| Error::unusable(ErrorKind::Internal, error.to_string()))
    }

    fn write_results(&self) -> std::io::Result<Vec<u8>> {
        // The byte order mark tells spreadsheets that it is UTF-8.
        let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        table.write_record(["game", "seat", "name", "score", "result", "moves", "ending", "ended_by"])?;
        for (index, game) in self.games.iter().enumerate() {
            let names: Vec<String> = self.names(index).iter().map(|name| inert(name)).collect();
            let (ending, by) = game.ending();
            let (played, by) = (game.report.played, by.map(|seat| &names[seat]));
            for (seat, (name, score)) in names.iter().zip(&game.report.scores).enumerate() {
                table.serialize((index + 1, seat, name, score, game.outcome(seat), played, &ending, by))?;
            }
        }
        table.into_inner().map_err(|error| error.into_error())
    }
}
