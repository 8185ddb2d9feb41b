//! A game of regions as it stands, and whether a move is legal in it.

use std::sync::Arc;

use partita_core::{Error, ErrorKind, Result, Rule};
use partita_geometry::predicates::Filtered;
use partita_geometry::{Hyperplane, number};

use super::board::{Board, Point, Region};
use super::judge::{Families, Judge, Verdict};
use super::moves::Move;
use super::rules::Rules;
use super::tally::Ledger;

#[derive(Clone, Debug)]
pub struct Regions {
    pub(super) rules: Arc<Rules>,
    pub(super) board: Board,
    pub(super) families: Families,
    pub(super) ledger: Ledger,
    pub(super) last: Option<Move>,
}

impl Regions {
    /// The rules with every default spelled out.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn points(&self) -> &[Point] {
        &self.board.points
    }

    pub fn boundaries(&self) -> &[Arc<Hyperplane>] {
        &self.board.boundaries
    }

    /// The regions that hold points.
    pub fn regions(&self) -> Vec<Region<'_>> {
        self.board.regions(self.rules.players, self.rules.scoring)
    }

    /// For each boundary, whether a spot is on its `+` side.
    pub fn signs(&self, at: &Filtered) -> Vec<bool> {
        self.board.signs(at)
    }

    /// How many regions each seat holds now, before any tally or handicap.
    pub fn held(&self) -> &[u64] {
        &self.ledger.held
    }

    pub fn moves_played(&self) -> usize {
        self.ledger.moves
    }

    pub fn last_move(&self) -> Option<&Move> {
        self.last.as_ref()
    }

    /// The least distance between a point and a boundary that the last move created.
    pub fn clearance(&self) -> Option<f64> {
        let squared = match self.last.as_ref()? {
            Move::Point(at) => self.board.gaps_to_point(at).min(),
            Move::Boundary(boundary) => self.board.gaps_to_boundary(boundary).min(),
            Move::Pass => None,
        };
        squared.as_ref().map(number::root)
    }

    /// Whether a move is legal, leaving the clock and the end of the game aside.
    pub fn check(&self, play: &Move) -> Result<()> {
        self.judge(play).map(drop)
    }

    /// Makes a legal move for the seat whose turn it is.
    pub(super) fn make(&mut self, play: &Move, ms: Option<u64>, verdict: Option<Verdict>) {
        let Rules { players, scoring, .. } = *self.rules;
        self.families.extend(&self.board, play, verdict);
        match play {
            Move::Point(at) => self.board.add_point(at, self.ledger.moves % players, scoring),
            Move::Boundary(boundary) => self.board.add_boundary(boundary, scoring),
            Move::Pass => {}
        }
        self.ledger.wait_until(&self.rules, ms.unwrap_or(self.ledger.now));
        self.ledger.count_move(self.board.held(players).into());
        self.last = Some(play.clone());
    }

    pub(super) fn judge(&self, play: &Move) -> Result<Verdict> {
        let judge = Judge { rules: &self.rules, board: &self.board, families: &self.families };
        match play {
            Move::Point(at) => judge.point(at),
            Move::Boundary(boundary) => judge.boundary(boundary),
            Move::Pass if self.rules.move_seconds.is_some() => Ok(Verdict::default()),
            Move::Pass => {
                let message = format!("a pass is legal only under rules with {}", Rule::MoveSeconds);
                Err(Error::wrong(ErrorKind::Pass, message))
            }
        }
    }
}
