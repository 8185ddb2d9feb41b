//! Strategies for the regions game.

mod greedy;
mod habits;
mod splits;

use partita_games::Result;
use partita_games::regions::{Move, Regions};

use crate::{Choice, Level, Limits, Strategist};

impl Strategist for Regions {
    fn greedy(&self, limits: &Limits) -> Result<Move> {
        greedy::greedy(self, &mut limits.rng(0))
    }

    fn engine(&self, _level: Level, limits: &Limits) -> Result<Choice<Move>> {
        self.greedy(limits).map(Choice::new)
    }

    fn mirror(&self, limits: &Limits) -> Option<Move> {
        habits::mirror(self, &mut limits.rng(0))
    }

    fn shadow(&self, limits: &Limits) -> Option<Move> {
        habits::shadow(self, &mut limits.rng(0))
    }
}
