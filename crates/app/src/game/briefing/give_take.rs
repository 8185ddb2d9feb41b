//! Give and take in the player's words.

use partita_core::text::counted;
use partita_games::Game;
use partita_games::give_take::{ALICE, BOB, GiveTake, Phase};
use partita_geometry::Number;

use super::{Brief, by_scores};

impl Brief for GiveTake {
    fn goal(&self, names: &[String]) -> String {
        let rounds = counted(self.rules().rounds, "round");
        format!("{} wins as soon as a cell is empty, and {} by lasting {rounds}.", names[BOB], names[ALICE])
    }

    fn rules_in_force(&self, names: &[String]) -> Vec<String> {
        let (alice, bob) = (&names[ALICE], &names[BOB]);
        let place =
            |budget| format!("{alice} first places up to {budget} pebbles, at least one in each cell.");
        let round = [
            format!("In each round {bob} names a line, and {alice} picks one of its sides."),
            "Every cell on that side loses a pebble, and every cell on the other side gains one.".into(),
        ];
        self.rules().budget.map(place).into_iter().chain(round).collect()
    }

    fn handicaps(&self) -> &[Number] {
        &self.rules().handicap
    }

    fn progress(&self) -> String {
        format!("Round {} of {}", self.history().len() + 1, self.rules().rounds)
    }

    fn earned(&self, seat: usize) -> Option<String> {
        match self.phase() {
            Phase::Over { winner } if winner == seat => Some("1 for the win".into()),
            Phase::Over { .. } => Some("0 for the loss".into()),
            _ => (!self.handicaps()[seat].is_zero()).then(|| "0 so far".into()),
        }
    }

    fn left(&self, seat: usize) -> Option<String> {
        (seat == ALICE).then(|| format!("{} to last", counted(self.rounds_left(), "round")))
    }

    fn outcome(&self, names: &[String]) -> String {
        let (rounds, is_emptied) = (self.rules().rounds, self.phase() == Phase::Over { winner: BOB });
        let play = match (is_emptied, self.history().len()) {
            (true, 0) => "A cell was empty from the start.".into(),
            (true, round) => format!("A cell was emptied in round {round} of {rounds}."),
            (false, _) => {
                format!("{} lasted {}, and no cell was emptied.", names[ALICE], counted(rounds, "round"))
            }
        };
        let is_plain = self.winners() == [if is_emptied { BOB } else { ALICE }];
        if is_plain { play } else { format!("{play} {}", by_scores(self, names)) }
    }
}
