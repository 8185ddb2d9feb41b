//! The players' clocks, which are read off the times in the record.
//!
//! So a takeback restores them, and after a restart the turn begins again where the last move left
//! it: downtime is charged to nobody.

use partita_core::Result;
use partita_games::record::{End, Entry, Reason};
use partita_games::{AnyRules, Game};
use partita_geometry::Number;
use partita_geometry::number::to_f64;

use super::Table;

fn milliseconds(seconds: &Number) -> u64 {
    (to_f64(seconds) * 1000.0).round() as u64
}

impl Table {
    /// Whether moves need their times.
    pub(super) fn is_timed(&self) -> bool {
        self.position.record().clock.is_some() || self.position.game().timeout().is_some()
    }

    /// Whether the game is held up for a player who has not yet come.
    pub(super) fn is_waiting(&self) -> bool {
        self.turn().is_some() && self.is_timed() && self.seating.seats.iter().any(|seat| !seat.arrived)
    }

    /// What each seat had left when the present turn began, in ms.
    pub(super) fn clocks(&self) -> Option<Vec<u64>> {
        let clock = self.position.record().clock.as_ref()?;
        let [start, increment] = [&clock.seconds, &clock.increment].map(milliseconds);
        let (mut left, mut before) = (vec![start; self.seating.seats.len()], 0);
        for (Entry(entry), step) in self.position.record().moves.iter().zip(&self.steps) {
            let Some(ms) = entry.ms else { continue };
            left[step.seat] = left[step.seat].saturating_sub(ms - before) + increment;
            before = ms;
        }
        Some(left)
    }

    /// When the rules end the present move, and when the whole game, where they limit those.
    pub(super) fn limits(&self) -> [Option<u64>; 2] {
        match (&self.position.record().rules, self.turn()) {
            (AnyRules::Regions(rules), Some(_)) => [
                rules
                    .move_seconds
                    .as_ref()
                    .map(|seconds| self.position.elapsed().saturating_add(milliseconds(seconds))),
                rules.seconds.as_ref().map(milliseconds),
            ],
            _ => [None, None],
        }
    }

    /// When the mover's clock runs out.
    fn flag_fall(&self) -> Option<u64> {
        Some(self.position.elapsed().saturating_add(self.clocks()?[self.turn()?]))
    }

    /// The last moment at which the present turn can be played.
    pub(super) fn deadline(&self) -> Option<u64> {
        let first = self
            .flag_fall()
            .into_iter()
            .chain(self.position.game().timeout().map(|(deadline, _)| deadline))
            .min();
        first.filter(|_| self.turn().is_some() && !self.is_waiting())
    }

    /// Ends the present turn at its deadline: by a loss on time, or by the rules' own pass.
    pub(super) fn run_out(&mut self) -> Result<()> {
        if let Some((deadline, pass)) = self.position.game().timeout()
            && self.deadline() != self.flag_fall()
        {
            return self.step(|position| position.play(&pass, Some(deadline)));
        }
        self.end(End { reason: Reason::Time, seat: self.turn(), ms: self.flag_fall() })
    }
}
