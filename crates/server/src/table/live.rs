//! A table as it runs: the game's time against the server's.
//!
//! A table that is loaded in the middle of a timed game has lost its players, as a restart does to all.
//! So it awaits them: the turn of one who is not back begins when they are, or when the wait is over.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::{Published, Snapshot, Table};
use crate::identity::{Hash, Visitor};

#[derive(Clone)]
pub(super) struct Live {
    pub published: Arc<Published>,
    /// It lies ahead while the player to move is awaited.
    turn_began: Instant,
    awaited: Vec<usize>,
    awaited_until: Instant,
}

impl Live {
    pub fn loaded(published: Published, now: Instant, wait: Duration) -> Self {
        let (table, seats) = (&published.table, &published.table.seating.seats);
        let was_here =
            |&seat: &usize| table.is_timed() && seats[seat].arrived && seats[seat].holder().is_some();
        let awaited = (0..seats.len()).filter(was_here).collect();
        Self { published: Arc::new(published), turn_began: now, awaited, awaited_until: now + wait }
            .with_new_turn(now)
    }

    /// The table after a change, which `by` made if anyone did.
    pub fn after(&self, published: Published, by: Option<&Hash>, now: Instant) -> Self {
        let mut next = Self { published: Arc::new(published), ..self.clone() };
        let seats = &next.published.table.seating.seats;
        next.awaited.retain(|&seat| seats[seat].holder() != by);
        if self.starts_new_turn(next.table()) || self.turn_began > now {
            next.with_new_turn(now)
        } else {
            next
        }
    }

    pub fn starts_new_turn(&self, next: &Table) -> bool {
        next.seating.revision != self.table().seating.revision || self.table().is_waiting()
    }

    fn with_new_turn(self, now: Instant) -> Self {
        let is_awaited = self.table().turn().is_some_and(|seat| self.awaited.contains(&seat));
        Self { turn_began: if is_awaited { self.awaited_until.max(now) } else { now }, ..self }
    }

    pub fn table(&self) -> &Table {
        &self.published.table
    }

    /// Whether someone holds a seat, and has yet to come to it or to come back.
    pub fn expects(&self, holder: &Hash) -> bool {
        let is_missing =
            |seat: usize| !self.table().seating.seats[seat].arrived || self.awaited.contains(&seat);
        self.table().turn().is_some() && self.table().seats_of(holder).any(is_missing)
    }

    /// The game's time in ms.
    pub fn time_at(&self, instant: Instant) -> u64 {
        let spent = instant.saturating_duration_since(self.turn_began).as_millis() as u64;
        self.table().position.elapsed().saturating_add(if self.table().is_waiting() { 0 } else { spent })
    }

    /// When the present turn runs out.
    pub fn deadline(&self) -> Option<Instant> {
        let left = self.table().deadline()? - self.table().position.elapsed();
        self.turn_began.checked_add(Duration::from_millis(left))
    }

    pub fn is_late(&self, instant: Instant) -> bool {
        self.deadline().is_some_and(|deadline| instant >= deadline)
    }

    pub fn snapshot(&self, visitor: &Visitor, now: Instant) -> Snapshot {
        let held = self.turn_began.checked_duration_since(now).filter(|_| self.deadline().is_some());
        let held_ms = held.map(|held| held.as_millis() as u64).filter(|&ms| ms > 0);
        Snapshot::of(&self.published, visitor, self.time_at(now), held_ms)
    }
}

#[cfg(test)]
mod tests {
    use partita_core::Budget;
    use serde_json::{Value, json};

    use super::*;
    use crate::positions::Known;
    use crate::records;
    use crate::table::{Action, Player, Seat};

    const WAIT: Duration = Duration::from_secs(120);

    /// A game with a minute each and twenty seconds a move, just loaded.
    fn loaded(players: &[Visitor; 2], now: Instant) -> Live {
        let rules = json!({ "game": "regions", "seconds": 300, "move_seconds": 20 });
        let record = json!({ "partita": 1, "rules": rules, "clock": { "seconds": 60 } }).to_string();
        let mut table =
            Table::new(&records::read(&record).unwrap(), Known::default(), None, &Budget::new(0)).unwrap();
        let seat = |player: &Visitor| Seat {
            arrived: true,
            ..Seat::new(Player::Person(player.hash.clone()), "".into())
        };
        table.seat(players.iter().map(seat).collect()).unwrap();
        Live::loaded(Published::of(table).0, now, WAIT)
    }

    fn acted(live: &Live, action: Action, by: &Visitor, now: Instant) -> Live {
        let mut table = live.table().clone();
        table.act(action, &by.hash, live.time_at(now), &Budget::new(0)).unwrap();
        live.after(Published::of(table).0, Some(&by.hash), now)
    }

    fn times(live: &Live, now: Instant) -> Value {
        let shown = json!(live.snapshot(&Visitor::newcomer(), now));
        ["held_ms", "clocks", "move_ms_left", "game_ms_left"].map(|key| shown[key].clone()).into()
    }

    #[test]
    fn each_clock_waits_for_its_own_player_and_no_longer_than_stated() {
        let (players, start) = ([(); 2].map(|()| Visitor::newcomer()), Instant::now());
        let at = |seconds| start + Duration::from_secs(seconds);
        let live = loaded(&players, start);
        assert_eq!(times(&live, at(100)), json!([20_000, [60_000, 60_000], 20_000, 300_000]));
        assert_eq!(times(&live, at(125)), json!([null, [55_000, 60_000], 15_000, 295_000]));
        assert_eq!(live.deadline(), Some(at(140)));
        // Neither the opponent's return nor a late one moves the start of the turn.
        assert_eq!(acted(&live, Action::Arrive, &players[1], at(10)).deadline(), Some(at(140)));
        assert_eq!(acted(&live, Action::Arrive, &players[0], at(130)).deadline(), Some(at(140)));

        let live = acted(&live, Action::Arrive, &players[0], at(30));
        assert_eq!((live.deadline(), live.expects(&players[0].hash)), (Some(at(50)), false));
        let live = acted(&live, Action::Move { play: "point 0 0".into(), revision: 0 }, &players[0], at(34));
        assert_eq!(times(&live, at(60)), json!([60_000, [56_000, 60_000], 20_000, 296_000]));
        assert_eq!(acted(&live, Action::Arrive, &players[1], at(70)).deadline(), Some(at(90)));
    }
}
