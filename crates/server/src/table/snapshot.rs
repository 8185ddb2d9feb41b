//! What is shown of a table. No hash or secret is in it, but for the host's own invitation.

use partita_app::game::{Briefing, Step};
use partita_games::Game;
use serde::Serialize;
use ts_rs::TS;

use super::published::{Published, Summary};
use super::state::{Player, RematchOffer, Seat, Takeback};
use crate::identity::{Hash, Visitor};

#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum Occupant {
    You,
    Person,
    Computer,
    Open,
}

#[derive(Serialize, TS)]
struct SeatShown {
    occupant: Occupant,
    /// The game's name for the seat.
    role: String,
    /// Which of the computer's seats it is, such as `engine:2`.
    computer: Option<String>,
    arrived: bool,
}

/// A table as one visitor sees it.
#[derive(Serialize, TS)]
#[ts(export)]
pub struct Snapshot {
    id: String,
    revision: u64,
    record: String,
    summary: Summary,
    briefing: Briefing,
    seats: Vec<SeatShown>,
    steps: Vec<Step>,
    /// A word on the last move.
    remark: Option<String>,
    waiting: bool,
    /// What each seat has left now, in ms.
    clocks: Option<Vec<u64>>,
    /// The ms left for this turn: the least that any limit leaves.
    ms_left: Option<u64>,
    /// The ms until the rules pass for the player to move.
    move_ms_left: Option<u64>,
    /// The ms until the rules end the game.
    game_ms_left: Option<u64>,
    /// The ms for which every clock still stands, unless the player to move comes back sooner.
    held_ms: Option<u64>,
    /// Whether every player has come and one has moved. In a room, a game that ends before that is void.
    begun: bool,
    can_take_back: bool,
    takeback: Option<Takeback>,
    rematch: Option<String>,
    rematch_offer: RematchOffer,
    room: Option<String>,
    /// The token for open seats, shown to the host alone.
    invitation: Option<String>,
}

impl Snapshot {
    /// The table at `now`, in ms of the game's time.
    pub fn of(published: &Published, visitor: &Visitor, now: u64, held_ms: Option<u64>) -> Self {
        let table = &published.table;
        let (position, seating) = (&table.position, &table.seating);
        let own: Vec<usize> = table.seats_of(&visitor.hash).collect();
        let seat = |(index, seat): (usize, &Seat)| SeatShown {
            occupant: match seat.player {
                Player::Person(_) if own.contains(&index) => Occupant::You,
                Player::Person(_) => Occupant::Person,
                Player::Computer(_) => Occupant::Computer,
                Player::Open => Occupant::Open,
            },
            role: position.game().seat_name(index),
            computer: if let Player::Computer(name) = &seat.player { Some(name.clone()) } else { None },
            arrived: seat.arrived,
        };
        // After an early end, the clock that was running stays where it stopped.
        let stopped = position.game().turn().zip(position.record().end.and_then(|end| end.ms));
        let mut clocks = table.clocks();
        if let Some(clocks) = &mut clocks
            && let Some((seat, until)) = stopped.or(table.turn().map(|seat| (seat, now)))
        {
            clocks[seat] = clocks[seat].saturating_sub(until.saturating_sub(table.position.elapsed()));
        }
        let has_room = table.turn().is_some() && seating.seats.iter().any(|seat| seat.player == Player::Open);
        let invitation = has_room.then(|| visitor.invitation(&table.id));
        let left = |deadline: Option<u64>| deadline.map(|deadline| deadline.saturating_sub(now));
        let [move_ms_left, game_ms_left] = table.limits().map(left);
        Self {
            id: table.id.clone(),
            revision: seating.revision,
            record: published.record.clone(),
            summary: published.summary.clone(),
            briefing: published.briefing.clone(),
            seats: seating.seats.iter().enumerate().map(seat).collect(),
            steps: table.steps.clone(),
            remark: published.remark.clone(),
            waiting: table.is_waiting(),
            clocks,
            ms_left: left(table.deadline()),
            move_ms_left,
            game_ms_left,
            held_ms,
            begun: table.has_begun(),
            can_take_back: table.takeback_for(&own).is_some(),
            takeback: seating.takeback.clone(),
            rematch: seating.rematch.clone(),
            rematch_offer: seating.rematch_offer.clone(),
            room: table.room.clone(),
            invitation: invitation.filter(|token| seating.invitation == Some(Hash::of(token))),
        }
    }
}
