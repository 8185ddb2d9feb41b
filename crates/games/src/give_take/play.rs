//! A game in progress. The pebbles are always the first ones moved by the finished rounds.

use std::sync::Arc;

use partita_core::text::counted;
use partita_core::{Error, ErrorKind, Fault, Result, Rng, Rule};
use partita_geometry::Rational;
use partita_geometry::arrangement::Side;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::{Board, Distribution, Move, Position, Rules};
use crate::{Game, handicap};

pub const ALICE: usize = 0;
pub const BOB: usize = 1;

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Alice is to place at most this many pebbles.
    Place { budget: i64 },
    /// Bob is to name a line.
    Name,
    /// Alice is to take from a side of this line.
    Take { line: usize },
    /// This seat has won, before any handicap.
    Over { winner: usize },
}

/// The line that Bob named, and the side that Alice took from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    pub line: usize,
    pub take: Side,
}

#[derive(Clone, Debug)]
pub struct GiveTake {
    rules: Arc<Rules>,
    board: Arc<Board>,
    /// All zero until they are placed.
    pebbles: Vec<i64>,
    history: Vec<Round>,
    phase: Phase,
}

impl GiveTake {
    /// The rules with every default spelled out.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The pebbles of each cell, in the board's order.
    pub fn pebbles(&self) -> &[i64] {
        &self.pebbles
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The finished rounds.
    pub fn history(&self) -> &[Round] {
        &self.history
    }

    pub fn rounds_left(&self) -> usize {
        self.rules.rounds - self.history.len()
    }

    /// The line that waits for Alice's answer.
    pub fn named(&self) -> Option<usize> {
        if let Phase::Take { line } = self.phase { Some(line) } else { None }
    }

    /// The position for a solver, once the pebbles are placed.
    pub fn current(&self) -> Result<Position> {
        if let Phase::Place { .. } = self.phase {
            let message = format!("Alice has not placed her {} yet, so there are no pebbles", Rule::Budget);
            return Err(Error::impossible(message));
        }
        Ok(Position { board: Arc::clone(&self.board), pebbles: self.pebbles.clone(), named: self.named() })
    }

    /// The phase between two rounds.
    fn settle(&mut self) {
        self.phase = match (self.pebbles.contains(&0), self.rounds_left()) {
            (true, _) => Phase::Over { winner: BOB },
            (false, 0) => Phase::Over { winner: ALICE },
            (false, _) => Phase::Name,
        };
    }

    fn placed(&self, placement: &Distribution, budget: i64) -> Result<Vec<i64>> {
        let pebbles =
            placement.counts(&self.board).map_err(|error| Error { fault: Fault::Wrong, ..error })?;
        if let Some(empty) = pebbles.iter().position(|&count| count < 1) {
            let cell = &self.board.cells()[empty];
            return Err(Error::wrong(ErrorKind::EmptyCell, format!("cell {cell} needs at least 1 pebble")));
        }
        match pebbles.iter().sum::<i64>() {
            total if total <= budget => Ok(pebbles),
            total => Err(Error::wrong(
                ErrorKind::OverBudget,
                format!("that is {total} pebbles, and the budget is {budget}"),
            )),
        }
    }

    /// The budget cut at random places, with a pebble for each cell set aside first.
    fn scattered(&self, budget: i64, rng: &mut Rng) -> Vec<i64> {
        let cells = self.pebbles.len();
        let spare = budget - cells as i64;
        let mut pebbles = vec![1 + spare / cells as i64 / 2; cells];
        let rest = budget - pebbles.iter().sum::<i64>();
        let mut cuts: Vec<i64> = (1..cells).map(|_| rng.random_range(0..=rest)).chain([0, rest]).collect();
        cuts.sort_unstable();
        pebbles.iter_mut().zip(cuts.windows(2)).for_each(|(count, cut)| *count += cut[1] - cut[0]);
        pebbles
    }
}

impl Game for GiveTake {
    type Rules = Rules;
    type Move = Move;

    fn start(mut rules: Rules) -> Result<Self> {
        rules.check_length()?;
        rules.handicap = handicap(rules.handicap, 2)?;
        let board =
            Arc::new(Board::new(rules.hyperplanes.clone()).map_err(|error| error.within("hyperplanes"))?);
        let given = rules.first_pebbles(&board)?;
        let phase = Phase::Place { budget: rules.budget.unwrap_or(0) as i64 };
        let pebbles = vec![0; board.cells().len()];
        let mut game = Self { rules: Arc::new(rules), board, pebbles, history: Vec::new(), phase };
        if let Some(pebbles) = given {
            game.pebbles = pebbles;
            game.settle();
        }
        Ok(game)
    }

    fn spelled_out(&self) -> Rules {
        self.rules().clone()
    }

    fn name(&self) -> &'static str {
        "give_take"
    }

    fn opening(&self) -> usize {
        self.rules.opening
    }

    fn seats(&self) -> usize {
        2
    }

    fn seat_name(&self, seat: usize) -> String {
        if seat == ALICE { "Alice" } else { "Bob" }.into()
    }

    fn turn(&self) -> Option<usize> {
        match self.phase {
            Phase::Place { .. } | Phase::Take { .. } => Some(ALICE),
            Phase::Name => Some(BOB),
            Phase::Over { .. } => None,
        }
    }

    fn parse(&self, text: &str) -> Result<Move> {
        text.parse()
    }

    fn play(&mut self, play: &Move, _ms: Option<u64>) -> Result<()> {
        let out_of_turn = |due: String| Err(Error::wrong(ErrorKind::OutOfTurn, due));
        match (self.phase, play) {
            (Phase::Over { .. }, _) => return Err(Error::game_over()),
            (Phase::Place { budget }, Move::Place(placement)) => {
                self.pebbles = self.placed(placement, budget)?;
                self.settle();
            }
            (Phase::Name, &Move::Line(line)) if line < self.board.lines() => {
                self.phase = Phase::Take { line }
            }
            (Phase::Name, Move::Line(line)) => {
                let lines = counted(self.board.lines(), "line");
                return Err(Error::wrong(
                    ErrorKind::NoSuchLine,
                    format!("there is no line {}: the board has {lines}", line + 1),
                ));
            }
            (Phase::Take { line }, &Move::Take(take)) => {
                self.board.take(&mut self.pebbles, line, take);
                self.history.push(Round { line, take });
                self.settle();
            }
            (Phase::Place { .. }, _) => return out_of_turn("Alice must first `place` her pebbles".into()),
            (Phase::Name, _) => return out_of_turn("it is Bob's turn to name a line, as in `line 1`".into()),
            (Phase::Take { line }, _) => {
                return out_of_turn(format!("Alice must answer line {} with `take +` or `take -`", line + 1));
            }
        }
        Ok(())
    }

    fn scores(&self) -> Vec<Rational> {
        let score = |seat| Rational::from(u8::from(self.phase == Phase::Over { winner: seat }));
        [ALICE, BOB].map(|seat| score(seat) + &*self.rules.handicap[seat]).into()
    }

    fn position(&self) -> serde_json::Value {
        let placed = !matches!(self.phase, Phase::Place { .. });
        json!({
            "hyperplanes": self.rules.hyperplanes,
            "pebbles": Distribution::on(&self.board, &self.pebbles),
            "placed": placed,
            "named": self.named().map(|line| line + 1),
            "rounds_left": self.rounds_left(),
        })
    }

    fn random_move(&self, rng: &mut Rng) -> Result<Move> {
        match self.phase {
            Phase::Place { budget } => {
                Ok(Move::Place(Distribution::on(&self.board, &self.scattered(budget, rng))))
            }
            Phase::Name => Ok(Move::Line(rng.random_range(0..self.board.lines()))),
            Phase::Take { .. } => Ok(Move::Take(*Side::BOTH.choose(rng).expect("there are two sides"))),
            Phase::Over { .. } => Err(Error::game_over()),
        }
    }
}
