//! A rematch, which starts once every person at the table has agreed to it.

use partita_core::{Budget, Error, ErrorKind, Result};

use super::state::RematchOffer;
use super::{Player, Seat, Table};
use crate::positions::Known;

impl Table {
    /// Agrees to a rematch for these seats. The last to agree gets the new table: the same rules, with
    /// everyone moved on by one seat.
    pub(super) fn agree_to_rematch(&mut self, own: &[usize], budget: &Budget) -> Result<Option<Table>> {
        if self.turn().is_some() {
            return Err(Error::wrong(ErrorKind::Rematch, "finish this game first"));
        }
        if self.seating.rematch.is_some() {
            return Ok(None);
        }
        let seats = &self.seating.seats;
        if seats.iter().any(|seat| seat.player == Player::Open) {
            return Err(Error::wrong(ErrorKind::Rematch, "a seat was never taken; start a new game"));
        }
        let earlier = std::mem::take(&mut self.seating.rematch_offer).agreed;
        let agreed: Vec<usize> =
            (0..seats.len()).filter(|seat| own.contains(seat) || earlier.contains(seat)).collect();
        if (0..seats.len()).any(|seat| seats[seat].answers_offers && !agreed.contains(&seat)) {
            self.seating.rematch_offer.agreed = agreed;
            return Ok(None);
        }
        let again = |seat: &Seat| Seat {
            answers_offers: seat.answers_offers,
            ..Seat::new(seat.player.clone(), seat.name.clone())
        };
        let mut seats: Vec<Seat> = seats.iter().map(again).collect();
        seats.rotate_left(1);
        let mut table = Table::new(&self.shortened(0)?, Known::default(), None, budget)?;
        table.seat(seats)?;
        self.seating.rematch = Some(table.id.clone());
        Ok(Some(table))
    }

    pub(super) fn decline_rematch(&mut self, seat: usize) {
        let offer = &mut self.seating.rematch_offer;
        if !offer.agreed.is_empty() {
            *offer = RematchOffer::ended_by(seat, offer.agreed.contains(&seat));
        }
    }
}
