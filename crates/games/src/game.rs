//! What every game offers to records, solvers and front ends.

use std::fmt::{Debug, Display};

use partita_core::{Error, Result, Rng, Rule};
use partita_geometry::{Number, Rational};
use serde::Serialize;

/// The most players in any game.
pub(crate) const MAX_SEATS: usize = 8;

/// A position, which only legal play can build.
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// The whole rules object: a plain struct that denies unknown fields, with `game` (an enum of
    /// one variant), `handicap` and `opening` among them.
    type Rules: Clone + Debug + Send + Sync + Serialize;

    /// A move that has parsed, and may yet be illegal. It displays as text that parses back to it.
    type Move: Clone + Debug + Display + PartialEq + Send + Sync;

    /// Checks the rules and sets up the empty position.
    fn start(rules: Self::Rules) -> Result<Self>;

    /// The rules with every default spelled out.
    fn spelled_out(&self) -> Self::Rules;

    /// The value of the `game` key.
    fn name(&self) -> &'static str;

    /// How many first moves are dealt at random.
    fn opening(&self) -> usize;

    fn seats(&self) -> usize;

    /// What the game calls a seat, such as "Wilma".
    fn seat_name(&self, seat: usize) -> String;

    /// The seat to move, or `None` when the game is over.
    fn turn(&self) -> Option<usize>;

    /// Reads a move. Text that is no move of this game, or of this dimension, is unusable.
    fn parse(&self, text: &str) -> Result<Self::Move>;

    /// Plays a move made `ms` after the game began. An illegal one leaves the position as it was.
    fn play(&mut self, play: &Self::Move, ms: Option<u64>) -> Result<()>;

    /// Plays a move that [`Game::play`] has accepted in this very position before, with the same result.
    /// A game whose judging is slow skips it.
    fn redo(&mut self, play: &Self::Move, ms: Option<u64>) -> Result<()> {
        self.play(play, ms)
    }

    /// Each seat's tally, with its handicap.
    fn scores(&self) -> Vec<Rational>;

    /// Whether [`Game::scores`] are exact, rather than floats with an error bound.
    fn scores_are_exact(&self) -> bool {
        true
    }

    /// All who have won; empty until the game is over.
    fn winners(&self) -> Vec<usize> {
        if self.turn().is_some() { Vec::new() } else { leaders(&self.scores()) }
    }

    /// The position as a JSON object, which `replay --json` prints under `position`.
    fn position(&self) -> serde_json::Value;

    /// A legal move at random. It deals openings and is the `random` seat.
    fn random_move(&self, rng: &mut Rng) -> Result<Self::Move>;

    /// `play` shifted at random by less than `radius`, for a click that is illegal only by
    /// coincidence. The caller judges the result. `None` for a move that has no place to shift.
    fn jiggle(&self, _play: &Self::Move, _radius: &Rational, _rng: &mut Rng) -> Option<Self::Move> {
        None
    }

    /// When the turn runs out, in ms since the game began, and the move that is then played.
    fn timeout(&self) -> Option<(u64, Self::Move)> {
        None
    }

    /// Lets the game's own clock run, where time is part of the rules.
    fn wait_until(&mut self, _ms: u64) {}

    /// A few words on the last move, beyond what the scores say.
    fn remark(&self) -> Option<String> {
        None
    }

    /// The position after a move.
    fn after(&self, play: &Self::Move, ms: Option<u64>) -> Result<Self> {
        let mut next = self.clone();
        next.play(play, ms)?;
        Ok(next)
    }
}

/// The seats with the greatest score.
pub fn leaders<T: Ord>(scores: &[T]) -> Vec<usize> {
    let best = scores.iter().max();
    (0..scores.len()).filter(|&seat| Some(&scores[seat]) == best).collect()
}

/// The `handicap` rule spelled out: a number for each seat, zero where none was given.
pub fn handicap(given: Vec<Number>, seats: usize) -> Result<Vec<Number>> {
    match given.len() {
        0 => Ok(vec![Number::default(); seats]),
        count if count == seats => Ok(given),
        count => Err(Error::invalid(format!(
            "{} needs a number for each of {seats} seats, and has {count}",
            Rule::Handicap
        ))),
    }
}
