//! A table with all that is slow to work out about it, which is done once, in a lane.

use partita_games::Game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::state::{Seat, Table};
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
        }
    }
}

pub struct Published {
    pub table: Table,
    pub record: String,
    pub summary: Summary,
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
        };
        let remark = table.why.clone().or_else(|| position.game().remark());
        let (position_bytes, appetite) = (footprint(position), appetite(&rules, moves));
        (
            Self {
                record: row.record.clone(),
                summary,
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
