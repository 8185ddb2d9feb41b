//! Regions in the player's words.

use partita_core::text::{counted, short};
use partita_games::Game;
use partita_games::regions::{Dependence, Regions, Scoring, Tally};
use partita_geometry::Number;
use partita_geometry::number::to_f64;

use super::{Brief, left};

impl Brief for Regions {
    fn goal(&self, _: &[String]) -> String {
        let when = match self.rules().tally {
            Tally::Final => "at the end",
            Tally::MeanOverMoves => "on average over the moves",
            Tally::MeanOverTime => "on average over time",
        };
        let yours = match self.rules().scoring {
            Scoring::Exclusive => "it holds your points and nobody else's",
            Scoring::Majority => "more than half of its points are yours",
            Scoring::Plurality => "you have more points in it than anyone else",
        };
        format!("Hold the most regions {when}: a region is yours while {yours}.")
    }

    fn rules_in_force(&self, _: &[String]) -> Vec<String> {
        let rules = self.rules();
        let space = match rules.dimension {
            1 => "The board is an endless line.".into(),
            2 => "The board is an endless plane.".into(),
            dimension => format!("The board is an endless space of {dimension} dimensions."),
        };
        let aligned = match (rules.dimension, rules.dependence) {
            (1, _) | (_, Dependence::Off) => "",
            (2, Dependence::All) => ", and no three points or crossings may lie on one line",
            (2, Dependence::Points) => ", and no three points may lie on one line",
            (_, Dependence::All) => ", and points and crossings may not line up",
            (_, Dependence::Points) => ", and points may not line up",
        };
        let limit = rules.boundary_limit();
        let general = match rules.dimension {
            1 => "No two pieces may share a spot.".into(),
            d => format!(
                "No point may touch a boundary, no boundaries may be parallel, no {} may meet in a spot{aligned}.",
                d + 1
            ),
        };
        let sentences = [
            Some(space),
            Some("A move places a point of yours, or a boundary, which belongs to nobody.".into()),
            rules.moves_each.map(|each| format!("Each player has {}.", counted(each, "move"))),
            rules.seconds.as_ref().map(|seconds| format!("The game ends after {seconds} seconds.")),
            rules.move_seconds.as_ref().map(|seconds| format!("A turn is passed after {seconds} seconds.")),
            rules
                .total_moves()
                .is_none_or(|total| limit < total)
                .then(|| format!("The limit on boundaries is {limit}.")),
            Some(general),
            (!rules.min_gap.is_zero()).then(|| {
                format!("Points stay {} from boundaries, and four times that from each other.", rules.min_gap)
            }),
        ];
        sentences.into_iter().flatten().collect()
    }

    fn handicaps(&self) -> &[Number] {
        &self.rules().handicap
    }

    fn progress(&self) -> String {
        let (rules, number) = (self.rules(), self.moves_played() + 1);
        let moves =
            rules.total_moves().map_or(format!("Move {number}"), |total| format!("Move {number} of {total}"));
        let spare = rules.boundary_limit() - self.boundaries().len();
        let binds = spare < rules.total_moves().map_or(10, |total| total - self.moves_played());
        match (binds, spare) {
            (false, _) => moves,
            (true, 1) => format!("{moves}, 1 boundary left"),
            (true, _) => format!("{moves}, {spare} boundaries left"),
        }
    }

    fn earned(&self, seat: usize) -> Option<String> {
        let held = self.held()[seat] as usize;
        if self.rules().tally == Tally::Final {
            return Some(counted(held, "region"));
        }
        let mean = to_f64(&(&self.scores()[seat] - &*self.rules().handicap[seat]));
        Some(format!("{} on average", short(mean, 4)))
    }

    fn left(&self, seat: usize) -> Option<String> {
        let made = (self.moves_played() + self.seats() - 1 - seat) / self.seats();
        self.rules().moves_each.map(|each| left(each - made, "move"))
    }
}
