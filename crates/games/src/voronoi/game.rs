//! Taking turns. The game ends when every point is placed, or when `min_distance` leaves no room.

use std::fmt;
use std::sync::Arc;

use partita_core::text::excerpt;
use partita_core::{Error, Result, Rng, Rule};
use partita_geometry::Rational;
use partita_geometry::number::{ratio, rounded};
use rand::RngExt;

use super::{Order, Position, Rules, Setting};
use crate::{Game, notation};

/// A point to place.
#[derive(Clone, Debug, PartialEq)]
pub struct Move(pub Vec<Rational>);

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "point {}", notation::spaced(&self.0))
    }
}

#[derive(Clone, Debug)]
pub struct Voronoi {
    board: Position,
    /// The seat of every move of the game.
    schedule: Arc<[usize]>,
    crowded: bool,
}

/// The first two seats have the names that the literature gives White and Black.
pub fn seat_name(seat: usize) -> String {
    ["Wilma", "Barney"].get(seat).map_or_else(|| format!("Player {}", seat + 1), |&name| name.into())
}

impl Voronoi {
    /// The rules with every default spelled out.
    pub fn rules(&self) -> &Rules {
        &self.board.setting().rules
    }

    /// The sites so far, in the order of play.
    pub fn board(&self) -> &Position {
        &self.board
    }

    /// The seats of the moves still to come, beginning with this one.
    pub fn upcoming(&self) -> &[usize] {
        if self.crowded { &[] } else { &self.schedule[self.board.sites().len()..] }
    }
}

fn schedule(rules: &Rules) -> Arc<[usize]> {
    let turns =
        rules.points.iter().enumerate().flat_map(|(seat, &count)| (0..count).map(move |round| (round, seat)));
    let mut turns: Vec<_> = turns.collect();
    if rules.order == Order::Alternate {
        turns.sort_unstable();
    }
    turns.into_iter().map(|(_, seat)| seat).collect()
}

impl Game for Voronoi {
    type Rules = Rules;
    type Move = Move;

    fn start(rules: Rules) -> Result<Self> {
        let setting = Setting::new(rules)?;
        let rules = &setting.rules;
        let total = rules.points.iter().fold(0, |sum: usize, &count| sum.saturating_add(count));
        setting.check_size(total, false).map_err(|error| error.within("points"))?;
        if total == 0 {
            return Err(Error::invalid(format!("{} gives no seat a point to place", Rule::Points)));
        }
        if rules.opening > total {
            return Err(Error::invalid(format!(
                "{} deals {} moves of a game of {total}",
                Rule::Opening,
                rules.opening
            )));
        }
        Ok(Self { schedule: schedule(rules), board: Position::empty(Arc::new(setting)), crowded: false })
    }

    fn spelled_out(&self) -> Rules {
        self.rules().clone()
    }

    fn name(&self) -> &'static str {
        "voronoi"
    }

    fn opening(&self) -> usize {
        self.rules().opening
    }

    fn seats(&self) -> usize {
        self.board.setting().seats()
    }

    fn seat_name(&self, seat: usize) -> String {
        seat_name(seat)
    }

    fn turn(&self) -> Option<usize> {
        self.upcoming().first().copied()
    }

    fn parse(&self, text: &str) -> Result<Move> {
        match notation::split(text) {
            (word, rest) if word == "point" => {
                notation::numbers("point", rest, self.board.space().dimension()).map(Move)
            }
            _ => {
                let example =
                    ["point", "X", "Y", "Z", "U", "V", "W"][..=self.board.space().dimension()].join(" ");
                Err(Error::syntax(format!(
                    "`{}` is not a move of this game; write `{example}`",
                    excerpt(text)
                )))
            }
        }
    }

    fn play(&mut self, play: &Move, _ms: Option<u64>) -> Result<()> {
        let seat = self.turn().ok_or_else(Error::game_over)?;
        self.board.place(play.0.clone(), seat)?;
        self.crowded = self.turn().is_some() && !self.board.has_room();
        Ok(())
    }

    fn scores(&self) -> Vec<Rational> {
        self.board.setting().tallies(self.board.score())
    }

    fn scores_are_exact(&self) -> bool {
        self.board.score().error_bound.is_none()
    }

    fn winners(&self) -> Vec<usize> {
        if self.turn().is_some() { Vec::new() } else { self.board.setting().winners(self.board.score()) }
    }

    fn position(&self) -> serde_json::Value {
        serde_json::to_value(self.board.file()).expect("a position has only text keys")
    }

    fn random_move(&self, rng: &mut Rng) -> Result<Move> {
        self.turn().ok_or_else(Error::game_over)?;
        self.board.random_point(rng).map(Move)
    }

    fn jiggle(&self, play: &Move, radius: &Rational, rng: &mut Rng) -> Option<Move> {
        let step = (*radius > Rational::ZERO).then(|| radius / ratio(100, 1))?;
        // With its rounding, the shift stays below the radius.
        let most = (98.0 / (play.0.len() as f64).sqrt()) as i64;
        let shift = |x: &Rational| rounded(&(x + &step * ratio(rng.random_range(-most..=most), 1)), &step);
        Some(Move(play.0.iter().map(shift).collect()))
    }
}
