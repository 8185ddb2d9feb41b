//! The standings after some games. They depend on which games those are, and not on their order.

use itertools::Itertools;
use serde::Serialize;

use crate::plan::Schedule;
use crate::rating::{self, Duel};
use crate::sprt::Sprt;
use crate::{Foul, Outcome};

/// Arrays are in the order of the players, unless they are said to be by seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub games: usize,
    /// False if the run was stopped early.
    pub finished: bool,
    /// Games with more than one winner.
    pub draws: usize,
    pub wins: Vec<usize>,
    pub forfeits: Vec<usize>,
    /// How far the first player is ahead of the mean of the others.
    pub elo: f64,
    /// The half width of its 95% interval.
    pub elo_error: f64,
    /// By seat: the share of the points that was scored from it.
    pub seat_scores: Vec<Option<f64>>,
    pub players: Vec<Standing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sprt>,
    pub fouls: Vec<Habit>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub name: String,
    pub games: usize,
    /// Its share of the points. Each game's one point is split among the winners.
    pub score: Option<f64>,
    /// The same, by seat.
    pub seat_scores: Vec<Option<f64>>,
    /// Above the mean of all players.
    pub elo: f64,
    pub elo_error: f64,
}

/// One player's forfeits for one reason, and the first of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Habit {
    pub player: usize,
    pub count: usize,
    pub game: usize,
    #[serde(flatten)]
    pub foul: Foul,
}

/// Points and the games they came from.
#[derive(Clone, Copy, Default)]
struct Haul {
    points: f64,
    games: usize,
}

impl Haul {
    fn total(hauls: impl IntoIterator<Item = Self>) -> Self {
        let add = |a: Self, b: Self| Self { points: a.points + b.points, games: a.games + b.games };
        hauls.into_iter().fold(Self::default(), add)
    }

    fn share(self) -> Option<f64> {
        (self.games > 0).then(|| self.points / self.games as f64)
    }
}

impl Outcome {
    pub(crate) fn points(&self, seat: usize) -> f64 {
        f64::from(self.winners.contains(&seat)) / self.winners.len().max(1) as f64
    }

    /// A winner beats all who are not, and everyone beats a seat that forfeits. The rest are level.
    fn duels(&self) -> impl Iterator<Item = Duel> {
        let forfeited = self.forfeit.as_ref().map(|forfeit| forfeit.seat);
        let place = move |seat| (self.winners.contains(&seat), Some(seat) != forfeited);
        (0..self.players.len()).tuple_combinations().map(move |(a, b)| Duel {
            a: self.players[a],
            b: self.players[b],
            score: 0.5 + 0.5 * f64::from(place(a).cmp(&place(b)) as i8),
        })
    }
}

impl Report {
    /// The players with their numbers, best first.
    pub fn ranked(&self) -> impl Iterator<Item = (usize, &Standing)> {
        self.players.iter().enumerate().sorted_by(|a, b| b.1.elo.total_cmp(&a.1.elo))
    }

    /// `outcomes` are in the order of their numbers.
    pub(crate) fn new(
        names: Vec<String>,
        schedule: &Schedule,
        outcomes: &[&Outcome],
        sprt: Option<Sprt>,
    ) -> Self {
        let count = names.len();
        let (mut hauls, mut wins) = (vec![vec![Haul::default(); schedule.seats]; count], vec![0; count]);
        for outcome in outcomes {
            for (seat, &player) in outcome.players.iter().enumerate() {
                hauls[player][seat].points += outcome.points(seat);
                hauls[player][seat].games += 1;
                wins[player] += usize::from(outcome.winners == [seat]);
            }
        }
        let sets = outcomes.chunk_by(|a, b| schedule.set_of(a.game) == schedule.set_of(b.game));
        let sets = sets.map(|set| set.iter().flat_map(|outcome| outcome.duels()).collect()).collect_vec();
        let ratings = rating::rate(count, &sets);
        let standing = |(player, name): (usize, String)| {
            let total = Haul::total(hauls[player].iter().copied());
            Standing {
                name,
                games: total.games,
                score: total.share(),
                seat_scores: hauls[player].iter().map(|haul| haul.share()).collect(),
                elo: tenths(ratings[player].elo),
                elo_error: tenths(ratings[player].error),
            }
        };
        let fouls = habits(outcomes);
        let forfeits =
            |player| fouls.iter().filter(|habit| habit.player == player).map(|habit| habit.count).sum();
        // The ratings sum to zero, so the mean of the others is a multiple of the first.
        let lead = count as f64 / (count - 1) as f64;
        Self {
            games: outcomes.len(),
            finished: outcomes.len() == schedule.games
                || sprt.as_ref().is_some_and(|test| test.accepted.is_some()),
            draws: outcomes.len() - wins.iter().sum::<usize>(),
            wins,
            forfeits: (0..count).map(forfeits).collect(),
            elo: tenths(lead * ratings[0].elo),
            elo_error: tenths(lead * ratings[0].error),
            seat_scores: (0..schedule.seats)
                .map(|seat| Haul::total(hauls.iter().map(|row| row[seat])).share())
                .collect(),
            players: names.into_iter().enumerate().map(standing).collect(),
            sprt,
            fouls,
        }
    }
}

fn tenths(elo: f64) -> f64 {
    (elo * 10.0).round() / 10.0 + 0.0
}

fn habits(outcomes: &[&Outcome]) -> Vec<Habit> {
    let mut habits: Vec<Habit> = Vec::new();
    for (outcome, forfeit) in outcomes.iter().filter_map(|outcome| Some((outcome, outcome.forfeit.as_ref()?)))
    {
        let player = outcome.players[forfeit.seat];
        match habits
            .iter_mut()
            .find(|habit| (habit.player, habit.foul.reason) == (player, forfeit.foul.reason))
        {
            Some(habit) => habit.count += 1,
            None => habits.push(Habit { player, count: 1, game: outcome.game, foul: forfeit.foul.clone() }),
        }
    }
    habits
}
