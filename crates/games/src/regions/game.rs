//! Taking turns.

use std::sync::Arc;

use partita_core::{Error, Result, Rng};
use partita_geometry::{Rational, number};
use serde_json::json;

use super::board::{Board, Point, Region};
use super::chance;
use super::judge::Families;
use super::moves::Move;
use super::rules::Rules;
use super::state::Regions;
use super::tally::Ledger;
use crate::Game;

impl Game for Regions {
    type Rules = Rules;
    type Move = Move;

    fn start(rules: Rules) -> Result<Self> {
        let rules = Arc::new(rules.spelled_out()?);
        let ledger = Ledger::new(rules.players);
        Ok(Self { rules, board: Board::default(), families: Families::default(), ledger, last: None })
    }

    fn spelled_out(&self) -> Rules {
        self.rules().clone()
    }

    fn name(&self) -> &'static str {
        "regions"
    }

    fn opening(&self) -> usize {
        self.rules.opening
    }

    fn seats(&self) -> usize {
        self.rules.players
    }

    fn seat_name(&self, seat: usize) -> String {
        ["Blue", "Orange", "Green", "Pink", "Gold", "Sky", "Violet", "Brown"][seat % 8].into()
    }

    fn turn(&self) -> Option<usize> {
        (!self.ledger.is_over(&self.rules)).then_some(self.ledger.moves % self.rules.players)
    }

    fn parse(&self, text: &str) -> Result<Move> {
        Move::parse(text, self.rules.dimension)
    }

    fn play(&mut self, play: &Move, ms: Option<u64>) -> Result<()> {
        self.turn().ok_or_else(Error::game_over)?;
        if *play != Move::Pass {
            self.ledger.check_in_time(&self.rules, ms.unwrap_or(self.ledger.now))?;
        }
        let verdict = self.judge(play)?;
        self.make(play, ms, Some(verdict));
        Ok(())
    }

    fn redo(&mut self, play: &Move, ms: Option<u64>) -> Result<()> {
        self.make(play, ms, None);
        Ok(())
    }

    fn scores(&self) -> Vec<Rational> {
        let handicaps = self.rules.handicap.iter().enumerate();
        handicaps.map(|(seat, handicap)| self.ledger.tally(self.rules.tally, seat) + &**handicap).collect()
    }

    fn position(&self) -> serde_json::Value {
        let point = |point: &Point| json!({ "at": point.at.exact().iter().map(number::format).collect::<Vec<_>>(), "seat": point.seat });
        let region = |region: &Region| {
            let signs: String = region.signs.iter().map(|&plus| if plus { '+' } else { '-' }).collect();
            json!({ "signs": signs, "points": region.points, "holder": region.holder })
        };
        json!({
            "points": self.points().iter().map(point).collect::<Vec<_>>(),
            "boundaries": self.boundaries(),
            "regions": self.regions().iter().map(region).collect::<Vec<_>>(),
            "held": self.held(),
            "clearance": self.clearance(),
        })
    }

    fn random_move(&self, rng: &mut Rng) -> Result<Move> {
        chance::random_move(self, rng)
    }

    fn jiggle(&self, play: &Move, radius: &Rational, rng: &mut Rng) -> Option<Move> {
        chance::jiggle(self, play, radius, rng)
    }

    fn timeout(&self) -> Option<(u64, Move)> {
        self.turn().and(self.ledger.deadline(&self.rules)).map(|deadline| (deadline, Move::Pass))
    }

    fn wait_until(&mut self, ms: u64) {
        self.ledger.wait_until(&self.rules, ms);
    }

    fn remark(&self) -> Option<String> {
        self.clearance().map(|clearance| format!("clearance {}", partita_core::text::short(clearance, 2)))
    }
}
