//! A table with all that is slow to work out about it, which is done once, in a lane.

use partita_app::game::Briefing;
use partita_core::{Result, json};
use partita_games::Game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::state::{Seat, Table, Void};
use crate::appetite::appetite;
use crate::footprint::footprint;
use crate::identity::Hash;
use crate::positions::Positions;
use crate::records::{self, Digest};
use crate::store::StoredGame;

/// A game as lists show it. This is a stored format: new keys need defaults.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Summary {
    pub game: String,
    /// The players' names, or else the game's names for their seats.
    pub names: Vec<String>,
    pub played: usize,
    pub turn: Option<usize>,
    pub scores: Vec<f64>,
    pub winners: Vec<usize>,
    pub status: String,
    /// Why the game does not count. It then has no turn and no winners.
    #[serde(default)]
    pub void: Option<Void>,
}

impl Summary {
    fn of(table: &Table) -> Self {
        let position = &table.position;
        let name = |(index, seat): (usize, &Seat)| match seat.name.as_str() {
            "" => position.game().seat_name(index),
            name => name.into(),
        };
        Self {
            game: position.game().name().into(),
            names: table.seating.seats.iter().enumerate().map(name).collect(),
            played: table.steps.len(),
            turn: position.turn(),
            scores: match table.steps.last() {
                Some(step) if position.turn().is_some() => step.scores.clone(),
                _ => position.scores(),
            },
            winners: position.winners(),
            status: position.status(),
            void: None,
        }
        .voided(table.void())
    }

    /// A stored summary, which may be older than the ruling that voided its game.
    pub fn stored(summary: &str, void: Option<&str>) -> Result<Self> {
        Ok(json::read::<Self>(summary)?.voided(void.map(json::read_any).transpose()?))
    }

    fn voided(self, void: Option<Void>) -> Self {
        let status = match void {
            None => return self,
            Some(Void::NeverBegan) => "Void: the game never began.",
            Some(Void::VoidedByOwner) => "Void: the teacher cancelled the game.",
            Some(Void::PlayerRemoved) => "Void: a player was removed from the room.",
        };
        Self { turn: None, winners: Vec::new(), status: status.into(), void, ..self }
    }
}

pub struct Published {
    pub table: Table,
    pub record: String,
    pub summary: Summary,
    pub briefing: Briefing,
    /// A word on the last move.
    pub remark: Option<String>,
    /// The memory that working on it takes.
    pub appetite: usize,
    digest: Digest,
    position_bytes: usize,
}

impl Published {
    /// Also gives the row to store.
    pub fn of(table: Table) -> (Self, StoredGame) {
        let (position, summary) = (&table.position, Summary::of(&table));
        let (rules, moves) = (text(&position.record().rules), &position.record().moves);
        let row = StoredGame {
            id: table.id.clone(),
            record: position.record_line(),
            seating: text(&table.seating),
            summary: text(&summary),
            steps: text(&table.steps),
            digest: records::digest(&rules, moves),
            room: table.room.clone(),
            moved: table.moved,
            void: None,
        };
        let remark = table.why.clone().or_else(|| position.game().remark());
        let (position_bytes, appetite) = (footprint(position), appetite(&rules, moves));
        (
            Self {
                record: row.record.clone(),
                summary,
                briefing: Briefing::of(position),
                remark,
                appetite,
                digest: row.digest,
                position_bytes,
                table,
            },
            row,
        )
    }

    /// Who holds seats.
    pub fn holders(&self) -> Vec<Hash> {
        self.table.seating.seats.iter().filter_map(Seat::holder).cloned().collect()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.position_bytes + self.record.capacity() + 128 * self.table.steps.len()
    }

    pub fn offer_to(&self, positions: &Positions) {
        positions.offer(self.digest, &self.table.position, self.position_bytes);
    }
}

fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a table is plain JSON")
}
