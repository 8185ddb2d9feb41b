//! Strategies for the regions game.

mod centre;
mod engine;
mod frame;
mod greedy;
mod habits;
mod intent;
mod margin;
mod parting;
mod rounding;
mod splits;
#[cfg(test)]
mod tests;
mod vector;

pub use intent::{Intent, by_intent};
use partita_games::Result;
use partita_games::regions::{Move, Regions};

use crate::{Choice, Level, Limits, Strategist};

impl Strategist for Regions {
    fn greedy(&self, limits: &Limits) -> Result<Move> {
        greedy::greedy(self, &mut limits.rng(0))
    }

    fn engine(&self, level: Level, limits: &Limits) -> Result<Choice<Move>> {
        engine::choose(self, level, limits)
    }

    fn mirror(&self, limits: &Limits) -> Option<Move> {
        habits::mirror(self, &mut limits.rng(0))
    }

    fn shadow(&self, limits: &Limits) -> Option<Move> {
        habits::shadow(self, &mut limits.rng(0))
    }
}
